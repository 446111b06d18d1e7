"""Which board to play: a shipped one, a file, a generated one, or a graph.

A board's threshold is the fewest ghosts that catch an infinitely fast Pac-Man on it.
"""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board
from pacman_tui.maze.cells import LEFT_OUT, Size, closed_cells
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats import Loaded, read_board
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.formats.sketch import settle
from pacman_tui.maze.generators.dice import draw_seed as draw_seed
from pacman_tui.maze.limits import check_cells

if TYPE_CHECKING:
    from pacman_tui.maze.analysis import Analysis

FORMATS = ("text", "lay", "hex", "gr")
"""The formats in which a board can be written."""
STYLES = ("arcade", "braid", "perfect")
THRESHOLDS = range(3, 7)
DEFAULT_SIZE = 10, 10
DEFAULT_THRESHOLD = 5

_ARCADE_SIZES = {3: (8, 8), 4: (10, 8)}
"""Smaller default sizes for low thresholds, whose few loops would look lost at full size."""


@dataclass(frozen=True)
class ChosenBoard:
    """A board, with the options that chose it and what to tell the user about it."""

    board: Board
    spec: BoardSpec
    """The options that chose the board, with the seed filled in if it was picked at random."""
    title: str
    notices: tuple[str, ...] = ()
    analysis: Analysis | None = None
    """The board's exact thresholds, if the generator had to find them."""
    file: Loaded | None = None
    """All that was read, if the board is from a user's file."""


@dataclass(frozen=True)
class BoardSpec:
    """The board options of the command line. Those that contradict each other raise InputError."""

    repeatable: ClassVar[bool] = True
    """Whether the flags from `arguments` would reproduce this board."""

    maze: str | None = None
    seed: int | None = None
    style: str | None = None
    size: Size | None = None
    threshold: int | None = None
    forty_two: bool = False
    legend: str | None = None
    tunnels: bool | None = None
    """Whether a file's opposite borders are joined. None leaves that to the file's contents."""
    graph: str | None = None

    def __post_init__(self) -> None:
        if self.graph is not None and (board := replace(self, graph=None)) != BoardSpec():
            flag = "--maze" if board.maze is not None else board._generator_flags()[0]
            raise InputError(f"--graph takes the place of a board, so drop {flag}")
        if self.maze is not None and (flags := self._generator_flags()):
            raise InputError(f"--maze gives a finished board, so it cannot go with {flags[0]}")
        if self.maze is None and (flags := self._reader_flags()):
            raise InputError(f"{flags[0]} is for a board from a file, so it needs --maze")
        self._check_generator()

    def _check_generator(self) -> None:
        if self.seed is not None and self.seed < 0:
            raise InputError(f"a seed is a whole number from 0, not {self.seed}")
        if self.style not in (None, *STYLES):
            raise InputError(f"there is no style {self.style!r}; choose from {', '.join(STYLES)}")
        if self.size is not None:
            check_cells(*self.size)
        if self.forty_two and self._style == "arcade":
            raise InputError('an arcade board has no "42"; add --style braid or --style perfect')
        if self.threshold is None:
            return
        if self.threshold not in THRESHOLDS:
            raise InputError(
                f"--threshold goes from 3 to 6, not {self.threshold}; "
                "for 1 and 2 there are --maze corridor and --maze ring"
            )
        if self._style == "perfect":
            raise InputError(
                "a perfect maze has no loops, so one walking ghost always wins; "
                "use --threshold with --style arcade or braid"
            )

    def load(self) -> ChosenBoard:
        """Read or generate the board. Raises InputError if that cannot be done."""
        if self.graph is not None:
            from pacman_tui.maze.graphs import graph_board, load_graph

            board, _ = graph_board(load_graph(self.graph))
            return ChosenBoard(board, self, printable(os.path.basename(self.graph)))
        if self.maze is not None:
            return self._read(self.maze)
        # Imported here, because it brings in the solver, and a screen may draw before that.
        from pacman_tui.maze.generators.styles import generate

        seed = draw_seed() if self.seed is None else self.seed
        style, size, threshold = self._with_defaults()
        closed = closed_cells(size) if self.forty_two else frozenset()
        notices = (LEFT_OUT,) if self.forty_two and not closed else ()
        board, analysis = generate(style, size, threshold, seed, closed)
        title = f"seed {seed}" if style == "arcade" else f"{style}, seed {seed}"
        return ChosenBoard(board, replace(self, seed=seed), title, notices, analysis)

    def arguments(self) -> list[str]:
        """The shortest flags that give this board."""
        if self.graph is not None:
            return ["--graph", self.graph]
        if self.maze is not None:
            return ["--maze", self.maze, *self._reader_flags()]
        styled = replace(self, style=None) if self.style == "arcade" else self
        shorter = (
            replace(styled, size=None, threshold=None),
            replace(styled, size=None),
            replace(styled, threshold=None),
            styled,
        )
        same = (spec for spec in shorter if spec._with_defaults() == self._with_defaults())
        return next(same)._generator_flags()

    @property
    def _style(self) -> str:
        return self.style or "arcade"

    def _with_defaults(self) -> tuple[str, Size, int | None]:
        """Style, size and threshold, with the defaults filled in."""
        if self._style != "arcade":
            return self._style, self.size or DEFAULT_SIZE, self.threshold
        size = self.size or _ARCADE_SIZES.get(self.threshold or 0, DEFAULT_SIZE)
        implied = DEFAULT_THRESHOLD if size == DEFAULT_SIZE else None
        return "arcade", size, self.threshold or implied

    def _generator_flags(self) -> list[str]:
        size = self.size and f"{self.size[0]}x{self.size[1]}"
        values = {"seed": self.seed, "style": self.style, "size": size, "threshold": self.threshold}
        given = [(f"--{name}", str(value)) for name, value in values.items() if value is not None]
        words = [word for flag in given for word in flag]
        return [*words, "--42"] if self.forty_two else words

    def _reader_flags(self) -> list[str]:
        flags = [] if self.legend is None else ["--legend", self.legend]
        return flags + {None: [], True: ["--tunnels"], False: ["--no-tunnels"]}[self.tunnels]

    def _read(self, maze: str) -> ChosenBoard:
        boards = shipped()
        # A shipped name wins, so that a command means the same in every directory.
        path = boards.get(maze) or os.path.expanduser(maze)
        if not os.path.exists(path):
            path = boards.get(maze.lower().removesuffix(".txt"), path)
        if not os.path.exists(path) and not os.path.dirname(maze):
            raise InputError(
                f"there is no file or shipped board named '{printable(maze)}'; "
                f"the shipped ones are {', '.join(boards)}"
            )
        title = maze if maze in boards else printable(os.path.basename(path))
        title += ", no tunnels" if self.tunnels is False else ""
        if isinstance(path, Path) and self.legend is None:
            # A shipped board needs no decoder or recognition, which would delay the first frame.
            rows = path.read_text("ascii").splitlines()
            return ChosenBoard(settle(rows, self.tunnels is not False).board, self, title)
        loaded = read_board(path, self.legend, self.tunnels)
        return ChosenBoard(loaded.board, self, title, loaded.notices, file=loaded)
