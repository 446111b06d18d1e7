"""The game on the zones, solved from the ghosts' side.

Territories that ghosts can clear without giving ground are built up from single zones. Ghosts may
also retreat to win later, so it is not enough for Pac-Man to stay out of those: he keeps to
territories that do not even lie inside one. That is a haven. If each part left by a ghost's landing
lay inside a clearable territory, those could be glued into one that held the whole.

Sets of zones are integers, a bit for each zone.
"""

from collections.abc import Iterable, Iterator, Sequence

from pacman_tui.treewidth.budget import Budget


def members(zones: int) -> Iterator[int]:
    while zones:
        lowest = zones & -zones
        yield lowest.bit_length() - 1
        zones ^= lowest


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
        """The zones, by index, in which he is safe while ghosts stand in the ``held`` ones."""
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


def _largest_clearable(
    neighbours: Sequence[int], doubled: Sequence[int] | None, ghosts: int, budget: Budget
) -> list[int]:
    """The clearable territories that lie in no other.

    ``doubled`` gives each zone's neighbours by more than one corridor; with None the ghosts fly.
    """
    widest_bag = ghosts + (doubled is not None)
    # For each zone, the unions of clearable territories that taking it could leave, with guards.
    remainders: list[dict[int, int]] = [{0: 0} for _ in neighbours]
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
        closure = territory | guards
        for zone in members(guards):
            known = remainders[zone]
            budget.spend(len(known) // 8 + 1)
            grown = [
                (rest | territory, around | guards)
                for rest, around in known.items()
                if not rest & closure and (around | guards).bit_count() <= widest_bag
            ]
            for rest, around in grown:
                if rest not in known:
                    known[rest] = around
                    take(zone, rest, around)
    largest: list[int] = []
    for territory in sorted(clearable, key=int.bit_count, reverse=True):
        if all(territory & ~other for other in largest):
            largest.append(territory)
    return largest
