"""The player leads flying ghosts down the yard's tree, bag by bag, and finishes by hand."""

from dataclasses import replace

from rich.text import Text, TextType

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Move
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.game.territory import territory_of
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.learn import yard
from pacman_tui.modes.names import ghost_label, listed
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns import captions
from pacman_tui.modes.turns.activity import HINT, UNDO, OfferedKey
from pacman_tui.modes.turns.inputs import FlightInput, nearest_toward
from pacman_tui.modes.turns.turn_game import TurnGame
from pacman_tui.players.base import FunctionPacman
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.roster import make_pacman
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts


class Descent(TurnGame):
    """A flying game in which a move is the choice of the next bag."""

    def __init__(self, facts: BoardFacts) -> None:
        self.facts = facts
        named = yard.tiles_by_name(facts.analysis.junctions)
        self._bags = [tuple(named[name] for name in bag) for bag in yard.BAGS]
        settings = Settings(max(map(len, self._bags)), "flying")
        engine = Engine(facts.board, settings)
        self._adviser = Adviser("tree", facts, settings)
        self._choice: int | None = None
        self._perfect = make_pacman("perfect", facts, settings)
        start = engine.start(named["E"], self._bags[0])
        match = Match(engine, None, FunctionPacman(self._keep_to_junctions), start)
        super().__init__(match, facts.analysis.junctions.labels)

    def _keep_to_junctions(self, state: State) -> Move:
        """Pac-Man takes to a corridor only when he must, so that the walk reaches a leaf."""
        reach = self.engine.reachable(state)
        free = [
            tile for tile in reach if tile in self.labels and tile not in (state.announced or ())
        ]
        if free:
            return tuple(self.board.steps_to(free[-1], reach))
        return self._perfect.steps(self.match.view)

    @property
    def bag(self) -> int | None:
        """The bag that the ghosts stand on."""
        held = set(self.state.ghosts)
        return next((index for index, bag in enumerate(self._bags) if held == set(bag)), None)

    @property
    def options(self) -> list[int]:
        """The bags to choose from. There are none once Pac-Man has only a corridor."""
        entry, bag = self.input, self.bag
        if not isinstance(entry, FlightInput) or bag is None:
            return []
        return [] if entry.territory.isdisjoint(self.labels) else yard.next_to(bag)

    def _move_to(self, bag: int) -> Move:
        ghosts = self.state.ghosts
        vacant = (tile for tile in self._bags[bag] if tile not in ghosts)
        return tuple(tile if tile in self._bags[bag] else next(vacant) for tile in ghosts)

    def _is_wrong(self, bag: int | None) -> bool:
        """Whether a bag is not on Pac-Man's side."""
        return bag is not None and self._territory.isdisjoint(self._bags[bag])

    @property
    def _territory(self) -> frozenset[Tile]:
        return territory_of(self.board, self.state.pacman, self.state.ghosts)

    def play(self) -> None:
        wrong, before, held = self._is_wrong(self._choice), self._territory, self.state.ghosts
        super().play()
        if wrong and not self.over:
            left = [self.labels[tile] for tile in held if tile not in self.state.ghosts]
            sizes = f"he had {count(len(before), 'tile')}, and now has {len(self._territory)}"
            self.remark = Text.assemble(
                ("Wrong side. ", "bold warn"),
                "You gave up ",
                listed(left),
                f": {sizes}. Undo, or go after him.",
            )

    def new_input(self) -> None:
        self._choice = None
        super().new_input()

    def select(self, index: int, relative: bool = False) -> None:
        options = self.options
        if not options or self.input is None:
            super().select(index, relative)
            return
        if relative:
            at = options.index(self._choice) if self._choice in options else -1
            index = options[(at + index) % len(options)]
        if index in options:
            self._choice, self.remark = index, ""
            self.input.adopt(self._move_to(index))

    def steer(self, direction: Direction, fine: bool = False) -> None:
        if self.options and self.bag is not None:
            seats = {yard.SEATS[bag]: bag for bag in self.options}
            seat = nearest_toward(yard.SEATS[self.bag], direction, seats)
            self.select(seats.get(seat, -1))
        else:
            super().steer(direction, fine)

    def point(self, tile: Tile) -> None:
        """While there are bags to choose from, the one that sends a ghost nearest to the tile."""
        if not self.options:
            super().point(tile)
            return
        steps, ghosts = self.board.distances([tile]), self.state.ghosts
        bag = min(self.options, key=lambda b: min(steps[t] for t in {*self._bags[b]} - {*ghosts}))
        if bag == self._choice:
            self.play()
        else:
            self.select(bag)

    def pick(self) -> None:
        if self.options:
            self.confirm()
        else:
            super().pick()

    def confirm(self) -> None:
        if self.options and self._choice is None:
            self.remark = Text("First choose a bag, with the arrows.", "warn")
        else:
            super().confirm()

    def advise(self) -> tuple[Move | None, TextType]:
        if not self.options:
            tiles = self._adviser.advise(self.match.starts)
            return tiles, captions.advice(self._adviser.intent)
        self._choice = next(bag for bag in self.options if not self._is_wrong(bag))
        return self._move_to(self._choice), "This bag is on his side. Enter flies there."

    def commentary(self) -> TextType:
        entry = self.input
        if not isinstance(entry, FlightInput):
            return f"Caught in {count(self.state.round, 'round')}."
        size = count(len(entry.territory), "tile")
        if self._choice is not None and self._is_wrong(self._choice):
            left = [self.labels[t] for t in entry.state.ghosts if t not in self._bags[self._choice]]
            loss = ", and he can run through it." if entry.deserters else ", and gain nothing."
            return Text.assemble(
                ("He is not on that side. ", "bold warn"),
                "You would leave ",
                listed(left),
                loss,
            )
        if entry.deserters:
            return captions.orders(entry)
        if not self.options:
            if entry.changed or not entry.territory.isdisjoint(self.labels):
                return captions.orders(entry)
            return Text.assemble(
                f"One corridor, {size}. Aim, and land ", ghost_label(entry.selected), " in it."
            )
        if self._choice is None:
            return f"He has {size}. Which bag next?"
        kept = [
            self.labels[tile] for tile in self._bags[self._choice] if tile in entry.state.ghosts
        ]
        return listed(kept) + " stay as guards, so he cannot get out."

    def scene(self) -> Scene:
        scene = super().scene()
        return (
            replace(scene, overlay=replace(scene.overlay, cursor=None)) if self.options else scene
        )

    def diagram(self) -> TextType:
        tones = {self.bag: "bright", self._choice: "accent"}
        return yard.draw_tree(yard.BAGS, {b: tone for b, tone in tones.items() if b is not None})

    def keys(self) -> list[OfferedKey]:
        aim = "choose a bag" if self.options else "aim"
        return [("arrows", aim, None), ("Enter", "fly", "confirm"), HINT, UNDO]
