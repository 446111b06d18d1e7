"""Moving the ghosts onto one bag: which goes to which junction, how, and how long that takes.

A *bag* is a set of junctions, one node of the board's tree decomposition. *Guards* stay on the
junctions that two bags share (their *posts*), and shut Pac-Man into his *territory*. A guard
*slides* by walking down its only corridor into the territory. In a *pincer*, ghosts close in from
both ends of his corridor. No order depends on where in the territory he is, so every branch of the
tree can be timed.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.intent import Role
from pacman_tui.strategy.team import LARGE_BOARD, DistanceCache, Team, flanks, pincer_rounds, pinch
from pacman_tui.strategy.walk.tree import BoardTree

Ghosts = tuple[Tile, ...]

HOLD = 1
"""Rounds for which walking ghosts stand on a bag, with the next one chosen, before they go on."""


class Step(NamedTuple):
    """A move along the tree, from the bag ``parent`` to ``bag``, in a hunt begun at ``root``."""

    root: int
    parent: int | None
    bag: int

    @classmethod
    def first(cls, root: int) -> Step:
        return cls(root, None, root)


class Net(NamedTuple):
    """The ghosts' orders while they take one bag."""

    root: int
    parent: int | None
    """The index of the bag that the ghosts came from; None if this bag is their first."""
    bag: int
    targets: Ghosts
    roles: tuple[Role, ...]
    """Each ghost's job: ``walk``/``slide`` to the bag, go ``ahead`` to the next, or ``chase``."""
    open: tuple[Tile, ...] = ()
    """The junctions of the bag for which there is no ghost."""
    gap: Tile | None = None
    """The unguarded junction by which Pac-Man can leave his territory, if there is one."""
    wait: int = 0
    """The rounds for which the ghosts pause before they set out for the bag."""
    corridor: Corridor = ()
    """The corridor that a guard slides down or that a pincer closes on; empty if neither."""

    @property
    def step(self) -> Step:
        return Step(self.root, self.parent, self.bag)

    @property
    def is_pincer(self) -> bool:
        return bool(self.corridor) and "slide" not in self.roles

    @property
    def chasers(self) -> list[int]:
        return [ghost for ghost, role in enumerate(self.roles) if role == "chase"]

    def guards(self, ghosts: Ghosts) -> frozenset[Tile]:
        """The junctions of the bag that their ghosts have reached."""
        orders = zip(ghosts, self.targets, self.roles, strict=True)
        return frozenset(at for at, to, role in orders if at == to and role == "walk")


class Orders:
    """Gives one team its orders for any bag of a tree.

    If it ``slides``, one guard may stand for both ends of a corridor, by walking down it. If it is
    ``lively``, a ghost that no later bag needs goes after Pac-Man.
    """

    def __init__(
        self, tree: BoardTree, routes: DistanceCache, team: Team, slides: bool, lively: bool = False
    ) -> None:
        self._tree, self._routes, self._team = tree, routes, team
        self._flying = team.rules == "flying"
        self._slides, self._lively = slides, lively and not self._flying

    def for_bag(
        self,
        step: Step,
        ghosts: Ghosts,
        chasers: Collection[int] = (),
        left_open: tuple[Tile, ...] = (),
        slider: Tile | None = None,
    ) -> Net:
        """Orders for a bag: guards stay, the nearest others fill it, the rest go to later bags.

        Ghosts in ``chasers`` go on chasing Pac-Man, and junctions in ``left_open`` get no ghost.
        ``slider`` is the tile of a guard that is already part of the way down its corridor.
        """
        free = {ghost: tile for ghost, tile in enumerate(ghosts) if ghost not in chasers}
        spare = 0 if left_open else self._spare(step, list(free.values()))
        orders: dict[int, tuple[Tile, Role]] = {}

        def send(role: Role, target: Tile, start: Tile) -> None:
            """Give ``role`` and ``target`` to the free ghost that is nearest to ``start``."""
            for ghost in free:
                if free[ghost] == start:  # as most are, which saves measuring
                    break
            else:
                ghost = min(free, key=lambda g: self._steps(free[g], start))
            orders[ghost] = target, role
            del free[ghost]

        corridor = self.slide(step)
        if corridor:
            send("slide", corridor[-1], slider or corridor[0])
        needs_none = (*left_open, *corridor[:1], *corridor[-1:])
        wanted = [tile for tile in self._tree.bags[step.bag] if tile not in needs_none]
        for tile in self._in_order_of_choice(wanted, list(free.values()))[: len(free)]:
            send("walk", tile, tile)
        for tile in self._next_junctions(step)[: len(free) - spare]:
            send("ahead", tile, tile)
        for ghost in list(free)[spare:]:
            orders[ghost] = ghosts[ghost], "ahead"
        everyone = (orders.get(ghost, (tile, "chase")) for ghost, tile in enumerate(ghosts))
        targets, roles = zip(*everyone, strict=True)
        wait = 0 if self._flying or step.parent is None else HOLD
        return Net(*step, targets, roles, left_open, wait=wait, corridor=corridor)

    def slide(self, step: Step) -> Corridor:
        """The corridor that a guard must slide down to take this bag; empty if none is needed."""
        tree, team, (_, parent, bag) = self._tree, self._team, step
        leapfrog = self._flying and team.ghosts < team.pincer
        too_large = len(tree.bags[bag]) > team.ghosts
        if not self._slides or parent is None or not (too_large or leapfrog):
            return ()
        posts, corridors = tree.shared(bag, parent), []
        for post in posts:
            inward = [
                corridor
                for end, corridor in tree.graph[post].items()
                if end not in posts and tree.toward(bag, end) != parent
            ]
            if len(inward) == 1 and inward[0][-1] in tree.bags[bag]:
                corridors += inward
        return min(corridors, key=len)

    def _in_order_of_choice(self, junctions: list[Tile], ghosts: list[Tile]) -> list[Tile]:
        """Sort junctions for assigning ghosts: occupied ones, then the furthest from any ghost."""
        held = [tile for tile in junctions if tile in ghosts]
        others, walkers = [tile for tile in junctions if tile not in held], list(ghosts)
        for tile in held:
            walkers.remove(tile)
        if len(others) > 1:
            others.sort(key=lambda tile: -min(self._steps(at, tile) for at in walkers))
        return held + others

    def _next_junctions(self, step: Step) -> list[Tile]:
        """The junctions that the next bags add, those of the longest branch first."""
        tree, (_, parent, bag) = self._tree, step
        nexts = [near for near in tree.neighbours(bag) if near != parent]
        if len(nexts) > 1:
            nexts.sort(key=lambda near: -tree.branch(near, bag).height)
        return [tile for near in nexts for tile in tree.bags[near] if tile not in tree.bags[bag]]

    def _spare(self, step: Step, ghosts: list[Tile]) -> int:
        """How many of these ghosts no bag from here on needs, once every post has its guard."""
        if not self._lively or step.parent is None:
            return 0
        if any(post not in ghosts for post in self._tree.shared(step.bag, step.parent)):
            return 0
        needed = max(self._tree.branch(step.bag, step.parent).largest_bag, self._team.pincer)
        return max(len(ghosts) - needed, 0)

    # Moving

    def is_taken(self, net: Net, ghosts: Ghosts) -> bool:
        """Whether every ghost that was sent to the bag has arrived."""
        if self._flying and "slide" in net.roles:
            return ghosts[net.roles.index("slide") - 1] == net.corridor[-1]
        orders = zip(ghosts, net.targets, net.roles, strict=True)
        on_the_way = any(at != to and role in ("walk", "slide") for at, to, role in orders)
        return not (net.is_pincer or on_the_way)

    def moves(self, net: Net, ghosts: Ghosts, pacman: Tile) -> Ghosts:
        """The tile that each ghost moves to in this round, under the orders ``net``."""
        moves = list(ghosts)
        for ghost, (at, to, role) in enumerate(zip(ghosts, net.targets, net.roles, strict=True)):
            if role == "chase":
                moves[ghost] = self._toward(at, pacman)
            elif at != to and role != "slide" and not (net.wait or net.is_pincer):
                moves[ghost] = self._toward(at, to)
        if net.corridor and not net.wait:
            move = self._pinch if net.is_pincer else self._slide_on
            for ghost, tile in move(net, ghosts, pacman).items():
                moves[ghost] = tile
        return tuple(moves)

    def _toward(self, start: Tile, end: Tile) -> Tile:
        return end if self._flying else self._routes.walk(start, end, 1)[0]

    def _slide_on(self, net: Net, ghosts: Ghosts, pacman: Tile) -> dict[int, Tile]:
        """The next tile of a slide, by ghost. Two flying ghosts leapfrog down the corridor."""
        corridor, ghost = net.corridor, net.roles.index("slide")
        onward = corridor[min(corridor.index(ghosts[ghost]) + 1, len(corridor) - 1)]
        return {ghost - 1 if self._flying else ghost: onward}

    def _pinch(self, net: Net, ghosts: Ghosts, pacman: Tile) -> dict[int, Tile]:
        """The next tiles, by ghost, of a pincer. If none is possible, the nearest ghost chases."""
        team = self._team
        sides = flanks(net.corridor, ghosts, pacman) if team.ghosts >= team.pincer else None
        if sides is None:
            ghost = min(range(team.ghosts), key=lambda g: self._steps(ghosts[g], pacman))
            return {ghost: self._toward(ghosts[ghost], pacman)}
        return {g: move.tile for g, move in pinch(team.rules, net.corridor, ghosts, sides).items()}

    # Timing

    def rounds(self, net: Net, ghosts: Ghosts) -> int:
        """The rounds that the ghosts need to take a bag: at least one, so that none is skipped."""
        rounds = 1
        for at, to, role in zip(ghosts, net.targets, net.roles, strict=True):
            if role == "slide":
                rounds = max(rounds, len(net.corridor) - 1 - net.corridor.index(at))
            elif role == "walk":
                rounds = max(rounds, self._steps(at, to))
        return net.wait + rounds

    def timetable(self, net: Net, ghosts: Ghosts) -> dict[int, int]:
        """For each bag from this one on, the most rounds from setting out for it to capture.

        On a large board there is only a rough bound, for this bag.
        """
        if len(self._routes.board.tiles) > LARGE_BOARD:
            return {net.bag: self._rough_bound(net)}
        played, left = [], {}
        waiting = [(net, ghosts)]
        for net, ghosts in waiting:
            rounds = self.rounds(net, ghosts)
            after = self._once_taken(net, ghosts, rounds - net.wait)
            played.append((net, rounds))
            left[net.bag], chasers = self._longest_pincer(net), net.chasers
            for near in self._tree.neighbours(net.bag):
                if near != net.parent:
                    step = Step(net.root, net.bag, near)
                    waiting.append((self.for_bag(step, after, chasers), after))
        for net, rounds in reversed(played):
            left[net.bag] += rounds
            if net.parent in left:
                left[net.parent] = max(left[net.parent], left[net.bag])
        return left

    def _rough_bound(self, net: Net) -> int:
        """A loose bound on the rounds to capture, as if each bag took a walk across the board."""
        tree = self._tree
        across = 2 * max(self._routes.distances(tree.bags[0][0]).values())
        corridors = (corridor for out in tree.graph.values() for corridor in out.values())
        longest = HOLD + max(across, *map(len, corridors))
        return (tree.branch(net.bag, net.parent).height + 1) * longest

    def _once_taken(self, net: Net, ghosts: Ghosts, rounds: int) -> Ghosts:
        """Where the ghosts are after ``rounds``. Those sent to later bags may not be there."""
        return tuple(
            self._routes.walk(at, to, rounds)[-1]
            if role == "ahead" and self._steps(at, to) > rounds
            else to
            for at, to, role in zip(ghosts, net.targets, net.roles, strict=True)
        )

    def _longest_pincer(self, net: Net) -> int:
        tiles = self._tree.bags[net.bag]
        posts = () if net.parent is None else self._tree.bags[net.parent]
        lengths = [
            len(corridor) - 2
            for tile in tiles
            if tile not in posts
            for end, corridor in self._tree.graph[tile].items()
            if end in tiles and corridor[::-1] != net.corridor
        ]
        return pincer_rounds(self._team, max(lengths, default=0))

    def _steps(self, start: Tile, end: Tile) -> int:
        """The rounds that a ghost takes from one tile to another."""
        return 0 if start == end else 1 if self._flying else self._routes.distances(end)[start]
