"""Questions about a board that a person's move raises."""

from collections.abc import Collection, Iterable, Mapping

from pacman_tui.game.state import State
from pacman_tui.maze.board import Board, Direction, Tile, reading_order


def nearest_toward(here: Tile, way: Direction, places: Iterable[Tile]) -> Tile:
    """Where a cursor jumps to, over any wall. It stays if nothing lies that way."""
    dx, dy = way.value

    def ahead(tile: Tile) -> int:
        return (tile[0] - here[0]) * dx + (tile[1] - here[1]) * dy

    def remoteness(tile: Tile) -> tuple[int, tuple[int, int]]:
        aside = abs((tile[0] - here[0]) * dy + (tile[1] - here[1]) * dx)
        return ahead(tile) + 2 * aside, reading_order(tile)

    return min((tile for tile in places if ahead(tile) > 0), key=remoteness, default=here)


def steps_to(board: Board, tile: Tile, reach: dict[Tile, int]) -> tuple[Tile, ...]:
    """A shortest run to a tile, given the steps to every tile in reach."""
    return tuple(board.descend(tile, reach)[-2::-1])


def territory(board: Board, pacman: Tile, ghosts: Collection[Tile]) -> frozenset[Tile]:
    """The part of the board that ghosts standing on these tiles leave to Pac-Man."""
    return frozenset(board.distances([pacman], ghosts))


def guards(board: Board, pacman: Tile, ghosts: Mapping[int, Tile]) -> list[int]:
    """Of these standing ghosts, those that would open a way out of his territory by lifting off.

    Of several on one tile, only the first counts.
    """
    inside = territory(board, pacman, set(ghosts.values()))
    first = {tile: ghost for ghost, tile in reversed(list(ghosts.items()))}
    return sorted(
        ghost
        for tile, ghost in first.items()
        if any(near in inside for near in board.neighbours[tile])
        and any(near not in inside and near not in first for near in board.neighbours[tile])
    )


def staying(state: State) -> dict[int, Tile]:
    """The ghosts that have announced no move, with their tiles."""
    moves = enumerate(zip(state.ghosts, state.announced or state.ghosts, strict=True))
    return {ghost: here for ghost, (here, there) in moves if here == there}
