"""``analyze``: the thresholds of a board, or the treewidth of a graph, with their proofs."""

from __future__ import annotations

import json
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import Any, TypeVar

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import Analysis, refine
from pacman_tui.maze.formats.decoding import printable, read_text
from pacman_tui.maze.source import BoardSpec
from pacman_tui.strategy.finite.staircase import settle
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.budget import Budget
from pacman_tui.treewidth.decomposition import Decomposition
from pacman_tui.treewidth.pace import format_td, parse_gr
from pacman_tui.treewidth.solver import improve

T = TypeVar("T")

_LARGEST_GRAPH_FILE = 32_000_000


@click.command(
    epilog="\b\nExamples:\n"
    "  pacman-tui analyze --maze classic\n"
    "  pacman-tui analyze --graph petersen.gr --td"
)
@board_options
@click.option("--graph", metavar="FILE.gr", help="A PACE graph in place of a board.")
@click.option("--json", "as_json", is_flag=True, help="Print the numbers, bags and zones as JSON.")
@click.option("--td", "as_td", is_flag=True, help="Print the decomposition in PACE's format.")
@click.option(
    "--time-limit",
    type=float,
    default=30,
    show_default=True,
    metavar="SECONDS",
    help="Then, or at Ctrl+C, give the bounds proved so far.",
)
def command(
    spec: BoardSpec, graph: str | None, as_json: bool, as_td: bool, time_limit: float
) -> None:
    """Show how many ghosts a board takes, and why."""
    if as_json and as_td:
        raise InputError("--json and --td are two outputs; choose one")
    if not time_limit >= 0:
        raise InputError(f"--time-limit is a number of seconds from 0, not {time_limit:g}")
    output = "json" if as_json else "td" if as_td else "report"
    if graph is None:
        _analyze_board(spec, output, time_limit)
    elif spec != BoardSpec():
        raise InputError(f"--graph takes the place of a board, so drop {spec.arguments()[0]}")
    else:
        _analyze_graph(graph, output, time_limit)


def _analyze_board(spec: BoardSpec, output: str, time_limit: float) -> None:
    chosen = spec.load()
    board = chosen.board
    for notice in chosen.notices:
        click.echo(notice, err=True)
    if chosen.spec != spec:
        click.echo(f"This board is {shlex.join(chosen.spec.arguments())}", err=True)
    analysis = chosen.analysis or _best(refine(board, time_limit), lambda step: step.treewidth)
    if output == "report":
        from pacman_tui.cli.analyze_report import report_board

        report_board(chosen.title, analysis)
    elif output == "td":
        number = {tile: index for index, tile in enumerate(board.neighbours, 1)}
        decomposition = analysis.decomposition()
        bags = tuple(frozenset(map(number.__getitem__, bag)) for bag in decomposition.bags)
        _print_td(Decomposition(bags, decomposition.tree), len(number), analysis.treewidth)
    else:
        facts = {
            "tiles": len(board.tiles),
            "dots": len(board.dots),
            "energizers": len(board.energizers),
            "junctions": analysis.junctions.junctions,
            "loops": analysis.junctions.loops,
            "dead_ends": analysis.junctions.dead_ends,
        }
        walking = settle(analysis)
        bounds = {"treewidth": analysis.treewidth, "flying": analysis.flying, "walking": walking}
        _print_json(
            facts, bounds, analysis.decomposition(), analysis.zones, _junction_graph(analysis)
        )


def _junction_graph(analysis: Analysis) -> dict[str, Any]:
    """The lettered graph and the board's one tree, as the screens show them."""
    from pacman_tui.strategy.study import Study

    tree, junctions = Study(analysis.board, analysis).board_tree, analysis.junctions
    labels = junctions.labels
    return {
        "vertices": {label: tile for tile, label in labels.items()},
        "edges": [[labels[one], labels[other]] for one, other in junctions.edges],
        "bags": [[labels[tile] for tile in bag] for bag in tree.bags],
        "tree": [[up, bag] for bag, up in enumerate(tree.parents) if up is not None],
    }


def _analyze_graph(path: str, output: str, time_limit: float) -> None:
    text = read_text(path, _LARGEST_GRAPH_FILE)
    try:
        size, edges = parse_gr(text)
    except InputError as error:
        raise InputError(f"{printable(path)}: {error}") from None
    vertices = range(1, size + 1)
    steps = improve(vertices, edges, Budget(time_limit), zones=output != "td")
    solution = _best(steps, lambda step: step.bounds)
    decomposition = Decomposition.from_order(vertices, edges, solution.order)
    if output == "report":
        from pacman_tui.cli.analyze_report import report_graph

        report_graph(printable(path), size, edges, solution, decomposition)
    elif output == "td":
        _print_td(decomposition, size, solution.bounds)
    else:
        bounds = {"treewidth": solution.bounds, "flying": solution.bounds + 1}
        _print_json({}, bounds, decomposition, solution.zones)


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
                if status is not None:
                    status.update(f"Solving: treewidth {width(best)}. Ctrl+C stops here.")
                best = next(steps)
        except (StopIteration, KeyboardInterrupt):
            return best


def _print_td(decomposition: Decomposition[int], size: int, width: Bounds) -> None:
    if not width.exact:
        click.echo(f"c not proved optimal: the treewidth is {width}")
    click.echo(format_td(decomposition, size), nl=False)


def _print_json(
    facts: dict[str, int],
    bounds: dict[str, Bounds],
    decomposition: Decomposition[Any],
    zones: Iterable[frozenset[Any]],
    junction_graph: dict[str, Any] | None = None,
) -> None:
    result = {
        **facts,
        **{name: {"lower": value.lower, "upper": value.upper} for name, value in bounds.items()},
        "bags": [sorted(bag) for bag in decomposition.bags],
        "tree": decomposition.tree,
        "zones": [sorted(zone) for zone in zones],
    }
    if junction_graph is not None:
        result["junction_graph"] = junction_graph
    click.echo(json.dumps(result))
