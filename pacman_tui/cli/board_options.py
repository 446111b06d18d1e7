"""The options that choose a board, shared by every command."""

import re
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from pacman_tui.maze.cells import Size
from pacman_tui.maze.source import STYLES, BoardSpec


def _size(context: click.Context, option: click.Parameter, value: str | None) -> Size | None:
    if value is None:
        return None
    match = re.fullmatch(r"\s*(-?\d{1,9})\s*[xX×]\s*(-?\d{1,9})\s*", value)
    if not match:
        raise click.BadParameter(f"write it as WxH, such as 10x10, not {value!r}")
    return int(match[1]), int(match[2])


_OPTIONS = (
    click.option(
        "--maze", metavar="NAME|FILE", help="A shipped board (see `pacman-tui mazes`) or a file."
    ),
    click.option(
        "--legend",
        metavar="ROLE=MARKS,...",
        help="What the file's marks mean, such as wall=1,dot=0. The roles are wall, floor, dot, "
        "energizer, door, pacman and ghost.",
    ),
    click.option(
        "--tunnels/--no-tunnels",
        default=None,
        help="Whether the file's opposite borders are joined.  [default: on a Pac-Man board]",
    ),
    click.option(
        "--seed", type=int, metavar="N", help="Generate board N. By default a seed is drawn."
    ),
    click.option(
        "--style",
        type=click.Choice(STYLES, case_sensitive=False),
        help="The kind of board to generate.  [default: arcade]",
    ),
    click.option(
        "--size",
        metavar="WxH",
        callback=_size,
        help="In cells; WxH cells are (2W+1)x(2H+1) tiles.  [default: 10x10]",
    ),
    click.option(
        "--threshold",
        type=int,
        metavar="K",
        help="Generate a board on which it takes exactly K ghosts, from 3 to 6.",
    ),
    click.option(
        "--42", "forty_two", is_flag=True, help='Put a "42" of closed cells in a braid or perfect.'
    ),
)

graph_option = click.option(
    "--graph",
    metavar="NAME|FILE",
    help="A graph in place of a board, with flying ghosts: petersen, k5, k33, cube, cycle-N, "
    "grid-WxH, or a file (PACE, DIMACS, edges, graph6, GraphML, GML, DOT).",
)
"""It goes with `board_options`, and becomes part of the ``spec``."""


def time_limit_option(about: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option(
        "--time-limit", type=float, default=30, show_default=True, metavar="SECONDS", help=about
    )


def board_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a click callback the board options, which it receives as one ``spec: BoardSpec``."""

    @wraps(command)
    def with_spec(*arguments: Any, **options: Any) -> Any:
        names = options.keys() & {field.name for field in fields(BoardSpec)}
        spec = BoardSpec(**{name: options.pop(name) for name in names})
        return command(*arguments, spec=spec, **options)

    for option in reversed(_OPTIONS):
        with_spec = option(with_spec)
    return with_spec
