import pickle
from functools import cache

import pytest

from pacman_tui.errors import InputError
from pacman_tui.strategy.finite import coach
from pacman_tui.strategy.finite.lookahead import announcements, runs
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.puzzles import KINDS, LEVELS, make_puzzle
from pacman_tui.strategy.finite.solving import solve_table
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


@every_puzzle
def test_the_table_confirms_the_task_and_every_judgement(kind, level):
    puzzle = puzzle_of(kind, level)
    engine, start, table = (
        puzzle.engine,
        puzzle.start,
        table_of(puzzle.settings.ghosts, puzzle.speed),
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
    assert [coach.judge(puzzle, move).status == "on track" for move in moves] == right


@every_puzzle
def test_following_the_hints_solves_it_in_exactly_the_stated_rounds(kind, level):
    puzzle = puzzle_of(kind, level)
    engine, state = puzzle.engine, puzzle.start
    while not state.halted:
        if kind == "catch":
            state = engine.announce(state, coach.hint(puzzle, state).tiles)
            assert coach.hint(puzzle, state) is None
            state = engine.finish_round(state, coach.best_run(puzzle, state))
        else:
            if state.announced is None:
                state = engine.announce(state, coach.best_announcement(puzzle, state))
            state = engine.finish_round(state, coach.hint(puzzle, state).tiles)
    assert coach.judge(puzzle, state).status == "solved"
    assert state.round == puzzle.rounds == len(puzzle.solution)


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_move_is_punished(kind):
    puzzle = puzzle_of(kind, 1)
    engine, start = puzzle.engine, puzzle.start
    if kind == "catch":
        moves = [engine.announce(start, team) for team in announcements(engine, start)]
    else:
        moves = [engine.finish_round(start, steps) for steps in runs(engine, start)]
    for state in [move for move in moves if coach.judge(puzzle, move).status == "failed"]:
        while not state.halted:
            assert coach.hint(puzzle, state) is None
            if state.announced is None:
                state = engine.announce(state, coach.best_announcement(puzzle, state))
            else:
                state = engine.finish_round(state, coach.best_run(puzzle, state))
        assert state.outcome == ("survived" if kind == "catch" else "caught")


def test_a_seed_fixes_the_puzzle():
    puzzle = puzzle_of("catch", 2)
    assert pickle.loads(pickle.dumps(puzzle)) == make_puzzle(BOARD, "catch", 1, 2)
    assert make_puzzle(BOARD, "catch", 2, 2).start != puzzle.start


def test_boards_with_little_to_offer():
    assert make_puzzle(known("corridor"), "catch", 1).rounds >= 2
    with pytest.raises(InputError, match="found no escape puzzle"):
        make_puzzle(known("corridor"), "escape", 1)
    with pytest.raises(InputError, match="level 1, 2 or 3"):
        make_puzzle(BOARD, "catch", 1, 4)
