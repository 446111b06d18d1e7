"""What every command that opens a screen shares."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TextIO

import click

from pacman_tui.errors import InputError
from pacman_tui.maze.limits import MOST_DRAWN
from pacman_tui.maze.source import BoardSpec, draw_seed
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.options import BoardOptions, Options
from pacman_tui.modes.preparation import PreparedBoard, prepare
from pacman_tui.worker import WorkerPool

_PREFERENCES = {
    "flashing": ("--flash/--no-flash", "Let walls and ghosts flash, or not. Remembered."),
    "sound": ("--sound/--no-sound", "Play sound, or not. Remembered."),
}


def screen_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of every screen. The command is passed only ``ascii_only``."""

    def note(context: click.Context, option: click.Parameter, value: bool | None) -> None:
        if value is not None:
            context.find_root().params[str(option.name)] = value

    for name, (flags, words) in _PREFERENCES.items():
        option = click.option(
            flags, name, default=None, expose_value=False, callback=note, help=words
        )
        command = option(command)
    words = "Draw with ASCII characters only."
    return click.option("--ascii", "ascii_only", is_flag=True, help=words)(command)


def launch(options: Options, ascii_only: bool, game: BoardOptions | None = None) -> None:
    """Open the screen that ``options`` describe. Bad input raises InputError before it opens.

    For a mode that chooses its own board, ``game`` has the options of its first game, so that the
    board can start loading early.
    """
    source = None
    if isinstance(options, BoardOptions) and game is None:
        source = _board_source(options.spec)
    known = source if isinstance(source, PreparedBoard) else None
    _check_terminal()
    workers = WorkerPool()
    try:
        if source is not None and isinstance(options, BoardOptions):
            # Another core begins the screen's first load while this one imports Textual.
            spec = source if isinstance(source, BoardSpec) else source.chosen.spec
            options = replace(options, spec=spec)
            workers.start_early(prepare, (source, resolve(options).needs))
        elif game is not None:
            workers.start_early(prepare, (game.spec, resolve(game).needs))

        from pacman_tui.ui import terminal
        from pacman_tui.ui.draw.profile import TerminalProfile

        given = _program_options()
        profile = TerminalProfile.detect(ascii_only or given.get("ascii_only") or _lacks_blocks())
        flags = {name: given[name] for name in _PREFERENCES if given.get(name) is not None}
        status = terminal.run(options, profile, flags, workers, known)
    finally:
        workers.close()
    if status:
        sys.exit(status)


def _board_source(spec: BoardSpec) -> BoardSpec | PreparedBoard:
    """Load the board now, to report errors early. A spec with at most a seed is left unloaded."""
    if spec == BoardSpec(seed=spec.seed):
        return BoardSpec(seed=draw_seed()) if spec.seed is None else spec
    chosen = spec.load()
    if (vertices := len(chosen.board.names)) > MOST_DRAWN:
        raise InputError(
            f"this graph has {vertices:,} vertices, and a screen can draw {MOST_DRAWN}; "
            "`pacman-tui analyze` and `pacman-tui simulate` take larger ones"
        )
    return PreparedBoard(chosen)


def _canvas() -> TextIO:
    """The stream on which Textual draws."""
    return sys.stdout if sys.platform == "win32" else sys.stderr


def _check_terminal() -> None:
    """Raise `InputError` if there is no usable terminal, where Textual would run unseen."""
    if not all(stream is not None and stream.isatty() for stream in (sys.stdin, _canvas())):
        raise InputError("this needs a terminal; `pacman-tui simulate` plays without one")
    if (kind := os.environ.get("TERM", "")).lower() in ("dumb", "unknown"):
        raise InputError(
            f"this terminal cannot show a screen (TERM is {kind});"
            " `pacman-tui simulate` plays without one"
        )


def _program_options() -> dict[str, Any]:
    """The options that came before the command, and the preferences that came after it."""
    context = click.get_current_context(silent=True)
    return context.find_root().params if context else {}


def _lacks_blocks() -> bool:
    """Whether the terminal's encoding lacks the block and line characters of the board."""
    try:
        "▀┌●".encode(_canvas().encoding)
    except UnicodeEncodeError:
        return True
    return False
