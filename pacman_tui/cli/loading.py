"""Loading the board or graph of a command that prints its result."""

import shlex

import click

from pacman_tui.api.boards import LoadedBoard
from pacman_tui.maze.source import BoardSpec


def load_with_notices(spec: BoardSpec) -> LoadedBoard:
    print_notices(board := LoadedBoard.of(spec), spec)
    return board


def print_notices(board: LoadedBoard, asked: BoardSpec) -> None:
    """Say on stderr what the reader dropped or supplied, and which seed was drawn."""
    for notice in board.notices:
        click.echo(notice, err=True)
    if board.spec and board.spec != asked:
        click.echo(f"This board is {shlex.join(board.spec.arguments())}", err=True)
