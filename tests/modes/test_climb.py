import math
from functools import cache

import pytest

from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Direction
from pacman_tui.modes.climb import RUNGS, RungSession
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.finite.problem import Problem
from pacman_tui.strategy.finite.solving import solve_haven
from tests.benchmarks.ladder import guided

SHORT = [rung for rung in RUNGS if rung.short]
WAYS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)


@cache
def facts_of(spec):
    chosen = spec.load()
    return BoardFacts(chosen.board, chosen.analysis)


@pytest.mark.parametrize("rung", SHORT)
def test_both_sides_are_proved_at_the_speed_in_play(rung):
    """The haven is a fixed point of the whole game, so it holds against any ghosts."""
    facts = facts_of(rung.spec)
    if rung.speed == math.inf:
        haven = facts.escape(Settings(rung.ghosts))
    else:
        haven = solve_haven(Problem(facts.board, rung.ghosts, rung.speed))
    start = RungSession(facts, rung, haven if rung.speed == math.inf else None).state
    assert start.pacman in haven.safe_starts(start.ghosts)
    assert facts.threshold("walking") == facts.analysis.flying == rung.threshold
    assert facts.bound("walking", rung.threshold) is not None


@pytest.mark.parametrize("held", [None, *WAYS])
@pytest.mark.parametrize("rung", SHORT)
def test_no_rung_is_passed_by_waiting_or_by_holding_one_key(rung, held):
    """Dash stands still without Space, so there it is tapped as well."""
    game = RungSession(facts_of(rung.spec), rung)
    game.take_keys()
    for tick in range(2000):
        if held:
            game.motion.steer(held, tick)
            game.advance(0.3)
        if game.dash or not held:
            game.motion.rest(tick + 0.5)
        game.advance(0.3)
        if game.phase != "playing":
            break
    assert game.state.caught and not game.won


@pytest.mark.parametrize("rung", [rung for rung in RUNGS if not rung.short])
def test_the_threshold_leaves_no_gap_and_keeps_its_word(rung):
    game = guided(rung, facts_of(rung.spec))
    assert game.state.caught and not game.match.escapes
    assert game.state.round <= game.facts.bound("walking", rung.ghosts)
    assert "forever" not in game.moral()
