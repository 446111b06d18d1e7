from dataclasses import replace

import networkx as nx
import pytest
from rich.cells import cell_len

from pacman_tui.maze.graphs import graph_board, load_graph
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.modes.scene import Gap, Overlay, Scene
from pacman_tui.ui.draw.canvas import segments
from pacman_tui.ui.draw.graph import GraphPainter
from pacman_tui.ui.draw.profile import TerminalProfile
from tests.ui.draw.pictures import BOARD, COLOUR, PLAIN, scene_with

SMALL, LARGE = (44, 21), (104, 47)
PETERSEN = graph_board(load_graph("petersen"))[0]
TILES = {name: tile for tile, name in JunctionGraph.of(PETERSEN).labels.items()}


def paint(scene, size=SMALL, profile=COLOUR):
    painter = GraphPainter(profile)
    rows = painter.paint(scene, *size)
    lines = ["".join(part.text for part in segments(row, profile)) for row in rows]
    return painter.viewport, rows, lines


@pytest.mark.parametrize("profile", [COLOUR, PLAIN, TerminalProfile(ascii_only=True)])
@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_every_vertex_has_its_name_and_takes_a_click(size, profile):
    thirty = graph_board(nx.grid_2d_graph(6, 5))[0]
    for board in (PETERSEN, thirty, graph_board(nx.path_graph(2))[0], BOARD):
        view, _, lines = paint(Scene(board), size, profile)
        for tile, name in JunctionGraph.of(board).labels.items():
            column, row = view.cell(*tile)
            assert name in lines[row][max(column - 1, 0) : column + 2]
            assert view.tile_at(board, column, row) == tile


def test_a_line_joins_two_vertices_exactly_when_an_edge_does():
    board = graph_board(load_graph("cycle-5"))[0]
    view, rows, _ = paint(Scene(board), LARGE)
    for one in board.tiles:
        for other in board.tiles - {one}:
            x, y = view.cell((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)
            near = [cell for row in rows[max(y - 1, 0) : y + 2] for cell in row[x - 1 : x + 2]]
            assert any("wall" in cell for cell in near) == (other in board.neighbours[one])


def test_the_neighbours_of_the_cursor_are_marked():
    _, _, lines = paint(Scene(PETERSEN, overlay=Overlay(cursor=TILES["A"])), profile=PLAIN)
    assert {name for name in TILES if f"({name})" in "".join(lines)} == {"B", "E", "F"}


def test_a_game_shows_its_parts_landings_gap_and_the_names_under_its_figures():
    overlay = Overlay(gap=Gap(TILES["G"]), parts={"zone-1": frozenset({TILES["C"]})})
    ghosts, landings = (TILES["A"], TILES["B"]), (TILES["A"], TILES["F"])
    scene = scene_with(
        ghosts, landings, rules="flying", board=PETERSEN, overlay=overlay, show_pacman=False
    )
    view, rows, lines = paint(scene)
    for name, tone in {"C": "zone-1", "F": "pink", "E": "surface"}.items():
        column, row = view.cell(*TILES[name])
        assert rows[row][column][::2] == (name, tone)
    assert "GAP" in lines[view.cell(*TILES["G"])[1] + 1]
    assert "●A●" in lines[view.cell(*TILES["A"])[1]]


def test_wide_names_keep_the_grid_when_a_ghost_flies_over_them():
    board, nodes = graph_board(nx.Graph([("東京", "[red]大阪府立大学"), ("東京", "e\u0301")]))
    scene = scene_with(board.ghosts[:1], (board.pacman,), rules="flying", board=board)
    assert "東京" in "".join(paint(scene)[2]).replace("\u200b", "") and len(nodes) == 3
    for step in range(20):
        _, _, lines = paint(replace(scene, ghost_progress=step / 20))
        assert set(map(cell_len, lines)) == {SMALL[0]}


@pytest.mark.parametrize(
    ("name", "size", "line"),
    [("grid-7x7", (34, 6), "needs a larger window"), ("grid-9x9", LARGE, "too large to draw")],
)
def test_a_graph_that_does_not_fit_says_so(name, size, line):
    assert line in "".join(paint(Scene(graph_board(load_graph(name))[0]), size)[2])
