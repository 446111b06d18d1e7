"""Havens: rules that keep Pac-Man free forever against too few ghosts, and why they work.

Most are stated on *zones*: a few disjoint, connected sets of tiles, each treated as one place.
Flying ghosts may land anywhere. Walking ones move a tile a round, and *slide* when they walk a
corridor from one zone to the next. Ghosts *announce* their moves before Pac-Man runs.

Where no two junctions touch, the walking threshold is the treewidth or one more. Mescoff, Paul and
Thilikos (arXiv 2204.10691) treat ghosts that slide one at a time. Ghosts that arrive together are
still inside their corridors while Pac-Man runs, so one run can answer their slides one by one.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from pacman_tui.errors import TooCostly
from pacman_tui.game.settings import Rules
from pacman_tui.game.state import State
from pacman_tui.maze.analysis import Analysis
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.core import Core, Zones
from pacman_tui.strategy.haven.search import ZoneGame, always_a_free_neighbour, fewest_zones
from pacman_tui.treewidth.bits import members
from pacman_tui.treewidth.budget import Budget, OutOfBudget

_WORK = 4_000_000
_LOOPS_TRIED = 8
_STEP_COST = 3
"""In choosing a loop for Pac-Man to circle, each step from his start costs this many tiles."""


def find_haven(analysis: Analysis, rules: Rules, ghosts: int, *, simplest: bool = True) -> Haven:
    """Find a haven against these ghosts. With ``simplest``, prefer a loop or the fewest zones.

    Raises TooCostly unless the team is proved to be too few.
    """
    board, threshold, zones = analysis.board, analysis.threshold(rules), analysis.zones_for(rules)
    if ghosts >= threshold.lower:
        raise TooCostly(
            f"no escape from {ghosts} ghosts is proved here, where the threshold is {threshold}"
        )
    sliding = rules == "walking" and bool(analysis.walking_zones)
    # A walking ghost does no more than two flying ones, on the tiles that it leaves and enters.
    team = ghosts if rules == "flying" or sliding else 2 * ghosts
    if simplest and team + sliding > 2:
        zones = fewest_zones(board, zones, team, sliding)
    elif simplest and (loop := _short_loop(board)):
        if ghosts == 1:
            return LoopHaven(board, rules, loop)
        size = len(loop)
        zones = tuple(frozenset(loop[arc * size // 3 : (arc + 1) * size // 3]) for arc in range(3))
    return ZoneHaven(board, rules, zones, team, sliding=sliding)


def _short_loop(board: Board) -> list[Tile]:
    """The tiles, in order, of a short loop near Pac-Man's start. Empty if the board has none."""
    core = Core.of(board)
    junctions = set(core.vertices) if core.has_cycle else set()
    steps = board.distances([board.pacman])
    loops = (
        [tile, first, *way]
        for tile in steps
        if tile in junctions
        for index, first in enumerate(board.neighbours[tile])
        for last in board.neighbours[tile][:index]
        if (way := board.path(first, last, {tile}))
    )

    def cost(loop: list[Tile]) -> int:
        return len(loop) + _STEP_COST * min(map(steps.__getitem__, loop))

    return min(islice(loops, _LOOPS_TRIED), key=cost, default=[])


def haven_reason(ghosts: int, shown: Haven | None = None) -> str:
    """A sentence on why this many ghosts never catch an infinitely fast Pac-Man.

    If a haven is ``shown`` on the board, the sentence points to its loop or zones where it can.
    """
    if isinstance(shown, LoopHaven):
        loop = "pillar" if shown.is_pillar else "loop"
        return f"Pac-Man can run either way round this {loop}, and one ghost cannot block both."
    if ghosts == 1:
        return "One ghost cannot both guard Pac-Man's way out and close in on him."
    if isinstance(shown, ZoneHaven) and (neighbours := shown.neighbours):
        rest = "the other ghost" if ghosts == 2 else f"the other {ghosts - 1} ghosts"
        return (
            f"Each zone has {neighbours}. When a ghost enters Pac-Man's zone,"
            f" {rest} cannot fill them all, so he moves to a free one."
        )
    team = "both ghosts" if ghosts == 2 else f"all {ghosts} ghosts"
    return f"Pac-Man keeps to places that take {team} to guard, so none is left to close in."


class Haven(ABC):
    """For every placement of the ghosts, tiles from which Pac-Man stays free forever."""

    def __init__(self, board: Board, rules: Rules, zones: Zones = ()) -> None:
        self.board, self.rules, self.zones = board, rules, zones
        self.joined: tuple[tuple[int, int], ...] = ()
        """The pairs of zones, by index, that touch or are joined by a corridor."""

    @abstractmethod
    def safe_starts(self, ghosts: Sequence[Tile]) -> frozenset[Tile]:
        """The tiles from which Pac-Man escapes forever, if ghosts on these tiles move next."""

    def safe_tiles(self, state: State, in_zones: bool = False) -> frozenset[Tile]:
        """The tiles that Pac-Man can run to now and escape from forever, at infinite speed.

        With ``in_zones``, only those that lie in the haven's zones, if any do.
        """
        after = state.announced or state.ghosts
        blockers = {
            here
            for ghost, (here, there) in enumerate(zip(state.ghosts, after, strict=True))
            if state.is_deadly(ghost) and (self.rules == "walking" or here == there)
        }
        safe = self.safe_starts(after).intersection(self.board.distances([state.pacman], blockers))
        return frozenset(t for zone in self.zones if in_zones for t in zone & safe) or safe


class LoopHaven(Haven):
    """A haven against one ghost: Pac-Man keeps to a loop, which one ghost cannot cut in two."""

    def __init__(self, board: Board, rules: Rules, loop: Sequence[Tile]) -> None:
        super().__init__(board, rules, (frozenset(loop),))
        steps = zip(loop, [*loop[1:], loop[0]], strict=True)
        no_tunnel = all(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in steps)
        self.is_pillar = no_tunnel and len(loop) > 4 and not board.names

    def safe_starts(self, ghosts: Sequence[Tile]) -> frozenset[Tile]:
        return frozenset(self.board.distances(self.zones[0].difference(ghosts), ghosts))


class ZoneHaven(Haven):
    """A haven at infinite speed, found by solving the small game in which each zone is one place.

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
        self._landmarks = [min(zone) for zone in zones]
        self.joined = tuple(self._corridors() if sliding else self._borders())
        try:
            self.game = ZoneGame(len(zones), self.joined, ghosts, sliding, Budget(work=_WORK))
        except OutOfBudget:
            raise TooCostly(
                "these ghosts are too few, but the haven that escapes them is too costly to compute"
            ) from None

    @property
    def neighbours(self) -> str:
        """How many neighbours each zone has, as text such as "4 neighbours".

        Empty unless that count alone shows that Pac-Man always has a free zone to run to.
        """
        game = self.game
        if not always_a_free_neighbour(game.zones, self.joined, game.ghosts, game.sliding):
            return ""
        counts = Counter(zone for pair in set(self.joined) for zone in pair).values()
        words = f"{'at least ' * (min(counts) < max(counts))}{min(counts)} neighbours"
        if game.sliding and min(counts) == game.ghosts:  # the ghost that comes in blocks one way
            return f"{words}, with two ways to each" if max(counts) == game.ghosts else ""
        return words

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

    def _borders(self) -> list[tuple[int, int]]:
        places = self._places
        pairs = {places[a] | places[b] for a, b in self.board.edges if a in places and b in places}
        return [(min(members(p)), max(members(p))) for p in sorted(pairs) if p.bit_count() == 2]

    def _corridors(self) -> Iterator[tuple[int, int]]:
        """Yield the two zones that each corridor (an area in no zone, with two exits) joins."""
        board, zoned = self.board, dict(self._places)
        for part in board.parts(board.neighbours, zoned):
            ends = Counter(zoned[n] for t in part for n in board.neighbours[t] if n in zoned)
            if list(ends.values()) == [1, 1]:
                self._places.update(dict.fromkeys(part, sum(ends)))
                other, one = members(sum(ends))
                yield one, other
