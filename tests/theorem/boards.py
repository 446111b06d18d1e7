"""Seeded small boards of every awkward kind, and the known ones."""

import csv
from functools import cache
from pathlib import Path
from random import Random

import networkx as nx

from pacman_tui.maze.board import Board, Grid
from pacman_tui.maze.formats import read_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.strategy.facts import BoardFacts

DATA = Path(__file__).parent.parent / "data"


def known():
    """Each known board with its row of right answers."""
    with (DATA / "expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return [(read_board(DATA / row["file"]).board, row) for row in rows]


@cache
def studied(name):
    return BoardFacts(BoardSpec(maze=name).load().board)


def small_board(seed, most_tiles=23):
    """Corridors on a lattice, or for every third seed a blob whose junctions touch."""
    random = Random(seed)
    while True:
        width, height, tiles = (_blob if seed % 3 == 2 else _lattice)(random, most_tiles)
        if len(tiles) >= 2:
            graph = Grid(width, height, frozenset(tiles)).graph
            tiles = sorted(max(nx.connected_components(graph), key=len))
        if 2 <= len(tiles) <= most_tiles:
            pacman, *ghosts = random.sample(tiles, min(len(tiles), random.randint(2, 4)))
            dots = frozenset(tiles) - {pacman}
            return Board(width, height, frozenset(tiles), pacman, tuple(ghosts), dots)


def _lattice(random, most_tiles):
    longest = max(int(most_tiles**0.5 * 0.8), 3)
    columns, rows = random.randint(2, longest + 1), random.randint(2, longest)
    wraps = random.random() < 0.3
    density = random.uniform(0.7, 1)
    tiles = {(2 * x, 2 * y) for x in range(columns) for y in range(rows)}
    for x, y in sorted(tiles):
        if (wraps or x + 2 < 2 * columns) and random.random() < density:
            tiles.add((x + 1, y))
        if y + 2 < 2 * rows and random.random() < density:
            tiles.add((x, y + 1))
    return 2 * columns, 2 * rows, tiles


def _blob(random, most_tiles):
    longest = int(most_tiles**0.5) + 1
    width, height = random.randint(3, longest), random.randint(2, longest)
    tiles = {(x, y) for x in range(width) for y in range(height) if random.random() < 0.72}
    return width + (random.random() < 0.7), height + 1, tiles


def junctions_touch(board):
    around = board.neighbours
    return any(len(around[a]) > 2 and len(around[b]) > 2 for a, b in board.edges)
