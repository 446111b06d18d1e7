import math

import pytest

from pacman_tui.maze.board import Direction
from pacman_tui.modes.play.dash import BEAT, Dash
from tests.ui.play.games import match_on

UP, LEFT, DOWN, RIGHT = Direction
TEE = """
    #############
    #P..........#
    #####.#####.#
    #####.#####.#
    #####.#######
    #####.#######
    #####.#######
    #####G#######
    #############
"""
HALL = "###########\n#P.......G#\n###########"


class Hands:
    """A keyboard with a clock."""

    def __init__(self, picture, *ways):
        self.dash = Dash(match_on(picture, *ways, speed=math.inf))
        self.now = 0.0

    @property
    def state(self):
        return self.dash.match.state

    def idle(self, seconds):
        for _ in range(round(seconds * 100)):
            self.now += 0.01
            self.dash.advance(0.01)

    def tap(self, *keys, gap=0.5):
        for key in keys:
            self.dash.rest(self.now) if key == " " else self.dash.steer(key, self.now)
            self.dash.advance(0)
            self.idle(gap)

    def hold(self, key, seconds, delay=0.4, repeat=0.03):
        self.tap(key, gap=delay)
        self.tap(*[key] * round((seconds - delay) / repeat), gap=repeat)


def test_ghosts_stand_while_he_runs_and_a_key_runs_to_the_next_choice():
    hands = Hands(TEE, UP)
    stops = []
    for way in (RIGHT, RIGHT, DOWN, UP):
        hands.tap(way)
        stops.append(hands.state.pacman)
    assert stops == [(5, 1), (11, 1), (11, 3), (11, 1)]
    assert (hands.state.round, hands.state.ghosts) == (0, ((5, 7),))
    assert not hands.dash.moving


def test_turns_can_be_typed_ahead():
    hands = Hands(TEE, UP)
    hands.tap(RIGHT, DOWN, gap=0.02)
    hands.idle(1)
    assert hands.state.pacman == (5, 5), "he stops short of the tile that the ghost will step on"


def test_a_held_arrow_leaves_no_backlog():
    hands = Hands(TEE, UP)
    hands.tap(RIGHT, RIGHT, RIGHT, gap=0.03)
    hands.idle(1)
    assert hands.state.pacman == (5, 1)


def test_he_can_be_stopped_nudged_and_sent_to_a_tile():
    hands = Hands(HALL)
    hands.tap(RIGHT, gap=0.06)
    hands.tap(" ")
    x = hands.state.pacman[0]
    assert (1 < x < 7, hands.state.round) == (True, 0)
    hands.dash.nudge(LEFT, hands.now)
    hands.idle(1)
    assert hands.state.pacman == (x - 1, 1)
    for tile in ((8, 1), (9, 1)):
        hands.dash.run_to(tile)
        hands.idle(1)
        assert hands.state.pacman == (8, 1)


def test_a_held_wait_keeps_its_beat_and_ends_with_the_key():
    hands = Hands(HALL)
    hands.hold(" ", 3, repeat=0.01)
    rounds = hands.state.round
    assert 2.4 / BEAT <= rounds <= 3 / BEAT
    hands.idle(2)
    assert hands.state.round <= rounds + 1


@pytest.mark.parametrize(
    ("delay", "repeat"), [(0.25, 0.03), (0.5, 0.09), (0.66, 0.04), (0.5, 0.18), (0.23, 0.2)]
)
def test_a_held_wait_stops_before_a_cut_and_before_a_capture(delay, repeat):
    hands = Hands(TEE, UP)
    hands.hold(" ", 5, delay, repeat)
    assert (hands.state.ghosts, hands.dash.held_up) == (((5, 2),), True)
    assert hands.dash.outlook.lost == {(x, 1) for x in range(6, 12)} | {(11, 2), (11, 3)}
    hands.idle(0.3)
    hands.tap(" ")
    assert hands.state.ghosts == ((5, 1),)

    hands = Hands(HALL, LEFT)
    hands.hold(" ", 5, delay, repeat)
    assert (hands.state.ghosts, hands.state.outcome) == (((2, 1),), None)
    hands.idle(0.3)
    hands.tap(" ")
    assert hands.state.outcome == "caught"


def test_quick_tapping_is_not_a_slow_held_key():
    hands = Hands(HALL, LEFT)
    hands.tap(*" " * 12, gap=0.18)
    assert hands.state.outcome == "caught"


def test_the_first_repeat_of_a_held_key_is_not_a_new_press():
    hands = Hands(HALL.replace("P.......G", "P.G......"), LEFT)
    hands.hold(" ", 3)
    assert (hands.state.round, hands.state.outcome) == (1, None)


def test_choosing_a_side_lets_the_wait_go_on():
    hands = Hands(TEE, UP)
    hands.hold(" ", 3)
    hands.tap(RIGHT, RIGHT)
    hands.tap(" ", gap=0)
    assert (hands.state.ghosts, hands.state.pacman) == (((5, 1),), (11, 1))


def test_running_before_the_warning_is_not_choosing_a_side():
    hands = Hands(
        TEE.replace("#####G#", "#####.#").replace("#####.#####.#", "#####G#####.#", 1), UP
    )
    hands.tap(RIGHT, RIGHT)
    hands.hold(" ", 3)
    assert (hands.state.round, hands.dash.held_up) == (0, True)
