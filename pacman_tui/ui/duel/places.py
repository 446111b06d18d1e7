"""Questions about a board that a person's move raises."""

from collections.abc import Collection, Iterable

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


def territory(board: Board, pacman: Tile, ghosts: Collection[Tile]) -> frozenset[Tile]:
    """The part of the board that ghosts standing on these tiles leave to Pac-Man."""
    return frozenset(board.distances([pacman], ghosts))


def guards(board: Board, pacman: Tile, ghosts: tuple[Tile, ...]) -> list[int]:
    """The ghosts that cannot lift off without opening his territory. Two on a tile count once."""
    inside = territory(board, pacman, ghosts)
    return [
        ghost
        for ghost, tile in enumerate(ghosts)
        if ghosts.index(tile) == ghost and not inside.isdisjoint(board.neighbours[tile])
    ]
