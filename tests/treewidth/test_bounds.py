import pytest

from pacman_tui.treewidth import Bounds


def test_exact_bounds_are_ordered_as_their_number_and_others_refuse():
    assert 3 < Bounds(4, 4) <= 4 and not Bounds(4, 4) > Bounds(5, 5)
    assert 3.5 < Bounds(4, 4) < float("inf")
    with pytest.raises(ValueError, match="between 3 and 5"):
        _ = Bounds(3, 5) <= 4
