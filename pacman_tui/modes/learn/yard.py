"""The yard, the tutorial's small board, and its exercises: map it, cut it, and mend its trees.

Its junctions are named by the letters A to H. A bag is a set of junctions, such as "ADGH". A tree
decomposition is a tree of bags with three rules: (1) every junction is in a bag, (2) so are both
ends of each corridor, together, and (3) the bags that hold a junction are connected.
"""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from rich.text import Text, TextType

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import territory_of
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.modes.activity import Activity, Motion, Status
from pacman_tui.modes.move_inputs import nearest_toward
from pacman_tui.modes.page import Section, Words, link
from pacman_tui.modes.scene import Overlay, Scene, scene_of
from pacman_tui.modes.watch.decomposition import FaultStory
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.treewidth.decomposition import Decomposition, Fault, find_fault

MAZE = """\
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
_GRAPH = """\
    ┌───────────A───────────┐
    │           │           │
    B─────C─────D─────E─────F
    │     │           │     │
    └─────G───────────H─────┘"""
"""A picture of the yard's graph. Tile (x, y) is at column 2x + 2, in row `_GRAPH_ROWS[y]`."""
_GRAPH_ROWS = (0, 0, 1, 1, 1, 2, 3, 3, 3, 4)

BAGS = ("ADGH", "ABDG", "ADFH", "BCDG", "DEFH")
"""A tree decomposition of the yard, by the names of its junctions. The root comes first."""
LINKS = ((0, 1), (0, 2), (1, 3), (2, 4))
SEATS = ((1, 0), (0, 1), (2, 1), (0, 2), (2, 2))
"""The column and row of each of `BAGS` as drawn. The left branch is the board's left half."""
_BLANK = "?"
_BROKEN_TREES = {
    1: ("ADEG", "ABDG", "AEFG", "B?DG", "EFGH"),
    2: ("ACDH", "AC?H", "ADFH", "ABCG", "DEFH"),
    3: ("ABD?", "BCDH", "ADEH", "BCGH", "AEFH"),
}
"""By rule number, bags that break that rule until the "?" is replaced by the right junction.

The three trees differ so that none gives away the answer to another.
"""


def tiles_by_name(facts: BoardFacts) -> dict[str, Tile]:
    return {name: tile for tile, name in facts.analysis.junctions.labels.items()}


def draw_tree(bags: Sequence[str], tones: Mapping[int | None, str], lit: str = "-") -> Text:
    """Draw five bags as a clickable tree, highlighting the junction named ``lit`` in each.

    ``tones`` gives colours by bag index. An "accent" bag is set in ►◄, and a "bright" one in [].
    """

    def box(index: int) -> Text:
        tone = tones.get(index, "text")
        brackets = {"accent": "►{}◄", "bright": "[{}]"}.get(tone, "({})")
        text = Text(brackets.format(" ".join(bags[index])), tone)
        text.highlight_words([_BLANK], "bold background on warn")
        text.highlight_words([lit], "bold background on accent")
        return link(text, index)

    return Text.assemble(
        *(" " * 12, box(0)),
        ("\n        ┌───────┴───────┐\n    ", "faint"),
        *(box(1), " " * 7, box(2)),
        ("\n        │               │\n    ", "faint"),
        *(box(3), " " * 7, box(4)),
    )


class Sketch(Activity):
    """Drawing the yard's graph: a key runs Pac-Man along a corridor, which becomes an edge."""

    def __init__(self, facts: BoardFacts) -> None:
        self.board, self.graph = facts.board, facts.analysis.junctions
        self._runs: list[Corridor] = []
        self._offer: Corridor = ()

    @property
    def here(self) -> Tile:
        return self._runs[-1][-1] if self._runs else self.graph.vertices[0]

    @property
    def dots(self) -> frozenset[Tile]:
        """The tiles inside the corridors that Pac-Man has not yet run along."""
        return self.board.tiles.difference(self.graph.vertices, *self._runs)

    @property
    def status(self) -> Status:
        return "open" if self.dots else "won"

    def steer(self, direction: Direction, fine: bool = False) -> None:
        first = self.board.toward(self.here, direction)
        self._run(next((run for run in self._exits() if run[1] == first), ()))

    def point(self, tile: Tile) -> None:
        self._run(next((run for run in self._exits() if tile in run[1:]), ()))

    def confirm(self) -> None:
        self._run(self._offer)

    def hint(self) -> None:
        if to_dots := self.board.distances(self.dots):
            self._offer = min(self._exits(), key=lambda run: to_dots[run[1]])

    def undo(self) -> None:
        self._runs, self._offer = self._runs[:-1], ()

    def _exits(self) -> list[Corridor]:
        runs = (run for corridor in self.graph.corridors for run in (corridor, corridor[::-1]))
        return [run for run in runs if run[0] == self.here]

    def _run(self, run: Corridor) -> None:
        if run and self.dots:
            self._offer, self.started = (), True
            self.motions = [Motion(self.scene(), run[1:])]
            self._runs.append(run)

    def scene(self) -> Scene:
        state = replace(Engine(self.board, Settings(1)).start(), ghosts=(), pacman=self.here)
        heading = self.board.direction(*self._runs[-1][-2:]) if self._runs else None
        state = replace(state, dots=self.dots, heading=heading or state.heading)
        return Scene(self.board, state, Overlay(labels=self.graph.labels, path=self._offer[1:]))

    def message(self) -> TextType:
        labels = self.graph.labels
        if self._offer:
            return f"Enter runs to {labels[self._offer[-1]]}."
        if not self._runs:
            return f"You are on {labels[self.here]}. An arrow runs you to the next junction."
        first, *steps = self._runs[-1]
        return f"{labels[first]} to {labels[steps[-1]]} is {len(steps)} steps, but one edge."

    def figure(self) -> Section:
        """The picture of the graph, highlighting the edges that Pac-Man has run along."""
        picture = Text(_GRAPH, "faint")
        width = len(_GRAPH.splitlines()[0]) + 1
        for x, y in {tile for run in self._runs for tile in run[1:-1]}:
            at = _GRAPH_ROWS[y] * width + 2 * x + 2
            picture.stylize("bold accent", at - 1, at + 2)
        picture.highlight_regex("[A-H]", "bold text")
        return Words(picture)

    def footer(self) -> dict[str, str]:
        return {"arrows": "run"}


class Picking(Activity):
    """An exercise in which the player moves a cursor between junctions and picks one."""

    def __init__(self, facts: BoardFacts) -> None:
        self.board, self.graph = facts.board, facts.analysis.junctions
        self.labels, self.named = self.graph.labels, tiles_by_name(facts)
        self.cursor = self.graph.vertices[0]
        self.remark: TextType = ""

    @abstractmethod
    def take(self) -> None:
        """Act on the player's choice of the junction under the cursor."""

    def steer(self, direction: Direction, fine: bool = False) -> None:
        if self.status == "open":
            self.cursor, self.remark = nearest_toward(self.cursor, direction, self.labels), ""

    def point(self, tile: Tile) -> None:
        if self.status == "open":
            self.cursor = next(near for near in self.board.distances([tile]) if near in self.labels)
            self.confirm()

    def confirm(self) -> None:
        if self.status == "open":
            self.remark = ""
            self.take()


class Cut(Picking):
    """An exercise: place three ghosts on junctions so that Pac-Man cannot reach an energizer."""

    GHOSTS = 3

    def __init__(self, facts: BoardFacts) -> None:
        super().__init__(facts)
        self.pacman, self.prize = self.named["C"], self.named["F"]
        self.held: tuple[Tile, ...] = ()

    def _way(self, held: Collection[Tile]) -> list[Tile]:
        """Pac-Man's shortest path to the energizer, or [] if ghosts on ``held`` cut him off."""
        return self.board.path(self.pacman, self.prize, held) or []

    @property
    def status(self) -> Status:
        return "open" if self._way(self.held) else "won"

    def take(self) -> None:
        tile, held = self.cursor, self.held
        if tile in (self.pacman, self.prize):
            self.remark = Text("That junction is taken. Choose one in between.", "warn")
        elif tile not in held and len(held) == self.GHOSTS:
            self.remark = Text("You have no ghost left. Pick one up first.", "warn")
        else:
            self.held = tuple(t for t in held if t != tile) if tile in held else (*held, tile)

    def hint(self) -> None:
        if self.status == "open":
            free = [tile for tile in self.labels if tile not in (self.pacman, self.prize)]
            cuts = (cut for cut in combinations(free, self.GHOSTS) if not self._way(cut))
            best = max(cuts, key=lambda cut: len(set(cut) & set(self.held)))
            wrong = [tile for tile in self.held if tile not in best]
            self.cursor = wrong[0] if wrong else next(t for t in best if t not in self.held)
            self.remark = "Enter picks this ghost up." if wrong else "Enter puts a ghost here."

    def undo(self) -> None:
        self.held, self.remark = self.held[:-1], ""

    def scene(self) -> Scene:
        start, way = (
            Engine(self.board, Settings(self.GHOSTS)).start(self.pacman),
            self._way(self.held),
        )
        state = replace(start, ghosts=self.held, dots=frozenset(), heading=Direction.RIGHT)
        net = Intent(territory=territory_of(self.board, self.pacman, self.held))
        overlay = Overlay(net, path=way[:-1], cursor=self.cursor if way else None)
        return Scene(self.board, replace(state, energizers=frozenset([self.prize])), overlay)

    def message(self) -> TextType:
        spare = self.GHOSTS - len(self.held)
        next_up = f"You have {count(spare, 'ghost')} to place." if spare else "Move a ghost."
        return self.remark or f"He can get there by the marked way. {next_up}"

    def footer(self) -> dict[str, str]:
        return {"arrows": "aim", "Enter": "put or lift"}


class Mend(Picking):
    """An exercise: choose the junction that is missing from a bag, so that ``rule`` holds again."""

    def __init__(self, facts: BoardFacts, rule: int) -> None:
        super().__init__(facts)
        self.rule, self._filling = rule, _BLANK
        fault = self._fault(_BLANK)
        assert fault is not None
        tree = BoardTree.of(self.board, self.labels, Decomposition(self._tiles(_BLANK), LINKS))
        self._culprits = fault.vertices
        self._story = FaultStory(self.board, tree, fault, "", self.labels)

    def _bags(self, filling: str) -> list[str]:
        return [bag.replace(_BLANK, filling) for bag in _BROKEN_TREES[self.rule]]

    def _tiles(self, filling: str) -> tuple[frozenset[Tile], ...]:
        bags = (bag.replace(_BLANK, "") for bag in self._bags(filling))
        return tuple(frozenset(self.named[name] for name in bag) for bag in bags)

    def _fault(self, filling: str) -> Fault[Tile] | None:
        return find_fault(self.graph.vertices, self.graph.edges, self._tiles(filling), LINKS)

    @property
    def status(self) -> Status:
        return "open" if self._fault(self._filling) else "won"

    def take(self) -> None:
        name = self.labels[self.cursor]
        if self._fault(name):
            self.remark = Text(f"With {name} in the blank, a rule is still broken.", "warn")
        else:
            self._filling = name
            self.pick()

    def pick(self) -> None:
        """Animate how Pac-Man escapes ghosts who follow the tree as it is when broken."""
        self.motions = [
            Motion(
                scene_of(self._story.engine, frame.before, overlay=overlay, show_dots=False),
                frame.path[1:],
                self._story.run(frame) if frame.path[1:] else "The ghosts go from bag to bag.",
            )
            for frame in self._story.frames[:-1]
            if (overlay := Overlay(frame.intent, self.labels))
        ]

    def hint(self) -> None:
        if self.status == "open":
            self.cursor = next(tile for tile, name in self.labels.items() if not self._fault(name))
            self.remark = f"Enter puts {self.labels[self.cursor]} in the blank."

    def undo(self) -> None:
        self._filling, self.remark = _BLANK, ""

    def message(self) -> TextType:
        """Feedback on the last key, or whether the junction under the cursor breaks the rule."""
        name, at_fault = self.labels[self.cursor], self.cursor in self._culprits
        right, wrong = {
            1: (f"{name} is in a bag.", f"{name} is in no bag."),
            2: (f"Each corridor from {name} has a bag.", f"{name} is an end of the marked one."),
            3: (f"The bags with {name} are joined up.", f"The bags with {name} are apart."),
        }[self.rule]
        return self.remark or (Text(wrong, "warn") if at_fault else right)

    def scene(self) -> Scene:
        if self.status == "won":
            return Scene(self.board, overlay=Overlay(labels=self.labels), show_dots=False)
        bare = (way for way in self.graph.corridors if {way[0], way[-1]} == {*self._culprits})
        overlay = Overlay(labels=self.labels, path=next(bare, ())[1:-1], cursor=self.cursor)
        return Scene(self.board, overlay=overlay, show_dots=False)

    def figure(self) -> Section:
        if self.motions:
            bag = self._story.frames[-1 - len(self.motions)].intent.node
            return Words(draw_tree(self._bags(_BLANK), {bag: "accent"}))
        return Words(draw_tree(self._bags(self._filling), {}, self.labels[self.cursor]))

    def footer(self) -> dict[str, str]:
        return {"arrows": "aim", "Enter": "fill", "Space": "show"}
