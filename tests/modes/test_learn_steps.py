"""What the tour says is true, and each step can be passed, failed and fumbled."""

import random
from itertools import product

import pytest

from pacman_tui.maze.board import Direction
from pacman_tui.modes.learn import yard
from pacman_tui.modes.learn.descent import Descent
from pacman_tui.modes.learn.dodging import Dodge
from pacman_tui.modes.learn.material import RACE_GHOSTS, escape_speed
from pacman_tui.modes.learn.picking import Cut, Mend
from pacman_tui.modes.learn.script import STEPS
from pacman_tui.modes.learn.sketch import Sketch
from pacman_tui.modes.learn.walking import Chase, Race
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.treewidth.decomposition import Decomposition, InvalidDecomposition, validate
from tests.ui.duel.studies import at, facts_of, follow_hints, said

UP, LEFT, DOWN, RIGHT = Direction
CHECKS = yard.homeless, yard.unwatched, yard.scattered


def is_decomposition(bags):
    graph = facts_of("yard").analysis.junctions
    decomposition = Decomposition(tuple(frozenset(at(bag)) for bag in bags), yard.LINKS)
    try:
        validate(graph.vertices, graph.edges, decomposition)
    except InvalidDecomposition:
        return False
    return True


def test_the_yards_tree_is_a_best_decomposition():
    assert is_decomposition(yard.BAGS)
    assert facts_of("yard").analysis.treewidth == Bounds(3, 3)
    assert max(map(len, yard.BAGS)) == 4


def test_the_three_rules_agree_with_the_validator_on_every_change_of_one_junction():
    graph = facts_of("yard").analysis.junctions
    for index, place, name in product(range(5), range(4), ["", *"ABCDEFGH"]):
        bags = list(yard.BAGS)
        bags[index] = bags[index].replace(bags[index][place], name)
        assert is_decomposition(bags) == (not any(check(graph, bags) for check in CHECKS))


@pytest.mark.parametrize(("rule", "answer"), [(1, "C"), (2, "G"), (3, "H")])
def test_one_junction_mends_each_rule_and_what_is_said_of_the_others_is_so(rule, answer):
    for name in "ABCDEFGH":
        mend = Mend(facts_of("yard"), rule)
        mend.point(*at(name))
        assert (mend.status == "won") == (name == answer)
        if "would" in said(mend):
            assert CHECKS[rule - 1](mend.graph, mend._with(name))


@pytest.mark.parametrize(("rule", "answer"), [(1, "C"), (2, "G"), (3, "H")])
def test_a_mend_acts_out_the_escape_through_that_junction(rule, answer):
    mend = Mend(facts_of("yard"), rule)
    mend.point(*at(answer))
    visited, heard = set(), set()
    while not mend.motion.finished:
        visited.add(mend.motion.scene().state.pacman)
        heard.add(said(mend))
        mend.motion.seconds += 0.02
    assert visited >= set(at(answer)) and any(f" {answer}" in words for words in heard)


def test_no_rules_tree_shows_a_bag_of_another():
    trees = [Mend(facts_of("yard"), rule)._bags for rule in (1, 2, 3)]
    assert all(map(is_decomposition, trees))
    assert len({bag for bags in trees for bag in bags}) == 15


def test_a_cut_takes_three_ghosts_and_a_wrong_one_can_be_moved():
    cut = Cut(facts_of("yard"))
    for tile in at("ABD"):
        cut.point(tile)
    assert (cut.ghosts, cut.status) == (3, "open")
    cut.point(*at("G"))
    assert "no ghost left" in said(cut)
    cut.point(*at("B"))
    cut.point(*at("G"))
    assert cut.status == "won" and cut.prize not in cut.territory


def test_running_every_corridor_draws_the_graph():
    assert str(follow_hints(Sketch(facts_of("yard"))).diagram()).splitlines() == [
        "    ┌───────────A───────────┐",
        "    │           │           │",
        "    B─────C─────D─────E─────F",
        "    │     │           │     │",
        "    └─────G───────────H─────┘",
    ]


def test_the_wrong_branch_lets_him_out_and_the_right_one_does_not():
    descent = Descent(facts_of("yard"))
    territory = descent.input.territory
    descent.steer(LEFT)
    assert said(descent).startswith("He is not on that side. You would leave H, and he can run")
    descent.confirm()
    assert f"You gave up H: he had {len(territory)} tiles, and now has" in said(descent)
    assert len(descent.input.territory) > len(territory)
    descent.undo()
    descent.steer(RIGHT)
    assert "A, D and H stay as guards" in said(descent)
    descent.confirm()
    assert descent.input.territory < territory


@pytest.mark.parametrize(("ghosts", "outcome"), [(1, "survived"), (2, "caught")])
def test_a_lap_of_the_ring_catches_him_only_with_a_guard(ghosts, outcome):
    chase = Chase(facts_of("ring"), ghosts)
    for way in [RIGHT] * 6 + [DOWN] * 4 + [LEFT] * 6 + [UP] * 4:
        chase.steer(way)
    assert chase.state.outcome == outcome


def test_in_the_yard_each_zone_touches_all_others_and_a_free_one_is_always_safe():
    dodge = Dodge(facts_of("yard"), 12)
    assert dodge.contacts == [3, 3, 3, 3]
    while not dodge.over:
        entry = dodge.input
        free = next(zone for zone in dodge.zones if zone.isdisjoint(entry.landings))
        assert entry.point(min(free))
        assert said(dodge).startswith("Safe here")
        dodge.confirm()
    assert dodge.status == "won"


@pytest.mark.parametrize("place", ["classic-small", "classic"])
def test_on_classic_it_takes_all_four_ghosts_to_surround_a_zone(place):
    dodge = Dodge(facts_of(place))
    assert min(dodge.contacts) == dodge.engine.settings.ghosts == 4
    moral = STEPS[10].begin(facts_of(place)).moral()
    assert "To block all of a zone's neighbours takes all 4" in moral and "shut you in" not in moral
    assert facts_of(place).threshold("walking") == facts_of(place).threshold("flying")


def test_the_yards_race_is_lost_at_speed_1_and_can_be_won_or_lost_faster():
    facts = facts_of("yard")
    assert facts.threshold("walking").lower > RACE_GHOSTS
    assert escape_speed(facts) == 2
    assert follow_hints(Race(facts, RACE_GHOSTS, 1, 20)).match.state.outcome == "caught"
    idle = Race(facts, RACE_GHOSTS, 2, 20)
    while idle.status == "open":
        idle.pick()
    assert idle.status == "lost"


def test_the_ghosts_step_when_he_has_used_his_steps():
    race = Race(facts_of("yard"), RACE_GHOSTS, 2, 20)
    race.steer(LEFT)
    race.steer(UP)
    assert race.state.round == 0
    race.steer(LEFT)
    assert (race.state.round, race.state.pacman) == (1, (5, 9))


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_after_any_fumbling_undo_and_the_hints_pass_a_step(step):
    facts = facts_of("classic-small" if step.place == "classic" else step.place)
    activity, dice = step.begin(facts).activity, random.Random(step.title)
    inputs = [
        *[lambda: activity.steer(dice.choice(list(Direction)))] * 3,
        lambda: activity.point(dice.choice(sorted(facts.board.tiles))),
        lambda: activity.select(dice.randrange(9), dice.random() < 0.5),
        *(activity.pick, activity.confirm, activity.hint, activity.undo),
    ]
    for _ in range(60):
        dice.choice(inputs)()
        assert said(activity) and activity.scene().board is facts.board
    for _ in range(61):
        activity.undo()
    assert activity.status == "open"
    assert follow_hints(activity).status == "won"
