"""Watching the ghosts walk a decomposition from a user's file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pacman_tui.errors import InputError
from pacman_tui.grading.judge import Exercise, Grade
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.graphs import load_graph
from pacman_tui.modes.defaults import HUNTER, Setup, resolve
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.faulty import FaultStory
from pacman_tui.modes.watch.playback import Playback, live
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline
from pacman_tui.players.hunters.given import GivenTreeHunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.walk.given import hang, team_for
from pacman_tui.strategy.walk.tree import BoardTree


@dataclass(frozen=True)
class GivenTree:
    """A user's bags, in a tree that can be walked, though it may break one of the three rules."""

    grade: Grade[Tile]
    tree: BoardTree
    labels: Mapping[Tile, str]

    @classmethod
    def read(cls, options: WatchOptions, board: Board) -> "GivenTree":
        """Raises InputError if the file cannot be read, or holds no tree to walk."""
        path, spec = options.decomposition, options.spec
        assert path is not None
        graph = None if spec.graph is None else load_graph(spec.graph)
        grade = Exercise.of_board(board, graph).judge_file(path)
        if grade.fault and grade.fault.rule not in ("vertex", "edge", "connected"):
            raise InputError(f"{path}: {grade.reason}")
        if not grade.decomposition.bags:
            raise InputError(f"{path}: there is no bag to walk")
        labels = {tile: str(name) for tile, name in grade.names.items()}
        return cls(grade, hang(board, labels, grade.decomposition), labels)

    def setup(self, options: WatchOptions, facts: BoardFacts, *, haven: bool) -> Setup:
        """The team is as large as the tree needs. A fault is shown in the flying game."""
        if self.grade.fault:
            return Setup(max(*map(len, self.tree.bags), 1), rules="flying")
        rules = resolve(options).rules
        counted = replace(options, ghosts=options.ghosts or team_for(self.tree, rules))
        return resolve(counted, facts.threshold(rules), haven=haven)

    def playback(self, setup: Setup, facts: BoardFacts, title: str) -> Playback:
        grade, tree, labels = self.grade, self.tree, self.labels
        if grade.fault and grade.reason:
            story = FaultStory(facts.board, tree, grade.fault, grade.reason, labels)
            playhead = Playhead(Timeline(lambda: iter(story.frames)), story.engine)
            shown, caveat = story.frames[0].intent.tree, "Not a tree decomposition"
            return Playback(
                playhead, title, "your bags", "Pac-Man", labels, story, shown, False, caveat
            )
        settings = setup.settings(facts)
        playback = live(setup, facts, title, lambda: GivenTreeHunter(facts, settings, tree))
        enough = settings.ghosts >= team_for(tree, settings.rules)
        narrator = Narrator(playback.playhead.engine, labels, HUNTER, enough=enough)
        hunter = f"your tree of width {grade.decomposition.width}"
        return replace(playback, hunter=hunter, labels=labels, narrator=narrator, tree=tree)
