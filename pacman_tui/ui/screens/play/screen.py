"""`play`: a whole game, with levels and high scores, or one countdown to survive."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.game.settings import Goal
from pacman_tui.modes.defaults import LIVES
from pacman_tui.modes.options import PlayOptions
from pacman_tui.modes.outlook import show_speed
from pacman_tui.modes.preparation import PreparedBoard, ready_board
from pacman_tui.players.roster import HUNTERS, hunter_class
from pacman_tui.plural import count
from pacman_tui.ui import keys
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.bases.steering import STEERING_KEYS, SteeringScreen, score_line
from pacman_tui.ui.keys import Key

if TYPE_CHECKING:
    from pacman_tui.modes.levels import Levels
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.storage.scores import Score

_SPEEDS = (1, 1.5, 2, 2.5, 3, 4, 6, 8, 12, math.inf)
_SCORES_SHOWN = 5


class PlayScreen(SteeringScreen):
    KEYS = (
        *STEERING_KEYS,
        Key(
            "i",
            "dash",
            "Dash (infinite speed), or back to real time",
            lambda screen: "real time" if screen.dashing else "dash",
        ),
        *(keys.GHOSTS, keys.NEW_BOARD),
        Key("c", "next_hunter", "Change the hunter", "hunter"),
        Key("< >", "faster({})", "A slower or faster Pac-Man", "speed"),
        *(keys.GOAL, keys.OVERLAY, keys.SEED.labelled("seed"), keys.RESTART),
        *(keys.STOP_SOLVER, keys.TO_TITLE),
    )
    options: PlayOptions

    def __init__(self, options: PlayOptions) -> None:
        super().__init__(options)
        self._first_hunter = self.setup.hunter
        self._before_dash: tuple[float | None, Goal | None] = None, None
        self._scores: list[Score] = []
        self._rank: int | None = None
        self._levels: Levels | None = None
        self._scout = Loader(self, self._receive_board, lambda _: self._receive_board(None))

    @property
    def dashing(self) -> bool:
        return self.setup.speed == math.inf

    def begin(self) -> None:
        from pacman_tui.modes.levels import Levels
        from pacman_tui.modes.play.session import PlaySession
        from pacman_tui.storage.scores import ScoreKey

        setup, facts = self.setup, self.facts
        assert facts is not None and self.chosen is not None
        settings = setup.settings(facts)
        self.game = PlaySession(facts, settings, setup.hunter, self.chosen.title, self.haven)
        self._levels = Levels(self.game, self.chosen.spec)
        self._key = ScoreKey.of_play(self.chosen, setup.hunter, settings)
        self._scores, self._rank = self.app.storage.high_scores(self._key), None
        self.game.record = self._scores[0].points if self._scores else 0
        self.draw()

    def halt(self) -> None:
        self._scout.cancel()
        self._levels = None
        super().halt()

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        if self._levels and (spec := self._levels.order()):
            self._scout.run(ready_board, spec, self.setup.needs)
        self._next_level()

    def _receive_board(self, board: PreparedBoard | None) -> None:
        assert self._levels is not None
        self._levels.receive(board)
        self._next_level()

    def _next_level(self) -> None:
        if self._levels and self._levels.go_on():
            self.wake()
            if not self.is_active:
                self.interrupt()
            self.draw()

    def record(self, game: PlaySession) -> None:
        from pacman_tui.storage.scores import Score

        super().record(game)
        state, storage = game.state, self.app.storage
        if state.score:
            self._rank = storage.add_score(
                self._key, Score(state.score, game.settings.level, state.round)
            )
            self._scores = storage.high_scores(self._key)

    def heading(self) -> tuple[str, str]:
        title = self.game.title if self.game else self.chosen.title if self.chosen else ""
        speed = show_speed((self.game.settings if self.game else self.setup).speed)
        about = f"{title} · {self.setup.hunter} · speed {speed}" if title else ""
        return "DASH" if self.dashing else "PLAY", about

    def tally(self, game: PlaySession | None) -> TextType:
        return score_line(game, LIVES, f" Level {game.settings.level}") if game else ""

    def fill_table(self) -> bool:
        self.panel.table.show(_table(self._scores, self._rank), "High scores")
        return bool(self._scores)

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

    def action_dash(self) -> None:
        if self.dashing:
            self.change(speed=self._before_dash[0], goal=self._before_dash[1])
        else:
            self._before_dash = self.options.speed, self.options.goal
            self.change(speed=math.inf, goal=None)

    def action_faster(self, step: int) -> None:
        beyond = [speed for speed in _SPEEDS[::step] if (speed - self.setup.speed) * step > 0]
        if beyond and beyond[0] == math.inf:
            self.action_dash()
        elif beyond:
            self.change(speed=beyond[0])

    def action_next_hunter(self) -> None:
        """A hunter that needs a table, or a user's own, comes round only if it was asked for."""
        quick = (name for name in HUNTERS if not hunter_class(name).needs_table)
        hunters = list(dict.fromkeys((*quick, self._first_hunter)))
        self.change(hunter=hunters[(hunters.index(self.setup.hunter) + 1) % len(hunters)])

    def action_other_goal(self) -> None:
        self.change(goal="clear" if self.setup.goal == "survive" else "survive")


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


make_screen = PlayScreen
