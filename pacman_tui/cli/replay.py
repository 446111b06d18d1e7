"""``pacman-tui replay``."""

import click

from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.modes.options import ReplayOptions
from pacman_tui.storage.recording_file import open_recording


@click.command(
    epilog="Example: pacman-tui simulate --record game.json && pacman-tui replay game.json"
)
@click.argument("file", required=False)
@ascii_option
def command(file: str | None, ascii_only: bool) -> None:
    """Watch a recorded game: FILE, or the last game that you played.

    The keys are those of watch, and v shows what went wrong.
    """
    open_recording(file)  # a bad file is refused first, with or without a terminal
    launch(ReplayOptions(file), ascii_only)
