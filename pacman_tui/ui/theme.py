"""Applies a `TerminalProfile` and the player's preferences to a whole Textual app."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len
from rich.color import ColorType
from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.dom import DOMNode
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.internals import CatchingApp

if TYPE_CHECKING:
    from pacman_tui.storage.preferences import Preferences

_NAME = "pacman"
_SETTLED = 0.3
"""Seconds after which starting up is over."""
_ASCII = dict(zip("■○·•●▲▼◄►←→↑↓×…–—─═│║▌▐▀▄█", '#o..O^v<><>^vx.---=||||"_#', strict=True))
_SIXTEEN = (
    *("#000000", "#aa0000", "#00aa00", "#aa5500", "#0000aa", "#aa00aa", "#00aaaa", "#aaaaaa"),
    *("#555555", "#ff5555", "#55ff55", "#ffff55", "#5555ff", "#ff55ff", "#55ffff", "#ffffff"),
)
"""The colours that Rich turns into exactly the 16 standard codes."""


@lru_cache(maxsize=1024)
def _ascii_for(character: str) -> str:
    """An ASCII stand-in for a character, of the same width."""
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


@lru_cache(maxsize=4)
def _filters(profile: TerminalProfile) -> list[LineFilter]:
    wanted = (_AsciiOnly(), profile.ascii_only), (NoColor(), profile.colours == "none")
    return [line_filter for line_filter, applies in wanted if applies]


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


class ThemedApp(CatchingApp):
    """An app in the game's colours, whose every cell keeps within what its `profile` allows."""

    CSS_PATH = Path(__file__).with_name("app.tcss")

    def __init__(self, profile: TerminalProfile | None = None) -> None:
        self.profile = profile or TerminalProfile.detect()
        self.flags: dict[str, bool] = {}
        """The preferences that the command line gave."""
        self.room: Callable[[], float] = lambda: math.inf
        """The bytes that can be sent now, without the terminal falling behind."""
        super().__init__()
        theme = _theme(self.profile)
        self.register_theme(theme)
        self.set_reactive(App.theme, theme.name)  # before the first frame, so no restyling
        self.stylesheet.set_variables(self.get_css_variables())

    @cached_property
    def preferences(self) -> Preferences:
        """The stored preferences with `flags` applied. They are read after the first frame."""
        from pacman_tui.storage import preferences

        return replace(preferences.load(self.notice), **self.flags)

    def prefer(self, **changes: bool) -> None:
        """Change some preferences, and remember them."""
        from pacman_tui.storage import preferences

        self.preferences = replace(self.preferences, **changes)
        if changes:
            preferences.save(self.preferences, self.notice)
        if self.preferences.flashing != self.profile.flashing:
            self.change_profile(flashing=self.preferences.flashing)

    def on_ready(self) -> None:
        self.set_timer(0.001 if self.flags else _SETTLED, lambda: self.prefer(**self.flags))

    def notice(self, text: str) -> None:
        """Show a line for a few seconds, as plain text."""
        self.notify(text, markup=False)

    def change_profile(self, **changes: Any) -> None:
        self.profile = replace(self.profile, **changes)
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()

    def get_css_variables(self) -> dict[str, str]:
        """The CSS variables. Those of Textual's initial theme are skipped, as slow and unused."""
        return super().get_css_variables() if self.theme == _NAME else {}

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The profile's output filters.

        Textual's own would turn 16 colours into RGB, and draw in greys if NO_COLOR is set.
        """
        return _filters(self.profile)


def profile_of(node: DOMNode) -> TerminalProfile:
    app = node.app
    return app.profile if isinstance(app, ThemedApp) else TerminalProfile()


def room_of(node: DOMNode) -> float:
    """How many bytes the widget ``node`` may send now without the terminal falling behind."""
    app = node.app
    return app.room() if isinstance(app, ThemedApp) else math.inf
