"""Turn a file, however it was saved, into plain lines of text."""

import lzma
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from pacman_tui.errors import InputError

MAX_BYTES = 8 * 2**20

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_LINE_ENDS = "\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"
_DECIMAL = re.compile(r"-?[0-9]{1,9}(?:\.0+|(?:\.[0-9]+)?[eE]\+0?[0-9])")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def printable(text: str) -> str:
    """``text`` with control characters spelled out, so that a terminal only shows them."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """A short, printable excerpt for a message."""
    return f"'{printable(text[:24])}{'...' * (len(text) > 24)}'"


def plain_number(text: str) -> str:
    """Rewrite a whole number such as ``7.0`` or ``7.00e+00`` as ``7``. Other text is unchanged."""
    is_whole = _DECIMAL.fullmatch(text) and float(text).is_integer()
    return str(int(float(text))) if is_whole else text


def fault(line: int, column: int, cause: str) -> InputError:
    """An error at a place in a file. Both numbers count from 1, as editors do."""
    return InputError(f"line {line}, column {column}: {cause}")


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Put the file's name at the start of any InputError raised in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{printable(os.fspath(path))}: {error}") from None


def tidy(text: str) -> str:
    """``text`` with one kind of line end and of space, and no invisible marks."""
    text = text.rstrip("\x1a")  # DOS editors end a file with Ctrl+Z
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    if text.isascii():
        return text
    return _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text))


def read_text(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> str:
    """The tidied text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file of ``limit`` bytes at most.

    UTF-16 and UTF-32 need their byte-order mark. A file named ``.xz`` is unpacked first. Raises
    InputError, naming the file, if it cannot be read or is not text.
    """
    name = printable(os.fspath(path))
    try:
        with lzma.open(path) if name.lower().endswith(".xz") else open(path, "rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{name}: no such file") from None
    except (lzma.LZMAError, EOFError):
        raise InputError(f"{name}: this .xz file is damaged or cut short") from None
    except (OSError, ValueError) as error:
        cause = "it is a directory" if os.path.isdir(path) else getattr(error, "strerror", error)
        raise InputError(f"{name}: cannot read it: {str(cause).lower()}") from None
    if len(data) > limit:
        raise InputError(f"{name}: the file is over the limit of {limit / 2**20:g} MB")
    # Imported here, because a game on a generated board reads no file.
    from charset_normalizer import from_bytes

    # The threshold is for noise in prose, and a maze would be turned down as noise.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100).best()
    if text is None or "\0" in str(text):
        raise InputError(f"{name}: this is not a text file; if it should be, save it as UTF-8")
    return tidy(str(text))
