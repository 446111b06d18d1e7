"""Applies a `TerminalProfile` to a whole Textual app."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from rich.cells import cell_len
from rich.color import ColorType
from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.dom import DOMNode
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

from pacman_tui.ui.draw.profile import TerminalProfile

_NAME = "pacman"
_ASCII = dict(zip("★☆■○·•●▲▼◄►←→↑↓×…–—─━═│┃║▌▐▀▄█", '*.#o.*O^v<><>^vx.----=|||||"_#', strict=True))
_SIXTEEN = (
    *("#000000", "#aa0000", "#00aa00", "#aa5500", "#0000aa", "#aa00aa", "#00aaaa", "#aaaaaa"),
    *("#555555", "#ff5555", "#55ff55", "#ffff55", "#5555ff", "#ff55ff", "#55ffff", "#ffffff"),
)
"""The colours that Rich turns into exactly the 16 standard codes."""


@lru_cache(maxsize=1024)
def _ascii_for(character: str) -> str:
    """A stand-in of the same width."""
    if character in _ASCII:
        return _ASCII[character]
    if "\u2500" <= character <= "\u257f":
        return "+"
    if "\u2580" <= character <= "\u259f":
        return "#"
    base = unicodedata.normalize("NFKD", character)[0]
    return (base if base.isascii() else "?") * cell_len(character)


class _AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(_ascii_for, segment.text)), segment.style)
            for segment in segments
        ]


def _theme(profile: TerminalProfile) -> Theme:
    def css(tone: str) -> str:
        colour = profile.colour(tone)
        if colour.type == ColorType.STANDARD and colour.number is not None:
            return _SIXTEEN[colour.number]
        return colour.get_truecolor().hex

    return Theme(
        name=_NAME,
        primary=css("wall"),
        secondary=css("territory"),
        accent=css("accent"),
        success=css("good"),
        warning=css("warn"),
        error=css("bad"),
        foreground=css("text"),
        background=css("background"),
        surface=css("surface"),
        panel=css("surface"),
        dark=not profile.light,
        variables={"tone-pacman": css("pacman")},
    )


class ThemedApp(App[None]):
    """An app in the game's colours, whose every cell keeps within what its `profile` allows."""

    CSS_PATH = Path(__file__).with_name("app.tcss")

    def __init__(self, profile: TerminalProfile | None = None) -> None:
        self.profile = profile or TerminalProfile.detect()
        self._profile_filters: list[LineFilter] = []
        if self.profile.ascii_only:
            self._profile_filters.append(_AsciiOnly())
        if self.profile.colours == "none":
            self._profile_filters.append(NoColor())
        super().__init__()
        theme = _theme(self.profile)
        self.register_theme(theme)
        self.set_reactive(App.theme, theme.name)  # before the first frame, so no restyling
        self.stylesheet.set_variables(self.get_css_variables())

    def get_css_variables(self) -> dict[str, str]:
        """Those of the theme that Textual starts with are never used, and take a while."""
        return super().get_css_variables() if self.theme == _NAME else {}

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual's own filters would turn the 16 colours into RGB, and NO_COLOR into greys."""
        return self._profile_filters


def profile_of(node: DOMNode) -> TerminalProfile:
    app = node.app
    return app.profile if isinstance(app, ThemedApp) else TerminalProfile()
