"""Find a board that is drawn a character to a tile, among titles, notes and blank lines."""

import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import fault, quoted
from pacman_tui.maze.formats.sketch import DOT, FLOOR, GHOST, PACMAN, WALL, Loaded, gates, settle
from pacman_tui.maze.limits import check_tiles

_WORD = re.compile(r"[^\W\d_]{2,}")

_Line = tuple[int, str]
"""A line's number, from 1, and its text."""


@dataclass(frozen=True)
class Legend:
    """A format that draws one character for each tile."""

    wall: str
    symbols: Mapping[str, str]
    """Each character that a file may hold, and the text format's symbol for it."""
    hint: str

    def weight(self, lines: list[str]) -> int:
        """How many tiles are in lines that look like rows. Solid wall may only frame a title."""
        if self._is_all_tunnel(lines):
            return sum(len(line.strip()) for line in lines)
        rows = (line.strip() for line in lines if self.wall in line and self._is_row(line))
        return sum(len(row) if row.strip(self.wall) else 2 for row in rows)

    def read(self, lines: list[str], tunnels: bool = True) -> Loaded:
        block, notices = self._without_gaps(self._block(lines))
        indent = min(len(text) - len(text.lstrip()) for _, text in block if text.strip())
        cut = [text[indent:].rstrip() for _, text in block]
        width = self._width(cut)
        check_tiles(width, len(cut))
        self._check([(number, text[indent:].rstrip()) for number, text in block], indent)
        table = str.maketrans(dict(self.symbols))
        rows = [row[:width].ljust(width, FLOOR) for row in cut]
        loaded = settle([row.translate(table) for row in rows], tunnels, gates(rows))
        return replace(loaded, notices=(*notices, *loaded.notices))

    def _is_row(self, line: str) -> bool:
        """Whether a line is meant as a row, perhaps with a slip in it, rather than as prose."""
        text = line.strip()
        strange = sum(text.count(c) for c in set(text).difference(self.symbols))
        if self.wall not in text:
            return not strange and "." in text and not _WORD.search(text)
        if not strange:
            # "# Go" and "% 2" are remarks, though they are spelled with the legend's symbols.
            return not re.fullmatch(rf"{self.wall}+ +(?![gG]+$)\w{{2,}}[\w ]*", text)
        if strange <= 2 and strange * 5 <= len(text):
            return True
        words = any(not set(word) <= self.symbols.keys() for word in _WORD.findall(text))
        return strange * 3 <= len(text) and text.count(self.wall) > 1 and not words

    def _is_all_tunnel(self, lines: list[str]) -> bool:
        """Whether the lines are a board with no wall at all, which only Pac-Man gives away."""
        if any(self.wall in line for line in lines):
            return False
        drawn = [self.symbols.get(character) for line in lines for character in line.strip()]
        return None not in drawn and drawn.count(PACMAN) == 1 and (DOT in drawn or GHOST in drawn)

    def _carries_on(self, row: str, line: str) -> bool:
        """Whether a line with no wall is one more row, though "GG" or "oP" looks like a word."""
        row, line = row.strip(), line.strip()
        return (
            len(line) == len(row) and set(row) != {self.wall} and set(line) <= self.symbols.keys()
        )

    def _block(self, lines: list[str]) -> list[_Line]:
        """The lines from the board's first row to its last."""
        is_row = str.strip if self._is_all_tunnel(lines) else self._is_row
        rows = deque(line for line in enumerate(lines, 1) if is_row(line[1]))
        has_floor = any(text.strip().strip(self.wall) for _, text in rows)
        for _ in ("top", "bottom"):
            while len(rows) > 2 and self._is_ornament(rows, lines, has_floor):
                rows.popleft()
            rows.reverse()
        first, last = rows[0][0], rows[-1][0]
        while first > 1 and self._carries_on(lines[first - 1], lines[first - 2]):
            first -= 1
        while last < len(lines) and self._carries_on(lines[last - 1], lines[last]):
            last += 1
        return list(enumerate(lines[first - 1 : last], first))

    def _is_ornament(self, rows: deque[_Line], lines: list[str], has_floor: bool) -> bool:
        """Whether the first of ``rows`` is a rule that goes with a title, not part of the board."""
        (number, text), (inner_number, inner) = rows[0], rows[1]
        text, inner = text.strip(), inner.strip()
        closed_without_it = set(inner) == {self.wall} or inner == rows[-1][1].strip()
        if len(set(text)) > 1 or not (closed_without_it or set(inner) == set(text)):
            return False
        between = lines[min(number, inner_number) : max(number, inner_number) - 1]
        set_apart = any(map(str.strip, between)) or (has_floor and "" in between)
        return set_apart or abs(len(text) - len(inner)) > 1

    def _without_gaps(self, block: list[_Line]) -> tuple[list[_Line], list[str]]:
        """Decide for each blank line inside the board whether it is a corridor or a gap."""
        width = max(len(text.rstrip()) for _, text in block)
        gaps = [number for number, text in block if not text.strip() and len(text) < width - 1]
        skipped = set(gaps)
        drawn = [line for line in block if line[0] not in skipped]
        if not gaps or all(set(text.strip()) == {self.wall} for _, text in drawn):
            return block, []
        if len(drawn) > 2 and all(b[0] - a[0] > 1 for a, b in pairwise(drawn)):
            return drawn, []  # double-spaced
        for (above, upper), (below, lower) in pairwise(drawn):
            if below - above > 1 and set(upper.strip()) == set(lower.strip()) == {self.wall}:
                raise fault(below, 1, "a second board starts here; a file holds only one")
        if not any("." in text for _, text in drawn):
            cause = "this line is empty: delete it, or fill it with spaces if it is a corridor"
            raise fault(gaps[0], 1, cause)
        return drawn, [f"Skipped the empty line {gaps[0]}{' and others' * (len(gaps) > 1)}."]

    def _width(self, rows: list[str]) -> int:
        """That of the longest row, unless that row alone sticks out, with nothing but wall."""
        longest, *others = sorted(rows, key=len, reverse=True)
        if len(others) > 1 and set(longest[len(others[0]) - 1 :]) == {self.wall}:
            return len(others[0]) or len(longest)
        return len(longest)

    def _check(self, rows: list[_Line], indent: int) -> None:
        pacman = None
        for number, text in rows:
            for column, character in enumerate(text, indent + 1):
                if character not in self.symbols:
                    raise self._stranger(number, column, character)
                if self.symbols[character] == PACMAN:
                    if pacman:
                        raise fault(number, column, f"a second Pac-Man; line {pacman} has one")
                    pacman = number

    def _stranger(self, number: int, column: int, character: str) -> InputError:
        if character == "\t":
            return fault(number, column, "a tab has no fixed width; use spaces")
        return fault(number, column, f"{quoted(character)} is not a tile ({self.hint})")


def legend(wall: str, hint: str, symbols: Mapping[str, str]) -> Legend:
    """A legend whose letters may be written in either case."""
    cased = {spelled: s for key, s in symbols.items() for spelled in (key.lower(), key.upper())}
    return Legend(wall, {wall: WALL, **cased}, hint)
