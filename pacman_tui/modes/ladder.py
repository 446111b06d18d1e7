"""The ladder on one board: its rungs, how far a player has got, and the words for that."""

from __future__ import annotations

from dataclasses import dataclass

from rich.text import Text

from pacman_tui.modes.options import Rungs
from pacman_tui.plural import count
from pacman_tui.treewidth.bounds import Bounds

_RUNGS_SHOWN = 6
RUNG_NAMES: dict[Rungs, str] = {"dash": "dash", "duel": "duels", "realtime": "real time"}


@dataclass
class Ladder:
    """A player's progress on one board. Rung N is played against N ghosts."""

    kind: Rungs
    threshold: Bounds
    passed: int = 0

    @property
    def top(self) -> int:
        return self.threshold.upper

    @property
    def highest(self) -> int:
        """The highest rung that is open."""
        return min(self.passed + 1, self.top)

    def title(self, rung: int) -> str:
        return f"Rung {rung} of {max(self.top, rung)}"

    def judge(self, rung: int, survived: bool) -> str:
        """Take a rung's result, and say what it means."""
        if survived:
            self.passed = max(self.passed, rung)
            last = rung + 1 == self.top and self.threshold.exact
            ahead = "the threshold" if last else count(rung + 1, "ghost")
            return f"Rung {rung} passed! Enter climbs on, to {ahead}."
        if rung >= self.top:
            return "Nobody passes this rung: the net cannot miss. n brings a new board."
        if rung < self.threshold.lower and self.kind != "realtime":
            return "Caught, but there is a way. Enter tries again; t is a hint."
        return "Caught. Enter tries again."

    def picture(self, rung: int) -> Text:
        """The rungs around this one, from the top down."""
        first = max(min(rung - _RUNGS_SHOWN // 2, self.top - _RUNGS_SHOWN + 1), 1)
        lines = []
        for each in reversed(range(first, min(first + _RUNGS_SHOWN, self.top + 1))):
            if each == self.top:
                note, tone = "the threshold" if self.threshold.exact else "enough", "bad"
            else:
                note, tone = ("passed", "good") if each <= self.passed else ("", "muted")
            lines.append(rung_line(each, each == rung, Text(note, tone)))
        return Text("\n").join(lines)


def rung_line(ghosts: int, here: bool, note: Text) -> Text:
    return Text.assemble(
        ("├─●─┤", "pacman") if here else ("├───┤", "wall"),
        (f" {count(ghosts, 'ghost'):<10}", "bold bright" if here else "muted"),
        note,
    )
