"""The hint's lookahead, against playing every line through the engine."""

from copy import copy
from dataclasses import replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.players.roster import make_hunter
from pacman_tui.strategy.walk import lookout
from tests.theorem.boards import studied

HORIZON = 7


def longest(engine, hunter, state, rounds):
    """The most rounds, up to this many, that any line lasts from an announced state."""
    lines = [(hunter, state)]
    for lasted in range(rounds):
        later = {}
        for hunter, state in lines:
            for tile in engine.reachable(state).keys() - set(state.announced):
                after, twin = engine.arrive(replace(state, pacman=tile)), copy(hunter)
                after = engine.announce(after, twin(View(engine, after)))
                later[tile, after.ghosts, twin.net] = twin, after
        if not (lines := list(later.values())):
            return lasted
    return rounds


def test_a_line_is_legal_and_lasts_as_long_as_any(monkeypatch):
    monkeypatch.setattr(lookout, "HORIZON", HORIZON)
    facts = studied("four-pillars")
    engine, lengths = Engine(facts.board, Settings(2, speed=1.5)), set()
    for start in sorted(facts.board.tiles - set(engine.homes))[::6]:
        hunter, state = make_hunter("tree", facts, engine.settings), engine.start(start)
        while not state.halted:  # he stands still, and so comes to positions that are lost
            state = engine.announce(state, hunter(View(engine, state)))
            if state.round % 4 == 3:
                search = lookout.Lookout(engine, hunter.walk)
                line = search.line(hunter.net, state, hunter.intent.territory)
                assert len(line) == longest(engine, hunter, state, HORIZON)
                lengths.add(len(line))
                twin, played = copy(hunter), state
                for steps in line:
                    played = engine.finish_round(played, steps)
                    assert not played.halted
                    played = engine.announce(played, twin(View(engine, played)))
            state = engine.arrive(state)
    assert HORIZON in lengths and len(lengths) > 1
