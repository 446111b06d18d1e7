"""A board's treewidth and two thresholds, with what proves each from above and below.

A *threshold* is the fewest ghosts that catch an infinitely fast Pac-Man: there is one for ghosts
that walk a tile a round, and one for ghosts that fly to any tile. *Zones* are disjoint, connected
sets of tiles. Shrunk to a point each, they make a smaller graph that needs as many ghosts.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.core import Core, Zones
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import MEMORY, Budget
from pacman_tui.treewidth.decomposition import Decomposition
from pacman_tui.treewidth.graph import Graph
from pacman_tui.treewidth.solver import Solution, improve, solve, solve_sliding


@dataclass(frozen=True)
class Analysis:
    """A board's treewidth and thresholds, as bounds with their proofs.

    Elimination orders (which define tree decompositions) prove upper bounds, and zones the lower.
    """

    board: Board
    junctions: JunctionGraph
    treewidth: Bounds
    walking: Bounds
    order: tuple[Tile, ...]
    """An elimination order of all tiles, of width ``treewidth.upper``."""
    walking_order: tuple[Tile, ...]
    """An elimination order that ``walking.upper`` walking ghosts can follow."""
    zones: Zones
    """The zones that prove ``treewidth.lower``: shrunk to points, they have that treewidth."""
    walking_zones: Zones = ()
    """Zones that prove ``walking.lower`` and do not touch. Empty if ``zones`` are the proof."""
    settled: bool = False
    """Whether the search is over. Where junctions touch, ``walking`` may still be a range."""

    @property
    def flying(self) -> Bounds:
        return self.treewidth + 1

    @property
    def tight(self) -> bool:
        """Whether the flying and the walking threshold are proved to be the same."""
        return self.walking.exact and self.walking == self.flying

    def threshold(self, rules: str) -> Bounds:
        return self.flying if rules == "flying" else self.walking

    def zones_for(self, rules: str) -> Zones:
        """The zones that prove the lower bound on the threshold under these rules."""
        return self.zones if rules == "flying" else self.walking_zones or self.zones

    def decomposition(self) -> Decomposition[Tile]:
        """A tree decomposition of the graph of tiles, of width ``treewidth.upper``."""
        return Decomposition.from_order(list(self.board.neighbours), self.board.edges, self.order)


def analyze(board: Board, time_limit: float | None = None, work: int | None = None) -> Analysis:
    """A board's analysis, as exact as ``time_limit`` seconds or ``work`` solver steps allow."""
    *_, last = refine(board, time_limit, work)
    return last


def refine(
    board: Board, time_limit: float | None = None, work: int | None = None, memory: int = MEMORY
) -> Iterator[Analysis]:
    """Ever tighter analyses, until nothing more can be proved or a limit is reached."""
    budget = Budget(time_limit, work, memory)
    junctions, core = JunctionGraph.of(board), Core.of(board)
    for solution in improve(core.vertices, core.edges, budget):
        analysis = _from_treewidth(board, junctions, core, solution)
        yield analysis
    if not analysis.settled:
        yield _with_sliding(analysis, core, solution, budget)


def _from_treewidth(
    board: Board, junctions: JunctionGraph, core: Core, solution: Solution[Tile]
) -> Analysis:
    floor = 2 if core.has_cycle else 1
    width = Bounds(max(solution.bounds.lower, floor), max(solution.bounds.upper, floor))
    if solution.bounds.lower < 2:
        zones = core.smallest_zones(board)
    else:
        zones = core.spread(solution.zones, share_corridors=True)
    # Pac-Man can treat a walking ghost as two flying ones, on the tiles that it leaves and enters.
    walking = Bounds(width.lower // 2 + 1, max(solution.bounds.upper + 1, floor))
    order = tuple(core.extend(solution.order))
    settled = width.exact and walking.exact
    analysis = Analysis(board, junctions, width, walking, order, order, zones, settled=settled)
    return _with_walking_zones(analysis, core, solution.bounds.lower, solution.zones)


def _with_walking_zones(analysis: Analysis, core: Core, ghosts: int, zones: Zones) -> Analysis:
    """A copy of ``analysis`` with ``walking.lower`` raised to ``ghosts``, if ``zones`` prove it.

    The solver found the zones for pursuers that move one at a time. Its bound holds for ghosts, who
    all step at once, only if no two zones touch.
    """
    owner = {vertex: index for index, zone in enumerate(zones) for vertex in zone}
    touching = any(
        len(way) == 2 and way[0] in owner and owner[way[0]] != owner.get(way[1], owner[way[0]])
        for way in core.corridors
    )
    if touching or ghosts <= analysis.walking.lower:
        return analysis
    return replace(
        analysis,
        walking=Bounds(ghosts, analysis.walking.upper),
        walking_zones=core.spread(zones, share_corridors=False),
    )


def _with_sliding(
    analysis: Analysis, core: Core, treewidth: Solution[Tile], budget: Budget
) -> Analysis:
    sliding = solve_sliding(core.vertices, core.edges, treewidth, budget)
    if sliding.bounds.upper < analysis.walking.upper:
        analysis = replace(
            analysis,
            walking=Bounds(analysis.walking.lower, max(sliding.bounds.upper, 2)),
            walking_order=tuple(core.extend(sliding.order)),
        )
    analysis = _with_walking_zones(analysis, core, sliding.bounds.lower, sliding.zones)
    settled = treewidth.bounds.exact and sliding.bounds.exact
    if analysis.walking.lower < sliding.bounds.lower:
        rooms = _rooms(core)
        vertices = list(dict.fromkeys(rooms.values()))
        edges = [(rooms[a], rooms[b]) for a, b in core.edges if rooms[a] != rooms[b]]
        apart = solve_sliding(vertices, edges, solve(vertices, edges, budget), budget)
        zones = tuple(frozenset(v for v in rooms if rooms[v] in zone) for zone in apart.zones)
        analysis = _with_walking_zones(analysis, core, apart.bounds.lower, zones)
        settled = settled and apart.bounds.exact
    return replace(analysis, settled=settled)


def _rooms(core: Core) -> dict[Tile, Tile]:
    """Map each junction to one representative of its group of directly adjacent junctions."""
    tiles, edges = core.vertices, [(way[0], way[1]) for way in core.corridors if len(way) == 2]
    touching = Graph.of(tiles, edges, sliding=False)
    return {tiles[vertex]: tiles[room[0]] for room in touching.components() for vertex in room}


def counts(board: Board) -> dict[str, int]:
    """The numbers of tiles, dots, junctions and so on, found with no search."""
    degrees = Counter(map(len, board.neighbours.values()))
    edges = sum(degree * tiles for degree, tiles in degrees.items()) // 2
    return {
        "tiles": len(board.tiles),
        "dots": len(board.dots),
        "energizers": len(board.energizers),
        "junctions": len(board.tiles) - degrees[1] - degrees[2],
        "loops": edges - len(board.tiles) + 1,
        "dead_ends": degrees[1],
    }


def rough_treewidth(board: Board) -> Bounds:
    """Bounds on the treewidth, found with no search.

    The upper is the board's shorter side, plus one for each edge between tiles not side by side.
    """
    if not counts(board)["loops"]:
        return Bounds(1, 1)
    side = min(len({tile[axis] for tile in board.neighbours}) for axis in (0, 1))
    return Bounds(2, side + len(board.tunnels) + len(board.links))
