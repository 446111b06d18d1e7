"""The ``KEY=VALUE`` files of A-Maze-ing, a school exercise, which describe a maze to generate."""

import re
from dataclasses import dataclass

from pacman_tui.errors import InputError
from pacman_tui.maze.cells import LEFT_OUT, Cell, Size, closed_cells, furnish, tile_of
from pacman_tui.maze.formats.decoding import fault, naming, quoted, read_text
from pacman_tui.maze.formats.hexadecimal import COORDINATES
from pacman_tui.maze.formats.sketch import Loaded
from pacman_tui.maze.generators import carving
from pacman_tui.maze.generators.dice import Dice, draw_seed
from pacman_tui.maze.limits import MAX_CELLS

_SIDE = r"\+?[0-9]{1,9}", f"a whole number from 1 to {MAX_CELLS}"
_KEYS = {
    "WIDTH": _SIDE,
    "HEIGHT": _SIDE,
    "ENTRY": (COORDINATES.pattern, "x,y"),
    "EXIT": (COORDINATES.pattern, "x,y"),
    "OUTPUT_FILE": (".+", "a file name"),
    "PERFECT": ("true|yes|1|false|no|0", "True or False"),
    "SEED": (r"\+?[0-9]{1,100}|none|random|", "a whole number from 0, or empty"),
}
"""Each key's pattern for its value, and that pattern in words for errors. Only SEED is optional."""
_SETTING = re.compile(r"\s*+(\w++)\s*+=\s*+")
_COMMENT = re.compile(r"""(?<==)(\s*+(?:"[^"]*+"|'[^']*+'))|(?:^|(?<=\s))#.*""")
"""A comment, or else, as group 1, a value in quotes, in which ``#`` starts none."""


@dataclass(frozen=True)
class Config:
    """The maze that a ``KEY=VALUE`` file describes. ``perfect`` asks for one with no loops."""

    size: Size
    entry: Cell
    exit: Cell
    output_file: str
    perfect: bool
    seed: int | None

    def generate(self) -> Loaded:
        """Generate the maze, with Pac-Man at the entry. Walls draw the number "42" if it fits."""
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


def is_config(lines: list[str]) -> bool:
    keys = {setting[1].upper() for line in lines if (setting := _SETTING.match(line))}
    return len(keys.intersection(_KEYS)) >= 3


def read_config(path: str) -> Config:
    lines = read_text(path).split("\n")
    with naming(path):
        return parse_config(lines)


def parse_config(lines: list[str]) -> Config:
    values, places = _values(lines)

    def check(key: str, holds: object, cause: str) -> None:
        if not holds:
            raise fault(*places[key], f"{key} {cause}")

    for key, (form, meaning) in _KEYS.items():
        if key not in values:
            raise InputError(f"the required key {key} is missing, or is in a comment")
        holds = re.fullmatch(form, value := values[key], re.IGNORECASE)
        if holds and key in ("WIDTH", "HEIGHT") and not 1 <= int(value) <= MAX_CELLS:
            holds = None
        check(key, holds, f"must be {meaning}, not {quoted(value)}")
    size, cells = (int(values["WIDTH"]), int(values["HEIGHT"])), []
    for key in "ENTRY", "EXIT":
        x, y = map(int, re.findall("-?[0-9]+", values[key]))
        limits = f"x goes from 0 to {size[0] - 1} and y from 0 to {size[1] - 1}"
        check(key, 0 <= x < size[0] and 0 <= y < size[1], f"{x},{y} is off the board: {limits}")
        check(key, (x, y) not in closed_cells(size), f'{x},{y} is a closed cell of the "42"')
        check(key, (x, y) not in cells, "is the same cell as ENTRY")
        cells.append((x, y))
    seed = int(values["SEED"]) if values["SEED"][-1:].isdecimal() else None
    is_perfect = values["PERFECT"].lower() in ("true", "yes", "1")
    return Config(size, cells[0], cells[1], values["OUTPUT_FILE"], is_perfect, seed)


def _values(lines: list[str]) -> tuple[dict[str, str], dict[str, tuple[int, int]]]:
    """Each known key's value, and its line and column. Other keys and titles are ignored."""
    values: dict[str, str] = {}
    places: dict[str, tuple[int, int]] = {}
    for number, line in enumerate(lines, 1):
        line = _COMMENT.sub(r"\1", line).rstrip()
        word = re.match(r"\s*+([^\W\d]++)\s*+(?=[:\d]|$)", line)
        if (setting := _SETTING.match(line)) and (key := setting[1].upper()) in _KEYS:
            value = re.sub(r"""^(["'])(.*)\1$""", r"\2", line[setting.end() :])
            first, _ = places.setdefault(key, place := (number, setting.end() + 1))
            if values.setdefault(key, value) != value:
                raise fault(*place, f"{key} already has another value, on line {first}")
        elif word and word[1].upper() in _KEYS:
            raise fault(number, word.end(1) + 1, f"write it as {word[1].upper()}=VALUE")
    return {"SEED": ""} | values, places
