"""Lower an arcade board's treewidth a little at a time, by fusing wall pieces."""

from collections import defaultdict
from collections.abc import Iterator

from pacman_tui.maze.generators.dice import Dice
from pacman_tui.maze.generators.pieces import HOUSE, Pieces, Post

_THICKENING = 6
"""The cost of each further passage on a seam: closing a long seam leaves a thick block."""
_TO_THE_BORDER = 2
"""What the border counts as. Peninsulas look natural, and cut the most ways round."""
_TUNNEL = 12


def fusions(pieces: Pieces, dice: Dice) -> Iterator[Pieces]:
    """Each way to close one seam and its mirror image, those that keep pieces small first."""
    seams: defaultdict[tuple[int, int], list[tuple[Post, Post]]] = defaultdict(list)
    for one, other in sorted(pieces.seams()):
        low, high = sorted((pieces.at[one], pieces.at[other]))
        if HOUSE not in (low, high):
            seams[low, high].append((one, other))
    sizes = pieces.sizes()
    costs = []
    for (low, high), seam in seams.items():
        if 2 * seam[0][0][0] <= pieces.size[0]:
            bulk = sum(_TO_THE_BORDER if piece < 0 else sizes[piece] for piece in (low, high))
            cost = bulk + _THICKENING * (len(seam) - 1) + _TUNNEL * (high < 0)
            costs.append((cost + dice.below(3), seam[0]))
    for _, passage in sorted(costs):
        yield pieces.fused(*passage)
