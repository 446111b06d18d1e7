import networkx as nx
import pytest

from pacman_tui.errors import IllegalMove
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.roster import make_pacman
from tests.game.test_engine import corridor, play
from tests.modes.activities import facts_of

SETTINGS = Settings(4, "flying")


def position(match):
    return match.state, list(match.rounds), match.intent, match.starts, match.moves


@pytest.mark.parametrize("bots", ["hunter", "pacman", "neither"])
def test_undo_goes_back_through_every_position(bots):
    facts = facts_of("yard")
    hunter, pacman = Adviser("bags", facts, SETTINGS), make_pacman("perfect", facts, SETTINGS)
    match = Match(
        Engine(facts.board, SETTINGS),
        hunter if bots == "hunter" else None,
        pacman if bots == "pacman" else None,
    )
    match.reply()
    positions = []
    while not match.state.halted:
        positions.append(position(match))
        match.play(pacman.steps(match.view) if match.pacmans_turn else hunter.advise(match.starts))
    assert match.state.caught and len(positions) > 2
    for earlier in reversed(positions):
        assert match.undo() and position(match) == earlier
    assert not match.undo()


def test_a_move_that_goes_wrong_half_way_changes_nothing():
    board = facts_of("yard").board
    match = Match(Engine(board, SETTINGS))
    match.play(match.state.ghosts)
    before = position(match)
    with pytest.raises(IllegalMove):
        match.play((board.neighbours[board.pacman][0], (0, 0)))
    assert position(match) == before


def test_events_come_once_in_order_and_add_up_to_the_score():
    match = corridor("#P.oG.#", goal="clear", score=9_990)
    play(match, [4], 2, 3, 4, 5)
    events = match.take_events()
    assert [(event.kind, event.tile[0], event.points) for event in events] == [
        ("dot", 2, 10),
        ("extra life", 2, 0),
        ("energizer", 3, 50),
        ("ghost", 4, 200),
        ("dot", 5, 10),
        ("cleared", 5, 0),
    ]
    assert match.state.score == 9_990 + sum(event.points for event in events)
    assert not match.take_events()


def test_a_move_that_is_taken_back_leaves_no_events():
    match = corridor("#P.G#")
    match.play(((3, 1),))
    match.play(((2, 1), (3, 1)))
    assert match.state.caught and match.undo()
    assert not match.take_events()


def test_any_bot_is_shown_the_boards_tree():
    facts = facts_of("yard")
    tree = Match(Engine(facts.board, SETTINGS), facts=facts).view.tree
    assert nx.is_tree(tree) and set(tree) == set(map(frozenset, facts.tree.bags))
