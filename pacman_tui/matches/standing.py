"""Pac-Man's progress and prospects in a game, for the screens. Only sure facts are given.

The net is the ghosts that fence him into his territory, as the `tree` hunter steers them. A gap is
an exit that it leaves unguarded, and a net with none is sealed. A slip is a run out through a gap.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from pacman_tui.game.engine import Engine
from pacman_tui.game.scoring import fright_seconds, round_seconds
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.players.hunters.tree import TreeHunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.team import LARGE_BOARD
from pacman_tui.strategy.walk.lookout import (
    LONGEST_WAIT,
    GapSearch,
    Lookout,
    Position,
    tiles_in_reach,
)
from pacman_tui.strategy.walk.next_bag import Walk
from pacman_tui.strategy.walk.tree import BoardTree

Medal = Literal["bronze", "silver", "gold"]
MEDALS: dict[Medal, float] = {"bronze": 0.5, "silver": 0.75, "gold": 0.95}
"""For each medal, the share that Pac-Man must eat of the dots that the net lets him reach."""


@dataclass(frozen=True)
class Countdown:
    rounds: int
    seconds: float | None
    """The time left, from the start of this round. None at infinite speed, which has no clock."""


@dataclass(frozen=True)
class WayOut:
    """A run through the gap, checked by simulating the ghosts' real replies."""

    tile: Tile
    """The gap."""
    line: tuple[tuple[Tile, ...], ...]
    """Pac-Man's steps in each round, as far as a safe tile beyond the gap."""

    @property
    def path(self) -> list[Tile]:
        return [tile for steps in self.line for tile in steps]


@dataclass(frozen=True)
class UsableGap(WayOut):
    closes: Countdown | None
    """How long Pac-Man can wait and still get out. None if very long, or at infinite speed."""


@dataclass(frozen=True)
class MissedWayOut(WayOut):
    """The last moment at which a run through the gap would have saved him."""

    state: State
    intent: Intent


class Gaps:
    """Says which of `tree`'s gaps can be used. Keep one for a game: it remembers its searches."""

    def __init__(self, match: Match) -> None:
        self._match, self._engine = match, match.engine
        self._search: GapSearch | None = None

    def usable(self, state: State, intent: Intent) -> UsableGap | None:
        """This round's gap, if Pac-Man can get through it. The ghosts' move must be known."""
        if (found := self._way_out(state, intent)) is None:
            return None
        way, search, position = found
        rounds = LONGEST_WAIT if state.steps is None else search.rounds_to_spare(position)
        closes = _countdown(self._engine, rounds) if rounds < LONGEST_WAIT else None
        return UsableGap(way.tile, way.line, closes)

    def saving_run(self, state: State, intent: Intent) -> MissedWayOut | None:
        """A run through the gap after which he also stays clear of the next net."""
        if (found := self._way_out(state, intent)) is None:
            return None
        way, search, position = found
        for steps in way.line:
            position = search.after(position, steps[-1] if steps else position.pacman)
        is_safe = Lookout(self._engine, search.walk).is_safe(position, state)
        return MissedWayOut(way.tile, way.line, state, intent) if is_safe else None

    def _way_out(self, state: State, intent: Intent) -> tuple[WayOut, GapSearch, Position] | None:
        """A run through the gap, the search that found it, and the position that it starts from.

        None if there is no gap, a ghost blocks it, a ghost is frightened, or no run gets through.
        """
        engine, gap, net, inside = self._engine, intent.gap, intent.net, intent.territory
        if not (gap and net and inside and state.announced) or any(state.frightened):
            return None
        has_ghost = gap in state.announced or gap in engine.blockers(state)
        if intent.phase != "open" or has_ghost or not {gap, state.pacman} <= inside:
            return None
        if self._search is None or self._search.walk.tree is not intent.tree:
            assert isinstance(intent.tree, BoardTree)
            settings, routes = engine.settings, self._match.facts.distance_cache
            team = settings.rules, settings.ghosts
            walk = Walk(intent.tree, routes, *team, enough=False, lively=settings.net_rules)
            self._search = GapSearch(engine, walk)
        position = self._search.position(net, state)
        line = self._search.way_out(position)
        return (WayOut(gap, tuple(map(tuple, line))), self._search, position) if line else None


class Standing:
    """What a screen asks of a match in progress. Keep one for each match."""

    def __init__(self, match: Match) -> None:
        self._match, self._engine = match, match.engine
        self.in_reach: frozenset[Tile] | None = None
        """The result of `dots_in_reach`. It is worked out when first needed, unless it is set."""
        self._gaps = Gaps(match)
        self._gap: tuple[State, UsableGap | None] | None = None

    @property
    def dots_left(self) -> int:
        """How many dots Pac-Man must still eat to clear the board."""
        return len(self._engine.to_eat(self._match.state))

    @property
    def slips_left(self) -> int:
        """How many slips Pac-Man must still make to clear the board."""
        return max(self._engine.settings.slips - self._match.state.slips, 0)

    @property
    def for_medals(self) -> bool:
        """These ghosts leave no gap, so he cannot clear the board, and plays for a medal."""
        hunter = self._match.hunter
        return bool(self.slips_left) and isinstance(hunter, TreeHunter) and hunter.walk.enough

    @property
    def gap(self) -> UsableGap | None:
        """The gap, or None if Pac-Man cannot get through it. `Match.prize` is what it pays."""
        state, intent = self._match.state, self._match.intent
        if self._gap is None or self._gap[0] is not state:
            self._gap = state, self._gaps.usable(state, intent) if intent else None
        return self._gap[1]

    @property
    def capture(self) -> Countdown | None:
        """The time within which Pac-Man is surely caught. None if anything might save him."""
        match, settings = self._match, self._engine.settings
        state, intent = match.state, match.intent
        if intent is None or intent.rounds_left is None or state.halted or any(state.frightened):
            return None
        inside, rounds = intent.territory or self._engine.board.tiles, intent.rounds_left
        can_frighten = fright_seconds(settings) and state.energizers & inside
        can_finish = not self.slips_left and self._engine.to_eat(state) <= inside
        can_outlast = settings.rounds is not None and state.round + rounds >= settings.rounds
        if can_frighten or can_outlast or (can_finish and settings.goal == "clear"):
            return None
        return _countdown(self._engine, rounds, match.hurried)

    @property
    def dots_eaten(self) -> int:
        return len(self._match.start.dots) - len(self._match.state.dots)

    @property
    def dots_in_reach(self) -> int:
        """How many dots Pac-Man has eaten, or could get to before the net cuts them off."""
        if self.in_reach is None:
            self.in_reach = dots_in_reach(
                self._match.facts, self._engine.settings, self._match.start
            )
        return len(self.in_reach | (self._match.start.dots - self._match.state.dots))

    @property
    def share(self) -> float:
        """Of the dots in reach, the share that he has eaten."""
        return self.dots_eaten / (self.dots_in_reach or 1)

    @property
    def medal(self) -> Medal | None:
        earned = [medal for medal, share in MEDALS.items() if self.share >= share]
        return earned[-1] if earned and self.for_medals else None

    def missed_way_out(self) -> MissedWayOut | None:
        """After a capture in a sealed net, the last run through a gap that would have saved him."""
        intent = self._match.intent
        if intent is None or intent.rounds_left is None:
            return None
        runs = (self._gaps.saving_run(*chance) for chance in reversed(self._match.rounds_with_gap))
        return next(filter(None, runs), None)


def dots_in_reach(facts: BoardFacts, settings: Settings, start: State) -> frozenset[Tile]:
    """The dots that the net of enough ghosts lets Pac-Man get to.

    It is all of them against a team with a gap or with no net, and on a very large board.
    """
    hunter = TreeHunter(facts, settings)
    if not hunter.walk.enough or hunter.runs_down or len(facts.board.tiles) > LARGE_BOARD:
        return start.dots
    return start.dots & tiles_in_reach(Engine(facts.board, settings), hunter.walk, start)


def _countdown(engine: Engine, rounds: int, hurried: bool = False) -> Countdown:
    speed, level = 1 if hurried else engine.settings.speed, engine.settings.level
    timed = engine.steps_in(0) is not None
    return Countdown(rounds, rounds * round_seconds(speed, level) if timed else None)
