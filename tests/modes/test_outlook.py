import pytest

from pacman_tui.game.settings import parse_speed
from pacman_tui.modes.outlook import show_speed


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("3", "3"),
        ("1.5", "1.5"),
        ("4/3", "4/3"),
        ("76/71", "1.07"),
        ("1000", "1000"),
        ("inf", "infinite"),
    ],
)
def test_a_speed_is_shown_as_people_write_it(typed, shown):
    assert show_speed(parse_speed(typed)) == shown
