import pytest

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import LadderOptions, PlayOptions
from tests.ui.harness import driving
from tests.ui.snapshots import assert_snapshot


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
@pytest.mark.parametrize(("mode", "keys"), [("play", ["left"]), ("ladder", ["t", "up", "space"])])
def test_the_screen_in_play(mode, keys, size):
    with driving(
        {"play": PlayOptions, "ladder": LadderOptions}[mode](BoardSpec(maze="ring")), size
    ) as game:
        for key in keys:
            game.press(key)
            game.advance(0.3)
        game.settle()
        game.call(assert_snapshot, game.app, f"{mode}-{size[0]}x{size[1]}")
