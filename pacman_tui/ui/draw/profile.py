"""What the terminal can show, and so what each tone becomes."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rich.color import Color
from rich.style import Style

from pacman_tui.ui.draw.palette import GROUNDS, SOLIDS, TRUE_COLOURS

Colours = Literal["true", "256", "16", "none"]


@dataclass(frozen=True)
class TerminalProfile:
    """A terminal's characters, colours and background."""

    ascii_only: bool = False
    colours: Colours = "true"
    light: bool = False
    console_font: bool = False
    """The font has half blocks but no finer ones, and no heavy lines."""

    @classmethod
    def detect(
        cls, ascii_only: bool = False, environ: Mapping[str, str] = os.environ
    ) -> "TerminalProfile":
        """Read the terminal's abilities and the user's wishes from the environment."""
        theme = environ.get("PACMAN_TUI_THEME", "").lower()
        if theme not in ("light", "dark"):
            background = environ.get("COLORFGBG", "").rpartition(";")[2]
            theme = "light" if background in ("7", "15") else "dark"
        return cls(ascii_only, _colours(environ), theme == "light", environ.get("TERM") == "linux")

    @property
    def washes(self) -> bool:
        """Whether there are colours enough to shade the floor, and to know a ghost by its own."""
        return self.colours in ("true", "256")

    @property
    def blocks(self) -> bool:
        """Whether pictures can be made of coloured half blocks."""
        return not self.ascii_only and self.colours != "none"

    def colour(self, tone: str) -> Color:
        shades = SOLIDS.get(tone) or GROUNDS[tone]
        if self.colours == "true" and tone in TRUE_COLOURS:
            return Color.parse(TRUE_COLOURS[tone][self.light])
        if self.washes:
            return Color.from_ansi(shades.light if self.light else shades.dark)
        return Color.from_ansi(shades.light16 if self.light else shades.dark16)

    def style(self, tone: str | None, on: str = "background", bold: bool = False) -> Style:
        """The style of text in one tone on another. Blanks need no tone of their own."""
        return _style(self, tone, on, bold)

    def parse(self, name: str) -> Style:
        """The style with a name such as "muted", "on surface" or "bold background on bag"."""
        return _parse(self, name)


def _colours(environ: Mapping[str, str]) -> Colours:
    """The same judgement as Rich makes when it writes the escape codes."""
    if environ.get("NO_COLOR"):
        return "none"
    if environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return "true"
    if sys.platform == "win32":
        return "true"
    return "256" if environ.get("TERM", "").lower().endswith(("256color", "kitty")) else "16"


@lru_cache(maxsize=2048)
def _parse(profile: TerminalProfile, name: str) -> Style:
    front, _, on = f" {name}".partition(" on ")
    tone = front.replace("bold", "").strip()
    return _style(profile, tone or None, on or "background", "bold" in front)


@lru_cache(maxsize=2048)
def _style(profile: TerminalProfile, tone: str | None, on: str, bold: bool) -> Style:
    if profile.colours != "none":
        # Many terminals show bold as a brighter one of the 16, which turns black text grey.
        bold = bold and (profile.washes or not (profile.light or on in SOLIDS))
        colour = profile.colour(tone) if tone else None
        return Style(color=colour, bgcolor=profile.colour(on), bold=bold or None)
    if on in SOLIDS:
        return Style(reverse=True, bold=bold or None)
    plain = SOLIDS[tone].plain if tone and tone in SOLIDS else ""
    return Style(bold=bold or plain == "bold" or None, dim=plain == "dim" or None)
