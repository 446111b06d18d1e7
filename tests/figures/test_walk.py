import re
from xml.etree import ElementTree

import networkx as nx
import pytest

from pacman_tui import InputError, analyze, load
from pacman_tui.api.drawing import draw

BOARDS = [
    *((name, rules) for name in ("slide", "torus", "ring") for rules in ("walking", "flying")),
    ("corridor", "flying"),
    ("petersen", "flying"),
]


def found(figure, path):
    return ElementTree.fromstring(figure.text).findall(path.replace("//", "//{*}"))


def caption(still):
    """The caption's panel comes first, and ends with the footer."""
    lines = found(still, ".//g")[0].findall(".//{*}text")
    return " ".join(line.text for line in lines[:-1])


def sprites(figure):
    """Pac-Man's group, and then each ghost's."""
    return [
        g
        for g in found(figure, ".//g")
        if g.find("{*}g/{*}path[@stroke='#ffffff'][@stroke-width='6']") is not None
        and "translate" in g.get("transform", "")
    ]


@pytest.mark.parametrize(("name", "rules"), BOARDS)
def test_enough_ghosts_catch_him_and_one_fewer_do_not(name, rules):
    board = load(name)
    enough = getattr(analyze(board), rules).upper
    *closing, last = map(caption, draw(board, "walk", rules=rules).frames)
    rooms = [int(re.search(r"leaving Pac-Man (\d+)", words)[1]) for words in closing]
    assert last.endswith("Pac-Man is caught.") and rooms == sorted(rooms, reverse=True)
    short = draw(board, "walk", rules=rules, ghosts=enough - 1)
    assert f"he can escape {enough - 1} {rules} ghost" in caption(short.frames[-1])
    assert "caught" not in short.text


def test_the_room_in_a_caption_is_a_part_that_the_named_ghosts_cut_off():
    board = load("classic")
    tiles = dict(analyze(board).graph.nodes(data="tile"))
    *closing, _ = map(caption, draw(board, "walk").frames)
    assert len(closing) >= 5
    for words in closing:
        held = [
            tiles[label]
            for label in re.findall(r"\b\w\b", words.replace("a ghost", "").partition("leaving")[0])
        ]
        parts = nx.connected_components(nx.restricted_view(board.graph, held, ()))
        assert int(re.search(r"(\d+) tile", words)[1]) in map(len, parts)


@pytest.mark.parametrize(("name", "rules"), BOARDS)
def test_the_animation_is_one_that_browsers_play_and_passes_through_each_still(name, rules):
    walk = draw(name, "walk", rules=rules)
    for change in found(walk, ".//*[@keyTimes]"):
        times = [float(time) for time in change.get("keyTimes").split(";")]
        assert times == sorted(times) and len(times) == len(change.get("values").split(";"))
        assert times[0] == 0 and (times[-1] == 1 or change.get("calcMode") == "discrete")
    for still in walk.frames:
        assert "<animate" not in still.text and len(sprites(still)) > 1
        for standing, moving in zip(sprites(still), sprites(walk), strict=True):
            move = moving.find("{*}animateTransform")
            places = moving.get("transform") if move is None else move.get("values")
            assert standing.get("transform")[len("translate(") : -1] in places


def test_a_ghost_on_its_way_is_named_and_his_branches_stay_lit_up_to_the_escape():
    frames = draw("classic", "walk", ghosts=4).frames
    assert any(re.search("while a ghost walks to .* is open", caption(still)) for still in frames)
    assert all(found(still, ".//rect[@fill='#ffd966']") for still in frames)


def test_a_networkx_tree_is_drawn_in_a_notebook():
    graph = nx.cycle_graph(5)
    figure = draw(graph, "walk", decomposition=nx.approximation.treewidth_min_degree(graph))
    assert "<svg" in figure._repr_svg_() and "caught" in caption(figure.frames[-1])


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "pie"},
        {"kind": "cut", "bag": 1.5},
        {"kind": "walk", "ghosts": "4"},
        {"kind": "walk", "ghosts": 0},
        {"kind": "walk", "rules": "swimming"},
        {"kind": "walk", "frames": 3},
        {"kind": "tree", "decomposition": 7},
        {"output": 3},
    ],
)
def test_bad_input_is_an_input_error(options):
    with pytest.raises(InputError):
        draw("ring", **options)
