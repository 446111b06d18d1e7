"""One stored file that several games may change at once, and that may be damaged or read-only."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from pacman_tui.errors import InputError
from pacman_tui.files import remove_drafts_of_locked
from pacman_tui.storage.documents import NewerVersion, Node, read_document, write_document

Value = TypeVar("Value")

_LOCK_SECONDS = 3


@dataclass(frozen=True)
class Format(Generic[Value]):
    kind: str
    empty: Value
    parse: Callable[[Node], Value]
    fields: Callable[[Value], Mapping[str, Any]]


class Shelf(Generic[Value]):
    """Never raises. A change that cannot be written is kept, and tried again with the next."""

    def __init__(self, path: Path, format: Format[Value], notify: Callable[[str], None]) -> None:
        self._path = path
        self._format = format
        self._notify = notify
        self._unsaved: list[Callable[[Value], Value]] = []

    def read(self) -> Value:
        value = self._format.empty
        with self._noticing():
            try:
                value = self._load()
            except NewerVersion:
                raise
            except InputError:
                with self._locked():
                    value = self._load_or_set_aside()
        return self._with_unsaved(value)

    def update(self, change: Callable[[Value], Value]) -> Value:
        """Apply ``change`` to what the file holds at this moment, and give the result."""
        self._unsaved.append(change)
        with self._noticing(), self._locked():
            value = self._with_unsaved(self._load_or_set_aside())
            remove_drafts_of_locked(self._path)
            write_document(self._path, self._format.kind, self._format.fields(value))
            self._unsaved.clear()
            return value
        try:
            return self._with_unsaved(self._load())
        except (OSError, InputError):
            return self._with_unsaved(self._format.empty)

    def _with_unsaved(self, value: Value) -> Value:
        for change in self._unsaved:
            value = change(value)
        return value

    def _load(self) -> Value:
        try:
            return self._format.parse(read_document(self._path, self._format.kind))
        except (FileNotFoundError, NotADirectoryError):
            return self._format.empty

    def _load_or_set_aside(self) -> Value:
        """Only under the lock: another game may just have replaced the damaged file."""
        try:
            return self._load()
        except NewerVersion:
            raise
        except InputError as error:
            names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
            aside = next(name for name in names if not os.path.lexists(name))
            self._path.rename(aside)
            self._notify(f"{self._path.name} was damaged ({error}). It is kept as {aside}.")
            return self._format.empty

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        self._path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
            yield

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except NewerVersion:
            self._notify(
                f"{self._path} is from a newer pacman-tui. It is left alone, and not added to."
            )
        except (OSError, NotImplementedError) as error:  # some file systems have no locks
            cause = getattr(error, "strerror", None) or "it cannot be locked"
            self._notify(f"Cannot save in {self._path.parent}: {cause}. You can still play.")
