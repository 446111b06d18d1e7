"""The ghosts' walk along a tree of *bags*, or sets of junctions. `Walk.advance` plays one round:

1. The ghosts take a bag: one on each of its junctions.
2. The bag cuts the board into parts. The next bag is its neighbour in the tree on Pac-Man's side.
3. Ghosts on the junctions that both bags share stay as guards. The others walk to the new ones.
4. When he is in a corridor between two junctions of the bag, a pincer ends it.

Too few ghosts hold as much of each bag as they can, and the junction left open is the gap. If he
slips out through it, they begin again at a bag near him.

Each choice is a pure function of the last orders and of where everyone stands, so the same code
plays the game, times its worst case, and looks ahead for a hint.

The guards round Pac-Man are the *net*, and a `Net` holds the ghosts' orders for one bag. In a
*pincer* two ghosts close in from the ends of his corridor. The *threshold* is the fewest ghosts
that catch any Pac-Man, however fast.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from pacman_tui.game.settings import Rules
from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.intent import Role
from pacman_tui.strategy.team import LARGE_BOARD, DistanceCache, Team, flanks, pincer_rounds
from pacman_tui.strategy.walk.orders import Ghosts, Net, Orders, Step
from pacman_tui.strategy.walk.tree import BoardTree

WARNING = 4
"""Rounds that the ghosts pause to warn the player, before a gap opens and before the last gap."""
LAST_BAGS = 2
"""A gap is shown as about to close once at most this many later bags will have a gap."""
_ROOTS_TRIED = 14


class Walk:
    """Steers one team of ghosts along one tree. ``enough`` says that it meets the threshold.

    ``lively`` ghosts chase when no bag needs them, and move a gap that Pac-Man has just used. A
    ``given`` tree is a user's own, so guards never save a ghost by sliding down a corridor.
    """

    def __init__(
        self,
        tree: BoardTree,
        routes: DistanceCache,
        rules: Rules,
        ghosts: int,
        enough: bool,
        *,
        lively: bool = False,
        given: bool = False,
    ) -> None:
        self.tree, self._routes, self.enough, self._lively = tree, routes, enough, lively
        self._largest = max(map(len, tree.bags))
        self.size = min(ghosts, tree.ghosts_needed(rules) if given else self._largest)
        """The number of ghosts that take part in the walk. Any others are not needed."""
        self.team = Team(rules, self.size, self.size)
        self.orders = Orders(tree, routes, self.team, enough and not given, lively)
        self._border = lru_cache(maxsize=2_000)(tree.border)
        self._toward = lru_cache(maxsize=10_000)(tree.toward)
        self._for_bag = lru_cache(maxsize=200)(self.orders.for_bag)
        self._easiest_first = lru_cache(maxsize=200)(self._by_awkwardness)

    def begin(self, ghosts: Ghosts, pacman: Tile) -> tuple[Net, Ghosts]:
        """The first round's orders and next tiles for enough ghosts, starting at the root bag."""
        net = self.orders.for_bag(Step.first(0), ghosts)
        return net, self.orders.moves(net, ghosts, pacman)

    def advance(self, net: Net | None, ghosts: Ghosts, pacman: Tile) -> tuple[Net, Ghosts]:
        """Return this round's orders and each ghost's next tile, given last round's ``net``."""
        if net is None or self.has_escaped(net, pacman):
            net = self._resume(ghosts, pacman) if self.enough else self._cast(net, ghosts, pacman)
        elif net.wait:
            net = net._replace(wait=net.wait - 1)
        elif self.orders.is_taken(net, ghosts):
            net = self._next_bag(net, ghosts, pacman)
        elif self.team.rules == "flying" and "slide" in net.roles:
            net = net._replace(roles=net.roles[::-1])  # they leapfrog, so they swap roles
        return net, self.orders.moves(net, ghosts, pacman)

    def carry_on(self, net: Net, ghosts: Ghosts) -> tuple[Net, Ghosts] | None:
        """The result of `advance` if it does not depend on Pac-Man's tile this round, else None."""
        looks = net.is_pincer or net.chasers or (not net.wait and self.orders.is_taken(net, ghosts))
        return None if looks else self.advance(net, ghosts, self.tree.bags[net.bag][0])

    def has_escaped(self, net: Net, pacman: Tile) -> bool:
        """Whether Pac-Man is on the side of the guards that the ghosts came from."""
        if net.is_pincer:
            return pacman not in net.corridor
        if net.parent is None:
            return False
        if (side := self._toward(net.bag, pacman)) is not None:
            return side == net.parent
        corridor, behind = self.tree.corridor(pacman), self.tree.bags[net.parent]
        return len(corridor) > 1 and corridor[0] in behind and corridor[-1] in behind

    # Choosing the bag

    def _next_bag(self, net: Net, ghosts: Ghosts, pacman: Tile) -> Net:
        """Once a bag is held, the orders to take the next on Pac-Man's side, or for a pincer."""
        bag = self._toward(net.bag, pacman)
        if bag is not None:
            return self.take(Step(net.root, net.bag, bag), ghosts, pacman, net.chasers)
        corridor = self.tree.corridor(pacman)
        if self.size >= self.team.pincer and (corridor[0] in net.open or corridor[-1] in net.open):
            return self.take(net.step, ghosts, pacman)  # again, with the gap elsewhere
        return self._pincer(net, ghosts, corridor)

    def _pincer(self, net: Net, ghosts: Ghosts, corridor: Corridor) -> Net:
        roles: list[Role] = ["chase" if role == "chase" else "walk" for role in net.roles]
        return Net(*net.step, ghosts, tuple(roles), net.open, corridor=corridor)

    def _resume(self, ghosts: Ghosts, pacman: Tile) -> Net:
        """The orders for the last bag between the root and Pac-Man whose guards are in place."""
        net, bag = self.orders.for_bag(Step.first(0), ghosts), 0
        while (child := self._toward(bag, pacman)) is not None:
            step = Step(0, bag, child)
            posts, corridor = self.tree.shared(child, bag), self.orders.slide(step)
            behind = corridor[: corridor.index(pacman)] if pacman in corridor else corridor
            slider = next((tile for tile in reversed(behind) if tile in ghosts), None)
            if all(tile in ghosts or (slider and tile == corridor[0]) for tile in posts):
                net = self.orders.for_bag(step, ghosts, slider=slider)
            bag = child
        corridor = self.tree.corridor(pacman)
        if self.size >= self.team.pincer and flanks(corridor, ghosts, pacman):
            net = net._replace(parent=self.tree.parents[bag], bag=bag)
            return self._pincer(net, ghosts, corridor)
        return net._replace(wait=0)

    def _cast(self, last: Net | None, ghosts: Ghosts, pacman: Tile) -> Net:
        """Orders for too few ghosts to start afresh, at a bag near Pac-Man and quick to take."""
        tree = self.tree
        near = [bag for bag, _ in tree.beyond(tree.home(pacman), None)]
        one_short = self.size + 1 == self._largest
        if one_short:  # a smaller bag would shut him in with no gap
            near = [bag for bag in near if len(tree.bags[bag]) > self.size]
        tried = _ROOTS_TRIED if len(self._routes.board.tiles) <= LARGE_BOARD else 1
        used = [last.gap] if self._lively and last and last.gap else []
        nets = [self.take(Step.first(bag), ghosts, pacman, hold=used) for bag in near[:tried]]

        def remoteness(net: Net) -> float:
            """The rounds to take a bag plus its weighted distance from Pac-Man. Lower is better."""
            steps = min(self._routes.distances(tile)[pacman] for tile in net.targets)
            return self.orders.rounds(net, ghosts) + steps * (0.3 if one_short else 3)

        return min(nets, key=remoteness)

    # Choosing the gap

    def take(
        self,
        step: Step,
        ghosts: Ghosts,
        pacman: Tile,
        chasers: Collection[int] = (),
        hold: Collection[Tile] = (),
    ) -> Net:
        """The orders to take a bag. Too few ghosts leave some of its junctions open, but those in
        ``hold`` only as a last resort. The ghosts in ``chasers`` go on chasing Pac-Man.
        """
        posts = self.tree.shared(step.bag, step.parent)
        short = max(len(self.tree.bags[step.bag]) - self.size, 0)
        unguarded = [tile for tile in posts if tile not in ghosts]
        if self.enough or not (short or unguarded):
            return self.orders.for_bag(step, ghosts, chasers)
        left_open = tuple(self._least_needed_first(step, ghosts, pacman, hold)[:short])
        doors = self._border(self.tree.corridor(pacman), tuple(posts)) if posts else left_open
        exits = [tile for tile in (*left_open, *unguarded) if tile in doors]
        gap = min(exits, key=lambda tile: self._routes.distances(tile)[pacman], default=None)
        net = self._for_bag(step, ghosts, left_open=left_open)._replace(gap=gap)
        if net.wait and short == 1 and self._is_news(net, bool(unguarded), pacman):
            return net._replace(wait=WARNING)
        return net

    def _is_news(self, net: Net, was_open: bool, pacman: Tile) -> bool:
        """Whether a guard is about to leave a gap, or this is the last bag to have one."""
        return net.gap is not None and not (was_open and self._gaps_to_come(net.bag, pacman))

    def _least_needed_first(
        self, step: Step, ghosts: Ghosts, pacman: Tile, hold: Collection[Tile]
    ) -> list[Tile]:
        """The junctions of a bag, in the order in which a short team gives them up."""
        tree, steps = self.tree, self._routes.distances
        junctions, posts = tree.bags[step.bag], tree.shared(step.bag, step.parent)
        corridor = tree.corridor(pacman)
        ends = {corridor[0], corridor[-1]} if self._toward(step.bag, pacman) is None else set()
        if len(junctions) != self.size + 1:  # with several to give up, they keep those near him
            ranked = sorted(junctions, key=lambda tile: -steps(tile)[pacman])
        else:
            border = self._border(corridor, junctions)
            doors = self._border(corridor, tuple(posts)) if posts else border

            def worth(tile: Tile) -> tuple[bool, bool, bool]:
                """Sort key for which junction to leave open: first a guard's post that is empty
                already, then those that Pac-Man can reach without passing another.
                """
                is_open = tile in posts and tile not in ghosts
                return not is_open, tile not in doors, tile not in border

            ranked = sorted(self._easiest_first(junctions, tuple(posts), ghosts), key=worth)
        return sorted(ranked, key=lambda tile: (tile in ends, tile in hold))

    def _by_awkwardness(self, junctions: Ghosts, posts: Ghosts, ghosts: Ghosts) -> list[Tile]:
        return sorted(junctions, key=lambda gap: self._awkwardness(gap, junctions, posts, ghosts))

    def _awkwardness(self, gap: Tile, junctions: Ghosts, posts: Ghosts, ghosts: Ghosts) -> int:
        """Rate ``gap`` as the junction to leave open. Lower is better.

        With guards (``posts``), it should be near the bag's new junctions but not next to any other
        of its ``junctions``. With none, it should be far from every ghost.
        """
        steps = self._routes.distances(gap)
        if not posts:
            return -min(steps[tile] for tile in ghosts)
        walk = min((steps[tile] for tile in junctions if tile not in posts), default=0)
        return walk - 2 * min(steps[tile] for tile in junctions if tile != gap)

    def _gaps_to_come(self, bag: int, pacman: Tile) -> int:
        """Count the bags after this one, on the way to Pac-Man, that are too large for the team."""
        wide = 0
        while (onward := self._toward(bag, pacman)) is not None:
            bag = onward
            wide += len(self.tree.bags[bag]) > self.size
        return wide

    def is_last_gap(self, net: Net, pacman: Tile) -> bool:
        """Whether the net will soon be sealed for good, if Pac-Man stays where he is."""
        return self._gaps_to_come(net.bag, pacman) <= LAST_BAGS

    def leaves_a_gap(self, ghosts: Ghosts, pacman: Tile) -> bool:
        """Whether a net with a gap ever forms round a Pac-Man who waits on this tile."""
        net = self._cast(None, ghosts, pacman)
        while not (net.gap and net.parent is not None):
            if self._toward(net.bag, pacman) is None:
                return False
            net = self._next_bag(net, net.targets, pacman)
        return True

    # Promising capture

    def is_certain(self, net: Net) -> bool:
        """Whether the net is sealed, and no bag from here on will have a gap."""
        if self.enough or self.size < self.team.pincer:
            return self.enough
        if net.is_pincer or net.gap or net.parent is None:
            return net.is_pincer
        return self.tree.branch(net.bag, net.parent).largest_bag <= self.size

    def rounds_left(self, net: Net, ghosts: Ghosts, pacman: Tile) -> int | None:
        """Capture is proved within this many rounds, this one included; None if it is not."""
        if not self.is_certain(net):
            return None
        if not net.is_pincer:
            return self.orders.timetable(net, ghosts)[net.bag]
        sides = flanks(net.corridor, ghosts, pacman)
        assert sides is not None
        return pincer_rounds(self.team, sides[1][0] - sides[0][0] - 1)

    def bound(self) -> int:
        """The most rounds that enough ghosts need for a capture, from their starting tiles."""
        return self.timetable()[0]

    def timetable(self) -> dict[int, int]:
        """For each bag, the most rounds left until capture, in a game from the starting tiles."""
        ghosts = self._routes.board.ghost_starts(self.size)
        return self.orders.timetable(self.orders.for_bag(Step.first(0), ghosts), ghosts)
