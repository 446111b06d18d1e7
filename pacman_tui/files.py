"""Writing a file so that, whenever the writing stops, it is either as it was or complete."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

_ABANDONED_SECONDS = 600
_NAME_IN_DRAFT = 40


def write_atomically(path: Path, data: bytes) -> None:
    """Write a draft beside the file, and rename it. Raises `OSError`."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    _remove_drafts(path.parent, _prefix(path), _ABANDONED_SECONDS)
    draft = path.with_name(f"{_prefix(path)}{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts_of_locked(path: Path) -> None:
    """Tidy up after killed saves, for a file of the program's own that nobody else is writing."""
    _remove_drafts(path.parent, _prefix(path), None)
    _remove_drafts(path.parent, ".", _ABANDONED_SECONDS)  # the first release's name no file


def _prefix(path: Path) -> str:
    return f".{path.name[:_NAME_IN_DRAFT]}."


def _remove_drafts(folder: Path, prefix: str, least_age: float | None) -> None:
    pattern = re.compile(re.escape(prefix) + r"[0-9a-f]{16}\.tmp")
    with suppress(OSError):
        for name in filter(pattern.fullmatch, os.listdir(folder)):
            if least_age is None or time.time() - (folder / name).stat().st_mtime > least_age:
                (folder / name).unlink()


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file for as long as another program is reading it."""
    for pause in (0.01, 0.05, 0.2):
        try:
            os.replace(draft, path)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(draft, path)
