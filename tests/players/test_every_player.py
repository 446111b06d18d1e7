"""Seeded random play: every shipped player, under every kind of settings."""

import math
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from pacman_tui.errors import InputError
from pacman_tui.players import roster
from tests.players.staging import LOOPS, match_on, room

# `optimal` plays only where a table exists, and is tested with the tables.
HUNTERS = [name for name in roster.HUNTERS if name != "optimal"]
BOTS = [name for name in roster.PACMAN_BOTS if name != "optimal"]
MAZES = [LOOPS, LOOPS, LOOPS, "ring", "corridor", room(4, 3), "####\n#PG#\n####"]


def random_game(hunter, pacman, seed):
    rng = Random(f"{hunter} {pacman} {seed}")
    rules = rng.choice(["walking", "walking", "flying"])
    return match_on(
        rng.choice(MAZES),
        hunter,
        pacman,
        seed,
        ghosts=rng.choice([1, 2, 3, 4, 9]),
        rules=rules,
        speed=math.inf if rules == "flying" else rng.choice([0.4, 1, 76 / 71, 2.5, 40, math.inf]),
        goal=rng.choice(["clear", "clear", "survive"]),
        rounds=30,
        lives=3,
        level=rng.choice([1, 5, 17]),
    )


def check_round(match):
    """Play a round, checking the rules without the engine's help."""
    board, settings, before = match.engine.board, match.engine.settings, match.state
    announced = match.announce().announced
    for ghost, (here, there) in enumerate(zip(before.ghosts, announced, strict=True)):
        assert there in board.tiles
        if settings.rules == "walking" and not before.away[ghost]:
            assert there in (here, *board.neighbours[here])
    intent = match.hunter.intent
    assert {len(intent.roles), len(intent.targets)} <= {0, settings.ghosts}
    after = match.run()
    if not after.halted:
        after = match.arrive()
    way = [before.pacman, *match.rounds[-1].steps]
    assert all(b in board.neighbours[a] for a, b in pairwise(way))
    assert len(way) - 1 < settings.speed + 1
    assert after.round == before.round + 1
    assert after.dots <= before.dots and before.dots - after.dots <= set(way)
    assert after.score >= before.score + 10 * len(before.dots - after.dots)
    deadly = {tile for ghost, tile in enumerate(after.ghosts) if after.is_deadly(ghost)}
    caught = after.dying or after.outcome == "caught"
    if after.outcome == "survived":  # he may have lost a life in the last round, but not his last
        caught = after.lives < before.lives
        assert after.lives >= 1
    if after.outcome != "cleared":
        assert caught == (after.pacman in deadly)


@pytest.mark.parametrize("hunter", HUNTERS)
def test_every_pairing_keeps_the_rules(hunter):
    seen = Counter()
    for pacman in BOTS:
        for seed in range(10):
            match = random_game(hunter, pacman, seed)
            while match.state.outcome is None:
                check_round(match)
                state = match.state
                seen.update(fright=state.fright > 0, eyes=any(state.away), lives=state.dying)
                if state.dying:
                    match.respawn()
            seen[match.state.outcome] += 1
    assert all(seen[event] for event in ("fright", "eyes", "lives", "caught", "cleared")), seen


@pytest.mark.parametrize("pacman", BOTS)
def test_a_seed_fixes_the_game(pacman):
    for hunter in HUNTERS:
        first, second = (random_game(hunter, pacman, 99) for _ in range(2))
        assert first.play_out() == second.play_out()
        assert first.rounds == second.rounds


@pytest.mark.parametrize("pacman", sorted(set(BOTS) - {"perfect"}))
def test_seeds_break_ties(pacman):
    games = set()
    for seed in range(6):
        match = match_on("classic-small", "arcade", pacman, seed, ghosts=1, speed=3, rounds=25)
        match.play_out()
        games.add(tuple(match.rounds))
    assert len(games) > 1


@pytest.mark.parametrize("hunter", ["chase", "random", "arcade"])
def test_frightened_ghosts_are_slower(hunter):
    match = match_on("classic", hunter, None, ghosts=1, speed=1, goal="clear")
    match.state = replace(match.state, ghosts=((12, 23),), frightened=(True,), fright=50)
    moves = 0
    for _ in range(12):
        moves += match.announce().announced != match.state.ghosts
        match.arrive()
    assert 7 <= moves <= 8
    assert (match.hunter.intent.phase, match.hunter.intent.roles) == ("fleeing", ("flee",))


def test_chase_catches_a_standing_pacman_by_a_shortest_way():
    match = match_on("classic", "chase", None, ghosts=1, speed=1)
    distance = len(match.engine.board.path(match.state.ghosts[0], match.state.pacman))
    while not match.state.halted:
        match.announce()
        match.arrive()
    assert match.state.round == distance


def test_names_are_checked():
    assert roster.check_hunter(" Arcade") == "arcade"
    with pytest.raises(InputError, match="no hunter is called 'bfs': choose tree"):
        roster.check_hunter("bfs")


def test_what_players_declare_is_read_without_numpy_or_a_users_script():
    code = """
import sys
from pacman_tui.players.roster import HUNTERS, hunter_class, pacman_class
kinds = {name: hunter_class(name) for name in (*HUNTERS, "missing.py:hunt")}
for trait in ("has_net", "promises_capture", "needs_table", "own_speed"):
    print(*(name for name, kind in kinds.items() if getattr(kind, trait)))
print(pacman_class("optimal").needs_table, {"numpy", "networkx"} & set(sys.modules))
"""
    said = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert said == ["tree bags", "tree bags", "optimal", "arcade", "True set()"]
