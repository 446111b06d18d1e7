import json
import math
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from pacman_tui import files as atomic
from pacman_tui.directories import user_directory
from pacman_tui.game.settings import Settings
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.source import BoardSpec
from pacman_tui.storage import json_file, preferences
from pacman_tui.storage.last_settings import LastSettings
from pacman_tui.storage.recording_file import open_recording, read_recording, recent_game_paths
from pacman_tui.storage.scores import Score, ScoreKey
from pacman_tui.storage.store import Storage
from tests.players.staging import facts_of, match_on
from tests.storage.recordings import last_game_path

RING = facts_of("ring").board
SETTINGS = Settings(2, speed=3, goal="clear")
KEY = ScoreKey.of(RING, "bags", SETTINGS)
FILES = ["data/scores.json", "data/ladders.json", "config/settings.json"]


@pytest.fixture
def notices():
    return []


@pytest.fixture
def storage(notices):
    return Storage(notices.append)


def place(name):
    kind, file = name.split("/")
    user_directory(kind).mkdir(parents=True, exist_ok=True)
    return user_directory(kind) / file


def points(storage, key=KEY):
    return [score.points for score in storage.high_scores(key)]


def use_everything(storage):
    """Store one of each thing, and check that this run can read them back."""
    match = match_on("ring", "chase", "bfs", ghosts=1, speed=1)
    match.play_out()
    storage.keep_last_game(Recording((Level.of(match),)))
    assert storage.add_score(KEY, Score(70)) == 1
    storage.pass_rung(RING, "dash", 1)
    storage.remember_settings(LastSettings(ghosts=3))
    assert points(storage) == [70]
    assert storage.rungs_passed(RING, "dash") == 1
    assert storage.last_settings().ghosts == 3


def test_reading_a_new_home_writes_nothing(storage, notices, private_home):
    assert (points(storage), storage.rungs_passed(RING, "dash")) == ([], 0)
    assert storage.last_settings() == LastSettings()
    assert not notices and not list(private_home.iterdir())


def test_the_ten_best_are_kept_and_the_earlier_wins_a_tie(storage):
    for value in range(10, 110, 10):
        assert storage.add_score(KEY, Score(value)) == 1
    assert [storage.add_score(KEY, Score(value)) for value in (10, 100, 55)] == [None, 2, 7]
    assert points(Storage(pytest.fail)) == [100, 100, 90, 80, 70, 60, 55, 50, 40, 30]


def test_scores_are_kept_apart(storage):
    storage.add_score(KEY, Score(10))
    changes = {"ghosts": 3}, {"speed": math.inf}, {"goal": "survive"}
    others = [ScoreKey.of(RING, "bags", replace(SETTINGS, **change)) for change in changes]
    others += (
        ScoreKey.of(RING, "arcade", SETTINGS),
        ScoreKey.of(replace(RING, dots=frozenset()), "bags", SETTINGS),
    )
    assert [points(storage, key) for key in others] == [[]] * 5
    assert points(storage, ScoreKey.of(RING, "bags", replace(SETTINGS, speed=3.0, level=4))) == [10]


def test_a_ladder_keeps_its_highest_rung(storage):
    for ghosts in (1, 3, 2):
        storage.pass_rung(RING, "dash", ghosts)
    later = Storage(pytest.fail)
    assert (later.rungs_passed(RING, "dash"), later.rungs_passed(RING, "duel")) == (3, 0)


@pytest.mark.parametrize("speed", [None, 3, 4 / 3, math.inf])
def test_settings_come_back(storage, speed):
    spec = BoardSpec(seed=7, style="braid", size=(9, 8), forty_two=True)
    settings = LastSettings("play", spec, 4, speed, "arcade", "bfs", "walking", "clear", "ghosts")
    settings = replace(settings, options=(("rungs", "duel"),))
    storage.remember_settings(settings)
    assert Storage(pytest.fail).last_settings() == settings


def test_a_maze_file_is_found_from_anywhere_until_it_is_gone(storage, tmp_path, monkeypatch):
    maze = tmp_path / "mine.txt"
    maze.touch()
    monkeypatch.chdir(tmp_path)
    storage.remember_settings(LastSettings(spec=BoardSpec(maze="mine.txt"), hunter="bot.py:f"))
    assert storage.last_settings() == LastSettings(spec=BoardSpec(maze=str(maze)))
    maze.unlink()
    assert storage.last_settings() == LastSettings()


@pytest.mark.parametrize(
    "damage", [b"", b'{"format": "pac', b"\xff\xfe\x00", b"[]", b"[" * 99_999], ids=len
)
def test_damaged_files_are_set_aside_and_never_overwritten(notices, damage):
    for _ in range(2):
        for name in FILES:
            place(name).write_bytes(damage)
        use_everything(Storage(notices.append))
    for name in FILES:
        kept = place(name).parent.glob(f"{place(name).stem}.damaged-*")
        assert [file.read_bytes() for file in kept] == [damage] * 2
    assert len(notices) == 6 and all("is kept as" in notice for notice in notices)
    assert read_recording(last_game_path()).levels[0].end.outcome == "caught"


def test_a_wrong_value_is_named(storage, notices):
    storage.add_score(KEY, Score(70))
    path = place(FILES[0])
    path.write_text(path.read_text().replace(": 70", ': "many"'))
    assert points(storage) == []
    assert "tables[0].scores[0].points: expected `int`, got `str`" in notices[0]


def test_files_from_a_newer_version_are_left_alone(storage, notices):
    kinds = ["scores", "ladders", "settings"]
    texts = [json.dumps({"format": f"pacman-tui {kind}", "version": 3}) for kind in kinds]
    for name, text in zip(FILES, texts, strict=True):
        place(name).write_text(text)
    use_everything(storage)
    assert [place(name).read_text() for name in FILES] == texts
    assert len(notices) == 3 and all("newer" in notice for notice in notices)


def test_a_home_that_cannot_be_written_still_plays(storage, notices):
    home = user_directory("data").parent
    home.write_text("a file where the directory should be stops even root")
    use_everything(storage)
    assert len(notices) == 2 and all("Cannot save" in notice for notice in notices)
    home.unlink()
    storage.add_score(KEY, Score(90))
    assert points(Storage(pytest.fail)) == [90, 70]


def test_a_failed_write_leaves_the_old_file(storage, notices, monkeypatch):
    storage.add_score(KEY, Score(70))
    before = {file: file.read_bytes() for file in user_directory("data").iterdir()}

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(atomic.os, "fsync", disk_full)
    assert storage.add_score(KEY, Score(80)) == 1
    assert {file: file.read_bytes() for file in user_directory("data").iterdir()} == before
    assert "No space left" in notices[0]


def test_a_seed_of_any_length_comes_back(storage, notices):
    settings = LastSettings(spec=BoardSpec(seed=10**120))
    storage.remember_settings(settings)
    storage.keep_last_game(
        Recording((Level.of(match_on("ring", None, None, ghosts=1), seed=10**120),))
    )
    assert Storage(notices.append).last_settings() == settings and notices == []
    assert read_recording(last_game_path()).levels[0].seed == 10**120


def test_the_drafts_of_killed_saves_are_removed(storage, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(atomic, "_replace", lambda *_: None)
        killed.setattr(atomic.Path, "unlink", lambda *_, **__: None)
        storage.add_score(KEY, Score(70))
    folder = user_directory("data")
    assert len(list(folder.glob("*.tmp"))) == 1
    released, in_use = folder / f".{'a' * 16}.tmp", folder / f".ladders.json.{'b' * 16}.tmp"
    released.touch()
    os.utime(released, (0, 0))
    in_use.touch()
    storage.add_score(KEY, Score(80))
    assert list(folder.glob("*.tmp")) == [in_use]


def test_beside_a_users_file_only_its_own_old_drafts_are_removed(tmp_path):
    old, young, other = (
        tmp_path / f".{file}.{digit * 16}.tmp" for file, digit in ("g1", "g2", "h3")
    )
    for draft in (old, young, other):
        draft.touch()
    for draft in (old, other):
        os.utime(draft, (0, 0))
    atomic.write_atomically(tmp_path / "g", b"game")
    assert set(tmp_path.glob("*.tmp")) == {young, other}


def test_a_lock_that_is_never_released_does_not_hang_the_game(storage, notices, monkeypatch):
    from filelock import FileLock

    monkeypatch.setattr(json_file, "_LOCK_SECONDS", 0)
    with FileLock(place("data/scores.lock")):
        assert storage.add_score(KEY, Score(70)) == 1
    assert "cannot be locked" in notices[0]


def test_two_games_at_once_lose_nothing(storage):
    script = """
import sys
from pacman_tui.storage import scores
from pacman_tui.storage import json_file
from pacman_tui.storage import store
json_file._LOCK_SECONDS = 60
print(flush=True); input()
for ghosts in range(1, 16):
    key = scores.ScoreKey("board", "bags", ghosts, "3", "clear")
    store.Storage(sys.exit).add_score(key, scores.Score(int(sys.argv[1])))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    games = [subprocess.Popen([sys.executable, "-c", script, n], **pipes) for n in ("10", "20")]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"go\n")
        game.stdin.flush()
    for game in games:
        game.communicate(timeout=120)
    keys = [ScoreKey("board", "bags", ghosts, "3", "clear") for ghosts in range(1, 16)]
    assert [points(storage, key) for key in keys] == [[20, 10]] * 15


def game(rounds, seed=0):
    """An unfinished game, told apart by its seed."""
    match = match_on("ring", "chase", "perfect", ghosts=1, speed=math.inf)
    for _ in range(rounds):
        match.play_round()
    match.announce()
    return Recording((Level.of(match, seed=seed),))


def kept_seeds():
    return [read_recording(path).levels[0].seed for path in recent_game_paths() if path.exists()]


def test_recent_games_are_kept_and_restarts_push_none_out(storage):
    for seed in range(12):
        storage.keep_last_game(game(25, seed))
    for seed in range(100, 115):
        storage.keep_last_game(game(3, seed))
    assert kept_seeds() == [114, *range(11, 1, -1)]
    assert open_recording(None) == game(3, 114)


def test_a_game_saved_again_as_it_goes_on_is_kept_once(storage):
    for rounds in (25, 25, 40):
        storage.keep_last_game(game(rounds))
    assert kept_seeds() == [0] and open_recording(None) == game(40)
    storage.keep_last_game(game(30))
    assert read_recording(recent_game_paths()[1]) == game(40)


def test_a_last_game_that_cannot_be_read_is_not_overwritten(storage):
    place("data/last-game.json").write_text("damaged")
    storage.keep_last_game(game(3))
    assert recent_game_paths()[1].read_text() == "damaged"


def test_a_read_only_home_is_noticed_before_the_game(storage, notices, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    assert storage.daily_results() == {}
    assert len(notices) == 1 and notices[0].startswith("Cannot save in")


def test_preferences_come_back():
    assert preferences.load(pytest.fail) == preferences.Preferences(flashing=True, sound=None)
    preferences.save(preferences.Preferences(False, True), pytest.fail)
    assert preferences.load(pytest.fail) == preferences.Preferences(flashing=False, sound=True)


@pytest.mark.parametrize("tunnels", [True, False])
def test_the_choice_of_tunnels_comes_back(storage, tunnels):
    settings = LastSettings(spec=BoardSpec("classic", tunnels=tunnels))
    storage.remember_settings(settings)
    assert storage.last_settings() == settings
