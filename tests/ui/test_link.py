"""The pacing of output, on a model of a link with a bandwidth and a delay."""

import pytest

from pacman_tui.ui.driver import Link


def play(rate, round_trip, answers=True, frame=1500, seconds=10):
    """Try to send 30 frames a second. In the second half: the share sent, and the longest wait."""
    now, free_at, answer_at, waits = 0.0, 0.0, None, []
    link = Link(lambda: now)
    for tick in range(seconds * 3000):
        now = tick / 3000
        if answer_at is not None and now >= answer_at:
            answer_at = link.answered()
        size = 20 if tick == 0 else 20_000 if tick == 1000 else 0  # a greeting, and a whole screen
        if tick > 1000 and tick % 100 == 0:
            size = min(frame, max(link.room(), 0))
        if size:
            free_at = max(free_at, now) + size / rate
            if link.send(size) and answers:
                answer_at = free_at + round_trip
            if now > seconds / 2:
                waits.append((size, free_at - now))
    return sum(size for size, _ in waits) / (frame * 15 * seconds), max(w for _, w in waits)


@pytest.mark.parametrize("round_trip", [0.001, 0.05, 0.2])
def test_a_fast_link_gets_every_frame_however_far_away(round_trip):
    assert play(10_000_000, round_trip)[0] > 0.95


@pytest.mark.parametrize("round_trip", [0.001, 0.05])
@pytest.mark.parametrize("rate", [8_000, 16_000])
def test_a_slow_link_is_kept_busy_but_never_far_behind(rate, round_trip):
    share, wait = play(rate, round_trip)
    assert wait < 0.25 and share * 45_000 > rate / 2


def test_a_terminal_that_never_answers_is_taken_for_a_slow_one():
    assert play(16_000, 0, answers=False, seconds=30)[1] < 0.25
