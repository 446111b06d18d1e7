"""Every colour in the game by name, and what each becomes on the user's terminal.

Such a name is a *tone*. All are from the 256-colour table: it is half as many bytes to send as RGB,
and multiplexers such as GNU screen pass it on.
"""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.color import Color
from rich.style import Style

Colours = Literal["256", "16", "none"]


class Shades(NamedTuple):
    """One tone on a dark and on a light background, with 256 colours and with 16."""

    dark: int
    light: int
    dark16: int
    light16: int
    plain: str = ""
    """The attribute that stands in for it where there is no colour."""


SOLIDS = {
    "text": Shades(254, 234, 7, 0),
    "bright": Shades(231, 16, 15, 0, "bold"),
    "muted": Shades(247, 241, 7, 8),
    "faint": Shades(241, 247, 8, 7, "dim"),
    "rule": Shades(238, 251, 8, 7, "dim"),
    "accent": Shades(81, 25, 14, 4, "bold"),
    "good": Shades(84, 28, 10, 2),
    "bad": Shades(203, 160, 9, 1, "bold"),
    "warn": Shades(215, 130, 3, 5),
    "white": Shades(231, 189, 15, 15),
    "black": Shades(16, 16, 0, 0),
    # The board. Outside the territory, walls and dots are "far".
    "wall": Shades(33, 27, 12, 4),
    "territory": Shades(33, 27, 15, 4, "bold"),
    "wall-far": Shades(60, 245, 12, 8),
    "door": Shades(218, 169, 13, 5),
    "dot": Shades(223, 130, 7, 0),
    "dot-far": Shades(245, 244, 8, 8, "dim"),
    "bag": Shades(231, 16, 15, 0, "bold"),
    "gap": Shades(46, 28, 10, 2, "bold"),
    "haven": Shades(84, 28, 10, 2, "bold"),
    "reachable": Shades(186, 136, 3, 3),
    # The figures.
    "pacman": Shades(226, 136, 11, 3, "bold"),
    "pacman-body": Shades(226, 178, 11, 3, "bold"),
    "frightened": Shades(21, 20, 4, 12),
    "pupil": Shades(19, 19, 4, 4),
    "green": Shades(34, 28, 2, 2),
    "red": Shades(196, 160, 9, 9),
    "pink": Shades(213, 163, 13, 13),
    "cyan": Shades(44, 31, 6, 6),
    "orange": Shades(208, 166, 1, 1),  # the nearest of the 16 would be Pac-Man's yellow
    "violet": Shades(135, 92, 5, 5),
    "silver": Shades(248, 239, 7, 8),
    "brown": Shades(137, 94, 3, 0),
    # Zones, and the branches of a tree.
    "zone-0": Shades(35, 28, 10, 2),
    "zone-1": Shades(204, 161, 9, 1),
    "zone-2": Shades(39, 31, 14, 6),
    "zone-3": Shades(178, 100, 3, 3),
    "zone-4": Shades(141, 91, 13, 5),
    "zone-5": Shades(123, 30, 7, 8),
    "zone-6": Shades(209, 166, 1, 9),
    "zone-7": Shades(63, 26, 12, 4),
}
"""Tones for text, lines and sprites. Without colour, a cell filled with one is in reverse video."""

GROUNDS = {"background": Shades(16, 231, 0, 15), "surface": Shades(234, 255, 0, 15)}
"""Tones that lie behind things."""


@dataclass(frozen=True)
class TerminalProfile:
    """A terminal's characters, colours and background, and whether anything may flash on it."""

    ascii_only: bool = False
    colours: Colours = "256"
    light: bool = False
    flashing: bool = True

    @classmethod
    def detect(
        cls, ascii_only: bool = False, environ: Mapping[str, str] = os.environ
    ) -> "TerminalProfile":
        """Read the terminal's abilities and the user's wishes from the environment."""
        theme = environ.get("PACMAN_TUI_THEME", "").lower()
        if theme not in ("light", "dark"):
            background = environ.get("COLORFGBG", "").rpartition(";")[2]
            theme = "light" if background in ("7", "15") else "dark"
        return cls(ascii_only, _colours(environ), theme == "light")

    @property
    def many_colours(self) -> bool:
        """Whether the terminal has enough colours to give each ghost and marked area its own."""
        return self.colours == "256"

    @property
    def blocks(self) -> bool:
        """Whether pictures can be made of coloured half blocks."""
        return not self.ascii_only and self.colours != "none"

    def colour(self, tone: str) -> Color:
        shades = SOLIDS.get(tone) or GROUNDS[tone]
        if self.many_colours:
            return Color.from_ansi(shades.light if self.light else shades.dark)
        return Color.from_ansi(shades.light16 if self.light else shades.dark16)

    def style(self, tone: str | None, on: str = "background", bold: bool = False) -> Style:
        """The style of text in one tone on another. Blanks need no tone of their own."""
        return _style(self, tone, on, bold)

    def parse(self, name: str) -> Style:
        """The style with a name such as "muted", "on surface" or "bold background on bag"."""
        return _parse(self, name)


def _colours(environ: Mapping[str, str]) -> Colours:
    """The terminal's colours. Inside GNU screen (``STY``), ``COLORTERM`` is stale, so ignored."""
    if environ.get("NO_COLOR"):
        return "none"
    rgb = environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit")
    named = environ.get("TERM", "").lower().endswith(("256color", "kitty"))
    return "256" if named or (rgb and "STY" not in environ) or sys.platform == "win32" else "16"


@lru_cache(maxsize=2048)
def _parse(profile: TerminalProfile, name: str) -> Style:
    front, _, on = f" {name}".partition(" on ")
    tone, plain = front.replace("not bold", "").replace("bold", "").strip(), "not bold" in front
    style = _style(profile, tone or None, on or "background", "bold" in front and not plain)
    return style + Style(bold=False) if plain else style


@lru_cache(maxsize=2048)
def _style(profile: TerminalProfile, tone: str | None, on: str, bold: bool) -> Style:
    if profile.colours != "none":
        # Many terminals show bold as a brighter one of the 16, which turns black text grey.
        bold = bold and (profile.many_colours or not (profile.light or on in SOLIDS))
        colour = profile.colour(tone) if tone else None
        return Style(color=colour, bgcolor=profile.colour(on), bold=bold or None)
    if on in SOLIDS:
        return Style(reverse=True, bold=bold or None)
    plain = SOLIDS[tone].plain if tone and tone in SOLIDS else ""
    return Style(bold=bold or plain == "bold" or None, dim=plain == "dim" or None)
