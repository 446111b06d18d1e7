"""Loading the board or graph of a command that prints its result."""

import os
import shlex

import click

from pacman_tui.api.boards import LoadedBoard
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.formats.graph import look_alikes
from pacman_tui.maze.graphs import load_graph
from pacman_tui.maze.source import BoardSpec


def load_with_notices(spec: BoardSpec) -> LoadedBoard:
    if spec.graph is not None:
        graph = load_graph(spec.graph)
        board, notices = (
            LoadedBoard(graph, printable(os.path.basename(spec.graph))),
            look_alikes(graph),
        )
    else:
        chosen = spec.load()
        board, notices = LoadedBoard(chosen.board, chosen.title, chosen.analysis), [*chosen.notices]
        if chosen.spec != spec:
            notices.append(f"This board is {shlex.join(chosen.spec.arguments())}")
    for notice in notices:
        click.echo(notice, err=True)
    return board
