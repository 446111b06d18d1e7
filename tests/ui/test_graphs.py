import pytest

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import DuelOptions, WatchOptions
from pacman_tui.ui.widgets.board import BoardView
from tests.ui.harness import cell_of, driving

PETERSEN = BoardSpec(graph="petersen")


def click(game, tile):
    game.click(BoardView, cell_of(game.screen.stage.board, tile))


def test_pacman_runs_on_a_graph_by_keys_and_by_clicks():
    with driving(DuelOptions(PETERSEN, ghosts=1)) as game:
        duel = game.mode.game.duel
        start = duel.input.spot
        game.press("left")
        assert duel.input.spot[0] < start[0]
        goal = min(duel.input.reachable - duel.input.landings - {duel.input.spot})
        click(game, goal)
        click(game, goal)
        assert duel.state.pacman == goal and "vertices" in game.text()


def test_the_hints_win_for_the_ghosts_on_a_graph_and_the_title_offers_a_maze():
    with driving(DuelOptions(PETERSEN, side="ghosts")) as game:
        while game.mode.game.duel.status == "open":
            game.press("t", "enter")
        game.advance(1)
        assert "You win" in game.text() and "duel --graph petersen" in game.text()
        game.press("escape")
        assert game.mode.choices.spec.graph is None


def test_the_zones_of_a_graph_show_beside_what_they_contract_to():
    with driving(WatchOptions(PETERSEN, ghosts=4)) as game:
        game.press("f", "m")
        assert "flying" in game.text() and "touches" in game.text()
        drawing = game.screen.stage.panel.plain.partition("Zones")[2]
        assert {*"12345"} == set(filter(str.isdigit, drawing))
        game.press("+")
        assert "touches" not in game.text() and "Tree of bags" in game.text()


@pytest.mark.parametrize("options", [WatchOptions, DuelOptions])
def test_one_key_shows_the_junction_graph_and_the_maze_again(options):
    with driving(options(BoardSpec(maze="four-pillars"))) as game:
        maze = game.text()
        game.press("m")
        assert game.text() != maze
        game.press("m")
        assert game.text() == maze


def test_a_click_in_watch_marks_the_neighbours_and_another_clears_them():
    with driving(WatchOptions(BoardSpec(graph="cube"))) as game:
        for marked in (3, 0):
            click(game, game.mode.board.chosen.board.pacman)
            assert game.text().count("(") == marked
