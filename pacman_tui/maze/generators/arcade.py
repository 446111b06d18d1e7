"""The `arcade` style: mirrored wall pieces round a ghost house, with food as in the real game.

*Cells* are the squares of the maze's grid, and a *post* is a corner shared by cells: post ``(i,
j)`` is tile ``(2i, 2j)``. Every post belongs to a *piece*, a connected block of wall, and a passage
is open exactly where the posts on its two sides are in different pieces. So no corridor can end
blindly, and junctions, which fall on cells, never touch. A *tunnel* leads off one side to the
other.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.board_rules import starts_free
from pacman_tui.maze.cells import Size, beside
from pacman_tui.maze.generators.dice import Dice

Post = tuple[int, int]

HOUSE = 0
"""The number of the ghost house's piece. The pieces of the outer wall have negative numbers."""
_THICKENING = 6
"""In `fusions`, the cost of each passage closed beyond the first, since that makes walls thick."""
_TO_THE_BORDER = 2
"""In `fusions`, the size counted for the outer wall: small, as walls joined to it look natural."""
_TUNNEL = 12
SMALLEST = 6, 6
Shape = tuple[Post, ...]
"""The posts that a wall piece covers, as offsets from its first in reading order."""

# A picture, with "/" between rows, and its weight.
_FREE = (
    ("##", 5),
    ("###", 6),
    ("##/#.", 10),
    ("###/#..", 12),
    ("###/.#.", 24),
    ("####/.#..", 3),
    ("###/.#./.#.", 6),
    (".#./###/.#.", 10),
    ("##/##", 2),
)

# The right halves of the pieces that stand on the axis.
_ON_AXIS = (
    ("##/#.", 10),
    ("#./##", 4),
    ("##", 5),
    ("#/#", 2),
    ("##/#./#.", 2),
    ("#./##/#.", 4),
    ("###/#..", 2),
    ("##/.#", 1),
    (".#/##", 1),
)

# The rows of wall above and below a tunnel's mouth.
_MOUTHS = ((1, 1), (1, 1), (2, 2), (2, 1), (1, 2), (1, 0), (0, 1))
_THIN_MOUTHS = ((1, 1), (1, 1), (1, 1), (1, 0), (0, 1))


def layout(size: Size, dice: Dice, dense: bool = False) -> tuple[Pieces, Board]:
    """Random wall pieces and their board. ``dense`` uses small pieces, for a higher treewidth."""
    if size[0] < SMALLEST[0] or size[1] < SMALLEST[1]:
        raise InputError(
            f"{size[0]}x{size[1]} cells leave no room round the ghost house; an arcade board "
            f"needs at least {SMALLEST[0]}x{SMALLEST[1]}, or use --style braid"
        )
    while True:
        pieces = _PieceLayer(size, dice, dense).lay()
        if board := furnish(pieces):
            return pieces, board


def furnish(pieces: Pieces) -> Board | None:
    """The board for these walls, with starts and food. None if they cut any needed part off."""
    axis, top = pieces.size[0], 2 * house_top(pieces.size)
    width, height = 2 * axis + 1, 2 * pieces.size[1] + 1
    tiles = frozenset(pieces.tiles())
    starts = [(axis, y) for y in range(top + 4, height) if (axis, y) in tiles]
    if not starts or not {(1, 1), (1, height - 2)} <= tiles:
        return None
    pacman = min(starts, key=lambda tile: abs(4 * tile[1] - 3 * height + 2))
    ghosts = tuple((axis + dx, top - 1) for dx in (0, -1, 1, -2, 2))
    reach = 1 + axis % 2
    house = frozenset((axis + dx, top + 1) for dx in range(-reach, reach + 1))
    bare = {(axis + dx, top + dy) for dx in range(-reach - 2, reach + 3) for dy in range(-1, 4)}
    bare |= _mirrored(width, [*_tunnels(tiles, height)])
    energizers = _mirrored(width, [_by_the_side(tiles, y) for y in (2, height - 4)])
    dots, doors = tiles - bare - energizers - {pacman}, frozenset({(axis, top)})
    try:
        board = Board(width, height, tiles, pacman, ghosts, dots, energizers, house, doors)
    except InputError:
        return None
    return board if starts_free(board) else None


def _mirrored(width: int, tiles: list[Tile]) -> frozenset[Tile]:
    return frozenset(tiles) | {(width - 1 - x, y) for x, y in tiles}


def _tunnels(tiles: frozenset[Tile], height: int) -> Iterator[Tile]:
    """The tiles of each tunnel's left half, from the border to the first turning."""
    for y in range(height):
        for x in count():
            if (x, y) not in tiles or not tiles.isdisjoint(((x, y - 1), (x, y + 1))):
                break
            yield x, y


def _by_the_side(tiles: frozenset[Tile], row: int) -> Tile:
    return min(tiles, key=lambda t: (abs(t[0] - 1) + abs(t[1] - row), t))


def house_top(size: Size) -> int:
    """The row of posts along the top of the ghost house."""
    return (size[1] - 1) // 2


@dataclass
class Pieces:
    """A board's walls: the number of the piece at each post. They are kept left-right symmetric."""

    size: Size
    at: dict[Post, int]

    def mirror(self, post: Post) -> Post:
        return self.size[0] - post[0], post[1]

    def is_free(self, post: Post) -> bool:
        return 0 < post[0] < self.size[0] and 0 < post[1] < self.size[1] and post not in self.at

    def lay(self, posts: Iterable[Post], piece: int | None = None) -> None:
        """Add posts and their mirror images to one piece; by default a new one."""
        piece = len(self.at) if piece is None else piece
        for post in posts:
            self.at[post] = self.at[self.mirror(post)] = piece

    def lay_pair(self, posts: Iterable[Post]) -> None:
        """Lay a new piece, and its mirror image as another."""
        piece = len(self.at)
        for post in posts:
            self.at[post], self.at[self.mirror(post)] = piece, piece + 1

    def seams(self) -> Iterator[tuple[Post, Post]]:
        """The pairs of neighbouring posts that have a passage between them."""
        at = self.at
        for post, piece in at.items():
            i, j = post
            for near in ((i + 1, j), (i, j + 1)):
                if at.get(near, piece) != piece:
                    yield post, near

    def tiles(self) -> set[Tile]:
        tiles: set[Tile] = set()
        for (i, j), (k, m) in self.seams():
            x, y, dx, dy = i + k, j + m, m - j, k - i
            tiles.update(((x - dx, y - dy), (x, y), (x + dx, y + dy)))
        return {tile for tile in tiles if 0 <= tile[0] <= 2 * self.size[0]}

    def fused(self, one: Post, other: Post) -> Pieces:
        """A copy in which the pieces of two posts are one, as are their mirror images."""
        at = self.at
        for pair in ((one, other), (self.mirror(one), self.mirror(other))):
            kept, gone = sorted(at[post] for post in pair)
            at = {post: kept if piece == gone else piece for post, piece in at.items()}
        return replace(self, at=at)


def fusions(pieces: Pieces, dice: Dice) -> Iterator[Pieces]:
    """Yield a copy of ``pieces`` for each way to merge two neighbouring ones, smallest first.

    Their mirror images merge too. A merge closes a corridor, so the treewidth falls gradually.
    """
    seams: defaultdict[tuple[int, int], list[tuple[Post, Post]]] = defaultdict(list)
    for one, other in sorted(pieces.seams()):
        low, high = sorted((pieces.at[one], pieces.at[other]))
        if HOUSE not in (low, high):
            seams[low, high].append((one, other))
    sizes = Counter(pieces.at.values())
    costs = []
    for (low, high), seam in seams.items():
        if 2 * seam[0][0][0] <= pieces.size[0]:
            bulk = sum(_TO_THE_BORDER if piece < 0 else sizes[piece] for piece in (low, high))
            cost = bulk + _THICKENING * (len(seam) - 1) + _TUNNEL * (high < 0)
            costs.append((cost + dice.below(3), seam[0]))
    for _, passage in sorted(costs):
        yield pieces.fused(*passage)


class _PieceLayer:
    """Lays wall pieces at random on the left half of a board. `Pieces` mirrors them."""

    def __init__(self, size: Size, dice: Dice, dense: bool) -> None:
        self.pieces = Pieces(size, {})
        self._width, self._height = size
        self._axis = self._width // 2
        self._dice = dice
        self._dense = dense

    def lay(self) -> Pieces:
        self._lay_border()
        self._lay_axis()
        self._lay_rest()
        return self.pieces

    def _lay_border(self) -> None:
        pieces, height, axis = self.pieces, self._height, self._axis
        tunnels = self._tunnel_rows()
        for j in range(height + 1):
            across = range(axis + 1) if j in (0, height) else [0]
            pieces.lay([(i, j) for i in across], -1 - sum(row < j for row in tunnels))
        top = house_top(pieces.size)
        pieces.lay([(i, j) for i in (axis - 1, axis) for j in (top, top + 1)], HOUSE)
        if not self._dense:
            self._lay_side_spurs(tunnels)
            self._lay_end_spurs()

    def _tunnel_rows(self) -> list[int]:
        """Pick the rows of cells that get a tunnel. Row ``r`` is just below posts of row ``r``."""
        dice, height = self._dice, self._height
        if dice.chance(0.06):
            return []
        if height >= 9 and dice.chance(0.22):
            inset = height // 4
            return [inset + dice.below(2), height - 1 - inset - dice.below(2)]
        return [dice.pick(range(max(2, height // 3), max(3, height - height // 3)))]

    def _lay_side_spurs(self, tunnels: list[int]) -> None:
        """Lay walls that reach in from the side border: round each tunnel, and at random rows."""
        pieces, dice, height = self.pieces, self._dice, self._height
        room = min(2, self._axis - 3)
        if room < 1:
            return
        taken = []
        for row in tunnels:
            depth = 1 + dice.below(room)
            above, below = dice.pick(_MOUTHS if len(tunnels) == 1 else _THIN_MOUTHS)
            for j in range(max(2, row + 1 - above), min(height - 1, row + 1 + below)):
                pieces.lay([(i, j) for i in range(1, depth + 1)], pieces.at[0, j])
                taken.append(j)
        for j in dice.shuffled(range(2, height - 1)):
            if all(abs(j - other) > 2 for other in taken) and dice.chance(0.6):
                pieces.lay([(i, j) for i in range(1, 2 + dice.below(room))], pieces.at[0, j])
                taken.append(j)

    def _lay_end_spurs(self) -> None:
        """Lay walls that reach in from the top and bottom borders."""
        dice, axis = self._dice, self._axis
        top = house_top(self.pieces.size)
        for edge, inward, room in ((0, 1, top - 2), (self._height, -1, self._height - top - 4)):
            i = axis if self._width % 2 == 0 and dice.chance(0.55) else axis - 1 - dice.below(2)
            while i > 2 and room > 0:
                if dice.chance(0.7 if edge == 0 else 0.45):
                    length = 1 + (room > 1 and dice.chance(0.3))
                    spur = [(i, edge + inward * n) for n in range(1, length + 1)]
                    self.pieces.lay(spur, self.pieces.at[i, edge])
                i -= 3 + dice.below(3)

    def _lay_axis(self) -> None:
        odd = self._width % 2 == 1
        for j in range(1, self._height):
            post = self._axis, j
            # Between an odd number of cells runs a corridor, which may be left open.
            if self.pieces.is_free(post) and not (odd and self._dice.chance(0.3)):
                posts = self._choose(post, axis_shapes())
                if posts or not odd:
                    self.pieces.lay(posts or [post])

    def _lay_rest(self) -> None:
        for j in range(1, self._height):
            for i in range(1, self._axis + 1):
                if not self.pieces.is_free((i, j)):
                    continue
                if posts := self._choose((i, j), free_shapes()):
                    self.pieces.lay_pair(posts)
                else:
                    self._absorb((i, j))

    def _absorb(self, post: Post) -> None:
        """Add a leftover post to a piece beside it, so that no wall is a single tile."""
        at, mirror = self.pieces.at, self.pieces.mirror
        above, left = beside(post)[:2]
        host = left if at[above] == HOUSE else above
        at[post], at[mirror(post)] = at[host], at[mirror(host)]

    def _choose(self, anchor: Post, shapes: list[tuple[Shape, int]]) -> list[Post]:
        """The posts of a random shape that fits at ``anchor`` and isolates no free post, or []."""
        x, y = anchor
        options = []
        for shape, weight in shapes:
            posts = [(x + i, y + j) for i, j in shape]
            if all(map(self._is_open, posts)) and not (self._dense and len(posts) > 2):
                options.append((posts, weight))
        while options:
            posts, _ = options.pop(self._dice.weighted([weight for _, weight in options]))
            if not any(self._is_alone(near, posts) for post in posts for near in beside(post)):
                return posts
        return []

    def _is_open(self, post: Post) -> bool:
        return post[0] <= self._axis and self.pieces.is_free(post)

    def _is_alone(self, post: Post, laid: list[Post]) -> bool:
        if post in laid or not self._is_open(post):
            return False
        return not any(near not in laid and self._is_open(near) for near in beside(post))


def _posts(picture: str) -> list[Post]:
    rows = picture.split("/")
    return [(i, j) for j, row in enumerate(rows) for i, mark in enumerate(row) if mark == "#"]


def _anchored(posts: list[Post]) -> Shape:
    ordered = sorted(posts, key=lambda post: post[::-1])
    return tuple((i - ordered[0][0], j - ordered[0][1]) for i, j in ordered)


@cache
def free_shapes() -> list[tuple[Shape, int]]:
    """Every rotation and reflection of the wall shapes in `_FREE`, with its odds of being picked.

    Each shape's odds are shared among its rotations and reflections.
    """
    shapes = []
    for picture, weight in _FREE:
        posts = _posts(picture)
        turns = {
            _anchored([(i * across, j * down) for i, j in turned])
            for turned in (posts, [(j, i) for i, j in posts])
            for across in (1, -1)
            for down in (1, -1)
        }
        shapes += [(turn, 8 * weight // len(turns)) for turn in sorted(turns)]
    return shapes


@cache
def axis_shapes() -> list[tuple[Shape, int]]:
    """The wall shapes for the board's vertical centre line, with each one's odds of being picked.

    Only the left half of each shape is given, since laying it adds the mirror image.
    """
    shapes = []
    for picture, weight in _ON_AXIS:
        posts = _posts(picture)
        top = min(j for i, j in posts if i == 0)
        shapes.append((tuple((-i, j - top) for i, j in posts), weight))
    return shapes
