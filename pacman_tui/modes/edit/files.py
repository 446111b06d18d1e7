"""Opening and saving the editor's drawing of a board, and keeping unsaved work for next time."""

import os
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pacman_tui.errors import InputError, write_failure
from pacman_tui.files import write_atomically
from pacman_tui.maze.board import Board
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats import text
from pacman_tui.maze.formats.decoding import printable, read_text
from pacman_tui.maze.formats.sketch import PACMAN, SYMBOLS, draw, walled_apart
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.modes.edit.drawing import MOST_TILES, Drawing, blank
from pacman_tui.modes.options import EditOptions
from pacman_tui.storage.json_file import Format, check


@dataclass(frozen=True)
class Document:
    """A drawing as it was opened or last saved."""

    drawing: Drawing
    title: str
    path: Path | None = None
    """The file to save to, or None if the user must be asked for one."""
    above: str = ""
    below: str = ""
    """The file's text above and below the drawing, such as titles, which is saved with it."""
    content: str | None = None
    """The file's text as last read or saved. None if saving over it could lose some of it."""
    notices: tuple[str, ...] = ()

    def would_replace(self, path: Path) -> bool:
        """Whether ``path`` exists and is another file, or is this one but was changed on disk."""
        return os.path.exists(path) and (path != self.path or _text_of(path) != self.content)

    def save(self, drawing: Drawing, path: Path) -> "Document":
        """Write a drawing in place of this one. Raises InputError if that fails."""
        content = text.write_drawing(drawing.rows, self.above, self.below)
        try:
            write_atomically(path, content.encode())
        except OSError as error:
            raise InputError(write_failure(error)) from None
        return Document(drawing, printable(path.name), path, self.above, self.below, content)

    def draft_name(self, spec: BoardSpec) -> str:
        """The key for unsaved work: the path, or the board's options less the (random) seed."""
        return str(self.path or shlex.join(replace(spec, seed=None).arguments()))


@dataclass(frozen=True)
class Draft:
    """Unsaved work: the rows as they were last saved, and as they have become."""

    saved: list[str]
    rows: list[str]


def _stored_drafts(document: dict[str, object]) -> dict[str, Draft]:
    drafts = check(document.get("drafts"), dict[str, Draft], "drafts")
    if not all(_is_drawing(draft.rows) for draft in drafts.values()):
        raise InputError("a draft is not a drawing")
    return drafts


DRAFTS: Format[dict[str, Draft]] = Format("drafts", {}, _stored_drafts, lambda it: {"drafts": it})


@dataclass(frozen=True)
class DrawnSpec(BoardSpec):
    """A `BoardSpec` that loads the editor's board, so it can be played. ``maze`` is its title."""

    repeatable = False
    board: Board | None = None

    def load(self) -> ChosenBoard:
        assert self.board is not None and self.maze is not None
        return ChosenBoard(self.board, self, self.maze)


def open_document(options: EditOptions) -> Document:
    """Open the board that the options describe, or else their ``file``. A new file is blank."""
    spec, file = options.spec, options.file
    if file is not None and spec == BoardSpec():
        if file not in shipped() and not os.path.exists(os.path.expanduser(file)):
            return Document(blank(), printable(os.path.basename(file)), target(file))
        spec, file = BoardSpec(maze=file), None
    if spec.size is not None:
        _check_size(2 * spec.size[0] + 1, 2 * spec.size[1] + 1)
    document = _read(spec)
    _check_size(document.drawing.width, document.drawing.height)
    if file is not None and (path := target(file)) != document.path:
        return replace(document, title=printable(path.name), path=path, content=None)
    return document


def target(name: str) -> Path:
    """The absolute path at which to save under ``name``. Raises InputError if it is not allowed."""
    if not name:
        raise InputError("a file needs a name")
    path = Path(os.path.abspath(os.path.expanduser(name)))
    if "\0" in name or not os.path.isdir(path.parent):
        raise InputError(f"there is no folder {printable(str(path.parent))}")
    if os.path.isdir(path):
        raise InputError(f"{printable(name)} is a folder, not a file")
    if name in shipped() or (os.path.exists(path) and any(map(path.samefile, shipped().values()))):
        raise InputError(f"{printable(path.name)} is a shipped board; choose another name")
    return path


def _read(spec: BoardSpec) -> Document:
    """Load a board as a document, keeping what a game drops: unreachable tiles, and notes."""
    path = None
    if spec.maze is not None and os.path.isfile(os.path.expanduser(spec.maze)):
        with suppress(InputError):
            path = target(spec.maze)
    content = _text_of(path) if path else ""
    try:
        chosen = spec.load()
    except InputError:
        if path and not spec.legend and (unfinished := _unfinished(content, path)):
            return unfinished
        raise
    file, board = chosen.file, chosen.board
    drawing = Drawing(file.drawing if file and file.drawing else walled_apart(draw(board), board))
    drawing = drawing.put(PACMAN, [board.pacman], SYMBOLS)
    if not (file and file.lines):
        return Document(drawing, chosen.title, path, notices=chosen.notices)
    lines = re.findall(r".*\n|.+", content)
    above, below = "".join(lines[: file.lines.start]), "".join(lines[file.lines.stop :])
    picture = "".join(lines[file.lines.start : file.lines.stop])
    is_ours = (
        picture.startswith(text.SIZE_LINE) or picture.split() == " ".join(file.drawing).split()
    )
    return Document(drawing, chosen.title, path, above, below, content if is_ours else None)


def _unfinished(content: str, path: Path) -> Document | None:
    """Read a saved drawing that is not playable, as when Pac-Man is walled in. None if not one."""
    if size := re.search(rf"(?m)^{text.SIZE_LINE} \d+x(\d{{1,3}})\n", content):
        above, height = content[: size.start()], int(size[1])
        lines = content[size.end() :].split("\n")
        rows, below = lines[:height], "\n".join(lines[height:])
    else:
        above, rows, below = "", content.strip("\n").split("\n"), ""
    if not _is_drawing(rows):
        return None
    return Document(Drawing(tuple(rows)), printable(path.name), path, above, below, content)


def _is_drawing(rows: list[str]) -> bool:
    symbols = "".join(rows)
    is_even = len(set(map(len, rows))) == 1 and max(len(rows), len(rows[0])) <= MOST_TILES
    return is_even and set(symbols) <= set(SYMBOLS) and symbols.count(PACMAN) == 1


def _text_of(path: Path) -> str:
    with suppress(InputError):
        return read_text(path) if path.is_file() else ""
    return ""


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MOST_TILES:
        raise InputError(
            f"the board is {width}x{height} tiles; the editor takes {MOST_TILES}x{MOST_TILES}"
        )
