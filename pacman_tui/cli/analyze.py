"""``analyze``: the thresholds of a board, or the treewidth of a graph, with their proofs.

A threshold is the fewest ghosts, walking or flying, that catch an infinitely fast Pac-Man.
"""

import json
import os
import signal
import threading
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import wraps
from typing import Any

import click

from pacman_tui.api.boards import LoadedBoard
from pacman_tui.api.keywords import checked
from pacman_tui.api.report import Report, analyze
from pacman_tui.cli import analyze_report
from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.options import option, output_options
from pacman_tui.cli.output import files_in, load_with_notices, name_column, print_csv, progress_bar
from pacman_tui.errors import InputError, OutOfTime, TooCostly
from pacman_tui.maze.analysis import counts, rough_treewidth
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import BoardSpec
from pacman_tui.plural import count
from pacman_tui.treewidth.bounds import Bounds

_SOLVER_SHARE = 0.8
"""The share of the time limit that the solver gets. The rest is for building the proofs."""
_LEAST_SECONDS_FOR_PROOFS = 2.5
_BOUNDS = "walking", "flying", "treewidth"
_COLUMNS = *_BOUNDS, "tiles", "junctions", "dead_ends"

Row = dict[str, Any]


def _files_as_mazes(command: Callable[..., None]) -> Callable[..., None]:
    """Pass the first FILE on as --maze, so that --legend and --tunnels are accepted with it."""

    @wraps(command)
    def with_files(files: tuple[str, ...], **options: Any) -> None:
        chosen = (options[name] for name in ("maze", "graph", "seed", "style", "size", "threshold"))
        if files and (options["forty_two"] or any(option is not None for option in chosen)):
            raise InputError("give either files, or one board or graph by its options")
        command(files=files_in(files), **options | ({"maze": files[0]} if files else {}))

    return with_files


@click.command(
    epilog="\b\nExamples:\n"
    "  pacman-tui analyze --maze classic\n"
    "  pacman-tui analyze handed-in --csv\n"
    "  pacman-tui analyze --graph petersen.gr --td"
)
@click.argument("files", metavar="[FILE]...", nargs=-1)
@_files_as_mazes
@board_options
@graph_option
@output_options("csv", "json", "td")
@option("--time-limit SECONDS", "Then, or at Ctrl+C, give the bounds proved so far.", float, 30)
def command(files: list[str], spec: BoardSpec, output: str, time_limit: float) -> None:
    """Show how many ghosts a board takes, and why. Several files, or a folder, get a line each."""
    checked("time_limit", time_limit)
    if len(files) > 1 and output == "td":
        raise InputError("--td is for one board at a time")
    if len(files) > 1 or (files and output in ("json", "csv")):
        return _analyze_files(files, spec, "row" if output == "text" else output, time_limit)
    board = load_with_notices(_of_file(files[0], spec) if files else spec)
    row = _analyze(board, output, time_limit, {})
    if output == "csv":
        print_csv([_csv_row({"file": spec.maze or spec.graph or board.title} | row)])


def _of_file(file: str, spec: BoardSpec) -> BoardSpec:
    """The board options that load ``file``, even if a shipped board has the same name."""
    if not os.path.exists(file) and file not in shipped():
        raise InputError(f"{printable(file)}: no such file")
    is_hidden = file in shipped() and os.path.exists(file)
    return replace(spec, maze=os.path.join(os.curdir, file) if is_hidden else file)


def _analyze_files(files: list[str], spec: BoardSpec, output: str, time_limit: float) -> None:
    """Print a line for each file. A bad file gets an error line, and the others still run."""
    names, rows = name_column([*files, "file"]), []

    def print_line(row: Row) -> None:
        cells = (
            str(row.get(n, "-")).replace("between ", "").replace(" and ", " to ") for n in _COLUMNS
        )
        rest = [f"refused: {row['error']}"] if "error" in row else [it.rjust(9) for it in cells]
        click.echo("  ".join([names[row["file"]], *rest]))

    if output == "row":
        print_line({name: name.replace("_", " ") for name in ("file", *_COLUMNS)})
    for file in files:
        try:
            board = LoadedBoard.of(_of_file(file, spec))
            for notice in board.notices:
                click.echo(f"{printable(file)}: {notice}", err=True)
            rows.append(_analyze(board, output, time_limit, {"file": file}))
        except InputError as error:
            rows.append({"file": file, "error": str(error).removeprefix(f"{printable(file)}: ")})
            if output == "json":
                click.echo(json.dumps(rows[-1]))
        if output == "row":
            print_line(rows[-1])
    if output == "csv":
        print_csv(list(map(_csv_row, rows)))
    if refused := sum("error" in row for row in rows):
        raise InputError(f"{refused:,} of {count(len(files), 'file')} could not be analyzed")


def _csv_row(row: Row) -> Row:
    """A result as a CSV row. An inexact number is left empty, with its bounds in `unproved`."""
    bounds = {name: row[name] for name in _BOUNDS if name in row}
    names = "file", *_COLUMNS, "loops", "dots", "energizers", "unproved", "error"
    exact = {name: it.upper if it.exact else None for name, it in bounds.items()}
    unproved = "; ".join(f"{name} {it}" for name, it in bounds.items() if not it.exact)
    return dict.fromkeys(names) | row | exact | {"unproved": unproved}


def _analyze(board: LoadedBoard, output: str, time_limit: float, row: Row) -> Row:
    """Add the counts and bounds to ``row``. Print the report, the .td or the JSON, if asked to.

    If time runs out, or the proofs are too large, the bounds that are known by then are given.
    """
    if board.is_graph:
        size = len(board.graph)
        row |= _bounds(Bounds(min(size - 1, board.graph.number_of_edges(), 1), size - 1))
    else:
        width = rough_treewidth(board.board)
        row |= counts(board.board) | _bounds(width)
        row["walking"] = Bounds(width.lower // 2 + 1, width.upper + 1)
    proofs: Row = {"bags": None, "tree": None, "zones": None}
    try:
        with deadline(max(time_limit, time_limit * _SOLVER_SHARE + _LEAST_SECONDS_FOR_PROOFS)):
            report = _solve(board, time_limit * _SOLVER_SHARE, row, output)
            if output != "td" and report.walking is not None:
                row["walking"] = report.walking
            if output == "json":
                proofs = analyze_report.proofs(report)
            elif output in ("text", "td"):
                (analyze_report.print_td if output == "td" else analyze_report.print_report)(report)
    except (OutOfTime, TooCostly) as error:
        bounds = "".join(f"; {name} {row[name]}" for name in _BOUNDS[::-1] if name in row)
        summary = f"{str(error) or 'the time limit was reached'}, so there are only bounds{bounds}"
        if output == "td":
            raise TooCostly(summary) from None
        source = f"{printable(row['file'])}: " if "file" in row else ""
        click.echo(f"{source}Stopped: {summary}.", err=output != "text")
    if output == "json":
        click.echo(json.dumps(row | proofs, default=asdict))
    return row


def _solve(board: LoadedBoard, seconds: float, row: Row, output: str) -> Report:
    """The best report found within ``seconds`` or before Ctrl+C. ``row`` gets its bounds."""
    latest: list[Report] = []
    with progress_bar("Solving") as show, suppress(KeyboardInterrupt):

        def note(report: Report) -> None:
            latest[:] = [report]
            row.update(_bounds(report.treewidth))
            row.update({"walking": report.analysis.walking} if report.analysis else {})
            show(f"Treewidth {report.treewidth}. Ctrl+C stops here.", None)

        analyze(board, time_limit=seconds, fewest_zones=output != "td", progress=note)
    if not latest:
        raise KeyboardInterrupt
    return latest[0]


def _bounds(treewidth: Bounds) -> dict[str, Bounds]:
    return {"treewidth": treewidth, "flying": treewidth + 1}


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` in the main thread if the block lasts longer than ``seconds``."""

    def stop(*_: object) -> None:
        raise OutOfTime

    # Windows has no SIGALRM. No signal is sent: the timer only has Python call this handler.
    before = signal.signal(signal.SIGABRT, stop)
    timer = threading.Timer(min(seconds, 1e6), interrupt_main, [signal.SIGABRT])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGABRT, before or signal.SIG_DFL)
