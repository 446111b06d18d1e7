import random
from dataclasses import replace
from itertools import pairwise

import pytest

from pacman_tui.maze.board import Direction
from pacman_tui.modes.names import ARROWS, ghost_name
from pacman_tui.modes.scene import Animation
from pacman_tui.ui.draw import sprites
from pacman_tui.ui.draw.figures import WIDE, ghosts_of
from pacman_tui.ui.draw.scale import GLYPHS, SPRITES
from tests.ui.draw.pictures import BOARD, COLOUR, CROSSING, DRAWINGS, Picture, scene_with

each_drawing = pytest.mark.parametrize(("profile", "scale"), DRAWINGS)


def test_a_walking_ghost_moves_evenly_and_stays_within_half_a_tile():
    dice, way = random.Random(1), [(1, 9), (0, 9), (20, 9)]  # it starts through the tunnel
    while len(way) < 60:
        way.append(dice.choice([*BOARD.neighbours[way[-1]], way[-1]]))
    places = []
    for before, tile, after in zip(way, way[1:], way[2:], strict=False):
        for tenth in range(10):
            scene = scene_with([tile], [after], ghosts_from=(before,), ghost_progress=tenth / 10)
            (x, y) = place = ghosts_of(scene, scene.state)[0].place
            assert abs(x - tile[0]) + abs(y - tile[1]) <= 0.5
            places.append(place)
    for (x1, y1), (x2, y2) in pairwise(places):
        across = abs(x1 - x2)
        assert min(across, BOARD.width - across) + abs(y1 - y2) < 0.11


@pytest.mark.parametrize("scale", [GLYPHS, *SPRITES])
@pytest.mark.parametrize("way", Direction)
def test_the_drawn_body_is_within_half_a_tile_too(scale, way):
    scene = scene_with([CROSSING], [BOARD.toward(CROSSING, way)], ghost_progress=1)
    picture = Picture(scene, COLOUR, scale)
    xs, ys = zip(*picture.points("red"), strict=True)
    x, y = picture.viewport.point(*CROSSING)
    assert abs((min(xs) + max(xs)) / 2 - x) <= scale.across / 2
    assert abs((min(ys) + max(ys)) / 2 - y) <= scale.down / 2


@each_drawing
def test_the_announced_step_shows_in_every_drawing(profile, scale):
    scenes = [
        scene_with([CROSSING], [BOARD.toward(CROSSING, way)], show_pacman=False) for way in ARROWS
    ]
    for scene, arrow in zip(scenes, ARROWS.values(), strict=True):
        assert set(Picture(scene, profile, scale).text) & set(ARROWS.values()) == {arrow}
    moving = [Picture(replace(scene, ghost_progress=0.5), profile, scale) for scene in scenes]
    assert len({tuple(picture.colourless) for picture in moving}) == 4


@each_drawing
def test_a_stack_of_ghosts_shows_every_step(profile, scale):
    scene = scene_with([CROSSING] * 4, BOARD.neighbours[CROSSING], show_pacman=False)
    assert set(Picture(scene, profile, scale).text) >= set(ARROWS.values())


@each_drawing
@pytest.mark.parametrize("frightened", [(True, False), (False, True)])
def test_a_deadly_ghost_hides_an_edible_one(profile, scale, frightened):
    picture = Picture(scene_with([CROSSING] * 2, state={"frightened": frightened}), profile, scale)
    assert picture.points(ghost_name(frightened.index(False)))
    assert not picture.points("frightened")


@each_drawing
def test_no_state_of_a_ghost_is_told_by_colour_alone(profile, scale):
    scenes = [
        scene_with([CROSSING]),
        scene_with([CROSSING], state={"frightened": (True,), "fright": 99}),
        scene_with([CROSSING], state={"frightened": (True,), "fright": 1}),
        scene_with([CROSSING], state={"away": (3,)}),
        scene_with([CROSSING], [(15, 3)], rules="flying"),
    ]
    seen = {tuple(Picture(scene, profile, scale).colourless) for scene in scenes}
    assert len(seen) == len(scenes)


@each_drawing
def test_pacman_does_not_hide_a_landing_on_him(profile, scale):
    scene = scene_with([CROSSING], [BOARD.pacman], rules="flying")
    assert Picture(scene, profile, scale).at(BOARD.pacman) == ("x", "background", "red")


@pytest.mark.parametrize("scale", [GLYPHS, *SPRITES])
def test_there_is_floor_between_ghosts_that_stand_side_by_side(scale):
    picture = Picture(scene_with([(2, 3), (3, 3), (4, 3)]), COLOUR, scale)
    red, pink, cyan = (set(picture.points(ghost_name(ghost))) for ghost in range(3))
    assert red and pink and cyan
    assert not {(x + 1, y) for x, y in red} & pink and not {(x + 1, y) for x, y in pink} & cyan


@pytest.mark.parametrize("way", Direction)
def test_a_ghost_keeps_an_eye_beside_pacman_or_another_ghost(way):
    tile = BOARD.toward(CROSSING, way)
    for scene in (scene_with([tile], state={"pacman": CROSSING}), scene_with([CROSSING, tile])):
        cells = {cell for row in Picture(scene).rows for cell in row}
        assert all(("●", "white", ghost_name(g)) in cells for g in range(len(scene.state.ghosts)))


@each_drawing
def test_pacman_looks_different_in_each_direction_all_through_his_bite(profile, scale):
    for progress in (0, 0.5, 0.9):
        moving = {"pacman_progress": progress, "pacman_from": BOARD.pacman}
        scenes = [scene_with([CROSSING], state={"heading": way}, **moving) for way in Direction]
        assert len({str(Picture(scene, profile, scale).rows) for scene in scenes}) == 4


def test_frightened_ghosts_flash_only_before_they_recover():
    def moods(fright):
        scene = scene_with([CROSSING], state={"frightened": (True,), "fright": fright})
        return {ghosts_of(replace(scene, clock=t / 10), scene.state)[0].mood for t in range(10)}

    assert moods(16) == {"frightened"}
    assert moods(2) == {"frightened", "flashing"}


@pytest.mark.parametrize("size", [5, 7, 9, 11])
def test_eyes_point_the_way_of_the_step(size):
    def pupils(way):
        points = {(x, y): tone for x, y, tone in sprites.eyes(size, way)}
        points = [point for point, tone in points.items() if tone == "pupil"]
        return [sum(axis) / len(points) for axis in zip(*points, strict=True)]

    assert pupils(Direction.LEFT)[0] < 0 < pupils(Direction.RIGHT)[0]
    assert pupils(Direction.UP)[1] < pupils(Direction.DOWN)[1]


@pytest.mark.parametrize("size", [5, 7, 9, 11])
@pytest.mark.parametrize("way", Direction)
def test_pacman_opens_his_mouth_forwards(size, way):
    (dx, dy), reach = way.value, size // 2
    shut, wide = ({p[:2] for p in sprites.bitten(size, way, mouth)} for mouth in (0, WIDE))
    assert (dx * reach, dy * reach) in shut - wide
    assert (-dx * reach, -dy * reach) in wide


@each_drawing
@pytest.mark.parametrize("kind", ["ready", "death", "clear"])
def test_each_animation_moves(profile, scale, kind):
    scene = scene_with(BOARD.ghost_starts(4), state={"dying": kind == "death"})
    frames = [replace(scene, animation=Animation(kind, i / 7)) for i in range(8)]
    assert len({str(Picture(frame, profile, scale).rows) for frame in frames}) >= 2


@each_drawing
def test_each_level_has_a_fruit(profile, scale):
    state = {"pacman": (1, 1)}
    bare = Picture(scene_with([CROSSING], state=state), profile, scale).rows
    for level in (1, 2, 3, 13, 99):
        scene = scene_with([CROSSING], state=state | {"fruit": 5}, level=level)
        assert Picture(scene, profile, scale).rows != bare


def test_every_ghost_has_a_name_of_its_own():
    names = [ghost_name(ghost) for ghost in range(999)]
    assert names[:4] == ["red", "pink", "cyan", "orange"]
    assert len(set(names)) == 999
