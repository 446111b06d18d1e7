"""`load` and `generate` take what their commands take, and raise InputError for anything else."""

from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from pacman_tui import InputError, generate, load
from pacman_tui.cli import main
from tests.maze.samples import CONFIG, HEX
from tests.maze.test_grids import EXPECTED, FILES

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("row", [row for row in EXPECTED if row["treewidth"]], ids=str)
def test_load_tells_boards_from_graphs(row):
    told = load(**{row["option"].strip("-"): FILES / row["file"]})
    assert told.is_graph == (row["option"] == "--graph")
    assert nx.utils.edges_equal(load(FILES / row["file"]).graph.edges, told.graph.edges)


def test_a_file_that_is_both_is_refused_until_it_is_told():
    Path("both").write_text("1 1 1\n1 0 1\n1 0 1\n1 1 1\n")
    with pytest.raises(InputError, match="as maze or as graph"):
        load("both")
    assert (len(load(maze="both").graph), load(graph="both").is_graph) == (2, True)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"seed": np.int64(3), "size": np.array([7, 7])}, "--seed 3 --size 7x7"),
        (
            {"maze": "torus", "tunnels": False, "format": "gr"},
            "--maze torus --no-tunnels --format gr",
        ),
        ({"maze": Path("hex"), "format": "hex"}, "--maze hex --format hex"),
        ({"config": "config", "seed": 2}, "--config config --seed 2"),
    ],
)
def test_generate_gives_what_the_command_prints(keywords, flags, capsys):
    Path("hex").write_text(HEX)
    Path("config").write_text(CONFIG)
    main(["generate", *flags.split()])
    assert generate(**keywords).text == capsys.readouterr().out


@pytest.mark.parametrize(
    "keywords",
    [
        *({"size": size} for size in (10, "10x10", (5.0, 5), (1, 2, 3), np.array(4))),
        *({"seed": 1.5}, {"seed": True}, {"threshold": 4.0}, {"style": 3}, {"forty_two": "no"}),
        *({"format": "png"}, {"format": []}, {"maze": 3}, {"config": 3}, {"tunnels": True}),
    ],
    ids=str,
)
def test_generate_refuses_bad_input(keywords):
    with pytest.raises(InputError):
        generate(**keywords)


@pytest.mark.parametrize(
    "source", [None, 3, [(1, 2)], b"ring", "", "nowhere", "a\0b", "."], ids=repr
)
def test_load_refuses_bad_input(source):
    with pytest.raises(InputError):
        load(source)
