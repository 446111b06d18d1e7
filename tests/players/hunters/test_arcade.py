from dataclasses import replace
from itertools import groupby

from pacman_tui.game.view import View
from pacman_tui.maze.board import Direction
from pacman_tui.players.hunters.arcade import ARCADE_SPEED, tunnel_tiles
from tests.players.staging import facts_of, match_on

CORNERS = ((25, -4), (2, -4), (27, 31), (0, 31))


def haunt(match, rounds, **changes):
    """Let the ghosts move with nobody to catch. Gives each round's ghosts and intent."""
    history = []
    for _ in range(rounds):
        match.state = replace(match.state, **changes)
        ghosts = match.engine.announce(match.state, match.hunter(match.view)).announced
        match.state = replace(match.state, ghosts=ghosts, round=match.state.round + 1)
        history.append((ghosts, match.hunter.intent))
    return history


def arcade(ghosts=4, speed=1):
    return match_on("classic", "arcade", None, ghosts=ghosts, speed=speed, goal="clear", lives=3)


def test_the_default_speed_is_76_steps_to_71():
    engine = arcade(speed=ARCADE_SPEED).engine
    assert sum(map(engine.steps_in, range(71))) == 76


def test_scatter_and_chase_follow_the_timetable():
    history = haunt(arcade(), 8 * 100)
    phases = [(phase, len(list(run)) / 8) for phase, run in groupby(it.phase for _, it in history)]
    assert [seconds for _, seconds in phases] == [7, 20, 7, 20, 5, 20, 5, 16]
    assert [phase for phase, _ in phases] == ["scatter", "chasing"] * 4
    assert history[0][1].targets == CORNERS


def test_the_timetable_waits_during_a_fright_and_restarts_with_a_life():
    match = arcade()
    haunt(match, 50)
    haunt(match, 40, fright=9, frightened=(True,) * 4)
    phases = [it.phase for _, it in haunt(match, 8, fright=0, frightened=(False,) * 4)]
    assert phases == ["scatter"] * 6 + ["chasing"] * 2
    match.state = match.engine.respawn(replace(match.state, dying=True, lives=2))
    assert {it.phase for _, it in haunt(match, 56)} == {"scatter"}


def test_the_four_targets():
    match = arcade()
    haunt(match, 60)

    def targets(orange):
        ghosts = ((6, 5), (1, 1), (26, 1), orange)
        state = replace(match.state, pacman=(9, 20), heading=Direction.RIGHT, ghosts=ghosts)
        match.hunter(View(match.engine, state))
        return match.hunter.intent.targets

    assert targets(orange=(1, 20)) == ((9, 20), (13, 20), (16, 35), (9, 20))
    assert targets(orange=(2, 20))[3] == CORNERS[3]


def test_ghosts_turn_back_only_when_the_mode_changes():
    history = haunt(arcade(), 300)
    changes = [at for at in range(1, 300) if history[at][1].phase != history[at - 1][1].phase]
    for ghost in range(4):
        moves = [
            next(run) for _, run in groupby(enumerate(history), key=lambda it: it[1][0][ghost])
        ]
        tiles = [ghosts[ghost] for _, (ghosts, _) in moves]
        turns = [moves[at][0] for at in range(2, len(moves)) if tiles[at] == tiles[at - 2]]
        assert len(turns) == len(changes) == 3
        assert all(0 <= turn - change <= 1 for turn, change in zip(turns, changes, strict=True))


def test_an_energizer_turns_them_back():
    match = arcade(ghosts=1)
    (before, _), (here, _) = haunt(match, 5)[-2:]
    left = frozenset(sorted(match.state.energizers)[1:])
    after = haunt(match, 2, energizers=left, fright=9, frightened=(True,))
    assert next(ghosts for ghosts, _ in after if ghosts != here) == before


def test_ties_go_up_then_left():
    match = arcade(ghosts=1)
    haunt(match, 60)
    haunt(match, 1, away=(1,))  # eyes have no heading
    assert haunt(match, 1, away=(0,), ghosts=((6, 5),), pacman=(2, 1))[0][0] == ((6, 4),)


def test_the_tunnel_halves_their_pace():
    tunnel = tunnel_tiles(facts_of("classic").board)
    assert tunnel == {(x, 14) for x in (*range(6), *range(22, 28))}
    history = haunt(arcade(ghosts=1), 71, ghosts=((2, 14),))
    assert sum(ghosts != ((2, 14),) for ghosts, _ in history) == 38


def test_a_second_set_of_ghosts_does_not_shadow_the_first():
    history = haunt(arcade(ghosts=8), 40)
    assert all(ghosts[0] != ghosts[4] for ghosts, _ in history[:10])
