"""The hunter of the quickest capture, whose guards slide on before a bag is whole."""

from dataclasses import replace
from random import Random

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter
from pacman_tui.players.hunters.pursuit import Pursuit, flee
from pacman_tui.players.hunters.siege import Decision, Siege
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.net.executor import PlanExecutor
from pacman_tui.strategy.team import GhostMove


class BagsHunter(Hunter):
    """A net that, with enough ghosts, catches any Pac-Man within ``bound`` rounds of the start.

    It can take over any position: after an energizer, a lost life or somebody else's move it
    carries on from the smallest territory whose guards happen to be in place.
    """

    name = "bags"
    about = "A quicker net: they leave a bag before it is whole."
    has_net = promises_capture = True

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._facts, self._settings = facts, settings
        self._random = Random(seed)
        self._pursuit = Pursuit(facts.board, self._random)
        self._net: PlanExecutor | None = None
        self.bound = facts.bags_bound(settings.rules, settings.ghosts)
        too_few = self.bound is None
        self._siege = Siege(facts, settings, self._pursuit, self._random) if too_few else None

    def __call__(self, view: View) -> list[Tile]:
        everyone = range(len(view.ghosts))
        harmless = [ghost for ghost in everyone if not view.state.is_deadly(ghost)]
        if harmless:
            moves, intent = self._scatter(view, harmless)
        else:
            moves, intent = self._siege.decide(view) if self._siege else self._close_in(view)
        moves = moves | self._pursuit.moves(view, [g for g in everyone if g not in moves])
        tiles, roles, targets = zip(*(moves[ghost] for ghost in everyone), strict=True)
        self.intent = replace(intent, roles=roles, targets=targets)
        self._pursuit.notice(view, tiles)
        return list(tiles)

    def _scatter(self, view: View, harmless: list[int]) -> Decision:
        self._net = None
        if self._siege:
            self._siege.release()
        moves = {
            ghost: GhostMove(flee(view, ghost, self._random), "flee", None) for ghost in harmless
        }
        return moves, Intent("fleeing")

    def _close_in(self, view: View) -> Decision:
        if self._net is None or not self._net.holds(view):
            plan = self._facts.bags_plan(view.rules, self._settings.ghosts)
            self._net = PlanExecutor(self._facts.distance_cache, plan, view)
        moves = self._net.advance(view)
        assert moves is not None
        return moves, self._net.intent
