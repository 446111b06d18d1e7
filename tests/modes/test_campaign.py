"""The campaign's levels, and the daily board."""

import datetime
import json
from dataclasses import replace

import pytest

from pacman_tui.maze.board import Direction
from pacman_tui.modes.campaign.levels import LEVELS, Progress
from pacman_tui.modes.daily import challenge_of, shared_line, streak
from pacman_tui.storage.campaign import STARS, LevelRecord, with_record
from pacman_tui.storage.daily import DailyResult, with_try
from tests.benchmarks.campaign import LINES, session_of, steps_on_the_clock

DIRECTIONS = {direction.name[0]: direction for direction in Direction}
DAY = datetime.date(1980, 5, 22)
RESULT = DailyResult(points=4_210, eaten=100, seconds=83, escapes=3, caught=1)


def won(level):
    game = session_of(level.challenge)
    match = game.match
    for word in json.loads(LINES.read_text())[level.name].split():
        assert len(word) <= steps_on_the_clock(match)
        for letter in word.strip("-"):
            match.step(game.facts.board.toward(match.state.pacman, DIRECTIONS[letter]))
        if not match.state.halted:
            assert not match.arrive().caught
            match.announce()
    return game


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_a_level_is_what_it_says_and_a_stored_line_wins_its_three_stars(level):
    """If a level or the hunter has changed: python -m tests.benchmarks.campaign --lines"""
    game = won(level)
    assert level.judge(game) == LevelRecord(frozenset(STARS), game.state.score)
    assert game.facts.threshold("walking") == level.threshold
    assert game.settings.ghosts == level.threshold - (level.number % 5 > 0)
    assert ("Only energizers save you" in level.line) == (level.number % 5 == 0)


def test_each_star_has_to_be_earned():
    level = LEVELS[0]
    assert level.judge(session_of(level.challenge)) == LevelRecord()
    game = won(level)
    game.deaths = 1
    assert level.judge(game).stars == {"cleared", "escapes"}
    game.match.escapes.clear()
    assert level.judge(game).stars == {"cleared"}


def test_stars_add_up_over_games_and_a_fifth_level_bars_nobody():
    progress = Progress({})
    assert (progress.is_open(1), progress.is_open(2)) == (True, False)
    progress = Progress(
        with_record(
            progress.records, LEVELS[3].name, LevelRecord(frozenset({"cleared", "escapes"}), 900)
        )
    )
    progress = Progress(
        with_record(
            progress.records, LEVELS[3].name, LevelRecord(frozenset({"cleared", "flawless"}), 70)
        )
    )
    assert (progress.stars, progress.points, progress.next_level) == (3, 900, 5)
    assert (progress.is_open(6), progress.is_open(7)) == (True, False)


def test_a_date_gives_its_own_board_for_good():
    assert challenge_of(DAY).spec.arguments() == ["--seed", "19800522"]


def test_the_result_line_is_the_best_try():
    days = with_try(with_try({}, DAY, RESULT), DAY, replace(RESULT, points=50, eaten=3))
    assert shared_line(days[DAY], DAY) == (
        "pacman-tui daily 1980-05-22: 4,210 points, cleared in 1:23, 3 late escapes,"
        " caught once, best of 2"
    )


def test_a_streak_lasts_until_a_day_is_missed():
    days = {DAY - datetime.timedelta(back): RESULT for back in (0, 1, 3)}
    assert [streak(days, DAY + datetime.timedelta(on)) for on in (-3, 0, 1, 2)] == [1, 2, 2, 0]
