"""The perfect players, for ghosts and for Pac-Man, which look their moves up in a solved table.

The table gives the rounds to capture from every position. It knows nothing of dots or energizers,
so where it proves nothing, or favours no move, the players fall back on heuristics.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random
from typing import TYPE_CHECKING

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter, PacmanBot
from pacman_tui.players.bots.evader import Evader
from pacman_tui.players.bots.perfect import steps_toward
from pacman_tui.players.hunters.pursuit import Pursuit, chase_intent, flee
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.finite.problem import NEVER, Limits, Problem
from pacman_tui.strategy.finite.solving import QUICK_SECONDS, known_table, solve_table

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.tablebase import Tablebase

_PATIENCE = 4
"""How many times its estimated time a table may take to build, before it is given up."""


class OptimalHunter(Hunter):
    """Catches Pac-Man in the fewest rounds that can be forced. While he is safe, it chases him."""

    name = "optimal"
    about = "Perfect play from a solved table: for a few ghosts on a small board."
    needs_table = True

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._table = _table_for(facts, settings)
        self._random = Random(f"optimal hunter {seed}")
        self._pursuit = Pursuit(facts.board, self._random)
        if self._table.ghosts_win:
            self.bound = max(self._table.rounds(facts.board.ghost_starts(settings.ghosts)).values())

    def __call__(self, view: View) -> Sequence[Tile]:
        everyone = range(len(view.ghosts))
        deadly = [ghost for ghost in everyone if view.state.is_deadly(ghost)]
        rounds = self._table.rounds(view.ghosts, view.round)[view.pacman]
        if len(deadly) < len(everyone):
            rounds = NEVER
        if view.round == 0 and self.bound is not None:
            self.bound = max(self.bound, rounds)
        tiles = self._chase(view, deadly) if rounds == NEVER else self._close_in(view)
        intent = chase_intent(view, [view.pacman] * len(tiles))
        self.intent = replace(intent, rounds_left=None if rounds == NEVER else rounds)
        self._pursuit.notice(view, tiles)
        return tiles

    def _close_in(self, view: View) -> Sequence[Tile]:
        """The ghosts' next tiles for the quickest capture. Ties go to tiles nearer to Pac-Man."""
        table, board = self._table, view.board
        reach = [table.problem.numbers[tile] for tile in view.engine.reachable(view.state)]
        distances = board.distances([view.pacman])
        moves = product(*((tile, *board.neighbours[tile]) for tile in view.ghosts))
        teams = {tuple(sorted(team)): team for team in moves}.values()

        def cost(team: tuple[Tile, ...]) -> tuple[int, int, float]:
            rounds = int(table.row(team, view.round + 1)[reach].max())
            return rounds, sum(distances[tile] for tile in team), self._random.random()

        return min(teams, key=cost)

    def _chase(self, view: View, deadly: list[int]) -> Sequence[Tile]:
        moves = self._pursuit.moves(view, deadly)
        return [
            moves[ghost].tile if ghost in moves else flee(view, ghost, self._random)
            for ghost in range(len(view.ghosts))
        ]


class OptimalPacman(PacmanBot):
    """A Pac-Man who is never caught from a safe position, and holds out longest from a lost one.

    Among equally good moves he follows `Evader`, so he eats. While safe he leaves frightened ghosts
    alone, for an eaten one comes back where the table does not expect it. Once lost, he prefers an
    energizer or the last dot to a few more rounds.
    """

    name = "optimal"
    needs_table = only_flees = True

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._table = _table_for(facts, settings)
        self._evader = Evader(facts, settings, seed)
        self.escapes = not self._table.ghosts_win

    def choose_start(self, view: View) -> Tile:
        rounds = self._table.rounds(view.ghosts)
        return max(view.board.distances([view.pacman]), key=rounds.__getitem__)

    def __call__(self, view: View) -> list[Tile]:
        board, wish = view.board, self._evader(view)
        rounds = self._table.rounds(view.announced, view.round + 1)
        reach = board.distances([view.pacman], view.ghosts, view.state.steps)
        best = max(rounds[tile] for tile in reach)
        self.escapes = best == NEVER and not any(view.eaten)
        if not self.escapes:
            if any(view.eaten) or any(view.frightened) or self._ends_the_chase(view, wish):
                return wish
            if steps := self._to_energizer(view):
                return steps
        return steps_toward(view, wish, {tile for tile in reach if rounds[tile] == best}, reach)

    def _ends_the_chase(self, view: View, steps: Sequence[Tile]) -> bool:
        state = view.engine.run(view.state, steps)
        return state.outcome == "cleared" or state.fright > 1

    def _to_energizer(self, view: View) -> list[Tile]:
        """This round's steps towards an energizer that Pac-Man is sure to reach first, if any."""
        state, board = view.state, view.board
        ghosts = board.distances(view.announced)
        blockers = view.engine.blockers(state)
        for energizer in sorted(view.energizers):
            path = board.path(view.pacman, energizer, blockers) or []
            now = path[: state.steps]
            pace = min(view.speed, len(board.tiles))
            in_time = all(
                ghosts[tile] > (step + 1) / pace + 1 for step, tile in enumerate(path[len(now) :])
            )
            ends_clear = now == path or (now or [view.pacman])[-1] not in view.announced
            if path and in_time and ends_clear:
                return now
        return []


def _table_for(facts: BoardFacts, settings: Settings) -> Tablebase:
    if settings.rules != "walking":
        raise InputError("the optimal players know only walking ghosts: try bags and perfect")
    problem = Problem(facts.board, settings.ghosts, settings.speed)
    if table := known_table(problem):
        return table
    limits = Limits(_PATIENCE * QUICK_SECONDS)
    if problem.memory(table=True) > limits.memory:
        raise TooCostly(
            f"optimal needs a table, and that for {problem} would not fit in memory: try fewer"
            " ghosts or a smaller board"
        )
    if problem.seconds() <= QUICK_SECONDS:
        with suppress(TooCostly):
            return solve_table(problem, limits)
    raise TooCostly(
        f"optimal needs a table for {problem} on this board: first save one with the solve command"
    )
