"""The campaign and the daily board, by keys."""

import datetime
import json

import pytest

from pacman_tui.cli import main
from pacman_tui.directories import user_directory
from pacman_tui.modes.campaign.levels import LEVELS
from pacman_tui.modes.options import CampaignOptions, DailyOptions
from pacman_tui.storage.recording_file import last_game_path, read_recording
from tests.benchmarks.model_player import ModelPlayer
from tests.ui.harness import driving

DAY = datetime.date(1980, 5, 22)
STRIDE = 1 / 8


def steer(game, steps):
    """The model player at the keys. Only they go through the app, as frames are slow."""
    session = game.mode.game
    model, held = ModelPlayer(session.facts.board, session.settings.speed, STRIDE, 0, True), None
    for _ in range(steps):
        if session.state.halted:
            break
        if (way := model.key(session.state, session.match.intent)) not in (None, held):
            game.press((held := way).name.lower())
        game.now += STRIDE
        game.screen._last_frame = game.now
        game.act(game.mode.advance, STRIDE)


def test_the_first_level_is_cleared_by_keys_and_kept():
    with driving(CampaignOptions()) as game:
        game.press("right", "enter")
        assert "Clear level 1 first." in game.text()
        game.press("left", "enter")
        assert LEVELS[0].line in game.text()
        steer(game, 400)
        game.advance(2, step=0.1)
        score = game.mode.game.state.score
        assert "Enter goes on." in game.text()
        assert "★ Clear the board" in game.text()
        assert read_recording(last_game_path()).levels[0].end.score == score
        game.press("enter")
        assert "LEVEL 2" in game.text()
        game.press("escape")
        assert game.mode.level is LEVELS[1]
    with driving(CampaignOptions(), ascii_only=True) as game:
        assert game.mode.level is LEVELS[1]
        game.press("tab")
        assert f"{score:,}" in next(row for row in game.text().splitlines() if "Total" in row)
    assert not (user_directory("config") / "settings.json").exists()


def test_the_map_follows_its_corridor_and_fits_a_small_window():
    with driving(CampaignOptions(at=5), size=(40, 12)) as game:
        visited = []
        for key in ("right", "left", "down", "left", "down", "down", "down"):
            game.press(key)
            visited.append(game.mode.level.number)
        assert visited == [6, 7, 14, 13, 18, 18, 18]
        assert LEVELS[17].name in game.text()


def test_the_daily_is_played_by_keys_and_leaves_a_line_to_paste():
    with driving(DailyOptions(DAY)) as game:
        assert "pacman-tui daily --date 1980-05-22" in game.text()
        steer(game, 20)
        session = game.mode.game
        while session.state.outcome is None:
            session.advance(1)
        game.advance(5, step=0.1)
        assert "Your result" in game.text()
        line = game.app.farewell
        assert line.startswith(f"pacman-tui daily 1980-05-22: {session.state.score:,} points, ")
        assert line.endswith("caught 3 times, first try")
        game.press("c")
        assert game.app.clipboard == line
        game.press("enter", "left")
        game.advance(0.3, step=0.1)
    assert game.app.farewell == line.replace("first try", "best of 2")


@pytest.mark.parametrize("options", [CampaignOptions(), DailyOptions(DAY)], ids=lambda o: o.mode)
def test_damaged_progress_is_set_aside(options):
    path = user_directory("data") / f"{options.mode}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    wrong = {"levels": [{"name": "First bite", "stars": ["all"]}], "days": [{"date": "soon"}]}
    path.write_text(json.dumps({"format": f"pacman-tui {options.mode}", "version": 1, **wrong}))
    with driving(options) as game:
        assert f"{path.name} was damaged" in game.notices[0]
    assert path.with_suffix(".damaged-1.json").exists()


@pytest.mark.parametrize("words", ["campaign --level 21", "daily --date 2026-02-30"])
def test_a_level_or_date_that_does_not_exist_is_refused(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert words.split()[1] in capsys.readouterr().err
