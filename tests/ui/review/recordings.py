"""Recordings to look back at, shared by the tests."""

from functools import cache

from pacman_tui.matches.recording import Recording
from pacman_tui.modes.options import ReplayOptions
from pacman_tui.storage.recording_file import last_game_path, write_recording
from tests.ui.harness import driving
from tests.ui.watch.games import level_of, match_on


@cache
def ring_level(**more):
    return level_of(match_on("ring", 2, speed=2, bot="evader", **more))


def replaying(*levels, command="pacman-tui play --maze ring", **options):
    last_game_path().parent.mkdir(parents=True, exist_ok=True)
    write_recording(last_game_path(), Recording(levels, command))
    return driving(ReplayOptions(), **options)


def frame(game):
    return game.screen.mode.viewer.playback.playhead.timeline.frame
