"""The envelope of every stored file: JSON that names its format and version, written atomically."""

import datetime
import errno
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from pacman_tui.errors import InputError
from pacman_tui.files import write_atomically
from pacman_tui.game.settings import parse_speed
from pacman_tui.maze.board import Tile
from pacman_tui.maze.formats.decoding import printable

VERSION = 1
_NEWEST = {"recording": 2}
"""The newest version of each kind of file that has more than one."""
MOST_MEGABYTES = 256
_LARGEST_NUMBER = 10**100


class NewerVersion(InputError):
    """The file was written by a later release, and may hold things that this one would drop."""


@dataclass(frozen=True)
class Node:
    """A JSON value and its place in the file, so that a wrong one can be named."""

    value: Any
    place: str = ""

    def __getitem__(self, key: str) -> "Node":
        """A field of an object. One that is missing is null."""
        if not isinstance(self.value, dict):
            self.refuse("an object")
        return Node(self.value.get(key), f"{self.place}.{key}" if self.place else key)

    def items(self) -> list["Node"]:
        if not isinstance(self.value, list):
            self.refuse("a list")
        return [Node(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.refuse("text")
        return self.value

    def optional_text(self) -> str | None:
        return None if self.value is None else self.text()

    def label(self) -> str:
        """Optional text for the screen, with nothing in it that a terminal would obey."""
        return printable(self.optional_text() or "")

    def integer(self, least: int | None = None) -> int:
        value = _whole(self.value)
        if type(value) is not int or abs(value) > _LARGEST_NUMBER:
            self.refuse("a whole number")
        if least is not None and value < least:
            self.refuse(f"at least {least}")
        return value

    def optional_integer(self, least: int | None = None) -> int | None:
        return None if self.value is None else self.integer(least)

    def optional_seed(self) -> int | None:
        """A whole number of any length, since nothing is reckoned with it."""
        return self.value if type(self.value) is int else self.optional_integer()

    def date(self) -> datetime.date:
        try:
            return datetime.date.fromisoformat(self.optional_text() or "")
        except ValueError:
            self.refuse("a date such as 1980-05-22")

    def speed(self) -> float:
        """The inverse of `speed_value`."""
        try:
            return parse_speed(str(self.value))
        except InputError:
            self.refuse('a speed or "inf"')

    def tile(self) -> Tile:
        if isinstance(self.value, list) and len(self.value) == 2:
            x, y = map(_whole, self.value)
            if type(x) is int and type(y) is int:
                return x, y
        self.refuse("a tile, [x, y]")

    def tiles(self) -> tuple[Tile, ...]:
        return tuple(item.tile() for item in self.items())

    def refuse(self, wanted: str) -> NoReturn:
        if self.value is None:
            raise InputError(f"{self.place} is missing")
        raise InputError(f"{self.place} should be {wanted}")


def _whole(value: object) -> object:
    """JSON makes no difference between 3 and 3.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def speed_value(speed: float) -> float | str:
    """A speed as JSON can hold it."""
    return "inf" if speed == math.inf else speed


def read_document(path: Path, kind: str) -> Node:
    """Raises `OSError`, `NewerVersion`, or `InputError` if the file is not of that kind."""
    with path.open("rb") as file:
        data = file.read((MOST_MEGABYTES << 20) + 1)
    if len(data) > MOST_MEGABYTES << 20:
        raise InputError(f"it is larger than {MOST_MEGABYTES} MB")
    if not data.strip():
        raise InputError("it is empty")
    try:
        value = json.loads(data)
    except json.JSONDecodeError as error:
        raise InputError(f"it is not JSON at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise InputError("it is not JSON") from None
    if not isinstance(value, dict) or value.get("format") != f"pacman-tui {kind}":
        raise InputError(f'it does not say "format": "pacman-tui {kind}"')
    document = Node(value)
    if (version := document["version"].integer(1)) > _NEWEST.get(kind, VERSION):
        raise NewerVersion(f"it has version {version}, and needs a newer pacman-tui")
    return document


def write_document(path: Path, kind: str, fields: Mapping[str, Any]) -> None:
    """Raises `OSError`. Whenever it stops, the file is either as it was or complete."""
    text = _lay_out({"format": f"pacman-tui {kind}", "version": VERSION, **fields}) + "\n"
    if len(text) > MOST_MEGABYTES << 20:
        raise OSError(
            errno.EFBIG, f"it would be over the {MOST_MEGABYTES} MB that can be read back"
        )
    write_atomically(path, text.encode("ascii"))


def _lay_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each row of a board and each round. Tuples stay on one line."""
    inner = indent + " "
    if isinstance(value, list) and value:
        lines = [inner + _lay_out(item, inner) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    if isinstance(value, dict) and any(isinstance(item, dict | list) for item in value.values()):
        lines = [f'{inner}"{key}": {_lay_out(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return json.dumps(value, allow_nan=False)
