"""The command line: one thin module a command, imported only when it is run."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from pacman_tui.errors import InputError

_COMMANDS = (
    *("play", "watch", "duel", "ladder", "learn", "puzzle", "replay"),
    *("mazes", "generate", "analyze", "simulate", "solve"),
)


class _Commands(click.Group):
    """Each command is the ``command`` of the module that has its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"pacman_tui.cli.{cmd_name}").command
        return command


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: pacman-tui watch --maze classic --ghosts 5",
)
@click.version_option(package_name="pacman-tui")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only.")
@click.pass_context
def _program(context: click.Context, ascii_only: bool) -> None:
    """Pac-Man against ghosts that walk a tree decomposition of the maze.

    With no command, the title screen opens.
    """
    if context.invoked_subcommand is None:
        from pacman_tui.cli.screen import launch
        from pacman_tui.modes.options import TitleOptions

        launch(TitleOptions(), ascii_only)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the program. Bad input ends it with one line on stderr and status 2."""
    try:
        _program.main(arguments, prog_name="pacman-tui", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        _refuse(error.format_message())
    except InputError as error:
        _refuse(str(error))
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would flush, and fail, once more at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _refuse(message: str) -> NoReturn:
    line = " ".join(part.strip() for part in message.splitlines())
    plain = "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)
    print(f"pacman-tui: {plain}", file=sys.stderr)
    sys.exit(2)
