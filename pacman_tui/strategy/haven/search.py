"""Solves the game on *zones* (connected sets of tiles), and finds few that let Pac-Man escape.

A *territory* is a connected set of zones with a ghost, or *guard*, on each neighbour. It is
*clearable* if the ghosts can catch Pac-Man in it without giving ground. They may also retreat to
win later, so he keeps to territories that are not even part of a clearable one. He always can: if
each piece left by a ghost's landing were part of one, those would join into one that held it all.

Sets of zones are integers, a bit for each zone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.core import Core, Zones
from pacman_tui.maze.generators.dice import Dice
from pacman_tui.treewidth.bits import SetIndex, components, members
from pacman_tui.treewidth.budget import Budget, OutOfBudget

Pairs = Sequence[tuple[int, int]]
"""For each corridor between zones, the indices of the two zones that it joins."""

_ORDERS_TRIED = 24
_WORK = 150_000
_MOST_JUNCTIONS = 150
"""With more junctions than this, `fewest_zones` merges the given zones, not single junctions."""


class ZoneGame:
    """Where Pac-Man is safe from ghosts that land on zones, or also slide from zone to zone."""

    def __init__(
        self, zones: int, corridors: Pairs, ghosts: int, sliding: bool, budget: Budget
    ) -> None:
        self.zones, self.corridors, self.ghosts, self.sliding = zones, corridors, ghosts, sliding
        self._neighbours, doubled = [0] * zones, [0] * zones
        for pair in corridors:
            for one, other in (pair, pair[::-1]):
                doubled[one] |= self._neighbours[one] & 1 << other
                self._neighbours[one] |= 1 << other
        self._lost = _largest_clearable(
            self._neighbours, doubled if sliding else None, ghosts, budget
        )

    def safe_zones(self, held: Iterable[int]) -> set[int]:
        """The zones, by index, in which Pac-Man is safe while ghosts stand in the ``held`` ones."""
        return set(members(self.safe(sum(1 << zone for zone in set(held)))))

    def safe(self, held: int) -> int:
        """`safe_zones`, with each set of zones as the bits of an integer."""
        parts = components(self._neighbours, (1 << self.zones) - 1 & ~held)
        return sum(part for part, _ in parts if all(part & ~lost for lost in self._lost))


class _Unions:
    """The unions of clearable territories next to one zone that have few enough guards."""

    def __init__(self, zones: int, neighbours: int, widest_bag: int) -> None:
        self._neighbours = neighbours
        self._unions = [(0, 0)]  # each with its guards
        self._seen = {0}
        # For each of the zone's neighbours, a bit for each union that holds it.
        self._covering = [0] * zones
        self._guards = SetIndex(zones, widest_bag)
        self._guards.add([])

    def join(self, territory: int, guards: int, budget: Budget) -> list[tuple[int, int]]:
        """Add a clearable territory to each union that it neither overlaps nor touches, if together
        they have few enough guards. Returns each new union as (zones, guards).
        """
        found = self._guards.with_room_for(guards)
        for zone in members(territory & self._neighbours):
            found &= ~self._covering[zone]
        closure, grown = territory | guards, []
        for index in members(found):
            rest, around = self._unions[index]
            if not rest & closure and rest | territory not in self._seen:
                grown.append((rest | territory, around | guards))
                self._add(*grown[-1])
        budget.spend((2 + found.bit_count() + 2 * len(grown)) * (1 + len(self._unions) // 20_000))
        return grown

    def _add(self, rest: int, guards: int) -> None:
        bit = 1 << len(self._unions)
        self._unions.append((rest, guards))
        self._seen.add(rest)
        for zone in members(rest & self._neighbours):
            self._covering[zone] |= bit
        self._guards.add(members(guards))


def _largest_clearable(
    neighbours: Sequence[int], doubled: Sequence[int] | None, ghosts: int, budget: Budget
) -> list[int]:
    """The clearable territories that lie inside no other clearable territory.

    ``doubled`` gives each zone's neighbours by more than one corridor. It is None if the ghosts
    only land on zones, and never slide along corridors.
    """
    widest_bag = ghosts + (doubled is not None)
    unions = [_Unions(len(neighbours), around, widest_bag) for around in neighbours]
    clearable: dict[int, int] = {}
    fresh: list[int] = []

    def take(zone: int, rest: int, guards: int) -> None:
        territory = rest | 1 << zone
        guards = (guards | neighbours[zone]) & ~territory
        if territory in clearable or guards.bit_count() >= widest_bag:
            return
        if guards.bit_count() < ghosts or (
            doubled is not None
            and any(
                neighbours[guard] & territory == 1 << zone and not doubled[zone] >> guard & 1
                for guard in members(guards)
            )
        ):
            clearable[territory] = guards
            fresh.append(territory)

    for zone in range(len(neighbours)):
        take(zone, 0, 0)
    for territory in fresh:
        guards = clearable[territory]
        for zone in members(guards):
            for rest, around in unions[zone].join(territory, guards, budget):
                take(zone, rest, around)
    largest: list[int] = []
    for territory in sorted(clearable, key=int.bit_count, reverse=True):
        if all(territory & ~other for other in largest):
            largest.append(territory)
    return largest


def always_a_free_neighbour(zones: int, corridors: Pairs, ghosts: int, sliding: bool) -> bool:
    """Whether each zone has at least as many neighbours as there are ghosts.

    When one ghost enters Pac-Man's zone, the rest then cannot fill every neighbour. A ghost that
    slides in blocks its corridor, so the count must hold with any one corridor removed.
    """
    doors = _doors(zones, corridors).values()
    return all(len(ways) - (sliding and 1 in ways.values()) >= ghosts for ways in doors)


def _doors(zones: int, corridors: Pairs) -> dict[int, Counter[int]]:
    """For each zone, the number of corridors to each of its neighbours."""
    doors: dict[int, Counter[int]] = {zone: Counter() for zone in range(zones)}
    for one, other in corridors:
        if one != other:
            doors[one][other] += 1
            doors[other][one] += 1
    return doors


def fewest_zones(board: Board, known: Zones, ghosts: int, sliding: bool) -> Zones:
    """The fewest zones found on which Pac-Man beats this team. The ``known`` ones must do so.

    It merges neighbouring junctions in several orders, and `ZoneGame` proves the answer. Of
    equally few zones it prefers those that give him the plainest rule, then the most compact.
    """
    core, budget = Core.of(board), Budget(work=_WORK)
    junctions = set(core.vertices)
    coarse = [zone & junctions for zone in known]
    fine = (
        [frozenset([it]) for it in core.vertices] if len(junctions) <= _MOST_JUNCTIONS else coarse
    )
    best, rank = known, (len(known), True, 0)
    with suppress(OutOfBudget):
        for order in range(_ORDERS_TRIED):
            mergers = _mergers(core, fine if order else coarse, sliding, Dice(order), budget)
            few = [each for each in mergers if ghosts < len(each[0]) <= rank[0]]
            for zones, pairs in reversed(few):
                plain = always_a_free_neighbour(len(zones), pairs, ghosts, sliding)
                merit = len(zones), not plain, sum(map(_area, zones))
                if merit < rank and ZoneGame(len(zones), pairs, ghosts, sliding, budget).safe(0):
                    best, rank = core.spread(zones, share_corridors=not sliding), merit
    return best


def _mergers(
    core: Core, start: Iterable[frozenset[Tile]], sliding: bool, dice: Dice, budget: Budget
) -> Iterator[tuple[Zones, Pairs]]:
    """Merge zones one at a time, and yield the zones and their corridors at each stage.

    The zone with the fewest corridors merges into the neighbour with which the fewest corridors are
    lost. Parallel corridors count as one, or as two at most if ghosts are ``sliding``. In that case
    zones that touch are merged before the first stage.
    """
    zones, most = dict(enumerate(start)), 1 + sliding
    owner = {tile: index for index, zone in zones.items() for tile in zone}
    ways = [way for way in core.corridors if {way[0], way[-1]} <= owner.keys()]
    doors = _doors(len(zones), [(owner[way[0]], owner[way[-1]]) for way in ways])

    def merge(zone: int, into: int) -> None:
        for near, many in doors.pop(zone).items():
            del doors[near][zone]
            if near != into:
                doors[near][into] = doors[into][near] = min(doors[into][near] + many, most)
        owner.update(dict.fromkeys(zones[zone], into))
        zones[into] |= zones.pop(zone)

    def loss(zone: int, into: int) -> tuple[int, int]:
        lost = sum(max(many + doors[into][near] - most, 0) for near, many in doors[zone].items())
        return lost + doors[zone][into], doors[into].total()

    for one, *between, other in ways if sliding else ():
        if not between and owner[one] != owner[other]:
            merge(owner[one], owner[other])
    while any(doors.values()):
        budget.spend(len(zones))
        numbers = {zone: number for number, zone in enumerate(zones)}
        pairs = [(numbers[a], numbers[b]) for a in zones for b in doors[a].elements() if a < b]
        yield tuple(zones.values()), pairs
        zone = min(dice.shuffled(filter(doors.get, zones)), key=lambda it: doors[it].total())
        merge(zone, min(dice.shuffled(doors[zone]), key=lambda into: loss(zone, into)))


def _area(zone: frozenset[Tile]) -> int:
    """The area of the smallest rectangle that holds a zone."""
    xs, ys = zip(*zone, strict=True)
    area: int = (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
    return area
