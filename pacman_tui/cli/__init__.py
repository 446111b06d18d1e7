"""The command line: one thin module a command, imported only when it is run."""

import errno
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn, TextIO

import click

from pacman_tui.errors import InputError

_COMMANDS = (
    *("play", "campaign", "daily", "watch", "duel", "ladder", "learn", "puzzle", "replay"),
    *("edit", "mazes", "generate", "analyze", "check", "draw", "simulate", "solve"),
)

_READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


class _Commands(click.Group):
    """The commands: each is the ``command`` of the module that has its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"pacman_tui.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _writing():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _writing():
            return super().invoke(ctx)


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
    _prepare_streams()
    try:
        _program.main(arguments, prog_name="pacman-tui", standalone_mode=False)
    except click.ClickException as error:
        _refuse(error.format_message())
    except InputError as error:
        _refuse(str(error))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)


def _prepare_streams() -> None:
    """Make a closed stdout fail like any other, and spell out what its encoding cannot hold."""
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def _writing() -> Iterator[None]:
    """Meet a failed write before click does: it and Rich give a closed pipe status 1."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            _stop_writing(stop.__context__)
        raise
    except OSError as error:
        if error.filename is None and error.errno in (*_READER_GONE, *_UNWRITABLE):
            _stop_writing(error)
        raise


def _stop_writing(error: OSError) -> NoReturn:
    _discard(sys.stdout)
    if error.errno in _READER_GONE:
        _discard(sys.stderr)
        sys.exit(141)
    cause = "stdout is closed" if error.errno == errno.EBADF else str(error.strerror).lower()
    _refuse(f"cannot write the output: {cause}")


def _discard(stream: TextIO) -> None:
    """Python would flush what is left in it, and fail, once more at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _refuse(message: str) -> NoReturn:
    line = " ".join(part.strip() for part in message.splitlines())
    plain = "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)
    try:
        print(f"pacman-tui: {plain}", file=sys.stderr)
    except OSError:
        _discard(sys.stderr)
    sys.exit(2)
