"""The editor with no screen: strokes, files, and what is worked out about a drawing."""

import random
from types import GeneratorType

import pytest

from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import analyze
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats import read_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.edit import files, picture
from pacman_tui.modes.edit.drawing import Drawing, blank
from pacman_tui.modes.edit.editor import BRUSHES, Editor
from pacman_tui.modes.edit.survey import Survey
from pacman_tui.modes.options import EditOptions
from pacman_tui.strategy.facts import BoardFacts

GATE = 8, 1


def opened(file=None, **spec):
    return files.open_document(EditOptions(BoardSpec(**spec), file and str(file)))


def stroke(editor, brush, start, *onward):
    editor.choose(brush)
    editor.move_to(start)
    editor.press()
    for place in onward:
        editor.move_to(place)
    editor.lift()
    return editor.drawing.rows


def results(job):
    found = job[0](*job[1])
    return list(found) if isinstance(found, GeneratorType) else [found]


def surveyed(drawing, mirror=False, marking=False):
    survey = Survey()
    survey.marking = marking
    survey.follow(drawing, mirror)
    while job := survey.next_job():
        for result in results(job):
            survey.receive(result)
    return survey


def test_a_stroke_leaves_no_gap_and_is_undone_whole():
    editor = Editor(start := blank(7, 7))
    rows = stroke(editor, "wall", (2, 2), (4, 4))
    assert rows[2:5] == ("#...#.#", "#.#...#", "#.##..#")
    editor.undo()
    assert editor.drawing == start
    editor.redo()
    assert editor.drawing.rows == rows
    editor.undo()
    other = stroke(editor, "dot", (1, 1))
    editor.redo()
    assert editor.drawing.rows == other


@pytest.mark.parametrize(
    ("brush", "tile", "row", "again"),
    [
        ("wall", (2, 3), "#..#..#", "#.###.#"),
        ("dot", (1, 3), "# ### #", "#.###.#"),
        ("energizer", (1, 3), "#o###o#", "#.###.#"),
        ("ghost", (1, 3), "#G###G#", "# ### #"),
        ("Pac-Man", (1, 3), "#P###.#", "#P###.#"),
        ("tunnel", (1, 3), " .###. ", "#.###.#"),
        ("door", (2, 3), "#.-#-.#", "#.###.#"),
    ],
)
def test_each_brush_draws_and_erases_in_the_mirror(brush, tile, row, again):
    editor = Editor(blank(7, 7))
    editor.mirror = True
    assert stroke(editor, brush, tile)[3] == row
    assert stroke(editor, brush, tile)[3] == again


def test_a_tunnel_is_dug_as_far_as_the_floor():
    editor = Editor(Drawing(("#####", "#####", "#P.G#", "#####", "#####", "#####")))
    stroke(editor, "tunnel", (2, 0))
    assert editor.drawing.board.tunnels == {((2, 0), (2, 5))} and not editor.drawing.cut_off


def test_columns_and_rows_are_doubled_and_deleted_but_pacman_is_not():
    editor = Editor(start := Drawing(("#####", "#.P.#", "#.G.#", "#####")))
    editor.move_to((2, 1))
    editor.stretch(grow=False, upright=False)
    assert editor.drawing == start
    editor.stretch(grow=True, upright=True)
    assert editor.drawing.rows[1:3] == ("#.P .#", "#.G .#")
    editor.mirror = True
    editor.move_to((4, 2))
    editor.stretch(grow=False, upright=True)
    editor.stretch(grow=False, upright=False)
    assert editor.drawing.rows == ("####", "#P #", "####") and editor.cursor == (3, 2)
    for _ in range(3):
        editor.undo()
    assert editor.drawing == start


def test_any_drawing_can_be_shown_saved_and_opened_whole(tmp_path):
    dice, editor, path = random.Random(1), Editor(blank(9, 7)), tmp_path / "any.txt"
    for _ in range(30):
        editor.mirror = dice.random() < 0.3
        places = [(dice.randrange(9), dice.randrange(7)) for _ in range(dice.randint(1, 2))]
        stroke(editor, dice.choice(("wall", "wall", *BRUSHES)), *places)
        drawing = editor.drawing
        assert drawing.text.count("P") == 1
        assert picture.scene(editor, Survey(), (0, 0), False).board.width == 9
        path.write_text(drawing.text)
        document = opened(path)
        assert document.drawing == drawing and not document.would_replace(path)
        if drawing.board:
            assert read_board(path).board == drawing.board


def test_what_is_not_yet_a_board_is_explained():
    walled = Drawing(("######", "#P#..#", "######"))
    assert walled.board is None and surveyed(walled).thresholds is None
    assert "walled in" in picture.remarks(walled, Survey())
    split = Drawing(("#######", "#P #.G#", "#######"))
    assert split.cut_off == {(4, 1), (5, 1)}
    said = picture.remarks(split, Survey())
    assert "2 shaded tiles" in said and "No ghost start" in said and "No food" in said
    behind_a_door = Drawing(("########", "#P.-G.##", "########"))
    assert behind_a_door.cut_off == {(4, 1), (5, 1)} and not opened("classic").drawing.cut_off


@pytest.mark.parametrize("name", ["classic", "torus"])
def test_a_shipped_board_opens_as_it_is_and_is_never_saved_over(name):
    for document in opened(name), opened(maze=name), opened(shipped()[name]):
        assert document.drawing.board == BoardSpec(maze=name).load().board
        assert document.path is None
    for target in name, str(shipped()[name]):
        with pytest.raises(InputError, match="shipped"):
            files.target(target)


def test_a_file_is_replaced_unasked_only_if_it_holds_just_the_drawing(tmp_path):
    path = tmp_path / "mine.txt"
    new = opened(path)
    assert (new.drawing, new.path, new.would_replace(path)) == (blank(), path, False)
    path.write_bytes(blank().text.replace("\n", "\r\n").encode())
    mine = opened(maze=str(path))
    assert not mine.would_replace(path) and opened(path, maze="ring").would_replace(path)
    path.write_text("My notes\n\n" + blank().text)
    assert mine.would_replace(path) and opened(path).would_replace(path)


def test_bad_places_and_huge_boards_are_refused(tmp_path):
    (tmp_path / "huge.txt").write_text(blank(103, 5).text)
    causes = {"no/mine.txt": "no folder", "huge.txt": "101x101", ".": "directory"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            opened(tmp_path / name)
    with pytest.raises(InputError, match="101x101"):
        opened(size=(300, 300))


def test_an_answer_about_an_older_drawing_is_dropped():
    editor, survey = Editor(opened("gate-shut").drawing), Survey()
    survey.follow(editor.drawing, False)
    late = results(survey.next_job())
    survey.receive(late[0])
    stroke(editor, "wall", GATE)
    survey.follow(editor.drawing, False)
    survey.receive(late[-1])
    assert survey.thresholds is None
    survey.receive(results(survey.next_job())[-1])
    assert picture.verdict(survey).plain == "On foot 4, flying 4. Up from 3."
    stroke(editor, "energizer", GATE)
    survey.follow(editor.drawing, False)
    assert survey.next_job() is None
    assert survey.thresholds.tree.bags == BoardFacts(editor.drawing.board).tree.bags


@pytest.mark.parametrize("mirror", [False, True])
def test_the_marks_are_the_walls_that_raise_the_threshold(mirror):
    lone = Drawing(("#######", "#P...G#", "#.#.#.#", "#.#.#.#", "#######"))
    editor = Editor(drawing := lone if mirror else opened("gate-shut").drawing)
    before = analyze(drawing.board).walking.upper
    editor.mirror, raising = mirror, set()
    for wall in drawing.showing("#"):
        stroke(editor, "wall", wall)
        if analyze(editor.drawing.board).walking.lower > before:
            raising.add(wall)
        editor.undo()
    assert surveyed(drawing, mirror, marking=True).raisers.found == raising
    assert {(2, 3), (4, 3)} <= raising if mirror else raising == {GATE}
