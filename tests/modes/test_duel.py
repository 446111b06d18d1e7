import random

import pytest

from pacman_tui.matches.recording import Level
from pacman_tui.maze.analysis import refine
from pacman_tui.maze.board import Direction
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.duel import SIDES, Duel
from pacman_tui.modes.options import DuelOptions
from pacman_tui.storage.recording_file import read_recording
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import haven_reason
from tests.benchmarks.duel import duels_by_hints
from tests.modes.activities import facts_of, follow_hints, press_hints, said
from tests.modes.host import FakeHost
from tests.storage.recordings import last_game_path

RING, CLASSIC = BoardSpec(maze="ring"), BoardSpec(maze="classic-small")


@pytest.mark.parametrize("board", ["corridor", "ring", "classic-small", 1, 2])
def test_following_the_hints_wins_for_the_side_that_the_theorem_favours(board):
    facts = (
        facts_of(board)
        if isinstance(board, str)
        else BoardFacts(BoardSpec(seed=board).load().board)
    )
    for duel in duels_by_hints(facts):
        assert duel.survived != duel.enough, (duel.side, duel.engine.settings.ghosts)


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
    assert duel.survived == (place in ("corridor", "ring"))


@pytest.mark.parametrize("place", ["ring", "yard", "classic-small"])
def test_too_few_ghosts_keep_to_the_boards_tree_and_finish_a_pacman_who_sits(place):
    facts = facts_of(place)
    duel = Duel(facts, facts.threshold("flying").lower - 1, "pacman")
    while not duel.over:
        assert duel.walk.tree is facts.tree
        duel.confirm()
    assert duel.state.caught


def test_a_persons_ghosts_are_shown_on_a_bag_only_when_they_fill_it():
    duel = Duel(facts_of("classic-small"), 5, "ghosts")
    assert duel.walk.node is None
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
    for round_ in straight.match.ended_rounds:
        dithering.input.point(dice.choice(sorted(dithering.input.reachable)))
        dithering.confirm()
        dithering.undo()
        dithering.input.adopt(round_.steps)
        dithering.confirm()
    assert dithering.match.ended_rounds == straight.match.ended_rounds
    assert dithering.undos == len(straight.match.ended_rounds)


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


def test_escape_is_promised_only_where_there_is_a_haven():
    for ghosts in (3, 4):
        duel = Duel(facts_of("yard"), ghosts, "pacman")
        duel.hint()
        assert ("forever" in said(duel)) == bool(duel.marked) == (ghosts == 3)
        assert (haven_reason(ghosts) in said(duel)) == (ghosts == 3)
        assert ("forever" in said(follow_hints(duel))) == (ghosts == 3)


def test_between_the_bounds_nothing_is_promised():
    board = parse_board("\n".join(["#" * 10, *["#" + "." * 8 + "#"] * 8, "#" * 10])).board
    facts = BoardFacts(board, next(refine(board)))
    bounds = facts.threshold("flying")
    assert not bounds.exact
    for side in ("pacman", "ghosts"):
        duel, heard = Duel(facts, bounds.lower, side), []
        for _ in range(3):
            duel.hint()
            heard.append(said(duel))
            duel.confirm()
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
        assert said(duel) and duel.scene().board is duel.board
    end = Level.of(duel.match).end
    assert (end.pacman, end.ghosts) == (duel.state.pacman, duel.state.ghosts)


def test_pacman_wins_by_the_hints_and_loses_to_one_more_ghost():
    host = FakeHost(DuelOptions(CLASSIC))
    press_hints(host, "You win")
    host.press("enter")  # too soon after the end
    assert haven_reason(4) in host.text()
    host.press("+")
    press_hints(host, "You lose")
    assert "pacman-tui duel --maze classic-small --ghosts 5" in host.text()
    host.press("u")
    assert "You are Pac-Man" in host.text()
    press_hints(host, "You lose")
    host.advance(1)
    host.press("enter")
    assert "Round 1 of" in host.text()


def test_pacman_runs_by_keys_and_by_clicks():
    host = FakeHost(DuelOptions(RING))
    host.press("up", "shift+left")
    x, y = host.scene.state.pacman
    assert x == 7 and y < 5
    host.act(host.mode.click, (1, 5))
    assert (host.scene.state.pacman, host.scene.state.round) == ((1, 5), 0)
    host.act(host.mode.click, (1, 5))
    assert host.mode.moving
    host.advance(1)
    assert not host.mode.moving
    assert (host.scene.state.pacman, host.scene.state.round) == ((1, 5), 1)


def test_the_ghosts_are_placed_by_keys_and_by_clicks():
    host = FakeHost(DuelOptions(RING, side="ghosts"))
    host.press("up", "space")
    first = host.scene.overlay.cursor
    for tile in (4, 5), (4, 5), first:
        host.act(host.mode.click, tile)
    assert set(host.scene.state.ghosts) == {(1, 1), first, (4, 5)}
    host.press("enter")
    assert "Move the cursor" in host.text()
    press_hints(host, "You win")


def test_two_people_take_turns_and_undo_goes_back_one_of_them():
    host = FakeHost(DuelOptions(RING))
    host.press("c", "c")
    assert "--side both" in host.text()
    for key, words in [
        ("enter", "Pac-Man to move"),
        ("enter", "The ghosts win"),
        ("u", "Pac-Man to move"),
        ("u", "Ghosts to move"),
    ]:
        host.press(key)
        assert words in host.text()


def test_letters_are_those_of_the_bags_at_hand_until_a_key_shows_them_all():
    assert not FakeHost(DuelOptions(CLASSIC)).scene.overlay.labels
    host = FakeHost(DuelOptions(CLASSIC, side="ghosts"))
    assert len(host.scene.overlay.labels) == 5
    host.press("i")
    assert len(host.scene.overlay.labels) == 34


@pytest.mark.parametrize("key", ["q", "r", "n", "c", "+", "escape", None])
def test_a_duel_under_way_is_recorded_however_it_ends_and_no_slip_ends_it(key):
    host = FakeHost(DuelOptions(CLASSIC))
    host.press("t", "enter", "t", "enter", key or "t")
    if key not in ("escape", None):
        assert host.question and "Round 3 of" in host.text()
        host.press("y")
    host.close()
    (level,) = read_recording(last_game_path()).levels
    assert level.end.round == 2


def test_a_window_with_no_panel_still_has_the_message():
    assert "Stop here" in str(FakeHost(DuelOptions(RING), size=(50, 14)).page.status)
