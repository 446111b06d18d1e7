"""What the tour says is true, and each step can be passed, failed and fumbled."""

import random
from itertools import combinations_with_replacement

import pytest

from pacman_tui.maze.board import Direction
from pacman_tui.modes.learn import mode as tour
from pacman_tui.modes.learn import yard
from pacman_tui.modes.learn.games import Chase, Descent, Dodge, Race
from pacman_tui.modes.learn.script import STEPS
from pacman_tui.modes.learn.yard import Cut, Sketch
from pacman_tui.modes.options import LearnOptions
from pacman_tui.strategy.finite.problem import Limits, Problem
from pacman_tui.strategy.finite.solving import solve_table
from pacman_tui.strategy.haven.haven import haven_reason
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.decomposition import find_fault
from tests.modes.activities import at, facts_of, follow_hints, press_hints, said
from tests.modes.host import FakeHost

UP, LEFT, DOWN, RIGHT = Direction
BY_HAND = {
    "A corridor": ["right"] * 8,
    "A ring": ["right"] * 6 + ["down"] * 4 + ["left"] * 6 + ["up"] * 4,
    "A guard": ["tab", *["down"] * 4, *["right"] * 6, *["up"] * 4, *["left"] * 5],
    "A bag is a cut": ["enter", "down", "enter", "down", "enter"],
    "The first rule": ["down", "enter", "left", "enter"],
    "The second rule": ["down", "down", "enter"],
    "The third rule": ["down", "down", "right", "enter"],
}


@pytest.fixture(autouse=True)
def shared_boards(monkeypatch):
    monkeypatch.setattr(tour, "facts_of", facts_of)


def test_the_whole_tour_by_keys():
    host = FakeHost(LearnOptions())
    for step in STEPS:
        assert step.title in host.text() and step.goal in host.text()
        host.press(*BY_HAND.get(step.title, ()))
        while step.title not in BY_HAND and not host.mode.over:
            assert len(host.footer) <= 6
            host.press("t", "enter")
        host.press("enter")  # too soon after the end
        assert step.title in host.text() and host.footer["Enter"] in ("next", "the ladder")
        assert not {*"{}*"} & {*host.text()}
        host.advance(1, step=0.1)
        host.press("enter")
    assert len(host.mode.passed) == len(STEPS) and host.opened[0].mode == "ladder"


def test_skip_back_retry_and_losing():
    host = FakeHost(LearnOptions(14))
    host.press("n", "n", "n", "b", "n")
    assert "learn --step 16" in host.text() and "last step" in host.notices[0]
    press_hints(host, "They caught you", keys=["space"])
    host.advance(1)
    host.press("enter", "t", "enter", "r")
    assert host.question and "Round 2 of 20" in host.text()
    host.press("y")
    assert "Round 1 of 20" in host.text() and not host.mode.passed


@pytest.mark.parametrize(("size", "height"), [((80, 24), 21), ((80, 34), 21), ((100, 34), 31)])
def test_the_real_classic_board_is_used_where_it_fits(size, height):
    assert FakeHost(LearnOptions(13), size).scene.board.height == height


def test_the_yard_is_as_the_tour_says():
    facts = facts_of("yard")
    graph = facts.analysis.junctions
    assert (len(graph.vertices), len(graph.corridors)) == (8, 12)
    assert find_fault(graph.vertices, graph.edges, list(map(at, yard.BAGS)), yard.LINKS) is None
    assert {*map(len, yard.BAGS)} == {4} and facts.threshold("flying") == Bounds(4, 4)
    assert facts.threshold("walking").lower > 2


@pytest.mark.parametrize("name", ["classic-small", "classic"])
def test_the_classic_board_is_as_the_tour_says(name):
    facts = facts_of(name)
    assert facts.analysis.treewidth == Bounds(4, 4) and max(map(len, facts.tree.bags)) == 5
    assert facts.threshold("walking") == facts.threshold("flying") == Bounds(5, 5)


@pytest.mark.parametrize(("rule", "answer"), [(1, "C"), (2, "G"), (3, "H")])
def test_one_junction_mends_each_rule_and_the_escape_through_it_is_acted_out(rule, answer):
    host = FakeHost(LearnOptions(5 + rule))
    for name in "ABCDEFGH".replace(answer, ""):
        host.act(host.mode.click, *at(name))
        assert "still broken" in host.text()
    host.act(host.mode.click, *at(answer))
    visited, heard = set(), set()
    while host.mode.moving:
        visited.add(host.scene.state.pacman)
        heard.add(str(host.page.panel[2].text))
        host.advance(0.02, step=0.02)
    assert visited >= set(at(answer)) and any(f" {answer}" in words for words in heard)
    assert "Mended" in host.text()


def test_a_cut_takes_three_ghosts_and_a_wrong_one_can_be_moved():
    cut = Cut(facts_of("yard"))
    for tile in at("ABD"):
        cut.point(tile)
    assert cut.status == "open"
    cut.point(*at("G"))
    assert "no ghost left" in said(cut)
    cut.point(*at("B"))
    cut.point(*at("G"))
    assert cut.status == "won" and cut.prize not in cut.scene().overlay.intent.territory


def test_running_a_corridor_lights_its_edge_and_running_all_lights_the_graph():
    def lit(sketch):
        text = sketch.figure().text
        spans = [span for span in text.spans if "accent" in span.style]
        cells = {cell for span in spans for cell in range(span.start, span.end)}
        return "".join(text.plain[cell] for cell in sorted(cells) if text.plain[cell] in "─│┌┐└┘")

    sketch = Sketch(facts_of("yard"))
    sketch.steer(LEFT)
    assert (lit(sketch), said(sketch)) == (
        "┌" + "─" * 11 + "│",
        "A to B is 10 steps, but one edge.",
    )
    lines = [sign for sign in follow_hints(sketch).figure().text.plain if sign in "─│┌┐└┘"]
    assert lit(sketch) == "".join(lines)


def test_the_wrong_branch_lets_him_out_and_the_right_one_does_not():
    descent = Descent(facts_of("yard"))
    territory = descent.territory
    descent.steer(LEFT)
    assert said(descent).startswith("He is not on that side")
    descent.confirm()
    assert len(descent.territory) > len(territory)
    descent.undo()
    descent.steer(RIGHT)
    assert "A, D and H stay as guards" in said(descent)
    descent.confirm()
    assert descent.territory < territory


@pytest.mark.parametrize(("ghosts", "outcome"), [(1, "survived"), (2, "caught")])
def test_a_lap_of_the_ring_catches_him_only_with_a_guard(ghosts, outcome):
    chase = Chase(facts_of("ring"), ghosts)
    for way in [RIGHT] * 6 + [DOWN] * 4 + [LEFT] * 6 + [UP] * 4:
        chase.steer(way)
    assert chase.state.outcome == outcome


@pytest.mark.parametrize(
    ("name", "ghosts", "zones"),
    [("yard", 2, 3), ("yard", 3, 4), ("classic-small", 4, 6), ("classic", 4, 6)],
)
def test_wherever_the_ghosts_land_his_zone_or_a_neighbour_is_free(name, ghosts, zones):
    dodge = Dodge(facts_of(name), ghosts)
    parts, board = dodge.haven.zones, dodge.board
    assert len(parts) == zones and f"has {ghosts} neighbours" in haven_reason(ghosts, dodge.haven)
    for zone in parts:
        assert board.distances([min(zone)], board.tiles - zone).keys() == zone
        touched = {dodge.zone_of(near) for tile in zone for near in board.neighbours[tile]}
        for filled in combinations_with_replacement(range(zones), ghosts):
            assert touched - {None, *filled}


@pytest.mark.parametrize(("name", "ghosts"), [("yard", 2), ("yard", 3), ("classic-small", 4)])
def test_a_dodge_fills_every_neighbour_but_the_one_that_it_names(name, ghosts):
    dodge = Dodge(facts_of(name), ghosts)
    while not dodge.over:
        his, filled = (
            dodge.zone_of(dodge.state.pacman),
            [*map(dodge.zone_of, dodge.state.announced)],
        )
        near = {sum(pair) - his for pair in dodge.haven.joined if his in pair}
        (free,) = near - set(filled)
        assert set(filled) == near - {free} | {his} and f"zone {free + 1} will be free" in said(
            dodge
        )
        dodge.confirm()
        assert said(dodge).startswith("Not here")
        dodge.point(min(dodge.haven.zones[free]))
        dodge.confirm()
    assert dodge.state.outcome == "survived"


def test_the_yards_race_is_lost_at_speed_1_from_everywhere_and_can_be_won_or_lost_at_2():
    facts = facts_of("yard")
    assert follow_hints(Race(facts, 1)).state.outcome == "caught"
    table, tiles = solve_table(Problem(facts.board, 2, 1), Limits()), sorted(facts.board.tiles)
    for team in combinations_with_replacement(tiles, 2):
        assert max(table.rounds(team).values()) < 100
    assert follow_hints(Race(facts, 2)).state.outcome == "survived"
    idle = Race(facts, 2)
    while idle.status == "open":
        idle.pick()
    assert idle.status == "lost"


def test_the_ghosts_step_when_he_has_used_his_steps():
    race = Race(facts_of("yard"), 2)
    race.steer(LEFT)
    race.steer(UP)
    assert race.state.round == 0
    race.steer(LEFT)
    assert (race.state.round, race.state.pacman) == (1, (5, 9))


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_after_any_fumbling_undo_and_the_hints_pass_a_step(step):
    facts = facts_of("classic-small" if step.board == "classic" else step.board)
    activity, dice = step.begin(facts), random.Random(step.title)
    inputs = [
        *[lambda: activity.steer(dice.choice(list(Direction)))] * 3,
        lambda: activity.point(dice.choice(sorted(facts.board.tiles))),
        lambda: activity.select(dice.randrange(9), dice.random() < 0.5),
        *(activity.pick, activity.confirm, activity.hint, activity.undo),
    ]
    for _ in range(60):
        dice.choice(inputs)()
        assert (
            activity.status != "open" or said(activity)
        ) and activity.scene().board is facts.board
    for _ in range(61):
        activity.undo()
    assert activity.status == "open"
    assert follow_hints(activity).status == "won"
