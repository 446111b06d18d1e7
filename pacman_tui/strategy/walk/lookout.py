"""Pac-Man's chances against the ghosts, found by playing their real moves ahead.

The walk is their strategy: a net of ghosts fences him into a territory, and closes from one bag
(set of junctions) to the next. A gap is an exit that it leaves unguarded; a net with none is
sealed. In each round the ghosts announce their next tiles, he runs, and then they arrive.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.walk.next_bag import Walk
from pacman_tui.strategy.walk.orders import Ghosts, Net

Line = list[list[Tile]]
"""Pac-Man's steps in each of the next rounds."""

HORIZON = 16
"""The rounds that a safe line must last. It must also end where capture is not yet certain."""
LONGEST_WAIT = 60
"""The most rounds for which a gap is followed ahead, and that a run to it may take."""
_MOST_POSITIONS = 1_500
"""A search gives up after this many. It then claims nothing, so no claim is ever false."""
_MOST_RUNS = 14
"""The runs tried in one round. Only a fast Pac-Man has more to choose from."""
_ROUNDS_IN_HAND = 2
"""The suggested line heads for the gap once Pac-Man can wait no more rounds than this."""


class Position(NamedTuple):
    """A round whose moves have been announced, with the steps that Pac-Man has left in it."""

    net: Net
    ghosts: Ghosts
    announced: Ghosts
    pacman: Tile
    round: int
    steps: int | None


class _Lookahead:
    """Plays rounds of a walk as the engine would, but with no dots, score or lives."""

    def __init__(self, engine: Engine, walk: Walk) -> None:
        self._engine, self.walk, self._board = engine, walk, engine.board
        self._budget = 0
        self._advance = lru_cache(maxsize=_MOST_POSITIONS)(walk.advance)
        self._carry_on = lru_cache(maxsize=_MOST_POSITIONS)(walk.carry_on)

    def position(self, net: Net, state: State) -> Position:
        ghosts, announced = state.ghosts[: self.walk.size], state.announced or ()
        return Position(
            net, ghosts, announced[: len(ghosts)], state.pacman, state.round, state.steps
        )

    def after(self, position: Position, end: Tile) -> Position:
        """The next round, if Pac-Man ends this one alive on that tile."""
        net, ghosts = position.net, position.announced
        routine = None if self.walk.has_escaped(net, end) else self._carry_on(net, ghosts)
        net, announced = routine or self._advance(net, ghosts, end)
        number = position.round + 1
        return Position(net, ghosts, announced, end, number, self._engine.steps_in(number))

    def _blockers(self, position: Position) -> set[Tile]:
        moves = zip(position.ghosts, position.announced, strict=True)
        return {at for at, to in moves if at == to or self.walk.team.rules == "walking"}


class GapSearch(_Lookahead):
    """Finds whether Pac-Man can still get out through the gap, and for how much longer."""

    def __init__(self, engine: Engine, walk: Walk) -> None:
        super().__init__(engine, walk)
        self._known: dict[tuple[Position, Tile], Line | None] = {}
        self._last_round = 0
        """The last round in which Pac-Man can start for the gap, from `rounds_to_spare`."""
        self._steps_to = lru_cache(maxsize=32)(self._board.distances)

    def way_out(self, position: Position) -> Line | None:
        """A run that ends a round alive beyond the gap, if one is found.

        At infinite speed only a run in this very round counts.
        """
        if len(self._known) > 4 * _MOST_POSITIONS:
            self._known.clear()
        self._budget, gap = _MOST_POSITIONS, position.net.gap
        rounds = 1 if position.steps is None else LONGEST_WAIT
        return self._search(position, gap, rounds) if gap else None

    def rounds_to_spare(self, position: Position) -> int:
        """How many rounds Pac-Man can stand still and yet get out through the gap afterwards.

        Call it only if `way_out` finds a way from this position.
        """
        gap = position.net.gap
        assert gap is not None
        self._budget, standing = _MOST_POSITIONS, [position]

        def can_wait(rounds: int) -> bool:
            while len(standing) <= rounds:
                last = standing[-1]
                if last.pacman in last.announced or not self._is_open(last, gap):
                    return False
                standing.append(self.after(last, last.pacman))
            return self._search(standing[rounds], gap, LONGEST_WAIT) is not None

        # A step of his changes the answer little, so begin from the last one.
        rounds = guess = min(max(self._last_round - position.round, 0), LONGEST_WAIT)
        while rounds and not can_wait(rounds):
            rounds -= 1
        while guess <= rounds < LONGEST_WAIT and can_wait(rounds + 1):
            rounds += 1
        self._last_round = position.round + rounds
        return rounds

    def _is_open(self, position: Position, gap: Tile) -> bool:
        """Whether this junction is still a way out of the net, or is about to be."""
        net = position.net
        if net.is_pincer or net.parent is None:
            return False
        bags = self.walk.tree.bags
        is_post = gap in bags[net.bag] and gap in bags[net.parent]
        return is_post and (gap == net.gap or gap not in position.ghosts)

    def _search(self, position: Position, gap: Tile, rounds: int) -> Line | None:
        if not self._is_open(position, gap):
            return None
        if (position, gap) in self._known or self._budget <= 0:
            return self._known.get((position, gap))
        self._budget -= 1
        found = next(self._lines(position, gap, rounds), None)
        if found is not None or self._budget > 0:
            self._known[position, gap] = found
        return found

    def _lines(self, position: Position, gap: Tile, rounds: int) -> Iterator[Line]:
        """Yield ways out through ``gap`` within ``rounds``, as Pac-Man's steps for each round."""
        net, board, pacman = position.net, self._board, position.pacman
        reach = board.distances([pacman], self._blockers(position), position.steps)
        ends = [tile for tile in reach if tile not in position.announced]
        if gap in reach:
            for end in (tile for tile in ends if self.walk.has_escaped(net, tile)):
                if gap in (pacman, *(steps := board.steps_to(end, reach))):
                    yield [steps]
        nearness = self._steps_to((gap,), net.guards(position.ghosts))
        ends = sorted(filter(nearness.__contains__, ends), key=nearness.__getitem__)
        for end in ends[:_MOST_RUNS]:
            if rounds > 1 and self._budget > 0 and not self.walk.has_escaped(net, end):
                rest = self._search(self.after(position, end), gap, rounds - 1)
                if rest is not None:
                    yield [board.steps_to(end, reach), *rest]


class Lookout(GapSearch):
    """Finds the hint: a *line* (steps for each round) that eats dots and avoids a sealed net."""

    def __init__(self, engine: Engine, walk: Walk) -> None:
        super().__init__(engine, walk)
        self._best: Line = []
        self._wary = True
        self._lost: dict[tuple[Position, bool], int] = {}
        """For a position and a value of `_wary`, a number of rounds that Pac-Man cannot survive."""

    def line(self, net: Net, state: State, territory: frozenset[Tile]) -> Line:
        """Pac-Man's steps for this round and the next ones: the longest-surviving line found.

        Lines that never end a round next to a ghost are tried first. A line stops at an energizer,
        as eating one breaks the net.
        """
        position, lures = self.position(net, state), state.dots or self._engine.to_eat(state)
        if net.gap and net.parent is not None and self._should_leave(position, lures & territory):
            beyond = frozenset(self._board.neighbours[net.gap]) - territory
            lures = beyond or frozenset({net.gap})
        self._find_line(position, state, list(lures or [state.pacman]))
        return self._best

    def is_safe(self, position: Position, state: State) -> bool:
        """Whether a line is found that lasts `HORIZON` rounds or reaches an energizer."""
        return self._find_line(position, state, [position.pacman])

    def _should_leave(self, position: Position, food: frozenset[Tile]) -> bool:
        """Whether the territory has no food left, or its gap will soon be out of reach."""
        if not food or position.steps is None or self.way_out(position) is None:
            return not food or self.walk.is_last_gap(position.net, position.pacman)
        return self.rounds_to_spare(position) <= _ROUNDS_IN_HAND

    def _find_line(self, start: Position, state: State, lures: list[Tile]) -> bool:
        size = self.walk.size
        self._state, self._best, self._lure = state, [], self._board.distances(lures)
        self._others = set((state.announced or ())[size:] + state.ghosts[size:])
        if len(self._lost) > 20 * _MOST_POSITIONS:
            self._lost.clear()
        for wary in (True, False):
            self._wary, self._budget = wary, _MOST_POSITIONS
            if self._lasts(start, []):
                return True
        return False

    def _lasts(self, position: Position, line: Line) -> bool:
        if len(line) > len(self._best):
            self._best = line
        wanted = HORIZON - len(line)
        if line and self._lost.get((position, self._wary), HORIZON + 1) <= wanted:
            return False
        if not wanted:
            self._best = line
            return self.walk.enough or not self.walk.is_certain(position.net)
        self._budget -= 1
        for steps in self._runs(position, line):
            if self._budget < 0:
                return False
            if not self._state.energizers.isdisjoint(steps):
                self._best = [*line, steps]
                return True
            end = steps[-1] if steps else position.pacman
            if self._lasts(self.after(position, end), [*line, steps]):
                return True
        if line and self._budget >= 0:
            self._lost[position, self._wary] = wanted
        return False

    def _runs(self, position: Position, line: Line) -> Line:
        """The runs that end the round alive, the best first."""
        state, board, pacman = self._state, self._board, position.pacman
        deadly = {*position.announced, *(() if line else self._others)}
        blocked = self._blockers(position) | (deadly - set(position.announced))
        if self._wary:
            blocked |= deadly
            deadly.update([near for tile in position.announced for near in board.neighbours[tile]])
        reach = board.distances([pacman], blocked, position.steps)
        ends = [tile for tile in reach if tile not in deadly]
        eaten = {tile for steps in line for tile in steps}
        if len(ends) > _MOST_RUNS:
            ends.sort(key=self._lure.__getitem__)
            ends = ends[:2] + ends[2 :: len(ends) // _MOST_RUNS + 1]

        saves = bool(state.dots) and not self._engine.settings.slips  # no slip will light more

        def rank(steps: list[Tile]) -> tuple[bool, int, int]:
            dots = sum(not self._lure[tile] and tile not in eaten for tile in steps)
            wasteful = saves and not state.energizers.isdisjoint(steps)
            return wasteful, -dots, self._lure[steps[-1] if steps else pacman]

        return sorted((board.steps_to(end, reach) for end in ends), key=rank)


def tiles_in_reach(engine: Engine, walk: Walk, start: State) -> set[Tile]:
    """The tiles that Pac-Man can get to in one life, against enough ghosts to leave no gap.

    The walk depends only on which side of each bag he is, so every branch is played once, with
    all the tiles that he might be on. Chasing ghosts, and the capture in a corridor, are left out.
    """
    board, reached = engine.board, {start.pacman}
    ghosts = start.ghosts[: walk.size]
    branches = [(*walk.begin(ghosts, start.pacman), ghosts, {start.pacman}, start.round)]
    while branches:
        net, announced, ghosts, places, number = branches.pop()
        moves = [(ghosts[g], announced[g]) for g in range(walk.size) if g not in net.chasers]
        blocked = {at for at, to in moves if at == to or walk.team.rules == "walking"}
        places = set(board.distances(places, blocked, engine.steps_in(number)))
        reached |= places
        places -= {to for _, to in moves}
        sides = [places]
        if not net.wait and walk.orders.is_taken(net, announced):
            sides = list(walk.tree.sides(net.bag, places).values())
            for tile in places.difference(*sides):
                reached.update(walk.tree.corridor(tile)[1:-1])
        for side in filter(None, sides):
            branches.append((*walk.advance(net, announced, min(side)), announced, side, number + 1))
    return reached
