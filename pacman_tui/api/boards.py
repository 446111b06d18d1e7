"""Boards and graphs, as the other functions take them."""

from __future__ import annotations

import os
import warnings
from functools import cached_property
from typing import Any, TypeAlias

import networkx as nx

from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import Analysis
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats.decoding import printable, read_text
from pacman_tui.maze.formats.graph import MAX_BYTES, declared_format
from pacman_tui.maze.graphs import graph_board, load_graph
from pacman_tui.maze.graphs.named import named_graph
from pacman_tui.maze.limits import MOST_DRAWN
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.strategy.facts import BoardFacts

Source: TypeAlias = "LoadedBoard | Board | nx.Graph[Any] | str | os.PathLike[str]"


class LoadedBoard:
    """A board or a graph. It keeps what is worked out about it, and draws itself in a notebook."""

    def __init__(
        self, source: Board | nx.Graph[Any], title: str, analysis: Analysis | None = None
    ) -> None:
        self.title = title
        self.analysis = analysis
        """A board's analysis, once it is settled."""
        self._source = source

    @property
    def is_graph(self) -> bool:
        return not isinstance(self._source, Board)

    @property
    def graph(self) -> nx.Graph[Any]:
        """The graph that was given, or that of a board's tiles."""
        return self._source.graph if isinstance(self._source, Board) else self._source

    @property
    def board(self) -> Board:
        """What a bot sees as ``view.board``. Raises InputError for a graph in several pieces."""
        return self._laid_out[0]

    @property
    def nodes(self) -> dict[Tile, Any]:
        """The node of `graph` on each tile of `board`."""
        return self._laid_out[1]

    @property
    def is_on_screens(self) -> bool:
        """Whether the screens can show it."""
        return not self.is_graph or (
            2 <= len(self.graph) <= MOST_DRAWN and nx.is_connected(self.graph)
        )

    @cached_property
    def facts(self) -> BoardFacts:
        return BoardFacts(self.board, self.analysis)

    @cached_property
    def _laid_out(self) -> tuple[Board, dict[Tile, Any]]:
        if isinstance(self._source, Board):
            return self._source, {tile: tile for tile in self._source.neighbours}
        return graph_board(self._source)

    def __repr__(self) -> str:
        size = f"{len(self.graph):,} {'vertices' if self.is_graph else 'tiles'}"
        return f"<LoadedBoard {self.title!r}: {size}>"

    def _repr_svg_(self) -> str | None:
        from pacman_tui.figures.kinds import board_svg

        try:
            return board_svg(self.board, self.title) if self.is_on_screens else None
        except InputError:  # it is too large, and a notebook then shows `repr`
            return None


def load(source: Source, *, legend: str | None = None, tunnels: bool = True) -> LoadedBoard:
    """A shipped board, a named graph, a file of either kind, or a networkx graph.

    ``legend`` and ``tunnels`` are for a board's file. Raises InputError if it cannot be read.
    """
    if isinstance(source, LoadedBoard):
        return source
    if isinstance(source, Board):
        return LoadedBoard(source, "board")
    if isinstance(source, nx.Graph):
        return LoadedBoard(_simple(source), printable(str(source.name)) or "graph")
    name = os.fspath(source)
    if _is_graph(name):
        return LoadedBoard(load_graph(name), printable(os.path.basename(name)))
    return _warned(BoardSpec(maze=name, legend=legend, tunnels=tunnels).load())


def generate(
    *,
    seed: int | None = None,
    style: str | None = None,
    size: tuple[int, int] | None = None,
    threshold: int | None = None,
    forty_two: bool = False,
) -> LoadedBoard:
    """The board that these board options give. A seed that was drawn is in its ``title``."""
    if size is not None and (isinstance(size, str) or len(size) != 2):
        raise InputError(f"a size is a pair of numbers of cells, such as (10, 10), not {size!r}")
    cells = size and (size[0], size[1])
    return _warned(BoardSpec(None, seed, style, cells, threshold, forty_two).load())


def _is_graph(name: str) -> bool:
    if name in shipped():
        return False
    if os.path.isfile(path := os.path.expanduser(name)):
        return declared_format(read_text(path, MAX_BYTES)) is not None
    return named_graph(name) is not None


def _simple(graph: nx.Graph[Any]) -> nx.Graph[Any]:
    """A frozen copy without directions, loops or repeated edges."""
    simple: nx.Graph[Any] = nx.Graph(graph)
    simple.remove_edges_from(list(nx.selfloop_edges(simple)))
    nx.freeze(simple)
    return simple


def _warned(chosen: ChosenBoard) -> LoadedBoard:
    for notice in chosen.notices:
        warnings.warn(notice, stacklevel=3)
    return LoadedBoard(chosen.board, chosen.title, chosen.analysis)
