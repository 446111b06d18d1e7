"""The names, signs and tones (names of theme colours) of ghosts, directions and zones.

A zone is one of the patches of the board between which Pac-Man dodges the ghosts.
"""

from collections.abc import Sequence

from rich.text import Text

from pacman_tui.maze.board import Board, Direction
from pacman_tui.plural import count

GHOSTS = ("red", "pink", "cyan", "orange", "violet", "silver", "brown")
"""The ghosts' colours. Green is kept for an unguarded exit, and blue for a frightened ghost."""
ZONE_TONES = 8
ARROWS = {Direction.UP: "▲", Direction.LEFT: "◄", Direction.DOWN: "▼", Direction.RIGHT: "►"}
ZONE_SIGNS = "1234567890abcdefghij"


def ghost_tone(ghost: int) -> str:
    return GHOSTS[ghost % len(GHOSTS)]


def ghost_name(ghost: int) -> str:
    """A ghost's name: its colour, numbered once the colours have all been used ("red", "red 2")."""
    lap = ghost // len(GHOSTS)
    return f"{ghost_tone(ghost)} {lap + 1}" if lap else ghost_tone(ghost)


def ghost_label(ghost: int) -> Text:
    """The ghost's name in its colour."""
    return Text(ghost_name(ghost), f"bold {ghost_tone(ghost)}")


def listed(items: Sequence[str | Text], last: str = "and") -> Text:
    """The items joined as in "A, B and C", with the word ``last`` before the final one."""
    line: list[str | Text] = []
    for index, item in enumerate(items):
        line += ["" if not index else f" {last} " if index == len(items) - 1 else ", ", item]
    return Text.assemble(*line)


def extent(board: Board, tiles: int) -> str:
    """A size in words, such as "3 tiles", or "3 vertices" if the board is a graph."""
    if not board.names:
        return count(tiles, "tile")
    return "1 vertex" if tiles == 1 else f"{tiles:,} vertices"


def zone_tone(zone: int) -> str:
    return f"zone-{zone % ZONE_TONES}"


def zone_sign(zone: int) -> str:
    return ZONE_SIGNS[zone % len(ZONE_SIGNS)]
