"""The `bags` hunter, which moves the ghosts for a quick capture, and its tactics with too few.

*Guards* are ghosts that stand still to shut Pac-Man into a part of the board, his *territory*. A
*pocket* is a territory in which even a small team can catch him.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from random import Random

from pacman_tui.game.settings import Settings
from pacman_tui.game.state import territory_of
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter
from pacman_tui.players.hunters.pursuit import Pursuit, flee
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.net.executor import PlanExecutor
from pacman_tui.strategy.net.plan import Plan, make_plan, rerooted
from pacman_tui.strategy.net.pockets import pocket_plan, sealed_pocket
from pacman_tui.strategy.team import LARGE_BOARD, GhostMove, Team

Decision = tuple[dict[int, GhostMove], Intent]
"""The moves, by ghost, of those that have a job, and the reasons. The other ghosts chase."""

_CHASE_BETWEEN_NETS = {"walking": 8, "flying": 2}
_SEAL_PATIENCE = 16
_MOST_JUNCTIONS = 24
_LATENESS = 2
"""How many rounds later than Pac-Man a ghost may reach a pocket's exit: he seldom runs at once."""


class BagsHunter(Hunter):
    """A hunter that, with enough ghosts, catches any Pac-Man within ``bound`` rounds of the start.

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
            moves, intent = self._flee(view, harmless)
        else:
            moves, intent = self._siege.decide(view) if self._siege else self._close_in(view)
        moves = moves | self._pursuit.moves(view, [g for g in everyone if g not in moves])
        tiles, roles, targets = zip(*(moves[ghost] for ghost in everyone), strict=True)
        self.intent = replace(intent, roles=roles, targets=targets)
        self._pursuit.notice(view, tiles)
        return list(tiles)

    def _flee(self, view: View, harmless: list[int]) -> Decision:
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


class Siege:
    """The tactics of too few ghosts to force a capture. Each round takes the first that applies.

    1. Catch Pac-Man, if he is shut in a *pocket*: a part of the board that the team can clear.
    2. At a finite speed, race to the exits of a pocket.
    3. At infinite speed no race is won, so follow a full team's plan until it needs one ghost more.
       Then a guard leaves its post to fill in, and the ghosts begin again elsewhere.
    4. Chase.
    """

    def __init__(
        self, facts: BoardFacts, settings: Settings, pursuit: Pursuit, random: Random
    ) -> None:
        self._facts, self._pursuit, self._random = facts, pursuit, random
        ghosts, flying = settings.ghosts, settings.rules == "flying"
        self._team = Team(settings.rules, ghosts, ghosts - flying)
        self._follows_plans = settings.speed == math.inf and ghosts > 1
        self._nets = 0
        self._finish: PlanExecutor | None = None
        self._seal: Seal | None = None
        self._net: PlanExecutor | None = None
        self._leaver: tuple[int, Tile, Tile] | None = None
        self._patience = self._rest = 0
        self._between_nets = _CHASE_BETWEEN_NETS[settings.rules]
        if self._follows_plans and ghosts < facts.threshold(settings.rules).upper - 1:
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
        elif self._follows_plans:
            return self._follow_plan(view)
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
        if seal is None or (self._seal is None and self._would_zigzag(view, moves)):
            self._seal = None
            return {}, Intent("chasing")
        self._seal = seal
        return moves, Intent("sealing", bag=tuple(seal.exits.values()))

    def _would_zigzag(self, view: View, moves: dict[int, GhostMove]) -> bool:
        pursuit = self._pursuit
        return any(
            pursuit.turns_back(ghost, move.tile) and not pursuit.may_turn_back(view, ghost)
            for ghost, move in moves.items()
        )

    def _follow_plan(self, view: View) -> Decision:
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
        territory = territory_of(self._facts.board, view.pacman, guards)
        if tile == target:
            self.release()
            self._rest = self._between_nets
        return moves, replace(net.intent, phase="stalled", gap=gap, territory=territory)


@dataclass(frozen=True)
class Seal:
    """A pocket round Pac-Man, as its tiles, and the ghost that is sent to close each exit."""

    inside: frozenset[Tile]
    exits: dict[int, Tile]
    """The junction that each ghost must reach."""

    def moves(self, facts: BoardFacts, view: View) -> dict[int, GhostMove]:
        moves = {}
        for ghost, target in self.exits.items():
            here = view.ghosts[ghost]
            (tile,) = facts.distance_cache.walk(here, target, 1)
            moves[ghost] = GhostMove(tile, "guard" if here == target else "walk", target)
        return moves

    def is_shut(self, view: View) -> bool:
        return all(view.ghosts[ghost] == target for ghost, target in self.exits.items())


def find_seal(facts: BoardFacts, team: Team, view: View) -> Seal | None:
    """A pocket round Pac-Man whose exits the ghosts can reach in time, if there is one."""
    board, links = facts.board, facts.links
    steps = board.distances([view.pacman], limit=80)
    stops = links.keys() - {view.pacman}
    for _ in range(_MOST_JUNCTIONS):
        inside = board.distances([view.pacman], stops)
        exits = {n for tile in inside for n in board.neighbours[tile] if n not in inside}
        if not exits or len(exits) > team.ghosts + 3 or not exits <= steps.keys():
            return None
        deadlines = {tile: steps[tile] / view.speed + _LATENESS for tile in exits}
        shut = _match(facts, view, deadlines)
        open_ = exits - set(shut.values())
        if not open_:
            plan = pocket_plan(board, links, team, inside, sorted(exits))
            return Seal(frozenset(inside), shut) if plan else None
        stops.remove(min(open_, key=lambda tile: (steps[tile], tile)))
    return None


def _match(facts: BoardFacts, view: View, deadlines: dict[Tile, float]) -> dict[int, Tile]:
    """Give as many exits as possible a ghost each, which can reach it by its deadline."""
    able = {}
    for tile in sorted(deadlines):
        near = facts.board.distances([tile], limit=int(deadlines[tile]))
        able[tile] = sorted((near[at], g) for g, at in enumerate(view.ghosts) if at in near)
    shut: dict[int, Tile] = {}

    def assign(tile: Tile, tried: set[int]) -> bool:
        for _, ghost in able[tile]:
            if ghost not in tried:
                tried.add(ghost)
                if ghost not in shut or assign(shut[ghost], tried):
                    shut[ghost] = tile
                    return True
        return False

    for tile in able:
        assign(tile, set())
    return shut
