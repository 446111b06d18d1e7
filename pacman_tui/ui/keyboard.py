"""One name for each key, whatever the keyboard, its layout or its terminal calls it.

The app passes every key through here, so a screen binds small Latin letters and nothing else. The
character that was typed is left as it is, for the places that take text.
"""

_CYRILLIC = dict(zip("йцукенгшщзфывапролдячсмитьіў", "qwertyuiopasdfghjklzxcvbnmso", strict=True))
"""The Latin letter on the same key. The last two are Ukrainian and Belarusian."""
_OTHER_NAMES = _CYRILLIC | {
    "х": "left_square_bracket",
    "ъ": "right_square_bracket",
    "ї": "right_square_bracket",
    "б": "comma",
    "ю": "full_stop",
    # The keypad, under the kitty protocol.
    "add": "plus",
    "subtract": "minus",
    "equal": "equals_sign",
    "decimal": "full_stop",
}
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")
_ARROW_ENDS = {"A": "up", "B": "down", "C": "right", "D": "left"}


class Keyboard:
    """Renames the keys of one terminal, in the order in which they come."""

    def __init__(self) -> None:
        self._before = self._last = ""

    def rename(self, key: str) -> str | None:
        """The name that screens bind. None for a modifier by itself, which is no key press."""
        if key.endswith(_MODIFIERS):
            return None
        in_arrow = self._last in ("left_square_bracket", "alt+shift+o") or (
            (self._before, self._last) == ("escape", "O")
        )
        self._before, self._last = self._last, key
        if in_arrow and key in _ARROW_ENDS:  # its bytes came too far apart for Textual
            return _ARROW_ENDS[key]
        held, plus, name = key.lower().rpartition("+")
        name = _OTHER_NAMES.get(name, name)
        return name if held == "shift" and len(name) == 1 else held + plus + name
