"""The net as a scoring game: what an escape pays, when none is left, and which one was missed."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pacman_tui.game import scoring
from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter
from pacman_tui.players.match import Match
from pacman_tui.strategy.intent import Intent

PRICES = ((1 / 6, 800), (1 / 4, 400), (1 / 3, 200), (1 / 2, 100))
"""The points for leaving a territory of at most this share of the board."""
LONGEST_RUN = 5
"""Each escape since Pac-Man was last caught multiplies the next, up to this many times."""
BAGS_CLOSED = 2
"""A slip pays once the ghosts have moved on by this many bags."""
DOTS_EATEN = 5
"""Nor does it pay without this many dots since the last. Dots run out, so nobody can farm."""
_ROUNDS_REMEMBERED = 60

Way = Literal["gap", "energizer"]


@dataclass(frozen=True)
class Escape:
    """Pac-Man got out of a net."""

    way: Way
    tile: Tile
    territory: int
    """The tiles that he had left."""
    price: int
    """0 if it came too early to pay."""
    run: int

    @property
    def points(self) -> int:
        return self.price * self.run

    @property
    def cheer(self) -> str:
        word = "SLIP" if self.way == "gap" else "BREAK"
        return f"{word} {self.price} x{self.run}" if self.run > 1 else f"{word} {self.price}"


@dataclass(frozen=True)
class MissedExit:
    """A moment before a capture, and the way out as it was then."""

    way: Way
    state: State
    intent: Intent
    path: Sequence[Tile]
    """Pac-Man's steps to the gap or the energizer."""


def is_doomed(match: Match) -> bool:
    """Whether Pac-Man, who has dots to clear, is sure to be caught first.

    The hunter has proved capture, so no gap is to come. No energizer that works is in the
    territory, and some of the food lies outside it.
    """
    state, intent, settings = match.state, match.intent, match.engine.settings
    if intent is None or intent.rounds_left is None or intent.territory is None:
        return False
    if settings.goal != "clear" or state.halted or any(state.frightened):
        return False
    if scoring.fright_seconds(settings.level) and state.energizers & intent.territory:
        return False
    return not state.dots | state.energizers <= intent.territory


class ScoredMatch(Match):
    """A match that pays Pac-Man for each escape from `tree`, at the step that makes it."""

    def __init__(self, engine: Engine, hunter: Hunter, start: State | None = None) -> None:
        super().__init__(engine, hunter, start=start)
        self.escapes: list[Escape] = []
        self.run_length = 0
        """The escapes that have paid since Pac-Man was last caught."""
        self._pays = hunter.walks_tree
        self._dots_at_slip = len(self.state.dots)
        self._bags_closed = 0
        self._recent: deque[tuple[State, Intent]] = deque(maxlen=_ROUNDS_REMEMBERED)

    def paid(self, way: Way) -> int:
        """How many escapes of a kind have paid."""
        return sum(escape.way == way and escape.points > 0 for escape in self.escapes)

    @property
    def multiplier(self) -> int:
        return min(self.run_length + 1, LONGEST_RUN)

    def price(self, way: Way) -> int:
        """What leaving the net this way would pay now, before the multiplier."""
        intent = self.intent
        if not self._pays or intent is None or intent.territory is None:
            return 0
        hungry = self._dots_at_slip - len(self.state.dots) < DOTS_EATEN
        if self._bags_closed < BAGS_CLOSED or (way == "gap" and hungry):
            return 0
        share = len(intent.territory) / len(self.engine.board.tiles)
        return next((points for most, points in PRICES if share <= most), 0)

    def announce(self, tiles: Sequence[Tile] | None = None) -> State:
        before, state, intent = self.intent, super().announce(tiles), self.intent
        if intent is None or intent.territory is None or intent.phase == "forming":
            self._bags_closed = 0
        elif before is not None and before.node != intent.node:
            self._bags_closed += 1
        if self._pays and intent is not None and intent.territory is not None:
            self._recent.append((state, intent))
        return state

    def step(self, tile: Tile) -> State:
        before, state, intent = self.state, super().step(tile), self.intent
        if state.halted or not self._recent or intent is None or intent.territory is None:
            return state
        if state.fright > before.fright:
            self._escape("energizer", len(intent.territory))
        elif intent.phase == "open" and tile not in intent.territory:
            self._escape("gap", len(intent.territory))
        return self.state

    def respawn(self) -> State:
        self.run_length, self.intent = 0, None
        self._recent.clear()
        return super().respawn()

    def missed_exit(self) -> MissedExit | None:
        """After a certain capture: the last time that a way out was near enough to run to.

        That is judged by distance, round the ghosts where they then stood.
        """
        if self.intent is None or self.intent.rounds_left is None:
            return None
        board, speed = self.engine.board, self.engine.settings.speed
        frightens = scoring.fright_seconds(self.engine.settings.level) > 0
        stays: dict[Tile, int] = {}
        for state, intent in reversed(self._recent):
            assert intent.territory is not None
            exits = intent.territory & {intent.gap, *(state.energizers if frightens else ())}
            stays = {tile: stays.get(tile, 0) + 1 for tile in exits}
            reach = board.distances([state.pacman], {*state.ghosts, *(state.announced or ())})
            for tile in reach:
                if tile in exits and 0 < reach[tile] < stays[tile] * speed:
                    way: Way = "gap" if tile == intent.gap else "energizer"
                    return MissedExit(way, state, intent, board.steps_to(tile, reach))
        return None

    def _escape(self, way: Way, territory: int) -> None:
        """Forget this net, so that stepping in and out of it again is no new escape."""
        escape = Escape(way, self.state.pacman, territory, self.price(way), self.multiplier)
        self.escapes.append(escape)
        self._recent.clear()
        self._bags_closed = 0
        if escape.points:
            self.award(escape.points)
            self.run_length += 1
            if way == "gap":
                self._dots_at_slip = len(self.state.dots)
