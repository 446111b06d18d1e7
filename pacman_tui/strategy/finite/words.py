"""Moves and numbers as a player would say them."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from pacman_tui.maze.board import Board, Tile

_LONGEST_SPELLED = 3


def heading(board: Board, start: Tile, end: Tile) -> str:
    direction = board.direction(start, end)
    assert direction is not None
    return direction.name.lower()


def going(board: Board, start: Tile, steps: Sequence[Tile]) -> str:
    """Such as "standing still", "going left 2, then up 1" or "going up on a run of 14 tiles"."""
    if not steps:
        return "standing still"
    headings = [heading(board, *step) for step in pairwise((start, *steps))]
    legs = [f"{way} {len(list(run))}" for way, run in groupby(headings)]
    if len(legs) > _LONGEST_SPELLED:
        return f"going {headings[0]} on a run of {len(steps)} tiles"
    return "going " + ", then ".join(legs)
