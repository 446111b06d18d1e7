"""Looking back at a recording: the hunter's reasons, its captures, and a move not made."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from pacman_tui.matches.playback import recover_intents
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.modes.outlook import verdict
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline
from pacman_tui.players.roster import HUNTERS
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.treewidth.bounds import Bounds

if TYPE_CHECKING:
    from pacman_tui.strategy.finite.postmortem import Mistake

_RUN_UP = 20
"""The rounds shown before a capture that no net led to."""


class Reasons(NamedTuple):
    intents: tuple[Intent, ...] | None
    """The hunter's in each round, if today's hunter makes the recorded moves."""
    threshold: Bounds | None
    outlook: str
    treewidth: Bounds | None = None


def reasons_for(level: Level, facts: BoardFacts | None) -> Reasons:
    facts = facts or BoardFacts(level.board)
    hunter = level.hunter if level.hunter in HUNTERS else ""
    outlook = verdict(facts, level.settings, hunter).outlook
    threshold = facts.threshold(level.settings.rules)
    return Reasons(recover_intents(level, facts), threshold, outlook, facts.analysis.treewidth)


def until_capture(recording: Recording, number: int, round_: int) -> Recording | None:
    """The recording up to the first capture from that round of that level on, or else the last."""
    captures = [
        (place, index)
        for place, level in enumerate(recording.levels)
        for index, (_, after) in enumerate(level.states())
        if after.caught
    ]
    if not captures:
        return None
    place, index = next((c for c in captures if c >= (number, round_)), captures[-1])
    level = recording.levels[place]
    last = replace(level, rounds=level.rounds[: index + 1])
    return replace(recording, levels=(*recording.levels[:place], last))


def rewind_to_net(timeline: Timeline) -> None:
    """Go to where the net that caught Pac-Man began to close."""
    timeline.seek(sys.maxsize)
    end = timeline.frame
    timeline.seek_round(end.promise.made if end.promise else max(end.before.round - _RUN_UP, 0))


def alternative(level: Level, mistake: "Mistake") -> Playhead:
    """The round of a mistake, with the better move in its place."""
    state, steps = mistake.state, mistake.alternative
    after = level.engine.finish_round(state, steps)
    frames = Frame(state, after, (state.pacman, *steps)), Frame(after, after, (after.pacman,))
    return Playhead(Timeline(lambda: iter(frames)), level.engine, reading=False)
