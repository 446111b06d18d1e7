"""A-Maze-ing's ``KEY=VALUE`` files, which describe a maze to generate."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from pacman_tui.errors import InputError
from pacman_tui.maze.cells import LEFT_OUT, Cell, Size, closed_cells, furnish, tile_of
from pacman_tui.maze.formats.decoding import fault, naming, quoted, read_text
from pacman_tui.maze.formats.hexadecimal import PLACE
from pacman_tui.maze.formats.sketch import Loaded
from pacman_tui.maze.generators import carving
from pacman_tui.maze.generators.dice import Dice, draw_seed
from pacman_tui.maze.limits import MAX_CELLS

_REQUIRED = ("WIDTH", "HEIGHT", "ENTRY", "EXIT", "OUTPUT_FILE", "PERFECT")
_KEYS = (*_REQUIRED, "SEED")
_SETTING = re.compile(r"\s*+(\w++)\s*+=\s*+")
_COMMENT = re.compile(r"""(?<==)(\s*+(?:"[^"]*+"|'[^']*+'))|(?:^|(?<=\s))#.*""")
"""A comment, or else, as group 1, a value in quotes, in which ``#`` starts none."""
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Config:
    size: Size
    entry: Cell
    exit: Cell
    output_file: str
    perfect: bool
    seed: int | None

    def generate(self) -> Loaded:
        """The maze, with the "42" if it fits and with Pac-Man at the entry."""
        notices = []
        seed = draw_seed() if self.seed is None else self.seed
        if self.seed is None:
            notices.append(f"No seed is set: SEED={seed} gives this maze again.")
        closed = closed_cells(self.size)
        if not closed:
            notices.append(LEFT_OUT)
        carve = carving.perfect if self.perfect else carving.braid
        tiles = carve(self.size, Dice(seed), closed).tiles
        board = furnish(self.size, tiles, tile_of(self.entry))
        return Loaded(board, tuple(notices), exit=self.exit)


class _Value(NamedTuple):
    key: str
    text: str
    line: int
    column: int

    def fault(self, cause: str) -> InputError:
        return fault(self.line, self.column, f"{self.key} {cause}")

    def expected(self, what: str) -> InputError:
        return self.fault(f"must be {what}, not {quoted(self.text) if self.text else 'empty'}")


def is_config(lines: list[str]) -> bool:
    keys = {setting[1].upper() for line in lines if (setting := _SETTING.match(line))}
    return len(keys.intersection(_REQUIRED)) >= 3


def read_config(path: str) -> Config:
    lines = read_text(path).split("\n")
    with naming(path):
        return parse_config(lines)


def parse_config(lines: list[str]) -> Config:
    values = _values(lines)
    if missing := [key for key in _REQUIRED if key not in values]:
        raise _missing(missing, lines)
    size = _side(values["WIDTH"]), _side(values["HEIGHT"])
    entry, exit_cell = _cell(values["ENTRY"], size), _cell(values["EXIT"], size)
    if entry == exit_cell:
        raise values["EXIT"].fault("is the same cell as ENTRY")
    if not values["OUTPUT_FILE"].text:
        raise values["OUTPUT_FILE"].expected("a file name")
    perfect = _TRUTH.get(values["PERFECT"].text.lower())
    if perfect is None:
        raise values["PERFECT"].expected("True or False")
    seed = _seed(values["SEED"]) if "SEED" in values else None
    return Config(size, entry, exit_cell, values["OUTPUT_FILE"].text, perfect, seed)


def _values(lines: list[str]) -> dict[str, _Value]:
    """The keys that we know. Other keys are ignored, and so is prose such as a title."""
    values: dict[str, _Value] = {}
    for number, line in enumerate(lines, 1):
        line = _COMMENT.sub(r"\1", line).rstrip()
        setting = _SETTING.match(line)
        word = re.match(r"\s*+([^\W\d]++)\s*+(?=[:\d]|$)", line)
        if setting and (key := setting[1].upper()) in _KEYS:
            value = _Value(key, _unquoted(line[setting.end() :]), number, setting.end() + 1)
            earlier = values.setdefault(key, value)
            if earlier.text != value.text:
                raise value.fault(f"already has another value, on line {earlier.line}")
        elif word and word[1].upper() in _KEYS:
            raise fault(number, word.end(1) + 1, f"write it as {word[1].upper()}=VALUE")
    return values


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _missing(keys: list[str], lines: list[str]) -> InputError:
    for number, line in enumerate(lines, 1):
        if len(keys) == 1 and re.match(rf"\s*#\s*{keys[0]}\s*=", line, re.IGNORECASE):
            cause = f"the required key {keys[0]} is missing, as this line is a comment"
            return fault(number, line.index("#") + 1, cause)
    subject = f"key {keys[0]} is" if len(keys) == 1 else f"keys {', '.join(keys)} are"
    return InputError(f"the required {subject} missing")


def _side(value: _Value) -> int:
    if not re.fullmatch(r"\+?[0-9]{1,9}", value.text) or not 1 <= int(value.text) <= MAX_CELLS:
        raise value.expected(f"a whole number from 1 to {MAX_CELLS}")
    return int(value.text)


def _cell(value: _Value, size: Size) -> Cell:
    place = PLACE.fullmatch(value.text)
    if not place:
        raise value.expected("x,y")
    x, y = int(place[1]), int(place[2])
    if not (0 <= x < size[0] and 0 <= y < size[1]):
        limits = f"x goes from 0 to {size[0] - 1} and y from 0 to {size[1] - 1}"
        raise value.fault(f"{x},{y} is off the board: {limits}")
    if (x, y) in closed_cells(size):
        raise value.fault(f'{x},{y} is a closed cell of the "42"')
    return x, y


def _seed(value: _Value) -> int | None:
    if value.text.lower() in ("", "none", "random"):
        return None
    if not re.fullmatch(r"\+?[0-9]{1,100}", value.text):
        raise value.expected("a whole number from 0, or empty")
    return int(value.text)
