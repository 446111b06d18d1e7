"""``draw``: a figure for a slide or a handout."""

from typing import Any

import click

from pacman_tui.api.drawing import KINDS, draw, output_file
from pacman_tui.cli.board_options import board_options, graph_option
from pacman_tui.cli.options import ghosts_option, option, rules_option
from pacman_tui.cli.output import load_with_notices
from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import BoardSpec
from pacman_tui.plural import count

_EPILOG = """\b
Examples:
  pacman-tui draw walk --maze classic --output walk.svg
  pacman-tui draw walk --maze classic --ghosts 4 --frames escape
  pacman-tui draw cut --maze classic --bag 3 --output cut.svg
  pacman-tui draw tree --graph petersen --output tree.dot
"""


@click.command(epilog=_EPILOG)
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@board_options
@graph_option
@option("--output -o FILE", "A .svg, or a .dot for a graph or tree.")
@option("--frames DIR", "For walk: a folder for a still of each bag.")
@option("--bag N", "The bag to cut at, or to mark in the tree, which shows their numbers.", int)
@option("--decomposition FILE", "Your own tree, as `check` reads it.")
@ghosts_option("just enough")
@rules_option()
def command(kind: str, spec: BoardSpec, **options: Any) -> None:
    """Draw a figure for a slide or a handout.

    \b
    board  the maze, with its junctions' labels
    graph  its junction graph, as vertices and edges
    tree   the tree decomposition that the ghosts walk
    cut    how one bag, by default the root, cuts the board and the tree
    zones  where Pac-Man escapes one ghost too few, and what that contracts to
    walk   the ghosts catch him bag by bag, animated; he escapes too few
    """
    output, frames = options["output"], options["frames"]
    if output is None and frames is None:
        raise InputError("say where to draw, with --output FILE or, for walk, --frames DIR")
    if output is not None:
        output_file(output, kind, spec.maze, spec.graph)
    figure = draw(load_with_notices(spec), kind, **options)
    if output is not None:
        click.echo(f"Wrote {printable(output)}")
    if frames is not None:
        click.echo(f"Wrote {count(len(figure.frames), 'still')} in {printable(frames)}")
