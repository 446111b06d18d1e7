"""How `watch`, `replay` and the review look on the screen."""

from dataclasses import replace

import pytest

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import ReplayOptions, WatchOptions
from tests.modes.watch.games import dawdler, ring_level, store_last_game
from tests.ui.harness import driving
from tests.ui.snapshots import assert_snapshot

sizes = pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=str)


@sizes
def test_snapshots_of_watch(size):
    with driving(WatchOptions(BoardSpec(maze="classic-small")), size=size) as game:
        for name, keys in (("net", ["down"] * 4), ("zones", ["-"])):
            game.press(*keys, "space", "space")
            if game.mode.moving:
                game.press("space")
            game.settle()
            assert_snapshot(game.app, f"watch-{name}-{size[0]}x{size[1]}")


@sizes
def test_snapshots_of_a_replay_and_its_review(size):
    store_last_game(ring_level(), dawdler())
    with driving(ReplayOptions(), size=size) as game:
        for name, keys in (("replay", ["right"] * 3 + ["left"]), ("review", [">", "v"])):
            game.press(*keys)
            game.settle()
            assert_snapshot(game.app, f"{name}-{size[0]}x{size[1]}")


def test_both_compared_games_fit_the_smallest_usual_window():
    with driving(WatchOptions(compare=True)) as game:
        game.advance(3, step=0.1)
        assert all(words in game.text() for words in ("4 ghosts", "3 ghosts", "has no guard"))
        game.press("space")
        game.settle()
        assert_snapshot(game.app, "compare-80x24")


def test_words_from_a_recording_are_shown_as_text():
    store_last_game(replace(ring_level(), title="[bold]x[/]", pacman="[red]me"), command="[/oops]")
    with driving(ReplayOptions(), size=(120, 30)) as game:
        assert all(words in game.text() for words in ("[bold]x[/]", "[red]me", "[/oops]"))


def test_a_graph_is_drawn_with_the_numbers_of_its_td_file(tmp_path):
    (path := tmp_path / "k4.td").write_text("s td 1 4 4\nb 1 1 2 3 4\n")
    with driving(WatchOptions(BoardSpec(graph="k4"), decomposition=str(path))) as game:
        board = "".join(row[:40] for row in game.text().splitlines()[1:-2])
        assert set(board) & set("1234") and not set(board) & set("ABCD")
