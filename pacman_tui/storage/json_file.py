"""Stored JSON files. Each names its format and version, is checked when read, and is written whole.

What a file should hold is declared as a type, such as a dataclass, and `check` compares the two.
"""

import errno
import json
import math
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec

from pacman_tui.directories import user_directory
from pacman_tui.errors import InputError
from pacman_tui.files import remove_drafts_of_locked, write_atomically

Value = TypeVar("Value")
Document = dict[str, Any]
Count = Annotated[int, msgspec.Meta(ge=0)]
Positive = Annotated[int, msgspec.Meta(ge=1)]

MOST_MEGABYTES = 256
_LOCK_SECONDS = 3


class NewerVersion(Exception):
    """The file was written by a later release, and may hold things that this one would drop."""


def check(value: object, shape: type[Value], place: str = "") -> Value:
    """JSON as an instance of ``shape``, ignoring unknown fields.

    Raises `InputError`, which names the wrong value. ``place`` is where ``value`` is in its file.
    """
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        fault, _, inside = str(error).partition(" - at `$")
        place = (place + inside.removesuffix("`")).lstrip(".")
        raise InputError(f"{place}: " * bool(place) + fault[0].lower() + fault[1:]) from None
    except UnicodeEncodeError:
        raise InputError("it holds text that is not valid Unicode") from None


def rows(document: Document, field: str, shape: type[Value]) -> list[Value]:
    """A field that holds a list, with each item checked."""
    items = enumerate(check(document.get(field), list[object], field))
    return [check(item, shape, f"{field}[{index}]") for index, item in items]


def speed_value(speed: float) -> float | str:
    """A speed as JSON can hold it."""
    return "inf" if speed == math.inf else speed


def read_document(path: Path, kind: str, newest: int = 1) -> Document:
    """Read a file whose format is ``pacman-tui KIND``, and whose version is at most ``newest``.

    Raises `OSError`, `InputError` or `NewerVersion`.
    """
    with path.open("rb") as file:
        data = file.read((MOST_MEGABYTES << 20) + 1)
    if len(data) > MOST_MEGABYTES << 20:
        raise InputError(f"it is larger than {MOST_MEGABYTES} MB")
    if not data.strip():
        raise InputError("it is empty")
    try:
        document = json.loads(data, parse_float=_number)
    except json.JSONDecodeError as error:
        raise InputError(f"it is not JSON at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise InputError("it is not JSON") from None
    if not isinstance(document, dict) or document.get("format") != f"pacman-tui {kind}":
        raise InputError(f'it does not say "format": "pacman-tui {kind}"')
    if (version := check(document.get("version"), int, "version")) > newest:
        raise NewerVersion(f"it has version {version}, and needs a newer pacman-tui")
    return document


def _number(text: str) -> float:
    """Read a JSON number such as 3.0 as an integer, since editors write either form."""
    return int(number) if (number := float(text)).is_integer() else number


def encode_document(kind: str, fields: Mapping[str, Any]) -> bytes:
    """A file's contents, of version 1 unless ``fields`` give one. Raises `OSError` if too large."""
    document = {"format": f"pacman-tui {kind}", "version": 1, **fields}
    text = _lay_out(msgspec.to_builtins(document)) + "\n"
    if len(text) > MOST_MEGABYTES << 20:
        raise OSError(
            errno.EFBIG, f"it would be over the {MOST_MEGABYTES} MB that can be read back"
        )
    return text.encode("ascii")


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


@dataclass(frozen=True)
class Format(Generic[Value]):
    """One of the player's files, ``KIND.json``, and how it turns into a value and back."""

    kind: str
    empty: Value
    parse: Callable[[Document], Value]
    fields: Callable[[Value], Mapping[str, Any]]
    folder: Literal["data", "config"] = "data"


class JsonFile(Generic[Value]):
    """A file that several games may change at once, and that may be damaged or read-only.

    No method raises: trouble goes to ``notify``. A change that cannot be written is kept in memory,
    and tried again with the next.
    """

    def __init__(self, format: Format[Value], notify: Callable[[str], None]) -> None:
        self._path = user_directory(format.folder) / f"{format.kind}.json"
        self._format = format
        self._notify = notify
        self._unsaved: list[Callable[[Value], Value]] = []

    def read(self) -> Value:
        """What the file holds. A folder that cannot be written is reported now, before any play."""
        value = self._format.empty
        with reporting_trouble(self._path, self._notify):
            try:
                value = self._load()
            except InputError:
                with locked(self._path):
                    value = self._load_or_set_aside()
            _check_writable(self._path)
        return self._with_unsaved(value)

    def update(self, change: Callable[[Value], Value]) -> Value:
        """Apply ``change`` to what the file holds at this moment, and give the result."""
        self._unsaved.append(change)
        with reporting_trouble(self._path, self._notify), locked(self._path):
            value = self._with_unsaved(self._load_or_set_aside())
            data = encode_document(self._format.kind, self._format.fields(value))
            write_atomically(self._path, data)
            self._unsaved.clear()
            return value
        try:
            return self._with_unsaved(self._load())
        except (OSError, InputError, NewerVersion):
            return self._with_unsaved(self._format.empty)

    def _with_unsaved(self, value: Value) -> Value:
        for change in self._unsaved:
            value = change(value)
        return value

    def _load(self) -> Value:
        try:
            document = read_document(self._path, self._format.kind)
        except (FileNotFoundError, NotADirectoryError):
            return self._format.empty
        return self._format.parse(document)

    def _load_or_set_aside(self) -> Value:
        """Load the file, or rename it if it is damaged. The caller must hold its lock."""
        try:
            return self._load()
        except InputError as error:
            names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
            aside = next(name for name in names if not os.path.lexists(name))
            self._path.rename(aside)
            self._notify(f"{self._path.name} was damaged ({error}). It is kept as {aside}.")
            return self._format.empty


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other running games from changing a file, and make its folder. Raises `OSError`."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
        remove_drafts_of_locked(path)
        yield


@contextmanager
def reporting_trouble(path: Path, notify: Callable[[str], None]) -> Iterator[None]:
    """Turn a failure to use one of the player's files into a notice."""
    try:
        yield
    except NewerVersion:
        notify(f"{path} is from a newer pacman-tui. It is left alone, and not added to.")
    except (OSError, NotImplementedError) as error:  # some file systems have no locks
        cause = getattr(error, "strerror", None) or "it cannot be locked"
        notify(f"Cannot save in {path.parent}: {cause}. You can still play.")


def _check_writable(path: Path) -> None:
    """Raise `OSError` if the file could not be saved, without writing anything."""
    folder = next(folder for folder in path.absolute().parents if os.path.exists(folder))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        cause = errno.EACCES if folder.is_dir() else errno.ENOTDIR
        raise OSError(cause, os.strerror(cause))
