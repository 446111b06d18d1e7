"""``analyze``: the thresholds of a board, or the treewidth of a graph, with their proofs."""

from __future__ import annotations

import json
import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

import click
from rich.cells import cell_len, set_cell_size

from pacman_tui.cli.board_options import board_options, graph_option, time_limit_option
from pacman_tui.cli.deadline import OutOfTime, deadline
from pacman_tui.errors import InputError, TooCostly
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.maze.analysis import Analysis, refine
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.estimate import counts, rough_treewidth
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.formats.graph import look_alikes, numbering, tile_numbers
from pacman_tui.maze.graphs import graph_board, load_graph, node_labels
from pacman_tui.maze.limits import MOST_DRAWN
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.finite.staircase import settle
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import Budget
from pacman_tui.treewidth.decomposition import Decomposition
from pacman_tui.treewidth.pace import format_td
from pacman_tui.treewidth.solver import Solution, improve

T = TypeVar("T")

_SOLVER_SHARE = 0.8
"""Of the time limit. The rest, and at least `_LEAST_FOR_PROOFS` seconds, is for the proofs."""
_LEAST_FOR_PROOFS = 2.5
_COLUMNS = "walking", "flying", "treewidth", "tiles", "junctions", "dead_ends"


def _files_as_mazes(command: Callable[..., None]) -> Callable[..., None]:
    """Let files stand for --maze, so that they take the options of a board from a file."""

    @wraps(command)
    def with_files(files: tuple[str, ...], **options: Any) -> None:
        if files:
            chosen = [
                options[name] for name in ("maze", "graph", "seed", "style", "size", "threshold")
            ]
            if options["forty_two"] or any(option is not None for option in chosen):
                raise InputError("give either files, or one board or graph by its options")
            options["maze"] = files[0]
        command(files=files, **options)

    return with_files


@click.command(
    epilog="\b\nExamples:\n"
    "  pacman-tui analyze --maze classic\n"
    "  pacman-tui analyze homework/*.txt --json\n"
    "  pacman-tui analyze --graph petersen.gr --td"
)
@click.argument("files", metavar="[FILE]...", nargs=-1)
@_files_as_mazes
@board_options
@graph_option
@click.option("--json", "as_json", is_flag=True, help="Print the numbers, bags and zones as JSON.")
@click.option("--td", "as_td", is_flag=True, help="Print the decomposition in PACE's format.")
@time_limit_option("Then, or at Ctrl+C, give the bounds proved so far.")
def command(
    files: tuple[str, ...], spec: BoardSpec, as_json: bool, as_td: bool, time_limit: float
) -> None:
    """Show how many ghosts a board takes, and why. Several files get a line each."""
    if as_json and as_td:
        raise InputError("--json and --td are two outputs; choose one")
    if not time_limit >= 0:
        raise InputError(f"--time-limit is a number of seconds from 0, not {time_limit:g}")
    output = "json" if as_json else "td" if as_td else "report"
    if len(files) > 1 and as_td:
        raise InputError("--td is for one board at a time")
    if len(files) > 1 or (files and as_json):
        _analyze_files(files, spec, "json" if as_json else "row", time_limit)
    elif spec.graph is None:
        chosen = _read(files[0], spec) if files else spec.load()
        for notice in chosen.notices:
            click.echo(notice, err=True)
        if not files and chosen.spec != spec:
            click.echo(f"This board is {shlex.join(chosen.spec.arguments())}", err=True)
        _analyze_board(chosen, output, time_limit, {})
    else:
        _analyze_graph(spec.graph, output, time_limit)


def _read(file: str, spec: BoardSpec) -> ChosenBoard:
    """A file wins over a shipped board, which stands in for a missing one only by its very name."""
    if not os.path.exists(file) and file not in shipped():
        raise InputError(f"{printable(file)}: no such file")
    is_hidden = file in shipped() and os.path.isfile(file)
    return replace(spec, maze=os.path.join(os.curdir, file) if is_hidden else file).load()


def _analyze_files(files: tuple[str, ...], spec: BoardSpec, output: str, time_limit: float) -> None:
    """A line for each file, as soon as it is done. A refused one costs only its own."""
    column = max(cell_len(printable(file)) for file in (*files, "file"))

    def print_row(file: str, cells: Iterable[str]) -> None:
        click.echo("  ".join([set_cell_size(printable(file), column), *cells]))

    if output == "row":
        print_row("file", (name.replace("_", " ").rjust(9) for name in _COLUMNS))
    refused = 0
    for file in files:
        try:
            chosen = _read(file, spec)
            for notice in chosen.notices:
                click.echo(f"{printable(file)}: {notice}", err=True)
            numbers = _analyze_board(chosen, output, time_limit, {"file": file})
            if output == "row":
                cells = (
                    str(numbers[name]).replace("between ", "").replace(" and ", " to ")
                    for name in _COLUMNS
                )
                print_row(file, (cell.rjust(9) for cell in cells))
        except InputError as error:
            refused += 1
            cause = str(error).removeprefix(f"{printable(file)}: ")
            if output == "row":
                print_row(file, [f"refused: {cause}"])
            else:
                click.echo(json.dumps({"file": file, "error": cause}))
    if refused:
        raise InputError(f"{refused:,} of {count(len(files), 'file')} could not be analyzed")


def _analyze_board(
    chosen: ChosenBoard, output: str, time_limit: float, first: dict[str, Any]
) -> dict[str, Any]:
    """Print all but a row, with ``first`` leading any JSON, and return the counts and bounds."""
    board = chosen.board
    fields, width = {**first, **counts(board)}, rough_treewidth(board)
    known = {**_bounds(width), "walking": Bounds(width.lower // 2 + 1, width.upper + 1)}

    def note(step: Analysis) -> Bounds:
        known.update(_bounds(step.treewidth), walking=step.walking)
        return step.treewidth

    with _or_bounds_alone(output, time_limit, fields, known):
        analysis = chosen.analysis or _best(refine(board, time_limit * _SOLVER_SHARE), note)
        note(analysis)
        if output == "row":
            known["walking"] = settle(analysis)
        else:
            _print_board(chosen.title, analysis, output, fields)
    return fields | known


def _print_board(title: str, analysis: Analysis, output: str, fields: dict[str, Any]) -> None:
    board = analysis.board
    if output == "report":
        from pacman_tui.cli.analyze_report import report_board

        report_board(title, analysis)
    elif output == "td":
        _print_td(analysis.decomposition(), tile_numbers(board), analysis.treewidth)
    else:
        bounds = {**_bounds(analysis.treewidth), "walking": settle(analysis)}
        _print_json(
            fields,
            bounds,
            analysis.decomposition(),
            analysis.zones,
            _junction_graph(BoardFacts(board, analysis)),
        )


def _junction_graph(facts: BoardFacts) -> dict[str, Any]:
    """The lettered graph and the board's one tree, as the screens show them."""
    tree, junctions = LabelledTree.on_screens(facts), facts.analysis.junctions
    labels = junctions.labels
    return {
        "vertices": {label: tile for tile, label in labels.items()},
        "edges": [[labels[one], labels[other]] for one, other in junctions.edges],
        "bags": tree.bags,
        "tree": tree.edges,
    }


def _analyze_graph(path: str, output: str, time_limit: float) -> None:
    graph = load_graph(path)
    for notice in look_alikes(graph):
        click.echo(notice, err=True)
    vertices, edges = list(graph), graph.graph["edges"]
    known = _bounds(Bounds(min(len(vertices) - 1, len(edges), 1), len(vertices) - 1))

    def note(step: Solution[Any]) -> Bounds:
        known.update(_bounds(step.bounds))
        return step.bounds

    with _or_bounds_alone(output, time_limit, {}, known):
        budget = Budget(time_limit * _SOLVER_SHARE)
        solution = _best(improve(vertices, edges, budget, zones=output != "td"), note)
        decomposition = Decomposition.from_order(vertices, edges, solution.order)
        shown = None
        if output != "td" and solution.bounds.exact and len(graph) <= MOST_DRAWN:
            with suppress(InputError, OutOfTime):  # no game is played on it, or no time is left
                shown = _junction_graph(BoardFacts(graph_board(graph)[0]))
        if output == "report":
            from pacman_tui.cli.analyze_report import report_graph

            tree = LabelledTree(shown["bags"], shown["tree"]) if shown else None
            if tree is None or tree.width > decomposition.width:
                tree = LabelledTree.of(decomposition, node_labels(numbering(graph)))
            report_graph(printable(path), len(vertices), edges, solution, tree)
        elif output == "td":
            numbers = numbering(graph)
            for name, number in numbers.items():
                if name != number:
                    click.echo(f"c vertex {number} is {name}")
            _print_td(decomposition, numbers, solution.bounds)
        else:
            _print_json({}, _bounds(solution.bounds), decomposition, solution.zones, shown)


def _bounds(treewidth: Bounds) -> dict[str, Bounds]:
    return {"treewidth": treewidth, "flying": treewidth + 1}


@contextmanager
def _or_bounds_alone(
    output: str, time_limit: float, fields: dict[str, Any], known: dict[str, Bounds]
) -> Iterator[None]:
    """Give what is ``known`` by then if the block takes too long, or its proofs are too large."""
    try:
        with deadline(max(time_limit, time_limit * _SOLVER_SHARE + _LEAST_FOR_PROOFS)):
            yield
    except (OutOfTime, TooCostly) as error:
        bounds = "".join(f"; {name} {value}" for name, value in known.items())
        summary = f"{str(error) or 'the time limit was reached'}, so there are only bounds{bounds}"
        if output == "td":
            raise TooCostly(summary) from None
        source = f"{printable(fields['file'])}: " if "file" in fields else ""
        click.echo(f"{source}Stopped: {summary}.", err=output != "report")
        if output == "json":
            click.echo(
                json.dumps(
                    {**fields, **_json_bounds(known), "bags": None, "tree": None, "zones": None}
                )
            )


def _json_bounds(bounds: dict[str, Bounds]) -> dict[str, dict[str, int]]:
    return {name: {"lower": value.lower, "upper": value.upper} for name, value in bounds.items()}


def _best(steps: Iterator[T], width: Callable[[T], Bounds]) -> T:
    """The last of ever better results, or the latest when Ctrl+C is pressed."""
    best = next(steps)
    with ExitStack() as stack:
        status = None
        if sys.stderr.isatty():
            from rich.console import Console

            status = stack.enter_context(Console(stderr=True).status("", spinner="line"))
        try:
            while True:
                bounds = width(best)
                if status is not None:
                    status.update(f"Solving: treewidth {bounds}. Ctrl+C stops here.")
                best = next(steps)
        except (StopIteration, KeyboardInterrupt):
            return best


def _print_td(decomposition: Decomposition[Any], numbers: dict[Any, int], width: Bounds) -> None:
    bags = tuple(frozenset(map(numbers.__getitem__, bag)) for bag in decomposition.bags)
    if not width.exact:
        click.echo(f"c not proved optimal: the treewidth is {width}")
    click.echo(format_td(Decomposition(bags, decomposition.tree), len(numbers)), nl=False)


def _print_json(
    fields: dict[str, Any],
    bounds: dict[str, Bounds],
    decomposition: Decomposition[Any],
    zones: Iterable[frozenset[Any]],
    junction_graph: dict[str, Any] | None = None,
) -> None:
    result = {
        **fields,
        **_json_bounds(bounds),
        "bags": [sorted(bag) for bag in decomposition.bags],
        "tree": decomposition.tree,
        "zones": [sorted(zone) for zone in zones],
    }
    if junction_graph is not None:
        result["junction_graph"] = junction_graph
    click.echo(json.dumps(result))
