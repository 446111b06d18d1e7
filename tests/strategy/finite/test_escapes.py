import math
from random import Random

import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.outlook import odds
from pacman_tui.modes.preparation import ready_board
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.finite import solving, staircase
from pacman_tui.strategy.finite.problem import CoarseProblem, Limits
from pacman_tui.treewidth.bounds import Bounds
from tests.strategy.finite.reference import DATA, capture_times, known, random_board

BRAID = BoardSpec(maze=str(DATA / "small-braid.txt"))


def play(facts, settings, hunter):
    pacman = make_pacman("perfect", facts, settings)
    match = Match(Engine(facts.board, settings), make_hunter(hunter, facts, settings), pacman)
    return match.play_out().outcome, pacman


@pytest.mark.parametrize("hunter", ["bags", "chase", "optimal"])
@pytest.mark.parametrize("speed", [3, 3.5, 60])
def test_perfect_escapes_wherever_it_is_claimed(hunter, speed):
    facts, settings = BoardFacts(known("small-braid")), Settings(2, speed=speed, rounds=80)
    outcome, pacman = play(facts, settings, hunter)
    assert facts.escapes(settings) and pacman.escapes and not pacman.caveat
    assert outcome == "survived"


def test_nothing_is_claimed_one_speed_lower():
    facts, settings = BoardFacts(known("small-braid")), Settings(2, speed=2.9, rounds=5)
    _, pacman = play(facts, settings, "bags")
    assert not facts.escapes(settings) and not pacman.escapes and "evader" in pacman.caveat
    assert not facts.escapes(Settings(3, speed=999))


def test_an_escape_saved_by_solve_is_played_while_it_is_kept(monkeypatch):
    for module in solving, staircase:
        monkeypatch.setattr(module, "QUICK_SECONDS", 0)
    board, settings = known("small-braid"), Settings(2, speed=9, rounds=80)
    assert BoardFacts(board).escape(settings) is None
    assert not solving.ghosts_win(CoarseProblem(board, 2, 9, cell=99), Limits())
    outcome, pacman = play(BoardFacts(board), settings, "bags")
    assert outcome == "survived" and pacman.escapes
    next(solving.cache_directory().glob("*-haven*")).unlink()
    assert not play(BoardFacts(board), settings, "bags")[1].escapes


@pytest.mark.parametrize(("speed", "pacman"), [(2, "evader"), (3, "perfect")])
def test_watch_keeps_perfect_at_a_proved_speed(speed, pacman):
    options = WatchOptions(BRAID, ghosts=2, speed=speed, pacman="perfect")
    ready = ready_board(BRAID, resolve(options).needs)
    setup = resolve(options, ready.facts.threshold("walking"), haven=ready.haven is not None)
    assert setup.pacman == pacman


def test_where_junctions_touch_fewer_may_win_than_a_net_needs():
    facts = BoardFacts(known("touching"))
    assert (facts.analysis.walking, facts.walking) == (Bounds(2, 4), Bounds(3, 3))
    assert facts.threshold("walking") == Bounds(3, 4) and facts.bags_bound("walking", 3) is None
    assert facts.haven("walking", 3) is None
    assert "between 3 and 4" in odds(facts, Settings(3)).verdict
    assert play(facts, Settings(3, rounds=50), "optimal")[0] == "caught"
    assert play(facts, Settings(2, rounds=50), "optimal")[0] == "survived"


@pytest.mark.parametrize("seed", range(12))
def test_no_run_is_longer_than_the_top_speed(seed):
    board = random_board(Random(seed), 10)

    def longest(path):
        onward = (tile for tile in board.neighbours[path[-1]] if tile not in path)
        return max((longest([*path, tile]) for tile in onward), default=len(path) - 1)

    assert (
        max(longest([tile]) for tile in board.tiles)
        <= BoardFacts(board).analysis.junctions.longest_run
    )


def test_the_settled_haven_is_all_that_is_safe():
    board = known("touching")
    haven = BoardFacts(board).haven("walking", 2)
    for (_, pacman, team), rounds in capture_times(board, 2, math.inf).items():
        assert (pacman in haven.safe_starts(team)) == (rounds is None)
