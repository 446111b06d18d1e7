"""What ghosts, zones and directions are called, in captions and on the board alike."""

from rich.text import Text

from pacman_tui.maze.board import Direction

GHOSTS = ("red", "pink", "cyan", "orange", "green", "violet", "silver", "teal", "brown", "lime")
ZONE_TONES = 8
ARROWS = {Direction.UP: "▲", Direction.LEFT: "◄", Direction.DOWN: "▼", Direction.RIGHT: "►"}
_ZONE_SIGNS = "1234567890"


def ghost_tone(ghost: int) -> str:
    return GHOSTS[ghost % len(GHOSTS)]


def ghost_name(ghost: int) -> str:
    """The colour's name, with a number once the colours have all been used: "red", "red 2"."""
    lap = ghost // len(GHOSTS)
    return f"{ghost_tone(ghost)} {lap + 1}" if lap else ghost_tone(ghost)


def ghost_label(ghost: int) -> Text:
    """The ghost's name in its colour."""
    return Text(ghost_name(ghost), f"bold {ghost_tone(ghost)}")


def zone_tone(zone: int) -> str:
    return f"zone-{zone % ZONE_TONES}"


def zone_sign(zone: int) -> str:
    return _ZONE_SIGNS[zone % len(_ZONE_SIGNS)]
