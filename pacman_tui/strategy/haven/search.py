"""The game on the zones, solved from the ghosts' side.

Territories that ghosts can clear without giving ground are built up from single zones. Ghosts may
also retreat to win later, so it is not enough for Pac-Man to stay out of those: he keeps to
territories that do not even lie inside one. That is a haven. If each part left by a ghost's landing
lay inside a clearable territory, those could be glued into one that held the whole.

Sets of zones are integers, a bit for each zone.
"""

from collections.abc import Iterable, Sequence

from pacman_tui.treewidth.bits import members
from pacman_tui.treewidth.budget import Budget


class ZoneGame:
    """Ghosts that land on zones, and with ``sliding`` also slide along the corridors between."""

    def __init__(
        self,
        zones: int,
        corridors: Sequence[tuple[int, int]],
        ghosts: int,
        sliding: bool,
        budget: Budget,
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
        safe, unseen = 0, (1 << self.zones) - 1 & ~held
        while unseen:
            territory = frontier = unseen & -unseen
            while frontier:
                unseen &= ~frontier
                around = 0
                for zone in members(frontier):
                    around |= self._neighbours[zone]
                frontier = around & unseen
                territory |= frontier
            if all(territory & ~lost for lost in self._lost):
                safe |= territory
        return safe


class _Remainders:
    """What taking one zone could leave: unions of clearable territories beside it, with guards.

    The indexes have a bit for each union, so that those a territory can join are found at once.
    """

    def __init__(self, zones: int, neighbours: int, widest_bag: int) -> None:
        self._neighbours, self._widest_bag = neighbours, widest_bag
        self._unions = [(0, 0)]
        self._seen = {0}
        self._covering = [0] * zones  # kept only for the neighbours, which every territory meets
        self._guarded_by = [0] * zones
        self._room = [1] * (widest_bag + 1)  # the unions that can take so many more guards

    def join(self, territory: int, guards: int, budget: Budget) -> list[tuple[int, int]]:
        """Add each union that a newly clearable territory makes, and return them."""
        room = self._room[: guards.bit_count() + 1]
        for guard in members(guards):
            shared = self._guarded_by[guard]
            room = [room[more] & shared | room[more + 1] for more in range(len(room) - 1)]
        found = room[0]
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
        for zone in members(guards):
            self._guarded_by[zone] |= bit
        for more in range(self._widest_bag + 1 - guards.bit_count()):
            self._room[more] |= bit


def _largest_clearable(
    neighbours: Sequence[int], doubled: Sequence[int] | None, ghosts: int, budget: Budget
) -> list[int]:
    """The clearable territories that lie in no other.

    ``doubled`` gives each zone's neighbours by more than one corridor; with None the ghosts fly.
    """
    widest_bag = ghosts + (doubled is not None)
    remainders = [_Remainders(len(neighbours), around, widest_bag) for around in neighbours]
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
            for rest, around in remainders[zone].join(territory, guards, budget):
                take(zone, rest, around)
    largest: list[int] = []
    for territory in sorted(clearable, key=int.bit_count, reverse=True):
        if all(territory & ~other for other in largest):
            largest.append(territory)
    return largest
