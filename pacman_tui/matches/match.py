"""One game in progress: an engine, its players, and the moves so far.

In a round the hunter (the ghosts' bot) announces their next tiles, Pac-Man steps, and they arrive.
The net is the ghosts that fence him in; it closes from one bag (set of junctions) to the next. A
gap is an exit that it leaves unguarded, and a slip, or escape, is his run out through the gap.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Event, Move, Round, Slip
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.matches import rules
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.strategy.intent import Intent

if TYPE_CHECKING:
    import networkx as nx

    from pacman_tui.strategy.facts import BoardFacts

_ROUNDS_REMEMBERED = 100


class Match:
    """Drives a game. A side with no bot is played by passing its moves in.

    The engine knows nothing of nets, so it is the match that sees an escape, and pays for it.

    `play` takes a person's whole move and the bot's reply, and `undo` takes both back. Players are
    not told of an undo, so wrap a hunter that remembers its net in an `Adviser`.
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
        """The plan behind the ghosts' latest announced move, as the hunter describes it."""
        self._before_moves: list[tuple[State, Intent | None]] = []
        self._events: list[Event] = []
        self.escapes: list[rules.Escape] = []
        self.rounds_with_gap: deque[tuple[State, Intent]] = deque(maxlen=_ROUNDS_REMEMBERED)
        """The start of each round in which the present net had a gap."""
        self.hurried = False
        """Pac-Man is trapped with nothing to eat, so he gets only one step in this round."""
        self._bags_closed: int | None = None
        """How many bags the net has advanced. None if there is no net, or Pac-Man has left it."""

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
        if self.hunter is not None and self.hunter.walks_tree and self.intent is not None:
            self._follow_net(self.intent, before)
        return self.state

    def step(self, tile: Tile) -> State:
        self.state = self.engine.step(self.state, tile, self._events)
        self.rounds[-1] = replace(self.rounds[-1], steps=(*self.rounds[-1].steps, tile))
        if self._has_slipped_out():
            self._escape()
        return self.state

    def pay_escape(self, points: int) -> None:
        """Report an escape at Pac-Man's tile, and add its points to this round's bonus."""
        self._events.append(Event("escape", self.state.pacman, points))
        self.state = self.engine.award(self.state, points, self._events)
        self.rounds[-1] = replace(self.rounds[-1], bonus=self.rounds[-1].bonus + points)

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
        """Play Pac-Man's move and then, unless that has halted play, let the ghosts arrive."""
        return self.state if self.run(move).halted else self.arrive()

    def respawn(self) -> State:
        self.intent, self._bags_closed, self.hurried = None, None, False
        self.rounds_with_gap.clear()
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

    # Escapes

    @property
    def late_escapes(self) -> int:
        return sum(escape.late for escape in self.escapes)

    @property
    def prize(self) -> rules.Escape:
        """The `Escape`, with its points, that Pac-Man would earn by slipping out of the net now."""
        tiles = len(self.intent.territory or ()) if self.intent else 0
        share = tiles / len(self.engine.board.tiles)
        price = next((price for most, price in rules.PRICES if share <= most), 0)
        late = price > 0 and (self._bags_closed or 0) >= rules.BAGS_CLOSED
        if late:
            points = price if self.late_escapes < rules.PAID_SLIPS else 0
        else:
            points = 0 if self.escapes else rules.FIRST_SLIP
        return rules.Escape(self.state.pacman, tiles, points, late)

    def _follow_net(self, intent: Intent, before: Intent | None) -> None:
        """Count the bags that the net has advanced, and set `hurried` if Pac-Man is doomed."""
        state, inside = self.state, intent.territory
        if inside is None or intent.phase == "forming":
            self._bags_closed = None if inside is None else 0
            self.rounds_with_gap.clear()
        elif self._bags_closed is not None and before is not None:
            self._bags_closed += before.node != intent.node
        if intent.phase == "open":
            self.rounds_with_gap.append((state, intent))
        self.hurried = self._is_hopeless(intent)
        if self.hurried:
            self.state = replace(state, steps=1)

    def _is_hopeless(self, intent: Intent) -> bool:
        state, inside = self.state, intent.territory
        if not (self.engine.settings.net_rules and state.steps and inside and intent.rounds_left):
            return False
        return inside.isdisjoint(state.dots) and inside.isdisjoint(state.energizers)

    def _has_slipped_out(self) -> bool:
        state, intent = self.state, self.intent
        if self._bags_closed is None or intent is None or intent.phase != "open" or state.halted:
            return False
        return state.pacman not in (intent.territory or ()) and not any(state.frightened)

    def _escape(self) -> None:
        """Record a slip and award its points. Only the first slip out of each net counts."""
        escape, state = self.prize, self.state
        self.escapes.append(escape)
        self.pay_escape(escape.points)
        self._bags_closed = None
        if self.engine.settings.net_rules:
            nearest = self.engine.board.distances([state.pacman]) if escape.late else {}
            self.slip(next((tile for tile in nearest if tile in state.dark), None))

    def slip(self, lit: Tile | None) -> None:
        """Count Pac-Man's last step as a slip, and make the energizer at ``lit`` edible."""
        self.state = self.engine.slip(self.state, lit, self._events)
        self.rounds[-1] = replace(self.rounds[-1], slip=Slip(len(self.rounds[-1].steps), lit))
