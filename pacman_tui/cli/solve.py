"""``solve``: who wins at a finite speed."""

import math
import shlex
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from pacman_tui.api.boards import LoadedBoard
from pacman_tui.api.solving import SECONDS, Interrupted, SolveResult, solve
from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.options import ghosts_option, option, output_options, speed_option, switch
from pacman_tui.cli.output import load_with_notices, print_json, progress_bar
from pacman_tui.game.settings import format_speed
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import BoardSpec
from pacman_tui.strategy.finite.solving import cache_directory
from pacman_tui.treewidth.bounds import Bounds

_HEADLINES = {
    "ghosts": "The ghosts win, wherever Pac-Man starts.\nProof:",
    "pacman": "Pac-Man wins: from a start of his choice he can escape forever.\nProof:",
    "unknown": "The winner is unknown.\nWhy:",
}


@click.command(
    epilog="\b\nExamples:\n  pacman-tui solve --maze classic --ghosts 2 --speed 1\n"
    "  pacman-tui solve --maze classic-small --staircase --time-limit 60"
)
@board_options
@ghosts_option()
@speed_option()
@switch("--staircase", "Find the ghosts needed at every whole speed.")
@switch("--table", "Build the optimal players' table, even if the winner is known without it.")
@option("--certificate FILE", "Check that FILE proves this win of the ghosts.")
@option("--certify FILE", "Search for a certificate, and write it to FILE.")
@option("--time-limit SECONDS", "Of processor time.", float, shown=f"{SECONDS}; none with --table")
@option("--memory GB", "Start no case that needs more.", float, shown="4, or half of the machine's")
@output_options("json")
def command(spec: BoardSpec, output: str, **options: Any) -> None:
    """Who wins the walking game at a finite speed, with perfect play.

    Pac-Man chooses his start, and there are no energizers. Give --ghosts and --speed, or
    --staircase.
    """
    board = load_with_notices(spec)
    show = _print_json if output == "json" else _print_report
    try:
        with progress_bar("Preparing") as bar:
            result = solve(
                board, progress=lambda case, stage, done: bar(f"{case}: {stage}", done), **options
            )
    except Interrupted as interruption:
        show(board, interruption.result)
        raise
    if result.table_saved is False:
        click.echo(
            f"The table could not be saved in {printable(str(cache_directory()))}.", err=True
        )
    show(board, result)
    if result.table_saved and output == "text" and board.spec:
        game = ["--ghosts", str(options["ghosts"]), "--speed", format_speed(options["speed"])]
        players = ["--hunter", "optimal", "--pacman", "optimal"]
        line = shlex.join(["pacman-tui", "watch", *board.spec.arguments(), *game, *players])
        click.echo(f"\nThe table is saved. To see it played:\n  {printable(line)}")


def _print_json(board: LoadedBoard, result: SolveResult) -> None:
    rows = [
        {"speed": "inf" if speed == math.inf else speed, **vars(needed)}
        for speed, needed in result.staircase.items()
    ]
    report = {"staircase": rows} if rows else {"winner": result.winner}
    print_json(report, board.spec)
    if result.winner == "unknown":
        click.echo(result.reason, err=True)


def _print_report(board: LoadedBoard, result: SolveResult) -> None:
    if result.winner:
        lines = [f"{board.title}: {result.case}", f"{_HEADLINES[result.winner]} {result.reason}"]
        click.echo("\n".join([*lines, *result.notes]))
        return
    steps = _steps(result.staircase)
    rows = [("Speed", "Ghosts"), *steps]
    width = max(len(label) for label, _ in rows)
    click.echo(f"{board.title}: ghosts needed to catch a perfect Pac-Man\n")
    for label, needed in rows:
        click.echo(f"{label:<{width}}  {needed}")
    click.echo("\n".join(["", *_chart(steps), "", *result.notes]))
    if not all(needed.exact for _, needed in steps):
        click.echo(f"Left open: {result.reason}")
    click.echo("Below speed 1, one ghost is enough.")


def _steps(staircase: dict[float, Bounds]) -> list[tuple[str, Bounds]]:
    """The ghosts needed at each speed. A run of speeds that need as many has a label like "1-2"."""
    *whole, endless = staircase
    steps = []
    for needed, run in groupby(whole, staircase.__getitem__):
        first, *rest = map(int, run)
        label = f"{first}-{rest[-1]}" if rest else str(first)
        steps.append((f"{first}+" if whole[-1] in (first, *rest) else label, needed))
    return [*steps, ("inf", staircase[endless])]


def _chart(steps: list[tuple[str, Bounds]]) -> Iterator[str]:
    """A bar chart of the ghosts needed at each speed, in ASCII so that it survives any pipe."""
    width = max(len(label) for label, _ in steps) + 1
    for ghosts in range(max(needed.upper for _, needed in steps), 0, -1):
        marks = ("#" if ghosts <= n.lower else "?" if ghosts <= n.upper else " " for _, n in steps)
        yield f"{ghosts:>3} | {' '.join(mark * width for mark in marks)}".rstrip()
    yield "    +" + "-" * (width + 1) * len(steps)
    yield "      " + " ".join(label.center(width) for label, _ in steps) + "  speed"
    if not all(needed.exact for _, needed in steps):
        yield "      # needed   ? may be needed"
