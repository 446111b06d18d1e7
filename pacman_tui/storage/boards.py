"""Boards as stored files hold them. This never changes with the maze formats or the generators."""

import hashlib
from typing import Any

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile
from pacman_tui.storage.documents import Node

_WALL, _FLOOR, _DOT, _ENERGIZER, _HOUSE, _DOOR = _LEGEND = ("#", "_", ".", "o", "=", "-")


def fingerprint(board: Board) -> str:
    """A short name that is the same wherever the board came from. Scenery does not count."""
    parts = [(board.width, board.height)], [board.pacman], board.ghosts
    layers = map(sorted, (board.tiles, board.dots, board.energizers))
    text = "\n".join(" ".join(f"{x},{y}" for x, y in part) for part in (*parts, *layers))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def board_fields(board: Board) -> dict[str, Any]:
    rows = [[_WALL] * board.width for _ in range(board.height)]
    for mark, tiles in (
        (_HOUSE, board.house),
        (_DOOR, board.doors),
        (_FLOOR, board.tiles),
        (_DOT, board.dots),
        (_ENERGIZER, board.energizers),
    ):
        for x, y in tiles:
            rows[y][x] = mark
    return {"rows": ["".join(row) for row in rows], "pacman": board.pacman, "ghosts": board.ghosts}


def parse_stored_board(node: Node) -> Board:
    rows = node["rows"].items()
    width = len(rows[0].text()) if rows else 0
    marked: dict[str, set[Tile]] = {mark: set() for mark in _LEGEND}
    for y, row in enumerate(rows):
        if len(row.text()) != width or not marked.keys() >= set(row.text()):
            row.refuse(f"{width} of the characters {''.join(_LEGEND)}")
        for x, mark in enumerate(row.text()):
            marked[mark].add((x, y))
    board = Board(
        width,
        len(rows),
        tiles=frozenset(marked[_FLOOR] | marked[_DOT] | marked[_ENERGIZER]),
        pacman=node["pacman"].tile(),
        ghosts=node["ghosts"].tiles(),
        dots=frozenset(marked[_DOT]),
        energizers=frozenset(marked[_ENERGIZER]),
        house=frozenset(marked[_HOUSE]),
        doors=frozenset(marked[_DOOR]),
    )
    if board.pacman not in board.tiles:
        node["pacman"].refuse("an open tile")
    if not board.ghosts or board.pacman in board.ghosts or not board.tiles >= set(board.ghosts):
        node["ghosts"].refuse("open tiles other than Pac-Man's")
    if len(board.distances([board.pacman])) != len(board.tiles):
        raise InputError(f"{node.place} is not connected")
    return board
