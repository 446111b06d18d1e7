"""Files as the first release wrote them must keep working. Never write these samples again."""

import math
import shutil
from pathlib import Path

import pytest

from pacman_tui.directories import user_directory
from pacman_tui.game.settings import Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.storage.last_settings import LastSettings
from pacman_tui.storage.recording_file import read_recording
from pacman_tui.storage.scores import Score, ScoreKey
from pacman_tui.storage.store import Storage
from tests.players.staging import facts_of

SAMPLES = Path(__file__).parents[1] / "data" / "stored" / "v1"


def test_a_recording_with_energizers_a_lost_life_and_both_rules():
    levels = read_recording(SAMPLES / "last-game.json").levels
    ends = [(it.end.outcome, it.end.round, it.end.score, it.end.lives) for it in levels]
    assert ends == [("cleared", 58, 2090, 2), ("caught", 4, 2100, 0)]


def test_scores_ladders_and_settings():
    for kind in ("data", "config"):
        shutil.copytree(SAMPLES, user_directory(kind))
    storage, ring = Storage(pytest.fail), facts_of("ring").board
    key = ScoreKey.of(ring, "bags", Settings(2, speed=4 / 3, goal="clear"))
    assert storage.high_scores(key) == [
        Score(1200, 2, 310, "2026-12-24"),
        Score(340, 1, 41, "2026-12-25"),
    ]
    assert storage.rungs_passed(ring, "dash") == 1
    assert storage.last_settings() == LastSettings(
        mode="ladder",
        spec=BoardSpec(seed=7, style="braid", size=(9, 8)),
        ghosts=4,
        speed=math.inf,
        hunter="arcade",
        rules="walking",
        goal="survive",
        options=(("rungs", "duel"),),
    )
