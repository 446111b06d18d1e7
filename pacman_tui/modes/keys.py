"""A mode's keys. One table gives their actions, the footer and the list under `?`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from pacman_tui.maze.board import Direction


def _steering(*keys: str) -> dict[str, tuple[Direction]]:
    return {key: (direction,) for key, direction in zip(keys, Direction, strict=True)}


def _stepping(on: str, back: str) -> dict[str, tuple[int]]:
    return {key: (step,) for keys, step in ((on, 1), (back, -1)) for key in keys.split()}


_GROUPS: dict[str, Mapping[str, tuple[Any, ...]]] = {
    "arrows": _steering("up", "left", "down", "right"),
    "wasd": _steering(*"wasd"),
    "hjkl": _steering(*"khjl"),
    # macOS Terminal sends no Shift+Up or Shift+Down.
    "Shift+arrows": _steering("shift+up", "shift+left", "shift+down", "shift+right")
    | _steering("ctrl+w", "ctrl+a", "ctrl+s", "ctrl+d"),
    "+ -": _stepping("plus equals_sign", "minus underscore"),
    "< >": _stepping("greater_than_sign full_stop", "less_than_sign comma"),
    "[ ]": _stepping("right_square_bracket", "left_square_bracket"),
    "◄►": _stepping("right l", "left h"),
    "▲▼": _stepping("down j pagedown", "up k pageup"),
    "Tab": _stepping("tab", "shift+tab"),
    "1-9": {str(index + 1): (index,) for index in range(9)},
    "0-9": {digit: (digit,) for digit in "0123456789"},
    "Backspace": {"backspace": (), "delete": ()},
    "Home": {"home": (), "0": ()},
    "Esc": {"escape": ()},
    "?": {"question_mark": ()},
}
"""For each group of keys in the help: its keys' terminal names, and the action's arguments."""

STEERING = "arrows, wasd, hjkl"
Value = TypeVar("Value")


@dataclass(frozen=True)
class Key:
    """One row of a mode's table of keys."""

    names: str
    """The keys' names as the help shows them, separated by commas. The footer shows the first."""
    action: Callable[..., object]
    """Called on a press. For a group of keys it is passed a `Direction`, 1 or -1, or a digit."""
    help: str
    label: str = ""
    """Its word in the footer. A key with none is listed only under `?`."""
    ends_game: bool = False
    """Whether the key abandons a game. If one is under way, the player must confirm first."""

    def labelled(self, label: str) -> "Key":
        return replace(self, label=label)

    @property
    def presses(self) -> dict[str, tuple[Any, ...]]:
        """The terminal's name for each key of this row, with the arguments for the action."""
        return _presses(self.names)


@cache
def _presses(names: str) -> dict[str, tuple[Any, ...]]:
    groups = (_GROUPS.get(name, {name.lower(): ()}) for name in names.split(", "))
    return {key: arguments for group in groups for key, arguments in group.items()}


def toggle(owner: object, flag: str) -> Callable[..., None]:
    """A key's action, which turns the attribute of this name on or off."""
    return lambda *_: setattr(owner, flag, not getattr(owner, flag))


def cycled(values: Sequence[Value], now: Value, step: int = 1) -> Value:
    """The value ``step`` places after ``now``, wrapping round; the first if ``now`` is absent."""
    return values[(values.index(now) + step) % len(values)] if now in values else values[0]
