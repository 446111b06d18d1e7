"""The ghosts catch Pac-Man with any valid decomposition, and lose him through a fault."""

import random
from functools import cache

import networkx as nx
import pytest
from networkx.algorithms.approximation.treewidth import treewidth_decomp

from pacman_tui.cli import main
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.watch.decomposition import GivenTree
from pacman_tui.strategy.facts import BoardFacts
from tests.modes.host import FakeHost

SPECS = [*(BoardSpec(maze=m) for m in ("corridor", "ring", "slide")), BoardSpec(graph="petersen")]
RING = BoardSpec(maze="ring")


@cache
def facts_of(spec):
    return BoardFacts(spec.load().board)


def untidy_tree(facts, dice):
    """A valid tree of lists of labels: wide, and with repeated, smaller and empty bags."""
    junctions = facts.analysis.junctions
    graph = nx.Graph([(junctions.labels[a], junctions.labels[b]) for a, b in junctions.edges])
    order = iter(dice.sample(sorted(graph), len(graph) - 1))
    tree = treewidth_decomp(graph, lambda _: next(order, None))[1]
    bags = sorted(map(sorted, tree))
    links = [sorted(bags.index(sorted(bag)) for bag in edge) for edge in tree.edges]
    for size in (None, 1, 0):
        links.append([above := dice.randrange(len(bags)), len(bags)])
        bags.append(bags[above][:size])
    return bags, links


def watched(spec, bags, links, path, **more):
    facts = facts_of(spec)
    tree, lines = nx.Graph(links), []
    depths = nx.shortest_path_length(tree, 0)
    for bag in nx.dfs_preorder_nodes(tree, 0):
        lines.append("  " * depths[bag] + "{" + " ".join(bags[bag]) + "}")
    path.write_text("\n".join(lines))
    options = WatchOptions(spec, decomposition=str(path), **more)
    given = GivenTree.read(options, facts.board)
    return given, given.viewer(given.setup(options, facts, haven=True), facts)


def frames(viewer, most=2000):
    timeline = viewer.playhead.timeline
    timeline.seek(most)
    return [timeline[index] for index in range(timeline.index + 1)]


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.maze or spec.graph)
@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_any_valid_tree_catches_him_within_its_promise(spec, rules, tmp_path):
    for seed in range(4):
        bags, links = untidy_tree(facts_of(spec), random.Random(seed))
        more = {"rules": None if spec.graph else rules, "speed": float("inf")}
        given, viewer = watched(spec, bags, links, tmp_path / "tree.txt", **more)
        *rounds, end = frames(viewer)
        assert () in given.tree.bags
        assert given.grade.fault is None and end.before.caught
        assert end.promise.made == 0 and end.before.round <= end.promise.rounds
        for frame in rounds:
            assert sorted(viewer.narrator.labels[tile] for tile in frame.intent.bag) in bags
            assert viewer.narrator.tell(frame).what


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.maze or spec.graph)
def test_he_escapes_through_the_very_fault(spec, tmp_path):
    escapes = set()
    for seed in range(60):
        dice = random.Random(seed)
        bags, links = untidy_tree(facts_of(spec), dice)
        for _ in range(dice.randint(1, 2)):
            index = dice.randrange(len(bags))
            bags[index] = dice.sample(bags[index], max(len(bags[index]) - 1, 0))
        given, viewer = watched(spec, bags, links, tmp_path / "tree.txt")
        if (fault := given.grade.fault) is None:
            continue
        *rounds, end = frames(viewer)
        assert not end.before.caught
        assert given.grade.reason[1:] in viewer.narrator.tell(end).what
        for frame in rounds:
            assert not frame.intent.bag or set(frame.after.ghosts) == set(frame.intent.bag)
        if viewer.narrator.escapes:
            escapes.add(fault.rule)
            assert {tile for frame in rounds for tile in frame.path} >= set(fault.vertices)
        else:
            assert fault.rule == "connected" and "No way out" in viewer.narrator.tell(end).why
    assert escapes == {"vertex", "edge", "connected"} or (escapes and spec.maze != "slide")


def test_a_td_file_of_tiles_is_walked_and_told_in_its_numbers(tmp_path, capsys):
    main(["analyze", "--maze", "ring", "--td"])
    (path := tmp_path / "ring.td").write_text(capsys.readouterr().out)
    host = FakeHost(WatchOptions(RING, decomposition=str(path)))
    assert "your tree of width 2" in host.text() and "3 ghosts" in host.text()
    assert all(label.isdigit() for label in host.scene.overlay.labels.values())
    host.press("-", "down", "down", "t", "down", "t", "+", "end")
    assert "catches Pac-Man" in host.text()
    host.press("n")
    assert host.mode.options.decomposition is None


def test_the_fault_is_named_and_r_reads_the_file_again_even_after_a_typo(tmp_path):
    (path := tmp_path / "ring.txt").write_text("A B\n  B C\n")
    host = FakeHost(WatchOptions(RING, decomposition=str(path)), size=(120, 36))
    host.press("t", "end")
    assert "No bag holds both A and C." in host.text() and "Rule 2" in host.text()
    assert "they catch" not in host.text()
    host.press("+")
    assert "r reads it again" in host.notices[0]
    path.write_text("A B Z\n")
    host.press("r")
    assert "Z" in host.notices[1] and not host.closed and "Rule 2" in host.text()
    path.write_text("A B C\n")
    host.press("r")
    assert "Caught within" in host.text()


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        ("--maze ring", "A B Z\n", "Z"),
        ("--maze ring", "s td 2 1 20\nb 1 1\nb 2 2\n", "not joined in one tree"),
        ("--maze ring --hunter bags", "A B C\n", "only the tree hunter"),
        ("", "A B C\n", "needs its board"),
    ],
)
def test_what_cannot_be_walked_gets_one_line(arguments, text, words, tmp_path, capsys):
    (path := tmp_path / "tree.txt").write_text(text)
    with pytest.raises(SystemExit) as stop:
        main(["watch", *arguments.split(), "--decomposition", str(path)])
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2 and words in line
