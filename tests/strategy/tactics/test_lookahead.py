import math
from random import Random

import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.search.proofs import Budget, pn2_search, pn_search, pn_star_search
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import solve_table
from pacman_tui.strategy.tactics.lookahead import Lookahead, MazeGame, OutOfNodes, announcements
from tests.strategy.finite.reference import capture_times, forced, known, placed, random_board


@pytest.mark.parametrize(
    ("name", "speed"), [("two-loops", 1.5), ("two-loops", math.inf), ("four-pillars", 1)]
)
def test_the_three_searches_agree_with_the_attractor(name, speed):
    engine = Engine(known(name), Settings(2, speed=speed))
    game, searched = MazeGame(engine), set()
    times = [item for item in capture_times(engine.board, 2, speed).items() if item[1] > 2]
    for (phase, pacman, ghosts), time in Random(1).sample([t for t in times if t[1] < 6], 50):
        for rounds in (time - 1, time):
            position = game.position(placed(engine, pacman, ghosts, phase), rounds)
            for search in (pn_search, pn2_search, pn_star_search):
                proof = search(game, position, Budget())
                assert proof.wins == (rounds == time)
                searched.add((search, proof.wins, proof.nodes > 1))
    assert sum(deep for *_, deep in searched) == 6


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_the_engine_at_any_point_of_a_round(seed):
    rng = Random(seed)
    board = random_board(rng, 11, *rng.choice([(5, 4), (7, 2), (2, 7), (4, 3)]))
    engine = Engine(board, Settings(rng.choice([1, 2]), speed=[0.5, 1, 2.5, math.inf][seed % 4]))
    lookahead, by_engine = Lookahead(engine), forced(engine)
    for _ in range(3):
        pacman, *ghosts = rng.sample(sorted(board.tiles), 1 + engine.settings.ghosts)
        states = [placed(engine, pacman, ghosts, rng.randrange(4))]
        states.append(engine.announce(states[0], rng.choice([*announcements(engine, states[0])])))
        if states[1].steps != 0:
            states.append(engine.step(states[1], rng.choice(board.neighbours[pacman])))
        for state in states:
            for rounds in (1, 2):
                assert lookahead.is_forced(state, rounds) == by_engine(state, rounds)


def test_far_ghosts_and_long_chases_agree_with_the_table():
    engine = Engine(known("small-braid"), Settings(3, speed=2))
    table, lookahead = solve_table(Problem(engine.board, 3, 2), Limits()), Lookahead(engine)
    rng = Random(2)
    for _ in range(40):
        pacman, *ghosts = rng.sample(sorted(engine.board.tiles), 4)
        time = table.rounds(ghosts)[pacman]
        found = lookahead.capture_time(placed(engine, pacman, ghosts), 6)
        assert found == (time if time <= 6 else None)


def test_an_exit_in_reach_saves_him():
    engine = Engine(known("corridor"), Settings(1, speed=1))
    state = placed(engine, (5, 1), [(3, 1)])
    assert Lookahead(engine).capture_time(state, 9) == 6
    assert Lookahead(engine, exits=[(9, 1)]).capture_time(state, 9) is None
    assert Lookahead(engine, exits=[(1, 1)]).capture_time(state, 9) == 6


def test_running_out_of_nodes_is_no_answer():
    engine = Engine(known("six-pillars"), Settings(2, speed=2))
    with pytest.raises(OutOfNodes):
        Lookahead(engine, nodes=50).is_forced(engine.start(), 20)
