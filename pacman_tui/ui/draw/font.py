"""Capitals and digits five pixels high, for banners."""

from functools import lru_cache

from pacman_tui.ui.draw.canvas import Sprite

_LETTERS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .###",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "##. ..# .#. #.. ###",
    "3": "##. ..# .#. ..# ##.",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ##. ..# ##.",
    "6": ".## #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ##.",
    "!": "# # # . #",
    " ": ". . . . .",
}


@lru_cache(maxsize=16)
def placard(text: str, tone: str) -> Sprite | None:
    """The text on a patch of background, or None if a character is not in the font."""
    if not _LETTERS.keys() >= set(text):
        return None
    letters = [_LETTERS[character].split() for character in text]
    rows = [f"..{'.'.join(parts)}.." for parts in zip(*letters, strict=True)]
    rows = ["." * len(rows[0]), *rows, "." * len(rows[0])]
    return tuple(
        (x - len(row) // 2, y - len(rows) // 2, tone if sign == "#" else "background")
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
    )
