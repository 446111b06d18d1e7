"""Figures three rows high, which overhang a corridor's thin walls by half a cell each way."""

from typing import NamedTuple

from pacman_tui.maze.board import Direction
from pacman_tui.ui.draw.profile import TerminalProfile

UP, LEFT, DOWN, RIGHT = Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT
SOLID = "─▐▌▀▃▄▆▙▟▗▖"


class GlyphArt(NamedTuple):
    """The figures for one set of characters. Bars part a picture's rows, and a space is a hole.

    A character of the middle row that is not in `SOLID` is cut out of the body, and so is a block
    in the bottom row. That leaves no seam where a font's blocks stop short of the cell's top.
    """

    dome: str
    skirts: tuple[str, str, str]
    """Standing, and the two of a walk."""
    hollow: str
    """A frightened ghost round its face, where there is no colour."""
    bites: dict[Direction, tuple[str, str]]
    """Pac-Man with his mouth ajar, and wide."""
    shut: str
    dying: tuple[str, ...]
    burst: str


_FINE = GlyphArt(
    "▂▃▂",
    ("▟▄▙", "▟▟▟", "▙▙▙"),
    "┌─┐|{}|└┴┘",
    {
        RIGHT: (" ▃▄▃ |▐██◄ | ▅▄▅ ", " ▃▄▃ |▐█◄  | ▅▄▅ "),
        LEFT: (" ▃▄▃ | ►██▌| ▅▄▅ ", " ▃▄▃ |  ►█▌| ▅▄▅ "),
        UP: (" ▃ ▃ |▐█▆█▌| ▅▄▅ ", " ▂ ▂ |▐█▄█▌| ▅▄▅ "),
        DOWN: (" ▃▄▃ |▐█▂█▌| ▅ ▅ ", " ▃▄▃ |▐█▀█▌| ▆ ▆ "),
    },
    " ▃▄▃ |▐███▌| ▅▄▅ ",
    ("     |▐▙▃▟▌| ▅▄▅ ", "     |▗▄▃▄▖| ▅▄▅ ", "     | ▃▃▃ | ▅▄▅ ", "     |  ▃  | ▆▄▆ "),
    "\\ │ /|─   ─|/ │ \\",
)
_COARSE = _FINE._replace(
    dome="▄▄▄",
    skirts=("▄ ▄", "▄ ▄", "▄ ▄"),
    bites={
        RIGHT: (" ▄▄▄ |▐██◄ | ▄▄▄ ", " ▄▄▄ |▐█◄  | ▄▄▄ "),
        LEFT: (" ▄▄▄ | ►██▌| ▄▄▄ ", " ▄▄▄ |  ►█▌| ▄▄▄ "),
        UP: (" ▄ ▄ |▐█▄█▌| ▄▄▄ ", " ▄ ▄ |▐█ █▌| ▄▄▄ "),
        DOWN: (" ▄▄▄ |▐█▀█▌| ▄ ▄ ", " ▄▄▄ |▐█ █▌| ▄ ▄ "),
    },
    shut=" ▄▄▄ |▐███▌| ▄▄▄ ",
    dying=(" ▄ ▄ |▐█ █▌| ▄▄▄ ", "     |▐▄ ▄▌| ▄▄▄ ", "     |     | ▄▄▄ ", "     |     |  ▄  "),
)
_ASCII = _FINE._replace(
    dome=".-.",
    skirts=("^^^", "/\\/", "\\/\\"),
    hollow=".-.|{}|' '",
    bites={
        RIGHT: ("   |('=|   ", "   |('<|   "),
        LEFT: ("   |=')|   ", "   |>')|   "),
        UP: ("   |(v)|   ", "   |(V)|   "),
        DOWN: ("   |(n)|   ", "   |(^)|   "),
    },
    shut="   |(-)|   ",
    dying=("   |(V)|   ", "   |\\_/|   ", "   |._.|   ", "   | . |   "),
)

VAPOUR = "'''"
"""What a ghost in the air has for a skirt."""
EYES = {None: "●█●", LEFT: "●●█", RIGHT: "█●●", UP: "▲█▲", DOWN: "▼█▼"}


def art_for(profile: TerminalProfile) -> GlyphArt:
    return _ASCII if profile.ascii_only else _COARSE if profile.console_font else _FINE
