"""The levels of pacman4console (``.dat``): spaced digits, then the level's number."""

import re

from pacman_tui.maze.formats.decoding import fault, quoted
from pacman_tui.maze.formats.sketch import PACMAN, Loaded, settle

_WIDTH, _HEIGHT = 28, 29
_SYMBOLS = dict(zip("0123456789", " #.o-GGGGP", strict=True))
_SHAPE = f"a pacman4console level has {_HEIGHT} rows of {_WIDTH} digits"


def _digits(line: str) -> int:
    """How many spaced digits a line has, if it is meant as a row."""
    words = line.split()
    digits = sum(word in _SYMBOLS for word in words)
    return digits if digits > 5 and digits * 4 >= len(words) * 3 else 0


def weight(lines: list[str]) -> int:
    """Other grids of digits differ in size, or lack Pac-Man and the ghosts."""
    rows = [line.split() for line in lines if len(line) < 1000 and abs(_digits(line) - _WIDTH) < 2]
    digits = set().union(*rows)
    has_starts = digits >= set("5678") or ("9" in digits and len(rows) == _HEIGHT)
    return len(rows) * _WIDTH if has_starts and abs(len(rows) - _HEIGHT) < 2 else 0


def read(lines: list[str], tunnels: bool = True) -> Loaded:
    numbers = [number for number, line in enumerate(lines, 1) if _digits(line)]
    rows: list[str] = []
    pacman = None
    for number in range(numbers[0], numbers[-1] + 1):
        words = list(re.finditer(r"\S+", lines[number - 1]))
        if not words:
            continue
        if len(rows) == _HEIGHT:
            raise fault(number, 1, f"one row too many; {_SHAPE}")
        if len(rows) == _HEIGHT - 1 and len(words) == _WIDTH + 1:
            words.pop()  # the level's number, on the last row's line
        for word in words:
            if word[0] not in _SYMBOLS:
                raise fault(number, word.start() + 1, f"{quoted(word[0])} is not a single digit")
            if _SYMBOLS[word[0]] == PACMAN:
                if pacman:
                    raise fault(number, word.start() + 1, f"a second 9; line {pacman} has Pac-Man")
                pacman = number
        if len(words) != _WIDTH:
            column = words[:_WIDTH][-1].end() + 1
            raise fault(number, column, f"this row has {len(words)} digits; {_SHAPE}")
        rows.append("".join(_SYMBOLS[word[0]] for word in words))
    if len(rows) < _HEIGHT:
        raise fault(numbers[-1] + 1, 1, f"the level ends after {len(rows)} rows; {_SHAPE}")
    return settle(rows, tunnels)
