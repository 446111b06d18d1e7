"""`play`, through the mode interface alone."""

import cProfile
import math
import pstats

import pytest

from pacman_tui.game.settings import LIVES, SPEED
from pacman_tui.matches.standing import MEDALS, Gaps
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import PlayOptions, ReviewOptions
from pacman_tui.modes.page import Bags
from pacman_tui.storage.recording_file import read_recording
from pacman_tui.storage.scores import Score, ScoreKey
from tests.benchmarks.model_player import model_plays
from tests.modes.host import FakeHost
from tests.storage.recordings import last_game_path
from tests.ui.play.games import Marching, way_to_food

RING = BoardSpec(maze="ring")
SMALL = BoardSpec(seed=1, style="braid", size=(3, 3))
DEFAULT = BoardSpec(seed=7)


def run_until(host, done, steer=False):
    for _ in range(20_000):
        if done():
            return
        if steer and (way := way_to_food(host.mode.game)):
            host.press(way.name.lower())
        host.advance(1 / 16, step=1 / 16)
    raise AssertionError(f"stuck in {host.mode.game.phase}")


def lost(options):
    host = FakeHost(options)
    host.press("left")
    run_until(host, lambda: host.mode.over)
    return host


def test_a_cleared_board_leads_to_the_next_seed_and_the_last_life_ends_the_game():
    host = FakeHost(PlayOptions(BoardSpec(seed=1, style="braid", size=(4, 4)), 1, 12, "chase"))
    run_until(host, lambda: host.mode.game.settings.level == 2, steer=True)
    assert "seed 2" in host.text()
    run_until(host, lambda: host.mode.over)
    first, second = read_recording(last_game_path()).levels
    assert (first.end.outcome, second.end.outcome) == ("cleared", "caught")
    assert (first.settings.lives, second.settings.score) == (LIVES, first.end.score)
    assert "play --seed 1 --style braid --size 4x4 --ghosts 1 --speed 12" in host.text()


def test_the_first_screen_gives_the_threshold_and_both_halves_of_the_goal():
    host = FakeHost(PlayOptions(DEFAULT))
    text = host.text()
    assert "Treewidth 4: a net with no gap takes 5 ghosts. These are 4, so the net" in text
    assert "○ Eat every dot" in text and "○ Slip out of a net." in text
    assert "tree" not in text and host.mode.game.settings.speed == SPEED
    host.press("+")
    assert "These are 5, so Pac-Man cannot get away." in host.text()
    assert "How much can you eat before the net closes?" in host.text()


def test_the_gap_is_shown_with_its_seconds_and_its_prize_and_a_slip_is_heard():
    host = FakeHost(PlayOptions(DEFAULT))
    game, gaps, heard, sirens = host.mode.game, [], set(), set()
    for _ in model_plays(game, seed=0, seconds=40):
        gaps.append(host.scene.overlay.gap)
        assert (gaps[-1] is not None) >= ("green gap" in host.text())
        cue = host.mode.take_cue()
        heard |= set(cue.effects)
        sirens.add(cue.territory)
    assert any(gap and gap.seconds and "+" in gap.prize and "●" in gap.prize for gap in gaps)
    assert {"dot", "escape", "lit", "gap closing"} <= heard and len(sirens) > 5
    assert "● Slip out of a net." in host.text()


def test_against_enough_ghosts_the_share_of_the_dots_in_reach_is_shown():
    host = lost(PlayOptions(DEFAULT, 5))
    standing = host.mode.game.standing
    assert standing.in_reach and 0 < standing.share < MEDALS["bronze"]
    assert f"You ate {int(100 * standing.share)}% of the dots in reach." in host.text()
    assert f"Bronze takes {MEDALS['bronze']:.0%}." in host.text()


def test_ghosts_that_are_faster_than_he_is_are_not_said_to_have_a_net():
    host = FakeHost(PlayOptions(DEFAULT, 5, speed=0.5))
    assert "before they catch you?" in host.text()
    host.press("space")
    run_until(host, lambda: "catches you within" in host.text())
    assert "This net" not in host.text()


def test_a_key_waits_for_no_search_of_the_gap_and_the_next_frame_makes_it(monkeypatch):
    host = FakeHost(PlayOptions(DEFAULT))
    host.press("space")
    run_until(host, lambda: host.scene.overlay.gap)
    game, searched = host.mode.game, []
    monkeypatch.setattr(Gaps, "usable", lambda _, state, intent: searched.append(state.pacman))
    start, board = game.state.pacman, game.facts.board
    host.press(board.direction(start, board.neighbours[start][0]).name.lower())
    assert game.state.pacman != start and not searched and host.scene.overlay.gap
    host.advance(0.01, step=0.01)
    assert not host.scene.overlay.gap and searched == [game.state.pacman]


def test_the_tree_and_the_hint_are_shown_and_can_be_hidden():
    host = FakeHost(PlayOptions(BoardSpec(maze="classic-small")))
    host.press("left")
    host.advance(6)
    intent = host.scene.overlay.intent
    assert host.section(Bags).node == intent.node != intent.root
    assert not host.scene.overlay.path and not host.scene.overlay.labels
    host.press("t")
    assert host.scene.overlay.path[0] in host.scene.board.neighbours[host.mode.game.state.pacman]
    host.press("o")
    assert (host.section(Bags), host.scene.overlay.intent) == (None, None)
    assert host.mode.take_cue().territory is None


def test_a_lost_game_is_scored_recorded_and_reviewed():
    host = lost(PlayOptions(RING, ghosts=2))
    state = host.mode.game.state
    assert (state.outcome, host.mode.moving) == ("caught", False)
    assert read_recording(last_game_path()).levels[0].end == state
    host.press("v")
    assert isinstance(host.visited[0], ReviewOptions)
    host.press("enter")
    assert f"Best {state.score}" in host.text() and host.mode.game.phase == "waiting"
    host.press("-")
    assert "Best 0" in host.text(), "other games have their own tables"


def test_enter_during_the_last_rewind_keeps_the_game():
    host = FakeHost(PlayOptions(BoardSpec(seed=1), speed=1))
    game = host.mode.game
    host.press("left")
    run_until(host, lambda: game.phase == "missed" and game.state.outcome)
    host.press("enter")
    assert host.mode.over
    host.press("enter")
    assert read_recording(last_game_path()).levels[0].end == game.state
    assert f"Best {game.state.score}" in host.text()


def test_tab_after_a_game_crosses_the_threshold_on_the_same_board():
    host = lost(PlayOptions(DEFAULT))
    for ghosts in (5, 4):
        assert host.footer["Tab"] == f"try {ghosts} ghosts"
        host.press("tab", "left")
        assert host.mode.options == PlayOptions(DEFAULT, ghosts)
        run_until(host, lambda: host.mode.over)


def test_f_saves_the_replay_and_replaces_nothing_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (notes := tmp_path / "notes.txt").write_text("mine")
    host = lost(PlayOptions(RING, ghosts=2))
    for name in ("pacman-replay.json", "pacman-replay-2.json"):
        host.press("f", "")
        assert read_recording(name).levels[0].end == host.mode.game.state
        assert f"pacman-tui replay {name}" in host.text()
    assert "pacman-tui play --maze ring --ghosts 2" in host.farewell
    host.press("f", "notes.txt", "y")
    assert notes.read_text() == "mine" and "not a recording" in host.notices[0]


def test_record_keeps_each_game_in_a_file_of_its_own(tmp_path):
    host = lost(PlayOptions(RING, ghosts=2, record=str(tmp_path / "game.json")))
    first = host.mode.game.state
    host.press("enter", "right")
    host.advance(0.5)
    second = host.mode.game.state
    host.close()
    assert read_recording(tmp_path / "game.json").levels[0].end == first
    assert read_recording(tmp_path / "game-2.json").levels[0].end.score == second.score
    assert "record" not in host.mode.command


def test_the_scores_of_the_earlier_rules_stay_visible():
    host = FakeHost(PlayOptions(DEFAULT))
    host.storage.add_score(ScoreKey("generated", "tree", 4, "2.5", "clear"), Score(12_340))
    host = lost(PlayOptions(DEFAULT))
    assert "Under the earlier rules:\n 1    12,340" in host.text()
    assert "Best 12,340" not in host.text()


def test_dash_is_one_key_away_and_the_threshold_decides_it():
    host = FakeHost(PlayOptions(RING))
    host.press("i", "t")
    for outcome in ("survived", "caught"):
        game = host.mode.game
        assert (game.settings.speed, game.settings.goal) == (math.inf, "survive")
        assert ("escape forever" in host.text()) == (outcome == "survived")
        while not host.mode.over:
            host.press("enter")
            host.advance(1, step=0.1)
            host.press("space")
            host.advance(2, step=0.1)
        assert game.state.outcome == outcome
        host.press("+")
    host.press("i")
    assert (host.mode.setup.speed, host.mode.setup.goal) == (SPEED, "clear")


def test_keys_change_the_game_and_the_command_follows():
    host = FakeHost(PlayOptions(SMALL))
    host.press("c")
    assert host.mode.game.settings.speed == pytest.approx(76 / 71)
    host.press("+", ">", "g", "e", "42")
    assert host.mode.command == (
        f"pacman-tui play --seed 42 --style braid --size 3x3 --ghosts {host.mode.setup.ghosts}"
        " --speed 1.5 --hunter arcade --goal survive"
    )
    assert host.storage.last_settings().spec.seed == 42
    host.press("e", "[b]")
    assert host.notices == ["A seed is a whole number, not '[b]'"]


@pytest.mark.parametrize("keys", [("left", "up"), ("a", "w"), ("h", "k")])
def test_three_sets_of_keys_steer(keys):
    host = FakeHost(PlayOptions(RING, speed=100))
    host.press(*keys)
    host.advance(0.93)
    assert host.mode.game.state.pacman == (1, 3)


@pytest.mark.parametrize("key", "qrnicg+-<>e")
def test_no_key_ends_a_game_without_asking(key):
    host = FakeHost(PlayOptions(DEFAULT))
    game = host.mode.game
    host.press("left", key)
    assert host.question and host.mode.paused
    host.press(key)
    assert host.mode.game is game and not host.closed
    host.press(key, "5" if key == "e" else "y")
    assert host.mode.game is not game


def test_frames_take_no_more_work_as_a_game_goes_on():
    """Counted in Python calls, which a busy machine does not change."""
    host = FakeHost(PlayOptions(BoardSpec(maze="corridor"), speed=1))
    host.mode.game.match.hunter = Marching()
    host.press("space")
    costs = []
    for _ in range(2):
        with cProfile.Profile() as profile:
            for _ in range(30):
                host.act(host.mode.advance, 0.1)
        costs.append(pstats.Stats(profile).total_calls)
        host.advance(200, step=0.1)
    assert host.mode.game.state.round > 3000
    assert costs[1] < 1.3 * costs[0]


def test_a_high_score_is_one_that_beats_a_game_on_any_seed():
    host = FakeHost(PlayOptions(BoardSpec(seed=3)))
    host.press("left")
    host.advance(0.1)
    host.press("e", "7")
    assert "Best 10" in host.text()
    host.press("left")
    host.advance(0.4, step=0.1)
    assert [popup.text for popup in host.scene.popups] == ["HIGH SCORE"]
    run_until(host, lambda: host.mode.over)
    assert "That beats your best" in host.text()
