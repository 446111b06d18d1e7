"""Walls as the terminal is told to draw them: always there, and always standing out."""

import random
from dataclasses import replace

import pytest
from rich.terminal_theme import TerminalTheme

from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.modes.names import ZONE_TONES
from pacman_tui.modes.scene import Animation, Gap, Mark, Overlay, Scene
from pacman_tui.strategy.intent import Intent
from pacman_tui.ui.draw.canvas import BLANK, PIXELS, segments
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import GLYPHS, LARGE_GLYPHS, SPRITES
from tests.ui.draw.pictures import BOARD, CROSSING, DRAWINGS, Picture, scene_with

PALETTES = {
    "vga": "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa"
    " 555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff",
    "xterm": "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
    " 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff",
}
"""The 16 colours are the terminal's own to choose, so two common choices are tried."""
EMPTY = Scene(BOARD, show_dots=False)
LOWER = frozenset(tile for tile in BOARD.tiles if tile[1] > 13)
STRIPES = [frozenset(t for t in BOARD.tiles if t[1] // 3 == y % 7) for y in range(ZONE_TONES)]
SCENES = [
    scene_with([CROSSING], show_pacman=False, **fields)
    for fields in (
        {},
        {"flash": 1},
        {"animation": Animation("clear", 0.2)},
        {"state": {"frightened": (True,)}},
        {"overlay": Overlay(Intent(territory=LOWER), haven=LOWER, reachable=BOARD.tiles)},
        {"overlay": Overlay(zones=STRIPES[:7])},
        {"overlay": Overlay(parts={"zone-7": LOWER})},
    )
]


def contrast(one, other):
    """As the Web Content Accessibility Guidelines define it."""

    def luminance(colour):
        shares = (channel / 255 for channel in colour)
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    low, high = sorted(map(luminance, (one, other)))
    return high / low


def wall_parts(profile, scale):
    """Each cell with a wall in it, and 1 for its upper half or 2 for its lower."""
    return [
        (x, y, half)
        for y, row in enumerate(Picture(EMPTY, profile, scale).rows)
        for x, cell in enumerate(row)
        for half in (1, 2)
        if cell != BLANK and (cell[0] != PIXELS or cell[half] != "background")
    ]


def seen(picture, theme):
    """For each cell that is sent: its character, and the colours of its upper and lower half."""

    def halves(character, style):
        assert not style.dim or character in " ·○"
        ink = style.color.get_truecolor(theme) if style.color else theme.foreground_color
        paper = style.bgcolor.get_truecolor(theme) if style.bgcolor else theme.background_color
        return character, paper if character in " ▄" else ink, paper if character in " ▀" else ink

    rows = (segments(row, picture.profile) for row in picture.rows)
    return [[halves(c, style) for text, style, _ in row for c in text] for row in rows]


@pytest.mark.parametrize("light", [False, True], ids=["dark", "light"])
@pytest.mark.parametrize("ascii_only", [False, True], ids=["unicode", "ascii"])
@pytest.mark.parametrize(
    ("colours", "palette"), [("256", "xterm"), ("16", "xterm"), ("16", "vga"), ("none", "xterm")]
)
def test_every_wall_has_a_contrast_of_3_with_the_floor(colours, palette, ascii_only, light):
    profile = TerminalProfile(ascii_only, colours, light)
    table = [tuple(bytes.fromhex(colour)) for colour in PALETTES[palette].split()]
    theme = TerminalTheme(table[15 * light], table[7 * (not light)], table[:8], table[8:])
    for scale in (GLYPHS, SPRITES[-1] if profile.blocks else LARGE_GLYPHS):
        parts = wall_parts(profile, scale)
        column, row = Picture(EMPTY, profile, scale).viewport.cell(10, 9)  # in the house
        for scene in SCENES:
            cells = seen(Picture(scene, profile, scale), theme)
            _, floor, _ = cells[row][column]
            assert floor == table[15 * light]
            walls = {cells[y][x][half] for x, y, half in parts}
            assert min(contrast(wall, floor) for wall in walls) >= 3, (scene.overlay, walls)


@pytest.mark.parametrize(("profile", "scale"), DRAWINGS)
def test_no_mark_ghost_popup_or_banner_erases_a_wall(profile, scale):
    dice, labels = random.Random(5), JunctionGraph.of(BOARD).labels
    parts = wall_parts(profile, scale)
    for _ in range(6):
        ghosts, bag = dice.sample(sorted(BOARD.tiles), 5), tuple(dice.sample(sorted(labels), 6))
        intent = Intent("open", ("walk",) * 4 + ("chase",), bag[:5], bag, LOWER)
        path, gap = BOARD.path(BOARD.pacman, bag[5]), Gap(bag[5], 12, "+800 ●")
        scene = scene_with(
            ghosts,
            [dice.choice(BOARD.neighbours[tile]) for tile in ghosts],
            overlay=Overlay(intent, labels, path=path, cursor=bag[0], gap=gap),
            ghost_progress=dice.choice([None, 0.9]),
            popups=[Mark(ghosts[0], "SLIP 400")],
            banner="PAUSED",
            show_pacman=False,
        )
        bare = replace(EMPTY, overlay=Overlay(Intent(territory=LOWER)))
        busy, bare = Picture(scene, profile, scale).rows, Picture(bare, profile, scale).rows
        assert all(busy[y][x][0] == bare[y][x][0] for x, y, _ in parts)
        assert all(busy[y][x][half] == bare[y][x][half] for x, y, half in parts)


def test_every_cell_of_wall_keeps_some_of_it_beside_pacman():
    profile = TerminalProfile()
    parts = wall_parts(profile, GLYPHS)
    for tile in sorted(BOARD.tiles)[::3]:
        rows = Picture(scene_with([(1, 1)], state={"pacman": tile})).rows
        assert all({"wall", "door"} & set(rows[y][x]) for x, y, _ in parts)
