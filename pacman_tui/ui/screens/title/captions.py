"""What the title screen says about each choice."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from pacman_tui.modes.choices import ChoiceName, Choices
from pacman_tui.modes.outlook import show_speed
from pacman_tui.players.roster import hunter_class

if TYPE_CHECKING:
    from pacman_tui.storage.scores import Score

TAGLINE = "The ghosts have done the maths."

_HELP: dict[ChoiceName, str] = {
    "maze": "A style to generate, or a finished board. Space opens a file.",
    "seed": "The same seed gives the same board. Type one, or press n for a new one.",
    "size": "In cells of two tiles. Space takes any size.",
    "threshold": "Generate a board that takes this many ghosts, against infinite speed.",
    "ghosts": "Type a number. Backspace goes back to the usual team.",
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
    "speed": "What speed, such as 2.5 or inf?",
}
"""For the rows that take a typed value."""


def label(row: ChoiceName) -> str:
    return "Pac-Man" if row == "pacman" else row.capitalize()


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
    if row in ("maze", "hunter", "pacman"):
        return os.path.basename(value) or str(value)
    return {"pacman": "Pac-Man", "realtime": "real time"}.get(value, str(value))


def score_table(scores: Sequence[Score]) -> Text:
    return Text("\n").join(
        Text.assemble(
            (f"{score.points:>9,}", "text" if rank else "bold pacman"),
            (f"   level {score.level:<3} {score.date}", "muted"),
        )
        for rank, score in enumerate(scores)
    )
