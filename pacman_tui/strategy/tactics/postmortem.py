"""Finds Pac-Man's mistake in a lost game, by rewinding while every move is proved to lose.

In a round the ghosts *announce* their moves, and then Pac-Man runs. A *net* is ghosts that shut him
into part of the board. Getting out of one is a *slip*, which can light a *dark* (inactive)
energizer. The *table*, if there is one, gives the rounds to capture from every position. A *node*
is a position searched.

Capture is called forced only by the ghosts that are deadly now, before the game's round limit, and
with no energizer, and not the last dot, in his reach on the way. Where he could slip, a dark
energizer counts as lit. Survival is proved against every ghost as if it were deadly: a Pac-Man who
touches none sends none home, to come back elsewhere.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from pacman_tui.errors import TooCostly
from pacman_tui.game import scoring
from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Round
from pacman_tui.game.state import State
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import known_table, solve_table
from pacman_tui.strategy.net.executor import PlanExecutor
from pacman_tui.strategy.net.pockets import sealed_pocket
from pacman_tui.strategy.tactics.lookahead import Lookahead, OutOfNodes, Steps, runs
from pacman_tui.strategy.team import Team

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase
    from pacman_tui.strategy.haven.haven import Haven

Safety = Literal[
    "forever",  # he can then escape forever
    "clears",  # it clears the board
    "outlasts",  # he can then outlast the countdown
    "delays",  # he is caught all the same, but later
    "unknown",  # it survives this round, and no capture after it was found
]

_NODES, _NODES_A_ROUND, _FEWEST_NODES, _NODES_A_TRY = 60_000, 25_000, 3_000, 1_500
_USUAL_AREA = 2_000
"""On a board whose width times height is more than this, nodes cost more, so fewer are allowed."""
_LEAST_HORIZON, _PAST_THE_CAPTURE, _MOST_HORIZON = 10, 5, 30
_TABLE_SECONDS = 2
_MOST_GHOSTS = 8
"""The most ghosts a search follows. With more, it takes the nearest, and proves only capture."""


@dataclass(frozen=True)
class Mistake:
    """A move that is proved to lose, and another that Pac-Man had in the same round."""

    state: State
    """The state in the round of the mistake, after the ghosts have announced their moves."""
    played: Steps
    within: int
    """After the move played, the ghosts could force a capture within this many more rounds."""
    alternative: Steps
    safety: Safety
    horizon: int
    """The rounds, this one included, that the alternative is proved to survive at full speed."""


class PostMortem(NamedTuple):
    mistake: Mistake | None
    doomed: bool = False
    """Whether the ghosts could force a capture from the very start of the life that was lost."""


class _Turn(NamedTuple):
    before: State
    announced: State
    steps: Steps


@dataclass
class _Option:
    """A move that Pac-Man could have made, and what is proved of the rounds after it."""

    steps: Steps
    after: State
    rounds_left: float
    exits: frozenset[Tile] = frozenset()
    lasts: float = 0
    """The rounds that Pac-Man is proved to survive after this move."""
    lost_within: int | None = None
    searched: int = 0
    """The rounds after this move that have been searched without finding a forced capture."""

    @property
    def is_safe(self) -> bool:
        return self.lost_within is None and self.lasts >= self.rounds_left


def post_mortem(
    engine: Engine, start: State, rounds: Sequence[Round], facts: BoardFacts | None = None
) -> PostMortem:
    """Examine the last capture in a game. The work is bounded by nodes, not by a clock."""
    life = _last_life_lost(engine, start, rounds)
    if not life:
        return PostMortem(None)
    evidence = Evidence(engine, facts or BoardFacts(engine.board))
    doomed = evidence.capture_ahead(life[0].before) is not None
    mistake = _rewind(evidence, life, doomed)
    if mistake is None or not doomed or mistake.safety in ("forever", "clears", "outlasts"):
        return PostMortem(mistake, doomed and mistake is None)
    if mistake.horizon <= mistake.within:
        return PostMortem(None, doomed)
    after = engine.finish_round(mistake.state, mistake.alternative)
    if evidence.known_capture(after, evidence.exits(after)):
        mistake = replace(mistake, safety="delays")
    return PostMortem(mistake, doomed)


def _last_life_lost(engine: Engine, state: State, rounds: Sequence[Round]) -> list[_Turn]:
    lost: list[_Turn] = []
    life: list[_Turn] = []
    for round_ in rounds:
        if state.dying:
            state = engine.respawn(state)
        life.append(_Turn(state, engine.announce(state, round_.announced), round_.steps))
        state = engine.finish_round(engine.replay(state, round_))
        if state.caught:
            lost, life = life, []
    return lost


def _rewind(evidence: Evidence, life: list[_Turn], doomed: bool) -> Mistake | None:
    """Find the last round in which the move played is proved to lose, and another move is not.

    If Pac-Man was ``doomed`` (lost from the start of this life), the other move need only be proved
    to last longer than the one played.
    """
    board = evidence.engine.board
    scale = min(1.0, _USUAL_AREA / (board.width * board.height))
    nodes, within = _NODES * scale, 0
    for turn in reversed(life):
        if not doomed and (known := evidence.capture_ahead(turn.before)):
            within = known
            continue
        moves = _options(evidence, turn, within, nets=not doomed)
        if not any(move.is_safe for move in moves):
            horizon = min(max(within + _PAST_THE_CAPTURE, _LEAST_HORIZON), _MOST_HORIZON)
            allowed = max(min(nodes, _NODES_A_ROUND * scale), _FEWEST_NODES * scale)
            nodes -= _deepen(evidence, moves, horizon, int(allowed))
        if better := [m for m in moves if m.lost_within is None or (doomed and m.lasts > within)]:
            return _mistake(evidence.engine, turn, within, better)
        if evidence.detours_matter(turn.announced):
            break
        within = 1 + max((move.lost_within or 0 for move in moves), default=0)
    return None


def _mistake(engine: Engine, turn: _Turn, within: int, moves: list[_Option]) -> Mistake | None:
    """Build the `Mistake` for a turn, with the best of ``moves`` as the alternative, or None.

    Under ``net_rules``, Pac-Man may be limited to one step when shut in with no dots. So if he was
    shut in like that and took at most one step, longer moves are left out.
    """
    part = engine.board.distances([turn.before.pacman], turn.before.ghosts)
    if engine.settings.net_rules and len(turn.steps) <= 1 and turn.before.dots.isdisjoint(part):
        moves = [move for move in moves if len(move.steps) <= 1]
    room = engine.board.distances(turn.announced.announced or ())

    def merit(move: _Option) -> tuple[float, ...]:
        after = move.after
        frightens = after.fright > turn.before.fright
        return move.is_safe, after.halted, frightens, move.lasts, room[after.pacman]

    if (best := max(moves, key=merit, default=None)) is None:
        return None
    safety: Safety
    if best.after.outcome == "cleared":
        safety = "clears"
    elif best.is_safe:
        safety = "forever" if best.lasts == math.inf and not best.after.halted else "outlasts"
    else:
        safety = "unknown" if best.lost_within is None else "delays"
    horizon = 1 if best.lasts == math.inf else 1 + int(min(best.lasts, best.rounds_left))
    return Mistake(turn.announced, turn.steps, within, best.steps, safety, horizon)


def _options(evidence: Evidence, turn: _Turn, within: int, *, nets: bool) -> list[_Option]:
    """Pac-Man's moves once the ghosts have announced, each with what is known without search.

    The move played loses in at most ``within`` rounds, and so does any that is no better. With
    ``nets``, `Evidence.known_capture` is also asked whether each move loses.
    """
    engine, state = evidence.engine, turn.announced
    played = engine.finish_round(state, turn.steps)
    uneaten = engine.to_eat(state).difference(engine.reachable(state))
    found = []
    for steps in _ways(engine, state):
        after = engine.finish_round(state, steps)
        option = _Option(steps, after, evidence.rounds_left(after))
        found.append(option)
        if after.caught:
            option.lost_within = 0
        elif after.halted or evidence.is_safe_forever(after):
            option.lasts = math.inf
        else:
            option.exits = evidence.exits(after, uneaten)
            option.lasts = evidence.known_survival(after)
            option.lost_within = evidence.known_capture(after, option.exits) if nets else None
        if option.lost_within is None and evidence.is_no_better(after, played):
            option.lost_within = within
    return found


def _deepen(evidence: Evidence, options: list[_Option], horizon: int, nodes: int) -> int:
    """Search the undecided moves in turn, up to ``horizon`` rounds ahead; return the nodes spent.

    Each move gets a small share of ``nodes``, doubled on every pass, so none can use them all up.
    """
    left, share = nodes, _NODES_A_TRY
    while left > 0:
        todo = [
            option
            for option in options
            if option.lost_within is None and option.searched < min(horizon, option.rounds_left)
        ]
        if not todo:
            break
        for option in todo:
            evidence.nodes = allowed = min(share, left)
            with suppress(OutOfNodes):
                _search(evidence, option, int(min(horizon, option.rounds_left)))
            left -= max(allowed - evidence.nodes, allowed // 4, 1)
        share *= 2
    return nodes - left


def _search(evidence: Evidence, option: _Option, horizon: int) -> None:
    for rounds in range(option.searched + 1, horizon + 1):
        if option.lasts == rounds - 1 and evidence.search_survival(option.after, rounds):
            option.lasts = rounds
        if option.lasts < rounds and evidence.search_capture(option.after, option.exits, rounds):
            option.lost_within = rounds
            return
        option.searched = rounds


def _ways(engine: Engine, state: State) -> Iterator[Steps]:
    """Pac-Man's shortest way to each tile in reach; at infinite speed, to one in each open area."""
    landings = engine.threatened(state)
    seen = set(landings)
    for steps in runs(engine, state):
        end = steps[-1] if steps else state.pacman
        if state.steps is not None or end in state.energizers:
            yield steps
        elif end not in seen:
            seen.update(engine.board.distances([end], landings))
            yield steps


class Evidence:
    """Proves capture or survival from positions of a real game, with its dots and round limit.

    The states that it is asked about lie between two rounds, unless a method says otherwise.
    """

    def __init__(self, engine: Engine, facts: BoardFacts) -> None:
        self.engine, self._facts = engine, facts
        self._settings = settings = engine.settings
        self._frightens = scoring.fright_seconds(settings) > 0
        short = settings.ghosts < facts.threshold(settings.rules).upper
        self._can_slip = settings.net_rules and short
        self._searches: dict[frozenset[Tile], Lookahead] = {}
        self.nodes = 0
        """The number of positions that searches may still look at."""

    def rounds_left(self, state: State) -> float:
        return (self._settings.rounds or math.inf) - state.round

    def exits(self, state: State, uneaten: frozenset[Tile] = frozenset()) -> frozenset[Tile]:
        """Tiles of which Pac-Man must touch one to frighten the ghosts or clear the board.

        Clearing takes every dot, so only one is listed: the furthest from him, chosen among
        ``uneaten`` if any of those is left.
        """
        board, energizers = self.engine.board, self._energizers(state)
        if not self._can_clear(state) or energizers & self.engine.to_eat(state):
            return energizers
        if not (food := self.engine.to_eat(state)):
            return board.tiles  # a slip would clear the board, and it might come anywhere
        near = board.distances([state.pacman], state.ghosts)
        return energizers | {max(food & uneaten or food, key=lambda t: (near.get(t, math.inf), t))}

    def _energizers(self, state: State) -> frozenset[Tile]:
        """The energizers that would frighten the ghosts, with the dark ones if Pac-Man can slip."""
        if not self._frightens:
            return frozenset()
        return state.energizers | state.dark if self._can_slip else state.energizers

    def _can_clear(self, state: State) -> bool:
        slips = self._can_slip or state.slips >= self._settings.slips
        return slips and self._settings.goal == "clear"

    def detours_matter(self, state: State) -> bool:
        """Whether Pac-Man's route in this announced round may matter, not just its last tile."""
        reach = self.engine.reachable(state).keys()
        clears = self._can_clear(state) and reach >= self.engine.to_eat(state)
        return clears or not reach.isdisjoint(self._energizers(state))

    def is_no_better(self, one: State, other: State) -> bool:
        """Whether a forced capture from the state ``other`` implies one from the state ``one``."""
        if one.halted or other.halted:
            return False
        dots_count = self._can_clear(one) and not self._energizers(one) & self.engine.to_eat(one)
        if (one.energizers, one.away) != (other.energizers, other.away):
            return False
        if dots_count and not one.dots >= other.dots:
            return False
        if self._settings.speed == math.inf and not any(one.frightened) and not any(one.away):
            return self.engine.board.path(one.pacman, other.pacman, one.ghosts) is not None
        return one.pacman == other.pacman

    def capture_ahead(self, state: State) -> int | None:
        """`known_capture`, ignoring dark energizers: the ghosts move next, and can prevent the slip
        that would light one.
        """
        return self.known_capture(state, self.exits(replace(state, dark=frozenset())))

    def known_capture(self, state: State, exits: frozenset[Tile]) -> int | None:
        """Rounds within which the table or a net proves capture, with no search."""
        if not all(map(state.is_deadly, range(len(state.ghosts)))):
            return None
        rounds = None
        if self._table and not self.is_safe_forever(state):
            rounds = self._table.rounds(state.ghosts, state.round)[state.pacman]
            if not exits.isdisjoint(self._range(state, rounds)):
                rounds = None
        rounds = rounds or self._netted(state, exits)
        return rounds if rounds is not None and rounds <= self.rounds_left(state) else None

    def is_safe_forever(self, state: State) -> bool:
        if any(state.away):
            return False
        if self._table:
            return self._table.rounds(state.ghosts, state.round)[state.pacman] > self._table.longest
        return self._haven is not None and state.pacman in self._haven.safe_starts(state.ghosts)

    def known_survival(self, state: State) -> int:
        """The rounds that the table proves Pac-Man can survive; 0 if it does not apply."""
        if self._table is None or any(state.away):
            return 0
        return self._table.rounds(state.ghosts, state.round)[state.pacman] - 1

    def search_capture(self, state: State, exits: frozenset[Tile], rounds: int) -> bool:
        """Whether a search proves capture within ``rounds``. Raises OutOfNodes."""
        deadly = [tile for ghost, tile in enumerate(state.ghosts) if state.is_deadly(ghost)]
        if len(deadly) > _MOST_GHOSTS:
            near = self.engine.board.distances([state.pacman])
            deadly = sorted(set(deadly), key=near.__getitem__)[:_MOST_GHOSTS]
        return self._is_forced(replace(state, ghosts=tuple(deadly)), exits, rounds)

    def search_survival(self, state: State, rounds: int) -> bool:
        """Whether a search proves that Pac-Man can survive ``rounds``. Raises OutOfNodes."""
        if any(state.away) or len(state.ghosts) > _MOST_GHOSTS:
            return False
        return not self._is_forced(state, frozenset(), rounds)

    def _is_forced(self, state: State, exits: frozenset[Tile], rounds: int) -> bool:
        if self._settings.rules == "flying" or self.nodes <= 0:
            raise OutOfNodes
        if exits not in self._searches:
            self._searches[exits] = Lookahead(self.engine, exits)
        search = self._searches[exits]
        search.nodes = self.nodes
        try:
            return search.is_forced(state, rounds)
        finally:
            self.nodes = search.nodes

    def _range(self, state: State, rounds: int) -> dict[Tile, int]:
        """Every tile that Pac-Man might touch within ``rounds``, with its distance from him."""
        speed = self._settings.speed
        steps = None if speed == math.inf else math.ceil(speed * rounds) + 1
        return self.engine.board.distances([state.pacman], limit=steps)

    def _netted(self, state: State, exits: frozenset[Tile]) -> int | None:
        """The rounds in which a planned net catches Pac-Man. None if he might reach ``exits``."""
        facts, rules, ghosts = self._facts, self._settings.rules, self._settings.ghosts
        team = Team(rules, ghosts, ghosts - (rules == "flying"))
        if facts.bags_bound(rules, ghosts) is None:
            plan = sealed_pocket(facts.board, facts.links, team, state.ghosts, state.pacman)
        else:
            plan = facts.bags_plan(rules, ghosts)
        if plan is None:
            return None
        view = View(self.engine, state)
        net = PlanExecutor(facts.distance_cache, plan, view)
        net.advance(view)
        return net.intent.rounds_left if exits.isdisjoint(net.territory) else None

    @cached_property
    def _table(self) -> Tablebase | None:
        problem = Problem(self.engine.board, self._settings.ghosts, self._settings.speed)
        if self._settings.rules == "flying":
            return None
        if problem.seconds() > _TABLE_SECONDS or len(problem.steps) > 4:
            return known_table(problem)
        try:
            return solve_table(problem, Limits())
        except TooCostly:
            return None

    @cached_property
    def _haven(self) -> Haven | None:
        return self._facts.escape(self._settings) if self._settings.speed == math.inf else None
