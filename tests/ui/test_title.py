import math
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pacman_tui.directories import user_directory
from pacman_tui.game.settings import SPEED, Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import (
    CampaignOptions,
    DailyOptions,
    DuelOptions,
    PlayOptions,
    TitleOptions,
    WatchOptions,
)
from pacman_tui.modes.title.choices import MODES, Choices
from pacman_tui.modes.title.menu import explain, spell
from pacman_tui.players.roster import HUNTERS
from pacman_tui.storage.last_settings import LastSettings
from pacman_tui.storage.scores import Score, ScoreKey
from pacman_tui.storage.store import Storage
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.ui.title import places
from pacman_tui.worker import Job, WorkerPool
from tests.modes.host import FakeHost
from tests.ui.harness import driving
from tests.ui.snapshots import assert_snapshot

SMALL, RING = BoardSpec(maze="classic-small"), BoardSpec(maze="ring")


class NeverDone(WorkerPool):
    def __init__(self):
        super().__init__()
        self.jobs = []

    def start(self, function, arguments, deliver):
        self.jobs.append(Job())
        return self.jobs[-1]


def click_on(game, row, text):
    y, line = next((y, line) for y, line in enumerate(game.text().splitlines()) if row in line)
    game.click(None, (line.index(text), y))


def answer(game, text):
    game.press("space")
    game.settle()
    game.press(*text, "enter")
    game.settle()
    game.advance(0.2)


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_the_title_shows_the_board_its_threshold_and_the_scores(size):
    key = ScoreKey.of(SMALL.load().board, "tree", Settings(4, speed=SPEED, goal="clear"))
    Storage(print).add_score(key, Score(12340, 2, date="2001-02-03"))
    with driving(TitleOptions(PlayOptions(SMALL)), size) as game:
        assert all(words in game.text() for words in ("These are 4", "4 ghosts", "12,340"))
        game.call(assert_snapshot, game.app, f"title-{size[0]}x{size[1]}")


def test_keys_choose_a_game_while_the_board_is_still_being_made():
    workers = NeverDone()
    with driving(TitleOptions(), workers=workers) as game:
        game.press(
            "tab", "down", "right", "down", "4", "2", "9", "backspace", "down", "down", "right"
        )
        game.press("down", "6", "down", "right", "down", "right", "right")
        game.advance(0.2)
        assert [job.cancelled for job in workers.jobs] == [True, False]
        assert "Working out" in game.text()
        game.press("enter")
        spec = BoardSpec(seed=42, style="braid", threshold=3)
        assert game.app.options == PlayOptions(spec, 6, 3, list(HUNTERS)[2])


def test_the_mouse_chooses_a_game():
    with driving(TitleOptions(WatchOptions(RING))) as game:
        click_on(game, "WATCH", "►")
        click_on(game, "Ghosts  ", "►")
        click_on(game, "Tactics", "►")
        click_on(game, "WATCH", "WATCH")
        assert game.app.options == WatchOptions(RING, 3, hunter="arcade")


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ("jljjh", PlayOptions(BoardSpec(seed=6), 5)),
        ("jljh", PlayOptions(BoardSpec(seed=7, threshold=4))),
        ("jjll", PlayOptions(BoardSpec(maze="classic"))),
        ("jjlllll", PlayOptions(BoardSpec(seed=7))),
    ],
)
def test_the_three_dials_choose_the_game_that_enter_starts(keys, options):
    host = FakeHost(TitleOptions(PlayOptions(BoardSpec(seed=7))))
    host.press(*keys, "enter")
    assert host.opened == [options]


@pytest.mark.parametrize(
    ("keys", "mode"),
    [
        ("jjjj", "campaign"),
        ("jjjjj", "daily"),
        ("kkkk", "watch"),
        ("kkk", "watch"),
        ("k", "edit"),
        ("kkl", "learn"),
    ],
)
def test_each_entry_opens_its_mode(keys, mode):
    with driving(TitleOptions(), workers=NeverDone()) as game:
        game.press(*keys, "enter")
        assert game.app.options.mode == mode


def test_the_ghosts_walk_the_tree_once_the_board_is_ready_and_then_rest():
    with driving(TitleOptions(PlayOptions(BoardSpec(seed=7))), ascii_only=True) as game:
        view = game.screen.stage.board
        start = view.scene.state.ghosts
        game.advance(3, 0.1)
        assert view.scene.overlay.intent.tree is game.mode.preview.known.facts.tree
        assert view.scene.state.ghosts != start and game.text().isascii()
        game.press("+")
        assert len(view.scene.state.ghosts) == 5
    with driving(TitleOptions(PlayOptions(RING, 2))) as game:
        for _ in range(200):
            game.act(game.mode.advance, 5)
        assert not game.mode.moving


def test_enter_plays_the_board_on_show():
    with driving(TitleOptions()) as game:
        shown = game.mode.preview.known.chosen.board
        game.press("enter")
        game.settle()
        assert (game.app.options.mode, game.mode.board.chosen.board) == ("play", shown)


def test_escape_comes_back_to_the_entry_and_its_settings_stay_its_own():
    with driving(DuelOptions(RING, 7)) as game:
        game.press("escape")
        assert "● DUEL" in game.text() and "duel --maze ring --ghosts 7" in game.text()
        game.press("escape", "down", "down", "enter")
        assert game.app.options == PlayOptions(RING)


@pytest.mark.parametrize(
    "last", [DuelOptions(RING, 2, "ghosts"), PlayOptions(RING, 7, math.inf, "bags", "survive")]
)
def test_a_bare_launch_opens_on_real_time_play_and_c_brings_back_the_last_game(last):
    Storage(print).remember_settings(LastSettings.of(last.mode, last.given()))
    with driving(TitleOptions()) as game:
        game.press("enter")
        game.settle()
        setup = game.mode.setup
        assert (setup.hunter, setup.speed, setup.goal, setup.ghosts) == ("tree", SPEED, "clear", 4)
    Storage(print).remember_settings(LastSettings.of(last.mode, last.given()))
    with driving(TitleOptions()) as game:
        game.press("c", "enter")
        assert game.app.options == last


def test_the_settings_of_the_first_release_open():
    (user_directory("config")).mkdir(parents=True, exist_ok=True)
    shutil.copy(
        Path(__file__).parents[1] / "data/stored/v1/settings.json", user_directory("config")
    )
    last = Storage(print).last_settings()
    with driving(TitleOptions(), workers=NeverDone()) as game:
        assert game.mode.choices.options().given().keys() == {"spec"}
        game.press("c")
        assert (game.mode.menu_page, game.mode.choices.spec) == (last.mode, last.spec)
        assert last.mode and not game.notices


def test_bad_input_is_a_notice_and_loses_nothing():
    with driving(TitleOptions(PlayOptions(RING))) as game:
        game.press("r", "tab", "down", "down")
        answer(game, "0")
        game.press("down")
        answer(game, "fast")
        assert game.mode.choices.options() == PlayOptions(RING)
        assert len(game.notices) == 3
        game.press("up", "up")
        answer(game, "[b]nowhere")
        game.press("enter")
        assert game.mode.layout == "title"
        assert "[b]nowhere" in game.notices[-1]


def test_a_board_that_cannot_be_made_stops_only_the_modes_that_would_use_it():
    host = FakeHost(TitleOptions(PlayOptions(BoardSpec(maze="nowhere"))))
    host.press("enter")
    assert not host.opened and "nowhere" in host.notices[-1]
    while getattr(host.mode.row, "label", "") != "Compare":
        host.press("down")
    host.press("enter")
    assert host.opened == [WatchOptions(compare=True)]


def test_a_board_of_ones_own_can_be_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text("#######\n#P...G#\n#######\n")
    with driving(TitleOptions(PlayOptions(RING))) as game:
        game.press("tab", "down")
        answer(game, "a")
        assert "Treewidth 1" in game.text()


def test_any_run_of_choices_makes_a_game_that_can_be_described():
    dice, choices = random.Random(1), Choices.of(None, {"spec": BoardSpec()})
    for _ in range(1500):
        choices = replace(choices, mode=dice.choice(list(MODES)))
        row = dice.choice(choices.rows)
        choices = choices.turned(row, dice.choice((-1, 1)), dice.choice((None, Bounds(4, 6))))
        request = choices.options()
        assert explain(choices, row)
        assert spell(row, choices.value(row))
        assert request.mode in MODES


@pytest.mark.parametrize("mode", ["play", "watch", "duel", "ladder"])
def test_enter_starts_the_team_on_show(mode):
    pillars = BoardSpec(maze="four-pillars")
    Storage(print).remember_settings(LastSettings(mode, pillars, hunter="optimal"))
    with driving(TitleOptions()) as game:
        game.press("c")
        game.advance(0.2)
        shown = game.mode.setup
        assert f"{shown.ghosts} ghost" in game.text()
        game.press("enter")
        game.settle()
        assert game.mode.ready and game.mode.setup == shown


def test_the_parts_never_overlap_or_leave_the_window():
    for width in range(40, 240, 7):
        for height in range(10, 70, 3):
            regions = list(places(width, height).values())
            for index, region in enumerate(regions):
                assert min(region) >= 0 and region.right <= width and region.bottom <= height
                assert not any(region.overlaps(other) for other in regions[:index])


def test_random_keys_and_resizes_raise_nothing():
    dice = random.Random(2)
    keys = [
        *"0719+-ncx?",
        "up",
        "down",
        "down",
        "left",
        "right",
        "tab",
        "space",
        "backspace",
        "escape",
    ]
    with driving(TitleOptions(), workers=NeverDone()) as game:
        for count in range(200):
            game.press(dice.choice(keys))
            if count % 40 == 0:
                game.resize(dice.randint(1, 170), dice.randint(1, 55))
                game.advance(0.2)
        assert game.app.is_running


def test_leaving_the_campaign_comes_back_to_its_row():
    with driving(CampaignOptions()) as game:
        game.press("escape", "down", "enter")
        assert isinstance(game.app.options, DailyOptions)


def test_the_board_on_show_is_still_there_after_the_tour():
    with driving(TitleOptions(PlayOptions(RING))) as game:
        game.press("k", "k", "l", "enter", "escape")
        assert game.mode.choices.spec == RING
