"""Coloured text that is never read as markup."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from pacman_tui.modes.names import ghost_name, ghost_tone


class Span(NamedTuple):
    text: str
    tone: str = "text"
    bold: bool = False
    on: str = "background"
    action: str | None = None
    """What a click on it runs, on the screen."""


Words = str | Span | Sequence[str | Span]
Line = list[Span]


def ghost_span(ghost: int) -> Span:
    return Span(ghost_name(ghost), ghost_tone(ghost), bold=True)


def spans(words: Words) -> Line:
    """The words as spans, with every control character but the line break made harmless."""
    parts = [words] if isinstance(words, str | Span) else words
    result = []
    for part in parts:
        span = Span(part) if isinstance(part, str) else part
        if not span.text.isprintable():
            text = "".join(c if c.isprintable() or c == "\n" else "?" for c in span.text)
            span = span._replace(text=text)
        if span.text:
            result.append(span)
    return result


def plain(line: Iterable[Span]) -> str:
    return "".join(span.text for span in line)


def length(line: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def clip(line: Line, width: int) -> Line:
    """The line, ending in dots if it had to be cut to the width."""
    if length(line) <= width:
        return line
    room, result = width - 3, []
    for span in line:
        if cell_len(span.text) > room:
            text = set_cell_size(span.text, max(room, 0)).rstrip() + "..."[: max(width, 0)]
            result.append(span._replace(text=text))
            break
        result.append(span)
        room -= cell_len(span.text)
    return result


def spread(left: Line, right: Line, width: int) -> Line:
    """One line with something at each end. The left is cut first."""
    right = clip(right, width)
    left = clip(left, width - length(right) - 2 * bool(right))
    return [*left, Span(" " * (width - length(left) - length(right))), *right]


def centred(line: Line, width: int) -> Line:
    return [Span(" " * ((width - length(line)) // 2)), *line]


def wrap(words: Words, width: int) -> list[Line]:
    """Break at spaces and line breaks, and inside a word only if it is wider than a line."""
    width = max(width, 2)
    lines: list[Line] = [[]]
    gap: Line = []
    for piece in _pieces(spans(words)):
        if piece[0].text == "\n":
            lines.append([])
            gap = []
        elif piece[0].text.isspace():
            gap += piece
        else:
            parts = [piece]
            if length(piece) > width:
                parts = [[s._replace(text=t)] for s in piece for t in chop_cells(s.text, width)]
            for part in parts:
                if length([*lines[-1], *gap, *part]) <= width:
                    lines[-1] += gap
                elif lines[-1]:
                    lines.append([])
                lines[-1] += part
                gap = []
    return lines


def _pieces(line: Line) -> list[Line]:
    """Words, runs of spaces and line breaks. A word may be made of several spans."""
    pieces: list[Line] = []
    in_word = False
    for span in line:
        for text in re.findall(r"\n| +|[^ \n]+", span.text):
            if not in_word or text.isspace():
                pieces.append([])
            pieces[-1].append(span._replace(text=text))
            in_word = not text.isspace()
    return pieces
