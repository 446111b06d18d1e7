from math import inf

import pytest

from pacman_tui.modes.request import Request
from pacman_tui.modes.watch.lineup import line_up
from pacman_tui.treewidth.bounds import Bounds


@pytest.mark.parametrize(
    ("asked", "ghosts", "speed", "pacman"),
    [
        ({}, 5, 3, "evader"),
        ({}, 4, inf, "perfect"),
        ({"speed": 2}, 4, 2, "evader"),
        ({"speed": inf}, 5, inf, "perfect"),
        ({"rules": "flying"}, 5, inf, "perfect"),
        ({"pacman": "perfect"}, 5, inf, "perfect"),
        ({"pacman": "tour"}, 4, 3, "tour"),
        ({"hunter": "chase"}, 4, inf, "perfect"),
        ({"hunter": "arcade"}, 4, 76 / 71, "evader"),
        ({"hunter": "optimal"}, 2, 3, "evader"),
    ],
)
def test_defaults(asked, ghosts, speed, pacman):
    lineup = line_up(Request("watch", **asked), ghosts, Bounds(5, 5), haven=ghosts < 5)
    assert (lineup.settings.speed, lineup.pacman, lineup.caveat) == (speed, pacman, "")


@pytest.mark.parametrize(
    ("speed", "ghosts", "reason"), [(inf, 6, "too costly"), (inf, 8, "No haven"), (3, 6, "inf")]
)
def test_a_heuristic_is_never_called_perfect(speed, ghosts, reason):
    request = Request("watch", speed=speed, pacman="perfect")
    lineup = line_up(request, ghosts, Bounds(7, 9), haven=False)
    assert lineup.pacman == "evader" and reason in lineup.caveat
