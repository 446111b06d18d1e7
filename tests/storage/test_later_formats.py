"""Files of the kinds and versions after the first release. Never write these samples again."""

import datetime
import shutil
from pathlib import Path

import pytest

from pacman_tui.directories import user_directory
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.campaign.levels import Progress
from pacman_tui.storage.progress import DailyResult, PuzzleKey, fingerprint
from pacman_tui.storage.recording_file import read_recording
from pacman_tui.storage.store import Storage

SAMPLES = Path(__file__).parents[1] / "data" / "stored" / "v2"


def test_a_recording_with_bonuses():
    end = read_recording(SAMPLES / "last-game.json").levels[0].end
    assert (end.outcome, end.round, end.score) == ("cleared", 42, 1170)


def test_campaign_and_daily():
    shutil.copytree(SAMPLES, user_directory("data"))
    storage = Storage(pytest.fail)
    progress = Progress.read(storage)
    assert (progress.stars, progress.points, progress.next_level) == (6, 0, 4)
    assert sum(record.points for record in progress.earlier.values()) == 5170
    assert storage.daily_results(earlier=True) == {
        datetime.date(1980, 5, 22): DailyResult(4210, 100, 83, 3, 1, 2)
    }


def test_solved_puzzles():
    shutil.copytree(SAMPLES, user_directory("data"))
    board = fingerprint(BoardSpec("classic").load().board)
    assert Storage(pytest.fail).solved_puzzles() == {PuzzleKey(board, "catch", 1, 2)}
