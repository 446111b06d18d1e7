"""What makes a maze a Pac-Man board: the rules that `analyze` reports and generators keep.

A *cell* is a tile whose coordinates are both odd; the tiles between cells are walls or passages.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.cells import beside, is_forty_two, is_hall, tile_of


@dataclass(frozen=True)
class Rule:
    name: str
    holds: bool
    detail: str
    """What was found, in a few words."""


def check_rules(board: Board) -> list[Rule]:
    """Each rule for a Pac-Man board, and whether ``board`` keeps it."""
    loops = len(board.edges) - len(board.tiles) + 1
    walled = _walled_landmarks(board)
    landmarks = f"walled: {', '.join(walled)}" if walled else "all five"
    crossings = (tile for tile, around in board.neighbours.items() if len(around) == 4)
    halls = [tile for tile in crossings if is_hall(board.tiles, tile)]
    ends = _dead_ends(board)
    return [
        Rule("the corners and the centre are open", not walled, landmarks),
        Rule("at least two independent loops", loops >= 2, str(loops)),
        Rule("at most two dead ends", len(ends) <= 2, _count_and_first(ends)),
        Rule("no open area of 3x3 cells", not halls, _count_and_first(halls)),
    ]


def starts_free(board: Board) -> bool:
    """Whether any number of ghosts, on their start tiles, leave the rest of the board connected.

    Pac-Man then has only one part to be in, so if any part is safe for him, he starts in it.
    """
    rest = board.distances([board.pacman], blocked=frozenset(board.ghosts))
    if len(rest) < len(board.tiles) - len(board.ghosts):
        return False
    # A smaller team frees the last tiles: each must join the rest, or a tile freed before it.
    return all(
        any(near not in board.ghosts[:index] for near in board.neighbours[tile])
        for index, tile in enumerate(board.ghosts)
    )


def _dead_ends(board: Board) -> list[Tile]:
    """The dead-end tiles, except those forced by walls that draw the decorative number "42"."""
    cells = product(range(board.width // 2), range(board.height // 2))
    closed = {cell for cell in cells if tile_of(cell) not in board.tiles}
    walls = Counter(near for cell in closed for near in beside(cell))
    forced = {tile_of(cell) for cell in walls if walls[cell] == 3} if is_forty_two(closed) else ()
    return [t for t, around in board.neighbours.items() if len(around) == 1 and t not in forced]


def _walled_landmarks(board: Board) -> list[str]:
    right, bottom = board.width - 2, board.height - 2
    places = {
        "top left": (1, 1),
        "top right": (right, 1),
        "bottom left": (1, bottom),
        "bottom right": (right, bottom),
    }
    walled = [name for name, tile in places.items() if tile not in board.tiles]
    # A side of an even number of cells has two middle ones, and a ghost house may take the place.
    x, y = (board.width - 1) / 2, (board.height - 1) / 2
    if not any(abs(i - x) <= 1 and abs(j - y) <= 1 for i, j in board.tiles | board.house):
        walled.append("centre")
    return walled


def _count_and_first(tiles: list[Tile]) -> str:
    if not tiles:
        return "none"
    return f"{len(tiles)}, {'the first ' * (len(tiles) > 1)}at {list(tiles[0])}"
