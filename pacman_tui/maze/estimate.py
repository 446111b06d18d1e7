"""What can be said of a board at a glance, however large it is."""

from collections import Counter

from pacman_tui.maze.board import Board
from pacman_tui.treewidth.bounds import Bounds


def counts(board: Board) -> dict[str, int]:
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
    """A grid's treewidth is its shorter side, and any other edge adds at most one."""
    if not counts(board)["loops"]:
        return Bounds(1, 1)
    side = min(len({tile[axis] for tile in board.neighbours}) for axis in (0, 1))
    return Bounds(2, side + len(board.tunnels) + len(board.links))
