"""The ghosts' walk along the board's tree: which bag is next, who goes where, and the gap.

Everything here is a pure function of a `Net` and of where everyone stands, so the same code plays
the game, times its worst case, and lets a hint look ahead.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from pacman_tui.game.settings import Rules
from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import Corridor
from pacman_tui.strategy.intent import Role
from pacman_tui.strategy.net.distances import DistanceCache
from pacman_tui.strategy.net.executor import flanks, pinch
from pacman_tui.strategy.net.orders import LARGE_BOARD, pincer_rounds
from pacman_tui.strategy.net.plan import Team
from pacman_tui.strategy.walk.tree import BoardTree

Ghosts = tuple[Tile, ...]

HOLD = 1
"""Rounds for which walking ghosts stand on a bag, with the next one chosen, before they go on."""
WARNING = 4
"""The same, before a guard leaves a gap, and before the last bag that has one."""
LAST_BAGS = 2
"""A gap is called closing once no more than this many later bags will have one."""
_ROOTS_TRIED = 14


class Net(NamedTuple):
    """The ghosts' orders while they take one bag."""

    root: int
    parent: int | None
    """The bag that they came from."""
    bag: int
    targets: Ghosts
    roles: tuple[Role, ...]
    """``walk`` to a junction of the bag, ``slide`` to one, or go ``ahead`` to a later bag's."""
    open: tuple[Tile, ...] = ()
    """The junctions of the bag for which there is no ghost."""
    gap: Tile | None = None
    """The way out of the territory, if there is one."""
    wait: int = 0
    """Rounds until anyone moves."""
    corridor: Corridor = ()
    """The corridor of the slide, or else of the pincer."""

    @property
    def is_pincer(self) -> bool:
        return bool(self.corridor) and "slide" not in self.roles


class Walk:
    """One team on one tree. ``enough`` says that the team has the threshold's ghosts."""

    def __init__(
        self, tree: BoardTree, routes: DistanceCache, rules: Rules, ghosts: int, enough: bool
    ) -> None:
        self.tree, self._routes, self.enough = tree, routes, enough
        self._largest = max(map(len, tree.bags))
        self.size = min(ghosts, self._largest)
        """The ghosts that the walk has a use for."""
        self.team = Team(rules, self.size, self.size)
        self._flying = rules == "flying"
        self._border = lru_cache(maxsize=2_000)(tree.border)
        self._heights: dict[tuple[int, int | None], int] = {}

    def advance(self, net: Net | None, ghosts: Ghosts, pacman: Tile) -> tuple[Net, Ghosts]:
        """The orders for a round and the tiles to announce, given those of the round before."""
        if net is None or self.has_escaped(net, pacman):
            net = self._resume(ghosts, pacman) if self.enough else self._cast(ghosts, pacman)
        elif net.wait:
            net = net._replace(wait=net.wait - 1)
        elif self._is_taken(net, ghosts):
            net = self._next(net, ghosts, pacman)
        elif self._flying and "slide" in net.roles:
            net = net._replace(roles=net.roles[::-1])
        return net, self._moves(net, ghosts, pacman)

    def begin(self, ghosts: Ghosts, pacman: Tile) -> tuple[Net, Ghosts]:
        """As `advance` for a team that is enough, but from the root, as `bound` supposes."""
        net = self._orders(0, None, 0, ghosts)
        return net, self._moves(net, ghosts, pacman)

    def shared(self, bag: int, parent: int | None) -> list[Tile]:
        """The junctions that two bags share: the guards' posts."""
        bags = self.tree.bags
        return [] if parent is None else [tile for tile in bags[bag] if tile in bags[parent]]

    def has_escaped(self, net: Net, pacman: Tile) -> bool:
        """Whether Pac-Man is on the side of the guards that the ghosts came from."""
        if net.is_pincer:
            return pacman not in net.corridor
        if net.parent is None:
            return False
        if (side := self.tree.toward(net.bag, pacman)) is not None:
            return side == net.parent
        corridor, behind = self.tree.corridor(pacman), self.tree.bags[net.parent]
        return len(corridor) > 1 and corridor[0] in behind and corridor[-1] in behind

    # Choosing the bag

    def _next(self, net: Net, ghosts: Ghosts, pacman: Tile) -> Net:
        """The bag is held: take its neighbour on Pac-Man's side, or finish him within it."""
        bag = self.tree.toward(net.bag, pacman)
        if bag is not None:
            return self._step(net.root, net.bag, bag, ghosts, pacman)
        corridor = self.tree.corridor(pacman)
        if self.size >= self.team.pincer and (corridor[0] in net.open or corridor[-1] in net.open):
            return self._step(net.root, net.parent, net.bag, ghosts, pacman)
        return self._pincer(net, ghosts, corridor)

    def _resume(self, ghosts: Ghosts, pacman: Tile) -> Net:
        """The deepest step on the way from the root to Pac-Man whose guards are in place."""
        net, bag = self._orders(0, None, 0, ghosts), 0
        while (child := self.tree.toward(bag, pacman)) is not None:
            posts, corridor = self.shared(child, bag), self._slide(child, bag)
            behind = corridor[: corridor.index(pacman)] if pacman in corridor else corridor
            slid = [tile for tile in behind if tile in ghosts][-1:]
            if all(tile in ghosts or (slid and tile == corridor[0]) for tile in posts):
                net = self._orders(0, bag, child, ghosts, slider=slid[0] if slid else None)
            bag = child
        corridor = self.tree.corridor(pacman)
        if self.size >= self.team.pincer and flanks(corridor, ghosts, pacman):
            return self._pincer(
                net._replace(parent=self.tree.parents[bag], bag=bag), ghosts, corridor
            )
        return net._replace(wait=0)

    def _pincer(self, net: Net, ghosts: Ghosts, corridor: Corridor) -> Net:
        roles: list[Role] = ["walk"] * self.size
        return Net(net.root, net.parent, net.bag, ghosts, tuple(roles), net.open, corridor=corridor)

    def _cast(self, ghosts: Ghosts, pacman: Tile) -> Net:
        """Too few ghosts begin again, at a bag near Pac-Man that they can take quickly."""
        tree = self.tree
        near = [bag for bag, _ in tree.beyond(tree.home(pacman), None)]
        one_short = self.size + 1 == self._largest
        if one_short:  # a smaller bag would shut him in with no gap
            near = [bag for bag in near if len(tree.bags[bag]) > self.size]
        tried = _ROOTS_TRIED if len(self._routes.board.tiles) <= LARGE_BOARD else 1
        nets = [self._step(bag, None, bag, ghosts, pacman) for bag in near[:tried]]

        def remoteness(net: Net) -> float:
            """A team with a real net forms it at once. A smaller one comes straight for him."""
            steps = min(self._routes.distances(tile)[pacman] for tile in net.targets)
            return self._rounds(net, ghosts) + steps * (0.3 if one_short else 3)

        return min(nets, key=remoteness)

    # Choosing the gap

    def _step(
        self,
        root: int,
        parent: int | None,
        bag: int,
        ghosts: Ghosts,
        pacman: Tile,
    ) -> Net:
        """The orders for a bag, leaving open what the team is too small to hold."""
        tiles, posts = self.tree.bags[bag], self.shared(bag, parent)
        short = len(tiles) - self.size
        unheld = [tile for tile in posts if tile not in ghosts]
        if self.enough or (short <= 0 and not unheld):
            return self._orders(root, parent, bag, ghosts)
        corridor = self.tree.corridor(pacman)
        ends = {corridor[0], corridor[-1]} if self.tree.toward(bag, pacman) is None else set()
        border = self._border(corridor, tiles)
        doors = self._border(corridor, tuple(posts)) if posts else border
        fresh = [tile for tile in tiles if tile not in posts]

        def worth_holding(tile: Tile) -> tuple[int, ...]:
            """The gap stays put while it can. A new one is a real exit, clear of other ghosts."""
            distances = self._routes.distances(tile)
            if short != 1:
                return tile in ends, -distances[pacman]
            if posts:
                walk = min((distances[new] for new in fresh), default=0)
                walk -= 2 * min(distances[other] for other in tiles if other != tile)
            else:
                walk = -min(distances[at] for at in ghosts)
            return tile in ends, tile not in unheld, tile not in doors, tile not in border, walk

        left = tuple(sorted(tiles, key=worth_holding)[: max(short, 0)])
        exits = [tile for tile in (*left, *unheld) if tile in doors or not posts]
        gap = min(exits, key=lambda tile: self._routes.distances(tile)[pacman], default=None)
        guarded = short == 1 and bool(posts) and not unheld and gap is not None
        net = self._orders(root, parent, bag, ghosts, left)._replace(gap=gap)
        last = short == 1 and gap is not None and not self._gaps_to_come(bag, pacman)
        return net._replace(wait=WARNING) if net.wait and (guarded or last) else net

    # Choosing who walks

    def _orders(
        self,
        root: int,
        parent: int | None,
        bag: int,
        ghosts: Ghosts,
        left: tuple[Tile, ...] = (),
        slider: Tile | None = None,
    ) -> Net:
        """Guards stay, the nearest others take the new junctions, and the rest go ahead."""
        corridor = self._slide(bag, parent) if self.enough else ()
        targets: list[Tile | None] = [None] * self.size
        roles: list[Role] = ["ahead"] * self.size
        wanted = [tile for tile in self.tree.bags[bag] if tile not in left]
        if corridor:
            ghost = ghosts.index(slider or corridor[0])
            targets[ghost], roles[ghost] = corridor[-1], "slide"
            wanted = [tile for tile in wanted if tile not in (corridor[0], corridor[-1])]
        far = []
        for tile in wanted:
            if tile in ghosts and targets[ghost := ghosts.index(tile)] is None:
                targets[ghost], roles[ghost] = tile, "walk"
            else:
                far.append(tile)
        free = [ghost for ghost, target in enumerate(targets) if target is None]
        if len(far) > 1:
            far.sort(key=lambda tile: -min(self._steps(ghosts[g], tile) for g in free))
        ahead = self._ahead(bag, parent) if len(free) > len(far) else []
        for number, tile in enumerate((far + ahead)[: len(free)]):
            ghost = min(free, key=lambda g: self._steps(ghosts[g], tile)) if free[1:] else free[0]
            free.remove(ghost)
            targets[ghost], roles[ghost] = tile, "walk" if number < len(far) else "ahead"
        filled = tuple(target or here for target, here in zip(targets, ghosts, strict=True))
        wait = 0 if self._flying or parent is None else HOLD
        return Net(root, parent, bag, filled, tuple(roles), left, wait=wait, corridor=corridor)

    def _ahead(self, bag: int, parent: int | None) -> list[Tile]:
        """The junctions that the next bags add, those of the longest branch first."""
        bags = self.tree.bags
        nexts = [near for near in self.tree.neighbours(bag) if near != parent]
        if len(nexts) > 1:
            nexts.sort(key=lambda near: -self._height(near, bag))
        return [tile for near in nexts for tile in bags[near] if tile not in bags[bag]]

    def _slide(self, bag: int, parent: int | None) -> Corridor:
        """The corridor whose two ends one guard must stand for, if the bag needs that."""
        tiles, tree = self.tree.bags[bag], self.tree
        leapfrog = self._flying and self.size < self.team.pincer
        if parent is None or not (len(tiles) > self.size or leapfrog):
            return ()
        posts, corridors = self.shared(bag, parent), []
        for post in posts:
            inward = [
                corridor
                for end, corridor in tree.graph[post].items()
                if end not in posts and tree.toward(bag, end) != parent
            ]
            if len(inward) == 1 and inward[0][-1] in tiles:
                corridors += inward
        return min(corridors, key=len)

    # Moving

    def _is_taken(self, net: Net, ghosts: Ghosts) -> bool:
        if self._flying and "slide" in net.roles:
            return ghosts[net.roles.index("slide") - 1] == net.corridor[-1]
        orders = zip(ghosts, net.targets, net.roles, strict=True)
        return not net.is_pincer and all(at == to or role == "ahead" for at, to, role in orders)

    def _moves(self, net: Net, ghosts: Ghosts, pacman: Tile) -> Ghosts:
        if net.wait:
            return ghosts
        if net.is_pincer:
            return self._pinch(net.corridor, ghosts, pacman)
        moves = list(net.targets)
        if not self._flying:
            for ghost, (at, to) in enumerate(zip(ghosts, net.targets, strict=True)):
                if at != to and net.roles[ghost] != "slide":
                    (moves[ghost],) = self._routes.walk(at, to, 1)
        if net.corridor:
            corridor, ghost = net.corridor, net.roles.index("slide")
            onward = corridor[min(corridor.index(ghosts[ghost]) + 1, len(corridor) - 1)]
            if self._flying:  # two ghosts leapfrog: one stands, and the other lands beyond it
                moves[ghost], moves[ghost - 1] = ghosts[ghost], onward
            else:
                moves[ghost] = onward
        return tuple(moves)

    def _pinch(self, corridor: Corridor, ghosts: Ghosts, pacman: Tile) -> Ghosts:
        """Close in on a corridor from both ends or, with too few for that, go straight for him."""
        moves = list(ghosts)
        sides = flanks(corridor, ghosts, pacman) if self.size >= self.team.pincer else None
        if sides is None:
            ghost = min(range(self.size), key=lambda g: self._steps(ghosts[g], pacman))
            moves[ghost] = (
                pacman if self._flying else self._routes.walk(ghosts[ghost], pacman, 1)[0]
            )
            return tuple(moves)
        for ghost, move in pinch(self.team.rules, corridor, ghosts, sides).items():
            moves[ghost] = move.tile
        return tuple(moves)

    # Timing

    def bound(self) -> int:
        """The most rounds that a team which is enough takes, from the board's own starts."""
        return self.timetable()[0]

    def rounds_left(self, net: Net, ghosts: Ghosts, pacman: Tile) -> int | None:
        """Capture is proved within this many rounds, this one included; None if it is not."""
        if not self.is_certain(net):
            return None
        if not net.is_pincer:
            return self._play_out(net, ghosts)[net.bag]
        sides = flanks(net.corridor, ghosts, pacman)
        assert sides is not None
        return pincer_rounds(self.team, sides[1][0] - sides[0][0] - 1)

    def is_last_gap(self, net: Net, pacman: Tile) -> bool:
        """Whether the net will soon be sealed for good, if Pac-Man stays where he is."""
        return self._gaps_to_come(net.bag, pacman) <= LAST_BAGS

    def _gaps_to_come(self, bag: int, pacman: Tile) -> int:
        """The bags after this one, on the way to Pac-Man, that are too large for the team."""
        wide = 0
        while (onward := self.tree.toward(bag, pacman)) is not None:
            bag = onward
            wide += len(self.tree.bags[bag]) > self.size
        return wide

    def is_certain(self, net: Net) -> bool:
        """Whether the net is sealed, and no bag from here on will have a gap."""
        if self.enough or self.size < self.team.pincer:
            return self.enough
        if net.is_pincer or net.gap or net.parent is None:
            return net.is_pincer
        beyond = self.tree.beyond(net.bag, net.parent)
        return all(len(self.tree.bags[bag]) <= self.size for bag, _ in beyond)

    def timetable(self) -> dict[int, int]:
        ghosts = self._routes.board.ghost_starts(self.size)
        return self._play_out(self._orders(0, None, 0, ghosts), ghosts)

    def _play_out(self, net: Net, ghosts: Ghosts) -> dict[int, int]:
        """For each bag from this one on, the most rounds from setting out for it to capture.

        No order depends on where in his territory Pac-Man is, so every branch can be played out.
        """
        if len(self._routes.board.tiles) > LARGE_BOARD:
            longest = 2 * max(self._routes.distances(self.tree.bags[0][0]).values())
            corridors = (corridor for out in self.tree.graph.values() for corridor in out.values())
            longest = HOLD + max(longest, *map(len, corridors))
            return {net.bag: (self._height(net.bag, net.parent) + 1) * longest}
        played, left = [], {}
        waiting = [(net, ghosts)]
        for net, ghosts in waiting:
            rounds = self._rounds(net, ghosts)
            after = tuple(
                self._after(at, to, rounds - net.wait)
                if role == "ahead" and not self._flying
                else to
                for at, to, role in zip(ghosts, net.targets, net.roles, strict=True)
            )
            played.append((net, rounds))
            left[net.bag] = self._longest_pincer(net)
            for near in self.tree.neighbours(net.bag):
                if near != net.parent:
                    waiting.append((self._orders(net.root, net.bag, near, after), after))
        for net, rounds in reversed(played):
            left[net.bag] += rounds
            if net.parent in left:
                left[net.parent] = max(left[net.parent], left[net.bag])
        return left

    def _after(self, start: Tile, end: Tile, rounds: int) -> Tile:
        """Where a walker has got to."""
        near = self._routes.distances(end)[start] <= rounds
        return end if near else self._routes.walk(start, end, rounds)[-1]

    def _rounds(self, net: Net, ghosts: Ghosts) -> int:
        """How long a bag takes. Each lasts a round at least, so that none is skipped."""
        rounds = 1
        for at, to, role in zip(ghosts, net.targets, net.roles, strict=True):
            if role == "slide":
                rounds = max(rounds, len(net.corridor) - 1 - net.corridor.index(at))
            elif role == "walk" and at != to:
                rounds = max(rounds, self._steps(at, to))
        return net.wait + rounds

    def _longest_pincer(self, net: Net) -> int:
        tiles, posts = self.tree.bags[net.bag], self.shared(net.bag, net.parent)
        lengths = [
            len(corridor) - 2
            for tile in tiles
            if tile not in posts
            for end, corridor in self.tree.graph[tile].items()
            if end in tiles and corridor[::-1] != net.corridor
        ]
        return pincer_rounds(self.team, max(lengths, default=0))

    def _steps(self, start: Tile, end: Tile) -> int:
        return int(start != end) if self._flying else self._routes.distances(end)[start]

    def _height(self, bag: int, parent: int | None) -> int:
        """The bags on the longest way on from here."""
        if (bag, parent) not in self._heights:
            for here, before in reversed(self.tree.beyond(bag, parent)):
                nexts = (near for near in self.tree.neighbours(here) if near != before)
                self._heights[here, before] = 1 + max(
                    (self._heights[near, here] for near in nexts), default=0
                )
        return self._heights[bag, parent]
