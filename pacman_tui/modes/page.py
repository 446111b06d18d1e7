"""The words round a board: a top line, the sections of a side panel, and a status line.

Text is Rich's, styled by tones (the game's colour names), as in "bold bad". Strings are not markup.
The classes are not frozen, as making frozen ones would delay the first frame.
A bag is a set of junctions for the ghosts to stand on; they move through a tree of bags.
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
        """The columns and rows left for a board by the panel and the top, status and key lines."""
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
    """A section that compares the ghosts with the threshold: the fewest that always win."""

    ghosts: int
    threshold: Bounds | None
    verdict: TextType | None = None
    """A sentence on who wins this game. None gives a default that is true at every speed."""
    note: str = ""


@dataclass
class Bags:
    """A section that draws the tree of bags, in the rows that the other sections leave."""

    tree: BagTree | None
    node: int | None = None
    """The index of the ghosts' bag. ``intent`` (their plan) and ``ghosts`` say who is where."""
    labels: Mapping[Tile, str] = field(default_factory=dict)
    """Each junction's letter. If there are none, the bags are drawn without letters."""
    empty: str = "These ghosts follow no tree."
    intent: Intent | None = None
    ghosts: Sequence[Tile] = ()
    branches: Mapping[int, str] = field(default_factory=dict)
    """A tone for each neighbour of the bag in view, and for all the bags beyond it."""
    cursor: int | None = None
    """The index of the bag in view, which is framed. None stands for the ghosts' bag."""


@dataclass
class Zones:
    """A section that lists the zones (patches of board) between which Pac-Man can flee forever."""

    haven: Haven
    state: State


@dataclass
class Countdown:
    """A section of one line: some text, and a progress bar filled to ``share``, from 0 to 1."""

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
    """The text at the right end of the top line, such as the score."""
    panel: Sequence[Section] = ()
    status: TextType = ""
    aside: TextType = ""
    """The text at the right end of the status line."""
    captions: Sequence[TextType] = ()
    """A caption for each of two boards shown side by side. There is then no panel."""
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
