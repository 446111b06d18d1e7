"""The words round a board: a top line, the sections of a side panel, and a status line.

Text is Rich's, and its styles name tones, such as "bold bad". A string is never read as markup.
The classes are not frozen, as making frozen ones would delay the first frame.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text, TextType

if TYPE_CHECKING:
    from pacman_tui.game.state import State
    from pacman_tui.maze.board import Tile
    from pacman_tui.strategy.haven.haven import Haven
    from pacman_tui.strategy.intent import BagTree, Intent
    from pacman_tui.treewidth.bounds import Bounds

NARROWEST_PANEL = 36


class Window(NamedTuple):
    """The terminal's size, in columns and rows."""

    width: int
    height: int

    @property
    def has_panel(self) -> bool:
        return self.width >= 62

    @property
    def roomy(self) -> bool:
        """Whether the panel has the rows for a blank line between its sections."""
        return self.height >= 32

    @property
    def board_room(self) -> tuple[int, int]:
        """The most columns and rows that a board can have, between the three bars."""
        return self.width - NARROWEST_PANEL * self.has_panel, self.height - 3


@dataclass
class Words:
    """Wrapped text, under a heading if it has a title."""

    text: TextType
    title: str = ""
    rows: int | None = None
    """The text takes just this many rows, so that what is below it never jumps."""
    shorter: TextType = ""
    """Shown instead when the text would not fit its rows."""


@dataclass
class Odds:
    """The number of ghosts against the board's threshold."""

    ghosts: int
    threshold: Bounds | None
    verdict: TextType | None = None
    """What that means for this game. None says what holds at every speed."""
    note: str = ""


@dataclass
class Bags:
    """The tree of bags, in the rows that the other sections leave."""

    tree: BagTree | None
    node: int | None = None
    """The ghosts' bag, in which ``intent`` and ``ghosts`` show who holds what."""
    labels: Mapping[Tile, str] = field(default_factory=dict)
    """With none, the tree is only a shape."""
    empty: str = "These ghosts follow no tree."
    intent: Intent | None = None
    ghosts: Sequence[Tile] = ()
    branches: Mapping[int, str] = field(default_factory=dict)
    """A tone for each neighbour of the bag in view, and for all the bags beyond it."""
    cursor: int | None = None
    """The bag in view, if that is not the ghosts'."""


@dataclass
class Zones:
    """A haven's zones, each with its neighbours, in the rows that the other sections leave."""

    haven: Haven
    state: State


@dataclass
class Countdown:
    """A few words, and a bar that is this share full."""

    text: TextType = ""
    share: float | None = None


@dataclass
class Space:
    """A blank row, if there is one to spare."""


@dataclass
class Drawing:
    """Lines that a mode lays out itself, given the columns and rows that the others leave."""

    draw: Callable[[int, int], list[Text]]


Section = Words | Drawing | Odds | Bags | Zones | Countdown | Space


@dataclass
class Page:
    """All the words on a screen but for its keys."""

    heading: TextType = ""
    tally: TextType = ""
    """The right of the top line."""
    panel: Sequence[Section] = ()
    status: TextType = ""
    aside: TextType = ""
    """The right of the status line."""
    captions: Sequence[TextType] = ()
    """With two scenes side by side there is no panel, and each has one of these."""
    as_graph: bool = False
    """The maze is drawn as its graph of junctions."""


def link(text: Text, target: int | str) -> Text:
    """Text on which a click passes ``target`` to `Mode.follow`."""
    return text.on(click=f"follow({target!r})")


def printable(words: TextType, line_break: str = " ") -> Text:
    """A copy with no control characters, and with its style as a span, which `==` compares."""
    text = Text.assemble(words)
    if not text.plain.isprintable():
        signs = (line_break if c == "\n" else c if c.isprintable() else "?" for c in text.plain)
        text.plain = "".join(signs)
    return text


def clip(words: TextType, width: int) -> Text:
    """One line, ending in dots if it had to be cut to the width."""
    line = printable(words if width > 0 else "")
    line.truncate(max(width, 1), overflow="ellipsis")
    return line


def centred(words: TextType, width: int) -> Text:
    line = clip(words, width)
    line.align("center", width)
    return line


def spread(left: TextType, right: TextType, width: int) -> Text:
    """One line with something at each end. The left is cut first."""
    end = clip(right, width)
    start = clip(left, width - end.cell_len - (2 if end else 0))
    return Text.assemble(start, " " * (width - start.cell_len - end.cell_len), end)


def heading(title: str, width: int, aside: str = "") -> Text:
    """A title, a rule across the panel, and perhaps a few words at its end."""
    start, end = clip(Text(title, "bold accent"), width), f" {aside}".rstrip()
    if start.cell_len + len(end) + 1 > width:
        end = ""
    rule = " " + "─" * (width - start.cell_len - len(end) - 1)
    return Text.assemble(start, (rule, "rule"), (end, "muted"))


def meter(fraction: float, width: int, tone: str = "accent") -> Text:
    """A progress bar."""
    full = round(min(max(fraction, 0), 1) * width)
    return Text.assemble(("═" * full, f"bold {tone}"), ("·" * (width - full), "faint"))
