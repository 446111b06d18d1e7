"""What `bags` does with too few ghosts: it wins wherever that number can, and harries elsewhere."""

from __future__ import annotations

import math
from dataclasses import replace
from random import Random

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.hunters.pursuit import Pursuit
from pacman_tui.players.hunters.sealing import Seal, find_seal
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.net.executor import PlanExecutor
from pacman_tui.strategy.net.plan import Plan, make_plan, rerooted
from pacman_tui.strategy.net.pockets import sealed_pocket
from pacman_tui.strategy.team import LARGE_BOARD, GhostMove, Team

Decision = tuple[dict[int, GhostMove], Intent]
"""The moves of the ghosts that have a post, and why. The others chase."""

_CHASE_BETWEEN_NETS = {"walking": 8, "flying": 2}
_SEAL_PATIENCE = 16


class Siege:
    """The tactics of a team below the threshold. Each round takes the first that applies.

    1. Finish Pac-Man, if he is shut in a territory that the team can clear.
    2. At a finite speed, race to the exits of such a territory.
    3. At infinite speed no race is won, so walk the tree until a bag is one ghost too large. Then
       a guard leaves its post for that bag, and the net is released and cast again elsewhere.
    4. Chase.
    """

    def __init__(
        self, facts: BoardFacts, settings: Settings, pursuit: Pursuit, random: Random
    ) -> None:
        self._facts, self._pursuit, self._random = facts, pursuit, random
        ghosts, flying = settings.ghosts, settings.rules == "flying"
        self._team = Team(settings.rules, ghosts, ghosts - flying)
        self._casts = settings.speed == math.inf and ghosts > 1
        self._nets = 0
        self._finish: PlanExecutor | None = None
        self._seal: Seal | None = None
        self._net: PlanExecutor | None = None
        self._leaver: tuple[int, Tile, Tile] | None = None
        self._patience = self._rest = 0
        self._between_nets = _CHASE_BETWEEN_NETS[settings.rules]
        if self._casts and ghosts < facts.threshold(settings.rules).upper - 1:
            # So small a net stalls before it is anywhere near him: these ghosts mostly chase.
            self._rest = self._between_nets = 5 * self._between_nets

    def release(self) -> None:
        self._finish = self._seal = self._net = self._leaver = None

    def decide(self, view: View) -> Decision:
        if self._finish is None or not self._finish.holds(view):
            facts = self._facts
            plan = sealed_pocket(facts.board, facts.links, self._team, view.ghosts, view.pacman)
            self._finish = PlanExecutor(facts.distance_cache, plan, view) if plan else None
        if self._finish is not None:
            self._seal = self._net = self._leaver = None
            moves = self._finish.advance(view)
            assert moves is not None
            return moves, self._finish.intent
        if self._rest:
            self._rest -= 1
        elif self._casts:
            return self._cast(view)
        elif view.speed != math.inf:
            return self._race(view)
        return {}, Intent("chasing")

    def _race(self, view: View) -> Decision:
        seal = self._seal
        self._patience -= 1
        if seal is None:
            seal, self._patience = find_seal(self._facts, self._team, view), _SEAL_PATIENCE
        elif view.pacman not in seal.inside or self._patience < 0 or seal.is_shut(view):
            seal, self._rest = None, 2
        moves = seal.moves(self._facts, view) if seal else {}
        if seal is None or (self._seal is None and self._jitters(view, moves)):
            self._seal = None
            return {}, Intent("chasing")
        self._seal = seal
        return moves, Intent("sealing", bag=tuple(seal.exits.values()))

    def _jitters(self, view: View, moves: dict[int, GhostMove]) -> bool:
        pursuit = self._pursuit
        return any(
            pursuit.turns_back(ghost, move.tile) and not pursuit.may_turn_back(view, ghost)
            for ghost, move in moves.items()
        )

    def _cast(self, view: View) -> Decision:
        if self._leaver is not None:
            return self._leave_gap(view)
        if self._net is None or not self._net.holds(view):
            self._net = PlanExecutor(self._facts.distance_cache, self._next_plan(), view)
        net = self._net
        moves = net.advance(view)
        if moves is not None:
            return moves, net.intent
        target = net.stage.target or view.pacman
        distances = self._facts.distance_cache.distances(target)
        ghost = min(net.posts.values(), key=lambda guard: distances[view.ghosts[guard]])
        self._leaver = ghost, view.ghosts[ghost], target
        return self._leave_gap(view)

    def _next_plan(self) -> Plan:
        facts = self._facts
        plan = facts.bags_plan(self._team.rules, self._team.ghosts)
        self._nets += 1
        if self._nets == 1 or len(facts.board.tiles) > LARGE_BOARD:
            return plan
        placement_order = rerooted(plan, self._random.randrange(len(plan.stages)), self._random)
        return make_plan(facts.links, placement_order, plan.team) or plan

    def _leave_gap(self, view: View) -> Decision:
        assert self._net is not None and self._leaver is not None
        net, (ghost, gap, target) = self._net, self._leaver
        flying = view.rules == "flying"
        moves = {g: GhostMove(view.ghosts[g], "guard", view.ghosts[g]) for g in net.posts.values()}
        tile = (
            target if flying else self._facts.distance_cache.walk(view.ghosts[ghost], target, 1)[0]
        )
        moves[ghost] = GhostMove(tile, "walk", target)
        guards = {move.tile for move in moves.values() if move.role == "guard"}
        territory = frozenset(self._facts.board.distances([view.pacman], guards))
        if tile == target:
            self.release()
            self._rest = self._between_nets
        return moves, replace(net.intent, phase="stalled", gap=gap, territory=territory)
