import pytest

from pacman_tui.errors import IllegalMove
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.match import Match
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.roster import make_pacman
from tests.ui.duel.studies import facts_of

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
