"""One game in progress: an engine, its players, and the moves so far."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from pacman_tui.game import scoring
from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Event
from pacman_tui.game.moves import Move, Round
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.strategy.intent import Intent

if TYPE_CHECKING:
    import networkx as nx

    from pacman_tui.strategy.facts import BoardFacts

PRICES = ((1 / 6, 800), (1 / 3, 400), (1 / 2, 200), (2 / 3, 100))
"""The points for leaving a territory of at most this share of the board."""
BAGS_CLOSED = 2
"""Those are paid once the ghosts have moved on by this many bags."""
EARLY_SLIP = 50
"""The points for any earlier slip. It is not multiplied, and does not lengthen the run."""
LONGEST_RUN = 5
"""Each escape since Pac-Man was last caught multiplies the next, up to this many times."""
DOTS_EATEN = 5
"""No slip pays without this many dots since the last. Dots run out, so nobody can farm."""
_ROUNDS_REMEMBERED = 60

Way = Literal["gap", "energizer"]


@dataclass(frozen=True)
class Escape:
    """Pac-Man got out of a net."""

    way: Way
    tile: Tile
    territory: int
    """The tiles that he had left."""
    price: int
    run: int = 1

    @property
    def points(self) -> int:
        return self.price * self.run

    @property
    def late(self) -> bool:
        """The net had really closed."""
        return self.price > EARLY_SLIP

    @property
    def cheer(self) -> str:
        word = "SLIP" if self.way == "gap" else "BREAK"
        return f"{word} {self.price} x{self.run}" if self.run > 1 else f"{word} {self.price}"


@dataclass(frozen=True)
class MissedExit:
    """A moment before a capture, and the way out as it was then."""

    way: Way
    state: State
    intent: Intent
    path: Sequence[Tile]
    """Pac-Man's steps to the gap or the energizer."""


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
        facts: BoardFacts | None = None,
    ) -> None:
        self._given_facts = facts
        self.engine = engine
        self.hunter = hunter
        self.pacman = pacman
        if start is None:
            start = engine.start()
            if pacman is not None:
                start = engine.start(pacman.choose_start(View(engine, start, None, self._tree)))
        self.start = self.state = start
        self.rounds = [] if start.announced is None else [Round(start.announced)]
        self.intent: Intent | None = None
        """The hunter's reasons for its latest announcement."""
        self._before_moves: list[tuple[State, Intent | None]] = []
        self._events: list[Event] = []
        self.escapes: list[Escape] = []
        self.run_length = 0
        """The late escapes since Pac-Man was last caught."""
        self._pays = hunter is not None and hunter.walks_tree
        self._dots_at_slip = len(self.state.dots)
        self._bags_closed = 0
        self._inside = False
        self._chances: deque[tuple[State, Intent]] = deque(maxlen=_ROUNDS_REMEMBERED)

    @cached_property
    def facts(self) -> BoardFacts:
        from pacman_tui.strategy.facts import BoardFacts

        return self._given_facts or BoardFacts(self.engine.board)

    def _tree(self) -> nx.Graph[frozenset[Tile]]:
        return self.facts.tree.networkx

    def take_events(self) -> list[Event]:
        """What has happened since the last call, in order. `undo` drops what it takes back."""
        events, self._events = self._events, []
        return events

    @property
    def view(self) -> View:
        intent = self.intent if self.pacmans_turn else None
        net = intent.net_view(self.state.ghosts) if intent else None
        return View(self.engine, self.state, net, self._tree)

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
        before = self.intent
        if tiles is None:
            assert self.hunter is not None
            tiles = self.hunter(self.view)
            self.intent = self.hunter.intent
        self.state = self.engine.announce(self.state, tiles)
        self.rounds.append(Round(self.state.announced or ()))
        intent = self.intent
        if intent is None or intent.territory is None or intent.phase == "forming":
            self._bags_closed = 0
        elif before is not None and before.node != intent.node:
            self._bags_closed += 1
        self._inside = self._pays and intent is not None and intent.territory is not None
        if self._inside and intent is not None and self._exits(self.state, intent):
            self._chances.append((self.state, intent))
        return self.state

    def step(self, tile: Tile) -> State:
        before, intent = self.state, self.intent
        self.state = self.engine.step(self.state, tile, self._events)
        last = self.rounds[-1]
        self.rounds[-1] = Round(last.announced, (*last.steps, tile), last.bonus)
        if self.state.halted or not self._inside or intent is None or intent.territory is None:
            return self.state
        if self.state.fright > before.fright:
            self._escape("energizer")
        elif intent.phase == "open" and tile not in intent.territory:
            self._escape("gap")
        return self.state

    def award(self, points: int) -> State:
        """Give Pac-Man a bonus in the round that is under way."""
        self.state = self.engine.award(self.state, points, self._events)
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
        self.state = self.engine.arrive(self.state, self._events)
        return self.state

    def finish_round(self, move: Tile | list[Tile] | None = None) -> State:
        """`run`, and unless that ends the round, `arrive`."""
        return self.state if self.run(move).halted else self.arrive()

    def respawn(self) -> State:
        self.run_length, self.intent = 0, None
        self._chances.clear()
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
        self._events.clear()
        del self.rounds[self.state.round - self.start.round :]
        if self.state.announced is not None:
            self.rounds.append(Round(self.state.announced))
        return True

    @property
    def late_escapes(self) -> int:
        return sum(escape.late for escape in self.escapes)

    def offer(self, way: Way) -> Escape:
        """What leaving the net this way would pay now."""
        intent, here = self.intent, self.state.pacman
        tiles = len(intent.territory) if intent and intent.territory else 0
        hungry = self._dots_at_slip - len(self.state.dots) < DOTS_EATEN
        if not (self._pays and tiles) or (way == "gap" and hungry):
            return Escape(way, here, tiles, 0)
        for share, price in PRICES:
            if self._bags_closed >= BAGS_CLOSED and tiles <= share * len(self.engine.board.tiles):
                return Escape(way, here, tiles, price, min(self.run_length + 1, LONGEST_RUN))
        return Escape(way, here, tiles, EARLY_SLIP if way == "gap" else 0)

    def missed_exit(self) -> MissedExit | None:
        """After a certain capture: the last way out, when it was last near enough to run to.

        That is judged by distance, round the ghosts where they then stood. If none ever was, it
        is the last that he had a way to at all.
        """
        if self.intent is None or self.intent.rounds_left is None:
            return None
        board, speed = self.engine.board, self.engine.settings.speed
        stays: dict[Tile, int] = {}
        too_far = None
        for state, intent in reversed(self._chances):
            stays = {tile: stays.get(tile, 0) + 1 for tile in self._exits(state, intent)}
            reach = board.distances([state.pacman], {*state.ghosts, *(state.announced or ())})
            for tile in (tile for tile in reach if tile in stays and reach[tile]):
                way: Way = "gap" if tile == intent.gap else "energizer"
                missed = MissedExit(way, state, intent, board.steps_to(tile, reach))
                if reach[tile] < stays[tile] * speed:
                    return missed
                too_far = too_far or missed
        return too_far

    def _exits(self, state: State, intent: Intent) -> frozenset[Tile]:
        frightens = scoring.fright_seconds(self.engine.settings) > 0
        exits = {intent.gap, *(state.energizers if frightens else ())}
        return (intent.territory or frozenset()) & exits

    def _escape(self, way: Way) -> None:
        """Forget this net, so that stepping in and out of it again is no new escape."""
        escape = self.offer(way)
        self.escapes.append(escape)
        self._events.append(Event("escape", escape.tile, escape.points))
        self.award(escape.points)
        self._chances.clear()
        self._bags_closed, self._inside = 0, False
        self.run_length += escape.late
        if way == "gap" and escape.points:
            self._dots_at_slip = len(self.state.dots)
