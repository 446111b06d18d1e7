"""Graph files with an edge on each line: DIMACS, and lists as people and programs write them.

A line is dropped only if it cannot be an edge. One that has two readings is refused.
"""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import chain, filterfalse
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import plain_number, quoted
from pacman_tui.treewidth.pace import MAX_EDGES, MAX_VERTICES

Edges: TypeAlias = list[tuple[Any, Any]]
Parts: TypeAlias = tuple[list[Any], Edges]
"""A graph's vertices, of which those that have an edge may be left out, and its edges."""

TOO_LARGE = f"it is over the limit of {MAX_VERTICES:,} vertices and {MAX_EDGES:,} edges"
_MATRIX = "this is a matrix, which cannot be read; list its edges"
_ADD_HEADING = "head the two columns of vertices with source and target"
_INTEGER = re.compile("-?[0-9]{1,18}")
_NUMBER = re.compile(r"[-+]?[0-9]*+[.,]?[0-9]*+(?<=[0-9])(?:[eE][-+]?[0-9]++)?")
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?])|%|//|```")  # but a spreadsheet's #REF! is none
_TUPLE = r'(\([^()",]*+,[^()"]*+\))'
_UNWRAPPED = {rf"{_TUPLE}[ \t,;]++{_TUPLE}": r'"\1" "\2"', r"[(\[]([^()\[\]]*+)[)\]],?": r"\1"}
"""Regex substitutions that unwrap lines like ``(0, 0) (0, 1)`` or ``(a, b),``, if all are so."""
_BEFORE_DATA = re.compile(r"""([ \t,;|])\{(?:['"]|\}$)""", re.MULTILINE)
"""The separator before the ``{...}`` with which networkx ends each line."""
_COLUMN_NAME = (
    r"(?i:(node_)?({0})([ _.]?\w*(id|node|name|vertex))?|(node|vertex|id)[ _]?[{1}{2}])|[VX]{1}"
)
"""The heading of a column of vertices, such as ``source_id``, ``node 1`` or ``V1``."""
_SOURCE = re.compile(_COLUMN_NAME.format("source|src|from|start|origin", 1, "a"))
_TARGET = re.compile(_COLUMN_NAME.format("target|dst|dest|destination|to|end", 2, "b"))
_WEIGHT = re.compile("weights?|w|cost|dist|distance|length|capacity", re.IGNORECASE)


class _Line(NamedTuple):
    """A line of the file, cut into cells."""

    number: int
    cells: list[str]
    is_edge: bool = False
    """Whether the line has the form of an edge: two names, and perhaps a numeric weight."""
    is_commented: bool = False
    """Whether the line starts like a comment: with ``#``, ``%``, ``//`` or a Markdown fence."""

    def fault(self, cause: str) -> InputError:
        return InputError(f"line {self.number}: {quoted(' '.join(self.cells))} {cause}")


def read_dimacs(content: str) -> Parts:
    """Parse DIMACS: a line ``p edge VERTICES EDGES``, then ``e ONE OTHER`` for each edge."""
    size, promised, edges = 0, 0, []
    for number, cells in enumerate(map(str.split, content.lower().split("\n")), 1):
        if cells and (cells[0] == "p" or (size and (cells[0] in "ea" or cells[0].isdecimal()))):
            pair = cells[{"p": 2, "e": 1, "a": 1}.get(cells[0], 0) :][:2]
            if len(pair) < 2 or not all(map(_INTEGER.fullmatch, pair)):
                raise _Line(number, cells).fault("lacks two whole numbers")
            if cells[0] == "p":
                size, promised = map(int, pair)
            else:
                edges.append((pair[0], pair[1]))
    if (vertices := _numbered(size, edges)) is None:
        raise InputError(f"the 'p' line gives {size} vertices, but the edges have other numbers")
    # Some files list each edge both ways, and some count it twice.
    if promised not in (len(edges), 2 * len(edges), len(set(map(frozenset, edges)))):
        raise InputError(f"the 'p' line gives {promised} edges, but the file has {len(edges)}")
    return vertices, edges


def _numbered(size: int, edges: Edges) -> list[str] | None:
    """The names "1" to ``size``, or from "0" if an edge uses "0". None if edges use other names."""
    if size > MAX_VERTICES:
        raise InputError(TOO_LARGE)
    used = set(chain.from_iterable(edges))
    vertices = [str(number + ("0" not in used)) for number in range(size)]
    return vertices if used.issubset(vertices) else None


def read_edge_list(content: str) -> Parts:
    """Parse an edge list: two names a line and perhaps a weight, or a table with a heading."""
    texts = [text.strip(" ") for text in unicodedata.normalize("NFC", content).split("\n")]
    counts: list[int] = []
    if _all_match(r".*\}", texts) and (data := _BEFORE_DATA.search(content)):
        lines = _networkx_edges(texts, re.escape(data[1]))
    else:
        counts, lines = _table_edges(texts)
    _check_spellings(lines)
    edges = _pairs(lines)
    if counts[1:] not in ([], [len(edges)]):
        raise InputError(f"it begins with a count of {counts[1]} edges, but has {len(edges)}")
    # A count of vertices brings in those that have no edge. One alone may count the edges.
    return (counts not in ([], [len(edges)]) and _numbered(counts[0], edges)) or [], edges


def _pairs(lines: list[_Line]) -> Edges:
    return [(line.cells[0], line.cells[1]) for line in lines]


def _table_edges(texts: list[str]) -> tuple[list[int], list[_Line]]:
    """Return any vertex and edge counts at the top, and the edge lines, their two ends first."""
    for pattern, unwrapped in _UNWRAPPED.items():
        if _all_match(pattern, texts):
            texts = [re.sub(f"^{pattern}$", unwrapped, text) for text in texts]
    lines = _split(texts, _separator(texts[:200]))
    if edges := _edges_under_heading(lines):
        return [], edges
    counts, edges = _without_titles(_without_comments(lines, is_headed=False))
    _check_is_edge_list([line.cells for line in edges])
    if not (counts or edges[0].cells[2:]) and edges[1:] and _starts_with_counts(edges):
        counts = list(map(int, edges.pop(0).cells))
    return counts, edges


def _check_spellings(edges: list[_Line]) -> None:
    """Refuse names that differ only in case, width, spacing or a final full stop: Oslo and oslo.

    Several single letters in both cases, such as a, b, A and B, are taken as meant.
    """
    first_line = {name: line.number for line in reversed(edges) for name in line.cells[:2]}
    spellings = defaultdict(list)
    for name in sorted(first_line, key=first_line.__getitem__):
        plain = unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
        spellings[re.sub(" +", " ", plain)].append(name)
    alike = [names for names in spellings.values() if names[1:]]
    slips = [names for names in alike if names[1:] != [names[0].swapcase()] or names[0][1:]]
    if slips or len(alike) == 1:
        places = [f"{quoted(name)} on line {first_line[name]}" for name in (slips or alike)[0]]
        raise InputError(
            f"{places[0]} and {places[1]} may be one vertex; spell them the same, or, if they are "
            "two, rename one or use DOT or GraphML, whose names are exact"
        )


def _all_match(pattern: str, texts: list[str]) -> bool:
    return all(re.fullmatch(pattern, text) for text in texts if text and not _COMMENT.match(text))


def _networkx_edges(texts: list[str], mark: str) -> list[_Line]:
    """The edges in networkx's lines, like ``a b {...}``, whose separator is the regex ``mark``."""
    name = rf"(\([^()]*+\)(?={mark})|[^{mark}]++)"
    edge, edges = re.compile(rf"{name}{mark}{name}{mark}\{{.*"), []
    for number, text in enumerate(texts, 1):
        if text.endswith("}"):
            if not (ends := edge.fullmatch(re.sub(r" (?= |, +\d)", "", text))):
                raise _Line(number, [text]).fault("is not two names and their data")
            edges.append(_Line(number, [ends[1], ends[2]]))
    return edges


def _separator(texts: list[str]) -> str:
    """Guess the column separator: the one that reveals a heading, or else the most edges."""
    scores = {}
    for mark in "\t;,| ":
        lines = [line for line in _split(texts, mark, is_sample=True) if not line.is_commented]
        edges = sum(line.is_edge and line.cells[0][-1] not in ",;" for line in lines)
        split = sum(len(line.cells) > 1 for line in lines)
        scores[mark] = any(map(_vertex_columns, lines[:30])), edges, split
    best = max(scores, key=scores.__getitem__)
    if best == "," and scores[best] == scores[" "] and _all_match(r".*\d,\d.*", texts):
        raise InputError(f"its names may be parted by commas or by spaces; {_ADD_HEADING}")
    return best


def _split(texts: list[str], mark: str, is_sample: bool = False) -> list[_Line]:
    """The lines that are not blank, each split as CSV at the separator ``mark``.

    A line that is not valid CSV raises InputError or, with ``is_sample``, ends the list.
    """
    source = (f"{text.expandtabs(1) if mark == ' ' else text}\n" for text in texts)
    table = csv.reader(source, delimiter=mark, skipinitialspace=True, strict=True)
    lines, start = [], 0
    with suppress(csv.Error):
        for row in table:
            if mark == " " and table.line_num > start + 1:
                break
            lines.append(_line(start + 1, _words(row) if mark == " " else row, texts[start]))
            start = table.line_num
    if start < len(texts) and not is_sample:
        raise InputError(f"line {start + 1} has a quote out of place, or is too long")
    return [line for line in lines if line.cells]


def _line(number: int, row: list[str], text: str) -> _Line:
    cells = [plain_number(cell.strip()) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    is_pair = len(cells) == 2 or (len(cells) == 3 and bool(_NUMBER.fullmatch(cells[2])))
    return _Line(number, cells, is_pair and all(cells), bool(_COMMENT.match(text)))


def _words(row: list[str]) -> list[str]:
    """A line's words, without a trailing ``#`` comment or an arrow such as ``--`` between names."""
    if len(row) == 1:
        return re.split(r"(?<=\w)(?:--|->)(?=\w)|(?<=\d)-(?=\d++$)", row[0].removesuffix(";"))
    if len(row) > 2 and row[1] in ("-", "--", "->"):
        row = [row[0], row[2].removesuffix(";"), *row[3:]]
    return row[: row.index("#", 2)] if "#" in row[2:] else row


def _without_comments(lines: list[_Line], is_headed: bool) -> list[_Line]:
    """Drop the comments, but keep an edge from a name such as ``#python``."""
    plain = [line.cells for line in lines if not line.is_commented]
    names = {*chain.from_iterable(plain), *(line.cells[1] for line in lines if line.is_edge)}
    uses = Counter(chain.from_iterable(line.cells for line in lines))
    if not is_headed and sum(not cells[0].isdecimal() for cells in plain) < len(plain) / 9:
        return [line for line in lines if not line.is_commented]
    return [line for line in lines if not _is_comment(line, names, uses, is_headed)]


def _is_comment(line: _Line, names: set[str], uses: Counter[str], is_headed: bool) -> bool:
    """Whether ``line`` is a comment, and not an edge from a name such as ``#python``.

    Raises InputError if in doubt. ``names`` are the vertices, ``uses`` counts every word in the
    file, and ``is_headed`` says whether the file has a heading.
    """
    first, *others = line.cells
    if not line.is_commented or (others and first in names):
        return False
    is_remark = first[1:2] in " #" and all(uses[word] == 1 for word in others[:1])
    if not others or not (is_headed or (line.is_edge and not is_remark)):
        return True
    if not is_headed or first[1:2] == " " or first.lstrip("#%/") in names:
        raise line.fault("may be a comment or an edge; delete it, or quote its first name")
    return False


def _vertex_columns(line: _Line) -> tuple[int, int] | None:
    """If ``line`` is a table's heading, the indices of the columns with the edges' two ends.

    An unnamed first column is taken for row numbers.
    """
    cells = [""] if line.is_commented else line.cells
    ends = [[at for at, it in enumerate(cells) if end.fullmatch(it)] for end in (_SOURCE, _TARGET)]
    if len(ends[0]) == len(ends[1]) == 1:
        return ends[0][0], ends[1][0]
    start = int(not cells[0])
    is_weighted = len(cells) == start + 3 and _WEIGHT.fullmatch(cells[-1])
    return (start, start + 1) if is_weighted or (start and len(cells) == 3) else None


def _edges_under_heading(lines: list[_Line]) -> list[_Line]:
    """The edges of a table whose heading names its columns of vertices. Empty with no heading."""
    at = next((at for at, line in enumerate(lines[:30]) if _vertex_columns(line)), None)
    if at is None or not (columns := _vertex_columns(heading := lines[at])):
        return []
    below, width = _without_comments(lines[at + 1 :], is_headed=True), len(heading.cells)
    if all(line.cells[0] == str(row) and line.cells[width:] for row, line in enumerate(below, 1)):
        columns, width = (columns[0] + 1, columns[1] + 1), width + 1  # R heads no row numbers
    edges = [_ends(line, columns, width) for line in below]
    _check_heading(lines[: at + 1], below, {name for line in edges for name in line.cells})
    return edges


def _ends(line: _Line, columns: tuple[int, int], width: int) -> _Line:
    """A row of a table that is ``width`` wide, cut down to the two columns of vertices."""
    cells = line.cells
    if max(columns) < len(cells) <= width and cells[columns[0]] and cells[columns[1]]:
        return _Line(line.number, [cells[columns[0]], cells[columns[1]]])
    raise line.fault("does not fit the heading; an edge has two ends, and a matrix is not read")


def _check_heading(top: list[_Line], below: list[_Line], names: set[str]) -> None:
    """Raise InputError if the supposed heading (last in ``top``) or a line above may be data."""
    if not (below and (top[-1].cells[0] or all(line.cells[0].isdecimal() for line in below))):
        raise top[-1].fault("has no edges under it, or has named rows, as a matrix has")
    for line in top:
        if line.is_edge and not line.is_commented and names.intersection(line.cells):
            raise line.fault(
                f"may be a heading or an edge; {_ADD_HEADING}, or else with from and to"
            )


def _edge_span(lines: list[_Line]) -> range:
    """The range of indices in ``lines`` from the first edge to the last.

    If the edges are pairs of numbers, a two-word title such as ``My graph`` is not taken for one.
    """
    at = [index for index, line in enumerate(lines) if line.is_edge]
    if not at:
        raise _not_an_edge(lines[0], lines) if lines else InputError("it has no edges")
    numbered = [index for index in at if all(map(_INTEGER.fullmatch, lines[index].cells[:2]))]
    if len(numbered) * 2 > len(at) and numbered[-1] - numbered[0] < len(numbered):
        cells = (cell for index in set(at).difference(numbered) for cell in lines[index].cells)
        words = [cell for cell in cells if not _INTEGER.fullmatch(cell)]
        at = numbered if len(set(words)) == len(words) else at
    return range(at[0], at[-1] + 1)


def _without_titles(lines: list[_Line]) -> tuple[list[int], list[_Line]]:
    """Return any vertex and edge counts above the edges, and the edge lines.

    Raises InputError if any other line is not a title or a footer.
    """
    span = _edge_span(lines)
    above, edges = lines[: span.start], lines[span.start : span.stop]
    names = {name for line in edges for name in line.cells[:2]}
    counts = [line for line in above[-2:] if re.fullmatch("[0-9]{1,9}", "-".join(line.cells))]
    outside = [line for line in above + lines[span.stop :] if line not in counts]
    if above and len(above[-1].cells) == len(edges[0].cells) == 3:
        raise above[-1].fault(f"may be a heading; {_ADD_HEADING}")
    if len(outside) < len(edges) + 4:
        outside = [line for line in outside if not _is_title(line, names)]
    if strays := [*filterfalse(attrgetter("is_edge"), edges), *outside]:
        raise _not_an_edge(strays[0], lines)
    return [int(line.cells[0]) for line in counts], edges


def _is_title(line: _Line, names: set[str]) -> bool:
    """Whether ``line`` is a title: it starts with a word, and has none of the vertex ``names``.

    A number among several words is not taken for a vertex.
    """
    words = " ".join(line.cells).split()
    named = [word for word in words if not _NUMBER.fullmatch(word)]
    return named[:1] == words[:1] and names.isdisjoint(named if named[1:] else words)


def _not_an_edge(line: _Line, lines: list[_Line]) -> InputError:
    """The error for ``line``, which says what kind of file ``lines`` seem to be."""
    if line.is_edge:
        return line.fault(f"may be a title or an edge; put # before it, or {_ADD_HEADING}")
    if len(lines) > 1 and all(len(other.cells) == len(lines) for other in lines):
        return InputError(_MATRIX)
    rows = [re.findall(r"\w+", " ".join(other.cells)) or [""] for other in lines]
    firsts = {row[0] for row in rows}
    is_listed = len(firsts) * 3 > len(rows) * 2 > 2 and firsts.intersection(rows[0][1:])
    if is_listed and max(map(len, rows)) > 2:
        return line.fault("is no edge; these look like adjacency lists, which cannot be read")
    advice = f"; if it is a table, {_ADD_HEADING}" * (len(line.cells) > 2)
    return line.fault(f"is not a graph's edge, which is two names and perhaps a number{advice}")


def _check_is_edge_list(rows: list[list[str]]) -> None:
    """Refuse rows that pass for edges, but may be adjacency lists, a matrix or another table."""
    if all(row[0].endswith(":") for row in rows):
        raise InputError("these look like adjacency lists, which cannot be read")
    thirds = {row[2] for row in rows if row[2:]}
    if not all(map(_NUMBER.fullmatch, set(chain.from_iterable(rows)))):
        return
    if len(rows) > 1 and all(row[at:][:1] == ["0"] for at, row in enumerate(rows)):
        raise InputError(_MATRIX)
    is_listed = len({row[0] for row in rows}) == len(rows) and len(thirds) > 1
    is_mixed = len({len(row) for row in rows[1:]}) > 1
    if (is_listed or is_mixed) and all(map(_INTEGER.fullmatch, thirds)):
        cause = "the third numbers may be weights, or vertices of a table or of adjacency lists"
        raise InputError(f"{cause}; {_ADD_HEADING}")


def _starts_with_counts(lines: list[_Line]) -> bool:
    """Whether the first line counts the vertices and edges. Raises InputError if in doubt."""
    first, *rest = _pairs(lines)
    names = set(chain.from_iterable(rest))
    advice = "or an edge; if it is an edge, move it down, and if not, delete it"
    if not all(map(_INTEGER.fullmatch, names.union(first))):
        if names.isdisjoint(first) and (rest[1:] or len("".join(first)) > 2):
            raise lines[0].fault(f"may be a heading {advice}")
        return False
    size, number = map(int, first)
    fits = number == len(rest) and size <= MAX_VERTICES and _numbered(size, rest)
    is_weighted = bool(lines[1].cells[2:])
    if fits and (first[1] not in names or size == number or is_weighted):
        return True
    if fits or is_weighted or (size == len(names) <= number and first[1] not in names):
        raise lines[0].fault(f"may be the counts {advice}")
    return False
