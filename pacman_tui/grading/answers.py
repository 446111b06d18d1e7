"""Tree decompositions as text: outlines, lists of bags, and the PACE challenge's ``.td`` format.

A *bag* is a node of the tree: a set of vertices, written as their *labels*. An *outline* has a bag
on each line, indented under its parent. An *answer* is a student's text in any of these forms. No
reader here skips a line that could be a bag. In doubt it raises InputError, with the line.
"""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import fault, plain_number, printable, quoted
from pacman_tui.treewidth.decomposition import Decomposition

_MOST_BAGS = 50_000
"""The most bags, and the most lines, in an answer that is not a ``.td`` file."""
_QUOTED = r'(?<!\\)"(?:[^"\\\n]|\\["\\])*"'
_IGNORED = re.compile(rf"({_QUOTED})|#(?!\d+[:.)]).*|frozenset\(|\$|\\(?=[{{}}])")
"""Matches text to drop: comments, and Python's or LaTeX's syntax round a set. Group 1 is kept."""
_WRAPPED = re.compile(r"[{\[(]\s*+(?:[^{}\[\]()\n,]*+,\s*+)++[^{}\[\]()\n,]*+\s*+[}\])]")
"""A bag in brackets, which may go on to the next line after a comma."""
_LEAD = re.compile(r"(?:[\s│├└─•●◦,;]|[|`+*-]+(?=\s))*")
"""Matches what precedes a bag on its line: indentation, tree lines, bullets, empty CSV cells."""
_WORD = re.compile(_QUOTED + r"|[^\s,;{}()\[\]]+")
_PLAIN = re.compile(r"-?\w[\w.:'-]*")
_NUMBER = r"(?:(?:bag|node) ?)?[a-z#]?_?(\d+(?:\.\d+)*)"
_NAME = re.compile(rf"\(?(?:{_NUMBER}|(root|bags?|[a-z]))(?:\s*[:=)]|\.(?!\d))(?=.*[\w{{∅])", re.I)
_NUMBERED = re.compile(rf"\b{_NUMBER}")
_BARE_NAME = re.compile(_NUMBER + r"(?=[\s,;{])", re.I)
_MARKDOWN_ROW = re.compile(r"^[ \t]*\|(.*)\|[ \t]*$", re.M)
_WHOLE_BAG = r'"[^"\n]+"|(?<=[\w"][,;\t])\w+(?: \w+)++'
_CSV_ROW = re.compile(rf'(?im)^([,;]*)(?:"?({_NUMBER}|root|[a-z])"?[,;\t])?({_WHOLE_BAG})[,;]*$')
"""Matches a CSV row of empty cells, perhaps a bag's name, and then a whole bag in one cell."""
_NEXT_BAG = re.compile(rf"({_QUOTED}|^\(?\w+\)\s*.)|(?<=[}}\])])[\s,;]*(?=(?:\w+[ :=]+)?[{{\[(])")
"""The space between two bags in brackets on one line."""
_EDGES = re.compile(r"(?:tree )?edges\b[a-z ]*?(?:[:=]|$)|(?:tree )?edges\b|tree\s*[:=]", re.I)
_LINK = re.compile(r" ?(?:<?[-–—]+>?|[→↔]) ?")
_WIDTH = re.compile(r"\W*(?:(?:tree.?)?width|tw)\b(?: is)?[\W\d]*", re.I)
_DATE = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d{4}-\d\d-\d\d")
_TITLE = re.compile(r"homework|exercise|problem|answer|solution|decomposition|width|bags", re.I)
_TD_HEADER = re.compile(r"^[ \t]*s[ \t]+td\b.*", re.M | re.I)
_TD_FORM = "'s td BAGS LARGEST VERTICES'"


def spell(label: str) -> str:
    """A label as an outline has it: in quotes, unless it is one plain word."""
    return label if _PLAIN.fullmatch(label) else json.dumps(label, ensure_ascii=False)


def draw_outline(
    tree: Sequence[tuple[int, int]], size: int, unicode: bool = True
) -> Iterator[tuple[str, int]]:
    """Yield each row of an outline as (the tree lines drawn before the bag, the bag's index).

    ``tree`` has the edges between ``size`` bags as (parent, child), parents first.
    """
    fork, last, bar = ("├ ", "└ ", "│ ") if unicode else ("+ ", "` ", "| ")
    children: list[list[int]] = [[] for _ in range(size)]
    sizes = [1] * size
    for parent, child in sorted(tree, key=lambda edge: -edge[1]):
        children[parent].append(child)
        sizes[parent] += sizes[child]
    waiting = [(0, "", "")] if size else []
    while waiting:
        bag, lead, indent = waiting.pop()
        yield lead, bag
        # The largest branch comes last, which keeps the upright lines short.
        below = sorted(children[bag], key=lambda child: -sizes[child])
        waiting += [(child, indent + last, indent + "  ") for child in below[:1]]
        waiting += [(child, indent + fork, indent + bar) for child in below[1:]]


class WrittenBag(NamedTuple):
    """One bag of an answer, with its place in the file."""

    vertices: frozenset[str]
    line: int
    indent: int
    name: str
    """The name by which listed edges refer to the bag: "2" for ``B2`` or ``Bag 2``, or else ""."""


class AnswerReader:
    """Reads bags of ``labels``: indented or in a flat list, with or without names and edges."""

    def __init__(self, text: str, labels: Collection[str]) -> None:
        _check_length(text.count("\n"))
        self._labels, self._label = labels, cache(self._find_label)
        folded = {label.casefold(): label for label in labels}
        self._any_case = folded if len(folded) == len(labels) else {}
        self._shapes = set(map(_shape, labels))
        # Where the labels are words, any word could be a wrong label.
        self._are_words = any("aaa" in shape for shape in self._shapes)
        self._are_letters = all(len(label) == 1 for label in labels)
        self._names: dict[str, list[int]] = {}
        self._links: list[tuple[int, str, str]] = []
        self._among_edges = False
        self.bags: list[WrittenBag] = []
        # One line alone, such as "A,B C", is more likely a bag that lacks a comma.
        plain = _CSV_ROW.sub(self._without_cells, text) if _CSV_ROW.findall(text)[1:] else text
        plain = _MARKDOWN_ROW.sub(_without_bars, plain)
        self._is_table = plain != text
        text = _IGNORED.sub(lambda found: found[1] or "", plain)
        text = _WRAPPED.sub(lambda bag: bag[0].replace("\n", " ") + "\n" * bag[0].count("\n"), text)
        for number, line in enumerate(text.split("\n"), 1):
            self._read_line(number, line.rstrip())
        if not self.bags:
            some = " ".join(map(spell, islice(labels, 4)))
            raise InputError(f"it has no bag: no line is a list of labels, such as {some}")

    def tree(self) -> list[tuple[int, int]] | None:
        """The edges that are listed, or else shown by indentation. None for a flat list."""
        self._check_names()
        if self._links:
            return [(self._find(line, a), self._find(line, b)) for line, a, b in self._links]
        # Numbers may be aligned on the right, so that 9 is indented more than 10.
        right_edges = {bag.indent + len(bag.name) for bag in self.bags}
        if len({bag.indent for bag in self.bags}) > 1 and len(right_edges) > 1:
            return _indented_tree(self.bags)
        sections = ((bag.line, bag.name.rpartition(".")[0], at) for at, bag in enumerate(self.bags))
        return [(self._find(line, above), at) for line, above, at in sections if above] or None

    def _check_names(self) -> None:
        """Refuse a nameless line among named bags: it may be an edge. Only the root is exempt."""
        for bag in self.bags if self._is_table else self.bags[1:]:
            if self._names and not bag.name:
                cause = "is this a bag or an edge? Name a bag; write an edge as 1-2"
                raise fault(bag.line, 1, cause)

    def _find(self, line: int, name: str) -> int:
        found = self._names.get(name, [])
        if len(found) != 1:
            raise fault(line, 1, f"{len(found) or 'no'} bags are called {quoted(name)}")
        return found[0]

    def _without_cells(self, row: re.Match[str]) -> str:
        """A CSV row such as ``2,"A, B"`` as ``2: A, B``. A label in quotes is left as it is."""
        indent, name, _, cell = row.groups()
        return row[0] if self._label(cell) else indent + f"{name}: " * bool(name) + cell.strip('"')

    def _read_line(self, number: int, line: str) -> None:
        lead = _LEAD.match(line)
        assert lead is not None
        text, indent = line[lead.end() :], len(lead[0].expandtabs())
        if not re.search(r'[\w"∅]|{ ?}', text) and text not in self._labels:
            return
        if not self._among_edges and all(word in self._labels for word in text.split()):
            self.bags.append(WrittenBag(frozenset(text.split()), number, indent, ""))
            return
        if self._read_edges(number, text):
            return
        _check_length(len(self.bags) + len(pieces := _pieces(text)))
        named = [self._split_name(piece.strip()) for piece in pieces]
        bags = [(name, self._vertices(rest)) for name, rest in named]
        if self._is_remark(text, len(bags) == 1 and bags[0][1] is not None):
            return
        for name, vertices in bags:
            if vertices is None:
                cause = f"cannot tell if {quoted(text)} is a bag; put # before a remark"
                raise fault(number, lead.end() + 1, cause)
            if name:
                self._names.setdefault(name, []).append(len(self.bags))
            self.bags.append(WrittenBag(frozenset(vertices), number, indent, name))

    def _read_edges(self, number: int, text: str) -> bool:
        """If the line lists tree edges, like ``Edges: B1-B2``, record them and return True."""
        if heading := _EDGES.match(text):
            self._among_edges, text = bool(self.bags), text[heading.end() :]
        elif not self._names:
            return False
        plain = _NUMBERED.sub(lambda name: name[1], text.lower()).rstrip(".")
        chains = [word.split("-") for word in _WORD.findall(_LINK.sub("-", plain))]
        ends = [end for chain in chains for end in chain]
        if not (heading or self._among_edges) and all(map(self._label, _WORD.findall(text))):
            return False
        if not (heading or all(end in self._names or end.isdigit() for end in ends)):
            return False
        self._add_links(number, chains, ends)
        return True

    def _add_links(self, number: int, chains: list[list[str]], ends: list[str]) -> None:
        """Record the tree edges on line ``number``, from ``chains`` of bag names such as ``1-2-3``.

        ``ends`` is all the names in order. If no chain has a dash, they are taken in pairs.
        """
        if len(ends) == len(chains):
            chains = [ends[at : at + 2] for at in range(0, len(ends), 2)]
        if any(len(chain) < 2 for chain in chains):
            raise fault(number, 1, "an edge joins two bags, as in 1-2")
        self._links += [(number, *pair) for chain in chains for pair in pairwise(chain)]

    def _split_name(self, text: str) -> tuple[str, str]:
        """A bag's name, if it has one, and the rest of its line."""
        first = _WORD.search(text)
        found = _NAME.match(text) or _BARE_NAME.match(text)
        if found is None or first is None:
            return "", text
        if found.re is _BARE_NAME and self._looks_like_label(first[0]):
            return "", text
        name = found[found.lastindex or 0].lower()
        return "" if name.startswith("bag") else name, text[found.end() :]

    def _vertices(self, text: str) -> list[str] | None:
        """The labels in ``text``, with typos kept as written. None if it may not be a bag."""
        words = _WORD.findall(text.replace("∅", "").rstrip("."))
        if len(words) == 1 and self._is_run(words[0]):
            is_maybe_title = len(words[0]) > 5 and not self.bags and words[0] == text
            if is_maybe_title and list(words[0]) != sorted(words[0]):
                return None
            words = list(words[0])
        labels = [self._label(word) or printable(word) for word in words]
        return labels if self._is_bag(words) else None

    def _is_bag(self, words: Sequence[str]) -> bool:
        """Whether the words are a bag: all look like labels, or most are and the rest are typos."""
        slips = [word for word in words if not self._label(word)]
        if self._are_words:
            return not words or len(slips) < len(words)
        are_small = all(len(slip) < 3 and slip.isalnum() for slip in slips)
        return all(map(self._looks_like_label, slips)) or (
            are_small and 2 * len(slips) < len(words)
        )

    def _is_remark(self, text: str, reads_as_bag: bool) -> bool:
        """Whether a line is surely no bag: a title, a heading, or a note of the tree's width."""
        if _WIDTH.fullmatch(text) and not all(map(self._label, _WORD.findall(text))):
            return True
        if self._are_words:
            return bool(_TITLE.search(text)) and not any(map(self._label, _WORD.findall(text)))
        rest = "" if reads_as_bag else self._split_name(text)[1]
        words = re.findall(r"\w+", _DATE.sub("date", rest))
        if not words or self._vertices(rest) is not None:
            return text.lower() in ("bags:", "bags")
        return self._is_prose(text, words)

    def _is_prose(self, text: str, words: Sequence[str]) -> bool:
        """Whether a line that is not a bag is plain prose, with no trace of a bag or an edge."""
        alike = [*map(self._looks_like_label, words)]
        is_run = any(word.isupper() and self._is_run(word) and len(word) > 2 for word in words)
        if is_run or any(map(all, pairwise(alike))):
            return False
        # Below the first bag, a line with a label or a bag's number may be part of the tree.
        is_suspect = self.bags and (any(alike) or re.search(r"\d", text))
        return not is_suspect or "width" in text.lower()

    def _find_label(self, word: str) -> str | None:
        """The label that a word stands for. Case is ignored where that is not ambiguous."""
        if len(word) > 1 and word[0] == word[-1] == '"':
            word = re.sub(r'\\(["\\])', r"\1", word[1:-1])
        if word not in self._labels:
            word = plain_number(word.strip("'‘’“”"))
        return word if word in self._labels else self._any_case.get(word.casefold())

    def _looks_like_label(self, word: str) -> bool:
        return bool(self._label(word)) or _shape(plain_number(word)) in self._shapes

    def _is_run(self, word: str) -> bool:
        """Whether a word could be a bag written without spaces, such as ``ABD``."""
        if not (self._are_letters and word.isalnum() and 1 < len(word) == len(set(word))):
            return False
        is_capitals = word.isupper() and word.isalpha() and not _TITLE.match(word)
        return is_capitals or all(map(self._label, word))


def _check_length(length: int) -> None:
    if length > _MOST_BAGS:
        raise InputError(f"it has over {_MOST_BAGS:,} lines or bags, which only a .td file may")


def _without_bars(row: re.Match[str]) -> str:
    """A Markdown row such as ``| 2 | A B |`` as ``2: A B``, and ``| A | B |`` as ``A B``.

    A row of three or more columns, with several words in one, is left as it is, to be refused.
    """
    cells = [cell.strip(" \t*`") for cell in row[1].split("|")]
    if len(cells) == 1 or not re.search(r"[\s,{]", "".join(cells)):
        return " ".join(cells)
    return ": ".join(filter(None, cells)) if len(cells) == 2 else row[0]


def _pieces(line: str) -> list[str]:
    """Split a line into the text of each bag, at brackets or at semicolons between whole bags."""
    if '"' not in line and sum(" " in cell.strip() for cell in line.split(";")) > 1:
        line = line.replace(";", "\n")
    return _NEXT_BAG.sub(lambda found: found[1] or "\n", line).strip().split("\n")


@lru_cache(maxsize=1_000)
def _shape(word: str) -> str:
    """A word with "a" for each letter and "0" for each number: ``v12`` and ``x3`` are alike."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]", "a", word))


def _indented_tree(bags: Sequence[WrittenBag]) -> list[tuple[int, int]]:
    tree = []
    above: list[int] = []
    for index, bag in enumerate(bags):
        closed = bag.indent
        while above and bags[above[-1]].indent >= bag.indent:
            closed = bags[above.pop()].indent
        if closed != bag.indent:
            raise fault(bag.line, bag.indent + 1, "this bag lines up with none of those above it")
        if above:
            tree.append((above[-1], index))
        above.append(index)
    return tree


def is_td(text: str, file_name: str = "") -> bool:
    """Whether ``text`` has the header ``s td``, or is from a ``.td`` file and starts like one."""
    starts_so = re.match(r"\s*(c\s|b \d|$)", text) and file_name.lower().endswith(".td")
    return bool(starts_so or _TD_HEADER.search(text))


def parse_td(text: str, size: int) -> Decomposition[int]:
    """Parse a ``.td`` file for a graph on the vertices 1 to ``size``. A title may come first."""
    header = _TD_HEADER.search(text)
    if header is None:
        raise InputError(f"there is no line {_TD_FORM}")
    first = text.count("\n", 0, header.start()) + 1
    if len(header[0].split()) != 5:
        raise fault(first, 1, f"the first line must be {_TD_FORM}")
    count, largest, vertices = _numbers(first, header[0], 2)
    if vertices != size:
        raise fault(first, 1, f"this is for a graph of {vertices:,} vertices, not of {size:,}")
    bags: dict[int, frozenset[int]] = {}
    tree = []
    for number, is_bag, numbers in _td_lines(text, first):
        for bag in numbers[:1] if is_bag else numbers:
            if not 1 <= bag <= count:
                raise fault(number, 1, f"the 's' line gives bags 1 to {count}, so no bag {bag}")
        if not is_bag:
            tree.append((numbers[0] - 1, numbers[1] - 1))
        elif numbers[0] in bags:
            raise fault(number, 1, f"a second bag {numbers[0]}")
        else:
            bags[numbers[0]] = frozenset(numbers[1:])
    if len(bags) != count:
        raise fault(first, 1, f"the 's' line gives {count} bags, but the file has {len(bags)}")
    found = Decomposition(tuple(bags[number] for number in sorted(bags)), tuple(tree))
    if found.width + 1 != largest:
        raise fault(first, 1, f"the largest bag's size is {found.width + 1}, not {largest}")
    return found


def _td_lines(text: str, header: int) -> Iterator[tuple[int, bool, list[int]]]:
    """For each bag and edge: its line, whether it is a bag, and its numbers."""
    for number, line in enumerate(text.split("\n"), 1):
        words = line.lower().split()
        is_bag = len(words) > 1 and words[0] == "b"
        is_title = number <= header and not (is_bag and words[1].isdigit())
        if not words or is_title or words[0].startswith(("c", "#")) or _WIDTH.fullmatch(line):
            continue
        if not is_bag and (len(words) != 2 or words[0].isalpha()):
            raise fault(number, 1, "a line is a bag, 'b NUMBER VERTICES', or two bags' numbers")
        yield number, is_bag, _numbers(number, line, int(is_bag))


def _numbers(number: int, line: str, skipped: int) -> list[int]:
    numbers = []
    for found in list(re.finditer(r"\S+", line))[skipped:]:
        word = plain_number(found[0])
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            raise fault(number, found.start() + 1, f"{quoted(word)} is not a whole number")
        numbers.append(int(word))
    return numbers
