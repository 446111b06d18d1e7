"""The campaign's levels and its map, through the mode interface."""

import datetime
import json
import random

import pytest

from pacman_tui.cli import main
from pacman_tui.directories import user_directory
from pacman_tui.modes.campaign.levels import LEVELS, Progress
from pacman_tui.modes.options import CampaignOptions, DailyOptions
from pacman_tui.modes.page import Drawing
from pacman_tui.storage.progress import STARS, LevelRecord
from pacman_tui.storage.recording_file import read_recording
from tests.benchmarks.campaign import DIRECTIONS, LINES, play
from tests.benchmarks.model_player import model_plays
from tests.modes.challenges import (
    hosted,
    play_round,
    stand_still,
    use_released_files,
    wait_out_pauses,
)
from tests.modes.host import FakeHost
from tests.modes.test_every_mode import random_keys
from tests.storage.recordings import last_game_path

DAY = datetime.date(1980, 5, 22)
FULL_TEAM = [level for level in LEVELS if level.full_team]


def on_level(level):
    following = LEVELS[level.number - 1 : level.number + 1]
    return hosted(CampaignOptions(level.number), *(it.challenge.spec for it in following))


def line_of(level):
    return json.loads(LINES.read_text())[level.name].split()


def follow(host, words):
    for word in words:
        wait_out_pauses(host)
        play_round(host, [DIRECTIONS[letter] for letter in word.strip("-")])


def drawn(host):
    return "\n".join(map(str, host.section(Drawing).draw(80, 21)))


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_a_level_is_what_it_says_and_a_stored_line_wins_its_three_stars(level):
    """If a level, a rule or the hunter has changed: python -m tests.benchmarks.campaign --lines"""
    host = on_level(level)
    game = host.mode.game
    assert level.line in host.text() and "must" not in host.text()
    assert game.facts.threshold("walking") == level.threshold
    assert game.settings.ghosts == level.threshold - (level.number % 5 > 0)
    assert game.settings.slips == level.challenge.slips
    assert host.fits(game.facts.board) or level.name == "1980"
    follow(host, line_of(level))
    wait_out_pauses(host)
    assert "***" in host.text() and host.mode.over
    assert host.storage.campaign() == {level.name: LevelRecord(frozenset(STARS), game.state.score)}
    assert read_recording(last_game_path()).levels[0].end.score == game.state.score
    host.press("enter")
    last = level is LEVELS[-1]
    assert host.opened == [CampaignOptions(at=20) if last else CampaignOptions(level.number + 1)]


def test_each_star_has_to_be_earned():
    level = LEVELS[0]
    assert not level.judge(play(level, line_of(level)[:-1])[0]).stars
    game, _ = play(level, line_of(level))
    game.deaths = 1
    assert level.judge(game).stars == {"cleared", "escapes"}
    game.match.escapes.clear()
    assert level.judge(game).stars == {"cleared"}


@pytest.mark.parametrize("level", [LEVELS[0], FULL_TEAM[0]], ids=lambda level: level.name)
def test_standing_still_wins_nothing_and_enter_tries_again(level):
    stand_still(host := on_level(level))
    assert Progress.read(host.storage).stars == 0 and host.footer["Enter"] == "again"
    host.press("enter")
    assert not host.opened and host.mode.game.phase == "waiting"


def test_a_player_who_does_not_read_the_net_wins_the_first_level():
    for seed in range(1001, 1006):
        game, _ = play(LEVELS[0], [])
        list(model_plays(game, seed, reads_net=False))
        assert game.state.outcome == "cleared"


def test_the_dark_level_offers_no_hint_and_no_plan():
    host = on_level(next(level for level in LEVELS if level.challenge.dark))
    host.press("t", "o", "left")
    host.advance(2)
    assert not any("t" in key.presses for key in host.mode.all_keys())
    assert host.scene.overlay.intent is None and not host.scene.overlay.path


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("level", [LEVELS[0], FULL_TEAM[0]], ids=lambda level: level.name)
def test_stars_and_points_are_stored_however_a_game_ends(level, seed):
    host, dice = on_level(level), random.Random(seed)
    game, words = host.mode.game, line_of(level)
    follow(host, words[: -level.full_team or None])
    won = level.judge(game)
    assert won.stars and not host.mode.over
    list(random_keys(host, dice, seed * 3))
    stored = host.storage.campaign()[level.name]
    assert stored.stars >= won.stars and stored.points >= game.state.score


def test_stars_add_up_over_games_and_a_fifth_level_bars_nobody():
    storage, name = FakeHost(CampaignOptions()).storage, LEVELS[3].name
    storage.add_campaign_record(name, LevelRecord(frozenset(), 50))
    assert (Progress.read(storage).is_open(1), Progress.read(storage).is_open(2)) == (True, False)
    storage.add_campaign_record(name, LevelRecord(frozenset({"cleared", "escapes"}), 900))
    storage.add_campaign_record(name, LevelRecord(frozenset({"cleared", "flawless"}), 70))
    progress = Progress.read(storage)
    assert (progress.stars, progress.points, progress.next_level) == (3, 900, 5)
    assert (progress.is_open(6), progress.is_open(7)) == (True, False)


def test_the_map_opens_only_the_levels_that_are_reached():
    host = hosted(CampaignOptions(), LEVELS[0].challenge.spec)
    host.press("right", "enter")
    assert "Win a star on level 1 first." in drawn(host) and not host.opened
    host.press("left", "enter")
    assert host.opened == [CampaignOptions(1)]


def test_the_map_follows_its_corridor_and_has_room_for_every_word():
    host, visited = FakeHost(CampaignOptions(at=5)), []
    for key in ("right", "left", "down", "left", "down", "down", "down"):
        host.press(key)
        visited.append(host.mode.level.number)
    assert visited == [6, 7, 14, 13, 18, 18, 18]
    for level in LEVELS[1:]:
        host.mode.level = level
        assert level.line in drawn(host) and "…" not in drawn(host)


def test_what_was_won_under_the_earlier_rules_is_shown_and_is_not_the_score_to_beat():
    use_released_files()
    before = (path := user_directory("data") / "campaign.json").read_bytes()
    host = hosted(CampaignOptions(), *(level.challenge.spec for level in LEVELS[:2]))
    assert host.mode.level is LEVELS[1] and "3 of 60 stars  Score 0" in host.text()
    host.press("left")
    assert "Under the earlier rules you won 3 stars and 1,500 points." in drawn(host)
    host = on_level(LEVELS[0])
    assert "Best 0" in host.text()
    follow(host, line_of(LEVELS[0]))
    score = host.mode.game.state.score
    host.close()
    host = hosted(CampaignOptions(), LEVELS[1].challenge.spec)
    host.press("tab")
    row = next(row for row in drawn(host).splitlines() if "First bite" in row)
    assert row.split()[3:6] == ["***", f"{score:,}", "1,500"]
    assert path.read_bytes() == before and not host.notices


def test_every_level_keeps_the_name_that_its_stars_were_stored_under():
    released = (
        "First bite, The gap, Nerve, Bare hands, No gap, The open gate, On a roll, Tangle,"
        " Thin ice, Four walls, Lights out, Sudden death, 1980, Quick feet, The fifth ghost, Crowd,"
        " At your heels, Doughnut, Short fuse, The theorem"
    )
    cleared = LevelRecord(frozenset({"cleared"}), 10)
    for number, name in enumerate(released.split(", "), 1):
        assert Progress({}, {name: cleared}).next_level == min(number + 1, 20)


@pytest.mark.parametrize("file", ["campaign", "campaign-2", "daily", "daily-2"])
def test_damaged_progress_is_set_aside(file):
    path = user_directory("data") / f"{file}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    wrong = {"levels": [{"name": "First bite", "stars": ["all"]}], "days": [{"date": "soon"}]}
    path.write_text(json.dumps({"format": f"pacman-tui {file}", "version": 1, **wrong}))
    host = FakeHost(CampaignOptions(at=20) if "campaign" in file else DailyOptions(DAY))
    assert f"{path.name} was damaged" in host.notices[0]
    assert path.with_suffix(".damaged-1.json").exists()


@pytest.mark.parametrize("words", ["campaign --level 21", "daily --date 2026-02-30"])
def test_a_level_or_date_that_does_not_exist_is_refused(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert words.split()[1] in capsys.readouterr().err
