"""Find a grid by its shape alone: rows of one length, however they are quoted or separated."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, pairwise

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import fault, plain_number
from pacman_tui.maze.limits import check_tiles

_QUOTED = re.compile(r"""[^"']*(["'])([^"']{3,})\1[^"']*""")
_BRACKETS = re.compile(r"^[^\[{(]*(?:[\[{(]\s*)++(?=[^\[{(]*$)|(?<![\]})])[\]})][\]}),;\s]*$")
_NUMBER = re.compile(r"-?[0-9]{1,3}")
_WORD = re.compile(r"[A-Za-z][a-z]{3,}")
_LONGEST_LINE = 20_000

MarkRow = Sequence[str]
"""A mark for each tile. A mark is one character, or a whole number."""


@dataclass(frozen=True)
class Rows:
    rows: list[MarkRow]
    lines: list[int]
    """The number of each row's line, from 1."""
    is_plain: bool = False
    """The rows stand in the file as they are, a character to a tile."""
    indent: int = 0
    rival: int | None = None
    """The line at which a second grid starts."""

    @cached_property
    def marks(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.rows))

    @cached_property
    def full(self) -> list[MarkRow]:
        """The rows of the usual length."""
        width = Counter(map(len, self.rows)).most_common(1)[0][0]
        return [row for row in self.rows if len(row) == width]

    def fault(self, x: int, y: int, cause: str) -> InputError:
        if self.is_plain:
            return fault(self.lines[y], self.indent + x + 1, cause)
        return InputError(f"row {y + 1}, tile {x + 1}: {cause}")


def find_rows(lines: list[str]) -> Rows | None:
    """The likeliest grid among ``lines``: the one with the most rows."""
    kept = [(n, line.rstrip()) for n, line in enumerate(lines, 1) if len(line) < _LONGEST_LINE]
    kept = [(number, line) for number, line in kept if line.strip(" \t,;")]
    splitters: list[Callable[[str], MarkRow]] = [partial(_separated_by, mark) for mark in ",;\t"]
    splitters += _numbers, _spaced, _quoted, str
    found = filter(None, (_block(kept, split) for split in splitters))
    # Any lines make plain rows, so these count only if they are of one length.
    return max(found, key=lambda it: len(it.full if it.is_plain else it.rows), default=None)


def json_rows(content: str) -> Rows | None:
    """The grid in JSON, or in a program's list: a list of strings, or a list of lists."""
    grids: list[list[MarkRow]] = []
    rest = re.sub(r",(?=\s*+[\]}])", "", content)
    with suppress(json.JSONDecodeError, RecursionError):
        while len(grids) < 2 and (start := re.search(r'\[\s*+["\[{]|\{\s*+"', rest)):
            value, end = json.JSONDecoder(parse_int=str).raw_decode(rest, start.start())
            grids += islice(_grids(value), 2)
            rest = rest[end:] if grids else ""
    if len(grids) > 1:
        raise InputError("there is a second grid in these lists; a file holds only one board")
    return Rows(grids[0], [1] * len(grids[0])) if grids else None


def _grids(value: object) -> Iterator[list[MarkRow]]:
    if isinstance(value, dict):
        value = list(value.values())
    elif isinstance(value, list) and len(value) > 2:
        sizes = {len(row) if isinstance(row, str | list) else 0 for row in value}
        if min(sizes) > 2 and min(sizes) * 2 > max(sizes):
            check_tiles(max(sizes), len(value))
            rows = [row if isinstance(row, str) else _marks(list(map(str, row))) for row in value]
            if all(rows) and not any(map(_is_prose, rows)):
                yield rows
                return
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict | list):
                yield from _grids(item)


def is_mark(cell: str) -> bool:
    return len(cell) == 1 or bool(_NUMBER.fullmatch(cell))


def _marks(cells: list[str]) -> MarkRow:
    """The marks in ``cells``, or none if they hold other things. One slip in a long row is kept."""
    marks = {cell: plain_number(cell.strip().strip("\"'")) or " " for cell in set(cells)}
    slips = [cell for cell, mark in marks.items() if not is_mark(mark)]
    if slips and (len(slips) > 1 or len(cells) < 5 or cells.count(slips[0]) > 1):
        return ""
    return list(map(marks.__getitem__, cells))


def _is_prose(row: MarkRow) -> bool:
    return isinstance(row, str) and any(len(set(word)) > 3 for word in set(_WORD.findall(row)))


def _separated_by(separator: str, line: str) -> MarkRow:
    if separator not in line:
        return ""
    return _marks(_BRACKETS.sub("", line).removesuffix(separator).split(separator))


def _numbers(line: str) -> MarkRow:
    marks = _marks(_BRACKETS.sub("", line).split())
    return marks if all(map(_NUMBER.match, set(marks))) else ""


def _spaced(line: str) -> MarkRow:
    start = (len(line) - len(line.lstrip())) % 2
    return "" if line[start + 1 :: 2].strip() else line[start::2]


def _quoted(line: str) -> MarkRow:
    return match[2] if (match := _QUOTED.fullmatch(line)) else ""


def _block(lines: list[tuple[int, str]], split: Callable[[str], MarkRow]) -> Rows | None:
    """The rows of the usual length, with those between them and any ragged ones next to them."""
    every = ["" if _is_prose(row := split(line)) else row for _, line in lines]
    sizes = Counter(len(row) for row in every if len(row) > 2)
    width = max(sizes, key=lambda size: (sizes[size] > 1, size * sizes[size]), default=-1)
    full = [index for index, row in enumerate(every) if len(row) == width]
    inner = set().union(*(every[index] for index in full[1:-1]))
    # A title may happen to be as long as a row.
    full = [index for index in full if not inner or len(set(every[index]) - inner) < 5]
    if len(full) < 2:
        return None
    first, end = full[0], full[-1] + 1
    if not all(every[first:end]) or (split is not str and len(full) * 3 < (end - first) * 2):
        return None
    marks = set().union(*every[first:end])

    def is_row(index: int) -> bool:
        row = every[index] if 0 <= index < len(every) else ""
        strangers = sum(mark not in marks for mark in row)
        is_outline = " " in marks and not any(map(str.isdigit, row))
        return strangers * 5 < len(row) and (is_outline or len(row) * 2 > width)

    while is_row(first - 1):
        first -= 1
    while is_row(end):
        end += 1
    rows, numbers = every[first:end], [number for number, _ in lines[first:end]]
    others = [
        i
        for i, row in enumerate(every)
        if len(row) > 3 and not first <= i < end and set(row) <= marks
    ]
    rival = lines[others[0]][0] if len(others) > 2 else _second_grid(rows, numbers)
    indent = min(next((x for x, mark in enumerate(row) if mark != " "), width) for row in rows)
    grid = Rows([row[indent:] for row in rows], numbers, split is str, indent, rival)
    return grid if indent < width else None


def _second_grid(rows: list[MarkRow], numbers: list[int]) -> int | None:
    """The line after a blank one that stands between two walls."""
    step = min(below - above for above, below in pairwise(numbers))  # 2 if double-spaced
    for (above, upper), (below, lower) in pairwise(zip(numbers, rows, strict=True)):
        if below - above > step and max(Counter([*upper, *lower]).values()) > len(upper) * 1.7:
            return below
    return None
