"""What every command that opens a screen shares."""

from __future__ import annotations

import sys
from dataclasses import replace
from queue import SimpleQueue
from typing import TYPE_CHECKING

import click

from pacman_tui.errors import InputError

if TYPE_CHECKING:
    from pacman_tui.ui.request import Request
    from pacman_tui.ui.worker import Report

ascii_option = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only."
)


def launch(request: Request, ascii_only: bool) -> None:
    """Open the app on a screen. Whatever can be refused is refused before it opens."""
    from pacman_tui.ui.background import Workshop
    from pacman_tui.ui.request import BOARDLESS
    from pacman_tui.ui.survey import load

    has_board = request.mode not in BOARDLESS
    known = load(request.spec) if has_board and request.spec.maze is not None else None
    _check_terminal()
    workshop = Workshop()
    try:
        reports: SimpleQueue[Report] = SimpleQueue()
        if has_board and known is None:
            # The board is generated on another core while this one imports Textual.
            workshop.start(load, (request.spec,), reports.put)

        from pacman_tui.ui import terminal
        from pacman_tui.ui.app import PacmanApp, screen_maker
        from pacman_tui.ui.theme import Look

        screen_maker(request)
        app = PacmanApp(request, look=Look.detect(ascii_only or _wants_ascii()), workshop=workshop)
        if has_board:
            if known is None:
                kind, known = reports.get()
                if kind != "result":
                    raise known if isinstance(known, InputError) else RuntimeError(known)
            app.remember(known)
            app.request = replace(request, spec=known.chosen.spec)
        status = terminal.run(app)
    finally:
        workshop.close()
    if status:
        sys.exit(status)


def _check_terminal() -> None:
    """Textual reads keys from stdin and draws on stderr. Without them it would spin unseen."""
    if not all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise InputError("this needs a terminal; `pacman-tui simulate` plays without one")


def _wants_ascii() -> bool:
    """``--ascii`` came before the command, or the terminal's encoding has no box lines."""
    context = click.get_current_context(silent=True)
    if context is not None and context.find_root().params.get("ascii_only"):
        return True
    try:
        "▀┌●".encode(sys.stderr.encoding)
    except UnicodeEncodeError:
        return True
    return False
