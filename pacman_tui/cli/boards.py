"""``mazes``, ``generate`` and ``edit``: list the shipped boards, write a board, and draw one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.cli.options import choice, option
from pacman_tui.cli.screen import launch, screen_options
from pacman_tui.maze.collection import LESSONS
from pacman_tui.maze.source import FORMATS, BoardSpec
from pacman_tui.modes.options import EditOptions


@click.command(epilog="Example: pacman-tui mazes, then pacman-tui watch --maze gate-open")
def mazes() -> None:
    """List the boards that ship with the game.

    Each comes with its thresholds: the fewest walking, and the fewest flying, ghosts that catch
    an infinitely fast, perfect Pac-Man.
    """
    from rich.console import Console
    from rich.table import Column, Table

    numbers = (Column(name, justify="right", no_wrap=True) for name in ("Tiles", "Walk", "Fly"))
    table = Table(Column("Board", no_wrap=True), *numbers, "Lesson", box=None, pad_edge=False)
    for name, lesson in LESSONS.items():
        board = BoardSpec(name).load().board
        size = f"{board.width}x{board.height}"
        table.add_row(name, size, str(lesson.walking), str(lesson.flying), lesson.text)
    console = Console(highlight=False, markup=False)
    console.print(table)
    console.print("\nWalk, Fly: how many walking or flying ghosts catch a Pac-Man of any speed.")
    console.print("Try one: pacman-tui play --maze NAME")


@click.command(
    epilog="\b\nExamples:\n"
    "  pacman-tui generate --seed 7 --threshold 4 > mine.txt\n"
    "  pacman-tui generate --style perfect --size 20x15 --42 --format hex"
)
@board_options
@choice("--format", FORMATS, "Ours, Berkeley's, A-Maze-ing's or PACE's.", "text, or a config's hex")
@option("--config FILE", "Generate an A-Maze-ing config's maze, and also write its OUTPUT_FILE.")
def generate(spec: BoardSpec, format: str | None, config: str | None) -> None:
    """Write a board to stdout.

    With --maze, this converts a board from one format to another.
    """
    # Imported here, because they bring in networkx, which `edit` starts without.
    from pacman_tui.api.boards import generated
    from pacman_tui.cli.output import print_notices

    board, text = generated(spec, config, format)
    print_notices(board, spec)
    click.echo(text, nl=False)


def _file_as_maze(command: Callable[..., None]) -> Callable[..., None]:
    """Pass FILE on as --maze if --legend or --tunnels is given, as those two need --maze."""

    @wraps(command)
    def with_file(**options: Any) -> None:
        if options["legend"] is not None or options["tunnels"] is not None:
            options["maze"] = options["maze"] or options["file"]
        command(**options)

    return with_file


@click.command(epilog="Example: pacman-tui edit mine.txt --maze gate-shut")
@click.argument("file", required=False)
@_file_as_maze
@board_options
@screen_options
def edit(file: str | None, spec: BoardSpec, ascii_only: bool) -> None:
    """Draw a board, and see its threshold move.

    A FILE that does not exist yet starts a new board. With board options, that board is the start
    and FILE is where it is saved.
    """
    from pacman_tui.modes.edit.files import open_document

    options = EditOptions(spec, file)
    if options != EditOptions(BoardSpec(seed=spec.seed)):  # a seed alone always gives a board
        open_document(options)
    launch(options, ascii_only)
