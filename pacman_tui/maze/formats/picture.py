"""Find a board that is drawn a character to a tile, among titles, notes and blank lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import fault, quoted
from pacman_tui.maze.formats.sketch import FLOOR, PACMAN, WALL, Loaded, settle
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
        """How many walls stand in lines that look like rows of this format."""
        return sum(
            line.count(self.wall) for line in lines if self.wall in line and self._is_row(line)
        )

    def read(self, lines: list[str]) -> Loaded:
        block, notices = self._without_gaps(self._block(lines))
        indent = min(len(text) - len(text.lstrip()) for _, text in block if text.strip())
        cut = [text[indent:].rstrip() for _, text in block]
        width = self._width(cut)
        check_tiles(width, len(cut))
        self._check([(number, text[indent:].rstrip()) for number, text in block], indent)
        table = str.maketrans(dict(self.symbols))
        loaded = settle([row.translate(table)[:width].ljust(width, FLOOR) for row in cut])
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
        words = any(not set(word) <= self.symbols.keys() for word in _WORD.findall(text))
        return strange * 3 <= len(text) and text.count(self.wall) > 1 and not words

    def _block(self, lines: list[str]) -> list[_Line]:
        """The lines from the board's first row to its last."""
        runs = [
            list(run)
            for is_row, run in groupby(enumerate(lines, 1), lambda line: self._is_row(line[1]))
            if is_row
        ]
        main = max(runs, key=lambda run: sum(len(text.strip()) for _, text in run))
        width = max(len(text.rstrip()) for _, text in main)
        runs = [run for run in runs if run is main or not self._is_ornament(run, width, lines)]
        first, last = runs[0][0][0], runs[-1][-1][0]
        return list(enumerate(lines[first - 1 : last], first))

    def _is_ornament(self, run: list[_Line], width: int, lines: list[str]) -> bool:
        """Whether a lone line is a rule that belongs to a title, and no row of the board."""
        number, text = run[0]
        if len(run) > 1 or len(set(text.strip())) > 1:
            return False
        if len(text.rstrip()) != width:
            return True
        # As wide as the board: the frame of a title, if prose is beside it and no row is near.
        near = [*lines[max(number - 3, 0) : number - 1], *lines[number : number + 2]]
        rows = [line.strip() for line in near if self._is_row(line)]
        prose = any(line.strip() and not self._is_row(line) for line in near)
        return prose and all(set(row) == {self.wall} for row in rows)

    def _without_gaps(self, block: list[_Line]) -> tuple[list[_Line], list[str]]:
        """Decide for each blank line inside the board whether it is a corridor or a gap."""
        drawn = [line for line in block if line[1].strip()]
        width = max(len(text.rstrip()) for _, text in drawn)
        gaps = [number for number, text in block if not text.strip() and len(text) < width - 1]
        symbols = set().union(*(text.strip() for _, text in drawn))
        if not gaps or symbols == {self.wall}:
            return block, []
        if len(drawn) > 2 and all(b[0] - a[0] > 1 for a, b in pairwise(drawn)):
            return drawn, []  # double-spaced
        for (above, upper), (below, lower) in pairwise(drawn):
            if below - above > 1 and set(upper.strip() + lower.strip()) == {self.wall}:
                raise fault(below, 1, "a second board starts here; a file holds only one")
        if "." not in symbols:
            cause = "this line is empty: delete it, or fill it with spaces if it is a corridor"
            raise fault(gaps[0], 1, cause)
        skipped = set(gaps)
        notice = f"Skipped the empty line {gaps[0]}{' and others' * (len(gaps) > 1)}."
        return [line for line in block if line[0] not in skipped], [notice]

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
