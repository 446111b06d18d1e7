"""The shapes of wall piece that arcade boards are laid from, and how often each is drawn."""

from functools import cache

from pacman_tui.maze.generators.pieces import Post

Shape = tuple[Post, ...]
"""Posts relative to the first in reading order."""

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


def _posts(picture: str) -> list[Post]:
    rows = picture.split("/")
    return [(i, j) for j, row in enumerate(rows) for i, mark in enumerate(row) if mark == "#"]


def _anchored(posts: list[Post]) -> Shape:
    ordered = sorted(posts, key=lambda post: post[::-1])
    return tuple((i - ordered[0][0], j - ordered[0][1]) for i, j in ordered)


@cache
def free_shapes() -> list[tuple[Shape, int]]:
    """Every turn and reflection of every shape, with the shape's weight shared among them."""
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
    """Left halves, relative to their top post on the axis."""
    shapes = []
    for picture, weight in _ON_AXIS:
        posts = _posts(picture)
        top = min(j for i, j in posts if i == 0)
        shapes.append((tuple((-i, j - top) for i, j in posts), weight))
    return shapes
