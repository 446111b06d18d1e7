from dataclasses import replace

import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.scene import Overlay
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import BagTree, Intent
from pacman_tui.ui.draw.net import Routes
from tests.ui.draw.pictures import BOARD, CROSSING, Picture, scene_with

POST = 15, 3
ABOVE = frozenset(tile for tile in BOARD.tiles if tile[1] < 3)


def picture_of(intent, ghost=CROSSING, to=None, labels=None, **fields):
    overlay = Overlay(intent, labels or {})
    return Picture(scene_with([ghost], to and [to], overlay=overlay, **fields))


def corner(picture, tile):
    return picture.at((tile[0] - 1, tile[1] - 1))[:2]


def test_a_held_junction_has_a_heavy_frame_and_an_awaited_one_a_thin_frame():
    picture = picture_of(Intent("closing", ("guard",), bag=(CROSSING, POST)))
    assert corner(picture, CROSSING) == ("┏", "bag")
    assert corner(picture, POST) == ("┌", "bag")
    assert picture.text.count("● ●") == 1


def test_a_ghost_that_only_crosses_a_junction_does_not_hold_it():
    picture = picture_of(Intent("closing", ("walk",), bag=(CROSSING,)), to=(6, 3))
    assert corner(picture, CROSSING) == ("┌", "bag")


def test_only_the_guards_of_a_quickest_plan_are_framed():
    bag = CROSSING, POST
    picture = picture_of(Intent("closing", ("guard",), bag=bag, tree=BagTree((bag,), (None,))))
    assert corner(picture, CROSSING)[1] == "bag"
    assert corner(picture, POST)[1] != "bag"


def test_the_frames_snap_shut_only_as_the_last_walker_comes_to_rest():
    def snaps(before, progress):
        moment = {"ghosts_from": (before,), "ghost_progress": progress}
        return "┃" in picture_of(Intent("closing", ("guard",)), **moment).text

    assert snaps((4, 3), 0.7)
    assert not snaps((4, 3), 0.1)
    assert not snaps(CROSSING, 0.7)


def test_the_gaps_arrows_lead_away_from_the_territory():
    picture = picture_of(Intent("open", territory=ABOVE | {POST}, gap=POST), ghost=(1, 19))
    assert "GAP" in picture.text
    assert picture.at((15, 4))[:2] == ("▼", "gap")
    assert picture.at((15, 2))[1] != "gap"


def test_a_gap_is_named_while_its_guard_still_stands_on_it():
    intent = Intent("closing", ("guard",), territory=ABOVE, gap=CROSSING, gap_state="opening")
    text = picture_of(intent).text
    assert "GAP" in text
    assert "● ●" in text
    assert "▼" not in text


def test_a_trail_hides_no_dot():
    def dots(*roles):
        intent = Intent("closing", roles, (POST,), (POST,), ABOVE)
        return picture_of(intent, to=(6, 3)).text

    assert dots("walk").count("►") > dots("chase").count("►")
    assert dots("walk").count("·") == dots("chase").count("·")


def test_a_forming_net_shades_nothing_until_it_cuts_something_off():
    def shaded(territory):
        return bool(picture_of(Intent("forming", territory=territory)).points("open-wash"))

    assert not shaded(BOARD.tiles - {CROSSING})
    assert shaded(ABOVE)


@pytest.mark.parametrize("label", ["B", "Bk"])
def test_a_guard_does_not_hide_the_name_of_its_junction(label):
    assert label in picture_of(Intent(roles=("guard",)), labels={CROSSING: label}).text


def test_a_flying_ghost_that_stays_is_framed_and_one_in_the_air_is_not():
    picture = Picture(scene_with([CROSSING, POST], [CROSSING, (1, 19)], rules="flying"))
    assert corner(picture, CROSSING) == ("┏", "bag")
    assert corner(picture, POST)[1] != "bag"
    assert corner(picture, (1, 19)) == ("┏", "pink")


def test_a_path_is_one_line_round_its_corners():
    picture = Picture(scene_with([POST], overlay=Overlay(path=[(5, 2), (5, 1), (6, 1), (7, 1)])))
    assert "┏━━━━" in picture.text
    assert picture.at((5, 2))[:2] == ("┃", "pacman")


def test_a_flash_lights_the_walls():
    scene = scene_with([CROSSING])
    assert Picture(replace(scene, flash=0.5)).at((0, 0))[1] == "good"


def test_a_walker_takes_the_route_that_is_drawn():
    choice, settings = BoardSpec(maze="classic-small").load(), Settings(4, speed=3, rounds=80)
    facts, routes = BoardFacts(choice.board, choice.analysis), Routes(choice.board)
    players = make_hunter("tree", facts, settings), make_pacman("evader", facts, settings)
    match, followed = Match(Engine(facts.board, settings), *players), 0
    while match.state.outcome is None:
        before = match.state.ghosts
        match.play_round()
        for ghost, (at, to) in enumerate(zip(before, match.state.ghosts, strict=True)):
            if at != to and match.intent.roles[ghost] in ("walk", "ahead"):
                assert routes.of(ghost, at, match.intent.targets[ghost])[1] == to
                followed += 1
    assert followed > 20
