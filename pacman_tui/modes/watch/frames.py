"""A game as a sequence of frames, one a round, and a `Timeline` that makes and seeks them.

A hunter is a bot that leads the ghosts. They stand on one bag (a set of junctions) after another,
forming a net that shuts Pac-Man into his territory. A gap is an exit of the territory with no ghost
on it, and a slip is his run out through one.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pacman_tui.game.events import Event, Slip
from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.matches.standing import Gaps, UsableGap
from pacman_tui.maze.board import Board, Tile
from pacman_tui.strategy.intent import Intent

_MOST_FRAMES = 2000
_LONGEST_CHAPTER = 60
"""A jump to the next bag goes at most this many rounds, as some hunters take no bags."""


class Promise(NamedTuple):
    """A proof, found when ``made`` rounds had been played, of a capture within ``rounds`` more."""

    made: int
    rounds: int


@dataclass(frozen=True)
class Frame:
    """One round of a game, or the still picture after a lost life or at the end."""

    before: State
    """The state once the ghosts have declared their next move. In an ending they declare none."""
    after: State
    path: tuple[Tile, ...]
    """The tiles that Pac-Man runs over, from the one he stands on."""
    intent: Intent = field(default_factory=Intent)
    plan: tuple[Tile, ...] = ()
    """The tiles that Pac-Man means to cross, in this round and later ones."""
    slip: Tile | None = None
    """The junction through which Pac-Man gets out of the net in this round, if he does."""
    restarts: int = 0
    """How often in this life the ghosts have begun a new net."""
    promise: Promise | None = None
    escapes: bool = False
    """It is proved that Pac-Man is never caught."""
    events: tuple[Event, ...] = ()
    counted_slip: Slip | None = None
    """The slip, if it counts towards clearing the board."""
    gaps: Gaps | None = field(default=None, compare=False)

    @cached_property
    def usable_gap(self) -> UsableGap | None:
        """The gap that Pac-Man can get through, if any. It takes a search, so is found lazily."""
        return self.gaps.usable(self.before, self.intent) if self.gaps else None

    @property
    def gap(self) -> Tile | None:
        """The junction that the net leaves open, if Pac-Man can use it or is slipping through."""
        return self.usable_gap.tile if self.usable_gap and not self.slip else self.slip

    @property
    def is_ending(self) -> bool:
        """Whether this is a still frame: a life or the game is over, or the recording stops."""
        return self.before.announced is None

    @property
    def is_opening(self) -> bool:
        """Whether the ghosts have yet to form the first net of this life."""
        before_net = self.intent.phase in ("forming", "chasing") and not self.restarts
        return before_net and not (self.slip or self.is_ending)

    @property
    def chapter(self) -> object:
        """A key that stays equal while the ghosts are at the same stage of work on one bag."""
        intent = self.intent
        return self.is_ending, self.restarts, intent.node, intent.bag, intent.phase, self.slip


def frames_of(match: Match, rounds: int | None = None) -> Iterator[Frame]:
    """Yield the frames of a match between two bots, playing on demand and at most ``rounds``."""
    last: Frame | None = None
    gaps = Gaps(match)
    while True:
        state = match.state
        played_out = rounds is not None and state.round - match.start.round >= rounds
        if not (state.halted or played_out):
            yield (last := _play_round(match, last, gaps))
            continue
        intent, promise = (last.intent, last.promise) if last else (Intent(), None)
        yield Frame(state, state, (state.pacman,), intent, promise=promise)
        if played_out or not state.dying:
            return
        match.respawn()
        last = None


def _play_round(match: Match, last: Frame | None, gaps: Gaps) -> Frame:
    """Play a round and return its frame. The match forgets the round, so memory stays bounded."""
    assert match.hunter is not None and match.pacman is not None
    before, intent = match.announce(), match.hunter.intent
    after = match.finish_round()
    moves = match.rounds.pop()
    path = (before.pacman, *moves.steps)
    slip = None if after.caught else _way_out(intent, path)
    return Frame(
        before,
        after,
        path,
        intent,
        plan=tuple(match.pacman.plan),
        slip=slip,
        restarts=last.restarts + _begins_net(intent, last.intent) if last else 0,
        promise=_promise(before, intent, last),
        escapes=match.pacman.escapes,
        events=tuple(match.take_events()),
        counted_slip=moves.slip,
        gaps=gaps,
    )


def _way_out(intent: Intent, path: tuple[Tile, ...]) -> Tile | None:
    """The junction by which Pac-Man's ``path`` leaves his territory, or None if it does not."""
    inside = intent.territory
    if inside is None or path[-1] in inside or path[0] not in inside:
        return None
    return next(tile for tile in reversed(path) if tile in inside)


def _begins_net(intent: Intent, before: Intent) -> bool:
    return intent.phase == "forming" and (before.phase, before.node) != ("forming", intent.node)


def _promise(state: State, intent: Intent, last: Frame | None) -> Promise | None:
    """The last frame's `Promise` if its deadline still holds, or else the hunter's new one."""
    if intent.rounds_left is None:
        return None
    promise = last.promise if last else None
    if promise and state.round + intent.rounds_left <= promise.made + promise.rounds:
        return promise
    return Promise(state.round, intent.rounds_left)


def frames_to_keep(board: Board) -> int:
    """How many frames a `Timeline` should hold. A large board's take more memory each."""
    return max(8, min(_MOST_FRAMES, 600_000 // len(board.tiles)))


class Timeline:
    """The latest ``keep`` frames of a game, which ``source`` plays from its start."""

    def __init__(self, source: Callable[[], Iterator[Frame]], keep: int = _MOST_FRAMES) -> None:
        self._source = source
        self._frames: deque[Frame] = deque(maxlen=keep)
        self._stride = min(_LONGEST_CHAPTER, keep // 2)
        self.restart()

    def restart(self) -> None:
        """Play the game again from its start, whose frames may have been dropped."""
        self._coming = self._source()
        self._frames.clear()
        self._made = 0
        self.index = self._reach(0)

    @property
    def frame(self) -> Frame:
        return self[self.index]

    @property
    def first(self) -> int:
        """The index of the oldest frame still held."""
        return self._made - len(self._frames)

    @property
    def previous(self) -> Frame | None:
        return self[self.index - 1] if self.index > self.first else None

    @property
    def at_end(self) -> bool:
        return self._reach(self.index + 1) == self.index

    def __getitem__(self, index: int) -> Frame:
        return self._frames[index - self.first]

    def seek(self, index: int) -> None:
        """Go to frame ``index``, or the nearest one if it was dropped or is past the game's end."""
        self.index = self._reach(max(index, self.first))

    def seek_round(self, round_: int) -> None:
        """Go to the frame in which a round is played, however long ago that was."""
        if self[self.first].before.round > round_:
            self.restart()
        self.seek(round_ - self[self.first].before.round + self.first)
        while (self.frame.is_ending or self.frame.before.round < round_) and not self.at_end:
            self.seek(self.index + 1)

    def next_bag(self) -> int:
        """The index of the first frame of the next bag."""
        index, chapter = self.index, self.frame.chapter
        while index < self.index + self._stride and self._reach(index + 1) > index:
            index += 1
            if self[index].chapter != chapter:
                break
        return index

    def previous_bag(self) -> int:
        """The index of this bag's first frame or, if already there, of the previous bag's."""
        index = max(self.index - 1, self.first)
        limit = max(self.index - self._stride, self.first)
        while index > limit and self[index - 1].chapter == self[index].chapter:
            index -= 1
        return index

    def _reach(self, index: int) -> int:
        """Make frames up to ``index``, and return it, or the last index if the game ends first."""
        while self._made <= index and (frame := next(self._coming, None)) is not None:
            self._frames.append(frame)
            self._made += 1
        return min(index, self._made - 1)
