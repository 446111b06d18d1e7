"""How the commands declare their options, and the options of a game, which several share.

Each function gives a click decorator. ``default`` is the value when the option is left out, and
``shown`` is the default that the help gives when the command works it out for itself.
"""

from collections.abc import Callable, Sequence
from typing import Any, get_args

import click

from pacman_tui.errors import InputError
from pacman_tui.game.settings import MOST_GHOSTS, Goal, Rules, parse_speed
from pacman_tui.players import roster

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_OUTPUTS = {
    "csv": "Print a table for a spreadsheet.",
    "json": "Print JSON for scripts.",
    "td": "Print the decomposition in PACE's format.",
}


def option(
    usage: str, about: str, kind: Any = str, default: object = None, shown: object = "", **more: Any
) -> Decorator:
    """An option with a value. Its ``usage`` is as in the help, such as ``--level N``."""
    *flags, value = usage.split()
    if shown or default is not None:
        about += f"  [default: {shown or default}]"
    return click.option(*flags, metavar=value, type=kind, default=default, help=about, **more)


def choice(flag: str, words: Sequence[str], about: str, shown: str = "") -> Decorator:
    """An option whose value is one of a few words, in any case."""
    kind = click.Choice(words, case_sensitive=False)
    return option(f"{flag} [{'|'.join(words)}]", about, kind, shown=shown)


def switch(flag: str, about: str) -> Decorator:
    """An option with no value: True if it is given, and otherwise None."""
    return click.option(flag, is_flag=True, default=None, help=about)


def output_options(*names: str) -> Decorator:
    """Switches such as ``--csv``. The command gets the one given, or ``text``, as ``output``."""

    def note(context: click.Context, flag: click.Parameter, is_given: bool) -> None:
        earlier = context.params.setdefault("output", "text")
        if is_given and earlier != "text":
            raise InputError(f"--{earlier} and --{flag.name} are two outputs; choose one")
        context.params["output"] = flag.name if is_given else earlier

    def add(command: Callable[..., Any]) -> Callable[..., Any]:
        for name in reversed(names):
            command = click.option(
                f"--{name}", is_flag=True, expose_value=False, callback=note, help=_OUTPUTS[name]
            )(command)
        return command

    return add


def parse_ghosts(text: str) -> int:
    try:
        ghosts = int(text)
    except ValueError:
        ghosts = 0
    if not 1 <= ghosts <= MOST_GHOSTS:
        raise InputError(f"a game needs 1 to {MOST_GHOSTS} ghosts, not {text!r}")
    return ghosts


def ghosts_option(shown: str = "") -> Decorator:
    return option("--ghosts K", "How many ghosts.", parse_ghosts, shown=shown)


def speed_option(shown: str = "") -> Decorator:
    about = "Pac-Man's steps for each step of the ghosts, such as 3, 1.5, 4/3 or inf."
    return option("--speed S", about, parse_speed, shown=shown)


def hunter_option(shown: str) -> Decorator:
    about = f"Who steers the ghosts: {', '.join(roster.HUNTERS)}, or FILE.py:NAME."
    return option("--hunter H", about, roster.check_hunter, shown=shown)


def pacman_option(shown: str) -> Decorator:
    about = f"Who steers Pac-Man: {', '.join(roster.PACMAN_BOTS)}, or FILE.py:NAME."
    return option("--pacman BOT", about, roster.check_pacman, shown=shown)


def rules_option() -> Decorator:
    about = "Ghosts walk one tile a round, or fly to any tile."
    return choice("--rules", get_args(Rules), about, "walking, or flying on a graph")


def goal_option(shown: str) -> Decorator:
    about = "Clear the dots, or survive a countdown with no energizers."
    return choice("--goal", get_args(Goal), about, shown)
