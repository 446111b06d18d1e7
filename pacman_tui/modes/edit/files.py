"""Where a drawing comes from, and whether it may be saved in a place."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats import parse_board, text
from pacman_tui.maze.formats.decoding import printable, read_text
from pacman_tui.maze.formats.sketch import PACMAN
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.modes.edit.drawing import MOST_TILES, OPEN, SOLID, Drawing, blank
from pacman_tui.modes.options import EditOptions


@dataclass(frozen=True)
class Document:
    """A drawing as it was opened or last saved."""

    drawing: Drawing
    title: str
    path: Path | None = None
    """Where it is saved, unless that has to be asked."""
    notices: tuple[str, ...] = ()

    def would_replace(self, path: Path) -> bool:
        """Whether saving there would lose anything but this very drawing."""
        return os.path.exists(path) and not (path == self.path and _verbatim(path) == self.drawing)


@dataclass(frozen=True)
class DrawnSpec(BoardSpec):
    """The board of a drawing, under the name ``maze``."""

    repeatable = False
    board: Board | None = None

    def load(self) -> ChosenBoard:
        assert self.board is not None and self.maze is not None
        return ChosenBoard(self.board, self, self.maze)


def open_document(options: EditOptions) -> Document:
    """The board options say what to start from, and otherwise the file does."""
    spec, file = options.spec, options.file
    if file is not None and spec == BoardSpec():
        if file not in shipped() and not os.path.exists(os.path.expanduser(file)):
            return Document(blank(), name_of(path := target(file)), path)
        spec, file = BoardSpec(maze=file), None
    if spec.size is not None:
        _check_size(2 * spec.size[0] + 1, 2 * spec.size[1] + 1)
    document = _read(spec)
    _check_size(document.drawing.width, document.drawing.height)
    if file is not None:
        return replace(document, title=name_of(path := target(file)), path=path)
    return document


def target(name: str) -> Path:
    """The file that a name means for saving. Raises InputError if it cannot be one."""
    if not name:
        raise InputError("a file needs a name")
    path = Path(os.path.abspath(os.path.expanduser(name)))
    if "\0" in name or not os.path.isdir(path.parent):
        raise InputError(f"there is no folder {printable(str(path.parent))}")
    if os.path.isdir(path):
        raise InputError(f"{printable(name)} is a folder, not a file")
    if name in shipped() or _is_shipped(path):
        raise InputError(f"{name_of(path)} is a shipped board; choose another name")
    return path


def name_of(path: Path) -> str:
    return printable(path.name)


def reads_back(drawing: Drawing) -> bool:
    """Whether a game on the saved file would be on this board. A blank margin is not read."""
    with suppress(InputError):
        return parse_board(drawing.text).board == drawing.board
    return False


def _read(spec: BoardSpec) -> Document:
    path = None
    if spec.maze is not None and spec.maze not in shipped():
        with suppress(InputError):
            path = target(spec.maze) if os.path.isfile(os.path.expanduser(spec.maze)) else None
    if path and spec == BoardSpec(maze=spec.maze) and (drawing := _verbatim(path)):
        return Document(drawing, name_of(path), path)
    chosen = spec.load()
    drawing = Drawing(tuple(text.write(chosen.board).splitlines()))
    return Document(drawing, chosen.title, path, chosen.notices)


def _verbatim(path: Path) -> Drawing | None:
    """A file that holds a drawing and nothing else, with the parts that a game leaves out."""
    try:
        rows = read_text(path).strip("\n").split("\n") if os.path.isfile(path) else []
    except InputError:
        return None
    symbols, width = "".join(rows), max(map(len, rows), default=0)
    if not set(symbols) <= set(OPEN + SOLID) or symbols.count(PACMAN) != 1:
        return None
    if max(width, len(rows)) > MOST_TILES:
        return None
    drawing = Drawing(tuple(row.ljust(width) for row in rows))
    if drawing.board is None or all(len(row) == width for row in rows):
        return drawing
    with suppress(InputError):  # an editor may have trimmed the rows, or they may be ragged
        return drawing if parse_board("\n".join(rows)).board == drawing.board else None
    return None


def _is_shipped(path: Path) -> bool:
    return os.path.exists(path) and any(path.samefile(board) for board in shipped().values())


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MOST_TILES:
        raise InputError(
            f"the board is {width}x{height} tiles; the editor takes {MOST_TILES}x{MOST_TILES}"
        )
