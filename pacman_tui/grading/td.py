"""A decomposition in the PACE challenge's ``.td`` format."""

import re

from pacman_tui.errors import InputError
from pacman_tui.maze.formats.decoding import fault, plain_number, quoted
from pacman_tui.treewidth.decomposition import Decomposition

_HEADER = re.compile(r"^[ \t]*s[ \t]+td\b.*", re.MULTILINE | re.IGNORECASE)
_WORD = re.compile(r"\S+")
_FORM = "'s td BAGS LARGEST VERTICES'"


def is_td(text: str) -> bool:
    return bool(_HEADER.search(text))


def parse_td(text: str, size: int) -> Decomposition[int]:
    """A decomposition of a graph on the vertices 1 to ``size``. A title may come first."""
    header = _HEADER.search(text)
    if header is None:
        raise InputError(f"there is no line {_FORM}")
    first = text.count("\n", 0, header.start()) + 1
    if len(header[0].split()) != 5:
        raise fault(first, 1, f"the first line must be {_FORM}")
    count, largest, vertices = _numbers(first, header[0], 2)
    if vertices != size:
        raise fault(first, 1, f"this is for a graph of {vertices:,} vertices, not of {size:,}")
    bags: dict[int, frozenset[int]] = {}
    tree = []
    for number, line in enumerate(text[header.end() :].split("\n"), first):
        words = line.lower().split()
        if not words or words[0].startswith(("c", "#")):
            continue
        is_bag = words[0] == "b" and len(words) > 1
        if not is_bag and (len(words) != 2 or words[0].isalpha()):
            raise fault(number, 1, "a line is a bag, 'b NUMBER VERTICES', or two bags' numbers")
        numbers = _numbers(number, line, int(is_bag))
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


def _numbers(number: int, line: str, skipped: int) -> list[int]:
    numbers = []
    for found in list(_WORD.finditer(line))[skipped:]:
        word = plain_number(found[0])
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            raise fault(number, found.start() + 1, f"{quoted(word)} is not a whole number")
        numbers.append(int(word))
    return numbers
