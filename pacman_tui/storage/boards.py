"""Boards as stored files hold them. This never changes with the maze formats or the generators."""

import hashlib
from typing import Any

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Edge
from pacman_tui.maze.formats.sketch import marked, paint
from pacman_tui.storage.documents import Node

_LEGEND = "#_.o=-"
"""Wall, floor, dot, energizer, house and door."""


def fingerprint(board: Board) -> str:
    """A short name that is the same wherever the board came from. Scenery does not count."""
    parts = [(board.width, board.height)], [board.pacman], board.ghosts
    layers = map(sorted, (board.tiles, board.dots, board.energizers))
    text = "\n".join(" ".join(f"{x},{y}" for x, y in part) for part in (*parts, *layers))
    if edges := _edge_fields(board):
        text += str(edges)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def board_fields(board: Board) -> dict[str, Any]:
    layers = board.tiles, board.dots, board.energizers, board.house, board.doors
    rows = paint(board, dict(zip(_LEGEND[1:], layers, strict=True)))
    fields = {"rows": rows, "pacman": board.pacman, "ghosts": board.ghosts, **_edge_fields(board)}
    return fields | {"names": board.names} if board.names else fields


def _edge_fields(board: Board) -> dict[str, list[Edge]]:
    """Most boards have neither field."""
    edges = {"cuts": board.cuts, "links": board.links}
    return {name: sorted(pairs) for name, pairs in edges.items() if pairs}


def _edges(node: Node) -> frozenset[Edge]:
    pairs = [] if node.value is None else node.items()
    for pair in pairs:
        if len(pair.tiles()) != 2:
            pair.refuse("two tiles")
    return frozenset((one, other) for one, other in map(Node.tiles, pairs))


def parse_stored_board(node: Node) -> Board:
    rows = [row.text() for row in node["rows"].items()]
    width = len(rows[0]) if rows else 0
    for row in node["rows"].items():
        if len(row.text()) != width or not set(_LEGEND) >= set(row.text()):
            row.refuse(f"{width} of the characters {_LEGEND}")
    floor, dots, energizers, house, doors = marked(rows, _LEGEND[1:])
    tiles, pacman, ghosts = floor | dots | energizers, node["pacman"].tile(), node["ghosts"].tiles()
    if not ghosts:
        node["ghosts"].refuse("open tiles other than Pac-Man's")
    contents = tiles, pacman, ghosts, dots, energizers, house, doors
    cuts, links = _edges(node["cuts"]), _edges(node["links"])
    names = tuple(name.label() for name in node["names"].items()) if node["names"].value else ()
    try:
        return Board(width, len(rows), *contents, names, cuts=cuts, links=links)
    except InputError as error:
        raise InputError(f"{node.place}: {error}") from None
