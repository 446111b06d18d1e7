"""Find a grid's rows among a file's titles and notes, however they are quoted or separated.

The grid is a picture of a maze. A *mark* is the character or number that draws one tile of it, and
a *block* is a run of adjacent lines that could all be its rows.
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, pairwise, takewhile
from operator import itemgetter
from statistics import median_low
from typing import NamedTuple

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import fault, plain_number
from pacman_tui.maze.limits import check_tiles

_QUOTED = re.compile(r"""[^"']*+(["'])([^"']{3,}+)\1[^"']*+""")
_BRACKETED = re.compile(r"[\[{(]([^\[\]{}()]++)[\]})][\]}),;\s]*+$")
_NUMBER = re.compile(r"-?[0-9]{1,3}")
_WORD = re.compile(r"[^\W_]{2,}")
_PROSE = re.compile(r"[A-Za-z][a-z]{3,}")
_DASHES = re.compile(r"([-#%=~*_])\1*")
_LONGEST_LINE = 20_000

Row = Sequence[str]
"""A mark for each tile. A mark is one character, or a whole number."""


@dataclass(frozen=True)
class Rows:
    """A grid's rows, and where they stand in its file."""

    rows: list[Row]
    numbers: Sequence[int] = ()
    """The number of each row's line, from 1. JSON has none."""
    indent: int | None = None
    """The number of spaces cut from the start of each row. None for separated tiles, as in CSV."""
    margins: tuple[int, ...] = ()
    """The sides from which blank columns were cut: 0 for the left, and -1 for the right."""

    @cached_property
    def marks(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.rows))

    def fault(self, x: int, y: int, cause: str) -> InputError:
        if self.indent is not None:
            return fault(self.numbers[y], self.indent + x + 1, cause)
        place = f"line {self.numbers[y]}" if self.numbers else f"row {y + 1}"
        return InputError(f"{place}, tile {x + 1}: {cause}")


class _Line(NamedTuple):
    number: int
    row: Row
    length: int
    """The row's length, without any blanks at its end."""
    is_split: bool
    """False if the line lacks the file's separators, so that ``row`` is just its text."""


def is_mark(cell: str) -> bool:
    return len(cell) == 1 or bool(_NUMBER.fullmatch(cell))


def find_rows(texts: list[str]) -> Rows:
    """The one grid in a file's lines. Raises InputError if a line outside it could be a row."""
    if max(map(len, texts)) > _LONGEST_LINE:
        raise InputError(f"a line is over the limit of {_LONGEST_LINE:,} characters")
    plain = _blocks(texts, str)
    splitters: list[Callable[[str], Row]] = [partial(_separated_by, mark) for mark in ",;\t"]
    for split in *splitters, _numbers, _spaced, _quoted:
        blocks = _blocks(texts, split)
        rows = blocks[0] if blocks else []
        has_most_rows = len(rows) > 1 and len(rows) * 2 >= max(map(len, plain), default=0)
        if has_most_rows and all(line.is_split for line in rows):
            return _only_grid(blocks, is_plain=False)
    if not plain:
        raise InputError("this is not a maze: it has no rows of tiles")
    return _only_grid(plain, is_plain=True)


def _separated_by(separator: str, text: str) -> Row:
    if separator not in text:
        return ""
    text = inside[1] if (inside := _BRACKETED.search(text)) else text
    marks = _marks(next(csv.reader([text], delimiter=separator, skipinitialspace=True)))
    return marks if len(marks) > 2 else ""


def _numbers(text: str) -> Row:
    marks = _marks((inside[1] if (inside := _BRACKETED.search(text)) else text).split())
    return marks if len(marks) > 2 and sum(map(str.isdecimal, marks)) * 2 > len(marks) else ""


def _spaced(text: str) -> Row:
    start = (len(text) - len(text.lstrip())) % 2
    return "" if text[start + 1 :: 2].strip() else text[start::2]


def _quoted(text: str) -> Row:
    return match[2] if (match := _QUOTED.fullmatch(text)) else ""


def _marks(cells: list[str]) -> list[str]:
    marks = {cell: plain_number(cell.strip().strip("'")) or " " for cell in set(cells)}
    return list(map(marks.__getitem__, cells))


def _blocks(texts: list[str], split: Callable[[str], Row]) -> list[list[_Line]]:
    """Each block of adjacent lines that could be rows, the largest first."""
    lines = []
    for number, text in enumerate(texts, 1):
        row = (marks := split(text)) or text
        shape = row if isinstance(row, str) else "".join(map(itemgetter(0), row))
        lines.append(_Line(number, row, len(shape.rstrip()), bool(marks)))
    width, known = _usual_width_and_marks(lines)
    kept, notes = _without_notes(lines, width, known)
    gaps = [below.number - above.number for above, below in pairwise(kept)]
    step = 2 if len(gaps) > 1 and median_low(gaps) == 2 else 1  # a file may be double-spaced
    blocks = [kept[:1]]
    for gap, line in zip(gaps, kept[1:], strict=True):
        if gap > step or line.number - 1 in notes:
            blocks.append([])
        blocks[-1].append(line)
    found = filter(None, (_without_size_lines(block, width) for block in blocks))
    return sorted(found, key=lambda block: -sum(line.length for line in block)) if width else []


def _without_notes(lines: list[_Line], width: int, known: set[str]) -> tuple[list[_Line], set[int]]:
    """The lines that could be rows, and the numbers of those that are titles or notes."""
    notes = {line.number for line in lines if line.length and _is_note(line, width, known)}
    kept = []
    for line in lines:
        is_dashes = abs(line.length - width) > 1 and _DASHES.fullmatch("".join(line.row).strip())
        is_underline = is_dashes and notes & {line.number - 1, line.number + 1}
        is_corridor = len(line.row) >= width and (" " in known or isinstance(line.row, str))
        if (line.length or is_corridor) and not (is_underline or line.number in notes):
            kept.append(line)
    return kept, notes


def _usual_width_and_marks(lines: list[_Line]) -> tuple[int, set[str]]:
    """The usual length of a row, and the marks that are known to be tiles."""
    rows = [line for line in lines if line.is_split and line.length and not _is_prose(line.row)]
    lengths = Counter(line.length for line in rows)
    width = max(lengths, key=lambda size: (lengths[size] > 1, size * lengths[size]), default=0)
    full = [set(line.row[:width]) for line in rows if line.length == width]
    uses = Counter(chain.from_iterable(full))
    known = {mark for mark in uses if uses[mark] >= min(2, len(full)) and is_mark(mark)}
    return width, known | set("PGopg")


def _is_prose(row: Row) -> bool:
    if not isinstance(row, str):
        return sum(map(is_mark, set(row))) * 2 <= len(set(row))
    return any(len(set(word)) > 3 for word in set(_PROSE.findall(row)))


def _is_note(line: _Line, width: int, known: set[str]) -> bool:
    """Whether a line is a title or a note: it has words, or mostly marks that no row has."""
    marks = Counter(line.row)
    del marks[" "], marks["\t"]
    is_mostly_unknown = sum(marks[mark] for mark in marks if mark in known) * 2 < marks.total()
    words = _WORD.findall(line.row) if isinstance(line.row, str) else set(marks) - known
    letters = set(filter(str.isalpha, "".join(word for word in words if len(word) > 1))) - known
    if width in (line.length, len(line.row)):
        return is_mostly_unknown and len(letters) > 2
    is_start = marks.total() < 3 and all(map(str.isalpha, marks))
    return bool(letters) or (is_mostly_unknown and not is_start)


def _without_size_lines(block: list[_Line], width: int) -> list[_Line]:
    """A block without any first lines that give the grid's own width and height."""
    for skipped in 2, 1:
        words = re.findall(r"\w+|\S", " ".join(str(line.row) for line in block[:skipped]))
        sizes = {str(width), str(len(block) - skipped), ",", "x"}
        if len(block) > 3 and 0 < len(words) < 4 and set(words) <= sizes:
            return block[skipped:]
    return block if any(line.length for line in block) else []


def _only_grid(blocks: list[list[_Line]], is_plain: bool) -> Rows:
    """The grid in the first (largest) of ``blocks``, without blank margins or a table's index.

    Raises InputError if another block could also be part of a grid: if it has several lines, or one
    over half as wide as this grid. ``is_plain`` means that the marks have no separators.
    """
    block = blocks[0]
    width = max(line.length for line in block)
    for other in blocks[1:]:
        if len(other) > 1 or other[0].length * 2 > width:
            upper, lower = sorted((block, other))
            raise InputError(
                f"the rows stop after line {upper[-1].number} and start again at line "
                f"{lower[0].number}; a file holds one board, with no empty line or note inside it"
            )
    drawn = [line.row for line in block if line.length]
    indent = min(len(list(takewhile(" ".__eq__, row))) for row in drawn)
    rows, numbers = [line.row[indent:width] for line in block], [line.number for line in block]
    is_padded = min(map(len, drawn)) == max(map(len, drawn)) > width
    margins = (0,) * bool(indent) + (-1,) * is_padded
    if is_plain:
        return Rows(rows, numbers, indent, margins)
    top = int(_is_index(rows[0]))
    left = int(_is_index([*chain.from_iterable(row[:1] for row in rows[top:])]))
    return Rows([row[left:] for row in rows[top:]], numbers[top:], None, margins)


def _is_index(marks: Row) -> bool:
    """Whether marks are a table's heading or its index: 0, 1, 2..., 1, 2, 3... or A, B, C..."""
    marks = [mark for mark in marks if mark != " "]
    if len(marks) < 3 or not all(map(is_mark, marks)):
        return False
    values = [int(mark) if mark.isdecimal() else ord(mark[0]) for mark in marks]
    return marks[0] in "01Aa" and all(b == a + 1 for a, b in pairwise(values))


def json_rows(content: str) -> Rows | None:
    """The grid in JSON, or in a program's list: a list of strings, or a list of lists."""
    grids: list[list[Row]] = []
    rest = re.sub(r",(?=\s*+[\]}])", "", content)
    with suppress(json.JSONDecodeError, RecursionError):
        while len(grids) < 2 and (start := re.search(r'\[\s*+["\[{]|\{\s*+"', rest)):
            value, end = json.JSONDecoder(parse_int=str).raw_decode(rest, start.start())
            grids += islice(_grids(value), 2)
            rest = rest[end:] if grids else ""
    if len(grids) > 1:
        raise InputError("there is a second grid in these lists; a file holds only one board")
    return Rows(grids[0]) if grids else None


def _grids(value: object) -> Iterator[list[Row]]:
    items = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(items, list):
        return
    sizes = {len(row) if isinstance(row, str | list) else 0 for row in items}
    is_even = items is value and len(items) > 2 and max(sizes) < 2 * min(sizes) > 4
    if is_even and not any(isinstance(row[0], list | dict) for row in items):
        check_tiles(max(sizes), len(items))
        rows: list[Row] = [it if isinstance(it, str) else _marks([*map(str, it)]) for it in items]
        if not any(map(_is_prose, rows)):
            yield rows
            return
    for item in items:
        yield from _grids(item)
