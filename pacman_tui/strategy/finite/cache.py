"""Solved cases on disk. Anything here can be worked out again, so no trouble with it is an error.

A file is a line naming the format, a SHA-256 of the file's name and contents, then the contents.
The version is in the name too, so that two releases can share the directory.
"""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pacman_tui.directories import user_directory

_VERSION = 1
_HEAD = f"pacman-tui solved case {_VERSION}\n".encode()
_MOST_BYTES = 2 * 10**9
_ABANDONED_SECONDS = 24 * 3600


def directory() -> Path:
    return user_directory("cache") / "tables"


def load(name: str) -> memoryview | None:
    """What was stored under this name, or None if it is missing or damaged."""
    path = _path(name)
    try:
        data = memoryview(path.read_bytes() if path.is_file() else b"")
    except OSError:
        return None
    start = len(_HEAD) + sha256().digest_size
    if data[:start] != _HEAD + _digest(name, [data[start:]]):
        return None
    with suppress(OSError):
        os.utime(path)
    return data[start:]


def store(name: str, parts: Sequence[bytes | memoryview]) -> bool:
    """Whether it could be saved. Readers and other writers see the whole file or none of it."""
    path = _path(name)
    draft = path.with_name(f"{os.urandom(8).hex()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.writelines([_HEAD, _digest(name, parts), *parts])
        os.replace(draft, path)
    except OSError:
        return False
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):
        _tidy(path)
    return True


def _path(name: str) -> Path:
    return directory() / f"{name}.v{_VERSION}.solved"


def _digest(name: str, parts: Sequence[bytes | memoryview]) -> bytes:
    digest = sha256(name.encode())
    for part in parts:
        digest.update(part)
    return digest.digest()


def _tidy(newest: Path) -> None:
    """Drop the drafts of killed runs, and the least recently used files past the size limit."""
    for draft in newest.parent.glob("*.draft"):
        if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            draft.unlink()
    total = 0
    for path in sorted(newest.parent.glob("*.solved"), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > _MOST_BYTES and path != newest:
            total -= path.stat().st_size
            path.unlink()
