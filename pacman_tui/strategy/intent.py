"""What a hunter is up to, in a form that screens can draw and captions can put into words."""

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
        """Each is (parent, child)."""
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
        """As a frozen networkx tree of frozensets, the root first. Equal bags are one node."""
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
        """Each bag from here on, away from ``parent``, nearest first, with the one before it."""
        found = [(bag, parent)]
        for here, before in islice(found, most):
            found += [(near, here) for near in self.neighbours(here) if near != before]
        return found[:most]


@dataclass(frozen=True)
class Intent:
    """The reasons for a hunter's latest announcement."""

    phase: Phase = "chasing"
    roles: tuple[Role, ...] = ()
    """One for each ghost, or none if the hunter does not explain itself."""
    targets: tuple[Tile | None, ...] = ()
    """Where each ghost is heading. The arcade's targets may lie in walls or off the board."""
    bag: tuple[Tile, ...] = ()
    """The junctions being held or taken."""
    territory: frozenset[Tile] | None = None
    """Pac-Man's part of the board minus the guards, while a net is up."""
    tree: BagTree | None = None
    """The decomposition being walked: the board's, or that of one sealed territory."""
    node: int | None = None
    """The index of ``bag`` in ``tree``."""
    rounds_left: int | None = None
    """Capture is proved within this many rounds, this one included, barring an energizer."""
    gap: Tile | None = None
    """The junction that too small a team leaves open. `Gaps` says whether he can use it."""
    gap_state: GapState = "open"
    root: int = 0
    """The bag of ``tree`` at which this net began. The ghosts only ever move away from it."""
    net: Net | None = None
    """The orders of `tree`, from which its next moves can be worked out."""

    def net_view(self, ghosts: Sequence[Tile]) -> NetView | None:
        if self.territory is None:
            return None
        posts = zip(ghosts, self.roles, strict=False)
        guards = frozenset(tile for tile, role in posts if role in ("guard", "slide"))
        return NetView(frozenset(self.bag), guards, self.territory, self.gap)
