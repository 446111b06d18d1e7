"""``pacman-tui`` with no command."""

from pacman_tui.cli.screen import launch
from pacman_tui.modes.request import Request


def open_title(ascii_only: bool) -> None:
    launch(Request("title"), ascii_only)
