"""``generate``: write a board, or the maze that an A-Maze-ing config describes."""

import click

from pacman_tui.api.boards import FORMATS, generated
from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.loading import print_notices
from pacman_tui.maze.source import BoardSpec


@click.command(
    epilog="\b\nExamples:\n"
    "  pacman-tui generate --seed 7 --threshold 4 > mine.txt\n"
    "  pacman-tui generate --style perfect --size 20x15 --42 --format hex"
)
@board_options
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="Ours, Berkeley's, A-Maze-ing's or PACE's.  [default: text; with --config, hex]",
)
@click.option(
    "--config",
    metavar="FILE",
    help="Generate the maze of an A-Maze-ing config, and also write its OUTPUT_FILE.",
)
def command(spec: BoardSpec, format_name: str | None, config: str | None) -> None:
    """Write a board to stdout.

    With --maze, this converts a board from one format to another.
    """
    board, text = generated(spec, config, format_name)
    print_notices(board, spec)
    click.echo(text, nl=False)
