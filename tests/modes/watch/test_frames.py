import weakref
from itertools import pairwise

import pytest

from pacman_tui.matches.playback import playback
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.watch.frames import Timeline, frames_of, frames_to_keep
from tests.modes.watch.games import first_frames, level_of, match_on


def three_lives():
    return match_on("ring", 2, speed=1, bot="random", lives=3)


def endless(keep):
    return Timeline(lambda: frames_of(match_on("ring", 1, hunter="chase")), keep)


def test_frames_are_the_rounds_of_the_game_with_an_ending_for_each_life():
    level = level_of(three_lives())
    frames = first_frames(three_lives(), 1000)
    rounds = [frame for frame in frames if not frame.is_ending]
    assert [(f.before.announced, f.path[1:]) for f in rounds] == [
        (moves.announced, moves.steps) for moves in level.rounds
    ]
    assert [f.before.lives for f in frames if f.is_ending] == [2, 1, 0]
    assert frames[-1].before == level.end


def test_a_recording_that_stops_early_ends_on_a_still_frame():
    level = level_of(three_lives())
    *rounds, last = frames_of(playback(level), 2)
    assert len(rounds) == 2
    assert last.is_ending and not last.before.caught and last.before == rounds[-1].after


def test_frames_are_made_only_when_they_are_needed():
    match = match_on("ring", 1)
    timeline = Timeline(lambda: frames_of(match))
    assert match.state.round == 1
    timeline.seek(5)
    assert match.state.round == 6


def test_an_endless_game_forgets_its_oldest_frames():
    match = match_on("classic-small", 4)
    timeline = Timeline(lambda: frames_of(match), keep=20)
    oldest = weakref.ref(timeline.frame.intent)
    timeline.seek(200)
    assert oldest() is None and not match.rounds
    timeline.seek(0)
    assert timeline.index == timeline.frame.before.round == 181


def test_a_forgotten_round_is_played_again():
    timeline = endless(keep=10)
    timeline.seek(7)
    seventh = timeline.frame
    timeline.seek(100)
    timeline.seek_round(7)
    assert timeline.frame == seventh


def test_a_round_is_found_past_lost_lives():
    timeline = Timeline(lambda: frames_of(three_lives()))
    for round_ in reversed(range(level_of(three_lives()).end.round)):
        timeline.seek_round(round_)
        assert timeline.frame.before.round == round_ and not timeline.frame.is_ending


@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_steps_by_bag_visit_each_bag_both_ways(rules):
    frames = first_frames(match_on("classic-small", 5, rules), 1000)
    timeline = Timeline(lambda: iter(frames))
    stops = [0]
    while not timeline.at_end:
        timeline.seek(timeline.next_bag())
        stops.append(timeline.index)
    changes = {i for i, (a, b) in enumerate(pairwise(frames), 1) if a.intent.bag != b.intent.bag}
    assert len(changes) > 3 and changes <= set(stops)
    for stop in reversed(stops[:-1]):
        timeline.seek(timeline.previous_bag())
        assert timeline.index == stop


@pytest.mark.parametrize("keep", [8, 2000])
def test_a_step_by_bag_ends_even_if_no_bag_ever_comes(keep):
    timeline = endless(keep)
    assert 0 < timeline.next_bag() <= 60
    assert timeline.frame.before.round == 0


def test_a_large_board_keeps_fewer_frames():
    large = BoardSpec(seed=1, style="perfect", size=(40, 40)).load().board
    assert 8 <= frames_to_keep(large) < frames_to_keep(match_on("ring", 1).engine.board)
