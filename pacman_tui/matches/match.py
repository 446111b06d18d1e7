"""One game in progress: an engine, its players, and the moves so far."""

from collections.abc import Sequence
from dataclasses import replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Move, Round
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.strategy.intent import Intent


class Match:
    """Drives a game. A side with no bot is played by passing its moves in.

    `play` takes a person's whole move and the bot's reply, and `undo` takes both back. Players are
    not told of an undo, so a hunter that remembers is given as an `Adviser`.
    """

    def __init__(
        self,
        engine: Engine,
        hunter: Hunter | None = None,
        pacman: PacmanBot | None = None,
        start: State | None = None,
    ) -> None:
        self.engine = engine
        self.hunter = hunter
        self.pacman = pacman
        if start is None:
            start = engine.start()
            if pacman is not None:
                start = engine.start(pacman.choose_start(View(engine, start)))
        self.start = self.state = start
        self.rounds = [] if start.announced is None else [Round(start.announced)]
        self.intent: Intent | None = None
        """The hunter's reasons for its latest announcement."""
        self._before_moves: list[tuple[State, Intent | None]] = []

    @property
    def view(self) -> View:
        intent = self.intent if self.pacmans_turn else None
        return View(self.engine, self.state, intent.net_view(self.state.ghosts) if intent else None)

    @property
    def pacmans_turn(self) -> bool:
        return self.state.announced is not None

    @property
    def ended_rounds(self) -> tuple[Round, ...]:
        return tuple(self.rounds[:-1] if self.pacmans_turn else self.rounds)

    @property
    def moves(self) -> int:
        """How many moves `undo` can take back."""
        return len(self._before_moves)

    @property
    def starts(self) -> list[State]:
        """The state at the start of each round that a person has played, or is to play now."""
        states = [*(state for state, _ in self._before_moves), self.state]
        by_round = {state.round: state for state in states if not state.halted}
        return [replace(state, announced=None, steps=0) for state in by_round.values()]

    def announce(self, tiles: Sequence[Tile] | None = None) -> State:
        """Begin a round with the hunter's announcement, or with ``tiles``."""
        if tiles is None:
            assert self.hunter is not None
            tiles = self.hunter(self.view)
            self.intent = self.hunter.intent
        self.state = self.engine.announce(self.state, tiles)
        self.rounds.append(Round(self.state.announced or ()))
        return self.state

    def step(self, tile: Tile) -> State:
        self.state = self.engine.step(self.state, tile)
        last = self.rounds[-1]
        self.rounds[-1] = Round(last.announced, (*last.steps, tile), last.bonus)
        return self.state

    def award(self, points: int) -> State:
        """Give Pac-Man a bonus in the round that is under way."""
        self.state = self.engine.award(self.state, points)
        self.rounds[-1] = replace(self.rounds[-1], bonus=self.rounds[-1].bonus + points)
        return self.state

    def steps_for(self, move: Tile | list[Tile] | None = None) -> list[Tile]:
        """The steps of the bot's move, or of ``move``. Nothing is played yet."""
        if move is None:
            assert self.pacman is not None
            move = self.pacman(self.view)
        return self.view.steps_for(move)

    def run(self, move: Tile | list[Tile] | None = None) -> State:
        """Play the bot's move, or ``move``, as far as Pac-Man gets."""
        for tile in self.steps_for(move):
            if self.step(tile).halted:
                break
        return self.state

    def arrive(self) -> State:
        self.state = self.engine.arrive(self.state)
        return self.state

    def finish_round(self, move: Tile | list[Tile] | None = None) -> State:
        """`run`, and unless that ends the round, `arrive`."""
        return self.state if self.run(move).halted else self.arrive()

    def respawn(self) -> State:
        self.state = self.engine.respawn(self.state)
        return self.state

    def play_round(self) -> State:
        """Let both bots play a round, beginning the next life first if one was just lost."""
        if self.state.dying and self.respawn().halted:
            return self.state
        self.announce()
        return self.finish_round()

    def play_out(self) -> State:
        """Let both bots play to the end. The settings' ``rounds`` is what stops an endless game."""
        while self.state.outcome is None:
            self.play_round()
        return self.state

    def play(self, move: Move) -> None:
        """Make a person's move for the side whose turn it is. An illegal one changes nothing."""
        before = self.state, self.intent
        if self.pacmans_turn:
            self.engine.run(self.state, move)
            self.finish_round(list(move))
        else:
            self.announce(move)
        self._before_moves.append(before)
        self.reply()

    def reply(self) -> None:
        """Let the side whose turn it is move, if a bot plays it."""
        if self.pacmans_turn and self.pacman:
            self.finish_round()
        elif self.hunter and not (self.pacmans_turn or self.state.halted):
            self.announce()

    def undo(self) -> bool:
        """Take back the last `play`, if there was one."""
        if not self._before_moves:
            return False
        self.state, self.intent = self._before_moves.pop()
        del self.rounds[self.state.round - self.start.round :]
        if self.state.announced is not None:
            self.rounds.append(Round(self.state.announced))
        return True
