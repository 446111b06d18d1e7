"""Turn a file, however it was saved, into plain lines of text."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from pacman_tui.errors import InputError

MAX_BYTES = 8 * 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r*\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def printable(text: str) -> str:
    """``text`` with control characters spelled out, so that a terminal only shows them."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """A short, printable excerpt for a message."""
    return f"'{printable(text[:24])}{'...' * (len(text) > 24)}'"


def fault(line: int, column: int, cause: str) -> InputError:
    """An error at a place in a file. Both numbers count from 1, as editors do."""
    return InputError(f"line {line}, column {column}: {cause}")


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Put the file's name before any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{printable(os.fspath(path))}: {error}") from None


def tidy(text: str) -> str:
    """``text`` with one kind of line end and of space, and no invisible marks."""
    text = _LINE_END.sub("\n", text.rstrip("\x1a"))  # DOS editors end a file with Ctrl+Z
    return _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text))


def read_text(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> str:
    """The tidied text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file of ``limit`` bytes at most.

    Raises InputError, naming the file, if it cannot be read or is not text.
    """
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{name}: no such file") from None
    except (OSError, ValueError) as error:
        cause = "it is a directory" if os.path.isdir(path) else getattr(error, "strerror", error)
        raise InputError(f"{name}: cannot read it: {str(cause).lower()}") from None
    if len(data) > limit:
        raise InputError(f"{name}: the file is over the limit of {limit / 2**20:g} MB")
    text = _decode(data)
    if text is None or "\0" in text:
        raise InputError(f"{name}: this is not a text file")
    return tidy(text)


def _decode(data: bytes) -> str | None:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data:
        # UTF-16 with no mark: every other byte of ASCII text is zero.
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) * 4 < len(data):
            return None
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return None if encoding else data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
