"""Mazes made by opening walls in a grid: `perfect` ones have no loop, `braid` ones no dead end.

A *cell* is a square of the grid. It is *free* unless it is one of ``closed``, which stay solid
wall.
"""

from collections.abc import Iterable, Iterator

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.cells import Cell, Size, beside, between, centre, furnish, is_hall, tile_of
from pacman_tui.maze.generators.dice import Dice


class Carving:
    """A maze in the making. It starts as a perfect one: a spanning tree of the free cells."""

    def __init__(self, size: Size, dice: Dice, closed: frozenset[Cell]) -> None:
        self.size = size
        self.cells = [
            (x, y) for y in range(size[1]) for x in range(size[0]) if (x, y) not in closed
        ]
        self.tiles: set[Tile] = set()
        self._depth: dict[Cell, int] = {}
        self._free = set(self.cells)
        self._dice = dice
        self._carve_tree()

    def around(self, cell: Cell) -> list[Cell]:
        """The free cells next to ``cell``, with or without a wall between."""
        return [near for near in beside(cell) if near in self._free]

    def walled(self, cell: Cell) -> list[Cell]:
        return [near for near in self.around(cell) if between(cell, near) not in self.tiles]

    def exits(self, cell: Cell) -> int:
        return len(self.tiles.intersection(beside(tile_of(cell))))

    @property
    def loops(self) -> int:
        return len(self.tiles) - 2 * len(self.cells) + 1

    def open(self, cell: Cell, near: Cell) -> bool:
        """Open the wall between two cells and return True, unless 3x3 cells would have no wall."""
        self.tiles.add(between(cell, near))
        x, y = tile_of(cell)
        if any(is_hall(self.tiles, (x + dx, y + dy)) for dx in (-2, 0, 2) for dy in (-2, 0, 2)):
            self.tiles.remove(between(cell, near))
            return False
        return True

    def braid(self, short_loops: bool = False) -> None:
        """Open a wall at each dead end, and then more walls until there are two loops.

        A dead end opens into another if it can. With ``short_loops`` it closes the shortest loop
        instead, which keeps the treewidth low.
        """
        dice, depth = self._dice, self._depth
        for cell in dice.shuffled(cell for cell in self.cells if self.exits(cell) == 1):
            if self.exits(cell) > 1:
                continue
            # Of two neighbours in a depth-first tree, one is always the other's ancestor.
            rank = {
                near: abs(depth[near] - depth[cell]) if short_loops else self.exits(near)
                for near in dice.shuffled(self.walled(cell))
            }
            for near in sorted(rank, key=rank.__getitem__):
                if self.open(cell, near):
                    break
        while self.loops < 2:
            cell = dice.pick(self.cells)
            if walled := self.walled(cell):
                self.open(cell, dice.pick(walled))

    def openings(self) -> Iterator[Tile]:
        """Open the remaining walls in random order, and yield the tile of each."""
        walls = [(cell, near) for cell in self.cells for near in self.walled(cell) if cell < near]
        for cell, near in self._dice.shuffled(walls):
            if self.open(cell, near):
                yield between(cell, near)

    def _carve_tree(self) -> None:
        """Open a spanning tree by a depth-first walk, for long corridors and few dead ends."""
        trail = [self._dice.pick(self.cells)]
        self.tiles.add(tile_of(trail[0]))
        self._depth[trail[0]] = 0
        while trail:
            fresh = [near for near in self.around(trail[-1]) if near not in self._depth]
            if fresh:
                near = self._dice.pick(fresh)
                self.tiles.update((between(trail[-1], near), tile_of(near)))
                self._depth[near] = len(trail)
                trail.append(near)
            else:
                trail.pop()


def board_of(size: Size, tiles: Iterable[Tile]) -> Board:
    return furnish(size, tiles, tile_of(centre(size)))


def perfect(size: Size, dice: Dice, closed: frozenset[Cell]) -> Carving:
    if size == (1, 1):
        raise InputError("1x1 cells leave no room to play; the smallest perfect maze is 2x1")
    return Carving(size, dice, closed)


def braid(size: Size, dice: Dice, closed: frozenset[Cell], short_loops: bool = False) -> Carving:
    if (size[0] - 1) * (size[1] - 1) < 2:
        raise InputError(
            f"{size[0]}x{size[1]} cells leave no room for two loops; the smallest braid is 3x2"
        )
    carving = Carving(size, dice, closed)
    carving.braid(short_loops)
    return carving
