"""`play`: a whole game, with levels and high scores, or one countdown to survive."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from rich.text import Text, TextType

from pacman_tui.game.settings import LIVES, MOST_GHOSTS, Goal
from pacman_tui.modes.defaults import HUNTER, SPEEDS
from pacman_tui.modes.keys import Key, cycled
from pacman_tui.modes.mode import Host, Loader
from pacman_tui.modes.options import PlayOptions
from pacman_tui.modes.outlook import high_scores, show_hunter, show_speed
from pacman_tui.modes.page import Words
from pacman_tui.modes.play.saving import unused_name, write_replay
from pacman_tui.modes.play.steered import SteeredMode, score_line
from pacman_tui.modes.preparation import PreparedBoard, ready_board
from pacman_tui.players.roster import HUNTERS, hunter_class
from pacman_tui.plural import count

if TYPE_CHECKING:
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.storage.scores import Score
    from pacman_tui.strategy.facts import BoardFacts


class PlayMode(SteeredMode):
    options: PlayOptions

    def __init__(self, options: PlayOptions, host: Host) -> None:
        super().__init__(options, host)
        self._first_hunter = self.setup.hunter
        self._before_dash: tuple[float | None, Goal | None] = None, None
        self._scores: list[Score] = []
        self._earlier: list[Score] = []
        self._rank: int | None = None
        self._recorded = False
        self._next_board: PreparedBoard | Literal["not ordered", "ordered", "same"] = "not ordered"
        """The next level's board. "same" if this one has no seed, or the next could not be made."""
        self._scout = Loader(host, self._receive_level, lambda _: self._receive_level("same"))

    @property
    def dashing(self) -> bool:
        return self.setup.speed == math.inf

    def keys(self) -> list[Key]:
        dash = "Back to real time" if self.dashing else "Dash: play at infinite speed"
        changes = [
            Key("i", self._dash, dash),
            Key("< >", self._faster, "A slower or faster Pac-Man"),
            Key("c", self._next_hunter, "Change the ghosts' tactics"),
            Key("g", self._other_goal, "The other goal: eat every dot, or survive"),
        ]
        keys = self.steering_keys()
        if self.over and (team := self._other_team()):
            other = "The same board, from the other side of the threshold"
            label = f"try {count(team, 'ghost')}"
            keys.insert(1, Key("Tab", lambda _: self.change(ghosts=team), other, label))
        return [
            *keys,
            self.ghosts_key("" if self.over else "ghosts"),
            *self.board_keys(),
            *(replace(key, ends_game=True) for key in changes),
            self.overlay_key(),
            self.escape_key(),
        ]

    def _other_team(self) -> int:
        """A number of ghosts to offer next, across the board's threshold, or 0 if none.

        It is the smallest team proved enough or, if this one is, the largest proved too small.
        """
        assert self.board and self.board.facts and self.setup.ghosts
        threshold = self.board.facts.threshold("walking")
        team = threshold.upper if self.setup.ghosts < threshold.upper else threshold.lower - 1
        return team if team <= MOST_GHOSTS else 0

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        from pacman_tui.modes.play.session import PlaySession
        from pacman_tui.storage.scores import ScoreKey

        hunter, settings = self.setup.hunter, self.setup.settings(facts)
        self.game = PlaySession(facts, settings, hunter, board.chosen.title, board.haven)
        self._key = ScoreKey.of_play(board.chosen, hunter, self.game.settings)
        self._scores, self._earlier = self.host.storage.score_tables(self._key)
        self._rank = None
        self.game.record = self._scores[0].points if self._scores else 0

    def halt(self) -> None:
        self._scout.cancel()
        self._next_board = "not ordered"
        super().halt()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.game is not None:
            self._order_level(self.game)
            self._start_level()

    def _order_level(self, game: PlaySession) -> None:
        """Once over half of the dots are eaten, make the next level's board in the background."""
        has_levels = game.settings.goal == "clear" and not game.standing.for_medals
        half_eaten, spec = 2 * game.standing.dots_left < game.dots, self.options.spec
        if has_levels and half_eaten and self._next_board == "not ordered":
            self._next_board = "same" if spec.seed is None else "ordered"
            if spec.seed is not None:
                following = replace(spec, seed=spec.seed + game.settings.level)
                self._scout.run(ready_board, following, self.setup.needs)

    def _receive_level(self, board: PreparedBoard | Literal["same"]) -> None:
        self._next_board = board
        self._start_level()

    def _start_level(self) -> None:
        """Go on to the next level, if this one is cleared and that one's board is here."""
        game, board = self.game, self._next_board
        if game is not None and game.phase == "between" and board != "ordered":
            self._next_board = "not ordered"
            if isinstance(board, PreparedBoard) and board.facts is not None:
                game.next_level(board.facts, board.chosen.title)
            else:
                game.next_level(game.facts, game.title)

    def store(self, game: PlaySession) -> None:
        from pacman_tui.storage.scores import Score

        super().store(game)
        state, storage = game.state, self.host.storage
        if state.score:
            score = Score(state.score, game.settings.level, state.round)
            self._rank = storage.add_score(self._key, score)
            self._scores = storage.high_scores(self._key)
        if (name := self.options.record) is not None:  # later games go beside the first
            name = unused_name(name) if self._recorded else name
            self._recorded |= write_replay(self.host, game.recording(self.command), name)

    def heading(self) -> tuple[str, str]:
        title = self.game.title if self.game else self.board.chosen.title if self.board else ""
        about = [title] if title else []
        if self.setup.hunter != HUNTER:
            about.append(f"ghosts: {show_hunter(self.setup.hunter)}")
        if self.options.speed and not self.dashing:
            speed = (self.game.settings if self.game else self.setup).speed
            about.append(f"speed {show_speed(speed)}")
        return "DASH" if self.dashing else "PLAY", " · ".join(about)

    def tally(self, game: PlaySession) -> TextType:
        return score_line(game, LIVES, f" Level {game.settings.level}")

    def table(self) -> Words | None:
        return high_scores(self._scores, self._earlier, self._rank)

    def ending(self, game: PlaySession) -> TextType:
        state, best = game.state, ""
        if 0 < game.record < state.score:
            best = f" That beats your best by {state.score - game.record:,}!"
        if state.outcome == "survived":
            result = f"You lasted all {count(state.round, 'round')}."
        elif game.settings.goal == "clear":
            result = f"You scored {count(state.score, 'point')}."
        else:
            result = f"You were caught in round {state.round:,} of {game.settings.rounds:,}."
        return Text.assemble((result, "bold"), (best, "bold good"))

    def _dash(self) -> None:
        if self.dashing:
            self.change(speed=self._before_dash[0], goal=self._before_dash[1])
        else:
            self._before_dash = self.options.speed, self.options.goal
            self.change(speed=math.inf, goal=None)

    def _faster(self, step: int) -> None:
        beyond = [speed for speed in SPEEDS[::step] if (speed - self.setup.speed) * step > 0]
        if beyond and beyond[0] == math.inf:
            self._dash()
        elif beyond:
            self.change(speed=beyond[0])

    def _next_hunter(self) -> None:
        """Switch to the next ghost bot. A slow or user's bot comes up only if it was asked for."""
        quick = (name for name in HUNTERS if not hunter_class(name).needs_table)
        hunters = list(dict.fromkeys((*quick, self._first_hunter)))
        self.change(hunter=cycled(hunters, self.setup.hunter))

    def _other_goal(self) -> None:
        self.change(goal="clear" if self.setup.goal == "survive" else "survive")


make_mode = PlayMode
