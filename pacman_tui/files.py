"""Writing files without losing any: a file is always either as it was, or complete.

`OutputFile` is for a file that the user names, and `write_atomically` for the program's own.

The content goes first to a *draft*, a temporary file in the same folder, which is then renamed.
"""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pacman_tui.errors import InputError, write_failure

FileName = str | os.PathLike[str]

_ABANDONED_SECONDS = 600
_NAME_IN_DRAFT = 40
_BYTES_INSPECTED = 4 << 20


class OutputFile:
    """A file that the user asked for. Make it before the work starts, and `write` it after.

    Both steps raise `InputError` if the file cannot be written, or if that would replace one of
    the ``inputs`` or an unrelated file. A file is related if it is empty, or if ``is_kind`` accepts
    its first 4 MB. ``kind`` names such files in the refusal, as in "a recording". An input that
    names no file, such as `None` or a shipped board, is ignored.
    """

    def __init__(
        self,
        name: FileName,
        kind: str,
        is_kind: Callable[[bytes], object],
        inputs: Iterable[FileName | None] = (),
    ) -> None:
        if not isinstance(name, str | os.PathLike) or "\0" in str(name) or name == "":
            raise InputError(f"{name!r} is not the name of a file")
        self.name = os.fspath(name)
        self.path = Path(os.path.expanduser(name))
        self._kind, self._is_kind = kind, is_kind
        self._inputs = [os.path.expanduser(source) for source in inputs if source]
        with self._refusing():
            if self.name.endswith(("/", os.sep)):
                raise InputError("it names a folder")
            self._check_replaceable()
            if not _is_stream(self.path):
                with _draft(self.path):
                    pass

    def write(self, content: str | bytes | Callable[[], bytes]) -> None:
        """Write text (as UTF-8 with LF), bytes, or the bytes returned by calling ``content``.

        An `OSError` from that call is reported as a failure to write the file.
        """
        with self._refusing():
            made = content() if callable(content) else content
            data = made.encode(errors="backslashreplace") if isinstance(made, str) else made
            self._check_replaceable()
            write_atomically(self.path, data)

    def _check_replaceable(self) -> None:
        if self.path.is_dir():
            raise InputError("it is a folder")
        if not self.path.is_file():
            return
        if any(os.path.isfile(source) and self.path.samefile(source) for source in self._inputs):
            raise InputError("it is one of the inputs; name another file")
        with self.path.open("rb") as file:
            start = file.read(_BYTES_INSPECTED)
        if start.strip() and not self._is_kind(start):
            raise InputError(f"it exists and is not {self._kind}; remove it, or name another file")

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, InputError) as error:
            cause = write_failure(error) if isinstance(error, OSError) else error
            shown = self.name if self.name.isprintable() else repr(self.name)
            raise InputError(f"cannot write {shown}: {cause}") from None


def write_atomically(path: Path, *parts: bytes | memoryview) -> None:
    """Write a draft beside the file, and rename it. Raises `OSError`, as for a read-only file.

    The file keeps its permissions, and a symbolic link to it stays a link.
    """
    if _is_stream(path):
        with path.open("wb") as stream:
            stream.writelines(parts)
        return
    with _draft(path) as draft:
        with draft.open("wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, Path(os.path.realpath(path)))


def _is_stream(path: Path) -> bool:
    """Whether ``path`` is a device or a pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """Yield an empty temporary file beside ``path``, with its permissions; then delete it."""
    path = Path(os.path.realpath(path))
    old = path.stat() if os.path.lexists(path) else None
    if old and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only")
    _remove_drafts(path.parent, _prefix(path), _ABANDONED_SECONDS)
    draft = path.with_name(f"{_prefix(path)}{os.urandom(8).hex()}.tmp")
    try:
        draft.touch(0o600 if old else 0o666, exist_ok=False)
        if old:
            _copy_permissions(old, draft)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    """Give the draft the old file's owner and mode, as far as the system allows."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def remove_drafts_of_locked(path: Path) -> None:
    """Delete the drafts that killed writers left beside ``path``. The caller must hold its lock."""
    _remove_drafts(path.parent, _prefix(path), None)
    _remove_drafts(path.parent, ".", _ABANDONED_SECONDS)  # as the first release named them


def _prefix(path: Path) -> str:
    return f".{path.name[:_NAME_IN_DRAFT]}."


def _remove_drafts(folder: Path, prefix: str, least_age: float | None) -> None:
    pattern = re.compile(re.escape(prefix) + r"[0-9a-f]{16}\.tmp")
    with suppress(OSError):
        for name in filter(pattern.fullmatch, os.listdir(folder)):
            if least_age is None or time.time() - (folder / name).stat().st_mtime > least_age:
                (folder / name).unlink()


def _replace(draft: Path, path: Path) -> None:
    """Rename the draft, with a few tries: Windows refuses while a program is reading the file."""
    for pause in (0.01, 0.05, 0.2):
        try:
            os.replace(draft, path)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(draft, path)
