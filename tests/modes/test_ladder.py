"""The ladder, with its six rungs and on one board, through the mode interface."""

import math
import random
import shlex

import pytest

from pacman_tui.cli import main
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.ladder import SIX_RUNGS
from pacman_tui.modes.options import LadderOptions
from pacman_tui.storage.scores import Score, ScoreKey
from pacman_tui.strategy.finite.problem import Problem
from pacman_tui.strategy.finite.solving import solve_haven
from tests.benchmarks.ladder import bot_for
from tests.modes.challenges import hosted, play_as, play_round, stand_still, use_released_files
from tests.modes.host import FakeHost
from tests.modes.test_every_mode import random_keys

RING = BoardSpec(maze="ring")
PILLARS = "#########\n#G......#\n#.##.##.#\n#.......#\n#.##.##.#\n#......P#\n#########"


def on_rung(number=None):
    return hosted(LadderOptions(start=number), *{rung.spec for rung in SIX_RUNGS})


@pytest.mark.parametrize("number", [1, 3, 5])
def test_the_escape_is_proved_for_the_very_game_that_is_played(number):
    """The haven is a fixed point of the whole game, so it holds against any ghosts.

    They hurry only once capture is certain, which it never is in the haven.
    """
    game = on_rung(number).mode.game
    facts, settings, start = game.facts, game.settings, game.state
    if settings.speed == math.inf:
        haven = facts.escape(settings)
    else:
        haven = solve_haven(Problem(facts.board, settings.ghosts, settings.speed))
    assert start.pacman in haven.safe_starts(start.ghosts)
    assert len(set(start.ghosts)) == settings.ghosts and not start.energizers | start.dark
    assert facts.threshold("walking") == facts.analysis.flying == settings.ghosts + 1


def test_the_six_rungs_are_climbed_by_keys_and_progress_is_kept():
    host = on_rung()
    for number, rung in enumerate(SIX_RUNGS, 1):
        assert f"Rung {number} of 6" in host.text() and rung.task in host.text()
        game = host.mode.game
        play_as(host, bot_for(rung, game))
        assert "You passed!" in host.text() and ("forever" in host.text()) != rung.enough
        if rung.enough:
            assert game.state.caught and not game.match.escapes
        assert on_rung().mode.number == number % 6 + 1
        host.press("enter")
    assert f"Best {game.state.round - 1} rounds" in host.text()
    assert on_rung().mode.passed == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("held", ["space", "up", "down", "left", "right"])
@pytest.mark.parametrize("number", range(1, 7))
def test_no_rung_is_passed_by_waiting_or_by_holding_one_key(number, held):
    """Dash stands still without Space, so there it is tapped as well."""
    host = on_rung(number)
    mode = host.mode
    while not mode.over:
        for key in (held, "space") if mode.game.dash else (held,):
            host.clock += 3
            mode.handle(key)
            host.advance(0.3, 0.3)
    assert not mode.passed and "caught too soon" in host.text()


def test_the_verdict_stands_still_and_no_slip_is_said_to_pay():
    host = on_rung(1)
    game, bot = host.mode.game, bot_for(SIX_RUNGS[0], host.mode.game)
    verdict = host.page.panel[0]
    while game.phase in ("waiting", "playing"):
        tiles = [game.state.pacman, *bot(game.match.view)]
        play_round(host, map(game.facts.board.direction, tiles, tiles[1:]))
        shown = [host.text(), *(popup.text for popup in host.scene.popups)]
        assert not any(word in " ".join(shown) for word in ("point", "pay", "SLIP 5", "dot"))
    host.advance(5, 1)
    assert host.mode.over and host.page.panel[0] == verdict


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("number", [1, 2])
def test_a_pass_is_stored_however_the_game_ends(number, seed):
    host, rung = on_rung(number), SIX_RUNGS[number - 1]
    game, bot = host.mode.game, bot_for(rung, host.mode.game)
    while not rung.is_passed(game):
        tiles = [game.state.pacman, *bot(game.match.view)]
        play_round(host, map(game.facts.board.direction, tiles, tiles[1:]))
    list(random_keys(host, random.Random(seed), seed * 4))
    assert number in on_rung().mode.passed


def test_any_rung_can_be_skipped_but_a_game_is_not_given_up_unasked():
    host = on_rung(2)
    host.press("-", "-", "space", "+")
    assert host.question and "Rung 1 of 6" in host.text()
    host.press("y")
    assert "pacman-tui ladder --start 2" in host.text() and not host.mode.passed
    host.press("escape")
    assert host.left and host.mode.choices_to_offer is None


def test_progress_under_the_earlier_rules_is_kept_and_its_best_is_shown_apart():
    use_released_files()
    host = on_rung()
    assert (host.mode.number, host.mode.passed) == (2, {1}) and not host.notices
    host.storage.add_score(ScoreKey("ladder", "tree", 5, "inf", "survive"), Score(88, rounds=88))
    stand_still(host := on_rung(6))
    lasted = host.mode.game.state.round - 1
    assert f"Best {lasted} rounds · 88 under the earlier rules" in host.text()


def follow_the_hint(host):
    """Wait; and when the wait stops, do as the caption says."""
    while not host.mode.over:
        runs = "Enter runs" in host.text()
        host.press("enter" if runs else "space")
        host.advance(0.7 if runs else 0.2, step=0.1)
    return host.mode.game.state.outcome


def test_one_board_is_climbed_by_keys_and_the_net_is_shown(tmp_path):
    (board := tmp_path / "pillars.txt").write_text(PILLARS)
    host = FakeHost(options := LadderOptions(BoardSpec(maze=str(board))))
    top = host.mode.board.facts.threshold("walking").upper
    assert top >= 3
    host.press("t")
    for rung in range(1, top):
        assert f"Rung {rung} of {top}" in host.text() and host.scene.overlay.haven
        assert host.mode.game.settings.ghosts == rung and host.mode.game.settings.rounds >= 120
        assert follow_the_hint(host) == "survived"
        host.press("enter")
    assert follow_the_hint(host) == "caught"
    assert host.visited[0].net and "Nobody can pass this rung" in host.text()
    host = FakeHost(options)
    assert f"Rung {top} of {top}" in host.text(), "progress is kept"
    host.press("-")
    assert host.mode.game.settings.ghosts == top - 1


def play_duel(host):
    duel = host.mode.duel.duel
    while not duel.over:
        host.press("t", "enter")
        host.advance(3, step=0.5)


def test_duel_rungs_go_by_the_flying_threshold():
    host = FakeHost(LadderOptions(RING))
    host.press("i")
    assert "--rungs duel" in host.text()
    for rung in (1, 2, 3):
        assert f"Rung {rung} of 3" in host.text()
        play_duel(host)
        host.press("enter")
    assert host.visited[0].net and host.mode.passed == {1, 2}
    host.press("i")
    assert "Rung 1 of 2" in host.text(), "each kind of ladder has its own progress"


def test_a_duel_that_is_won_counts_if_the_window_closes():
    play_duel(host := FakeHost(LadderOptions(RING, "duel")))
    host.close()
    assert FakeHost(LadderOptions(RING, "duel")).mode.passed == {1}


def test_real_time_rungs_show_no_haven():
    host = FakeHost(LadderOptions(RING, "realtime"))
    host.press("t", "space")
    assert not host.scene.overlay.haven
    stand_still(host)
    host.press("enter")
    assert (host.mode.number, host.mode.game.phase) == (1, "waiting")


@pytest.mark.parametrize(
    "options",
    [LadderOptions(), LadderOptions(start=3), LadderOptions(rungs="dash"), LadderOptions(RING)],
)
def test_a_board_or_a_kind_of_rung_asks_for_the_ladder_on_one_board(options, monkeypatch):
    launched = []
    monkeypatch.setattr("pacman_tui.cli.challenges.launch", lambda it, *_: launched.append(it))
    main(shlex.split(options.command())[1:])
    assert launched == [options]
    assert options.on_one_board == (options not in (LadderOptions(), LadderOptions(start=3)))
