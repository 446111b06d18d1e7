import pytest

from tests.ui.monkey import MODES, rattle


@pytest.mark.parametrize("mode", MODES)
def test_random_keys_and_resizes_raise_nothing(mode):
    assert rattle(mode, 40, seed=0)
