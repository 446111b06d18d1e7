"""A game that is played a round at a time from Python."""

import random

import pytest

import pacman_tui
from pacman_tui import InputError

BOARD = pacman_tui.load("classic-small")


def choose(view, side, chance):
    if side == "pacman":
        return chance.choice(sorted(view.reachable))
    return [chance.choice(view.board.neighbours[ghost]) for ghost in view.ghosts]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("side", "options"),
    [
        ("pacman", {"speed": 2.5, "ghosts": 4, "goal": "clear"}),
        ("pacman", {"speed": 0.7, "hunter": "arcade", "goal": "clear"}),
        ("pacman", {"rules": "flying"}),
        ("ghosts", {"speed": 1, "pacman": "bfs", "goal": "clear"}),
        ("ghosts", {"ghosts": 2, "pacman": lambda view: random.choice(sorted(view.reachable))}),
    ],
)
def test_the_same_moves_give_the_game_of_simulate(side, options, seed):
    options = options | {"rounds": 120, "game_seed": seed}
    game, moves, seen = pacman_tui.start(BOARD, side=side, **options), [], []
    while game.outcome is None:
        seen.append(game.view.state)
        moves.append(choose(game.view, side, random.Random(len(moves) + seed)))
        game.step(moves[-1])

    def replaying(view):
        assert view.state == seen[view.round]
        return moves[view.round]

    role = "pacman" if side == "pacman" else "hunter"
    (result,) = pacman_tui.simulate(BOARD, **options, **{role: replaying})
    assert (game.outcome, game.rounds, game.score) == (result.outcome, result.rounds, result.score)


def test_an_illegal_move_changes_nothing():
    game = pacman_tui.start("ring", ghosts=1, speed=2, rounds=1)
    before = game.view.state
    for move in None, (0, 0), [(6, 5), (5, 5), (4, 5)]:
        with pytest.raises(InputError):
            game.step(move)
    assert game.view.state == before
    assert game.step((5, 5)).pacman == (5, 5) and game.outcome == "survived"
    with pytest.raises(InputError, match="over"):
        game.step([])
