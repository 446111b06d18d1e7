import math
from itertools import groupby

import pytest

from pacman_tui.modes.scene import Overlay
from pacman_tui.modes.watch.frames import Timeline
from pacman_tui.modes.watch.playhead import Playhead, scene_at
from pacman_tui.ui.draw.figures import ghosts_of, pacman_of
from tests.modes.watch.games import first_frames, match_on


def playhead_of(*game, **more):
    match = match_on(*game, **more)
    frames = first_frames(match, 1000)
    return Playhead(Timeline(lambda: iter(frames)), match.engine)


def pictures(playhead, step=1 / 60):
    while not playhead.finished:
        frame = playhead.timeline.frame
        yield frame, scene_at(playhead, Overlay(frame.intent))
        playhead.advance(step)


@pytest.mark.parametrize("speed", [1.5, 3, math.inf])
def test_pacman_is_seen_on_every_tile_of_his_run(speed):
    playhead = playhead_of("classic-small", 5, "walking", speed)
    for frame, shown in groupby(pictures(playhead), key=lambda pair: pair[0]):
        tiles = [tile for tile, _ in groupby(scene.state.pacman for _, scene in shown)]
        assert tuple(tiles) == frame.path


def test_figures_never_jump_and_ghosts_stay_by_the_tile_they_block():
    playhead = playhead_of("ring", 2, "walking", 2, "bags", "random")
    last = None
    for frame, scene in pictures(playhead):
        if scene.state.halted:
            break
        ghosts = sorted(ghosts_of(scene, scene.state))
        assert all(math.dist(g.place, frame.before.ghosts[g.number]) <= 0.5 for g in ghosts)
        places = [pacman_of(scene, scene.state).place, *(ghost.place for ghost in ghosts)]
        assert last is None or max(map(math.dist, last, places)) < 0.3
        last = places


def test_flying_ghosts_are_in_the_air_while_he_runs():
    playhead = playhead_of("classic-small", 5, "flying")
    running = [scene for _, scene in pictures(playhead) if scene.pacman_progress is not None]
    assert running and all(scene.ghost_progress == 0.5 for scene in running)


def test_a_plan_is_drawn_from_where_he_stands():
    playhead = playhead_of("ring", 1, "walking", 3, "chase", "tour", rounds=4)
    board = playhead.engine.board
    planned = [scene for _, scene in pictures(playhead, 0.05) if scene.overlay.path]
    assert planned
    assert all(s.overlay.path[0] in board.neighbours[s.state.pacman] for s in planned)


def test_twice_the_pace_takes_half_the_time():
    slow, fast = playhead_of("ring", 2), playhead_of("ring", 2)
    fast.change_pace(1)
    ticks = [sum(1 for _ in pictures(playhead, 0.02)) for playhead in (slow, fast)]
    assert ticks[0] == pytest.approx(2 * ticks[1], abs=2)


def test_a_step_stops_at_the_start_of_its_frame():
    playhead = playhead_of("classic-small", 5)
    playhead.step_to(3)
    playhead.advance(100)
    assert (playhead.timeline.index, playhead.elapsed, playhead.stop_at) == (3, 0, None)
