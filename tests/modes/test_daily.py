"""The daily board, through the mode interface."""

import datetime
from dataclasses import replace

from pacman_tui.modes.daily import challenge_of, shared_line, streak
from pacman_tui.modes.options import DailyOptions
from pacman_tui.players.roster import make_pacman
from pacman_tui.storage.progress import DailyResult, with_try
from tests.modes.challenges import hosted, play_as, stand_still, use_released_files

DAY = datetime.date(1980, 5, 22)
RESULT = DailyResult(points=4_210, eaten=100, seconds=83, escapes=3, caught=1)


def on_day(date):
    return hosted(DailyOptions(date), challenge_of(date).spec)


def test_a_date_gives_its_own_board_for_good():
    assert challenge_of(DAY).spec.arguments() == ["--seed", "19800522"]


def test_the_board_is_cleared_by_keys_and_leaves_a_line_to_paste():
    host = on_day(DAY)
    assert "pacman-tui daily --date 1980-05-22" in host.text()
    game = host.mode.game
    play_as(host, make_pacman("guide", game.facts, game.settings))
    line = host.farewell
    assert line.startswith(f"pacman-tui daily 1980-05-22: {game.state.score:,} points, cleared in")
    assert line.endswith("first try") and "Your best game" in host.text()
    host.press("c")
    assert host.copied == line
    host.press("enter", "left")
    host.advance(0.3)
    host.close()
    assert host.farewell == line.replace("first try", "best of 2")


def test_the_result_line_is_the_best_try():
    days = with_try(with_try({}, DAY, RESULT), DAY, replace(RESULT, points=50, eaten=3))
    assert shared_line(days[DAY], DAY) == (
        "pacman-tui daily 1980-05-22: 4,210 points, cleared in 1:23, 3 late slips,"
        " caught once, best of 2"
    )


def test_every_dot_without_a_slip_is_no_clear_and_never_displaces_one():
    unfinished = replace(RESULT, points=9_000, lacks_slip=True)
    assert "100% eaten" in shared_line(unfinished, DAY) and streak(DAY, {DAY: unfinished}) == 0
    assert with_try({DAY: RESULT}, DAY, unfinished)[DAY] == replace(RESULT, tries=2)


def test_a_streak_lasts_until_a_day_is_missed_and_spans_the_change_of_rules():
    earlier = {DAY - datetime.timedelta(back): RESULT for back in (1, 3)}
    dates = (DAY + datetime.timedelta(on) for on in (-3, 0, 1, 2))
    assert [streak(date, {DAY: RESULT}, earlier) for date in dates] == [1, 2, 2, 0]


def test_a_result_under_the_earlier_rules_is_shown_and_is_not_the_score_to_beat():
    use_released_files()
    host = on_day(date := datetime.date(2026, 12, 30))
    assert "Best 0" in host.text() and "earlier rules you scored 700 points" in host.text()
    host.press("left")
    host.advance(0.3)
    stand_still(host)
    assert "Under the earlier rules: 700 points, 31% eaten" in host.text()
    assert host.storage.daily_results()[date].tries == 1 and not host.notices
