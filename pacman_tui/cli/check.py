"""``check``: judge tree decompositions of a board or a graph."""

import json
import sys
from dataclasses import asdict

import click
from rich.cells import cell_len, set_cell_size

from pacman_tui.api.checking import Checker, CheckResult
from pacman_tui.cli.board_options import board_options, graph_option, time_limit_option
from pacman_tui.cli.loading import load_with_notices
from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import BoardSpec

_EPILOG = """\b
An outline has one bag a line, with its children indented:
  A D G H
    A B D G
      B C D G
    A D F H

\b
Examples:
  pacman-tui check --maze four-pillars mine.txt
  pacman-tui check --graph petersen homework/*.td --json
"""


@click.command(epilog=_EPILOG)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@board_options
@graph_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")
@time_limit_option("For finding the treewidth, which tells what is optimal.")
def command(files: tuple[str, ...], spec: BoardSpec, as_json: bool, time_limit: float) -> None:
    """Judge tree decompositions: outlines of the labels on screen, or PACE .td files.

    The status is 0 if all are valid, and 1 if any is not.
    """
    if spec.maze is None and spec.graph is None and spec.seed is None:
        raise InputError("say what the files decompose, with --maze, --seed or --graph")
    checker = Checker(load_with_notices(spec), time_limit)
    results, refusals = [], []
    for file in files:
        try:
            results.append(checker.check_file(file))
        except InputError as error:
            refusals.append(error)
            cause = str(error).removeprefix(f"{printable(file)}: ")
            results.append(CheckResult(False, None, False, cause))
    if as_json:
        rows = [{"file": file, **asdict(it)} for file, it in zip(files, results, strict=True)]
        click.echo(json.dumps({"results": rows}))
    elif len(files) > 1 or not refusals:
        names = [*map(printable, files)]
        column = max(map(cell_len, names))
        for name, result in zip(names, results, strict=True):
            click.echo(f"{set_cell_size(name, column)}  {_in_words(result, checker)}")
    if len(refusals) == len(files):
        raise refusals[0]
    if not all(results):
        sys.exit(1)


def _in_words(result: CheckResult, checker: Checker) -> str:
    if not result.valid:
        return f"{'unreadable' if result.width is None else 'not valid'}: {result.fault}"
    if result.optimal:
        return f"valid, width {result.width}, optimal"
    verdict = "not proved optimal" if result.optimal is None else "not optimal"
    return f"valid, width {result.width}, {verdict}: the treewidth is {checker.treewidth}"
