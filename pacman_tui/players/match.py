"""One game in progress: an engine, its players, and the moves so far."""

from collections.abc import Sequence

from pacman_tui.errors import IllegalMove
from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Round
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot


class Match:
    """Drives a game. A side with no bot is played by passing its moves in."""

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
        self.rounds: list[Round] = []

    @property
    def view(self) -> View:
        return View(self.engine, self.state)

    def announce(self, tiles: Sequence[Tile] | None = None) -> State:
        """Begin a round with the hunter's announcement, or with ``tiles``."""
        if tiles is None:
            assert self.hunter is not None
            tiles = self.hunter(self.view)
        self.state = self.engine.announce(self.state, tiles)
        self.rounds.append(Round(self.state.announced or ()))
        return self.state

    def step(self, tile: Tile) -> State:
        self.state = self.engine.step(self.state, tile)
        last = self.rounds[-1]
        self.rounds[-1] = Round(last.announced, (*last.steps, tile))
        return self.state

    def steps_for(self, move: Tile | list[Tile] | None = None) -> list[Tile]:
        """The steps of the bot's move, or of ``move``. Nothing is played yet."""
        if move is None:
            assert self.pacman is not None
            move = self.pacman(self.view)
        if isinstance(move, list):
            return move
        state = self.state
        steps = self.engine.board.path(state.pacman, move, self.engine.blockers(state))
        if steps is None or (state.steps is not None and len(steps) > state.steps):
            raise IllegalMove(f"Pac-Man cannot reach {move} from {state.pacman} in this round")
        return steps

    def run(self, move: Tile | list[Tile] | None = None) -> State:
        """Play the bot's move, or ``move``, as far as Pac-Man gets."""
        for tile in self.steps_for(move):
            if self.step(tile).halted:
                break
        return self.state

    def arrive(self) -> State:
        self.state = self.engine.arrive(self.state)
        return self.state

    def respawn(self) -> State:
        self.state = self.engine.respawn(self.state)
        return self.state

    def play_round(self) -> State:
        """Let both bots play a round, beginning the next life first if one was just lost."""
        if self.state.dying and self.respawn().halted:
            return self.state
        self.announce()
        return self.state if self.run().halted else self.arrive()

    def play_out(self) -> State:
        """Let both bots play to the end. The settings' ``rounds`` is what stops an endless game."""
        while self.state.outcome is None:
            self.play_round()
        return self.state
