"""What a haven offers, and the one that is found on the zones and lifted to the board."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from pacman_tui.errors import TooCostly
from pacman_tui.game.settings import Rules
from pacman_tui.game.state import State
from pacman_tui.maze.analysis import Analysis
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.core import Zones
from pacman_tui.strategy.haven.search import ZoneGame
from pacman_tui.treewidth.bits import members
from pacman_tui.treewidth.budget import Budget, OutOfBudget

_WORK = 4_000_000


def find_haven(analysis: Analysis, rules: Rules, ghosts: int) -> ZoneHaven:
    """Pac-Man's haven against fewer ghosts than the threshold is proved to be."""
    threshold = analysis.threshold(rules)
    if ghosts >= threshold.lower:
        raise TooCostly(
            f"no escape from {ghosts} ghosts is proved here, where the threshold is {threshold}"
        )
    try:
        if rules == "flying":
            return ZoneHaven(analysis.board, rules, analysis.zones, ghosts, sliding=False)
        if analysis.walking_zones:
            return ZoneHaven(analysis.board, rules, analysis.walking_zones, ghosts, sliding=True)
        # A walking ghost does no more than two flying ones, on the tiles it leaves and enters.
        return ZoneHaven(analysis.board, rules, analysis.zones, 2 * ghosts, sliding=False)
    except OutOfBudget:
        raise TooCostly(
            f"{ghosts} ghosts are too few here, but the haven that escapes them is too costly"
            " to compute"
        ) from None


class Haven(ABC):
    """For every placement of the ghosts, tiles from which Pac-Man stays free for ever."""

    def __init__(self, board: Board, rules: Rules, zones: Zones = ()) -> None:
        self.board, self.rules, self.zones = board, rules, zones
        self.joined: tuple[tuple[int, int], ...] = ()
        """The edges of the graph that the zones contract to, as pairs of their indices."""

    @abstractmethod
    def safe_starts(self, ghosts: Sequence[Tile]) -> frozenset[Tile]:
        """The tiles from which Pac-Man escapes for ever, with the ghosts here, yet to announce."""

    def safe_tiles(self, state: State) -> frozenset[Tile]:
        """The tiles that Pac-Man can run to now and escape from for ever, at infinite speed."""
        after = state.announced or state.ghosts
        blockers = {
            here
            for ghost, (here, there) in enumerate(zip(state.ghosts, after, strict=True))
            if state.is_deadly(ghost) and (self.rules == "walking" or here == there)
        }
        return self.safe_starts(after).intersection(self.board.distances([state.pacman], blockers))


class ZoneHaven(Haven):
    """A haven at infinite speed, made of the territories that are safe in the game on the zones.

    A ghost in a zone counts as filling it. A walking ghost in a corridor between two zones may be
    counted in either: counting it in the one that it came from turns its walk into a single slide.
    Slides that happen in one round can be answered one after another, as each of those ghosts is
    still inside its corridor, and so blocks no zone.
    """

    def __init__(
        self, board: Board, rules: Rules, zones: Zones, ghosts: int, *, sliding: bool
    ) -> None:
        super().__init__(board, rules, zones)
        self._places = {tile: 1 << index for index, zone in enumerate(zones) for tile in zone}
        self.joined = tuple(self._corridors() if sliding else self._borders())
        self.game = ZoneGame(len(zones), self.joined, ghosts, sliding, Budget(work=_WORK))

    def safe_starts(self, ghosts: Sequence[Tile]) -> frozenset[Tile]:
        placements = {0}
        for tile in ghosts:
            if place := self._places.get(tile):
                placements = {held | 1 << zone for held in placements for zone in members(place)}
        safe = 0
        for held in placements:
            safe |= self.game.safe(held)
        sources = [self._landmarks[zone] for zone in members(safe)]
        return frozenset(self.board.distances(sources, set(ghosts)))

    @cached_property
    def _landmarks(self) -> list[Tile]:
        return [min(zone) for zone in self.zones]

    def _borders(self) -> list[tuple[int, int]]:
        places = self._places
        pairs = {places[a] | places[b] for a, b in self.board.edges if a in places and b in places}
        return [(min(members(p)), max(members(p))) for p in sorted(pairs) if p.bit_count() == 2]

    def _corridors(self) -> Iterator[tuple[int, int]]:
        """Each part of the board outside the zones that has one way into each of two of them."""
        board, zoned = self.board, dict(self._places)
        seen = set(zoned)
        for start in board.neighbours:
            if start not in seen:
                part = board.distances([start], zoned)
                seen.update(part)
                ends = Counter(zoned[n] for t in part for n in board.neighbours[t] if n in zoned)
                if list(ends.values()) == [1, 1]:
                    self._places.update(dict.fromkeys(part, sum(ends)))
                    other, one = members(sum(ends))
                    yield one, other
