"""A plain check of a haven, Pac-Man's rule for escaping. It shares no code with the search.

The board is cut down to a few *zones*, joined by corridors. A *placement* is the zones that hold a
ghost, and a haven names the zones in which he is safe for each placement.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import comb

Placement = frozenset[int]


class BrokenHaven(ValueError):
    """The ghosts have a move to which the haven has no answer."""


def placements(zones: int, ghosts: int) -> int:
    """Count the placements of at most this many ghosts, all of which `check_haven` tests."""
    return sum(comb(zones, size) for size in range(ghosts + 1))


def check_haven(
    zones: int,
    corridors: Sequence[tuple[int, int]],
    ghosts: int,
    sliding: bool,
    safe_zones: Callable[[Iterable[int]], set[int]],
) -> None:
    """Raise BrokenHaven unless from each safe zone, after any move, Pac-Man can reach another.

    A move takes a ghost off the board, puts a spare one in a zone or, with ``sliding``, walks one
    along a corridor to the next zone. Pac-Man may wait out such a slide in any other corridor, and
    then leave by the zone that the ghost gave up.
    """
    around: list[list[int]] = [[] for _ in range(zones)]
    for one, other in corridors:
        around[one].append(other)
        around[other].append(one)
    safe = {
        frozenset(held): safe_zones(held)
        for size in range(ghosts + 1)
        for held in combinations(range(zones), size)
    }
    for held, shelter in safe.items():
        if not shelter or shelter & held:
            raise BrokenHaven(f"with ghosts in zones {sorted(held)} he has nowhere to be")
        for territory in _territories(around, held, shelter):
            for after, also in _moves(around, held, territory, ghosts, sliding):
                if safe[after].isdisjoint(territory) and also not in safe[after]:
                    raise BrokenHaven(
                        f"in zones {sorted(territory)} he has no answer when the ghosts go from"
                        f" {sorted(held)} to {sorted(after)}"
                    )


def _territories(around: list[list[int]], held: Placement, starts: set[int]) -> Iterator[set[int]]:
    left = set(starts)
    while left:
        found = [left.pop()]
        for zone in found:
            found += {near for near in around[zone] if near not in held and near not in found}
        left.difference_update(found)
        yield set(found)


def _moves(
    around: list[list[int]], held: Placement, territory: set[int], ghosts: int, sliding: bool
) -> Iterator[tuple[Placement, int | None]]:
    """Each placement one move away, with the zone, if any, that the move opens to Pac-Man."""
    for zone in held:
        yield held - {zone}, None
        for to in set(around[zone]) if sliding else ():
            others = sum(near in territory for near in around[zone]) - (to in territory)
            yield held - {zone} | {to}, zone if others else None
    if len(held) < ghosts:
        for zone in range(len(around)):
            yield held | {zone}, None
