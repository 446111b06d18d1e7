"""A whole home as the second release, b99ed6b, wrote it. Never write these samples again."""

import datetime
import json
import shutil
from pathlib import Path

import pytest

from pacman_tui.directories import user_directory
from pacman_tui.game.settings import Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.storage.last_settings import LAST_SETTINGS, LastSettings
from pacman_tui.storage.progress import STARS, DailyResult, LevelRecord, PuzzleKey, fingerprint
from pacman_tui.storage.recording_file import open_recording, read_recording
from pacman_tui.storage.scores import Score, ScoreKey
from pacman_tui.storage.store import Storage
from pacman_tui.strategy.finite.certificate import check_certificate
from pacman_tui.strategy.finite.problem import Problem
from pacman_tui.strategy.finite.solving import known_table

SAMPLES = Path(__file__).parents[1] / "data" / "stored" / "b99ed6b"
NO_TUNNELS = BoardSpec("classic", tunnels=False)


@pytest.fixture
def storage():
    shutil.copytree(SAMPLES, user_directory("data").parent, dirs_exist_ok=True)
    return Storage(pytest.fail)


def test_every_result_is_there(storage):
    board = NO_TUNNELS.load().board
    generated = ScoreKey("generated --threshold 4", "tree", 3, "2.5", "clear")
    arcade = ScoreKey.of(board, "arcade", Settings(4, speed=76 / 71, goal="clear"))
    assert storage.high_scores(generated) == [Score(4100, 2, 310, "2026-12-30")]
    assert storage.high_scores(arcade) == [Score(900, 1, 80, "2026-12-30")]
    assert storage.rungs_passed("threshold 3", "nets") == 2
    assert storage.rungs_passed(board, "duel") == 3
    assert storage.solved_puzzles() == {PuzzleKey(fingerprint(board), "escape", 2, 5)}
    assert storage.daily_results(earlier=True) == {
        datetime.date(2026, 12, 30): DailyResult(700, 31, 40, 0, 3, 2)
    }
    assert list(storage.campaign(earlier=True).values()) == [LevelRecord(frozenset(STARS), 1500)]
    assert storage.last_settings() == LastSettings("play", NO_TUNNELS, 4, 2.5, "tree", goal="clear")


def test_tunnels_left_at_their_default_are_no_choice():
    document = json.loads((SAMPLES / "config" / "settings.json").read_text())
    document["board"]["tunnels"] = True
    assert LAST_SETTINGS.parse(document).spec == BoardSpec("classic")


def test_recordings_certificates_and_tables_open(storage):
    ring = BoardSpec("ring").load().board
    (level,) = open_recording(None).levels
    assert (level.board, level.settings.speed, level.end.outcome) == (ring, 4 / 3, "survived")
    (level,) = read_recording(SAMPLES / "graph-game.json").levels
    assert (len(level.board.names), len(level.board.edges), level.end.outcome) == (10, 15, "caught")
    assert check_certificate((SAMPLES / "ring-certificate.txt").read_text(), ring, 2, 2)
    assert not known_table(Problem(ring, 1, 1)).ghosts_win


def test_scores_from_the_earlier_rules_stay_visible_in_a_table_of_their_own(storage):
    chosen = BoardSpec(seed=8, threshold=4).load()
    usual, same, faster = (
        ScoreKey.of_play(chosen, "tree", Settings(3, speed=speed, goal="clear", net_rules=True))
        for speed in (2.25, 2.5, 3)
    )
    storage.add_score(same, Score(10))
    assert [score.points for score in storage.high_scores(same)] == [10]
    earlier = [
        [score.points for score in storage.score_tables(key)[1]] for key in (usual, same, faster)
    ]
    assert earlier == [[4100], [4100], []]
