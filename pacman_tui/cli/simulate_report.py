"""What ``simulate`` prints."""

import json
import math
import shlex
import sys
from collections.abc import Sequence
from statistics import mean, median_low
from typing import Any

import click

from pacman_tui.game.settings import format_speed
from pacman_tui.matches.tournament.games import GameResult
from pacman_tui.matches.tournament.tally import Tally
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import ChosenBoard
from pacman_tui.players.users.players import name_of
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.treewidth.bounds import Bounds

_BAR = 10


def print_json(chosen: ChosenBoard, facts: BoardFacts, tallies: Sequence[Tally]) -> None:
    report: dict[str, Any]
    if len(tallies) == 1:
        report = _games(tallies[0])
    else:
        threshold = facts.threshold(tallies[0].matchup.settings.rules)
        report = {
            "threshold": {"lower": threshold.lower, "upper": threshold.upper},
            "matchups": [_summary(tally) | _games(tally) for tally in tallies],
        }
    if chosen.spec.seed is not None:
        report["seed"] = chosen.spec.seed
    click.echo(json.dumps(report))
    for caveat in _caveats(tallies):
        click.echo(caveat, err=True)


def _games(tally: Tally) -> dict[str, Any]:
    return {"bound": tally.bound, "games": list(map(_game, tally.results))}


def _game(result: GameResult) -> dict[str, Any]:
    game: dict[str, Any] = {
        "outcome": result.outcome,
        "rounds": result.rounds,
        "score": result.score,
    }
    if result.failed:
        game |= {"failed": result.failed, "error": result.error}
    if result.trace is not None:
        game["trace"] = [
            {"pacman": it.pacman, "ghosts": it.ghosts, "bag": it.bag, "gap": it.gap}
            for it in result.trace
        ]
    return game


def _summary(tally: Tally) -> dict[str, Any]:
    return {
        "pacman": tally.matchup.pacman,
        "hunter": tally.matchup.hunter,
        "ghosts": tally.matchup.settings.ghosts,
        "capture_rate": tally.rate,
        "interval": [round(end, 6) for end in tally.interval],
    }


def print_text(chosen: ChosenBoard, facts: BoardFacts, tallies: Sequence[Tally]) -> None:
    settings, games = tallies[0].matchup.settings, len(tallies[0].results)
    threshold = facts.threshold(settings.rules)
    lines = [
        f"Board: {shlex.join(chosen.spec.arguments())} ({settings.rules} threshold {threshold})",
        f"Speed {format_speed(settings.speed)}, goal {settings.goal},"
        f" at most {count(settings.rounds or 0, 'round')}"
        + (f", {count(games, 'game')} a row" if len(tallies) > 1 else ""),
        "",
    ]
    failures = _failures(tallies)
    if len(tallies) == games == 1:
        lines += failures or _story(tallies[0])
    else:
        lines += _table(tallies, threshold)
        if failures:
            lines += ["Failed: a bot that fails loses that game, whichever side it plays."]
            lines += ["", *failures]
    if caveats := _caveats(tallies):
        lines += ["", *caveats]
    text = "\n".join(printable(line).rstrip() for line in lines)
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        text = text.translate(str.maketrans("█·─", "#.-"))
    click.echo(text)


def _story(tally: Tally) -> list[str]:
    matchup, (result,) = tally.matchup, tally.results
    ending = {
        "caught": "was caught after",
        "survived": "survived",
        "cleared": "cleared the board in",
    }[result.outcome]
    lines = [
        f"{matchup.pacman} against {count(matchup.settings.ghosts, 'ghost')} ({matchup.hunter}):"
        f" Pac-Man {ending} {count(result.rounds, 'round')}, with {result.score:,} points."
    ]
    if result.bound is not None:
        lines.append(f"The hunter had promised capture within {count(result.bound, 'round')}.")
    if result.escapes:
        lines.append("It is proved that no hunter ever catches him here.")
    return lines


def _table(tallies: Sequence[Tally], threshold: Bounds) -> list[str]:
    """A block for each bot and hunter, ruled where the ghosts reach the threshold."""
    rows = [_row(tally) for tally in tallies]
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in rows[0]}
    if all(tally.bound is None for tally in tallies):
        del widths["Bound"]
    if not any(tally.count("failed") for tally in tallies):
        del widths["Failed"]

    def line(cells: dict[str, str]) -> str:
        return "  ".join(
            (str.ljust if name in ("Pac-Man", "Hunter", "Caught") else str.rjust)(
                cells[name], width
            )
            for name, width in widths.items()
        )

    lines = [line({name: name for name in widths})]
    indent = widths["Pac-Man"] + widths["Hunter"] + 4
    label = f"── threshold {threshold} " if threshold.exact else f"── {threshold.upper} are enough "
    counts = [tally.matchup.settings.ghosts for tally in tallies]
    for index, row in enumerate(rows):
        if index and counts[index] > counts[index - 1]:
            row = row | {"Pac-Man": "", "Hunter": ""}
            if counts[index - 1] < threshold.upper <= counts[index]:
                lines.append(" " * indent + label.ljust(len(lines[0]) - indent, "─"))
        elif index and counts[index] < counts[index - 1]:
            lines.append("")
        lines.append(line(row))
    return [*lines, "", "Rounds: the median length of a game. Interval: Wilson's, for Caught."]


def _row(tally: Tally) -> dict[str, str]:
    matchup, (low, high) = tally.matchup, tally.interval
    filled = round(tally.rate * _BAR)
    row = {
        "Pac-Man": printable(name_of(matchup.pacman)),
        "Hunter": printable(name_of(matchup.hunter)),
        "Ghosts": str(matchup.settings.ghosts),
        "Caught": f"{'█' * filled:·<{_BAR}} {_percent(tally.rate):>4}",
        "95% interval": f"{math.floor(100 * low)}-{math.ceil(100 * high)}%",
        "Rounds": str(median_low(result.rounds for result in tally.results)),
        "Bound": "-" if tally.bound is None else str(tally.bound),
    }
    if matchup.settings.goal == "clear":
        row["Cleared"] = _percent(tally.count("cleared") / len(tally.results))
        row["Score"] = f"{mean(result.score for result in tally.results):.0f}"
    return row | {"Failed": str(tally.count("failed") or "-")}


def _percent(share: float) -> str:
    """0% and 100% mean none and all."""
    return f"{100 * share if share in (0, 1) else min(max(100 * share, 1), 99):.0f}%"


def _failures(tallies: Sequence[Tally]) -> list[str]:
    """The first failure of each bot that had any."""
    firsts: dict[object, str] = {}
    for tally in tallies:
        for result in tally.results:
            if result.failed and result.error:
                bot = result.failed, getattr(tally.matchup, result.failed)
                firsts.setdefault(bot, result.error[0].upper() + result.error[1:])
    return list(firsts.values())


def _caveats(tallies: Sequence[Tally]) -> list[str]:
    caveats = dict.fromkeys(result.caveat for tally in tallies for result in tally.results)
    return [f"Note: {caveat}." for caveat in caveats if caveat]
