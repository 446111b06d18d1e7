"""`play`: a whole game, with levels and high scores, or one countdown to survive."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.game.settings import LIVES, Goal
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host, Loader
from pacman_tui.modes.options import PlayOptions
from pacman_tui.modes.outlook import show_speed
from pacman_tui.modes.page import Words
from pacman_tui.modes.play.steered import SteeredMode, score_line
from pacman_tui.modes.preparation import PreparedBoard, ready_board
from pacman_tui.players.roster import HUNTERS, hunter_class
from pacman_tui.plural import count

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.storage.scores import Score
    from pacman_tui.strategy.facts import BoardFacts

_SPEEDS = (1, 1.5, 2, 2.5, 3, 4, 6, 8, 12, math.inf)
_SCORES_SHOWN = 5


class PlayMode(SteeredMode):
    options: PlayOptions

    def __init__(self, options: PlayOptions, host: Host) -> None:
        super().__init__(options, host)
        self._first_hunter = self.setup.hunter
        self._before_dash: tuple[float | None, Goal | None] = None, None
        self._scores: list[Score] = []
        self._rank: int | None = None
        self._levels: Levels | None = None
        self._scout = Loader(host, self._receive_level, lambda _: self._receive_level(None))

    @property
    def dashing(self) -> bool:
        return self.setup.speed == math.inf

    def keys(self) -> list[Key]:
        return [
            *self.steering_keys(),
            Key(
                "i",
                self._dash,
                "Dash (infinite speed), or back to real time",
                "real time" if self.dashing else "dash",
            ),
            self.ghosts_key("ghosts"),
            self.new_board_key("new board"),
            Key("c", self._next_hunter, "Change the hunter", "hunter"),
            Key("< >", self._faster, "A slower or faster Pac-Man", "speed"),
            Key("g", self._other_goal, "The other goal: clear or survive"),
            self.overlay_key(),
            self.seed_key("seed"),
            self.restart_key(),
            *self.solver_keys(),
            self.escape_key(),
        ]

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        from pacman_tui.modes.play.session import PlaySession
        from pacman_tui.storage.scores import ScoreKey

        hunter, settings = self.setup.hunter, self.setup.settings(facts)
        self.game = PlaySession(facts, settings, hunter, board.chosen.title, board.haven)
        self._levels = Levels(self.game, board.chosen.spec)
        self._key = ScoreKey.of_play(board.chosen, hunter, settings)
        self._scores, self._rank = self.host.storage.high_scores(self._key), None
        self.game.record = self._scores[0].points if self._scores else 0

    def halt(self) -> None:
        self._scout.cancel()
        self._levels = None
        super().halt()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self._levels is not None:
            if spec := self._levels.order():
                self._scout.run(ready_board, spec, self.setup.needs)
            self._levels.go_on()

    def _receive_level(self, board: PreparedBoard | None) -> None:
        assert self._levels is not None
        self._levels.receive(board)
        self._levels.go_on()

    def store(self, game: PlaySession) -> None:
        from pacman_tui.storage.scores import Score

        super().store(game)
        state, storage = game.state, self.host.storage
        if state.score:
            score = Score(state.score, game.settings.level, state.round)
            self._rank = storage.add_score(self._key, score)
            self._scores = storage.high_scores(self._key)

    def heading(self) -> tuple[str, str]:
        title = self.game.title if self.game else self.board.chosen.title if self.board else ""
        speed = show_speed((self.game.settings if self.game else self.setup).speed)
        about = f"{title} · {self.setup.hunter} · speed {speed}" if title else ""
        return "DASH" if self.dashing else "PLAY", about

    def tally(self, game: PlaySession) -> TextType:
        return score_line(game, LIVES, f" Level {game.settings.level}")

    def table(self) -> Words | None:
        return Words(_table(self._scores, self._rank), "High scores") if self._scores else None

    def ending(self, game: PlaySession) -> TextType:
        state = game.state
        best = Text()
        if 0 < game.record < state.score:
            best = Text(f" A new high score, by {state.score - game.record:,}!", "bold good")
        if state.outcome == "survived":
            lasted = Text(f"You lasted all {count(state.round, 'round')}.", "bold good")
            return Text.assemble(lasted, best, " Enter plays again; + adds a ghost.")
        if game.settings.goal == "clear":
            result = f"{state.score:,} points."
        else:
            result = f"Caught in round {state.round:,} of {game.settings.rounds:,}."
        return Text.assemble(
            (result, "bold"), best, " Enter plays again; v shows where it went wrong."
        )

    def _dash(self) -> None:
        if self.dashing:
            self.change(speed=self._before_dash[0], goal=self._before_dash[1])
        else:
            self._before_dash = self.options.speed, self.options.goal
            self.change(speed=math.inf, goal=None)

    def _faster(self, step: int) -> None:
        beyond = [speed for speed in _SPEEDS[::step] if (speed - self.setup.speed) * step > 0]
        if beyond and beyond[0] == math.inf:
            self._dash()
        elif beyond:
            self.change(speed=beyond[0])

    def _next_hunter(self) -> None:
        """A hunter that needs a table, or a user's own, comes round only if it was asked for."""
        quick = (name for name in HUNTERS if not hunter_class(name).needs_table)
        hunters = list(dict.fromkeys((*quick, self._first_hunter)))
        self.change(hunter=hunters[(hunters.index(self.setup.hunter) + 1) % len(hunters)])

    def _other_goal(self) -> None:
        self.change(goal="clear" if self.setup.goal == "survive" else "survive")


class Levels:
    """A game's boards: a generated one is followed by the next seed's, and a named one stays."""

    def __init__(self, game: PlaySession, spec: BoardSpec) -> None:
        self._game, self._spec = game, spec
        self._ordered = self._arrived = False
        self._next: PreparedBoard | None = None

    def order(self) -> BoardSpec | None:
        """The board to make ready and `receive`: once a level, when half of the dots are eaten."""
        game, seed = self._game, self._spec.seed
        if self._ordered or game.settings.goal != "clear" or 2 * len(game.state.dots) >= game.dots:
            return None
        self._ordered, self._arrived = True, seed is None
        return None if seed is None else replace(self._spec, seed=seed + game.settings.level)

    def receive(self, board: PreparedBoard | None) -> None:
        """None if it could not be made: the present board is then played again."""
        self._next, self._arrived = board, True

    def go_on(self) -> bool:
        """Start the next level, if this one is cleared and its board is here."""
        game, board = self._game, self._next
        if game.phase != "between" or not self._arrived:
            return False
        if board is not None and board.facts is not None:
            game.next_level(board.facts, board.chosen.title)
        else:
            game.next_level(game.facts, game.title)
        self._ordered, self._arrived, self._next = False, False, None
        return True


def _table(scores: list[Score], rank: int | None) -> Text:
    """The best few, and the one just made wherever it came."""
    lines = []
    for place, score in enumerate(scores, 1):
        if place <= _SCORES_SHOWN or place == rank:
            mine = place == rank
            text = f"{'►' if mine else ' '}{place:>2} {score.points:>9,}"
            text += f"  level {score.level:<2} {score.date}"
            lines.append(Text(text, "bold pacman" if mine else "muted"))
    return Text("\n").join(lines)


make_mode = PlayMode
