"""The game on the zones, solved from the ghosts' side.

Territories that ghosts can clear without giving ground are built up from single zones. Ghosts may
also retreat to win later, so it is not enough for Pac-Man to stay out of those: he keeps to
territories that do not even lie inside one. That is a haven. If each part left by a ghost's landing
lay inside a clearable territory, those could be glued into one that held the whole.

Sets of zones are integers, a bit for each zone.
"""

from collections.abc import Iterator, Sequence

from pacman_tui.treewidth.budget import Budget


def members(zones: int) -> Iterator[int]:
    while zones:
        lowest = zones & -zones
        yield lowest.bit_length() - 1
        zones ^= lowest


def largest_clearable(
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
