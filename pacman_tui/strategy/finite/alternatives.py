"""Weighing every move that Pac-Man had in one round."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.finite.evidence import Evidence
from pacman_tui.strategy.finite.lookahead import OutOfNodes, Steps, runs

_NODES_A_TRY = 1_500


@dataclass
class Option:
    """A move, and what is proved of the rounds after it."""

    steps: Steps
    after: State
    rounds_left: float
    exits: frozenset[Tile] = frozenset()
    lasts: float = 0
    """He can survive this many."""
    lost_within: int | None = None
    searched: int = 0
    """No capture within this many was found."""

    @property
    def is_safe(self) -> bool:
        return self.lost_within is None and self.lasts >= self.rounds_left


def options(evidence: Evidence, state: State, *, nets: bool) -> list[Option]:
    """The moves open to him once the ghosts have announced, with what is known without search.

    ``nets`` allows proofs of capture that may take many rounds to come true.
    """
    engine = evidence.engine
    uneaten = (state.dots | state.energizers).difference(engine.reachable(state))
    found = []
    for steps in _ways(engine, state):
        after = engine.finish_round(state, steps)
        option = Option(steps, after, evidence.rounds_left(after))
        found.append(option)
        if after.caught:
            option.lost_within = 0
        elif after.halted or evidence.is_safe_forever(after):
            option.lasts = math.inf
        else:
            option.exits = evidence.exits(after, uneaten)
            option.lasts = evidence.known_survival(after)
            option.lost_within = evidence.known_capture(after, option.exits) if nets else None
    return found


def deepen(evidence: Evidence, options: list[Option], horizon: int, nodes: int) -> int:
    """Search the open moves side by side, a round deeper at a time. Gives the nodes spent.

    Each question gets a small share first, so that one hard move cannot starve the others.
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


def _search(evidence: Evidence, option: Option, horizon: int) -> None:
    for rounds in range(option.searched + 1, horizon + 1):
        if option.lasts == rounds - 1 and evidence.search_survival(option.after, rounds):
            option.lasts = rounds
        if option.lasts < rounds and evidence.search_capture(option.after, option.exits, rounds):
            option.lost_within = rounds
            return
        option.searched = rounds


def _ways(engine: Engine, state: State) -> Iterator[Steps]:
    """Shortest ways, then the detours that could matter: by an energizer, or over the last dots."""
    board, reach = engine.board, engine.reachable(state)
    shortest = list(runs(engine, state))
    yield from shortest if state.steps is not None else _one_to_a_part(engine, state, shortest)
    for steps in shortest:
        if steps and steps[-1] in state.energizers:
            there = engine.run(state, steps)
            yield steps
            if not there.halted:
                onward = engine.reachable(there).keys() - {steps[-1], *(state.announced or ())}
                yield from ((*steps, t) for t in board.neighbours[steps[-1]] if t in onward)
    food = set(state.dots | state.energizers)
    if engine.settings.goal == "clear" and food <= reach.keys():
        sweep, blockers = [state.pacman], engine.blockers(state)
        while food:
            nearest = next(tile for tile in board.distances(sweep[-1:], blockers) if tile in food)
            sweep += board.path(sweep[-1], nearest, blockers) or []
            food.difference_update(sweep)
        if state.steps is None or len(sweep) - 1 <= state.steps:
            yield tuple(sweep[1:])


def _one_to_a_part(engine: Engine, state: State, ways: list[Steps]) -> Iterator[Steps]:
    """At infinite speed, all the tiles between the same ghosts are as good as each other."""
    landings = engine.threatened(state)
    seen = set(landings)
    for steps in ways:
        if (end := steps[-1] if steps else state.pacman) not in seen:
            seen.update(engine.board.distances([end], landings))
            yield steps
