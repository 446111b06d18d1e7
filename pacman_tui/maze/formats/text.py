"""Writing a board as rows of text: in our own format, or as the ``.lay`` of Berkeley's Pac-Man."""

from collections.abc import Sequence
from contextlib import suppress

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.formats.sketch import WALL, draw, walled_apart

SIZE_LINE = "pacman-tui board"
"""The start of a header such as ``pacman-tui board 9x7``: 7 rows follow, and the borders wrap."""


def write(board: Board) -> str:
    if board.links:
        raise InputError("the text format cannot hold this board's edges; use --format gr")
    rows = walled_apart(draw(board), board)
    return write_drawing(rows) if _has_open_border(board) else "".join(row + "\n" for row in rows)


def write_drawing(rows: Sequence[str], above: str = "", below: str = "") -> str:
    """The text of a file that reads back as exactly ``rows``, with opposite borders joined.

    ``above`` and ``below`` are text to keep before and after the rows. Rows that could be read
    another way, such as those with a blank margin, get a `SIZE_LINE` header.
    """
    picture = "".join(row + "\n" for row in rows)
    with suppress(InputError):
        if parse_board(above + picture + below, tunnels=None).drawing == tuple(rows):
            return above + picture + below
    gap = "\n" if below[:1].strip("\n") else ""
    return f"{above}{SIZE_LINE} {len(rows[0])}x{len(rows)}\n{picture}{gap}{below}"


def write_lay(board: Board) -> str:
    check_plain(board, "lay")
    return write(board).replace(WALL, "%")


def check_plain(board: Board, name: str) -> None:
    """Raise InputError, naming the format, for a ghost house, an open border or non-grid edges."""
    features = {
        "ghost house": bool(board.house or board.doors),
        "tunnel" if board.tunnels else "opening in the outer wall": _has_open_border(board),
        "edges": bool(board.links),
    }
    if found := [feature for feature, present in features.items() if present]:
        raise InputError(
            f"the {name} format cannot hold this board's {' and '.join(found)}; "
            "use --format text, or a board of --style braid or perfect"
        )


def _has_open_border(board: Board) -> bool:
    return any(x in (0, board.width - 1) or y in (0, board.height - 1) for x, y in board.tiles)
