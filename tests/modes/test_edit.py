"""The editor with no screen: strokes, files, and what is worked out about a drawing."""

import random
from pathlib import Path
from types import GeneratorType

import pytest

from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import analyze
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats import read_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.edit import files
from pacman_tui.modes.edit.drawing import BRUSHES, Drawing, Editor, blank
from pacman_tui.modes.edit.survey import Survey
from pacman_tui.modes.options import EditOptions
from pacman_tui.strategy.facts import BoardFacts
from tests.modes.host import FakeHost

GATE = 8, 1
SHUT = EditOptions(BoardSpec(maze="gate-shut"))
OPEN_THE_GATE = (*["up"] * 6, "space")
AWKWARD = Path(__file__).parents[1] / "maze/awkward/mazes"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text_of(drawing):
    return "".join(row + "\n" for row in drawing.rows)


def editing(*rows):
    Path("drawn.txt").write_text(text_of(Drawing(rows)))
    return FakeHost(EditOptions(file="drawn.txt"))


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


def random_drawing(dice):
    """Mostly noise, as that holds the shapes that are hardest to tell from titles and margins."""
    width, height = dice.randint(1, 9), dice.randint(1, 8)
    symbols = dice.sample("####   ...o-G", dice.randint(1, 5))
    rows = ["".join(dice.choices(symbols, k=width)) for _ in range(height)]
    editor = Editor(Drawing(("P" + rows[0][1:], *rows[1:])))
    for _ in range(dice.randrange(4)):
        places = [(dice.randrange(width), dice.randrange(height)) for _ in range(2)]
        stroke(editor, dice.choice(("Pac-Man", *BRUSHES)), *places)
    return editor.drawing


def test_any_drawing_is_saved_as_the_board_that_every_command_reads(tmp_path):
    dice, path = random.Random(1), tmp_path / "any.txt"
    for _ in range(400):
        drawing = random_drawing(dice)
        above, below = dice.choices(["", "", "My board\n", "\nby me\n", "# Go\n"], k=2)
        files.Document(blank(), "", path, above, below).save(drawing, path)
        document = opened(path)
        assert document.drawing == drawing and not document.would_replace(path)
        assert (document.above, document.below.lstrip("\n")) == (above, below.lstrip("\n"))
        if drawing.board:
            assert read_board(path).board == drawing.board


@pytest.mark.parametrize("name", ["edit-title-and-island.txt", "edit-blank-top-row.txt"])
def test_opening_and_saving_keeps_titles_islands_and_the_board_shown(name):
    Path(name).write_text(content := (AWKWARD / name).read_text())
    host = FakeHost(EditOptions(file=name))
    host.press("s")
    assert host.notices == [f"Saved {name}."] and Path(name).read_text() == content
    assert host.mode.editor.drawing.board == read_board(name).board


def test_what_is_not_yet_a_board_is_explained():
    assert "walled in" in editing("######", "#P#..#", "######").text()
    said = editing("#######", "#P #.G#", "#######").text()
    assert "2 dim tiles" in said and "No ghost" in said and "nothing to eat" in said
    behind_a_door = Drawing(("########", "#P.-G.##", "########"))
    assert behind_a_door.cut_off == {(4, 1), (5, 1)} and not opened("classic").drawing.cut_off


def test_opening_the_gate_costs_a_ghost_and_the_board_is_saved_and_played():
    host = FakeHost(SHUT)
    assert "Treewidth 2: a net with no gap takes 3 ghosts." in host.text()
    host.press(*OPEN_THE_GATE)
    assert "takes 4 ghosts. That is up from 3." in host.text() and "unsaved" in host.text()
    host.press("p")
    assert host.visited[0].spec.load().board == BoardSpec(maze="gate-open").load().board
    host.press("s", "mine.txt")
    assert Path("mine.txt").read_text() == shipped()["gate-open"].read_text()
    assert len(host.footer) <= 6 and "unsaved" not in host.text()
    host.press("q")
    assert host.has_quit and not FakeHost(SHUT).mode.unsaved


@pytest.mark.parametrize(
    "options", [SHUT, EditOptions(file="new.txt"), EditOptions()], ids=range(3)
)
@pytest.mark.parametrize("killed", [False, True])
def test_unsaved_work_comes_back(options, killed):
    host = FakeHost(options)
    host.press("enter", "left", "left", "up")
    host.advance(1) if killed else host.close()
    again = FakeHost(options)
    assert again.mode.editor.drawing == host.mode.editor.drawing and again.mode.unsaved
    again.press("u")
    assert not again.mode.unsaved


def test_work_that_comes_back_does_not_silently_replace_a_newer_file():
    host = editing("#####", "#P.G#", "#####")
    host.press("space")
    host.close()
    again = editing("######", "#P..G#", "######")
    again.press("s")
    assert again.question[0] == "Replace drawn.txt?"


def test_work_that_cannot_be_stored_is_printed(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("PACMAN_TUI_HOME", "file/home")
    host = FakeHost(SHUT)
    host.press(*OPEN_THE_GATE)
    host.close()
    assert shipped()["gate-open"].read_text().strip() in host.farewell


def test_it_asks_before_losing_work_or_replacing_a_file():
    Path("a").write_text("precious")
    host = FakeHost(SHUT)
    host.press(*OPEN_THE_GATE, "s", "a", "n", "s", "ring", "escape", "n")
    assert Path("a").read_text() == "precious" and "shipped board" in host.notices[-1]
    assert not host.left and host.mode.unsaved
    host.advance(1)
    host.press("q", "y")
    assert host.has_quit and not FakeHost(SHUT).mode.unsaved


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
    path.write_bytes(text_of(blank()).replace("\n", "\r\n").encode())
    mine = opened(maze=str(path))
    assert not mine.would_replace(path) and opened(path, maze="ring").would_replace(path)
    path.write_text("My notes\n\n" + text_of(blank()))
    assert mine.would_replace(path) and not opened(path).would_replace(path)
    path.write_text(text_of(blank()).replace("#", "%"))
    assert opened(path).would_replace(path)


def test_bad_places_and_huge_boards_are_refused(tmp_path):
    (tmp_path / "huge.txt").write_text(text_of(blank(103, 5)))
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
    assert (survey.thresholds.walking, survey.earlier) == (4, 3)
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
