import random

import pytest

from pacman_tui.matches.recording import Level
from pacman_tui.maze.analysis import refine
from pacman_tui.maze.board import Direction
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.duel import SIDES, Duel
from pacman_tui.strategy.facts import BoardFacts
from tests.benchmarks.duel import duels_by_hints
from tests.ui.duel.studies import facts_of, follow_hints, said


@pytest.mark.parametrize("board", ["corridor", "ring", "classic-small", 1, 2])
def test_following_the_hints_wins_for_the_side_that_the_theorem_favours(board):
    facts = (
        facts_of(board)
        if isinstance(board, str)
        else BoardFacts(BoardSpec(seed=board).load().board)
    )
    for duel in duels_by_hints(facts):
        assert duel.result.survived != duel.enough, (duel.side, duel.engine.settings.ghosts)


@pytest.mark.parametrize("place", ["corridor", "ring", "yard", "classic-small"])
def test_too_few_ghosts_still_catch_a_pacman_who_only_sidesteps(place):
    facts = facts_of(place)
    duel = Duel(facts, facts.threshold("flying").lower - 1, "pacman")
    assert duel.input.spot not in duel.haven.safe_tiles(duel.state)
    while not duel.over:
        entry = duel.input
        nearest = (
            tile for tile in duel.engine.reachable(entry.state) if tile not in entry.landings
        )
        entry.point(next(nearest, entry.spot))
        duel.confirm()
    # One ghost in a corridor, or two on a ring, never have a ghost to spare.
    assert duel.result.survived == (place in ("corridor", "ring"))


@pytest.mark.parametrize("place", ["ring", "yard", "classic-small"])
def test_too_few_ghosts_keep_to_the_boards_tree_and_finish_a_pacman_who_sits(place):
    facts = facts_of(place)
    duel = Duel(facts, facts.threshold("flying").lower - 1, "pacman")
    while not duel.over:
        assert duel.walk.tree is facts.tree
        assert duel.scene().overlay.parts == duel.branches.parts
        duel.confirm()
    assert duel.state.caught


def test_a_persons_ghosts_are_shown_on_a_bag_only_when_they_fill_it():
    duel = Duel(facts_of("classic-small"), 5, "ghosts")
    assert duel.walk.node is None and not duel.scene().overlay.parts
    duel.hint()
    assert "root" in said(duel) and duel.walk.node is None
    duel.confirm()
    assert set(duel.walk.tree.bags[duel.walk.node]) <= set(duel.state.ghosts)


def test_the_countdown_is_longer_than_the_threshold_needs():
    facts = facts_of("classic-small")
    for side in SIDES:
        assert Duel(facts, 4, side).engine.settings.rounds > facts.bound("flying", 5)


@pytest.mark.parametrize("ghosts", [4, 5])
def test_undoing_changes_nothing_that_the_ghosts_do(ghosts):
    facts = facts_of("classic-small")
    straight, dithering = follow_hints(Duel(facts, ghosts, "pacman")), Duel(facts, ghosts, "pacman")
    dice = random.Random(ghosts)
    for round_ in straight.result.rounds:
        dithering.input.point(dice.choice(sorted(dithering.input.reachable)))
        dithering.confirm()
        dithering.undo()
        dithering.input.adopt(round_.steps)
        dithering.confirm()
    assert dithering.result.rounds == straight.result.rounds
    assert dithering.result.undos == len(straight.result.rounds)


def test_undo_takes_back_the_input_before_the_move():
    duel = Duel(facts_of("yard"), 3, "pacman")
    duel.hint()
    duel.confirm()
    duel.hint()
    duel.undo()
    assert (duel.state.round, duel.input.changed) == (1, False)
    duel.undo()
    duel.undo()
    assert (duel.state.round, said(duel)) == (0, "There is nothing to undo.")


def test_the_hints_finish_what_a_person_began():
    duel = Duel(facts_of("classic-small"), 5, "ghosts")
    for tile in random.Random(3).sample(sorted(duel.board.tiles - set(duel.match.start.ghosts)), 4):
        duel.point(tile)
        duel.confirm()
    assert follow_hints(duel).status == "won"


def test_the_result_replays():
    duel = follow_hints(Duel(facts_of("yard"), 4, "pacman"))
    result = duel.result
    assert Level(duel.board, result.settings, result.start, result.rounds).end == duel.state
    assert (result.survived, result.hints) == (False, len(result.rounds))


def test_escape_is_promised_only_where_there_is_a_haven():
    for ghosts in (3, 4):
        duel = Duel(facts_of("yard"), ghosts, "pacman")
        duel.hint()
        assert ("forever" in said(duel)) == bool(duel.safe) == (ghosts == 3)
        assert ("forever" in said(follow_hints(duel))) == (ghosts == 3)


def test_between_the_bounds_nothing_is_promised():
    board = parse_board("\n".join(["#" * 10, *["#" + "." * 8 + "#"] * 8, "#" * 10])).board
    facts = BoardFacts(board, next(refine(board)))
    bounds = facts.threshold("flying")
    assert not bounds.exact
    for side in ("pacman", "ghosts"):
        duel, heard = Duel(facts, bounds.lower, side, rounds=3), []
        while not duel.over:
            duel.hint()
            heard.append(said(duel))
            duel.confirm()
        assert duel.scene().overlay.labels.keys() <= set(duel.state.ghosts)
        assert not any("forever" in words or "always" in words for words in (*heard, said(duel)))


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("ghosts", [1, 3, 4, 12])
def test_any_input_leaves_a_legal_game(side, ghosts):
    duel, dice = Duel(facts_of("yard"), ghosts, side), random.Random(ghosts)
    tiles = sorted(duel.board.tiles)
    inputs = [
        lambda: duel.steer(dice.choice(list(Direction)), dice.random() < 0.3),
        lambda: duel.point(dice.choice(tiles)),
        lambda: duel.select(dice.randrange(9), dice.random() < 0.5),
        *(duel.pick, duel.confirm, duel.hint, duel.undo),
    ]
    for _ in range(120):
        dice.choice(inputs)()
        assert said(duel) and duel.diagram() and duel.scene().board is duel.board
    result = duel.result
    end = Level(duel.board, result.settings, result.start, result.rounds).end
    assert (end.pacman, end.ghosts) == (duel.state.pacman, duel.state.ghosts)
