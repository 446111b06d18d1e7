"""Lay the wall pieces of an arcade board: border and house, then the axis, then the rest."""

from pacman_tui.maze.cells import Size
from pacman_tui.maze.generators.dice import Dice
from pacman_tui.maze.generators.pieces import HOUSE, Pieces, Post, beside
from pacman_tui.maze.generators.shapes import Shape, axis_shapes, free_shapes


def house_top(size: Size) -> int:
    """The upper of the house's two rows of posts."""
    return (size[1] - 1) // 2


def lay_pieces(size: Size, dice: Dice, dense: bool) -> Pieces:
    """A dense layout has small pieces and few spurs, and so a higher treewidth."""
    mason = _Mason(size, dice, dense)
    mason.lay_border()
    mason.lay_axis()
    mason.lay_rest()
    return mason.pieces


class _Mason:
    """Works on the left half, and on the axis if posts stand on it."""

    def __init__(self, size: Size, dice: Dice, dense: bool) -> None:
        self.pieces = Pieces(size, {})
        self._width, self._height = size
        self._axis = self._width // 2
        self._dice = dice
        self._dense = dense

    def lay_border(self) -> None:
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
        """Rows of cells; row ``r`` runs between the posts of rows ``r`` and ``r + 1``."""
        dice, height = self._dice, self._height
        if dice.chance(0.06):
            return []
        if height >= 9 and dice.chance(0.22):
            inset = height // 4
            return [inset + dice.below(2), height - 1 - inset - dice.below(2)]
        return [dice.pick(range(max(2, height // 3), max(3, height - height // 3)))]

    def _lay_side_spurs(self, tunnels: list[int]) -> None:
        """Walls that reach in from the side: round a tunnel's mouth, and across a long lane."""
        dice, height = self._dice, self._height
        room = min(2, self._axis - 3)
        if room < 1:
            return
        taken = []
        for row in tunnels:
            depth = 1 + dice.below(room)
            above, below = dice.pick(_MOUTHS if len(tunnels) == 1 else _THIN_MOUTHS)
            for j in range(max(2, row + 1 - above), min(height - 1, row + 1 + below)):
                self._spur([(i, j) for i in range(1, depth + 1)], (0, j))
                taken.append(j)
        for j in dice.shuffled(range(2, height - 1)):
            if all(abs(j - other) > 2 for other in taken) and dice.chance(0.6):
                self._spur([(i, j) for i in range(1, 2 + dice.below(room))], (0, j))
                taken.append(j)

    def _lay_end_spurs(self) -> None:
        """Walls that reach in from the top and the bottom."""
        dice, axis = self._dice, self._axis
        top = house_top(self.pieces.size)
        for edge, inward, room in ((0, 1, top - 2), (self._height, -1, self._height - top - 4)):
            i = axis if self._width % 2 == 0 and dice.chance(0.55) else axis - 1 - dice.below(2)
            while i > 2 and room > 0:
                if dice.chance(0.7 if edge == 0 else 0.45):
                    length = 1 + (room > 1 and dice.chance(0.3))
                    self._spur([(i, edge + inward * n) for n in range(1, length + 1)], (i, edge))
                i -= 3 + dice.below(3)

    def _spur(self, posts: list[Post], root: Post) -> None:
        self.pieces.lay(posts, self.pieces.at[root])

    def lay_axis(self) -> None:
        odd = self._width % 2 == 1
        for j in range(1, self._height):
            post = self._axis, j
            # Between an odd number of cells runs a corridor, which may be left open.
            if self.pieces.is_free(post) and not (odd and self._dice.chance(0.3)):
                posts = self._choose(post, axis_shapes())
                if posts or not odd:
                    self.pieces.lay(posts or [post])

    def lay_rest(self) -> None:
        for j in range(1, self._height):
            for i in range(1, self._axis + 1):
                if not self.pieces.is_free((i, j)):
                    continue
                if posts := self._choose((i, j), free_shapes()):
                    self.pieces.lay_pair(posts)
                else:
                    self._absorb((i, j))

    def _absorb(self, post: Post) -> None:
        """A post that no shape covers joins a piece beside it, so as not to stand as a speck."""
        at, mirror = self.pieces.at, self.pieces.mirror
        above, left = beside(post)[:2]
        host = left if at[above] == HOUSE else above
        at[post], at[mirror(post)] = at[host], at[mirror(host)]

    def _choose(self, anchor: Post, shapes: list[tuple[Shape, int]]) -> list[Post]:
        """A shape that fits at ``anchor`` and leaves no post alone; nothing if there is none."""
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


# The rows of wall above and below a tunnel's mouth.
_MOUTHS = ((1, 1), (1, 1), (2, 2), (2, 1), (1, 2), (1, 0), (0, 1))
_THIN_MOUTHS = ((1, 1), (1, 1), (1, 1), (1, 0), (0, 1))
