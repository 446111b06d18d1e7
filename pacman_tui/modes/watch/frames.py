"""A game cut into frames: one for each round, and one for each lost life and for the end."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.walk.tree import BoardTree


class Promise(NamedTuple):
    """Before round ``made``, the hunter stated that it needed at most this many ``rounds``."""

    made: int
    rounds: int


@dataclass(frozen=True, slots=True)
class Frame:
    before: State
    """With the ghosts' announcement made, unless the frame is an ending."""
    after: State
    path: tuple[Tile, ...]
    """The tiles that Pac-Man runs over, from the one he stands on."""
    intent: Intent = field(default_factory=Intent)
    plan: tuple[Tile, ...] = ()
    """The tiles that he means to cross, in this round and later ones."""
    origins: tuple[Tile, ...] = ()
    """Where each ghost was when it set out for its present target."""
    slip: Tile | None = None
    """The junction, left open by a guard, through which he gets out of this net."""
    restarts: int = 0
    """How often the ghosts have set out for a new root."""
    anew: bool = False
    """They do so in this round."""
    promise: Promise | None = None
    escapes: bool = False
    """It is proved that Pac-Man is never caught."""

    @property
    def is_ending(self) -> bool:
        """Nobody moves: a life or the game is over, or the recording stops here."""
        return self.before.announced is None

    @property
    def is_capture(self) -> bool:
        return self.before.caught

    @property
    def chapter(self) -> object:
        """Equal for the consecutive frames that are spent on one bag."""
        return (
            self.is_ending,
            self.restarts,
            self.intent.node,
            self.intent.bag,
            self.intent.phase,
            self.slip,
        )


def frames_of(match: Match, rounds: int | None = None) -> Iterator[Frame]:
    """Let a match's two bots play, as far as the frames are asked for and at most ``rounds``.

    The match keeps no moves, so that a game without end takes no more memory as it goes.
    """
    assert match.hunter is not None and match.pacman is not None
    last: Frame | None = None
    held: frozenset[Tile] = frozenset()  # the territory that the last whole net left him
    gap: Tile | None = None
    while True:
        state = match.state
        played_out = rounds is not None and state.round - match.start.round >= rounds
        if state.halted or played_out:
            yield _ending(state, last)
            if played_out or not state.dying:
                return
            match.respawn()
            last, gap = None, None
            continue
        before = match.announce()
        intent = match.hunter.intent
        if not match.run().halted:
            match.arrive()
        path = (before.pacman, *match.rounds.pop().steps)
        if intent.gap is None and intent.territory is not None:
            held, gap = intent.territory, None
        gap = intent.gap or gap
        slips = gap in path[1:-1] and path[0] in held and path[-1] not in held
        slipped = last is not None and intent.gap is not None and last.slip == intent.gap
        slip = gap if slips or slipped else None
        anew = last is not None and _is_new_root(intent, last.intent)
        last = Frame(
            before,
            match.state,
            path,
            intent,
            plan=tuple(match.pacman.plan),
            origins=_origins(before, intent, last),
            slip=_way_out(intent, path) if isinstance(intent.tree, BoardTree) else slip,
            restarts=last.restarts + anew if last else 0,
            anew=anew,
            promise=_promise(before, intent, last),
            escapes=match.pacman.escapes,
        )
        yield last
        if slips:
            held = frozenset()


def _ending(state: State, last: Frame | None) -> Frame:
    if last is None:
        return Frame(state, state, (state.pacman,))
    return Frame(
        state, state, (state.pacman,), last.intent, restarts=last.restarts, promise=last.promise
    )


def _way_out(intent: Intent, path: tuple[Tile, ...]) -> Tile | None:
    """The open junction by which Pac-Man leaves a territory that is drawn with its gaps."""
    inside = intent.territory
    if inside is None or path[-1] in inside:
        return None
    return next(tile for tile in reversed(path) if tile in inside)


def _is_new_root(intent: Intent, before: Intent) -> bool:
    return intent.phase == "forming" and (before.phase, before.node) != ("forming", intent.node)


def _promise(state: State, intent: Intent, last: Frame | None) -> Promise | None:
    """The earliest promise that the hunter still stands by."""
    if intent.rounds_left is None:
        return None
    promise = last.promise if last else None
    if promise and state.round + intent.rounds_left <= promise.made + promise.rounds:
        return promise
    return Promise(state.round, intent.rounds_left)


def _origins(state: State, intent: Intent, last: Frame | None) -> tuple[Tile, ...]:
    if last is None or not intent.targets or not last.intent.targets:
        return state.ghosts
    return tuple(
        origin if target == earlier else here
        for here, origin, target, earlier in zip(
            state.ghosts, last.origins, intent.targets, last.intent.targets, strict=True
        )
    )
