import random

import pytest

from pacman_tui.matches.recording import Level
from pacman_tui.maze.board import Direction
from pacman_tui.modes.play.realtime import RealTime, Steering
from tests.ui.play.games import match_on

UP, LEFT, DOWN, RIGHT = Direction
STEP = 1 / 8
STAIRS = """
    #############
    #G#.........#
    #.#.#.#.#.#.#
    #.....P.....#
    #############
"""


def corridor(length):
    return "\n".join(["#" * (length + 4), "#P" + "." * length + "G#", "#" * (length + 4)])


def run(motion, seconds, frame=1 / 30):
    for _ in range(round(seconds / frame)):
        motion.advance(frame)
    return motion.match.state


def trail(motion):
    return [tile for moves in motion.match.rounds for tile in moves.steps]


@pytest.mark.parametrize("speed", [1, 76 / 71, 1.5, 3, 12])
@pytest.mark.parametrize("frame", [1 / 60, 1 / 30, 1 / 10])
def test_pacman_runs_eight_tiles_a_second_and_speed_tiles_a_round(speed, frame):
    motion = RealTime(match_on(corridor(100), speed=speed))
    motion.steer(RIGHT, 0)
    state = run(motion, 9, frame)
    assert abs(state.pacman[0] - 1 - 72) <= 1
    assert state.round == int(72 / speed + 1e-6)


def test_when_the_ghosts_are_faster_it_is_they_who_go_eight_tiles_a_second():
    motion = RealTime(match_on(corridor(100), speed=0.25))
    motion.steer(RIGHT, 0)
    state = run(motion, 4)
    assert (state.round, state.pacman[0] - 1) == (32, 8)


def test_a_standing_pacman_sets_off_at_once():
    motion = RealTime(match_on(STAIRS, speed=3))
    run(motion, 0.5)
    motion.steer(RIGHT, 0.5)
    motion.advance(0)
    assert trail(motion) == [(7, 3)]


def test_a_turn_is_remembered_until_it_is_possible():
    motion = RealTime(match_on(STAIRS.replace("#.#.#.#.#.#.#", "#.#.#######.#"), speed=3))
    motion.steer(RIGHT, 0)
    motion.advance(0)
    motion.steer(UP, 0)
    assert run(motion, 3).pacman == (11, 1)


@pytest.mark.parametrize(("second", "end"), [(LEFT, (3, 1)), (RIGHT, (11, 1))])
def test_a_quick_double_turn_is_not_lost(second, end):
    motion = RealTime(match_on(STAIRS, speed=3))
    motion.steer(RIGHT, 0)
    motion.advance(0)
    motion.steer(UP, 0.01)
    motion.steer(second, 0.05)
    assert run(motion, 3).pacman == end
    assert trail(motion)[:3] == [(7, 3), (7, 2), (7, 1)]


def test_a_far_off_turn_gives_way_to_turning_back():
    motion = RealTime(match_on(corridor(20), speed=3))
    motion.steer(RIGHT, 0)
    run(motion, 1)
    motion.steer(UP, 1)
    motion.steer(LEFT, 1.05)
    assert run(motion, 2).pacman == (1, 1)


@pytest.mark.parametrize(("ghosts", "turns"), [((), [UP, RIGHT]), ([(5, 1)], [RIGHT])])
def test_turning_back_does_not_wait_for_a_turn_into_a_ghost(ghosts, turns):
    steering = Steering(match_on(STAIRS).engine.board)
    steering.took(LEFT)
    steering.press(UP, (6, 3), 0, ghosts)
    steering.press(RIGHT, (6, 3), 0.1, ghosts)
    assert steering.turns == turns


def test_a_held_key_builds_no_backlog():
    motion = RealTime(match_on(corridor(50), speed=3))
    for frame in range(30):
        for _ in range(5):
            motion.steer(RIGHT, frame / 30)
        motion.advance(1 / 30)
    turned = motion.match.state.pacman[0]
    assert turned <= 10
    motion.steer(LEFT, 1)
    motion.advance(STEP)
    assert motion.match.state.pacman[0] == turned - 1


def test_the_stop_key_stops_him_and_forgets_his_turns():
    motion = RealTime(match_on(STAIRS, speed=3))
    motion.steer(RIGHT, 0)
    motion.advance(0)
    motion.steer(UP, 0)
    motion.rest(0)
    state = run(motion, 3)
    assert (state.pacman, state.round) == ((7, 3), 8)


@pytest.mark.parametrize("gap", range(1, 9))
@pytest.mark.parametrize("speed", [1, 1.5, 2, 3])
def test_nobody_passes_through_a_ghost_head_on(gap, speed):
    picture = corridor(gap).replace("G#", "G..#").replace("#" * (gap + 4), "#" * (gap + 6))
    motion = RealTime(match_on(picture, LEFT, speed=speed))
    motion.steer(RIGHT, 0)
    state = run(motion, 3)
    assert state.outcome == "caught"
    assert state.pacman == state.ghosts[0]


@pytest.mark.parametrize("frightened", [(True, False), (False, True)])
def test_a_deadly_ghost_outweighs_an_edible_one_on_its_tile(frightened):
    start = {"frightened": frightened, "fright": 50}
    motion = RealTime(match_on(corridor(3), ghosts=2, speed=3, start=start))
    motion.steer(RIGHT, 0)
    state = run(motion, 2)
    assert (state.outcome, state.score) == ("caught", 30)


@pytest.mark.parametrize("speed", [0.5, 1, 4 / 3, 3, 7.5])
def test_any_keys_at_any_times_make_a_legal_game_and_no_extra_speed(speed):
    dice = random.Random(1)
    motion, now = RealTime(match_on(STAIRS, speed=speed, rounds=60)), 0
    while not motion.match.state.halted:
        dice.choice([motion.rest, *[lambda t: motion.steer(dice.choice(list(Direction)), t)] * 5])(
            now
        )
        motion.advance(seconds := dice.choice([0, 0.01, 0.03, 0.1]))
        now += seconds
        assert len(trail(motion)) <= now / STEP + 1.001
    assert Level.of(motion.match).end == motion.match.state
