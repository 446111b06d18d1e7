import networkx as nx
import pytest

import pacman_tui
from tests.benchmarks import exam


def test_the_manuals_hunter_passes_and_wrong_ones_fail():
    verdicts = exam.verdicts(pacman_tui.load("slide"), rounds=25)
    assert [name for name, (won, games) in verdicts.items() if won == games] == ["the manual's"]
    assert verdicts["fixed moves"][0] > 0 and len(verdicts) == 7


@pytest.mark.parametrize(
    ("board", "rules"), [("slide", "walking"), ("slide", "flying"), ("petersen", "flying")]
)
def test_every_leaf_of_the_tree_is_reached_and_only_the_threshold_passes(board, rules):
    board = pacman_tui.load(board)
    tree, enough = board.facts.tree, board.facts.threshold(rules).upper
    games = pacman_tui.simulate(board, rules=rules, pacman="examiner", trace=True)
    assert {game.outcome for game in games} == {"caught"}
    reached = {entry.bag for game in games for entry in game.trace}
    assert reached >= {bag for bag, children in enumerate(tree.children) if not children}
    short = pacman_tui.simulate(board, rules=rules, pacman="examiner", ghosts=enough - 1, rounds=30)
    assert {game.outcome for game in short} == {"survived"}


def test_the_one_corridor_that_a_hunter_leaves_out_is_named():
    board = pacman_tui.load("slide")
    junctions, right = board.facts.analysis.junctions, exam.hunter(exam.RIGHT)
    way = max(junctions.corridors, key=len)

    def forgetful(view):
        is_shut_in = view.pacman in way[1:-1] and {way[0], way[-1]} <= set(view.ghosts)
        return view.ghosts if is_shut_in else right(view)

    games = pacman_tui.simulate(
        board, rules="flying", pacman="examiner", hunter=forgetful, rounds=25
    )
    name = f"corridor {junctions.labels[way[0]]}-{junctions.labels[way[-1]]}"
    assert {game.uncleared for game in games} == {None, name}


def test_on_a_graph_he_hides_on_each_vertex():
    games = pacman_tui.simulate(
        nx.cycle_graph("abcde"), pacman="examiner", hunter=lambda view: view.ghosts, rounds=2
    )
    assert len(games) == 5 and all(game.uncleared.startswith("junction ") for game in games)
