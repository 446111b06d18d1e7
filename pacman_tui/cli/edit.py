"""``pacman-tui edit``."""

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.screen import ascii_option, launch
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.edit.files import open_document
from pacman_tui.modes.options import EditOptions


@click.command(epilog="Example: pacman-tui edit mine.txt --maze gate-shut")
@click.argument("file", required=False)
@board_options
@ascii_option
def command(file: str | None, spec: BoardSpec, ascii_only: bool) -> None:
    """Draw a board, and see its threshold move.

    A FILE that does not exist yet starts a new board. With board options, that board is the start
    and FILE is where it is saved.
    """
    options = EditOptions(spec, file)
    if options != EditOptions(BoardSpec(seed=spec.seed)):  # a seed alone always gives a board
        open_document(options)
    launch(options, ascii_only)
