"""A broken decomposition acted out: the frames in which Pac-Man escapes, and their captions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Move
from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Board, Tile
from pacman_tui.modes.watch.captions import Caption, Narrator
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.strategy.intent import BagTree, Intent, Role
from pacman_tui.strategy.walk.escape import FaultEscape, Leg, find_escape
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.treewidth.faults import Fault

_RULES = {"vertex": 1, "edge": 2, "connected": 3}


class FaultStory(Narrator):
    """Flying ghosts walk the bags, and Pac-Man uses the fault. Each move goes through the engine.

    ``reason`` names the fault, in the same ``labels``.
    """

    def __init__(
        self,
        board: Board,
        tree: BoardTree,
        fault: Fault[Tile],
        reason: str,
        labels: Mapping[Tile, str],
    ) -> None:
        self.engine = Engine(board, Settings(max(*map(len, tree.bags), 1), "flying"))
        super().__init__(self.engine, labels, enough=False)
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

    def tell(self, frame: Frame, *, zones: bool = False) -> Caption:
        title = f"Rule {_RULES[self._fault.rule]} is broken"
        reason = f"{self._reason}.".replace("no bag holds", "No bag holds", 1)
        if frame.is_ending:
            return Caption(title, reason, self._moral())
        if len(frame.path) > 1:
            return Caption("Through the fault", self.run(frame), reason)
        where = self._places(set(frame.intent.bag))
        what = f"They fly to {where}." if where else "They fly to the next bag."
        return Caption(
            "Next bag, on his side" if frame.before.round else "Take a bag", what, reason
        )

    def run(self, frame: Frame) -> str:
        """Why the ghosts cannot stop this frame's run."""
        start, end = (self._place(frame.path[place]) for place in (0, -1))
        junction = self._place(self._fault.vertices[0])
        if self._fault.rule == "vertex":
            return f"He runs to {junction}, where no ghost will ever land."
        if self._fault.rule == "edge":
            return f"As they land on {start}, nobody is on {end}, so he runs there."
        if end == junction:
            return f"The guard has left {junction}, so he takes it back."
        return f"Nobody guards {junction} now, so he runs through it to {end}, behind them."

    def _moral(self) -> str:
        if not self.escapes:
            return "No way out through it was found."
        if self._fault.rule == "vertex":
            return "He can sit there forever."
        if self._fault.rule == "edge":
            return "He can run to and fro forever."
        return "He has got behind them."


def _standstill(tree: BoardTree, fault: Fault[Tile]) -> FaultEscape:
    """The ghosts land on a bag that lacks the fault's junction, and Pac-Man stands on it."""
    (junction,) = fault.vertices
    lacking = (bag for bag, tiles in enumerate(tree.bags) if junction not in tiles)
    return FaultEscape(junction, (Leg(next(lacking)),))


def _flight(board: Board, ghosts: Sequence[Tile], bag: Sequence[Tile], pacman: Tile) -> Move:
    """Guards stay, and the rest fill the bag. With no bag they keep out of Pac-Man's way."""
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
