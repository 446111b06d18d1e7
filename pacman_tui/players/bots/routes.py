"""Ways from a tile to a dot. Each is a list of steps, empty if there is no way."""

from collections.abc import Container
from random import Random

from pacman_tui.maze.board import Board, Tile


def breadth_first(
    board: Board, start: Tile, goals: Container[Tile], blocked: Container[Tile], rng: Random
) -> list[Tile]:
    """A shortest way to one of the nearest goals."""
    came_from = {start: start}
    frontier = [start]
    while frontier:
        beyond = []
        for tile in frontier:
            for near in board.neighbours[tile]:
                if near not in came_from and near not in blocked:
                    came_from[near] = tile
                    beyond.append(near)
        if found := [tile for tile in beyond if tile in goals]:
            steps = [rng.choice(found)]
            while came_from[steps[-1]] != start:
                steps.append(came_from[steps[-1]])
            return steps[::-1]
        frontier = beyond
    return []
