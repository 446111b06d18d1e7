"""Pac-Man draws a board's junction graph by running along its corridors."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from rich.text import Text, TextType

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.modes.names import BOX_LINES, JOINS
from pacman_tui.modes.scene import Overlay, Scene
from pacman_tui.modes.turns.activity import HINT, UNDO, Activity, OfferedKey, Status, Transition
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts

_INDENT = 4


class Sketch(Activity):
    """A graph being drawn: a key runs Pac-Man along a corridor, which becomes an edge."""

    def __init__(self, facts: BoardFacts) -> None:
        self.board, self.graph = facts.board, facts.analysis.junctions
        self._blank = replace(Engine(self.board, Settings(1)).start(), ghosts=())
        self._runs: list[Corridor] = []
        self._offer: Corridor = ()

    @property
    def here(self) -> Tile:
        return self._runs[-1][-1] if self._runs else self.graph.vertices[0]

    @property
    def left(self) -> list[Corridor]:
        """The corridors not yet run."""
        runs = self._runs
        return [
            corridor
            for corridor in self.graph.corridors
            if corridor not in runs and corridor[::-1] not in runs
        ]

    @property
    def status(self) -> Status:
        return "open" if self.left else "won"

    def steer(self, direction: Direction, fine: bool = False) -> None:
        first = self.board.toward(self.here, direction)
        self._run(next((run for run in self._exits() if run[1] == first), ()))

    def point(self, tile: Tile) -> None:
        self._run(next((run for run in self._exits() if tile in run[1:]), ()))

    def confirm(self) -> None:
        self._run(self._offer)

    def hint(self) -> None:
        dots = self.board.distances(tile for corridor in self.left for tile in corridor[1:-1])
        if dots:
            self._offer = min(self._exits(), key=lambda run: dots[run[1]])

    def undo(self) -> None:
        self._runs, self._offer = self._runs[:-1], ()

    def _exits(self) -> list[Corridor]:
        runs = (run for corridor in self.graph.corridors for run in (corridor, corridor[::-1]))
        return [run for run in runs if run[0] == self.here]

    def _run(self, run: Corridor) -> None:
        if run and self.left:
            self._offer = ()
            self.motion = Transition(self.scene(), run[1:])
            self._runs.append(run)

    def scene(self) -> Scene:
        dots = frozenset(tile for corridor in self.left for tile in corridor[1:-1])
        state = replace(self._blank, pacman=self.here, dots=dots)
        if self._runs and (heading := self.board.direction(*self._runs[-1][-2:])):
            state = replace(state, heading=heading)
        return Scene(self.board, state, Overlay(labels=self.graph.labels, path=self._offer[1:]))

    def message(self) -> TextType:
        labels = self.graph.labels
        if self._offer:
            return f"Run to {labels[self._offer[-1]]}. Enter does so."
        if not self._runs:
            return f"You are on {labels[self.here]}. An arrow runs you to the next junction."
        run = self._runs[-1]
        name = f"{labels[run[0]]}-{labels[run[-1]]}"
        return Text.assemble(
            (name, "bold accent"), f" is {count(len(run) - 1, 'step')}, but one edge."
        )

    def diagram(self) -> TextType:
        """The graph so far, with the board's lengths squeezed out."""
        vertices, labels = self.graph.vertices, self.graph.labels
        columns = {x: 6 * rank for rank, x in enumerate(sorted({x for x, _ in vertices}))}
        rows = {y: 2 * rank for rank, y in enumerate(sorted({y for _, y in vertices}))}
        joins: dict[tuple[int, int], int] = defaultdict(int)
        for run in self._runs:
            corners = [(columns[x], rows[y]) for x, y in run if x in columns and y in rows]
            for (x, y), end in pairwise(corners):
                dx, dy = (end[0] > x) - (end[0] < x), (end[1] > y) - (end[1] < y)
                while (x, y) != end:
                    joins[x, y] |= JOINS[Direction((dx, dy))]
                    x, y = x + dx, y + dy
                    joins[x, y] |= JOINS[Direction((-dx, -dy))]
        names = {
            (columns[x], rows[y]): Text(name, "bold pacman" if (x, y) == self.here else "bold text")
            for (x, y), name in labels.items()
        }
        line = Text()
        for y in range(max(rows.values()) + 1):
            line.append(("\n" if y else "") + " " * _INDENT)
            for x in range(max(columns.values()) + 1):
                line.append(names.get((x, y)) or Text(BOX_LINES[joins[x, y]], "accent"))
        return line

    def progress(self) -> str:
        total = len(self.graph.corridors)
        return f"{total - len(self.left)} of {total} edges"

    def keys(self) -> list[OfferedKey]:
        return [("arrows", "run", None), HINT, UNDO]
