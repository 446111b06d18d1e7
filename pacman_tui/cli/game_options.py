"""The options that say how a game is played, shared by the commands that start one.

Each function gives a click decorator. ``default`` is the value when the option is left out, and
``shown`` describes it in the help when the command works it out for itself.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from pacman_tui.errors import InputError
from pacman_tui.game.settings import MOST_GHOSTS, Goal, Rules, parse_speed
from pacman_tui.maze.source import BoardSpec
from pacman_tui.players import roster

Command = TypeVar("Command", bound=Callable[..., Any])


class Parsed(click.ParamType[Any]):
    """An option whose text is read by a function that raises `InputError`."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name = name
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isinstance(value, str):
            return value
        try:
            return self._parse(value)
        except InputError as error:
            self.fail(str(error), param, ctx)


def parse_ghosts(text: str) -> int:
    try:
        ghosts = int(text)
    except ValueError:
        ghosts = 0
    if not 1 <= ghosts <= MOST_GHOSTS:
        raise InputError(f"a game needs 1 to {MOST_GHOSTS} ghosts, not {text!r}")
    return ghosts


def ghosts_option(*, shown: str = "") -> Callable[[Command], Command]:
    return _option("--ghosts", Parsed("K", parse_ghosts), "How many ghosts.", shown)


def speed_option(default: float | None = None, *, shown: str = "") -> Callable[[Command], Command]:
    about = "Pac-Man's steps for each step of the ghosts, such as 3, 1.5, 4/3 or inf."
    return _option("--speed", Parsed("S", parse_speed), about, shown, default)


def hunter_option(*, shown: str = "") -> Callable[[Command], Command]:
    about = f"Who steers the ghosts: {', '.join(roster.HUNTERS)}, or FILE.py:NAME."
    return _option("--hunter", Parsed("H", roster.check_hunter), about, shown)


def pacman_option(*, shown: str = "") -> Callable[[Command], Command]:
    about = f"Who steers Pac-Man: {', '.join(roster.PACMAN_BOTS)}, or FILE.py:NAME."
    return _option("--pacman", Parsed("BOT", roster.check_pacman), about, shown)


def rules_option(*, shown: str = "") -> Callable[[Command], Command]:
    kind = click.Choice(["walking", "flying"], case_sensitive=False)
    about = "Ghosts walk one tile a round, or fly to any tile."
    return _option("--rules", kind, about, shown)


def rules_on(spec: BoardSpec, rules: Rules | None) -> Rules:
    """The rules that were asked for, or else those of the board or graph."""
    if spec.graph is not None and rules == "walking":
        raise InputError("on a graph the ghosts fly, so drop --rules walking")
    return rules or ("walking" if spec.graph is None else "flying")


def goal_option(default: Goal | None = None, *, shown: str = "") -> Callable[[Command], Command]:
    kind = click.Choice(["clear", "survive"], case_sensitive=False)
    about = "Clear the dots, or survive a countdown with no energizers."
    return _option("--goal", kind, about, shown, default)


def _option(
    flag: str, kind: click.ParamType[Any], about: str, shown: str, default: object = None
) -> Callable[[Command], Command]:
    if shown or default is not None:
        about += f"  [default: {shown or default}]"
    return click.option(flag, type=kind, default=default, help=about)
