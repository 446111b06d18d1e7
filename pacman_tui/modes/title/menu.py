"""The title screen's menus: their rows, the help for each, and how they are laid out.

A row is either an `Entry`, which opens a game or a page, or a dial, which changes one setting.
"""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rich.text import Text

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import (
    CampaignOptions,
    DailyOptions,
    EditOptions,
    LadderOptions,
    LearnOptions,
    Options,
    WatchOptions,
)
from pacman_tui.modes.outlook import show_hunter, show_pacman, show_speed
from pacman_tui.modes.page import centred, heading, link, spread
from pacman_tui.modes.title.choices import MODES, ChoiceName, Choices
from pacman_tui.players.roster import hunter_class


@dataclass(frozen=True)
class Entry:
    """A menu row. Enter opens its ``page``, or else its ``options``, or else its ``mode``."""

    label: str
    about: str
    mode: str | None = None
    """The name of the kind of game, such as "play", whose page of settings this entry has."""
    options: Callable[[BoardSpec], Options] | None = None
    """Gives the options to open, from the board that the title is showing."""
    page: str | None = None


MenuRow = Entry | ChoiceName

PLAY = Entry("Play", "Eat every dot, and slip out of a net through its gap.", "play")
CAMPAIGN = Entry(
    "Campaign",
    "Twenty boards, each with three stars to win.",
    None,
    lambda _: CampaignOptions(),
)
DAILY = Entry("Daily", "Today's board, the same for everyone.", None, lambda _: DailyOptions())
_WATCH = Entry("Watch", "See the ghosts close in bag by bag. Pause, step and rewind.", "watch")
_COMPARE = Entry(
    "Compare",
    "Side by side: enough ghosts catch Pac-Man, and one fewer cannot.",
    None,
    lambda _: WatchOptions(compare=True),
)
_LEARN = Entry("Learn", "The tour, the ladder, duels and puzzles.", page="Learn")
_EDIT = Entry("Edit", "Knock down a wall, and see what the threshold does.", None, EditOptions)
_TOUR = Entry(
    "Tour", "A short tour that you play: how a net closes.", None, lambda _: LearnOptions()
)
_CLIMB = Entry(
    "Ladder",
    "The theorem in three minutes: a ghost too few, then just enough.",
    "ladder",
    lambda _: LadderOptions(),
)
_LADDER = Entry("Ladder on this board", "One more ghost each rung.", "ladder")
_DUEL = Entry("Duel", "Turn by turn against flying ghosts, or as them. No clock.", "duel")
_PUZZLES = Entry("Puzzles", "Catch Pac-Man in a few moves, or find his only escape.", "puzzle")

PAGES: dict[str, tuple[MenuRow, ...]] = {
    "": (PLAY, "ghosts", "board", "seed", CAMPAIGN, DAILY, _COMPARE, _WATCH, _LEARN, _EDIT),
    "Learn": (_TOUR, _CLIMB, _DUEL, _PUZZLES),
    **{
        entry.mode: (entry, *MODES[entry.mode])
        for entry in (PLAY, _WATCH, _LADDER, _DUEL, _PUZZLES)
        if entry.mode
    },
}
"""The rows of each page, by name: "" is the first page, and a mode's name is its settings.

A page's dials change the settings of the entry at its top.
"""


def way_to(mode: str) -> tuple[str, Entry]:
    """The page's name and the entry that opens ``mode``, or the Play entry if none does."""
    for page, rows in PAGES.items():
        for row in rows:
            if isinstance(row, Entry) and mode in (row.mode, row.page, row.label.lower()):
                return page, row
    return "", PLAY


TAGLINE = "The ghosts have done the maths."
MENU_ROWS = 1 + max(map(len, PAGES.values()))
_LABEL_WIDTH = 10
_HELP: dict[ChoiceName, str] = {
    "board": "A board's threshold is the number of ghosts in a net with no gap.",
    "maze": "A style to generate, or a finished board. Space opens a file.",
    "seed": "The same seed gives the same board. Type one, or press n for a new one.",
    "size": "In cells of two tiles. Space takes any size.",
    "threshold": "Make a board on which a net with no gap takes this many ghosts.",
    "ghosts": "How many ghosts hunt. Too few leave a gap in their net.",
    "speed": "Pac-Man's steps for each step of the ghosts. Space takes any speed.",
    "pacman": "The bot that plays Pac-Man.",
    "rungs": "How each rung is played. In dash the ghosts step only when you let them.",
}

_VALUE_HELP = {
    ("goal", "clear"): "Eat every dot, level after level.",
    ("goal", "survive"): "Outlast a countdown, with one life and no energizers.",
    ("rules", "walking"): "Ghosts take one step a round.",
    ("rules", "flying"): "Ghosts fly to any tile, and say beforehand where they will land.",
    ("side", "pacman"): "You are Pac-Man.",
    ("side", "ghosts"): "You place the ghosts.",
    ("side", "both"): "Two people at one keyboard.",
    ("speed", math.inf): "Pac-Man runs any distance between the ghosts' steps.",
}

QUESTIONS: dict[ChoiceName, str] = {
    "maze": "Which board? Give a file, a shipped board's name or a style.",
    "seed": "Which seed?",
    "size": "What size in cells, such as 12x8?",
    "ghosts": "How many ghosts?",
    "speed": "What speed, such as 2.5 or infinite?",
}
"""The prompt for each dial whose value can be typed."""


def _label(row: ChoiceName) -> str:
    return {"pacman": "Pac-Man", "hunter": "Tactics"}.get(row, row.capitalize())


def explain(choices: Choices, row: ChoiceName) -> str:
    if row == "hunter":
        return hunter_class(choices.value(row)).about or "Your own bot."
    return _VALUE_HELP.get((row, choices.value(row))) or _HELP.get(row, "Your own bot.")


def spell(row: ChoiceName, value: Any) -> str:
    if value is None:
        return "auto"
    if row == "speed":
        return show_speed(value)
    if row == "size":
        return f"{value[0]}x{value[1]}"
    if row in ("hunter", "pacman"):
        return show_hunter(value) if row == "hunter" else show_pacman(value)
    if row == "board" and isinstance(value, int):
        return f"threshold {value}"
    if row in ("maze", "board"):
        return os.path.basename(value) or str(value)
    return {"pacman": "Pac-Man", "realtime": "real time"}.get(value, str(value))


@dataclass(frozen=True)
class Menu:
    """One page of rows, with the cursor on one of them."""

    page: str
    row: MenuRow
    choices: Choices
    found: Mapping[MenuRow, str]
    """Text to show by row: the actual value of a dial left on its default, or an entry's score."""

    def draw(self, width: int, height: int) -> list[Text]:
        rows, lines = PAGES[self.page], []
        if self.page:
            title = "Settings" if self.page in MODES else self.page
            lines.append(link(heading(f"◄ {title}", width), "back"))
        airy = len(lines) + 2 * len(rows) - 3 <= height
        for index, row in enumerate(rows):
            if isinstance(row, Entry):
                if index and (airy or not isinstance(rows[index - 1], Entry)):
                    lines.append(Text())
                line = self._entry(index, row, width)
            else:
                line = self._dial(index, row, width)
            if row == self.row:
                line.stylize("on surface")
            lines.append(line)
        return lines

    def _entry(self, index: int, entry: Entry, width: int) -> Text:
        current = entry == self.row
        label = Text.assemble(
            ("● " if current else "  ", "pacman"),
            (entry.label.upper(), "bold pacman" if current else "bold bright"),
        )
        line = spread(label, Text(self.found.get(entry, ""), "muted"), width - 3)
        link(line, f"start {index}")
        if entry.page or (current and entry.mode not in (None, self.page)):
            return line + link(Text(" ► ", "pacman" if current else "faint"), f"open {index}")
        return line + Text("   ")

    def _dial(self, index: int, row: ChoiceName, width: int) -> Text:
        choices, current = self.choices, row == self.row
        value = choices.value(row)
        text = self.found.get(row) if value is None else spell(row, value)
        label, room = f"  {_label(row):{_LABEL_WIDTH}}", width - _LABEL_WIDTH - 10
        if row not in choices.rows:
            fixed = None if row == "seed" else text
            return Text.assemble(
                (f"  {label}   ", "faint"), centred(Text(fixed or "none", "faint"), room)
            )
        shown = Text.assemble((text or "auto", "bold bright" if current else "text"))
        name = Text.assemble(
            ("● " if current else "  ", "pacman"), (label, "bold pacman" if current else "muted")
        )
        arrows = "pacman" if current else "muted"
        return Text.assemble(
            link(name, f"choose {index}"),
            link(Text(" ◄ ", arrows), f"less {index}"),
            link(centred(shown, room), f"edit {index}"),
            link(Text(" ► ", arrows), f"more {index}"),
        )
