import math
import random
import re
from dataclasses import replace

import pytest

from pacman_tui.cli import main
from pacman_tui.errors import InputError, TooCostly
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.strategy.facts import BoardFacts
from tests.ui.harness import driving
from tests.ui.snapshots import assert_snapshot
from tests.ui.watch.games import facts_of

RING = WatchOptions(BoardSpec(maze="ring"))
CLASSIC = WatchOptions(BoardSpec(maze="classic-small"))


@pytest.fixture(autouse=True)
def studied_once(monkeypatch):
    """Planning the net is the slow part, so the app starts out knowing the classic board."""
    from pacman_tui.ui.app import PacmanApp

    facts, recall = facts_of("classic-small"), PacmanApp.recall
    for rules in ("walking", "flying"):
        facts.prepare(rules, 5)
    known = PreparedBoard(CLASSIC.spec.load(), facts, final=True)
    monkeypatch.setattr(
        PacmanApp,
        "recall",
        lambda app, spec: recall(app, spec) or (known if spec == CLASSIC.spec else None),
    )


def timeline(game):
    return game.screen.mode.viewer.playback.playhead.timeline


def test_the_thresholds_ghosts_catch_him_within_the_bound_on_screen():
    with driving(CLASSIC) as game:
        bound = game.screen.mode.board.facts.bound("walking", 5)
        assert "tree v evader" in game.text() and "5 ghosts" in game.text()
        seconds = 2.5 / 8
        assert f"Caught within {math.ceil(bound * seconds)} s" in game.text()
        game.press(*["right"] * 9)
        assert f"Caught within {math.ceil((bound - 8) * seconds)} s" in game.text()
        game.press("space", *"]]]]")
        game.advance(10, step=0.1)
        assert "Caught by" in game.text() and timeline(game).frame.before.round <= bound
        assert not game.screen.mode.moving
        game.press("space")
        assert (
            timeline(game).index == 0
            and game.screen.mode.moving
            and not game.screen.mode.viewer.paused
        )


def test_pausing_stepping_and_rewinding():
    with driving(CLASSIC) as game:
        game.advance(3)
        game.press("p")
        at, picture = timeline(game).index, game.text()
        game.advance(1)
        assert at > 0 and "paused" in picture and game.text() == picture
        game.press("right")
        game.advance(1)
        assert timeline(game).index == at + 1 and game.screen.mode.viewer.paused
        game.press("left")
        assert game.text() == picture
        game.press("down", "down", "down")
        game.advance(2)
        bag = timeline(game).frame.intent.bag
        assert (
            game.screen.mode.viewer.paused
            and timeline(game).previous.chapter != timeline(game).frame.chapter
        )
        game.press("up", "up", "down", "down")
        game.advance(2)
        assert timeline(game).frame.intent.bag == bag
        game.press("end", "right", "down")
        assert timeline(game).frame.is_capture
        game.press("home", "left", "up")
        assert timeline(game).index == 0 and game.screen.mode.viewer.paused


def test_the_marked_bag_has_the_labels_that_are_on_the_board():
    with driving(CLASSIC) as game:
        game.press("down", "down", "space", "space")
        scene, intent = game.screen.stage.board.scene, timeline(game).frame.intent
        game.settle()
        marked = next(row for row in game.text().splitlines() if re.search(r"│( \w)+ │", row))
        marked = re.search(r"│( \w)+ │", marked)[0]
        assert set(filter(str.isalpha, marked)) == {scene.overlay.labels[t] for t in intent.bag}


def test_one_ghost_fewer_brings_the_perfect_pacman_and_the_zones():
    with driving(CLASSIC) as game:
        board = game.screen.mode.board.facts.board
        game.press("-")
        assert game.screen.mode.board.facts.board == board
        assert "tree v perfect · speed inf" in game.text() and "never caught" in game.text()
        assert game.screen.stage.board.scene.overlay.zones and "The haven" in game.text()
        game.press("down", "down", "down")
        overlay = game.screen.stage.board.scene.overlay
        assert overlay.intent.territory and not overlay.zones
        game.press("z")
        assert game.screen.stage.board.scene.overlay.zones
        game.press("+")
        assert "tree v evader · speed 2.5" in game.text()


def test_a_paused_game_shows_the_cut_of_any_bag():
    with driving(CLASSIC) as game:
        tree = game.screen.mode.board.facts.tree
        game.press("t", "down", "down", "up")
        overlay = game.screen.stage.board.scene.overlay
        assert game.screen.mode.viewer.paused and timeline(game).index == 0
        assert overlay.intent.bag in [tree.bags[child] for child in tree.children[0]]
        assert len(overlay.parts) > 1 and "This bag's cut" in game.text()
        game.press("escape")
        assert "Take a bag" in game.text() and game.screen.mode.viewer.paused
        game.press("t", "space")
        assert "Take a bag" in game.text() and not game.screen.mode.viewer.paused


def test_under_bags_no_bag_is_shown_as_held():
    with driving(replace(CLASSIC, hunter="bags")) as game:
        game.press("down", "down", "down")
        overlay = game.screen.stage.board.scene.overlay
        assert overlay.intent.territory and not overlay.intent.bag and not overlay.parts
        assert "Tree of bags" not in game.text()


def test_no_escape_is_promised_at_a_finite_speed():
    with driving(replace(CLASSIC, ghosts=4, speed=8, pacman="perfect")) as game:
        text = game.text()
        assert "forever" not in text and "never" not in text and "v evader" in text
        game.press("z")
        assert not game.screen.stage.board.scene.overlay.zones and game.notices


def test_a_haven_that_is_too_costly_is_owned_up_to(monkeypatch):
    def too_costly(*_):
        raise TooCostly("too costly")

    monkeypatch.setattr(BoardFacts, "haven", too_costly)
    with driving(replace(RING, ghosts=1)) as game:
        text = game.text()
        assert "too costly" in text and "perfect" not in text and "never caught" not in text


def test_keys_change_the_game_and_the_command_follows():
    with driving(RING, size=(120, 30)) as game:
        game.press("f")
        assert game.screen.mode.setup.ghosts == 3 and "--rules flying" in game.text()
        game.press("s")
        assert game.notices and game.screen.mode.setup.speed == math.inf
        game.press("f", "s", "c", "b", "g")
        command = "--speed 3 --hunter arcade --pacman random --goal clear"
        assert f"pacman-tui watch --maze ring {command}" in game.text()
        game.press("i")
        assert "speed inf" in game.text()
        game.press("o")
        assert game.screen.stage.board.scene.overlay.intent is None


def test_a_new_seed_gives_a_new_board_at_the_same_pace():
    with driving(WatchOptions(BoardSpec(seed=1, style="braid", size=(4, 4)))) as game:
        game.press("]", "n")
        assert game.screen.mode.options.spec.seed != 1 and "2x" in game.text()


def test_the_optimal_players_play_from_their_table():
    with driving(replace(RING, hunter="optimal", pacman="optimal", speed=2)) as game:
        assert "Caught within" in game.text()
        game.press("end")
        frame = timeline(game).frame
        assert frame.is_capture and frame.before.round == frame.promise.rounds


def test_a_users_bot_that_fails_ends_the_app_with_its_name(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("def run(view):\n    return view.pacman if view.round < 2 else 1 / 0\n")
    with driving(replace(RING, pacman=f"{bot}:run")) as game, pytest.raises(InputError) as caught:
        game.advance(5)
    assert "round 2" in str(caught.value)


def test_flying_at_a_finite_speed_is_refused(capsys):
    with pytest.raises(SystemExit) as exit_:
        main(["watch", "--rules", "flying", "--speed", "3"])
    assert exit_.value.code == 2 and "the speed is inf" in capsys.readouterr().err


def test_random_keys_and_sizes_raise_nothing():
    rng = random.Random(5)
    keys = [*"p+-[]ozfsicbgr", "space", "left", "right", "up", "down", "home"]
    with driving(RING) as game:
        for turn in range(150):
            game.press(rng.choice(keys))
            game.advance(0.2, step=0.1)
            if turn % 50 == 0:
                game.resize(rng.randint(40, 130), rng.randint(12, 45))
        assert game.screen.mode.viewer.playback is not None


@pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=str)
def test_snapshots(size):
    with driving(CLASSIC, size=size) as game:
        for name, keys in (("net", ["down"] * 4), ("zones", ["-"])):
            game.press(*keys, "space", "space")
            if not game.screen.mode.viewer.paused:
                game.press("space")
            game.settle()
            assert_snapshot(game.app, f"watch-{name}-{size[0]}x{size[1]}")


def test_a_hunter_without_a_net_gets_a_legend_in_place_of_the_tree():
    with driving(RING) as game:
        assert "Tree of bags" in game.text() and "Legend" not in game.text()
        game.press("c")
        assert "Tree of bags" not in game.text() and "Legend" in game.text()
        assert not game.screen.stage.board.scene.overlay.labels


def test_in_an_open_room_only_the_junctions_in_play_are_named(tmp_path):
    room = tmp_path / "room.txt"
    room.write_text("\n".join(["#" * 18, "#P" + "." * 14 + "G#", "#" + "." * 16 + "#", "#" * 18]))
    with driving(WatchOptions(BoardSpec(maze=str(room)))) as game:
        intent = timeline(game).frame.intent
        named = set(game.screen.stage.board.scene.overlay.labels)
        assert set(intent.bag) <= named <= {*intent.bag, *intent.targets}
