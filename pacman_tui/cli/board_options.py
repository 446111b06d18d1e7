"""The options that choose a board, shared by every command."""

import re
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from pacman_tui.cli.options import choice, option
from pacman_tui.errors import InputError
from pacman_tui.maze.cells import Size
from pacman_tui.maze.source import STYLES, BoardSpec


def _size(value: str) -> Size:
    match = re.fullmatch(r"\s*(-?\d{1,9})\s*[xX×]\s*(-?\d{1,9})\s*", value)
    if not match:
        raise InputError(f"write it as WxH, such as 10x10, not {value!r}")
    return int(match[1]), int(match[2])


_LEGEND_HELP = (
    "What the file's marks mean, such as wall=1,dot=0. The roles are wall, floor, dot, energizer, "
    "door, pacman and ghost."
)
_OPTIONS = (
    option("--maze NAME|FILE", "A shipped board (see `pacman-tui mazes`) or a file."),
    option("--legend ROLE=MARKS,...", _LEGEND_HELP),
    click.option(
        "--tunnels/--no-tunnels",
        default=None,
        help="Whether the file's opposite borders are joined.  [default: on a Pac-Man board]",
    ),
    option("--seed N", "Generate board N. By default a seed is drawn.", int),
    choice("--style", STYLES, "The kind of board to generate.", "arcade"),
    option("--size WxH", "In cells; WxH cells are (2W+1)x(2H+1) tiles.", _size, shown="10x10"),
    option("--threshold K", "Generate a board that takes exactly K ghosts, from 3 to 6.", int),
    click.option(
        "--42", "forty_two", is_flag=True, help='Put a "42" of closed cells in a braid or perfect.'
    ),
)

graph_option = option(
    "--graph NAME|FILE",
    "A graph in place of a board, with flying ghosts: petersen, k5, k33, cube, cycle-N, "
    "grid-WxH, or a file (PACE, DIMACS, edges, graph6, GraphML, GML, DOT).",
)
"""The --graph option. Use it with `board_options`, which puts its value in the ``spec``."""


def board_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a click callback the board options, which it receives as one ``spec: BoardSpec``."""

    @wraps(command)
    def with_spec(*arguments: Any, **options: Any) -> Any:
        names = options.keys() & {field.name for field in fields(BoardSpec)}
        spec = BoardSpec(**{name: options.pop(name) for name in names})
        return command(*arguments, spec=spec, **options)

    decorated: Callable[..., Any] = with_spec
    for add_option in reversed(_OPTIONS):
        decorated = add_option(decorated)
    return decorated
