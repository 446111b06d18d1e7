import random

import pytest

from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.board import Direction
from pacman_tui.modes.options import ReviewOptions
from pacman_tui.modes.page import Words
from tests.modes.host import FakeHost
from tests.modes.watch.games import dawdler, play_to_the_end, ring_level
from tests.players.staging import match_on


def reviewing(level):
    return FakeHost(ReviewOptions(Recording((level,))), visiting=True)


def thoughts(host):
    return host.section(Words).text.plain.split("\n\n")


def played(maze, *rounds, **settings):
    """A person's game against one ghost who chases. Each round is a string of directions."""
    match = match_on(maze, "chase", None, ghosts=1, **settings)
    for moves in rounds:
        match.announce()
        for name in moves.split():
            (x, y), (across, down) = match.state.pacman, Direction[name.upper()].value
            match.step((x + across, y + down))
        if not match.state.halted:
            match.arrive()
    assert match.state.caught
    return Level.of(match)


RING = "#######\n#P.G..#\n#.###.#\n#.....#\n#######"


@pytest.mark.parametrize(
    ("moves", "blame"),
    [
        (["right right"], "You ran into red."),
        (["right"], "You ran to where red was going."),
        (["", ""], "You stood still, and red came."),
    ],
)
def test_it_says_what_he_did_and_what_was_open(moves, blame):
    said = thoughts(reviewing(played(RING, *moves, speed=2)))
    assert said == [blame, "Down was open.", "From there you could escape forever."]


def test_a_mistake_may_come_long_before_the_capture():
    maze = "#########\n#G..P...#\n#.##.####\n#....####\n#########"
    said = thoughts(reviewing(played(maze, "right right", *[""] * 4, speed=2)))
    assert said[0] == "After you stood still, the ghosts could force a capture."


def test_the_last_dot_would_have_won():
    said = thoughts(reviewing(played("#######\n#G P. #\n#######", "", "", speed=1, goal="clear")))
    assert said[1:] == ["Right was open.", "That would have cleared the board."]


def test_against_the_threshold_no_move_is_called_a_way_out():
    said = thoughts(reviewing(ring_level()))
    assert said[-1] == "From the start, 2 ghosts could force a capture whatever he did."
    assert not any("forever" in thought or "you" in thought.lower() for thought in said)


def test_the_game_can_be_played_on_from_the_mistake():
    host = reviewing(dawdler())
    mistake = host.mode.mistake
    assert host.scene.state == mistake.state and not host.mode.moving
    assert tuple(mark.tile for mark in host.scene.overlay.marks) == mistake.alternative
    host.press("space")
    play_to_the_end(host)
    assert host.scene.state.caught and "Red catches Pac-Man" in host.text()
    host.press("v")
    assert host.scene.state == mistake.state and "escape forever" in host.text()
    host.press("escape")
    assert host.left


def test_a_capture_is_found_in_a_game_that_was_left_in_the_middle_of_a_round():
    match = match_on(RING, "chase", None, ghosts=1, speed=2, lives=2)
    while not match.state.dying:
        match.announce(), match.arrive()
    match.respawn(), match.announce(), match.step((1, 2))
    assert thoughts(reviewing(Level.of(match)))[0] == "You stood still, and red came."


def test_a_game_with_no_capture_is_replayed():
    assert "REPLAY" in reviewing(ring_level(rounds=2)).text()


def test_random_keys_raise_nothing_and_keep_the_footer_short():
    dice, host = random.Random(3), reviewing(dawdler())
    keys = [*"p[]aotv", "space", "enter", "left", "right", "up", "down", "home", "end"]
    for _ in range(200):
        host.press(dice.choice(keys))
        host.advance(0.3, step=0.1)
        assert len(host.footer) <= 6
