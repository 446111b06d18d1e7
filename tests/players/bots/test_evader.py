import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from pacman_tui.players.bots.evader import Room, ghost_arrivals
from tests.players.staging import match_on


def staged(speed=3, goal="clear", **changes):
    """Classic, with two ghosts that have announced that they stay."""
    match = match_on("classic", None, "evader", ghosts=2, speed=speed, goal=goal)
    match.state = replace(match.state, **changes)
    match.announce(match.state.ghosts)
    return match


@pytest.mark.parametrize("speed", [1, 2, 3])
def test_the_room_is_what_he_can_reach_whatever_the_ghosts_do(speed):
    rng = Random(speed)
    for _ in range(10):
        pacman, *ghosts = rng.sample(sorted(staged().engine.board.tiles), 3)
        match = staged(speed, pacman=pacman, ghosts=tuple(ghosts))
        board, reach, cloud, ever = match.engine.board, {pacman}, set(ghosts), {pacman}
        while reach:  # let the ghosts be everywhere that they could be
            reach = set(board.distances(reach, cloud, speed))
            ever |= reach
            cloud = set(board.distances(cloud, limit=1))
            reach -= cloud
        room = Room.around(board, pacman, ghost_arrivals(match.view, 0), speed)
        assert pacman in room.steps and room.steps.keys() <= ever
        assert 0 <= room.size < len(room.steps)


def test_he_leaves_the_dots_of_a_corridor_that_is_being_shut():
    trap = frozenset((1, y) for y in (1, 2, 3, 4))
    match = staged(1, pacman=(3, 5), ghosts=((1, 8), (6, 1)), dots=trap, energizers=frozenset())
    assert match.run().pacman != (2, 5)


def test_he_saves_an_energizer_until_he_is_cornered():
    assert not staged(pacman=(1, 5)).run().fright
    assert staged(pacman=(1, 1), ghosts=((3, 1), (1, 5))).run().fright


def test_he_hunts_a_frightened_ghost():
    match = staged(pacman=(6, 14), ghosts=((9, 14), (26, 1)), frightened=(True, True), fright=12)
    assert match.run().ghosts_eaten == 1


def test_spare_speed_goes_on_dots():
    match = staged(math.inf, "survive")
    assert match.run().dots <= set(match.state.ghosts)


def test_he_outlasts_bfs_and_eats_meanwhile():
    ends = {}
    for bot in ("bfs", "evader"):
        match = match_on("classic-small", "bags", bot, ghosts=4, speed=3, rounds=60)
        ends[bot] = match.play_out()
    assert ends["evader"].round > ends["bfs"].round and ends["evader"].score > 500
    neighbours = match.engine.board.neighbours
    assert all(b in neighbours[a] for a, b in pairwise(match.pacman.plan))
