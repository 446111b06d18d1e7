"""``mazes``: list the shipped boards."""

import click
from rich.console import Console
from rich.table import Column, Table

from pacman_tui.maze.collection import LESSONS, shipped
from pacman_tui.maze.formats import read_board


@click.command(epilog="Example: pacman-tui mazes, then pacman-tui watch --maze gate-open")
def command() -> None:
    """List the boards that ship with the game.

    Each comes with its thresholds: the fewest walking, and the fewest flying, ghosts that catch
    an infinitely fast, perfect Pac-Man.
    """
    numbers = (Column(name, justify="right", no_wrap=True) for name in ("Tiles", "Walk", "Fly"))
    table = Table(Column("Board", no_wrap=True), *numbers, "Lesson", box=None, pad_edge=False)
    for name, path in shipped().items():
        board, lesson = read_board(path).board, LESSONS[name]
        size = f"{board.width}x{board.height}"
        table.add_row(name, size, str(lesson.walking), str(lesson.flying), lesson.text)
    console = Console(highlight=False, markup=False)
    console.print(table)
    console.print("\nWalk, Fly: how many walking or flying ghosts catch a Pac-Man of any speed.")
    console.print("Try one: pacman-tui play --maze NAME")
