"""The `arcade` style: mirrored wall pieces round a ghost house, furnished as in the real game."""

from collections.abc import Iterator
from itertools import count

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.board_rules import starts_free
from pacman_tui.maze.cells import Size
from pacman_tui.maze.generators.dice import Dice
from pacman_tui.maze.generators.laying import house_top, lay_pieces
from pacman_tui.maze.generators.pieces import Pieces

SMALLEST = 6, 6


def layout(size: Size, dice: Dice, dense: bool = False) -> tuple[Pieces, Board]:
    """The next layout that makes a board, and that board."""
    if size[0] < SMALLEST[0] or size[1] < SMALLEST[1]:
        raise InputError(
            f"{size[0]}x{size[1]} cells leave no room round the ghost house; an arcade board "
            f"needs at least {SMALLEST[0]}x{SMALLEST[1]}, or use --style braid"
        )
    while True:
        pieces = lay_pieces(size, dice, dense)
        if board := furnish(pieces):
            return pieces, board


def furnish(pieces: Pieces) -> Board | None:
    """The board of a layout, unless it falls apart, or has a corner or every start walled in."""
    axis, top = pieces.size[0], 2 * house_top(pieces.size)
    width, height = 2 * axis + 1, 2 * pieces.size[1] + 1
    tiles = frozenset(pieces.tiles())
    starts = [(axis, y) for y in range(top + 4, height) if (axis, y) in tiles]
    if not starts or not {(1, 1), (1, height - 2)} <= tiles:
        return None
    pacman = min(starts, key=lambda tile: abs(4 * tile[1] - 3 * height + 2))
    ghosts = tuple((axis + dx, top - 1) for dx in (0, -1, 1, -2, 2))
    reach = 1 + axis % 2
    house = frozenset((axis + dx, top + 1) for dx in range(-reach, reach + 1))
    bare = {(axis + dx, top + dy) for dx in range(-reach - 2, reach + 3) for dy in range(-1, 4)}
    bare |= _mirrored(width, [*_tunnels(tiles, height)])
    energizers = _mirrored(width, [_by_the_side(tiles, y) for y in (2, height - 4)])
    dots, doors = tiles - bare - energizers - {pacman}, frozenset({(axis, top)})
    try:
        board = Board(width, height, tiles, pacman, ghosts, dots, energizers, house, doors)
    except InputError:
        return None
    return board if starts_free(board) else None


def _mirrored(width: int, tiles: list[Tile]) -> frozenset[Tile]:
    return frozenset(tiles) | {(width - 1 - x, y) for x, y in tiles}


def _tunnels(tiles: frozenset[Tile], height: int) -> Iterator[Tile]:
    """The tiles from each left mouth to the first turning."""
    for y in range(height):
        for x in count():
            if (x, y) not in tiles or not tiles.isdisjoint(((x, y - 1), (x, y + 1))):
                break
            yield x, y


def _by_the_side(tiles: frozenset[Tile], row: int) -> Tile:
    return min(tiles, key=lambda t: (abs(t[0] - 1) + abs(t[1] - row), t))
