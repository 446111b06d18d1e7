"""The `tree` hunter, which moves the ghosts along the board's tree decomposition, bag by bag.

A *bag* is a set of junctions for the ghosts to stand on. *Guards* are the ghosts that stay put
between two bags. They form the *net* that shuts Pac-Man into a part of the board, his *territory*.
The *threshold* is the fewest ghosts that catch any Pac-Man. Fewer leave a junction open: the *gap*.
"""

import math
from dataclasses import replace
from random import Random

from pacman_tui.game.settings import Settings, exact_speed
from pacman_tui.game.state import territory_of
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter
from pacman_tui.players.hunters.pursuit import Pursuit, bolt
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import GapState, Intent, Phase, Role
from pacman_tui.strategy.team import GhostMove
from pacman_tui.strategy.walk.next_bag import Walk
from pacman_tui.strategy.walk.orders import Ghosts, Net
from pacman_tui.strategy.walk.tree import BoardTree

Moves = dict[int, GhostMove]


class TreeHunter(Hunter):
    """Puts the ghosts on a bag, then moves them to the neighbouring bag on Pac-Man's side.

    With the threshold's ghosts it catches anyone within ``bound`` rounds of the start, and it can
    take over any position. With fewer it walks the same tree and leaves a gap. Ghosts for which
    the largest bag has no junction give chase. Ghosts that are faster than Pac-Man need no net,
    and run him down.
    """

    name = "tree"
    about = "They stand on a bag, then take the next one on Pac-Man's side."
    has_net = promises_capture = walks_tree = True

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        routes = facts.distance_cache
        self.walk = facts.walk(settings.rules, settings.ghosts, lively=settings.net_rules)
        self.net: Net | None = None
        """The ghosts' orders in the latest round; None while they are not following the tree."""
        self.bound = self.walk.bound() if self.walk.enough and not settings.net_rules else None
        self._board, self._routes, self._speed = facts.board, routes, settings.speed
        self.runs_down = False
        """Whether the ghosts just chase, being faster, as the tree promises no earlier capture."""
        if settings.speed < 1:
            chase = self._rounds_to_run_down(max(routes.distances(facts.board.ghosts[0]).values()))
            if self.bound is None or chase <= self.bound:
                self.runs_down, self.bound = True, None if settings.net_rules else chase
        self._pursuit = Pursuit(facts.board, Random(seed))
        self._announced: Ghosts = ()
        self._guards: set[Tile] = set()

    def __call__(self, view: View) -> list[Tile]:
        everyone = range(len(view.ghosts))
        harmless = [ghost for ghost in everyone if not view.state.is_deadly(ghost)]
        if harmless:
            self.net, intent = None, Intent("fleeing")
            moves = {g: GhostMove(bolt(view, g), "flee", None) for g in harmless}
        else:
            moves, intent = self._run_down(view) if self.runs_down else self._close_in(view)
        moves |= self._pursuit.moves(view, [ghost for ghost in everyone if ghost not in moves])
        tiles, roles, targets = zip(*(moves[ghost] for ghost in everyone), strict=True)
        self.intent = replace(intent, roles=roles, targets=targets)
        self._pursuit.notice(view, tiles)
        return list(tiles)

    def _run_down(self, view: View) -> tuple[Moves, Intent]:
        """The nearest ghost takes a shortest way to Pac-Man. The others cut off his exits."""
        steps = self._routes.distances(view.pacman)
        ghost, here = min(enumerate(view.ghosts), key=lambda pair: steps[pair[1]])
        move = GhostMove(self._routes.walk(here, view.pacman, 1)[0], "chase", view.pacman)
        return {ghost: move}, Intent("chasing", rounds_left=self._rounds_to_run_down(steps[here]))

    def _rounds_to_run_down(self, steps: int) -> int:
        """The most rounds that a ghost ``steps`` away needs to catch a slower Pac-Man."""
        gain = 1 - exact_speed(self._speed)
        return math.ceil(steps / gain)

    def _close_in(self, view: View) -> tuple[Moves, Intent]:
        """Return the ghosts' moves along the tree for one round, and the reasons to display."""
        walk, ghosts, pacman = self.walk, view.ghosts[: self.walk.size], view.pacman
        last = self.net if ghosts == self._announced else None
        new_life = view.engine.settings.net_rules and view.ghosts == view.engine.homes
        if last is None and walk.enough and (new_life or not view.round):
            net, tiles = walk.begin(ghosts, pacman)
        else:
            net, tiles = walk.advance(last, ghosts, pacman)
        self.net, self._announced = net, tiles
        moves = dict(enumerate(self._explain(net, ghosts, tiles, pacman)))
        same_orders = last is not None and (net.step, net.targets) == (last.step, last.targets)
        guards = {ghosts[g] for g, move in moves.items() if move.role in ("guard", "slide")}
        doors = set() if walk.enough else set(walk.tree.shared(net.bag, net.parent)) - guards
        territory = self._territory(net, guards, doors, pacman, same_orders)
        return moves, Intent(
            self._phase(net, sealed=doors.isdisjoint(territory)),
            bag=walk.tree.bags[net.bag],
            territory=territory,
            tree=walk.tree,
            node=net.bag,
            root=net.root,
            rounds_left=self._rounds_left(net, ghosts, pacman, same_orders),
            net=net,
            gap=net.gap,
            gap_state=self._gap_state(net, ghosts, pacman),
        )

    def _rounds_left(self, net: Net, ghosts: Ghosts, pacman: Tile, same_orders: bool) -> int | None:
        if same_orders and self.intent.rounds_left and not net.is_pincer:
            return self.intent.rounds_left - 1
        return self.walk.rounds_left(net, ghosts, pacman)

    def _phase(self, net: Net, sealed: bool) -> Phase:
        if net.is_pincer:
            return "pincer" if self.walk.is_certain(net) else "chasing"
        return "forming" if net.parent is None else "closing" if sealed else "open"

    def _explain(self, net: Net, ghosts: Ghosts, tiles: Ghosts, pacman: Tile) -> list[GhostMove]:
        """Label each ghost's move with a role and a target. A ghost at its post is a guard."""
        moves, flying = [], self.walk.team.rules == "flying"
        for here, tile, target, order in zip(ghosts, tiles, net.targets, net.roles, strict=True):
            role: Role = order
            if order == "chase":
                target = pacman
            elif net.is_pincer or (flying and net.corridor):
                slides = not flying and self.walk.is_certain(net)
                role = "guard" if tile == here else "slide" if slides else "walk"
                target = tile
            elif order == "walk" and (here == target or (net.wait and here == net.gap)):
                role = "guard"
            moves.append(GhostMove(tile, role, target))
        return moves

    def _gap_state(self, net: Net, ghosts: Ghosts, pacman: Tile) -> GapState:
        if net.wait and net.gap in ghosts:
            return "opening"
        return "closing" if net.gap and self.walk.is_last_gap(net, pacman) else "open"

    def _territory(
        self, net: Net, guards: set[Tile], doors: set[Tile], pacman: Tile, same_orders: bool
    ) -> frozenset[Tile]:
        """The tiles Pac-Man can reach without passing a guard or an unguarded exit (``doors``)."""
        board, territory = self._board, self.intent.territory
        before, self._guards = self._guards, guards
        if same_orders and territory and pacman in territory:
            taken = guards - before
            if guards == before or self._have_only_slid(net, taken):
                return territory - taken
        beyond = (tile for door in doors for tile in board.neighbours[door])
        outside = {tile for tile in beyond if self.walk.has_escaped(net, tile)}
        return territory_of(board, pacman, guards | outside)

    def _have_only_slid(self, net: Net, taken: set[Tile]) -> bool:
        """Whether guards newly on the tiles ``taken`` have only advanced along a corridor, so that
        the territory loses just those tiles.
        """
        lands_inside = net.is_pincer and self.walk.team.rules == "flying"
        in_corridor = all(len(self._board.neighbours[tile]) == 2 for tile in taken)
        return bool(net.corridor and taken) and in_corridor and not lands_inside


class GivenTreeHunter(TreeHunter):
    """A `TreeHunter` that follows a given valid tree decomposition in place of the board's own."""

    def __init__(self, facts: BoardFacts, settings: Settings, tree: BoardTree) -> None:
        super().__init__(facts, settings)
        rules, ghosts = settings.rules, settings.ghosts
        enough = ghosts >= tree.ghosts_needed(rules)
        self.walk = Walk(tree, facts.distance_cache, rules, ghosts, enough, given=True)
        self.runs_down, self.bound = False, self.walk.bound() if enough else None
