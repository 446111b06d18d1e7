"""``generate``: write a board, or the maze that an A-Maze-ing config describes."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from pacman_tui.cli.board_options import board_options
from pacman_tui.errors import InputError, write_failure
from pacman_tui.maze.board import Board
from pacman_tui.maze.formats import graph, hexadecimal, lay, parse_board, text
from pacman_tui.maze.formats.config import read_config
from pacman_tui.maze.formats.decoding import printable, read_text
from pacman_tui.maze.source import BoardSpec

_WRITERS: dict[str, Callable[[Board], str]] = {
    "text": text.write,
    "lay": lay.write,
    "hex": hexadecimal.write,
    "gr": graph.write,
}


@click.command(
    epilog="\b\nExamples:\n"
    "  pacman-tui generate --seed 7 --threshold 4 > mine.txt\n"
    "  pacman-tui generate --style perfect --size 20x15 --42 --format hex"
)
@board_options
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(_WRITERS), case_sensitive=False),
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
    if config is None:
        output, notices = _from_options(spec, format_name or "text")
    else:
        output, notices = _from_config(config, spec, format_name or "hex")
    for notice in notices:
        click.echo(notice, err=True)
    click.echo(output, nl=False)


def _from_options(spec: BoardSpec, format_name: str) -> tuple[str, list[str]]:
    chosen = spec.load()
    output, notices = _WRITERS[format_name](chosen.board), list(chosen.notices)
    if chosen.spec != spec:
        notices.append(f"This board is {shlex.join(chosen.spec.arguments())}")
    if format_name == "hex" and spec.maze is not None and _loses_contents(chosen.board, output):
        notices.append("A hex file keeps the walls and Pac-Man's start, but no dots or ghosts.")
    return output, notices


def _loses_contents(board: Board, output: str) -> bool:
    return parse_board(output).board != board


def _from_config(path: str, spec: BoardSpec, format_name: str) -> tuple[str, list[str]]:
    if replace(spec, seed=None) != BoardSpec():
        raise InputError("--config describes the whole maze; only --seed may go with it")
    config = read_config(path)
    if spec.seed is not None:
        config = replace(config, seed=spec.seed)
    loaded = config.generate()
    maze = hexadecimal.write(loaded.board, config.exit)
    _save(maze, config.output_file)
    output = maze if format_name == "hex" else _WRITERS[format_name](loaded.board)
    return output, [*loaded.notices, f"Wrote {printable(config.output_file)}"]


def _save(maze: str, name: str) -> None:
    """Write the output file. A config may be a stranger's, so it replaces only an earlier maze."""
    path = Path(name)
    try:
        earlier = read_text(path) if path.is_file() else ""
        if earlier.strip() and not hexadecimal.is_whole(earlier.split("\n")):
            raise InputError(
                f"OUTPUT_FILE {printable(name)} exists and is not a hex maze; "
                "remove it, or name another file"
            )
        path.write_text(maze, encoding="ascii", newline="\n")
    except OSError as error:
        cause = write_failure(error)
        raise InputError(f"cannot write OUTPUT_FILE {printable(name)}: {cause}") from None
