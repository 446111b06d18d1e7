"""The PACE challenge's text formats: graphs (.gr) and tree decompositions (.td)."""

import re
from collections.abc import Iterable, Iterator

from pacman_tui.errors import InputError
from pacman_tui.treewidth.decomposition import Decomposition

MAX_VERTICES = 100_000
MAX_EDGES = 1_000_000
_HEADER = "'p tw VERTICES EDGES'"


def parse_gr(text: str) -> tuple[int, list[tuple[int, int]]]:
    """Parse .gr text into its vertex count and edges, numbered from 1, with loops and repeats.

    A title may stand before the 'p' line or after the last edge.
    """
    numbered = enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1)
    lines = ((number, line) for number, line in numbered if line.lstrip()[:1] not in ("", "c", "C"))
    size, promised = _header(lines)
    edges: list[tuple[int, int]] = []
    for number, line in lines:
        words = line.lower().split()
        if len(edges) == promised and _is_title(words):
            continue
        if words[0] == "p":
            raise _error(number, line, 0, "a second 'p' line")
        if len(words) != 2:
            raise _error(number, line, 2 if words[2:] else 0, "an edge is two vertex numbers")
        if len(edges) == promised:
            raise _error(number, line, 0, f"more edges than the {promised} that the 'p' line gives")
        one, other = (_number(number, line, at, "a vertex", 1, size) for at in (0, 1))
        edges.append((one, other))
    if len(edges) != promised:
        raise InputError(f"the 'p' line gives {promised} edges, but the file has {len(edges)}")
    return size, edges


def _header(lines: Iterator[tuple[int, str]]) -> tuple[int, int]:
    """Read up to the 'p' line, and give its numbers of vertices and edges."""
    for number, line in lines:
        if not _is_title(words := line.lower().split()):
            if words[:2] != ["p", "tw"] or len(words) != 4:
                raise _error(number, line, 0, f"a PACE graph starts with {_HEADER}")
            size = _number(number, line, 2, "the number of vertices", 0, MAX_VERTICES)
            return size, _number(number, line, 3, "the number of edges", 0, MAX_EDGES)
    raise InputError(f"not a PACE graph: there is no line {_HEADER}")


def _is_title(words: list[str]) -> bool:
    return words[0] != "p" and not (len(words) > 1 and words[0].isdigit() and words[1].isdigit())


def _number(number: int, line: str, at: int, what: str, least: int, most: int) -> int:
    word = line.split()[at]
    if word.isascii() and word.isdigit() and len(word) < 20 and least <= int(word) <= most:
        return int(word)
    shown = ascii(word if len(word) <= 20 else word[:20] + "...")
    raise _error(number, line, at, f"{what} must be from {least} to {most:,}, not {shown}")


def _error(number: int, line: str, at: int, problem: str) -> InputError:
    column = list(re.finditer(r"\S+", line))[at].start() + 1
    return InputError(f"line {number}, column {column}: {problem}")


def format_gr(size: int, edges: Iterable[tuple[int, int]]) -> str:
    """The .gr text of a graph on the vertices 1 to ``size``."""
    lines = [f"{one} {other}\n" for one, other in edges]
    return f"p tw {size} {len(lines)}\n" + "".join(lines)


def format_td(decomposition: Decomposition[int], size: int) -> str:
    """The .td text of a decomposition of a graph on the vertices 1 to ``size``."""
    lines = [f"s td {len(decomposition.bags)} {decomposition.width + 1} {size}"]
    for number, bag in enumerate(decomposition.bags, 1):
        lines.append(" ".join(map(str, ["b", number, *sorted(bag)])))
    lines += [f"{one + 1} {other + 1}" for one, other in decomposition.tree]
    return "\n".join(lines) + "\n"
