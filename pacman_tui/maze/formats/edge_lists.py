"""Graph files with an edge to a line: DIMACS, and plain lists of pairs."""

import csv
import re
import unicodedata
from collections import Counter
from itertools import chain
from typing import Any, NamedTuple

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import plain_number, quoted
from pacman_tui.treewidth.pace import MAX_EDGES, MAX_VERTICES

_WHOLE = re.compile("[0-9]{1,18}")
_NAME = re.compile(r"\w")
_REMARK = re.compile(r"^\s*(?:#(?![A-Z/0]+[!?,])|%|//|```).*|\s[#{].*")
"""A spreadsheet's ``#REF!`` is no remark."""
_ARROW = re.compile(r"(?<=\S)(?: ?(?:--|->) ?| - |(?<=[0-9])-(?=[0-9]+$))(?=[\w\"])")
_HEADINGS = [
    re.compile(
        rf"(?:{words})(?:[ _]?\w*(?:id|node|name|vertex))?|(?:node|vertex|id)[ _]?[{ends}]", re.I
    )
    for words, ends in (
        ("source|src|from|start|origin", "1a"),
        ("target|dst|dest|destination|to|end", "2b"),
    )
]
_OR_AN_EDGE = "or an edge; put # before it, or move it down"
_TOO_LARGE = f"the limits are {MAX_VERTICES:,} vertices and {MAX_EDGES:,} edges"


class _Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def is_numbered(self) -> bool:
        return len(self.cells) > 1 and self.cells[0].isdecimal() and self.cells[1].isdecimal()

    def fault(self, cause: str) -> InputError:
        return InputError(f"line {self.number}: {quoted(' '.join(self.cells))} {cause}")

    def pair(self, at: int) -> tuple[int, int]:
        words = self.cells[at : at + 2]
        if len(words) < 2 or not all(map(_WHOLE.fullmatch, words)):
            raise self.fault("lacks two whole numbers")
        return int(words[0]), int(words[1])


def read_dimacs(content: str) -> tuple[range, list[tuple[int, int]]]:
    """The vertices are numbered from 1, or from 0 if an edge has that."""
    size, promised, edges = 0, 0, []
    for number, text in enumerate(content.lower().split("\n"), 1):
        line = _Line(number, text.split() or [""])
        if line.cells[0] == "p":
            size, promised = line.pair(2)
            if size > MAX_VERTICES or promised > 2 * MAX_EDGES:
                raise InputError(_TOO_LARGE)
        elif size and (line.is_numbered or line.cells[0] in ("e", "a")):
            edges.append(line.pair(0 if line.is_numbered else 1))
    # Some files list each edge both ways, and some count it twice.
    if promised not in (len(edges), 2 * len(edges), len(set(map(frozenset, edges)))):
        raise InputError(f"the 'p' line gives {promised} edges, but the file has {len(edges)}")
    if (vertices := _numbering(size, edges)) is None:
        raise InputError(f"the 'p' line gives {size} vertices, but the edges have more")
    return vertices, edges


def _numbering(size: int, edges: list[tuple[int, int]]) -> range | None:
    used = {vertex for edge in edges for vertex in edge}
    vertices = range(size) if 0 in used else range(1, size + 1)
    return vertices if all(vertex in vertices for vertex in used) else None


def read_pairs(content: str) -> tuple[list[Any], list[tuple[Any, Any]]]:
    """Two names a line, and perhaps a weight. A title, a heading or counts may come first."""
    firsts = re.findall(r"(?m)^\w+", content)
    if len(firsts) > MAX_EDGES + 100 or len(set(firsts)) > MAX_VERTICES + 100:
        raise InputError(_TOO_LARGE)
    lines = _split(unicodedata.normalize("NFC", content))
    before, lines = ([], columns) if (columns := _headed_columns(lines)) else _edge_lines(lines)
    if not all(line.is_numbered for line in lines):
        edges = [(line.cells[0], line.cells[1]) for line in lines]
        return list(dict.fromkeys(chain.from_iterable(edges))), edges
    pairs = [line.pair(0) for line in lines]
    heads = [line.cells for line in before[-2:] if all(map(_WHOLE.fullmatch, line.cells))]
    counts = [int(cell) for cells in heads for cell in cells]
    size, promised = pairs[0]
    if not (counts or columns) and 0 < promised == len(pairs) - 1 and _numbering(size, pairs[1:]):
        counts = list(pairs.pop(0))
        if size != promised and set(counts) <= set(chain.from_iterable(pairs)):
            raise lines[0].fault(f"may be the counts {_OR_AN_EDGE}")
    is_counted = counts[1:] == [len(pairs)] and counts[0] <= MAX_VERTICES
    vertices = _numbering(counts[0], pairs) if is_counted else None  # some may have no edge
    return list(vertices or dict.fromkeys(chain.from_iterable(pairs))), pairs


def _split(content: str) -> list[_Line]:
    """The lines that are not blank or remarks, cut at the separator that the middle one has."""
    texts = (_REMARK.sub("", text).strip(" ").rstrip(" \t,;") for text in content.split("\n"))
    kept = [(number, text) for number, text in enumerate(texts, 1) if text]
    middle = kept[len(kept) // 2][1] if kept else ""
    mark = next((mark for mark in "\t;,|" if mark in middle), " ")
    lines = []
    for number, text in kept:
        if mark in " \t":
            text = text.strip()
        if mark == " ":
            text = _ARROW.sub(" ", text)
        if '"' in text:
            cells = next(csv.reader([text], delimiter=mark, skipinitialspace=True))
        else:
            cells = text.split(mark.strip(" ") or None)
        lines.append(_Line(number, [plain_number(cell.strip(" \t()[]")) for cell in cells]))
    return lines


def _headed_columns(lines: list[_Line]) -> list[_Line]:
    """The two columns under a heading such as ``source,target``, if there is one."""
    for index, heading in enumerate(lines[:10]):
        found = [
            [at for at, cell in enumerate(heading.cells) if h.fullmatch(cell)] for h in _HEADINGS
        ]
        if all(found):
            one, other = found[0][0], found[1][0]
            below = lines[index + 1 :]
            if not below:
                raise heading.fault("has no edges under it")
            if any({heading.cells[one], heading.cells[other]} & set(line.cells) for line in below):
                break  # these are vertices, named "start" and "end"
            for line in below:
                if not all(_NAME.search("".join(line.cells[at : at + 1])) for at in (one, other)):
                    raise line.fault("lacks a vertex")
            return [_Line(number, [cells[one], cells[other]]) for number, cells in below]
    return []


def _edge_lines(lines: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """The lines before the first edge, and the edges. Those are the lines of the usual shape."""
    pairs = [
        line for line in lines if len(line.cells) > 1 and all(map(_NAME.search, line.cells[:2]))
    ]
    numbered = [line for line in pairs if line.is_numbered]
    if is_numbered := len(numbered) * 2 >= len(pairs):
        pairs = numbered
    sizes = Counter(len(line.cells) for line in reversed(pairs))
    size = max(sizes, key=sizes.__getitem__, default=0)
    edges = [line for line in pairs if len(line.cells) == size]
    if not edges or len(edges) * 2 + 4 < len(lines):
        raise InputError("its lines are not pairs of names")
    first, last = lines.index(edges[0]), lines.index(edges[-1])
    if size > 3 or (size == 3 and len({name for line in edges for name in line.cells}) < 3):
        raise InputError("this is a matrix or a table, with no columns headed source and target")
    strays = [line for line in lines[first:last] if len(line.cells) != size or "" in line.cells[:2]]
    strays += [line for line in lines[: max(first - 1, 0)] + lines[last + 1 :] if line.is_numbered]
    if strays:
        raise strays[0].fault("is not like the other edges")
    before, edges = lines[:first], lines[first : last + 1]
    uses = Counter(name for line in edges for name in line.cells[:2])
    apart = [line for line in edges if uses[line.cells[0]] == uses[line.cells[1]] == 1]
    if not is_numbered and len(edges) > 3 and apart == edges[:1]:
        raise edges[0].fault(f"may be a heading {_OR_AN_EDGE}")
    return before, edges
