"""People share seeds. If one of these fails, put the generator back; never update the table."""

import pytest

from tests.maze.fingerprints import fingerprint, stored


@pytest.mark.parametrize(
    ("spec", "expected"),
    [pytest.param(spec, expected, id=" ".join(spec.arguments())) for spec, expected in stored()],
)
def test_a_seed_gives_the_same_board_for_good(spec, expected):
    assert fingerprint(spec) == expected
