"""The net as a scoring game: what an escape pays, when none is left, and which one was missed."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pacman_tui.game import scoring
from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter
from pacman_tui.strategy.intent import Intent

PRICES = ((1 / 6, 800), (1 / 3, 400), (1 / 2, 200), (2 / 3, 100))
"""The points for leaving a territory of at most this share of the board."""
BAGS_CLOSED = 2
"""Those are paid once the ghosts have moved on by this many bags."""
EARLY_SLIP = 50
"""The points for any earlier slip. It is not multiplied, and does not lengthen the run."""
LONGEST_RUN = 5
"""Each escape since Pac-Man was last caught multiplies the next, up to this many times."""
DOTS_EATEN = 5
"""No slip pays without this many dots since the last. Dots run out, so nobody can farm."""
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
    run: int = 1

    @property
    def points(self) -> int:
        return self.price * self.run

    @property
    def late(self) -> bool:
        """The net had really closed."""
        return self.price > EARLY_SLIP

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
    if scoring.fright_seconds(settings) and state.energizers & intent.territory:
        return False
    return not state.dots | state.energizers <= intent.territory


class ScoredMatch(Match):
    """A match that pays Pac-Man for each escape from `tree`, at the step that makes it."""

    def __init__(self, engine: Engine, hunter: Hunter, start: State | None = None) -> None:
        super().__init__(engine, hunter, start=start)
        self.escapes: list[Escape] = []
        self.run_length = 0
        """The late escapes since Pac-Man was last caught."""
        self._pays = hunter.walks_tree
        self._dots_at_slip = len(self.state.dots)
        self._bags_closed = 0
        self._inside = False
        self._chances: deque[tuple[State, Intent]] = deque(maxlen=_ROUNDS_REMEMBERED)

    @property
    def late_escapes(self) -> int:
        return sum(escape.late for escape in self.escapes)

    def offer(self, way: Way) -> Escape:
        """What leaving the net this way would pay now."""
        intent, here = self.intent, self.state.pacman
        tiles = len(intent.territory) if intent and intent.territory else 0
        hungry = self._dots_at_slip - len(self.state.dots) < DOTS_EATEN
        if not (self._pays and tiles) or (way == "gap" and hungry):
            return Escape(way, here, tiles, 0)
        for share, price in PRICES:
            if self._bags_closed >= BAGS_CLOSED and tiles <= share * len(self.engine.board.tiles):
                return Escape(way, here, tiles, price, min(self.run_length + 1, LONGEST_RUN))
        return Escape(way, here, tiles, EARLY_SLIP if way == "gap" else 0)

    def announce(self, tiles: Sequence[Tile] | None = None) -> State:
        before, state, intent = self.intent, super().announce(tiles), self.intent
        if intent is None or intent.territory is None or intent.phase == "forming":
            self._bags_closed = 0
        elif before is not None and before.node != intent.node:
            self._bags_closed += 1
        self._inside = self._pays and intent is not None and intent.territory is not None
        if self._inside and intent is not None and self._exits(state, intent):
            self._chances.append((state, intent))
        return state

    def step(self, tile: Tile) -> State:
        before, state, intent = self.state, super().step(tile), self.intent
        if state.halted or not self._inside or intent is None or intent.territory is None:
            return state
        if state.fright > before.fright:
            self._escape("energizer")
        elif intent.phase == "open" and tile not in intent.territory:
            self._escape("gap")
        return self.state

    def respawn(self) -> State:
        self.run_length, self.intent = 0, None
        self._chances.clear()
        return super().respawn()

    def missed_exit(self) -> MissedExit | None:
        """After a certain capture: the last way out, when it was last near enough to run to.

        That is judged by distance, round the ghosts where they then stood. If none ever was, it
        is the last that he had a way to at all.
        """
        if self.intent is None or self.intent.rounds_left is None:
            return None
        board, speed = self.engine.board, self.engine.settings.speed
        stays: dict[Tile, int] = {}
        too_far = None
        for state, intent in reversed(self._chances):
            stays = {tile: stays.get(tile, 0) + 1 for tile in self._exits(state, intent)}
            reach = board.distances([state.pacman], {*state.ghosts, *(state.announced or ())})
            for tile in (tile for tile in reach if tile in stays and reach[tile]):
                way: Way = "gap" if tile == intent.gap else "energizer"
                missed = MissedExit(way, state, intent, board.steps_to(tile, reach))
                if reach[tile] < stays[tile] * speed:
                    return missed
                too_far = too_far or missed
        return too_far

    def _exits(self, state: State, intent: Intent) -> frozenset[Tile]:
        frightens = scoring.fright_seconds(self.engine.settings) > 0
        exits = {intent.gap, *(state.energizers if frightens else ())}
        return (intent.territory or frozenset()) & exits

    def _escape(self, way: Way) -> None:
        """Forget this net, so that stepping in and out of it again is no new escape."""
        escape = self.offer(way)
        self.escapes.append(escape)
        self.award(escape.points)
        self._chances.clear()
        self._bags_closed, self._inside = 0, False
        self.run_length += escape.late
        if way == "gap" and escape.points:
            self._dots_at_slip = len(self.state.dots)
