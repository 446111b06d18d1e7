"""Output that several commands share: a board's notices, file names, CSV, JSON and progress."""

import csv
import glob
import io
import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict

import click
from rich.cells import cell_len, set_cell_size

from pacman_tui.api.boards import LoadedBoard
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import BoardSpec

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_READ_AS_TEXT = re.compile(
    rf"""\s*[-=+@] | [\t\r]                          # a formula
    | ( [\W\d]*\d([\W\d]|e[-+]?\d)*([ap]m)?         # a number, a date or a time
      | [\W\d]*{_MONTH}[\W\d]*\d | \d[\W\d]*{_MONTH}
      | true | false )\s*$""",
    re.IGNORECASE | re.VERBOSE,
)


def load_with_notices(spec: BoardSpec) -> LoadedBoard:
    print_notices(board := LoadedBoard.of(spec), spec)
    return board


def print_notices(board: LoadedBoard, asked: BoardSpec) -> None:
    """Print on stderr the warnings from loading a board, and its seed if that was random."""
    for notice in board.notices:
        click.echo(notice, err=True)
    if board.spec and board.spec != asked:
        click.echo(f"This board is {shlex.join(board.spec.arguments())}", err=True)


def files_in(paths: Sequence[str]) -> list[str]:
    """The given paths, with each folder replaced by the visible files in it."""
    inside = (glob.glob(os.path.join(glob.escape(path), "*")) if path else [] for path in paths)
    return [it for path, found in zip(paths, inside, strict=True) for it in sorted(found) or [path]]


def name_column(files: Sequence[str]) -> dict[str, str]:
    """Each file's name, made printable and as wide as the widest."""
    width = max(cell_len(printable(file)) for file in files)
    return {file: set_cell_size(printable(file), width) for file in files}


def print_json(fields: Mapping[str, object], spec: BoardSpec | None) -> None:
    """Print a result on one line, with the board's seed if it was generated."""
    seed = {} if spec is None or spec.seed is None else {"seed": spec.seed}
    click.echo(json.dumps({**fields, **seed}, default=asdict))


def print_csv(rows: Sequence[Mapping[str, object]]) -> None:
    """Print a heading of the rows' keys, and the rows, in UTF-8. `None` is an empty cell.

    Text that a spreadsheet would run as a formula, or turn into a number or a date, gets an
    apostrophe in front. So pass numbers as numbers.
    """
    table = io.StringIO()
    writer = csv.DictWriter(table, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    click.echo(table.getvalue().encode(errors="backslashreplace"), nl=False)


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_READ_AS_TEXT.match(value) else value


@contextmanager
def progress_bar(text: str) -> Iterator[Callable[[str, float | None], None]]:
    """A bar on stderr, if that is a terminal. Gives a function to set its text and the share done.

    The cursor is never hidden, because Ctrl+Z would leave the shell without one.
    """
    if not sys.stderr.isatty():
        yield lambda _text, _done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    class WithCursor(Console):
        def show_cursor(self, show: bool = True) -> bool:
            return False

    columns = TextColumn("{task.description}", markup=False), BarColumn(24), TimeElapsedColumn()
    console = WithCursor(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(text, total=None)
        yield lambda text, done: bar.update(
            task, description=text, completed=done, total=None if done is None else 1
        )
