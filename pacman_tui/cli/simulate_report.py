"""What ``simulate`` prints. A matchup is the games of one Pac-Man bot, hunter and team size.

A hunter is the program that steers the ghosts. The examiner is a Pac-Man bot that tests one: the
hunter passes the exam by catching it in every game.
"""

import math
import shlex
import sys
from collections import Counter
from itertools import chain, groupby
from statistics import mean, median_low
from typing import Any

import click

from pacman_tui.api.boards import LoadedBoard
from pacman_tui.api.games import command_for
from pacman_tui.cli.output import print_csv, print_json
from pacman_tui.game.settings import format_speed
from pacman_tui.matches.tournament import ROUNDS, GameResult
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.players.bots.examiner import hiding_places
from pacman_tui.plural import count

_BAR = 10
_Z = 1.959964  # a standard normal variable lies within this of 0, 95% of the time
_ENDINGS = {"caught": "was caught after", "survived": "survived", "cleared": "cleared the board in"}
_GAME_FIELDS = "outcome", "rounds", "score", "uncleared", "failed", "error", "trace"

Row = dict[str, Any]


def report(board: LoadedBoard, results: list[GameResult], output: str) -> None:
    """Print the games as ``text``, ``json`` or ``csv``."""
    groups = groupby(results, lambda game: (game.pacman, game.hunter, game.ghosts))
    matchups = [list(games) for _, games in groups]
    notes = [f"Note: {it}." for it in dict.fromkeys(game.caveat for game in results) if it]
    if output == "text":
        lines = _heading(board, matchups) + _body(board, matchups) + (notes and ["", *notes])
        text = "\n".join(printable(line).rstrip() for line in lines)
        is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        return click.echo(text if is_unicode else text.translate(str.maketrans("█·─", "#.-")))
    if output == "csv":
        print_csv([_summary(board, games) for games in matchups])
    else:
        print_json(_json(board, matchups), board.spec)
    for note in notes:
        click.echo(note, err=True)


def _summary(board: LoadedBoard, games: list[GameResult]) -> Row:
    """What the games of one matchup add up to. A Pac-Man bot that fails counts as captured."""
    first, ends = games[0], Counter(game.outcome for game in games)
    captures = ends["caught"] + sum(game.failed == "pacman" for game in games)
    bounds = [game.bound for game in games if game.bound is not None]
    row: Row = {"pacman": first.pacman, "hunter": first.hunter, "ghosts": first.ghosts}
    if first.pacman == "examiner":
        row["passed"] = _passed(board, games)
        row["uncleared"] = next((game.uncleared for game in games if game.uncleared), None)
    return row | {
        "games": len(games),
        **{outcome: ends[outcome] for outcome in ("caught", "survived", "cleared", "failed")},
        "capture_rate": captures / len(games),
        "median_rounds": median_low(game.rounds for game in games),
        "mean_score": mean(game.score for game in games),
        "bound": max(bounds) if len(bounds) == len(games) else None,
        "error": next((game.error for game in games if game.error), None),
    }


def _passed(board: LoadedBoard, games: list[GameResult]) -> bool | None:
    """Whether a hunter passed the exam. None if it won every game, but too few were played."""
    if any(game.outcome != "caught" for game in games):
        return False
    return len(games) >= len(hiding_places(board.facts)) or None


def wilson(rate: float, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a capture ``rate``, which is sound even at 0 and 1."""
    weight = _Z**2 / games
    centre = (rate + weight / 2) / (1 + weight)
    spread = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return 0.0 if rate == 0 else centre - spread, 1.0 if rate == 1 else centre + spread


def _json(board: LoadedBoard, matchups: list[list[GameResult]]) -> Row:
    rows = [_summary(board, games) for games in matchups]
    for row, games in zip(rows, matchups, strict=True):
        row["interval"] = [round(end, 6) for end in wilson(row["capture_rate"], len(games))]
        row["games"] = [
            {name: value for name in _GAME_FIELDS if (value := getattr(game, name)) is not None}
            for game in games
        ]
    if len(rows) == 1:
        return {name: rows[0][name] for name in ("bound", "passed", "games") if name in rows[0]}
    return {"threshold": board.facts.threshold(matchups[0][0].settings.rules), "matchups": rows}


def _heading(board: LoadedBoard, matchups: list[list[GameResult]]) -> list[str]:
    settings, sizes = matchups[0][0].settings, set(map(len, matchups))
    limit = max(games[0].settings.rounds or ROUNDS for games in matchups)
    name = shlex.join(board.spec.arguments()) if board.spec else board.title
    each = f", {count(min(sizes), 'game')} a row" if len(matchups) > len(sizes) == 1 else ""
    return [
        f"Board: {name} ({settings.rules} threshold {board.facts.threshold(settings.rules)})",
        f"Speed {format_speed(settings.speed)}, goal {settings.goal},"
        f" at most {count(limit, 'round')}{each}",
        "",
    ]


def _body(board: LoadedBoard, matchups: list[list[GameResult]]) -> list[str]:
    """The verdicts of an exam, the story of a single game, or a table."""
    if all(games[0].pacman == "examiner" for games in matchups):
        return [line for games in matchups for line in _exam(board, games)]
    errors: dict[object, str] = {}  # the first of each bot
    for game in chain(*matchups):
        if game.failed and game.error:
            bot = game.failed, getattr(game, game.failed)
            errors.setdefault(bot, game.error[0].upper() + game.error[1:])
    if len(matchups) == len(matchups[0]) == 1:
        return list(errors.values()) or _story(matchups[0][0])
    rule = "Failed: a bot that fails loses that game, whichever side it plays."
    return _table(board, matchups) + ([rule, "", *errors.values()] if errors else [])


def _exam(board: LoadedBoard, games: list[GameResult]) -> list[str]:
    """A hunter's verdict. If it fails: why, and how to see the first game that it lost."""
    lost = [game for game in games if game.outcome != "caught"]
    word = {True: "passes", False: "FAILS", None: "sat only part of the exam"}[
        _passed(board, games)
    ]
    verdict = (
        f"{games[0].hunter} with {count(games[0].ghosts, 'ghost')} {word}:"
        f" it caught the examiner in {len(games) - len(lost)} of {count(len(games), 'game')}."
    )
    if not lost:
        return [verdict]
    cause = lost[0].error or f"it never cleared {lost[0].uncleared}"
    return [
        verdict,
        f"  In game {lost[0].seed}, {cause}. To see that game:",
        f"  {command_for(board, lost[0])} --keep-going --record lost.json",
        "  pacman-tui replay lost.json",
    ]


def _story(game: GameResult) -> list[str]:
    lines = [
        f"{game.pacman} against {count(game.ghosts, 'ghost')} ({game.hunter}): Pac-Man"
        f" {_ENDINGS[game.outcome]} {count(game.rounds, 'round')}, with {game.score:,} points."
    ]
    if game.bound is not None:
        lines.append(f"The hunter had promised capture within {count(game.bound, 'round')}.")
    if game.escapes:
        lines.append("It is proved that no hunter ever catches him here.")
    return lines


def _table(board: LoadedBoard, matchups: list[list[GameResult]]) -> list[str]:
    """The results table, with a line drawn where the ghosts become enough to catch any Pac-Man."""
    settings = matchups[0][0].settings
    threshold = board.facts.threshold(settings.rules)
    rows = [_cells(_summary(board, games), settings.goal == "clear") for games in matchups]
    shown = [name for name in rows[0] if any(row[name] != "-" for row in rows)]
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in shown}

    def line(cells: dict[str, str]) -> str:
        left = "Pac-Man", "Hunter", "Caught"
        return "  ".join(f"{cells[n]:{'<' if n in left else '>'}{widths[n]}}" for n in shown)

    lines = [line({name: name for name in shown})]
    indent = widths["Pac-Man"] + widths["Hunter"] + 4
    label = f"── threshold {threshold} " if threshold.exact else f"── {threshold.upper} are enough "
    counts = [games[0].ghosts for games in matchups]
    for before, ghosts, row in zip([counts[0], *counts], counts, rows, strict=False):
        if before < threshold.upper <= ghosts:
            lines.append(" " * indent + label.ljust(len(lines[0]) - indent, "─"))
        elif ghosts < before:
            lines.append("")
        lines.append(line(row | {"Pac-Man": "", "Hunter": ""} if ghosts > before else row))
    return [*lines, "", "Rounds: the median length of a game. Interval: Wilson's, for Caught."]


def _cells(row: Row, clears: bool) -> dict[str, str]:
    """A table row's text by heading, with "-" for no value. ``clears``: the goal is "clear"."""
    rate = row["capture_rate"]
    low, high = wilson(rate, row["games"])
    return {
        "Pac-Man": printable(row["pacman"]),
        "Hunter": printable(row["hunter"]),
        "Ghosts": str(row["ghosts"]),
        "Caught": f"{'█' * round(rate * _BAR):·<{_BAR}} {_percent(rate):>4}",
        "95% interval": f"{math.floor(100 * low)}-{math.ceil(100 * high)}%",
        "Rounds": str(row["median_rounds"]),
        "Bound": str(row["bound"] or "-"),
        "Cleared": _percent(row["cleared"] / row["games"]) if clears else "-",
        "Score": f"{row['mean_score']:.0f}" if clears else "-",
        "Failed": str(row["failed"] or "-"),
    }


def _percent(share: float) -> str:
    """A share in whole percent, where 0% and 100% mean none and all."""
    return f"{100 * share if share in (0, 1) else min(max(100 * share, 1), 99):.0f}%"
