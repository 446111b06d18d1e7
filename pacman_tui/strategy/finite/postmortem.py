"""Where did I go wrong? Rewind a lost game for as long as every move is proved to lose."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Round
from pacman_tui.game.settings import format_speed
from pacman_tui.game.state import State
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.finite.alternatives import Option, deepen, options
from pacman_tui.strategy.finite.evidence import Evidence
from pacman_tui.strategy.finite.lookahead import Steps
from pacman_tui.strategy.finite.words import going

Safety = Literal["forever", "wins", "horizon", "unrefuted", "delays"]
Finding = Literal["mistake", "lost from the start", "no way out", "not caught"]

_NODES, _NODES_A_ROUND, _FEWEST_NODES = 60_000, 25_000, 3_000
_USUAL_AREA = 2_000
"""On a board of more cells than this each node costs more, so fewer are allowed."""
_LEAST_HORIZON, _PAST_THE_CAPTURE, _MOST_HORIZON = 10, 5, 30


@dataclass(frozen=True)
class Mistake:
    index: int
    """Into the game's rounds."""
    state: State
    """That round, once the ghosts have announced."""
    played: Steps
    within: int
    """Capture was then forced within this many more rounds."""
    alternative: Steps
    safety: Safety
    horizon: int
    """The rounds, this one included, that the alternative is proved to survive at least."""

    @property
    def proved_safe(self) -> bool:
        return self.safety in ("forever", "wins")


@dataclass(frozen=True)
class PostMortem:
    verdict: Finding
    headline: str
    explanation: str
    mistake: Mistake | None = None


class _Turn(NamedTuple):
    number: int
    before: State
    announced: State
    steps: Steps


def post_mortem(
    engine: Engine, start: State, rounds: Sequence[Round], facts: BoardFacts | None = None
) -> PostMortem:
    """Examine the last capture in a game. The work is bounded by nodes, not by a clock."""
    life = _last_life_lost(engine, start, rounds)
    if not life:
        return PostMortem("not caught", "Pac-Man was not caught.", "There is nothing to rewind.")
    evidence = Evidence(engine, facts or BoardFacts(engine.board))
    first = life[0].before
    doomed = evidence.known_capture(first, evidence.exits(first, frozenset()))
    turn, mistake = _rewind(evidence, life, doomed is not None)
    if doomed is not None and not (mistake and mistake.proved_safe):
        return _lost_from_the_start(evidence, doomed, mistake)
    if mistake is None:
        explanation = f"From round {turn.before.round + 1} on, every move tried is proved to lose."
        return PostMortem("no way out", "No better move was found.", explanation)
    played, alternative = _both_moves(engine, mistake)
    capture = f"force a capture within {count(mistake.within, 'round')}"
    if not mistake.within:
        blame = f"{played} got him caught"
    elif mistake.safety == "unrefuted":  # the other moves may have lost just as soon
        blame = f"after {played}, the ghosts could {capture}"
    else:
        blame = f"{played} let the ghosts {capture}"
    headline = f"Round {mistake.state.round + 1}: {blame}."
    return PostMortem("mistake", headline, _worth(engine, mistake, alternative), mistake)


def _last_life_lost(engine: Engine, state: State, rounds: Sequence[Round]) -> list[_Turn]:
    lost: list[_Turn] = []
    life: list[_Turn] = []
    for number, round_ in enumerate(rounds):
        if state.dying:
            state = engine.respawn(state)
        announced = state if state.announced else engine.announce(state, round_.announced)
        life.append(_Turn(number, replace(state, announced=None), announced, round_.steps))
        state = engine.finish_round(engine.award(announced, round_.bonus), round_.steps)
        if state.caught:
            lost, life = life, []
    return lost


def _rewind(evidence: Evidence, life: list[_Turn], doomed: bool) -> tuple[_Turn, Mistake | None]:
    """The last round in which the move played is proved to lose, and another move is not.

    If he was ``doomed`` all along, a move that holds out well beyond the one played will do.
    """
    board = evidence.engine.board
    scale = min(1.0, _USUAL_AREA / (board.width * board.height))
    nodes, within = _NODES * scale, 0
    for turn in reversed(life):
        exits = evidence.exits(turn.before, frozenset())
        if not doomed and (known := evidence.known_capture(turn.before, exits)):
            within = known
            continue
        moves = options(evidence, turn.announced, nets=not doomed)
        end = evidence.engine.finish_round(turn.announced, turn.steps)
        for move in moves:
            if move.lost_within is None and evidence.is_no_better(move.after, end):
                move.lost_within = within
        if not any(move.is_safe for move in moves):
            horizon = min(max(within + _PAST_THE_CAPTURE, _LEAST_HORIZON), _MOST_HORIZON)
            allowed = max(min(nodes, _NODES_A_ROUND * scale), _FEWEST_NODES * scale)
            nodes -= deepen(evidence, moves, horizon, int(allowed))
        if better := [m for m in moves if m.lost_within is None or (doomed and m.lasts > within)]:
            return turn, _mistake(evidence.engine, turn, within, better)
        if evidence.detours_matter(turn.announced):
            break
        within = 1 + max((move.lost_within or 0 for move in moves), default=0)
    return turn, None


def _mistake(engine: Engine, turn: _Turn, within: int, moves: list[Option]) -> Mistake:
    room = engine.board.distances(turn.announced.announced or ())

    def merit(move: Option) -> tuple[float, ...]:
        after = move.after
        frightens = after.fright > turn.before.fright
        return move.is_safe, after.halted, frightens, move.lasts, room[after.pacman]

    best = max(moves, key=merit)
    safety: Safety
    if best.is_safe:
        safety = "forever" if best.lasts == math.inf and not best.after.halted else "wins"
    elif best.lost_within is not None:
        safety = "delays"
    else:
        safety = "horizon" if best.lasts > within else "unrefuted"
    horizon = 1 if best.lasts == math.inf else 1 + int(min(best.lasts, best.rounds_left))
    return Mistake(turn.number, turn.announced, turn.steps, within, best.steps, safety, horizon)


def _lost_from_the_start(evidence: Evidence, rounds: int, mistake: Mistake | None) -> PostMortem:
    engine, settings = evidence.engine, evidence.engine.settings
    explanation = (
        f"From that start, {count(settings.ghosts, 'ghost')} can force a capture within "
        f"{count(rounds, 'round')} at speed {format_speed(settings.speed)}, whatever he does."
    )
    if mistake is None or mistake.horizon <= mistake.within:
        return PostMortem("lost from the start", "He was lost from the start.", explanation)
    played, alternative = _both_moves(engine, mistake)
    explanation += (
        f" In round {mistake.state.round + 1}, {played} let the last trap shut."
        f" {alternative.capitalize()} could have put it off."
    )
    after = engine.finish_round(mistake.state, mistake.alternative)
    if evidence.known_capture(after, evidence.exits(after, frozenset())):
        mistake = replace(mistake, safety="delays")
    return PostMortem("lost from the start", "He was lost from the start.", explanation, mistake)


def _both_moves(engine: Engine, mistake: Mistake) -> tuple[str, str]:
    here = mistake.state.pacman
    return going(engine.board, here, mistake.played), going(engine.board, here, mistake.alternative)


def _worth(engine: Engine, mistake: Mistake, alternative: str) -> str:
    after = engine.finish_round(mistake.state, mistake.alternative)
    move = alternative.capitalize()
    if mistake.safety == "forever":
        speed = format_speed(engine.settings.speed)
        return f"{move} was proved safe: from there he can escape forever at speed {speed}."
    if mistake.safety == "wins":
        prize = "clears the board" if after.outcome == "cleared" else "can outlast the countdown"
        return f"{move} was proved safe: he {prize}."
    if len(after.energizers) < len(mistake.state.energizers):
        move += " eats an energizer, and"
    if mistake.horizon == 1:
        return f"{move} survives this round. Beyond that it is not refuted, nor proved safe."
    return (
        f"{move} is proved to last {count(mistake.horizon, 'round')}."
        " Beyond that it is not refuted, nor proved safe."
    )
