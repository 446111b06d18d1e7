"""The yard: the small board on which the tour proves a threshold from both sides."""

from collections.abc import Collection, Mapping, Sequence

from rich.text import Text

from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.junctions import Corridor, JunctionGraph
from pacman_tui.modes.page import link

_TEXT = """\
###############
#......G......#
#.#####.#####.#
#.#####.#####.#
#.#####.#####.#
#.............#
#.##.#####.##.#
#.##.#####.##.#
#.##.#####.##.#
#......P......#
###############
"""

BAGS = ("ADGH", "ABDG", "ADFH", "BCDG", "DEFH")
"""A tree decomposition of the yard, by the names of its junctions. The root comes first."""
LINKS = ((0, 1), (0, 2), (1, 3), (2, 4))
SEATS = ((1, 0), (0, 1), (2, 1), (0, 2), (2, 2))
"""Where each bag is drawn: the board's left half is the tree's left branch."""
BLANK = "?"
_BRACKETS = {"accent": ("►", "◄"), "bright": ("[", "]")}


def board() -> Board:
    return parse_board(_TEXT).board


def tiles_by_name(graph: JunctionGraph) -> dict[str, Tile]:
    return {name: tile for tile, name in graph.labels.items()}


def next_to(bag: int) -> list[int]:
    return [a + b - bag for a, b in LINKS if bag in (a, b)]


def homeless(graph: JunctionGraph, bags: Sequence[str]) -> list[str]:
    """The junctions that break the first rule: they are in no bag."""
    return [name for name in graph.labels.values() if not any(name in bag for bag in bags)]


def unwatched(graph: JunctionGraph, bags: Sequence[str]) -> list[Corridor]:
    """The corridors that break the second rule: no bag has both their ends."""
    labels = graph.labels
    return [
        corridor
        for corridor in graph.corridors
        if not any(labels[corridor[0]] in bag and labels[corridor[-1]] in bag for bag in bags)
    ]


def scattered(graph: JunctionGraph, bags: Sequence[str]) -> list[str]:
    """The junctions that break the third rule: their bags are more than one piece of the tree."""

    def pieces(name: str) -> int:
        joins = sum(name in bags[a] and name in bags[b] for a, b in LINKS)
        return sum(name in bag for bag in bags) - joins

    return [name for name in graph.labels.values() if pieces(name) > 1]


def draw_tree(bags: Sequence[str], tones: Mapping[int, str], lit: Collection[str] = ()) -> Text:
    """The bags as a tree. One with a tone of its own is pointed at, and ``lit`` names stand out."""

    def letter(name: str, tone: str) -> Text:
        if name in lit or name == BLANK:
            return Text(name, "bold background on " + ("warn" if name == BLANK else "accent"))
        return Text(name, "text" if tone == "muted" else tone)

    def box(index: int) -> Text:
        tone = tones.get(index, "muted")
        left, right = _BRACKETS.get(tone, ("(", ")"))
        names = Text(" ").join(letter(name, tone) for name in bags[index])
        return link(Text.assemble((left, tone), names, (right, tone)), index)

    return Text.assemble(
        *(" " * 12, box(0)),
        ("\n        ┌───────┴───────┐\n    ", "faint"),
        *(box(1), " " * 7, box(2)),
        ("\n        │               │\n    ", "faint"),
        *(box(3), " " * 7, box(4)),
    )
