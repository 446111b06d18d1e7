"""Watching a tree decomposition from a user's file: a tree of bags, which are sets of junctions.

Ghosts walk the tree by standing on one bag after another. Its rules: (1) every junction is in a
bag, (2) so are both ends of each corridor, together, and (3) the bags that hold a junction are
connected. A fault is a breach of one rule, and Pac-Man is shown escaping through it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Move
from pacman_tui.game.settings import Settings
from pacman_tui.grading.judge import Exercise, Grade
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.graphs import load_graph
from pacman_tui.modes.defaults import Setup, resolve
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.watch.captions import Caption, Narrator
from pacman_tui.modes.watch.frames import Frame, Timeline
from pacman_tui.modes.watch.playhead import Playhead, bot_game
from pacman_tui.modes.watch.viewer import Viewer
from pacman_tui.players.hunters.tree import GivenTreeHunter, TreeHunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.intent import BagTree, Intent, Role
from pacman_tui.strategy.walk.escape import FaultEscape, Leg, find_escape
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.treewidth.decomposition import Fault

_RULES = {"vertex": 1, "edge": 2, "connected": 3}
"""The number of each rule of a tree decomposition, by the name of its fault."""


@dataclass(frozen=True)
class GivenTree:
    """A user's bags, in a tree that can be walked, though it may break one of the three rules."""

    grade: Grade[Tile]
    tree: BoardTree
    labels: Mapping[Tile, str]

    @classmethod
    def read(cls, options: WatchOptions, board: Board) -> "GivenTree":
        """Read and judge the file. Raises InputError if it is unreadable, or holds no tree."""
        path, spec = options.decomposition, options.spec
        assert path is not None
        graph = None if spec.graph is None else load_graph(spec.graph)
        grade = Exercise.of_board(board, graph).judge_file(path)
        if grade.fault and grade.fault.rule not in _RULES:
            raise InputError(f"{path}: {grade.reason}")
        if not grade.decomposition.bags:
            raise InputError(f"{path}: there is no bag to walk")
        labels = {tile: str(name) for tile, name in grade.names.items()}
        return cls(grade, BoardTree.of(board, labels, grade.decomposition), labels)

    def setup(self, options: WatchOptions, facts: BoardFacts, *, haven: bool) -> Setup:
        """The game's setup, by default with as many ghosts as the tree needs.

        If the tree has a fault, they are flying ghosts, enough to fill its largest bag.
        """
        if self.grade.fault:
            return Setup(max(*map(len, self.tree.bags), 1), rules="flying")
        rules = resolve(options).rules
        counted = replace(options, ghosts=options.ghosts or self.tree.ghosts_needed(rules))
        return resolve(counted, facts.threshold(rules), haven=haven)

    def suffices(self, setup: Setup) -> bool:
        """Whether the ghosts of ``setup`` are sure to catch Pac-Man by walking this tree."""
        enough = (setup.ghosts or 0) >= self.tree.ghosts_needed(setup.rules)
        return enough and not self.grade.fault and setup.goal == "survive"

    def viewer(self, setup: Setup, facts: BoardFacts) -> Viewer:
        grade, tree, labels = self.grade, self.tree, self.labels
        if grade.fault and grade.reason:
            story = FaultStory(facts.board, tree, grade.fault, grade.reason, labels)
            playhead = Playhead(Timeline(lambda: iter(story.frames)), story.engine)
            return Viewer(playhead, story, story.frames[0].intent.tree, "your bags", dots=False)
        hunter = partial(GivenTreeHunter, tree=tree)
        playhead = bot_game(facts, setup.settings(facts), hunter, setup.pacman)
        narrator = Narrator(playhead.engine, labels, TreeHunter, setup.caveat)
        title = f"your tree of width {grade.decomposition.width}"
        return Viewer(playhead, narrator, tree, title, dots=setup.goal == "clear")


class FaultStory(Narrator):
    """A scripted, legal game in which Pac-Man uses a tree's fault to escape flying ghosts.

    ``reason`` is the sentence that names the broken rule. ``labels`` are the junctions' names.
    """

    def __init__(
        self,
        board: Board,
        tree: BoardTree,
        fault: Fault[Tile],
        reason: str,
        labels: Mapping[Tile, str],
    ) -> None:
        engine = Engine(board, Settings(max(*map(len, tree.bags), 1), "flying"))
        super().__init__(engine, labels, TreeHunter, "This is no tree decomposition.")
        self._fault, self._reason = fault, reason
        escape = find_escape(board, tree, fault)
        self.escapes = escape is not None
        self.frames = self._play(
            BagTree(tree.bags, tree.parents), escape or _standstill(tree, fault)
        )

    def _play(self, tree: BagTree, escape: FaultEscape) -> list[Frame]:
        engine, frames = self.engine, []
        elsewhere = min(engine.board.tiles - {escape.start})
        homes = [elsewhere if home == escape.start else home for home in engine.homes]
        state = engine.start(escape.start, homes)
        for bag, steps in escape.legs:
            path = (state.pacman, *steps)
            tiles = _flight(engine.board, state.ghosts, tree.bags[bag], path[-1])
            moves = zip(state.ghosts, tiles, strict=True)
            roles: list[Role] = ["guard" if here == there else "walk" for here, there in moves]
            door = next((tile for tile in steps[::-1] if tile in self._fault.vertices), None)
            intent = Intent(
                "open",
                tuple(roles),
                tiles,
                tree.bags[bag],
                tree=tree,
                node=bag,
                gap=door,
                root=escape.legs[0].bag,
            )
            before = engine.announce(state, tiles)
            state = engine.finish_round(before, steps)
            frames.append(Frame(before, state, path, intent, slip=door))
        standing = replace(intent, roles=tuple("guard" for _ in tiles), gap=None)
        return [*frames, Frame(state, state, (state.pacman,), standing)]

    def tell(self, frame: Frame, zones: Haven | None = None) -> Caption:
        title = f"Rule {_RULES[self._fault.rule]} is broken"
        reason = f"{self._reason}.".replace("no bag holds", "No bag holds", 1)
        if frame.is_ending:
            return Caption(title, reason, self._moral())
        if len(frame.path) > 1:
            return Caption("Through the fault", self.run(frame), reason)
        bag = frame.intent.bag
        what = f"They fly to {self._places(bag)}." if bag else "The next bag is empty."
        return Caption("The next bag" if frame.before.round else "They take a bag", what, reason)

    def run(self, frame: Frame) -> str:
        """A sentence on why the ghosts cannot stop the run that Pac-Man makes in ``frame``."""
        start, end = (self._place(frame.path[place]) for place in (0, -1))
        junction = self._place(self._fault.vertices[0])
        if self._fault.rule == "vertex":
            return f"He runs to {junction}, where no ghost will ever land."
        if self._fault.rule == "edge":
            return f"As they land on {start}, nobody is on {end}, so he runs there."
        if end == junction:
            return f"The guard has left {junction}, so he takes it back."
        return f"Nobody guards {junction} now, so he runs through it to {end}, behind them."

    def _place(self, tile: Tile) -> str:
        return self.labels.get(tile, "the corridor")

    def _moral(self) -> str:
        if not self.escapes:
            return "No way out through it was found."
        if self._fault.rule == "vertex":
            return "He can sit there forever."
        if self._fault.rule == "edge":
            return "He can run to and fro forever."
        return "He has got behind them."


def _standstill(tree: BoardTree, fault: Fault[Tile]) -> FaultEscape:
    """The script if no escape is found: Pac-Man stays put; ghosts fill a bag without his tile."""
    (junction,) = fault.vertices
    lacking = (bag for bag, tiles in enumerate(tree.bags) if junction not in tiles)
    return FaultEscape(junction, (Leg(next(lacking)),))


def _flight(board: Board, ghosts: Sequence[Tile], bag: Sequence[Tile], pacman: Tile) -> Move:
    """The ghosts' move onto a bag. If the bag is empty, they land anywhere but on Pac-Man."""
    if not bag:
        free = sorted(board.tiles - {pacman})
        return tuple(next((tile for tile in free if tile != here), here) for here in ghosts)
    vacant = iter([tile for tile in bag if tile not in ghosts])
    return tuple(
        here
        if here in bag and ghosts.index(here) == ghost
        else next(vacant, here if here in bag else bag[0])
        for ghost, here in enumerate(ghosts)
    )
