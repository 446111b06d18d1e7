import pickle
from functools import cache

import pytest

from pacman_tui.errors import InputError
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import solve_table
from pacman_tui.strategy.tactics.lookahead import announcements, runs
from pacman_tui.strategy.tactics.puzzle import KINDS, LEVELS, make_puzzle
from tests.strategy.finite.reference import known

BOARD = known("small-braid")
every_puzzle = pytest.mark.parametrize(
    ("kind", "level"), [(kind, level) for kind in KINDS for level in LEVELS]
)


@cache
def puzzle_of(kind, level):
    return make_puzzle(BOARD, kind, 1, level)


@cache
def table_of(ghosts, speed):
    return solve_table(Problem(BOARD, ghosts, speed), Limits())


def on_track(puzzle, state):
    return (puzzle.capture_time(state) is not None) == (puzzle.kind == "catch")


@every_puzzle
def test_the_table_confirms_the_task_and_every_judgement(kind, level):
    puzzle = puzzle_of(kind, level)
    engine, start, table = (
        puzzle.engine,
        puzzle.start,
        table_of(len(puzzle.start.ghosts), puzzle.speed),
    )
    if kind == "catch":
        assert table.rounds(start.ghosts)[start.pacman] == puzzle.rounds >= 3
        moves = [engine.announce(start, team) for team in announcements(engine, start)]
        reach = engine.reachable(start)
        right = [max(map(table.rounds(m.announced).get, reach)) < puzzle.rounds for m in moves]
    else:
        moves = [engine.finish_round(start, steps) for steps in runs(engine, start)]
        right = [table.rounds(start.announced)[move.pacman] >= puzzle.rounds for move in moves]
        assert sum(right) == 1
    assert not all(right)
    assert [on_track(puzzle, move) for move in moves] == right


@every_puzzle
def test_its_solution_takes_exactly_the_stated_rounds(kind, level):
    puzzle = puzzle_of(kind, level)
    engine, state = puzzle.engine, puzzle.start
    for each in puzzle.solution:
        state = state if state.announced else engine.announce(state, each.announced)
        state = engine.finish_round(state, each.steps)
    assert state.outcome == ("caught" if kind == "catch" else "survived")
    assert state.round == puzzle.rounds


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_move_is_punished(kind):
    puzzle = puzzle_of(kind, 1)
    engine, start = puzzle.engine, puzzle.start
    if kind == "catch":
        moves = [engine.announce(start, team) for team in announcements(engine, start)]
    else:
        moves = [engine.finish_round(start, steps) for steps in runs(engine, start)]
    for state in [move for move in moves if not on_track(puzzle, move)]:
        while not state.halted:
            if state.announced is None:
                state = engine.announce(state, puzzle.best_announcement(state))
            else:
                state = engine.finish_round(state, puzzle.best_run(state))
        assert state.outcome == ("survived" if kind == "catch" else "caught")


def test_a_seed_fixes_the_puzzle():
    puzzle = make_puzzle(BOARD, "catch", 1, 2)
    assert pickle.loads(pickle.dumps(puzzle)) == make_puzzle(BOARD, "catch", 1, 2)
    assert make_puzzle(BOARD, "catch", 2, 2).start != puzzle.start


def test_boards_with_little_to_offer():
    assert make_puzzle(known("corridor"), "catch", 1).rounds >= 2
    with pytest.raises(InputError, match="found no escape puzzle"):
        make_puzzle(known("corridor"), "escape", 1)
    with pytest.raises(InputError, match="level 1, 2 or 3"):
        make_puzzle(BOARD, "catch", 1, 4)
