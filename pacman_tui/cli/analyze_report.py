"""What ``analyze`` prints about one board or graph: a report for people, JSON or a .td.

A bag is a set of vertices: one node of a tree decomposition. A .td is a file that holds one.
"""

import textwrap
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import click
from rich.console import Console
from rich.text import Text

from pacman_tui.api.report import Report
from pacman_tui.errors import InputError, OutOfTime, TooCostly
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.game.settings import Rules
from pacman_tui.grading.answers import draw_outline, spell
from pacman_tui.maze.analysis import counts
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.board_rules import check_rules
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.formats.graph import numbering, tile_numbers
from pacman_tui.maze.graphs import node_labels
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.checker import check_haven, placements
from pacman_tui.strategy.haven.haven import ZoneHaven, find_haven
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.decomposition import Decomposition
from pacman_tui.treewidth.pace import format_td

_WIDEST_PICTURE = 60
_MOST_LINES = 60
_MOST_PLACEMENTS = 20_000
_STOPPED = "The solver was stopped early. A longer --time-limit may tighten these bounds."
_ZONE_MARKS = "123456789" + ascii_lowercase + ascii_uppercase
_ZONE_COLOURS = ("red", "green", "yellow", "magenta", "cyan")


class _Page:
    """Prints the parts of a report, in ASCII if the output cannot hold more."""

    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
        self._unicode = self._console.encoding.startswith("utf")

    def line(self, text: str | Text = "", style: str = "") -> None:
        if isinstance(text, str) and not self._unicode:
            text = text.encode("ascii", "replace").decode()
        self._console.print(text, style=style)

    def heading(self, text: str) -> None:
        self.line()
        self.line(text, "bold")

    def paragraph(self, text: str) -> None:
        self.line(textwrap.fill(text, 78, initial_indent="  ", subsequent_indent="  "))

    def picture(self, board: Board, marks: Mapping[Tile, tuple[str, str]]) -> None:
        """Print the board, two columns a tile. ``marks`` gives the (text, style) of some tiles."""
        if max(board.width, board.height) > _WIDEST_PICTURE:
            return
        self.line()
        wall = ("██" if self._unicode else "##", "blue")
        for y in range(board.height):
            row = Text("  ")
            for x in range(board.width):
                mark, style = marks.get((x, y), ("", "")) if (x, y) in board.tiles else wall
                row.append(mark.ljust(2)[:2], style)
            self.line(row)

    def tree(self, tree: LabelledTree) -> None:
        """Print the bags as an indented outline, in the form that ``check`` reads."""
        self.line()
        for lead, bag in islice(
            draw_outline(tree.edges, len(tree.bags), self._unicode), _MOST_LINES
        ):
            self.line(f"  {lead}{' '.join(map(spell, tree.bags[bag]))}")
        if (more := len(tree.bags) - _MOST_LINES) > 0:
            self.line(f"  ... and {more:,} more; --json and --td give a whole tree")


def proofs(report: Report) -> dict[str, Any]:
    """The JSON fields that prove the bounds."""
    fields: dict[str, Any] = {
        "bags": [sorted(bag) for bag in report.full_decomposition.bags],
        "tree": report.full_decomposition.tree,
        "zones": [sorted(zone) for zone in report.zones],
    }
    if tree := _walked_tree(report):
        junctions = report.facts.analysis.junctions
        fields["junction_graph"] = {
            "vertices": {label: tile for tile, label in junctions.labels.items()},
            "edges": [[junctions.labels[end] for end in edge] for edge in junctions.edges],
            "bags": tree.bags,
            "tree": tree.edges,
        }
    return fields


def print_td(report: Report) -> None:
    """Print the decomposition in PACE's format, with the names of renumbered vertices."""
    board, decomposition = report.board, report.full_decomposition
    numbers = numbering(board.graph) if board.is_graph else tile_numbers(board.board)
    for name, number in numbers.items():
        if board.is_graph and name != number:
            click.echo(f"c vertex {number} is {printable(str(name))}")
    if not report.treewidth.exact:
        click.echo(f"c not proved optimal: the treewidth is {report.treewidth}")
    bags = tuple(frozenset(map(numbers.__getitem__, bag)) for bag in decomposition.bags)
    click.echo(format_td(Decomposition(bags, decomposition.tree), len(numbers)), nl=False)


def print_report(report: Report) -> None:
    page = _Page()
    page.line(report.board.title, "bold")
    if report.board.is_graph:
        _report_graph(page, report)
    else:
        _report_board(page, report.facts)


def _walked_tree(report: Report) -> LabelledTree | None:
    """The ghosts' tree decomposition. None for a graph that is unsolved or too large to draw."""
    if not report.board.is_graph:
        return LabelledTree.on_screens(report.facts)
    if report.treewidth.exact and report.board.is_on_screens:
        with suppress(InputError, OutOfTime):
            return LabelledTree.on_screens(report.facts)
    return None


def _report_board(page: _Page, facts: BoardFacts) -> None:
    board, analysis, sizes = facts.board, facts.analysis, counts(facts.board)
    page.paragraph(
        f"{count(len(board.tiles), 'tile')}, {count(len(board.dots), 'dot')},"
        f" {count(len(board.energizers), 'energizer')};"
        f" {count(sizes['junctions'], 'junction')}, {count(sizes['loops'], 'loop')},"
        f" {count(sizes['dead_ends'], 'dead end')}"
    )
    page.heading("The fewest ghosts that catch an infinitely fast Pac-Man")
    page.line(f"  Walking ghosts  {facts.walking}")
    page.line(f"  Flying ghosts   {analysis.flying}")
    page.line(f"  Treewidth       {analysis.treewidth}")
    page.paragraph(_flying_sentence(analysis.treewidth) + _why_walking_differs(facts))
    _print_enough(page, facts)
    _print_needed(page, facts, "flying")
    _print_needed(page, facts, "walking")
    rules = check_rules(board)
    kept = sum(rule.holds for rule in rules)
    page.heading(f"Pac-Man board rules: {kept} of {len(rules)} met")
    for rule in rules:
        page.line(f"  {'yes' if rule.holds else 'no '}  {rule.name}: {rule.detail}")


def _flying_sentence(treewidth: Bounds) -> str:
    if not treewidth.exact:
        return ""
    return f"Treewidth {treewidth}, so {count(treewidth.upper + 1, 'ghost')} if they fly. "


def _why_walking_differs(facts: BoardFacts) -> str:
    analysis = facts.analysis
    if analysis.tight:
        return "The board is tight: as many are needed on foot."
    if not analysis.settled:
        return _STOPPED
    if analysis.walking.exact:
        return (
            "Walking takes one ghost fewer here: a guard with a single corridor into Pac-Man's"
            " territory slides down it without opening a gap."
        )
    if facts.walking.exact:
        fewer = facts.walking.upper < analysis.walking.upper
        return (
            "Some junctions touch, so the number for walking comes from a search of the ghosts'"
            " placements."
            + (" Stepping all at once, they need fewer than the tree." if fewer else "")
        )
    return (
        "Some junctions touch. Ghosts that all step at once can then do better than the theorem"
        " on sliding says, so only these bounds are proved for walking."
    )


def _print_enough(page: _Page, facts: BoardFacts) -> None:
    walking, flying = facts.threshold("walking").upper, facts.threshold("flying").upper
    tree, labels = facts.tree, facts.analysis.junctions.labels
    bound = facts.bound("walking", walking)
    assert bound is not None
    page.heading("Enough: the ghosts walk down this tree decomposition")
    page.paragraph(
        f"With {count(walking, 'walking ghost')} he is caught within"
        f" {count(bound, 'round')}, and with {flying} flying ones within"
        f" {facts.bound('flying', flying)}. Each line is a bag, with its children"
        f" indented, and the largest holds {max(map(len, tree.bags))} of the marked tiles."
    )
    page.picture(facts.board, {tile: (label, "bold") for tile, label in labels.items()})
    page.tree(LabelledTree.on_screens(facts))


def _print_needed(page: _Page, facts: BoardFacts, rules: Rules) -> None:
    ghosts, zones = facts.threshold(rules).lower - 1, facts.analysis.zones_for(rules)
    if not ghosts:
        return
    claim = f"Needed: he escapes {count(ghosts, f'{rules} ghost')} forever"
    if ghosts >= facts.analysis.threshold(rules).lower:
        page.heading(claim)
        page.paragraph("The search leaves him a safe tile against every placement.")
        return
    page.heading(f"{claim} on these zones")
    if rules == "flying":
        shape = f"Contracted to points, the {len(zones)} zones have treewidth {ghosts}."
    elif facts.analysis.walking_zones:
        shape = f"The {len(zones)} zones keep every corridor between them as a place to hide."
    else:
        shape = "The zones above serve: a walking ghost does no more than two flying ones."
    page.paragraph(f"{shape} {_haven_check_sentence(facts, rules, ghosts)}")
    if (rules == "flying" or facts.analysis.walking_zones) and len(zones) <= len(_ZONE_MARKS):
        marks = {
            tile: (_ZONE_MARKS[index], _ZONE_COLOURS[index % len(_ZONE_COLOURS)])
            for index, zone in enumerate(zones)
            for tile in zone
        }
        page.picture(facts.board, marks)


def _haven_check_sentence(facts: BoardFacts, rules: Rules, ghosts: int) -> str:
    zones = len(facts.analysis.zones_for(rules))
    if placements(zones, ghosts) <= _MOST_PLACEMENTS:
        try:
            haven = find_haven(facts.analysis, rules, ghosts, simplest=False)
        except TooCostly:
            haven = None
        if (
            isinstance(haven, ZoneHaven)
            and (tried := placements(zones, haven.game.ghosts)) <= _MOST_PLACEMENTS
        ):
            game = haven.game
            check_haven(zones, game.corridors, game.ghosts, game.sliding, game.safe_zones)
            return (
                f"From all {tried:,} placements on the zones, his haven was checked against each"
                " move of one ghost."
            )
    return "There are too many placements to check his haven against them all here."


def _report_graph(page: _Page, report: Report) -> None:
    graph, width, zones = report.graph, report.treewidth, report.zones
    tree = _walked_tree(report)
    if tree is None or tree.width > width.upper:
        tree = LabelledTree.of(report.decomposition, node_labels(numbering(graph)))
    edges = sum(one != other for one, other in graph.edges)
    page.line(f"  {count(len(graph), 'vertex')}, {count(edges, 'edge')}")
    page.line(f"  Treewidth      {width}")
    page.line(f"  Flying ghosts  {report.flying}")
    page.paragraph(_flying_sentence(width) or _STOPPED)
    page.heading(f"Enough: a tree decomposition of width {tree.width}")
    page.tree(tree)
    page.heading(f"Needed: contracted to points, these zones have treewidth {width.lower}")
    page.line()
    for zone in zones[:_MOST_LINES]:
        page.line("  " + textwrap.shorten(" ".join(map(str, sorted(zone))), 76, placeholder=" ..."))
    if len(zones) > _MOST_LINES:
        page.line(f"  ... and {len(zones) - _MOST_LINES:,} more; --json gives them all")
