"""The tour's walking games. Each key is a move: there is nothing to confirm."""

from dataclasses import replace

from rich.text import Text, TextType

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Move
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.game.territory import territory_of
from pacman_tui.game.view import View
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.turns import captions
from pacman_tui.modes.turns.activity import HINT, UNDO, OfferedKey, Status
from pacman_tui.modes.turns.inputs import RunInput, StepInput
from pacman_tui.modes.turns.turn_game import TurnGame
from pacman_tui.players.base import FunctionPacman
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.hunters.tree import TreeHunter
from pacman_tui.players.roster import make_pacman
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts

_ELBOW_ROOM = 3
"""Tiles between a Pac-Man who is showing off and the ghosts, if he has them."""


class _RestlessHunter(TreeHunter):
    """Goes straight on where `tree` stands on a bag, since a hint to do nothing is no help."""

    def __call__(self, view: View) -> list[Tile]:
        tiles = super().__call__(view)
        while self.walk.enough and tuple(tiles) == view.ghosts:
            tiles = super().__call__(view)
        return tiles


class Chase(TurnGame):
    """A game of walking ghosts after the perfect Pac-Man. Too few of them get one lap to try."""

    def __init__(self, facts: BoardFacts, ghosts: int) -> None:
        self.facts = facts
        enough = ghosts >= facts.threshold("walking").upper
        settings = Settings(ghosts, rounds=None if enough else len(facts.board.tiles))
        engine = Engine(facts.board, settings)
        self._perfect = make_pacman("perfect", facts, settings)
        self._adviser = Adviser("tree", facts, settings, lambda: _RestlessHunter(facts, settings))
        start = Match(engine, pacman=self._perfect).start
        super().__init__(Match(engine, None, FunctionPacman(self._show_off), start))

    def _show_off(self, state: State) -> Move:
        """One tile of a territory is as good as another, so Pac-Man darts to its far end."""
        board, landings = self.board, state.announced or ()
        chosen = (state.pacman, *self._perfect.steps(self.match.view))[-1]
        reach, room = self.engine.reachable(state), board.distances(landings)
        alike = territory_of(board, chosen, landings) if chosen not in landings else [chosen]
        far = max(
            (tile for tile in reach if tile in alike),
            key=lambda tile: (min(room[tile], _ELBOW_ROOM), reach[tile]),
        )
        return tuple(board.steps_to(far, reach))

    def steer(self, direction: Direction, fine: bool = False) -> None:
        if self.input is not None:
            self.new_input()
            super().steer(direction)
            if self.input.changed:
                self.play()

    def point(self, tile: Tile) -> None:
        """One step towards the tile."""
        if isinstance(self.input, StepInput) and (path := self.board.path(self.input.cursor, tile)):
            self.steer(self.board.direction(self.input.cursor, path[0]) or Direction.UP)

    def banner(self) -> str:
        return "CAUGHT" if self.state.caught else "STILL FREE"

    def commentary(self) -> TextType:
        state = self.state
        if self.over:
            ending = "Caught" if state.caught else "Still free"
            return f"{ending} after {count(state.round, 'step')}."
        room = len(territory_of(self.board, state.pacman, state.ghosts))
        return f"He can reach {room} of the {len(self.board.tiles)} tiles."

    def advise(self) -> tuple[Move | None, TextType]:
        tiles = self._adviser.advise(self.match.starts)
        if self.engine.settings.rounds:
            return tiles, "No step is better than another. Enter takes this one."
        return tiles, "Keep him on one side, and close in. Enter does so."

    def diagram(self) -> TextType:
        return ""

    def legend(self) -> tuple[str, ...]:
        return ("territory",)

    def keys(self) -> list[OfferedKey]:
        other: list[OfferedKey] = (
            [("Tab", "ghost", "cycle(1)")] if len(self.state.ghosts) > 1 else []
        )
        return [("arrows", "step", None), *other, HINT, UNDO]


class Race(TurnGame):
    """A run at a finite speed from ghosts who play from a solved table.

    Where the table says that they win, being caught is the lesson. Otherwise, last the rounds.
    """

    def __init__(self, facts: BoardFacts, ghosts: int, speed: int, rounds: int) -> None:
        self.facts = facts
        settings = Settings(ghosts, speed=speed)
        self._bot = bot = make_pacman("optimal", facts, settings)
        start = Match(Engine(facts.board, settings), pacman=bot).start
        self.escapes = bot.escapes
        engine = Engine(facts.board, replace(settings, rounds=rounds if bot.escapes else None))
        super().__init__(Match(engine, Adviser("optimal", facts, settings), start=start))

    @property
    def status(self) -> Status:
        if not self.state.halted:
            return "open"
        return "lost" if self.escapes and self.state.caught else "won"

    def steer(self, direction: Direction, fine: bool = False) -> None:
        """The ghosts step as soon as Pac-Man has used his steps."""
        if isinstance(entry := self.input, RunInput):
            if self.remark:
                entry.adopt(())
            before = entry.spot
            super().steer(direction)
            if entry.spot != before and len(entry.move) == entry.state.steps:
                self.play()

    def commentary(self) -> TextType:
        state, intent = self.state, self.match.intent
        if self.over:
            return captions.ending(state)
        if intent is None or intent.rounds_left is None:
            return Text("They cannot force a capture from here.", "good")
        doom = f"They can force a capture within {count(intent.rounds_left, 'round')}."
        return Text.assemble((doom, "warn"), " Undo to try another way." if self.escapes else "")

    def advise(self) -> tuple[Move | None, TextType]:
        return self._bot.steps(self.match.view), "This is as good as any move. Enter plays it."

    def diagram(self) -> TextType:
        return ""

    def keys(self) -> list[OfferedKey]:
        return [("arrows", "step", None), ("Space", "wait", "pick"), HINT, UNDO]
