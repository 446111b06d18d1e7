"""The title screen's menus, as tables."""

from collections.abc import Callable
from dataclasses import dataclass

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.choices import MODES, ChoiceName
from pacman_tui.modes.options import (
    CampaignOptions,
    ClimbOptions,
    DailyOptions,
    EditOptions,
    LearnOptions,
    Options,
)


@dataclass(frozen=True)
class Entry:
    """A row that Enter opens. With neither ``options`` nor ``page``, that is its ``mode``."""

    label: str
    about: str
    mode: str | None = None
    """The mode whose settings lie behind it."""
    options: Callable[[BoardSpec], Options] | None = None
    """Of the board on show."""
    page: str | None = None


MenuRow = Entry | ChoiceName

PLAY = Entry("Play", "Eat the dots, and slip through the gap before the net closes.", "play")
CAMPAIGN = Entry(
    "Campaign",
    "Twenty boards, each with three stars to win.",
    None,
    lambda _: CampaignOptions(),
)
DAILY = Entry("Daily", "Today's board, the same for everyone.", None, lambda _: DailyOptions())
_WATCH = Entry("Watch", "See the ghosts close in bag by bag. Pause, step and rewind.", "watch")
_LEARN = Entry("Learn", "The tour, the ladder, duels and puzzles.", page="Learn")
_EDIT = Entry("Edit", "Knock down a wall, and see what the threshold does.", None, EditOptions)
_TOUR = Entry(
    "Tour", "A short tour that you play: how a net closes.", None, lambda _: LearnOptions()
)
_CLIMB = Entry(
    "Ladder",
    "The theorem in three minutes: a ghost too few, then just enough.",
    "ladder",
    lambda _: ClimbOptions(),
)
_LADDER = Entry("Ladder on this board", "One more ghost each rung.", "ladder")
_DUEL = Entry("Duel", "Turn by turn against flying ghosts, or as them. No clock.", "duel")
_PUZZLES = Entry("Puzzles", "Catch Pac-Man in a few moves, or find his only escape.", "puzzle")

PAGES: dict[str, tuple[MenuRow, ...]] = {
    "": (PLAY, "ghosts", "seed", CAMPAIGN, DAILY, _WATCH, _LEARN, _EDIT),
    "Learn": (_TOUR, _CLIMB, _DUEL, _PUZZLES),
    **{
        entry.mode: (entry, *MODES[entry.mode])
        for entry in (PLAY, _WATCH, _LADDER, _DUEL, _PUZZLES)
        if entry.mode
    },
}
"""A mode's settings are the page of its name. Dials belong to the entry at the top of the page."""


def way_to(mode: str) -> tuple[str, Entry]:
    """The menu that offers a mode, or leads to it, and its entry there."""
    for page, rows in PAGES.items():
        for row in rows:
            if isinstance(row, Entry) and mode in (row.mode, row.page, row.label.lower()):
                return page, row
    return "", PLAY
