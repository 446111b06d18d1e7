import math
from dataclasses import replace

import pytest

from pacman_tui.errors import IllegalMove, InputError
from pacman_tui.game import scoring
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings, format_speed, parse_speed
from pacman_tui.matches.match import Match
from pacman_tui.maze.formats import parse_board


def corridor(row, **settings):
    wall = "#" * len(row)
    board = parse_board(f"{wall}\n{row}\n{wall}").board
    return Match(Engine(board, Settings(row.count("G"), **settings)))


def play(match, ghosts, *steps):
    match.announce([(x, 1) for x in ghosts])
    match.run([(x, 1) for x in steps])
    return match.state if match.state.halted else match.arrive()


@pytest.mark.parametrize("gap", range(5))
@pytest.mark.parametrize("speed", [1, 2, 3])
def test_he_never_passes_through_a_ghost_head_on(gap, speed):
    match = corridor("#P" + "." * gap + "G.....#", speed=speed)
    while not match.state.halted:
        (x, _), ((ghost, _),) = match.state.pacman, match.state.ghosts
        assert x < ghost
        play(match, [ghost - 1], *range(x + 1, x + 1 + speed))
    assert match.state.outcome == "caught"


def test_a_walking_ghost_blocks_the_tile_it_leaves_and_a_flying_one_does_not():
    for rules, reach in (("walking", 2), ("flying", 6)):
        match = corridor("#P.G...#", rules=rules)
        match.announce([(4, 1)])
        assert len(match.view.reachable) == reach


def test_a_flying_ghost_that_stays_blocks():
    match = corridor("#P.G...#", rules="flying")
    match.announce([(3, 1)])
    assert match.view.reachable == {(1, 1), (2, 1)}


@pytest.mark.parametrize("tiles", [[(5, 1)], [(3, 0)], [], [(3, 1), (3, 1)]])
def test_illegal_announcements(tiles):
    with pytest.raises(IllegalMove):
        corridor("#P.G...#").announce(tiles)


def test_he_has_only_his_speed_in_steps():
    match = corridor("#P....G#", speed=2)
    with pytest.raises(IllegalMove, match="no steps left"):
        play(match, [6], 2, 3, 4)


def test_a_fractional_speed_carries_its_remainder():
    engine = corridor("#P.G#", speed=4 / 3).engine
    assert [engine.steps_in(round_) for round_ in range(6)] == [1, 1, 2, 1, 1, 2]


def test_a_tunnel_is_an_edge():
    assert play(corridor("P..G.."), [3], 5, 4).pacman == (4, 1)


def test_dots_score_and_the_last_clears_the_board():
    state = play(corridor("#P.. G#", goal="clear"), [5], 2, 3)
    assert (state.outcome, state.score) == ("cleared", 20)


def test_surviving_has_a_countdown_and_no_energizers():
    match = corridor("#Po.G#", rounds=2)
    assert play(match, [4], 2).frightened == (False,)
    assert play(match, [4]).outcome == "survived"


def test_eaten_ghosts_double_in_worth_and_come_back():
    match = corridor("#.PoGG #", goal="clear", speed=4)
    state = play(match, [4, 5], 3, 4, 5, 6)
    assert state.score == 50 + 200 + 400
    assert not any(map(state.is_deadly, (0, 1)))
    for _ in range(10):
        state = play(match, [x for x, _ in state.ghosts])
    assert all(map(state.is_deadly, (0, 1)))


def test_a_deadly_ghost_outweighs_an_edible_one_on_its_tile():
    match = corridor("#.PGG#", goal="clear", speed=1)
    match.state = replace(match.state, ghosts=((3, 1),) * 2, frightened=(True, False), fright=5)
    state = play(match, [3, 3], 3)
    assert (state.outcome, state.score) == ("caught", 0)


def test_fright_lasts_the_arcade_s_seconds():
    match = corridor("#.Po  G#", goal="clear", speed=2)
    state = play(match, [6], 3)
    while state.frightened[0]:
        state = play(match, [6])
    assert state.round == 6 * scoring.TILES_PER_SECOND / 2


def test_a_lost_life_keeps_the_dots_eaten():
    match = corridor("#.P.G#", goal="clear", lives=2)
    assert play(match, [3], 3).dying
    state = match.respawn()
    assert (state.lives, state.pacman, state.ghosts) == (1, (2, 1), ((4, 1),))
    assert state.dots == {(1, 1)}


def test_one_extra_life():
    match = corridor("#P...G#", goal="clear", score=scoring.EXTRA_LIFE_AT - 10)
    assert play(match, [5], 2, 3).lives == 2


def test_fruit_appears_at_his_start_and_scores():
    match = corridor("#P" + "." * 10 + "G#", goal="clear", level=2)
    assert play(match, [12], 2, 3).fruit
    assert play(match, [12], 2, 1).score == 20 + 300


@pytest.mark.parametrize("text", ["3", "1.5", "4/3", "76/71", "inf", "0.01", "1000000"])
def test_a_speed_is_shown_as_it_was_typed(text):
    assert format_speed(parse_speed(text)) == text


@pytest.mark.parametrize("text", ["0", "-1", "nan", "fast", "1/0", "", "-inf"])
def test_bad_speeds(text):
    with pytest.raises(InputError):
        parse_speed(text)


@pytest.mark.parametrize(
    "fields", [{"ghosts": 0}, {"rounds": 0}, {"speed": math.nan}, {"rules": "flying", "speed": 3}]
)
def test_bad_settings(fields):
    with pytest.raises(InputError):
        Settings(**{"ghosts": 1, **fields})
