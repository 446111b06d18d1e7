import random

import pytest

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Direction
from pacman_tui.modes.move_inputs import FlightInput, RunInput, StepInput, nearest_toward
from tests.modes.activities import at, facts_of

UP, LEFT, DOWN, RIGHT = Direction


def position(pacman, ghosts, announced=None, **settings):
    settings.setdefault("rules", "flying")
    engine = Engine(facts_of("yard").board, Settings(len(ghosts), **settings))
    state = engine.start(*at(pacman), at(ghosts))
    return engine, engine.announce(state, at(announced)) if announced else state


def flight(pacman, ghosts):
    return FlightInput(*position(pacman, ghosts), at("ABCDEFGH"))


def by_arrows(start, steer):
    found, queue = {start}, [start]
    for tile in queue:
        queue += (new := {steer(tile, way) for way in Direction} - found)
        found |= new
    return found


def test_an_arrow_runs_him_to_the_next_junction_and_shift_one_tile():
    entry = RunInput(*position("C", "A", "A"))
    entry.steer(RIGHT)
    assert (entry.spot,) == at("D")
    entry.steer(RIGHT, fine=True)
    assert entry.move == ((5, 5), (6, 5), (7, 5), (8, 5))


def test_a_guard_stops_him_and_a_ghost_in_the_air_does_not():
    guarded, lifted = RunInput(*position("C", "D", "D")), RunInput(*position("C", "D", "A"))
    for entry in (guarded, lifted):
        entry.steer(RIGHT)
    assert guarded.spot == (6, 5)
    assert (lifted.spot,) == at("D")
    assert not guarded.point(*at("D"))


def test_plain_arrows_reach_every_part_that_the_landing_will_leave():
    board, dice = facts_of("classic-small").board, random.Random(1)
    engine = Engine(board, Settings(6, "flying"))
    for _ in range(25):
        pacman = dice.choice(sorted(board.tiles))
        near = list(board.distances([pacman], limit=7))[1:]
        state = engine.start(pacman, dice.sample(near, 6))
        state = engine.announce(state, (*state.ghosts[:2], *dice.sample(near, 4)))
        entry = RunInput(engine, state)

        def steer(tile, way, entry=entry):
            entry.point(tile)
            entry.steer(way)
            return entry.spot

        stops = by_arrows(pacman, steer) - entry.landings
        assert entry.reachable - entry.landings <= board.distances(stops, entry.landings).keys()


def test_at_a_finite_speed_he_keeps_within_his_steps():
    entry = RunInput(*position("C", "A", "A", rules="walking", speed=2))
    for _ in range(5):
        entry.steer(RIGHT)
    assert entry.move == ((5, 5), (6, 5))


@pytest.mark.parametrize("place", ["ring", "yard", "classic-small", "classic"])
def test_the_cursor_can_jump_to_every_junction(place):
    junctions = facts_of(place).analysis.junctions.vertices
    reached = by_arrows(junctions[0], lambda tile, way: nearest_toward(tile, way, junctions))
    assert reached == set(junctions)


def test_spare_ghosts_are_sent_before_guards():
    entry = flight("E", "ADGH")
    assert entry.guards == [0, 1, 3]
    entry.point(*at("F"))
    assert entry.move == at("ADFH")
    assert entry.deserters == []
    entry.pick()
    assert not entry.changed


def test_a_guard_that_is_sent_is_a_deserter():
    entry = flight("E", "ADGH")
    entry.point(*at("D"))
    entry.point(*at("F"))
    assert entry.move == at("AFGH")
    assert entry.deserters == [1]


def test_of_two_ghosts_on_a_tile_one_is_spare():
    entry = flight("E", "ADHH")
    assert (entry.guards, entry.selected) == ([0, 1, 2], 3)


def test_a_walking_ghost_takes_one_step_and_the_opposite_arrow_takes_it_back():
    entry = StepInput(*position("C", "AH", rules="walking", speed=1))
    entry.steer(UP)
    assert not entry.changed
    entry.steer(DOWN)
    entry.steer(DOWN)
    assert entry.move == ((7, 2), (10, 9))
    entry.steer(UP)
    assert not entry.changed
    assert entry.point((10, 8))
    assert (entry.selected, entry.move) == (1, ((7, 1), (10, 8)))
    assert not entry.point(*at("B"))
