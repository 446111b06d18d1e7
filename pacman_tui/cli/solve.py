"""``pacman-tui solve``."""

import math
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from pacman_tui.cli import solve_report
from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.game_options import Parsed, ghosts_option, speed_option
from pacman_tui.errors import InputError, write_failure
from pacman_tui.game.settings import format_speed
from pacman_tui.maze.analysis import analyze
from pacman_tui.maze.formats.decoding import printable, read_text
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.strategy.finite.certificate import (
    BrokenCertificate,
    check_certificate,
    write_certificate,
)
from pacman_tui.strategy.finite.problem import (
    GIGABYTE,
    Limits,
    Problem,
    ProgressCallback,
    default_memory,
)
from pacman_tui.strategy.finite.staircase import Staircase, climb, settle
from pacman_tui.strategy.finite.verdict import Verdict, by_certificate, by_table, decide
from pacman_tui.treewidth.bounds import Bounds

_SECONDS = 600
_THRESHOLD_SECONDS = 10


def _positive(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = 0
    if not number > 0:
        raise InputError(f"give a number above 0, not {text!r}")
    return number


@click.command(
    epilog="\b\nExamples:\n  pacman-tui solve --maze classic --ghosts 2 --speed 1\n"
    "  pacman-tui solve --maze classic-small --staircase --time-limit 60"
)
@board_options
@ghosts_option()
@speed_option()
@click.option("--staircase", is_flag=True, help="Find the ghosts needed at every whole speed.")
@click.option(
    "--table",
    is_flag=True,
    help="Build the table that the optimal players need, even if the winner is known without it.",
)
@click.option(
    "--certificate", metavar="FILE", help="Check that FILE proves this win of the ghosts."
)
@click.option("--certify", metavar="FILE", help="Search for a certificate, and write it to FILE.")
@click.option(
    "--time-limit",
    type=Parsed("SECONDS", _positive),
    help=f"Processor time for the search.  [default: {_SECONDS}; none with --table]",
)
@click.option(
    "--memory",
    type=Parsed("GB", _positive),
    help="Start no case that needs more.  [default: 4, or half of the machine's]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    spec: BoardSpec,
    ghosts: int | None,
    speed: float | None,
    staircase: bool,
    table: bool,
    certificate: str | None,
    certify: str | None,
    time_limit: float | None,
    memory: float | None,
    as_json: bool,
) -> None:
    """Who wins the walking game at a finite speed, with perfect play.

    Pac-Man chooses his start, and there are no energizers. Give --ghosts and --speed, or
    --staircase.
    """
    if staircase + table + (certificate is not None) + (certify is not None) > 1:
        raise InputError("choose one of --staircase, --table, --certificate and --certify")
    if staircase and (ghosts or speed):
        raise InputError("--staircase tries every team and speed: drop --ghosts and --speed")
    if not staircase and not (ghosts and speed):
        raise InputError("give both --ghosts and --speed, or --staircase")
    chosen = spec.load()
    for notice in chosen.notices:
        click.echo(notice, err=True)
    seconds = time_limit or (math.inf if table else _SECONDS)
    size = int(min(memory, GIGABYTE) * GIGABYTE) if memory else default_memory()

    def threshold() -> Bounds:
        analysis = chosen.analysis or analyze(chosen.board, min(seconds, _THRESHOLD_SECONDS))
        return settle(analysis)

    if ghosts and speed:
        problem = Problem(chosen.board, ghosts, speed)
        with _progress() as report:
            limits = Limits(seconds, size, report)
            if certificate is not None:
                verdict = _check(problem, certificate)
            elif certify is not None:
                verdict = _certify(chosen, problem, limits, certify)
            else:
                verdict = by_table(problem, limits) if table else decide(problem, limits, threshold)
        solve_report.print_verdict(chosen, problem, verdict, as_json)
    else:
        stairs = Staircase(chosen.board, threshold())
        try:
            with _progress() as report:
                climb(stairs, Limits(seconds, size, report))
        except KeyboardInterrupt:
            stairs.obstacle = "the search was interrupted"
            solve_report.print_staircase(chosen, stairs, as_json)
            raise
        solve_report.print_staircase(chosen, stairs, as_json)


def _check(problem: Problem, path: str) -> Verdict:
    try:
        return by_certificate(
            check_certificate(read_text(path), problem.board, problem.ghosts, problem.speed)
        )
    except BrokenCertificate as error:
        raise InputError(f"{printable(path)} proves no win for {problem}: {error}") from None


def _certify(chosen: ChosenBoard, problem: Problem, limits: Limits, path: str) -> Verdict:
    from pacman_tui.strategy.finite.certifying import certify

    refusal, file = f"cannot write {printable(path)}", Path(path)
    if os.path.isdir(file) or not os.path.isdir(file.parent):
        raise InputError(f"{refusal}: give a file in a directory that exists")
    game = ["--ghosts", str(problem.ghosts), "--speed", format_speed(problem.speed)]
    found_by = shlex.join(
        ["pacman-tui", "solve", *chosen.spec.arguments(), *game, "--certify", "FILE"]
    )
    text = write_certificate(certify(problem, limits), f"Found by: {printable(found_by)}")
    moves = check_certificate(text, problem.board, problem.ghosts, problem.speed)
    try:
        file.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"{refusal}: {write_failure(error)}") from None
    return by_certificate(moves)


@contextmanager
def _progress() -> Iterator[ProgressCallback | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}"), BarColumn(24), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Preparing", total=None)

        def report(problem: Problem, stage: str, done: float) -> None:
            progress.update(task, description=f"{problem}: {stage}", total=1, completed=done)

        yield report
