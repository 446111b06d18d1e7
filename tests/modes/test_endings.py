"""The turn-by-turn modes, played to their ends with no screen."""

import pytest

from pacman_tui.modes.duel import SIDES, Duel
from pacman_tui.modes.learn.script import STEPS
from pacman_tui.modes.puzzle import Attempt
from pacman_tui.strategy.finite.puzzles import KINDS
from tests.strategy.finite.test_puzzles import puzzle_of
from tests.ui.duel.studies import facts_of, follow_hints, said


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(("ghosts", "outcome"), [(3, "survived"), (4, "caught")])
def test_a_duel_ends_as_the_theorem_says(side, ghosts, outcome):
    duel = follow_hints(Duel(facts_of("yard"), ghosts, side))
    assert duel.state.outcome == outcome
    loser = "ghosts" if outcome == "survived" else "pacman"
    assert duel.status == ("lost" if side == loser else "won")
    assert len(duel.result.rounds) == duel.state.round


def test_the_tour_is_passed_step_by_step():
    for step in STEPS:
        lesson = step.begin(facts_of(step.place))
        assert follow_hints(lesson.activity).status == "won", step.title
        assert lesson.moral()


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_is_solved_by_its_solution(kind):
    attempt = Attempt(puzzle_of(kind, 1))
    for round_ in attempt.puzzle.solution:
        attempt.input.adopt(round_.announced if kind == "catch" else round_.steps)
        attempt.confirm()
    assert (attempt.status, attempt.match.ended_rounds) == ("won", attempt.puzzle.solution)
    assert "no hint" in said(attempt)
