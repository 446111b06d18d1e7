"""A decomposition as an outline: one bag a line, with its children indented below it."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import fault, plain_number, printable
from pacman_tui.treewidth.decomposition import Decomposition

_LEAD = re.compile(r"(?:[\s│├└─•●◦,;]|[|`+*-]+(?=\s))*")
"""Indentation, the lines of a drawn tree, bullets, and a spreadsheet's empty cells."""
_WORD = re.compile(r'"(?:[^"\\]|\\["\\])*"|#.*|[^\s,;{}]+')
_PLAIN = re.compile(r"-?\w[\w.:'-]*")


def spell(label: str) -> str:
    """A label as an outline has it: in quotes, unless it is one plain word."""
    return label if _PLAIN.fullmatch(label) else json.dumps(label, ensure_ascii=False)


def draw_outline(
    tree: Sequence[tuple[int, int]], size: int, unicode: bool = True
) -> Iterator[tuple[str, int]]:
    """Each bag with the lines that lead to it. ``tree`` has (parent, child), parents first."""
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


def parse_outline(text: str, labels: Collection[str]) -> tuple[Decomposition[str], list[int]]:
    """The bags and tree, and each bag's line. A word that is not in ``labels`` is kept as it is.

    ``#`` starts a comment, and lines with no label before the first bag are a title.
    """
    read = _word_reader(labels)
    bags: list[frozenset[str]] = []
    lines: list[int] = []
    tree: list[tuple[int, int]] = []
    above: list[tuple[int, int]] = []  # the indentation and index of each open bag
    for number, line in enumerate(text.split("\n"), 1):
        lead = _LEAD.match(line)
        assert lead is not None
        words = [word for word in _WORD.findall(line, lead.end()) if not word.startswith("#")]
        bag = frozenset(label for word in words for label in read(word))
        if not (words or "{}" in line.partition("#")[0]):
            continue
        if not bags and bag and not any(label in labels for label in bag):
            continue
        indent, closed = len(lead[0].expandtabs()), None
        while above and above[-1][0] >= indent:
            closed = above.pop()[0]
        if closed is not None and closed != indent:
            raise fault(number, lead.end() + 1, "this bag lines up with none of those above it")
        if above:
            tree.append((above[-1][1], len(bags)))
        above.append((indent, len(bags)))
        bags.append(bag)
        lines.append(number)
    if not bags:
        some = " ".join(spell(label) for label, _ in zip(labels, range(4), strict=False))
        raise InputError(f"it has no bag: no line holds a label, such as {some}")
    return Decomposition(tuple(bags), tuple(tree)), lines


def _word_reader(labels: Collection[str]) -> Callable[[str], list[str]]:
    """What a word stands for. Case and spaces may be left out where that is not ambiguous."""
    folded = {label.casefold(): label for label in labels}
    if len(folded) < len(labels):
        folded = {}
    are_letters = all(len(label) == 1 for label in labels)

    def read(word: str) -> list[str]:
        if len(word) > 1 and word[0] == word[-1] == '"':
            word = re.sub(r'\\(["\\])', r"\1", word[1:-1])
        if word in labels:
            return [word]
        word = plain_number(word.strip("[]()'"))
        if word in labels or word.casefold() in folded:
            return [folded.get(word.casefold(), word)]
        if not word or (are_letters and word.isupper() and all(c in labels for c in word)):
            return list(word)
        return [printable(word)]

    return read
