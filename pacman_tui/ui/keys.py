"""The table of keys. A screen's bindings, footer and help are all read from its `KEYS`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pacman_tui.maze.board import Direction

_ARROWS = ("up", "left", "down", "right")

STEERING = {
    key: direction
    for keys in (_ARROWS, "wasd", "khjl")
    for key, direction in zip(keys, Direction, strict=True)
}

_GROUPS: dict[str, dict[str, object]] = {
    "arrows": {key: key for key in _ARROWS},
    "wasd": {key: key for key in "wasd"},
    "hjkl": {key: key for key in "hjkl"},
    # macOS Terminal sends no Shift+Up or Shift+Down.
    "Shift+arrows": {f"shift+{a},ctrl+{key}": a for a, key in zip(_ARROWS, "wasd", strict=True)},
    "+ -": {"plus,equals_sign": 1, "minus,underscore": -1},
    "< >": {"greater_than_sign,full_stop": 1, "less_than_sign,comma": -1},
    "[ ]": {"right_square_bracket": 1, "left_square_bracket": -1},
    "◄►": {"right,l": 1, "left,h": -1},
    "▲▼": {"down,j,pagedown": 1, "up,k,pageup": -1},
    "Tab": {"tab": 1, "shift+tab": -1},
    "1-9": {str(index + 1): index for index in range(9)},
    "Backspace": {"backspace,delete": None},
    "Home": {"home,0": None},
    "Esc": {"escape": None},
    "?": {"question_mark": None},
}
"""Keys as they are shown: Textual's names for them, each with the argument that it gives."""

Label = str | Callable[[Any], str]


@dataclass(frozen=True)
class Key:
    """One row of a table of keys."""

    names: str
    """As the help shows them, parted by commas. The footer shows the first."""
    action: str
    """``{}`` stands for the argument that a key of a group gives."""
    help: str
    label: Label = ""
    """For the footer, or a function of the screen that gives it. An empty one is left out."""
    when: Callable[[Any], object] = lambda screen: True
    """Whether the key applies to the screen now."""

    def labelled(self, label: Label) -> "Key":
        return replace(self, label=label)

    @cached_property
    def actions(self) -> dict[str, str]:
        """By Textual's names of the keys."""
        return {
            pressed: self.action.format(repr(argument))
            for name in self.names.split(", ")
            for pressed, argument in _GROUPS.get(name, {name.lower(): None}).items()
        }

    @property
    def clicked(self) -> str | None:
        """The action of a click in the footer, which cannot tell one arrow from another."""
        return None if self.names.startswith("arrows") else next(iter(self.actions.values()))


def offered(action: str) -> Label:
    """The label of a key whose meaning changes with the game, from the screen's `offered`."""
    return lambda screen: screen.offered().get(action, "")


STEER = Key("arrows, wasd, hjkl", "steer({})", "Steer")
BACK = Key("Esc", "back", "Back", "back")
TO_TITLE = BACK.labelled(lambda screen: "back" if screen is screen.app.visited else "title")
GHOSTS = Key("+ -", "more_ghosts({})", "One more or one fewer ghost", "ghosts")
NEW_BOARD = Key("n", "new_seed", "A new board", "new board")
SEED = Key("e", "enter_seed", "Enter a seed")
RESTART = Key("r", "restart", "Start again")
OVERLAY = Key("o", "overlay", "Show or hide the ghosts' plan", "overlay")
GOAL = Key("g", "other_goal", "The other goal: clear or survive")
VIEW = Key(
    "m",
    "switch_view",
    "The maze, or its graph; a click there marks a vertex's neighbours",
    "graph",
    when=lambda screen: screen.options.spec.graph is None,
)
STOP_SOLVER = Key("x", "stop_solver", "Stop the solver", when=lambda screen: screen.solving)
EVERYWHERE = Key("?", "keys", "These keys", "keys"), Key("q", "app.quit", "Quit", "quit")
