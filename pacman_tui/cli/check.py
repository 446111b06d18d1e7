"""``check``: judge tree decompositions of a board or a graph."""

import json
import sys
from dataclasses import asdict

import click

from pacman_tui.api.checking import Checker, CheckResult
from pacman_tui.api.keywords import checked
from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.options import option, output_options
from pacman_tui.cli.output import files_in, load_with_notices, name_column, print_csv
from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import BoardSpec

_EPILOG = """\b
Write one bag a line. To give the tree, indent each bag's children:
  A D G H
    A B D G
      B C D G
    A D F H

\b
Examples:
  pacman-tui check --maze four-pillars mine.txt
  pacman-tui check --graph petersen homework --csv > marks.csv
"""


@click.command(epilog=_EPILOG)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@board_options
@graph_option
@output_options("csv", "json")
@option("--time-limit SECONDS", "To find the treewidth, which tells what is optimal.", float, 30)
def command(files: tuple[str, ...], spec: BoardSpec, output: str, time_limit: float) -> None:
    """Judge tree decompositions, in files or folders: lists of bags, or PACE .td files.

    The status is 0 if all are valid, 1 if any is not, and 2 if none can be read.
    """
    if {spec.maze, spec.graph, spec.seed} == {None}:
        raise InputError("say what the files decompose, with --maze, --seed or --graph")
    checker = Checker(load_with_notices(spec), checked("time_limit", time_limit))
    results = {file: checker.check_file(file) for file in files_in(files)}
    rows = [{"file": file, **asdict(result)} for file, result in results.items()]
    is_any_read = any(result.readable for result in results.values())
    if output == "json":
        click.echo(json.dumps({"results": rows}))
    elif output == "csv":
        print_csv(rows)
    elif is_any_read or len(rows) > 1:
        for file, name in name_column(list(results)).items():
            click.echo(f"{name}  {_in_words(results[file], checker)}")
    if not is_any_read:
        raise InputError(printable(f"{rows[0]['file']}: {rows[0]['fault']}"))
    if not all(results.values()):
        sys.exit(1)


def _in_words(result: CheckResult, checker: Checker) -> str:
    if not result.valid:
        return f"{'not valid' if result.readable else 'unreadable'}: {result.fault}"
    if result.optimal:
        return f"valid, width {result.width}, optimal"
    verdict = "not proved optimal" if result.optimal is None else "not optimal"
    return f"valid, width {result.width}, {verdict}: the treewidth is {checker.treewidth}"
