"""The command line: each command parses its options, calls the Python API and prints."""

import errno
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn, TextIO, cast

import click

from pacman_tui.errors import InputError

_COMMANDS = {
    "play": "games:play",
    "campaign": "challenges:campaign",
    "daily": "challenges:daily",
    "watch": "games:watch",
    "duel": "games:duel",
    "ladder": "challenges:ladder",
    "learn": "games:learn",
    "puzzle": "puzzle:command",
    "replay": "games:replay",
    "edit": "boards:edit",
    "mazes": "boards:mazes",
    "generate": "boards:generate",
    "analyze": "analyze:command",
    "check": "check:command",
    "draw": "draw:command",
    "simulate": "simulate:command",
    "solve": "solve:command",
}
"""The module and the function of each command, in the order of the help."""

_READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO, errno.EAGAIN)


class _Commands(click.Group):
    """Imports a command's module only when that command is run or listed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, function = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"pacman_tui.cli.{module}"), function)
        command.name = cmd_name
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
@click.option(
    "--flash/--no-flash",
    "flashing",
    default=None,
    help="Let walls and ghosts flash, or not. Remembered.",
)
@click.option("--sound/--no-sound", default=None, help="Play sound, or not. Remembered.")
@click.pass_context
def _program(context: click.Context, /, ascii_only: bool, **_for_launch: bool | None) -> None:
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
    """Make stdout write all or fail, with LF on every system, as PACE's formats require."""
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO):  # unbuffered, it would ignore a short write
            sys.stdout = os.fdopen(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)
        newline = None if sys.stdout.isatty() else "\n"
        cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace", newline=newline)


@contextmanager
def _writing() -> Iterator[None]:
    """If stdout cannot be written, exit with 141 for a closed pipe and otherwise with 2."""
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
    """Redirect a broken stream to the null device, or Python's flush at exit would fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _refuse(message: str) -> NoReturn:
    line = " ".join(part.strip() for part in message.splitlines())
    plain = "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)
    try:
        print(f"pacman-tui: {plain}", file=sys.stderr)
    except OSError:
        _discard(sys.stderr)
    sys.exit(2)
