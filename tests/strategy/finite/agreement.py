"""Every short cut of `solve` against the exhaustive tables, on one small board."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, combinations_with_replacement, product
from random import Random

import pytest

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.maze.analysis import analyze
from pacman_tui.maze.board import Board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.strategy.finite import certifying
from pacman_tui.strategy.finite.certificate import (
    BrokenCertificate,
    check_certificate,
    write_certificate,
)
from pacman_tui.strategy.finite.problem import NEVER, CoarseProblem, Limits, Problem
from pacman_tui.strategy.finite.solving import ghosts_win, solve_haven
from pacman_tui.strategy.finite.staircase import settle
from pacman_tui.strategy.finite.tablebase import Tablebase
from tests.strategy.finite.reference import random_board

PLACEMENTS = 40


def ladder(width, gaps):
    """Four uprights, with a rung at each end and between the gaps."""
    rungs = list(accumulate(gaps, initial=1))
    inside = product(range(1, width + 1), range(1, rungs[-1] + 1))
    tiles = frozenset((x, y) for x, y in inside if y in rungs or x in (1, 3, width - 2, width))
    return Board(width + 2, rungs[-1] + 2, tiles, (1, 1), ((width, 1),))


def small_board(seed):
    """By turns a maze and a ragged board, where junctions touch. Every other pair is mirrored."""
    rng = Random(seed)
    if seed % 4 == 1:
        return random_board(rng, rng.randint(6, 15))
    if seed % 4 == 3:
        half = random_board(rng, rng.randint(4, 8), width=6)
        return replace(half, tiles=half.tiles | {(5 - x, y) for x, y in half.tiles})
    if seed % 4 == 2:
        return ladder(rng.randint(5, 12), rng.choice([(2,), (4,), (2, 2), (2, 3)]))
    size = rng.choice([(3, 3), (4, 3), (4, 4), (5, 3)])
    return BoardSpec(seed=seed, style="braid", size=size).load().board


def compare(seed, most_ghosts=3):
    """Counts of what was compared. Raises AssertionError at a disagreement."""
    board, rng, counts = small_board(seed), Random(seed), Counter()
    analysis = analyze(board)
    threshold, top = settle(analysis), analysis.junctions.longest_run
    for ghosts in range(1, min(threshold.upper, most_ghosts) + 1):
        for speed in sorted({1, 2, rng.randint(3, 4), rng.randint(5, 9), top}):
            problem = Problem(board, ghosts, speed)
            table = Tablebase.build(problem, lambda *_: None)
            assert ghosts_win(problem, Limits()) == table.ghosts_win
            counts["winners"] += 1
            if ghosts >= threshold.upper or (speed == top and ghosts < threshold.lower):
                assert table.ghosts_win == (ghosts >= threshold.upper)
                counts["bounds"] += 1
            _compare_havens(table, rng, counts)
            _compare_certificates(table, counts)
    return counts


def _compare_havens(table, rng, counts):
    problem = table.problem
    board, ghosts, speed = problem.board, problem.ghosts, problem.speed
    teams = [rng.choices(sorted(board.tiles), k=ghosts) for _ in range(PLACEMENTS)]
    for game in problem, *(CoarseProblem(board, ghosts, speed, cell=cell) for cell in (1, 2, 99)):
        if not ghosts_win(game, Limits()):
            haven = solve_haven(game)
            for team in teams:
                truth = {tile for tile, rounds in table.rounds(team).items() if rounds == NEVER}
                safe = haven.safe_starts(team)
                assert safe and (safe == truth if game is problem else safe <= truth)
            counts["exact havens" if game is problem else "coarse havens"] += 1


def _compare_certificates(table, counts):
    problem = table.problem
    board, ghosts, speed = problem.board, problem.ghosts, problem.speed
    if not table.ghosts_win:
        with pytest.raises(InputError, match="there is no certificate"):
            certifying.certify(problem, Limits())
        return
    found = [certifying.certify(problem, Limits())]
    with suppress(TooCostly):
        if ghosts > 1:
            found.append(certifying.certify(problem, Limits(), sparse=True))
    for moves, kind in zip(found, ("certificates", "sparse certificates"), strict=False):
        text = write_certificate(moves, "")
        assert check_certificate(text, board, ghosts, speed)
        counts[kind] += 1
        for other in Problem(board, ghosts, speed + 1), Problem(board, ghosts, math.inf):
            if not ghosts_win(other, Limits()):
                with pytest.raises(BrokenCertificate):
                    check_certificate(text, board, ghosts, other.speed)
                counts["false claims rejected"] += 1


def plain_coarse_game(game):
    """The safe stops for each placement on the cells, by trying every move until none is lost."""
    cells, stops = game.numbers, set(game.stops)
    teams = list(combinations_with_replacement(range(len(game.neighbours)), game.ghosts))
    safe = {team: {stop for stop in stops if cells[stop] not in team} for team in teams}
    changed = True
    while changed:
        changed = False
        for team in teams:
            filled = {tile for tile, cell in cells.items() if cell in team}
            for after in product(*([cell, *game.neighbours[cell]] for cell in team)):
                goals = safe[tuple(sorted(after))] - filled
                lost = safe[team].difference(game.board.distances(goals, filled, game.speed))
                safe[team] -= lost
                changed = changed or bool(lost)
    return safe
