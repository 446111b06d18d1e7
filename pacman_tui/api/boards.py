"""The Python API's `load` and `generate`, and the `LoadedBoard` that both return."""

from __future__ import annotations

import os
import warnings
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

import networkx as nx

from pacman_tui.errors import InputError, whole_number
from pacman_tui.files import FileName, OutputFile
from pacman_tui.maze.analysis import Analysis
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.cells import Cell
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats import graph as graph_files
from pacman_tui.maze.formats import hexadecimal, parse_board, text
from pacman_tui.maze.formats.config import read_config
from pacman_tui.maze.formats.decoding import printable, read_text
from pacman_tui.maze.graphs import graph_board, load_graph, simple_graph
from pacman_tui.maze.graphs.drawings import named_graph
from pacman_tui.maze.limits import MOST_DRAWN
from pacman_tui.maze.source import FORMATS, BoardSpec
from pacman_tui.strategy.facts import BoardFacts

Source: TypeAlias = "LoadedBoard | Board | nx.Graph[Any] | str | os.PathLike[str]"


class LoadedBoard:
    """A Pac-Man board or an abstract graph. It caches its analysis, and draws in a notebook."""

    def __init__(
        self,
        source: Board | nx.Graph[Any],
        title: str,
        spec: BoardSpec | None = None,
        notices: tuple[str, ...] = (),
    ) -> None:
        self.title = title
        self.spec = spec
        """The command-line options that load or generate this board again, if there are any."""
        self.notices = notices
        """Messages for the user: what was left out of the board's file, or added by default."""
        self.analysis: Analysis | None = None
        """The board's treewidth and numbers of ghosts needed, once the search for them is over."""
        self.format = "text"
        """The format of `text`."""
        self._source = source
        self._exit: Cell | None = None

    @classmethod
    def of(cls, spec: BoardSpec) -> LoadedBoard:
        """The board or graph that these options choose. Unlike `load`, it gives no warnings."""
        if spec.graph is not None:
            return cls(load_graph(spec.graph), printable(os.path.basename(spec.graph)), spec)
        chosen = spec.load()
        board = cls(chosen.board, chosen.title, chosen.spec, chosen.notices)
        board.analysis, board._exit = chosen.analysis, chosen.file.exit if chosen.file else None
        return board

    @property
    def text(self) -> str:
        """The board as a file's text. Raises InputError if it does not fit `format`."""
        if self.format == "hex":
            return hexadecimal.write(self.board, self._exit)
        writers = {"text": text.write, "lay": text.write_lay, "gr": graph_files.write}
        return writers[self.format](self.board)

    @property
    def is_graph(self) -> bool:
        return not isinstance(self._source, Board)

    @property
    def graph(self) -> nx.Graph[Any]:
        """The graph that was given, or that of a board's tiles."""
        return self._source.graph if isinstance(self._source, Board) else self._source

    @property
    def board(self) -> Board:
        """The playable `Board`, with a tile for each vertex. Raises InputError if disconnected."""
        return self._board_and_nodes[0]

    @property
    def nodes(self) -> dict[Tile, Any]:
        """The node of `graph` on each tile of `board`."""
        return self._board_and_nodes[1]

    @property
    def is_on_screens(self) -> bool:
        """Whether the game can show it: any board, or a small, connected graph."""
        if not self.is_graph:
            return True
        return 2 <= len(self.graph) <= MOST_DRAWN and nx.is_connected(self.graph)

    @cached_property
    def facts(self) -> BoardFacts:
        return BoardFacts(self.board, self.analysis)

    @cached_property
    def _board_and_nodes(self) -> tuple[Board, dict[Tile, Any]]:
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


def load(
    source: Source | None = None,
    *,
    maze: FileName | None = None,
    graph: FileName | None = None,
    legend: str | None = None,
    tunnels: bool | None = None,
) -> LoadedBoard:
    """Load a board or a graph from a built-in name, a file or a networkx graph.

    To say which kind a file is, give it as ``maze`` or ``graph``. For a board's file, ``legend``
    says what its characters mean, and ``tunnels`` whether opposite borders are joined. Raises
    InputError if it cannot be read, and warns of anything left out of the file or added.
    """
    if sum(given is not None for given in (source, maze, graph)) != 1:
        raise InputError("load takes one board or graph")
    if not isinstance(source, LoadedBoard | Board | nx.Graph):
        maze = maze if source is None else source
        spec = _checked_spec(maze=maze, graph=graph, legend=legend, tunnels=tunnels)
        is_kind_known = source is None or spec != BoardSpec(maze=spec.maze)
        board = LoadedBoard.of(spec) if is_kind_known else _board_or_graph(str(spec.maze))
        return _warn_of_notices(board)
    if legend is not None or tunnels is not None:
        raise InputError("legend and tunnels are only for a board's file")
    if isinstance(source, nx.Graph):
        return LoadedBoard(nx.freeze(simple_graph(source)), printable(str(source.name)) or "graph")
    return LoadedBoard(source, "board") if isinstance(source, Board) else source


def generate(
    *,
    seed: int | None = None,
    style: str | None = None,
    size: tuple[int, int] | None = None,
    threshold: int | None = None,
    forty_two: bool = False,
    maze: FileName | None = None,
    legend: str | None = None,
    tunnels: bool | None = None,
    config: FileName | None = None,
    format: str | None = None,
) -> LoadedBoard:
    """Make a board as ``pacman-tui generate`` does. Its ``text`` is what that command prints.

    A seed picked at random is shown in its ``title``. ``config`` is a ``KEY=VALUE`` file that
    describes a maze, which is also written to the file named there as OUTPUT_FILE.
    """
    made = {"seed": seed, "style": style, "size": size, "threshold": threshold}
    spec = _checked_spec(**made, forty_two=forty_two, maze=maze, legend=legend, tunnels=tunnels)
    board, _ = generated(spec, None if config is None else _file_name(config), format)
    return _warn_of_notices(board)


def generated(spec: BoardSpec, config: str | None, format: str | None) -> tuple[LoadedBoard, str]:
    """The board that ``spec`` or the file ``config`` describes, and its text in ``format``.

    A maze read from the hex format (a digit for each cell's walls) keeps the exit named there.
    """
    if format is not None and not (isinstance(format, str) and format in FORMATS):
        raise InputError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    board = LoadedBoard.of(spec) if config is None else _from_config(config, spec)
    board.format = format or board.format
    written = board.text
    is_converted = board.format == "hex" and spec.maze is not None
    if is_converted and parse_board(written).board != board.board:
        board.notices += ("A hex file keeps the walls and Pac-Man's start, but no dots or ghosts.",)
    return board, written


def _from_config(path: str, spec: BoardSpec) -> LoadedBoard:
    """Generate the maze that a ``KEY=VALUE`` file describes, and write it to its OUTPUT_FILE.

    It is written in the hex format, and may replace only another maze in that format.
    """
    if replace(spec, seed=None) != BoardSpec():
        raise InputError("--config describes the whole maze; only --seed may go with it")
    config = read_config(os.path.expanduser(path))
    output = OutputFile(config.output_file, "a hex maze", hexadecimal.is_whole, [path])
    loaded = (config if spec.seed is None else replace(config, seed=spec.seed)).generate()
    notices = (*loaded.notices, f"Wrote {printable(config.output_file)}")
    board = LoadedBoard(loaded.board, printable(os.path.basename(path)), None, notices)
    board.format, board._exit = "hex", loaded.exit
    output.write(board.text)
    return board


def _checked_spec(**options: Any) -> BoardSpec:
    """A `BoardSpec` from a caller's keywords. Raises InputError for a value of the wrong type."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if name in ("maze", "graph"):
            given[name] = _file_name(value)
        elif name in ("seed", "threshold"):
            given[name] = whole_number(name, value)
        elif name == "size":
            given[name] = _size(value)
        elif not isinstance(value, kind := str if name in ("style", "legend") else bool):
            raise InputError(f"{name} must be a {kind.__name__}, not {value!r}")
    return BoardSpec(**given)


def _size(size: Any) -> tuple[int, int]:
    try:
        width, height = size
    except (TypeError, ValueError):
        raise InputError(f"size is two numbers of cells, such as (10, 10), not {size!r}") from None
    return whole_number("the width", width), whole_number("the height", height)


def _file_name(source: object) -> str:
    if not isinstance(source, str | os.PathLike):
        kind = type(source).__name__
        raise InputError(f"a board is a name, a path or a networkx graph, and not of type {kind}")
    return os.fsdecode(source)


def _board_or_graph(name: str) -> LoadedBoard:
    """Load ``name`` as a board or as a graph, whichever it is. A file valid as both is refused."""
    as_maze, as_graph = BoardSpec(maze=name), BoardSpec(graph=name)
    if name in shipped() or not os.path.isfile(path := os.path.expanduser(name)):
        return LoadedBoard.of(as_maze if named_graph(name) is None else as_graph)
    if graph_files.declared_format(read_text(path, graph_files.MAX_BYTES)):
        return LoadedBoard.of(as_graph)
    readings, causes, shown = [], [], printable(path)
    for spec in as_maze, as_graph:
        try:
            readings.append(LoadedBoard.of(spec))
        except InputError as error:
            causes.append(str(error).removeprefix(f"{shown}: "))
    if not readings:
        raise InputError(f"{shown}: as a board, {causes[0]}. As a graph, {causes[1]}")
    if not causes:
        raise InputError(f"{shown} may be a board or a graph; pass it as maze or as graph")
    return readings[0]


def _warn_of_notices(board: LoadedBoard) -> LoadedBoard:
    for notice in board.notices:
        warnings.warn(notice, stacklevel=3)
    return board
