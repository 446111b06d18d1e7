import random
from dataclasses import replace

import pytest

from pacman_tui.maze.board import Board
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.scene import Animation, Gap, Mark, Overlay, Scene
from pacman_tui.strategy.intent import Intent
from pacman_tui.ui.draw.painter import Painter
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import GLYPHS, LARGE_GLYPHS, MINIMAP, choose_scale
from tests.ui.draw.pictures import BOARD, COLOUR, CROSSING, DRAWINGS, PLAIN, Picture, scene_with

SAFE = set(map(chr, range(32, 127))) | set("▀▄█▌▐·•●○▲▼◄►─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬\n")
LOWER = frozenset(tile for tile in BOARD.tiles if tile[1] > 13)
OVERLAYS = [
    Overlay(),
    Overlay(Intent(territory=LOWER)),
    Overlay(Intent(bag=((15, 3),))),
    Overlay(Intent(roles=("walk",), targets=((15, 3),))),
    Overlay(Intent(roles=("chase",), targets=((40, -7),))),
    Overlay(gap=Gap((15, 3))),
    Overlay(gap=Gap((15, 3), 4.5, "+200")),
    Overlay(labels=JunctionGraph.of(BOARD).labels),
    Overlay(zones=(LOWER, BOARD.tiles - LOWER)),
    Overlay(parts={"zone-1": LOWER}),
    Overlay(haven=LOWER),
    Overlay(reachable=BOARD.tiles),
    Overlay(path=BOARD.path((1, 1), (15, 3))),
    Overlay(cursor=(15, 3)),
    Overlay(marks=(Mark((15, 3), "1"),)),
]
LARGE = BoardSpec(seed=1, style="braid", size=(30, 20)).load().board


def test_walls_are_outlines():
    ring = frozenset((x, y) for x in range(1, 6) for y in range(1, 5) if x in (1, 5) or y in (1, 4))
    board = Board(7, 6, ring, (1, 1), ((5, 4),), dots=frozenset({(2, 1)}))
    assert Picture(Scene(board), PLAIN).text.splitlines() == [
        "╔═══════════╗",
        "║   •       ║",
        "║   ╔═══╗   ║",
        "║   ╚═══╝   ║",
        "║           ║",
        "╚═══════════╝",
    ]


@pytest.mark.parametrize(("profile", "scale"), DRAWINGS)
def test_each_part_of_the_overlay_shows_without_hue_and_in_safe_glyphs(profile, scale):
    pictures = [Picture(scene_with([CROSSING], overlay=o), profile, scale) for o in OVERLAYS]
    assert len({tuple(picture.colourless) for picture in pictures}) == len(OVERLAYS)
    assert set().union(*(picture.text for picture in pictures)) <= SAFE


@pytest.mark.parametrize(("profile", "scale"), DRAWINGS)
@pytest.mark.parametrize("show_dots", [False, True])
def test_exactly_the_territory_is_lit(profile, scale, show_dots):
    scene = Scene(BOARD, overlay=Overlay(Intent(territory=LOWER)), show_dots=show_dots)
    picture, dotted = Picture(scene, profile, scale), BOARD.dots if show_dots else BOARD.tiles
    lit = {tile for tile in dotted if picture.at(tile)[0] == "•"}
    assert lit <= LOWER and (lit == LOWER & dotted or scale.across > 3)  # energizers hide some
    assert "territory" in picture.at((0, 19)) and "wall-far" in picture.at((0, 3))


@pytest.mark.parametrize(
    ("room", "profile", "across"),
    [((44, 21), COLOUR, 2), ((84, 37), COLOUR, 3), ((124, 47), COLOUR, 4), ((164, 57), COLOUR, 5)],
)
def test_the_drawing_grows_with_the_window(room, profile, across):
    assert choose_scale(BOARD, *room, profile).across == across


def test_sprites_need_colour_and_blocks():
    assert choose_scale(BOARD, 44, 21, COLOUR) == GLYPHS
    for profile in (PLAIN, TerminalProfile(ascii_only=True)):
        assert choose_scale(BOARD, 164, 57, profile) == LARGE_GLYPHS


@pytest.mark.parametrize(("profile", "scale"), DRAWINGS)
def test_a_click_on_a_tile_finds_it(profile, scale):
    viewport = Picture(Scene(BOARD), profile, scale).viewport
    assert all(viewport.tile_at(BOARD, *viewport.cell(*tile)) == tile for tile in BOARD.tiles)


@pytest.mark.parametrize("size", [(44, 21), (20, 9), (5, 3)])
def test_the_camera_follows_pacman(size):
    painter, scene = Painter(COLOUR), scene_with(LARGE.ghost_starts(1), board=LARGE)
    corners = (min(LARGE.tiles), max(LARGE.tiles))
    for tile in LARGE.path(LARGE.pacman, corners[0]) + LARGE.path(*corners):
        painter.paint(replace(scene, state=replace(scene.state, pacman=tile)), *size)
        assert painter.viewport.shows(tile)


def test_every_ghost_off_screen_has_a_marker_on_its_side():
    x, y = LARGE.pacman
    ghosts = [
        min(LARGE.tiles, key=lambda t: abs(t[0] - a) + abs(t[1] - b))
        for a, b in ((0, y), (99, y), (x, 0), (x, 99))
    ]
    lines = Picture(scene_with(ghosts, board=LARGE), size=(44, 21)).text.splitlines()
    assert any(line.startswith("◄") for line in lines)
    assert any(line.endswith("►") for line in lines)
    assert "▲" in lines[0]
    assert "▼" in lines[-1]


@pytest.mark.parametrize("size", [(44, 21), (70, 33), (30, 12)])
def test_a_painter_that_remembers_draws_what_a_fresh_one_does(size):
    dice, painter, scene = random.Random(2), Painter(COLOUR), scene_with([CROSSING])
    for _ in range(40):
        dots = scene.state.dots - {dice.choice(sorted(BOARD.tiles))}
        change = dice.choice(
            [
                {"overlay": replace(dice.choice(OVERLAYS), cursor=None)},
                {"state": replace(scene.state, dots=dots)},
                {"animation": dice.choice([None, Animation("clear", dice.random())])},
                {"show_dots": dice.random() < 0.7},
            ]
        )
        scene = replace(scene, **change)
        assert painter.paint(scene, *size) == Painter(COLOUR).paint(scene, *size)


@pytest.mark.parametrize("profile", [COLOUR, PLAIN])
def test_any_window_is_filled_exactly(profile):
    dice, painter = random.Random(3), Painter(profile)
    busy = {"banner": "GAME OVER", "popups": (Mark((1, 1), "1600"),)}
    for _ in range(60):
        columns, rows = dice.choice([1, 2, 7, 43, 130]), dice.choice([1, 2, 5, 22, 45])
        scene = scene_with([CROSSING, (0, 9)], overlay=dice.choice(OVERLAYS), **busy)
        painted = painter.paint(scene, columns, rows, dice.choice([None, None, MINIMAP]))
        assert [len(row) for row in painted] == [columns] * rows


@pytest.mark.parametrize(("profile", "scale"), DRAWINGS)
def test_a_banner_leaves_pacman_in_view(profile, scale):
    for y in range(5, 14):
        scene = scene_with([(1, 1)], state={"pacman": (7, 7 + y % 5) if y % 2 else (10, 11)})
        bare, bannered = (
            Picture(scene, profile, scale),
            Picture(replace(scene, banner="READY!"), profile, scale),
        )
        assert bannered.rows != bare.rows
        assert bannered.points("pacman-body") == bare.points("pacman-body")


@pytest.mark.parametrize(("profile", "scale"), DRAWINGS)
def test_the_gap_is_drawn_only_when_given_and_its_words_are_whole(profile, scale):
    dice, junctions = random.Random(4), sorted(JunctionGraph.of(BOARD).vertices)
    for tile in dice.sample(junctions, 8):
        intent = Intent("open", gap=tile)
        ghosts = dice.sample(sorted(BOARD.distances([tile], limit=4)), 2)
        assert "GAP" not in Picture(scene_with(ghosts, overlay=Overlay(intent))).text
        scene = scene_with(ghosts, overlay=Overlay(intent, gap=Gap(tile, 12.9, "+800")))
        text = Picture(scene, profile, scale).text
        assert [text.count(word) for word in ("GAP", "12s", "+800")] == [1, 1, 1], text


@pytest.mark.parametrize(("profile", "scale"), DRAWINGS)
def test_a_dark_energizer_is_a_ring(profile, scale):
    tile = min(BOARD.energizers)
    state = {"energizers": BOARD.energizers - {tile}, "dark": frozenset({tile})}
    picture = Picture(scene_with([CROSSING], state=state), profile, scale)
    assert picture.at(tile)[0] == "○" and picture.text.count("○") == 1


def test_with_flashing_off_nothing_blinks():
    state = {"frightened": (True,), "fright": 1}
    scene = scene_with([CROSSING], state=state, overlay=Overlay(gap=Gap((15, 3), 1)))
    cleared = [replace(scene, animation=Animation("clear", t / 10)) for t in range(10)]
    timed = [replace(scene, clock=t / 10, flash=t % 2) for t in range(10)]
    for frames in (cleared, timed):
        assert len({str(Picture(frame).rows) for frame in frames}) > 1
        steady = TerminalProfile(flashing=False)
        assert len({str(Picture(frame, steady).rows) for frame in frames}) == 1
