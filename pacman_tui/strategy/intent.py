"""What a hunter (the ghosts' player) is doing and why, in a form that screens can draw.

The ghosts stand on one *bag* after another: a set of junctions in a tree decomposition. Those that
stay put are *guards*. They form the *net* that shuts Pac-Man into a part of the board, his
*territory*.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Literal

from pacman_tui.game.view import NetView
from pacman_tui.maze.board import Tile
from pacman_tui.treewidth.decomposition import Decomposition

if TYPE_CHECKING:
    import networkx as nx

    from pacman_tui.strategy.walk.orders import Net

Role = Literal[
    "guard",  # stands on its tile
    "slide",  # a guard that walks down its only corridor into the territory
    "walk",  # on its way to a junction of the current bag
    "ahead",  # on its way to a junction of a later bag
    "chase",  # goes for Pac-Man, or for one of his exits
    "flee",  # frightened, or only eyes
]

Phase = Literal[
    "forming",  # no guard stands yet
    "closing",  # guards hold the territory while the next junction is taken
    "open",  # the bag is larger than the team, so the territory has a gap
    "pincer",  # Pac-Man is shut in one corridor
    "stalled",  # the next bag needs one more ghost than there is, so a guard leaves a gap
    "sealing",  # racing to the exits of a territory that this many ghosts can clear
    "chasing",  # no net
    "scatter",  # the arcade's ghosts make for their corners
    "fleeing",  # an energizer has broken the net
]

GapState = Literal[
    "opening",  # its guard is about to leave
    "open",
    "closing",  # if Pac-Man stays where he is, one of the next few bags seals the net
]


@dataclass(frozen=True)
class BagTree:
    """A rooted tree decomposition on the junction graph. Bag 0 is the root; parents come first."""

    bags: tuple[tuple[Tile, ...], ...]
    parents: tuple[int | None, ...]

    @property
    def edges(self) -> tuple[tuple[int, int], ...]:
        """The tree's edges, each as the indices of two bags: (parent, child)."""
        return tuple((up, bag) for bag, up in enumerate(self.parents) if up is not None)

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        children: list[list[int]] = [[] for _ in self.bags]
        for bag, parent in enumerate(self.parents):
            if parent is not None:
                children[parent].append(bag)
        return tuple(map(tuple, children))

    @cached_property
    def networkx(self) -> nx.Graph[frozenset[Tile]]:
        """The tree as a frozen networkx graph of bags, root first. Equal bags are one node."""
        import networkx as nx

        _, tree = Decomposition(tuple(map(frozenset, self.bags)), self.edges).to_networkx()
        nx.freeze(tree)
        return tree

    def neighbours(self, bag: int) -> tuple[int, ...]:
        parent = self.parents[bag]
        return self.children[bag] if parent is None else (*self.children[bag], parent)

    def beyond(
        self, bag: int, parent: int | None, most: int | None = None
    ) -> list[tuple[int, int | None]]:
        """List (bag, previous bag) from ``bag`` outwards, away from ``parent``, nearest first."""
        found = [(bag, parent)]
        for here, before in islice(found, most):
            found += [(near, here) for near in self.neighbours(here) if near != before]
        return found[:most]


@dataclass(frozen=True)
class Intent:
    """The reasons for the ghosts' latest move."""

    phase: Phase = "chasing"
    roles: tuple[Role, ...] = ()
    """Each ghost's job in this round. Empty if the hunter does not explain itself."""
    targets: tuple[Tile | None, ...] = ()
    """The tile that each ghost heads for. Arcade-style ghosts may aim at walls or off the board."""
    bag: tuple[Tile, ...] = ()
    """The junctions that the ghosts stand on, or are now moving to."""
    territory: frozenset[Tile] | None = None
    """The tiles that Pac-Man can reach without passing a guard; None if there is no net."""
    tree: BagTree | None = None
    """The tree decomposition that the ghosts follow: of the board, or of one closed-off part."""
    node: int | None = None
    """The index of ``bag`` in ``tree``."""
    rounds_left: int | None = None
    """Capture is proved within this many rounds, this one included, barring an energizer."""
    gap: Tile | None = None
    """The junction that too few ghosts leave unguarded. `Gaps` says if Pac-Man can use it."""
    gap_state: GapState = "open"
    root: int = 0
    """The bag of ``tree`` at which this net began. The ghosts only ever move away from it."""
    net: Net | None = None
    """The `tree` hunter's current orders to its ghosts, from which its next moves follow."""

    def net_view(self, ghosts: Sequence[Tile]) -> NetView | None:
        if self.territory is None:
            return None
        posts = zip(ghosts, self.roles, strict=False)
        guards = frozenset(tile for tile, role in posts if role in ("guard", "slide"))
        return NetView(frozenset(self.bag), guards, self.territory, self.gap)
