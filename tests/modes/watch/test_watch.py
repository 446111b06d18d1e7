import math
import random
import re
from dataclasses import replace

import pytest

from pacman_tui.cli import main
from pacman_tui.errors import InputError, TooCostly
from pacman_tui.game.settings import SPEED
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.page import Bags, Zones
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import haven_reason
from tests.modes.host import FakeHost
from tests.modes.watch.games import facts_of, play_to_the_end

RING = WatchOptions(BoardSpec(maze="ring"))
CLASSIC = WatchOptions(BoardSpec(maze="classic-small"))
INTERNAL_NAMES = re.compile(r"\b(evader|inf|perfect|tree v)\b")


def classic(**options):
    """Planning the net is the slow part, so the host starts out knowing the board."""
    known = PreparedBoard(CLASSIC.spec.load(), facts_of("classic-small"), final=True)
    return FakeHost(replace(CLASSIC, **options), boards=[known])


def timeline(host):
    return host.mode.viewer.playhead.timeline


def test_the_thresholds_ghosts_catch_him_within_the_bound_on_screen():
    host, bound = classic(), facts_of("classic-small").bound("walking", 5)
    assert f"5 ghosts, and Pac-Man at speed {SPEED}" in host.text()
    assert "a net with no gap takes 5 ghosts. These are 5" in host.text()
    assert f"Caught within {bound} rounds" in host.text()
    play_to_the_end(host)
    assert "catches Pac-Man" in host.text() and host.scene.state.round <= bound
    host.press("space")
    assert timeline(host).index == 0 and host.mode.moving


def test_pausing_stepping_and_rewinding():
    host = classic()
    host.advance(3)
    host.press("p")
    at, picture = timeline(host).index, (host.text(), host.scene)
    host.advance(1)
    assert at > 0 and "paused" in host.text() and (host.text(), host.scene) == picture
    host.press("right")
    host.advance(1)
    assert timeline(host).index == at + 1 and not host.mode.moving
    host.press("left")
    assert host.text() == picture[0]
    host.press("down", "down", "down")
    host.advance(2)
    bag = timeline(host).frame.intent.bag
    assert not host.mode.moving and timeline(host).previous.chapter != timeline(host).frame.chapter
    host.press("up", "up", "down", "down")
    host.advance(2)
    assert timeline(host).frame.intent.bag == bag
    host.press("end", "right", "down")
    assert host.scene.state.caught
    host.press("home", "left", "up")
    assert timeline(host).index == 0 and not host.mode.moving


def test_only_the_bags_junctions_have_letters_until_a_key_shows_all():
    host = classic()
    host.press("down", "down", "down")
    bags = host.section(Bags)
    assert set(host.scene.overlay.labels) == set(bags.tree.bags[bags.node])
    host.press("a")
    assert host.scene.overlay.labels == facts_of("classic-small").analysis.junctions.labels


def test_one_ghost_fewer_brings_an_infinitely_fast_pacman_and_the_zones():
    host = classic()
    host.press("-")
    assert "4 ghosts, and an infinitely fast Pac-Man" in host.text()
    assert "escape them forever" in host.text() and not INTERNAL_NAMES.search(host.text())
    assert host.scene.overlay.zones and haven_reason(4, host.section(Zones).haven) in host.text()
    host.press("down", "down", "down")
    assert host.scene.overlay.intent.territory and not host.scene.overlay.zones
    host.press("z")
    assert host.scene.overlay.zones and len(host.footer) <= 6
    host.press("+")
    assert f"speed {SPEED}" in host.text() and not host.scene.overlay.zones


def test_a_paused_game_shows_the_cut_of_any_bag():
    host, tree = classic(), facts_of("classic-small").tree
    assert not host.scene.overlay.parts
    host.press("t", "down", "down", "up")
    assert not host.mode.moving and timeline(host).index == 0
    assert host.scene.overlay.intent.bag in [tree.bags[child] for child in tree.children[0]]
    assert host.scene.overlay.parts and "This bag's cut" in host.text()
    host.press("escape")
    assert "They take a bag" in host.text() and not host.mode.moving and not host.left
    host.press("t", "space")
    assert "They take a bag" in host.text() and host.mode.moving


def test_a_hunter_that_does_not_walk_the_tree_is_shown_holding_no_bag():
    host = classic(hunter="bags")
    host.press("down", "down", "down")
    overlay = host.scene.overlay
    assert overlay.intent.territory and not overlay.intent.bag and not overlay.labels
    assert host.section(Bags) is None


def test_no_escape_is_promised_at_a_finite_speed():
    host = classic(ghosts=4, speed=8, pacman="perfect")
    assert "forever" not in host.text() and "No escape is proved" in host.text()
    host.press("z")
    assert not host.scene.overlay.zones and host.notices


def test_a_haven_that_is_too_costly_is_owned_up_to(monkeypatch):
    def too_costly(*_):
        raise TooCostly("too costly")

    monkeypatch.setattr(BoardFacts, "haven", too_costly)
    text = FakeHost(replace(RING, ghosts=1)).text()
    assert "too costly" in text and "escape them" not in text


def test_keys_change_the_game_and_the_command_follows():
    host = FakeHost(RING)
    host.press("f")
    assert "3 flying ghosts" in host.text() and "--rules flying" in host.text()
    host.press("s")
    assert host.notices and host.mode.setup.speed == math.inf
    host.press("f", "s", "g")
    assert "--maze ring --speed 3 --goal clear" in host.text()


@pytest.mark.parametrize("ghosts", [4, 5])
def test_clearing_has_the_rules_of_play(ghosts):
    host = classic(goal="clear", ghosts=ghosts)
    assert host.scene.state.dark and not host.scene.state.energizers
    host.press("end")
    assert bool(host.scene.state.slips) == (ghosts == 4)


def test_a_new_seed_gives_a_new_board_at_the_same_pace():
    host = FakeHost(WatchOptions(BoardSpec(seed=1, style="braid", size=(4, 4))))
    host.press("]", "n")
    assert host.mode.options.spec.seed != 1 and "2x" in host.text()


def test_the_optimal_players_take_just_the_rounds_promised():
    host = FakeHost(replace(RING, hunter="optimal", pacman="optimal", speed=2))
    rounds = int(re.search(r"Caught within (\d+)", host.text())[1])
    host.press("end")
    assert host.scene.state.caught and host.scene.state.round == rounds


def test_a_users_bot_that_fails_is_refused_with_its_round(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("def run(view):\n    return view.pacman if view.round < 2 else 1 / 0\n")
    host = FakeHost(replace(RING, pacman=f"{bot}:run"))
    with pytest.raises(InputError, match="round 2"):
        host.advance(5)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("--rules flying --speed 3", "the speed is inf"), ("--compare --ghosts 3", "drop --ghosts")],
)
def test_flags_that_contradict_each_other_are_refused(arguments, words, capsys):
    with pytest.raises(SystemExit) as exit_:
        main(["watch", *arguments.split()])
    assert exit_.value.code == 2 and words in capsys.readouterr().err


def test_random_keys_raise_nothing_and_keep_the_footer_short():
    dice, host = random.Random(5), FakeHost(RING)
    keys = [*"p+-[]aozfsgrtm", "space", "left", "right", "up", "down", "home"]
    for _ in range(300):
        host.press(dice.choice(keys))
        host.advance(0.2, step=0.1)
        assert len(host.footer) <= 6
