import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from pacman_tui.maze.board import Board, Grid
from pacman_tui.maze.collection import shipped
from pacman_tui.players.bots import routes
from pacman_tui.players.bots.routes import closed_walk, hamiltonian_cycle
from tests.players.staging import facts_of, match_on, room, without_ghosts

PILOTS = ["bfs", "dfs", "longest", "tour"]


def is_walk(board, tiles):
    return all(b in board.neighbours[a] for a, b in pairwise(tiles))


@pytest.mark.parametrize("maze", shipped())
@pytest.mark.parametrize("pilot", [*PILOTS, "evader"])
def test_with_no_ghost_in_the_way_each_clears_the_board(pilot, maze):
    match = match_on(maze, "random", pilot, ghosts=1, speed=3, goal="clear", rounds=1000)
    assert without_ghosts(match).play_out().outcome == "cleared"


@pytest.mark.parametrize("pilot", PILOTS)
def test_at_infinite_speed_one_round_is_enough(pilot):
    match = match_on("classic-small", "random", pilot, ghosts=1, speed=math.inf, goal="clear")
    assert without_ghosts(match).play_round().outcome == "cleared"


@pytest.mark.parametrize("pilot", PILOTS)
def test_a_standing_ghost_is_walked_round(pilot):
    match = match_on("classic-small", None, pilot, ghosts=1, speed=5, rounds=250)
    parked = sorted(match.state.dots)[40]
    match.state = replace(match.state, ghosts=(parked,))
    while match.state.dots != {parked}:
        match.announce([parked])
        match.run()
        assert match.arrive().outcome is None


@pytest.mark.parametrize("pilot", PILOTS)
def test_the_plan_begins_with_the_steps_of_this_round(pilot):
    match = match_on("classic", "arcade", pilot, ghosts=4, speed=3)
    for _ in range(8):
        here = match.state.pacman
        match.play_round()
        assert tuple(match.pacman.plan[:3]) == match.rounds[-1].steps
        assert is_walk(match.engine.board, [here, *match.pacman.plan])


def test_breadth_first_is_shortest_and_stretching_keeps_the_ends():
    board, rng = facts_of("classic").board, Random(1)
    tiles, longer = sorted(board.tiles), 0
    for _ in range(30):
        start, goal, other, wall = rng.sample(tiles, 4)
        steps = routes.breadth_first(board, start, {goal, other}, {wall}, rng)
        distances = board.distances([start], {wall})
        assert len(steps) == min(distances[goal], distances[other])
        way = [start, *routes.stretched(board, start, steps, board.dots, {wall})]
        assert is_walk(board, way) and way[-1] == steps[-1] and wall not in way
        assert len(set(way)) == len(way) > len(steps)
        longer += len(way) > len(steps) + 1
    assert longer > 20


@pytest.mark.parametrize("size", [(2, 2), (4, 3), (3, 4), (2, 7), (60, 41), (41, 60)])
def test_an_open_rectangle_with_an_even_side_is_toured_tile_by_tile(size):
    board = facts_of(room(*size)).board
    walk = closed_walk(board, board.pacman, board.dots, Random(0))
    assert sorted(walk) == sorted(board.tiles) and walk[-1] == board.pacman
    assert is_walk(board, [board.pacman, *walk])


def has_cycle(board, way):
    exits = board.neighbours[way[-1]]
    if len(way) == len(board.tiles):
        return way[0] in exits
    return any(has_cycle(board, [*way, tile]) for tile in exits if tile not in way)


def test_the_cycle_search_agrees_with_brute_force():
    rng, found = Random(5), 0
    for _ in range(120):
        side = rng.choice([4, 6])  # at 4, the edges wrap round
        tiles = frozenset(rng.sample([(x, y) for x in range(4) for y in range(4)], 12))
        tiles = frozenset(Grid(side, side, tiles).distances([min(tiles)]))
        if len(tiles) < 12:
            continue
        board = Board(side, side, tiles, min(tiles), (max(tiles),))
        cycle = hamiltonian_cycle(board)
        assert (cycle is not None) == has_cycle(board, [board.pacman])
        if cycle:
            found += 1
            assert sorted(cycle) == sorted(tiles) and is_walk(board, [*cycle, cycle[0]])
    assert found > 10


@pytest.mark.parametrize("maze", ["classic", room(5, 5)])
def test_with_no_cycle_the_tour_is_a_short_closed_walk(maze):
    board = facts_of(maze).board
    walk = closed_walk(board, board.pacman, board.dots, Random(0))
    assert board.dots <= set(walk) and walk[-1] == board.pacman
    assert is_walk(board, [board.pacman, *walk])
    assert len(walk) < 1.25 * len(board.tiles)
