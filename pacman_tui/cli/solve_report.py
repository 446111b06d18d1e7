"""What ``solve`` prints."""

import json
import math
import shlex
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from pacman_tui.game.settings import format_speed
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import ChosenBoard
from pacman_tui.plural import count
from pacman_tui.strategy.finite import cache
from pacman_tui.strategy.finite.problem import Problem
from pacman_tui.strategy.finite.solving import is_saved
from pacman_tui.strategy.finite.staircase import Staircase
from pacman_tui.strategy.finite.verdict import Verdict
from pacman_tui.treewidth.bounds import Bounds

_HEADLINES = {
    "ghosts": "The ghosts win, wherever Pac-Man starts.",
    "pacman": "Pac-Man wins: from a start of his choice he can escape forever.",
    "unknown": "The winner is unknown.",
}


def print_verdict(chosen: ChosenBoard, problem: Problem, verdict: Verdict, as_json: bool) -> None:
    saved = verdict.table is not None and is_saved(problem)
    if verdict.table and not saved:
        click.echo(
            f"The table could not be saved in {printable(str(cache.directory()))}.", err=True
        )
    if as_json:
        _print_json(chosen, {"winner": verdict.winner})
        if verdict.winner == "unknown":
            click.echo(verdict.reason, err=True)
        return
    click.echo(f"{chosen.title}: {problem}")
    click.echo(_HEADLINES[verdict.winner])
    click.echo(f"{'Why' if verdict.winner == 'unknown' else 'Proof'}: {verdict.reason}")
    if verdict.table is None:
        return
    rounds = verdict.table.rounds(problem.board.ghost_starts(problem.ghosts))
    if verdict.winner == "ghosts":
        click.echo(f"From their starts they need {count(max(rounds.values()), 'round')}.")
    elif (own := rounds[problem.board.pacman]) <= verdict.table.longest:
        click.echo(f"From the board's own start he would be caught in {count(own, 'round')}.")
    if saved:
        game = ["--ghosts", str(problem.ghosts), "--speed", format_speed(problem.speed)]
        players = ["--hunter", "optimal", "--pacman", "optimal"]
        line = shlex.join(["pacman-tui", "watch", *chosen.spec.arguments(), *game, *players])
        click.echo(f"\nThe table is saved. To see it played:\n  {printable(line)}")


def print_staircase(chosen: ChosenBoard, stairs: Staircase, as_json: bool) -> None:
    if as_json:
        rows = [
            {"speed": "inf" if speed == math.inf else speed, **vars(stairs.needed(speed))}
            for speed in stairs.speeds
        ]
        _print_json(chosen, {"staircase": rows})
        return
    steps = _steps(stairs)
    width = max(len(label) for label, _ in steps)
    click.echo(f"{chosen.title}: ghosts needed to catch a perfect Pac-Man\n")
    click.echo(f"{'Speed':<{max(width, 5)}}  Ghosts")
    for label, needed in steps:
        click.echo(f"{label:<{max(width, 5)}}  {needed}")
    click.echo("\n" + "\n".join(_chart(steps)) + "\n")
    for ghosts, (x, y) in stairs.posts.items():
        click.echo(
            f"{ghosts} ghosts win up to speed {format_speed(stairs.wins[ghosts])} "
            f"with one standing guard on [{x}, {y}]."
        )
    for ghosts in stairs.certified:
        click.echo(
            f"{ghosts} ghosts win up to speed {stairs.wins[ghosts]} by a checked certificate."
        )
    if not all(needed.exact for _, needed in steps):
        click.echo(f"Left open: {stairs.obstacle or 'the threshold is not known exactly'}.")
    click.echo("Below speed 1, one ghost is enough.")


def _print_json(chosen: ChosenBoard, report: dict[str, Any]) -> None:
    if chosen.spec.seed is not None:
        report["seed"] = chosen.spec.seed
    click.echo(json.dumps(report))


def _steps(stairs: Staircase) -> list[tuple[str, Bounds]]:
    """Each run of speeds with the same answer. The last whole speed stands for all above it."""
    *whole, endless = stairs.speeds
    steps = []
    for needed, run in groupby(whole, stairs.needed):
        first, *rest = map(int, run)
        label = f"{first}-{rest[-1]}" if rest else str(first)
        steps.append((f"{first}+" if whole[-1] in (first, *rest) else label, needed))
    return [*steps, ("inf", stairs.needed(endless))]


def _chart(steps: list[tuple[str, Bounds]]) -> Iterator[str]:
    """Plain ASCII, so that it survives any pipe."""
    width = max(len(label) for label, _ in steps) + 1
    for ghosts in range(max(needed.upper for _, needed in steps), 0, -1):
        marks = ("#" if ghosts <= n.lower else "?" if ghosts <= n.upper else " " for _, n in steps)
        yield f"{ghosts:>3} | {' '.join(mark * width for mark in marks)}".rstrip()
    yield "    +" + "-" * (width + 1) * len(steps)
    yield "      " + " ".join(label.center(width) for label, _ in steps) + "  speed"
    if not all(needed.exact for _, needed in steps):
        yield "      # needed   ? may be needed"
