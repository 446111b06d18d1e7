"""The tour's steps in which a cursor picks junctions: making a cut, and mending a bag."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from rich.text import Text, TextType

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.game.territory import territory_of
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.learn import yard
from pacman_tui.modes.scene import Overlay, Scene, scene_of
from pacman_tui.modes.turns.activity import (
    HINT,
    UNDO,
    Activity,
    Demonstration,
    OfferedKey,
    Status,
    Transition,
)
from pacman_tui.modes.turns.inputs import nearest_toward
from pacman_tui.modes.watch.faulty import FaultStory
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.walk.given import hang
from pacman_tui.treewidth.decomposition import Decomposition
from pacman_tui.treewidth.faults import find_fault


class Picking(Activity):
    """An activity in which a cursor picks junctions."""

    def __init__(self, facts: BoardFacts) -> None:
        self.facts, self.board, self.graph = facts, facts.board, facts.analysis.junctions
        self.labels, self.named = self.graph.labels, yard.tiles_by_name(self.graph)
        self.cursor = self.graph.vertices[0]
        self.remark: TextType = ""

    @abstractmethod
    def take(self) -> None:
        """The junction under the cursor has been picked."""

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
    """A smallest cut to find: ghosts on junctions that keep Pac-Man from an energizer."""

    def __init__(self, facts: BoardFacts) -> None:
        super().__init__(facts)
        self.pacman, self.prize = self.named["C"], self.named["F"]
        self.held: tuple[Tile, ...] = ()
        self._earlier: list[tuple[Tile, ...]] = []
        free = [tile for tile in self.labels if tile not in (self.pacman, self.prize)]
        cuts = [
            held
            for size in range(len(free))
            for held in combinations(free, size)
            if self._cuts(held)
        ]
        self.ghosts = len(cuts[0])
        self._best = [held for held in cuts if len(held) == self.ghosts]

    def _cuts(self, held: Collection[Tile]) -> bool:
        return self.board.path(self.pacman, self.prize, held) is None

    @property
    def territory(self) -> frozenset[Tile]:
        return territory_of(self.board, self.pacman, self.held)

    @property
    def status(self) -> Status:
        return "won" if self._cuts(self.held) else "open"

    def take(self) -> None:
        tile, held = self.cursor, self.held
        if tile in (self.pacman, self.prize):
            self.remark = Text("That junction is taken: choose one in between.", "warn")
        elif tile not in held and len(held) == self.ghosts:
            self.remark = Text("You have no ghost left. Pick one up first.", "warn")
        else:
            self._earlier.append(held)
            self.held = tuple(t for t in held if t != tile) if tile in held else (*held, tile)

    def hint(self) -> None:
        if self.status == "open":
            best = max(self._best, key=lambda cut: len(set(cut) & set(self.held)))
            wrong = [tile for tile in self.held if tile not in best]
            self.cursor = wrong[0] if wrong else next(t for t in best if t not in self.held)
            verb = "Pick up the ghost on" if wrong else "Put a ghost on"
            self.remark = f"{verb} {self.labels[self.cursor]}. Enter does so."

    def undo(self) -> None:
        self.held, self.remark = self._earlier.pop() if self._earlier else (), ""

    def scene(self) -> Scene:
        start = Engine(self.board, Settings(self.ghosts)).start(self.pacman)
        state = replace(
            start, ghosts=self.held, dots=frozenset(), energizers=frozenset([self.prize])
        )
        path = self.board.path(self.pacman, self.prize, self.held)
        overlay = Overlay(
            Intent(territory=self.territory),
            {tile: name for tile, name in self.labels.items() if tile != self.prize},
            path=(path or [])[:-1],
            cursor=self.cursor if path else None,
        )
        return Scene(self.board, replace(state, heading=Direction.RIGHT), overlay)

    def message(self) -> TextType:
        if self.status == "won":
            return f"He is shut in {len(self.territory)} of the {len(self.board.tiles)} tiles."
        if self.remark:
            return self.remark
        spare = self.ghosts - len(self.held)
        next_up = f"{count(spare, 'ghost')} to place." if spare else "Pick a ghost up, and move it."
        return f"He {'still ' if self.held else ''}has a way: the marked one. {next_up}"

    def legend(self) -> tuple[str, ...]:
        return "territory", "path"

    def keys(self) -> list[OfferedKey]:
        return [("arrows", "aim", None), ("Enter", "put or lift", "confirm"), HINT, UNDO]


_PUZZLES = {
    1: (("ADEG", "ABDG", "AEFG", "BCDG", "EFGH"), 3, "C"),
    2: (("ACDH", "ACGH", "ADFH", "ABCG", "DEFH"), 1, "G"),
    3: (("ABDH", "BCDH", "ADEH", "BCGH", "AEFH"), 0, "H"),
}
"""For each rule a decomposition, one of its bags, and the junction whose loss breaks the rule.

No two have a bag in common, so that none gives away another's answer.
"""


class Mend(Picking):
    """The repair of a bag that has lost a junction, and so breaks a rule of decompositions."""

    def __init__(self, facts: BoardFacts, rule: int) -> None:
        super().__init__(facts)
        self.rule = rule
        self._bags, self._bag, self._lost = _PUZZLES[rule]
        self._filling = yard.BLANK
        broken = [frozenset(self.named[name] for name in bag) for bag in self._with("")]
        fault = find_fault(self.graph.vertices, self.graph.edges, broken, yard.LINKS)
        assert fault is not None
        tree = hang(self.board, self.labels, Decomposition(tuple(broken), yard.LINKS))
        self.story = FaultStory(self.board, tree, fault, "", self.labels)

    def _with(self, name: str) -> list[str]:
        bags = list(self._bags)
        bags[self._bag] = bags[self._bag].replace(self._lost, name)
        return bags

    def _mends(self, name: str) -> bool:
        checks = yard.homeless, yard.unwatched, yard.scattered
        return not any(check(self.graph, self._with(name)) for check in checks)

    @property
    def status(self) -> Status:
        return "won" if self._mends(self._filling) else "open"

    def take(self) -> None:
        name = self.labels[self.cursor]
        if self._mends(name):
            self._filling = name
            self.pick()
        elif name in self._with(yard.BLANK)[self._bag]:
            self.remark = Text(f"{name} is in that bag already.", "warn")
        else:
            fault = (
                "some junction would still be in no bag",
                "no bag would have both ends of the marked corridor",
                "some junction's bags would still be apart",
            )[self.rule - 1]
            self.remark = Text(f"With {name} in the blank, {fault}.", "warn")

    def pick(self) -> None:
        """Act out the escape that the broken tree allows."""
        rounds = []
        for frame in self.story.frames[:-1]:
            overlay = Overlay(frame.intent, self.labels)
            scene = scene_of(self.story.engine, frame.before, overlay=overlay, show_dots=False)
            rounds.append(Transition(scene, frame.path[1:]))
        self.motion = Demonstration(rounds)

    @property
    def _shown(self) -> Frame | None:
        """The round of the escape that is being acted out."""
        motion = self.motion
        return self.story.frames[motion.beat] if isinstance(motion, Demonstration) else None

    def hint(self) -> None:
        if self.status == "open":
            self.cursor = next(tile for tile, name in self.labels.items() if self._mends(name))
            self.remark = Text.assemble(self._inspection(), " Enter puts it in the blank.")

    def undo(self) -> None:
        self._filling, self.remark = yard.BLANK, ""

    def _inspection(self) -> Text:
        """How the junction under the cursor stands with this step's rule."""
        name, bags = self.labels[self.cursor], self._with(self._filling)
        if self.rule == 1:
            number = sum(name in bag for bag in bags)
            words = f"{name} is in {count(number, 'bag')}."
            fine = number > 0
        elif self.rule == 2:
            fine = not any(self.cursor in corridor for corridor in yard.unwatched(self.graph, bags))
            words = f"{name} is an end of the marked corridor."
            words = f"Each corridor from {name} has a bag." if fine else words
        else:
            fine = name not in yard.scattered(self.graph, bags)
            words = f"The bags with {name} are {'all joined up' if fine else 'in two pieces'}."
        return Text(words, "text" if fine else "warn")

    def message(self) -> TextType:
        if (frame := self._shown) is None:
            return self.remark or self._inspection()
        run = self.story.run(frame) if len(frame.path) > 1 else "They go from bag to bag."
        return Text.assemble(("Unmended: ", "bold warn"), run)

    def scene(self) -> Scene:
        bags = self._with(self._filling)
        bag = tuple(self.named[name] for name in bags[self._bag] if name != yard.BLANK)
        bare = yard.unwatched(self.graph, bags) if self.rule == 2 else []
        overlay = Overlay(
            Intent(bag=bag),
            self.labels,
            path=[tile for corridor in bare for tile in corridor[1:-1]],
            cursor=self.cursor if self.status == "open" else None,
        )
        return Scene(self.board, overlay=overlay, show_dots=False)

    def diagram(self) -> TextType:
        if frame := self._shown:
            return yard.draw_tree(self._with(yard.BLANK), {frame.intent.node or 0: "accent"})
        bags = self._with(self._filling)
        return yard.draw_tree(bags, {self._bag: "bright"}, self.labels[self.cursor])

    def keys(self) -> list[OfferedKey]:
        return [
            ("arrows", "aim", None),
            ("Enter", "fill", "confirm"),
            ("Space", "show", "pick"),
            HINT,
        ]
