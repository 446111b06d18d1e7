"""Every colour in the game, by name. Such a name is a *tone*."""

from typing import NamedTuple


class Shades(NamedTuple):
    """One tone on each kind of terminal. The numbers index the 256-colour table."""

    dark: int
    light: int
    dark16: int
    light16: int
    plain: str = ""
    """The attribute that stands in for it where there is no colour."""


_GHOSTS = {
    "red": Shades(196, 160, 9, 9),
    "pink": Shades(213, 163, 13, 13),
    "cyan": Shades(51, 31, 14, 6),
    "orange": Shades(208, 166, 1, 1),  # the nearest of the 16 would be Pac-Man's yellow
    "green": Shades(40, 28, 10, 2),
    "violet": Shades(135, 92, 5, 5),
    "silver": Shades(248, 242, 7, 8),
    "teal": Shades(36, 29, 6, 6),
    "brown": Shades(137, 94, 1, 1),
    "lime": Shades(112, 64, 2, 2),
}

_ZONES = (
    (Shades(78, 28, 10, 2), "#0d3a22", "#cdf0d6", 22, 194),
    (Shades(210, 160, 9, 1), "#451722", "#fbd6d9", 52, 224),
    (Shades(87, 31, 14, 6), "#0c3547", "#cde9f8", 23, 195),
    (Shades(185, 100, 3, 3), "#40360c", "#f7ecbc", 58, 230),
    (Shades(177, 91, 13, 5), "#3a1a4d", "#ead8f8", 53, 225),
    (Shades(252, 240, 7, 8), "#30333a", "#e0e2e6", 237, 254),
    (Shades(215, 166, 1, 9), "#4d280c", "#fcdcc0", 94, 223),
    (Shades(111, 26, 12, 4), "#1b2560", "#d6dcff", 17, 189),
)
"""Each with its wash."""

SOLIDS = {
    "text": Shades(254, 234, 7, 0),
    "bright": Shades(231, 16, 15, 0, "bold"),
    "muted": Shades(247, 241, 7, 8),
    "faint": Shades(241, 247, 8, 7, "dim"),
    "rule": Shades(238, 251, 8, 7, "dim"),
    "accent": Shades(81, 25, 14, 4, "bold"),
    "good": Shades(84, 28, 10, 2),
    "bad": Shades(203, 160, 9, 1, "bold"),
    "warn": Shades(215, 130, 3, 5),
    "pacman": Shades(226, 136, 11, 3, "bold"),
    "pacman-body": Shades(226, 220, 11, 3, "bold"),
    "wall": Shades(33, 26, 12, 4),
    "wall-far": Shades(25, 111, 4, 8, "dim"),
    "wall-thick": Shades(27, 27, 12, 4),
    "wall-far-thick": Shades(19, 153, 4, 7),
    "door": Shades(218, 169, 13, 5),
    "dot": Shades(223, 137, 7, 0),
    "dot-dim": Shades(180, 180, 7, 8, "dim"),
    "bag": Shades(231, 16, 15, 0, "bold"),
    "territory": Shades(62, 104, 5, 5, "dim"),
    "open": Shades(244, 244, 8, 8, "dim"),
    "sealed": Shades(135, 128, 13, 5, "bold"),
    "doomed": Shades(167, 160, 1, 1, "bold"),
    "sealed-thick": Shades(91, 134, 13, 5),
    "doomed-thick": Shades(174, 174, 1, 1),
    "gap": Shades(46, 28, 10, 2, "bold"),
    "gap-dim": Shades(34, 34, 2, 10),
    "path": Shades(100, 220, 11, 3, "bold"),
    "haven": Shades(84, 28, 10, 2, "bold"),
    "reachable": Shades(186, 136, 3, 3),
    "frightened": Shades(21, 20, 4, 4),
    "white": Shades(231, 231, 15, 15),
    "black": Shades(16, 16, 0, 0),
    "pupil": Shades(19, 19, 4, 4),
    **_GHOSTS,
    **{f"zone-{index}": zone[0] for index, zone in enumerate(_ZONES)},
}
"""Tones for text, lines and sprites. Without colour, a cell filled with one is in reverse video."""

_WASHES = {
    "surface": ("#14172b", "#e9ecf6", 234, 255),
    "wall-wash": ("#050a2e", "#e3ebff", 16, 231),
    "open-wash": ("#1c302c", "#dff0e6", 235, 254),
    "sealed-wash": ("#2e1038", "#f3dcfa", 235, 225),
    "doomed-wash": ("#3d0a0f", "#ffd9d6", 52, 224),
    "haven-wash": ("#0b4424", "#bdf0c9", 22, 157),
    "reachable-wash": ("#2a2d38", "#fbf5cf", 236, 230),
    **{f"zone-{index}-wash": zone[1:] for index, zone in enumerate(_ZONES)},
}

GROUNDS = {
    "background": Shades(16, 231, 0, 15),
    **{tone: Shades(dark, light, 0, 15) for tone, (_, _, dark, light) in _WASHES.items()},
}
"""Tones that lie behind things. With fewer than 256 colours they are all the background."""

TRUE_COLOURS = {tone: (dark, light) for tone, (dark, light, _, _) in _WASHES.items()}
"""Finer shades than the table has. The rest keep their index, which is half the bytes to send."""
