"""Every mode's default options. `resolve` fills them in, for the title screen and the game.

The team is the ghosts, and the hunter is their bot. A board's threshold is the fewest ghosts that
catch an infinitely fast Pac-Man. A haven is a plan by which he escapes fewer forever.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from pacman_tui.game.settings import LIVES, MOST_GHOSTS, SPEED, Goal, Rules, Settings
from pacman_tui.modes.options import (
    DuelOptions,
    LadderOptions,
    Options,
    PlayOptions,
    Rungs,
    Side,
    WatchOptions,
)
from pacman_tui.modes.preparation import Requirements
from pacman_tui.players.roster import hunter_class, pacman_class

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts
    from pacman_tui.strategy.tactics.puzzle import PuzzleKind
    from pacman_tui.treewidth.bounds import Bounds

HUNTER = "tree"
SPEEDS = (1, 1.5, 2, SPEED, 3, 4, 6, 8, 12, math.inf)
"""The speeds of Pac-Man that a key or a dial steps through."""
SOLVED_TEAM = 2
"""The default number of ghosts with an ``optimal`` bot, as the game is quick to solve for two."""
SHORTEST_RUNG = 120
"""The fewest rounds to survive in a `ladder` game. A small board's would be over in seconds."""

AnyOptions = TypeVar("AnyOptions", bound=Options)


@dataclass(frozen=True)
class Setup:
    """A mode's options with every default filled in. `resolve` adjusts the defaults by mode."""

    ghosts: int | None = None
    """None until the threshold that decides it is known, and in a mode that has no team."""
    shortfall: int = 0
    """Unless a number is asked for, the team is this many under the threshold."""
    rules: Rules = "walking"
    speed: float = math.inf
    goal: Goal = "survive"
    shortest: int | None = None
    """The fewest rounds that Pac-Man must survive to win. None if surviving does not win."""
    hunter: str = HUNTER
    pacman: str = "evader"
    caveat: str = ""
    """A message for the user, if another Pac-Man bot had to replace the one wanted."""
    side: Side = "pacman"
    rungs: Rungs = "dash"
    kind: PuzzleKind = "catch"
    level: int = 1
    number: int = 1
    step: int = 1

    @property
    def needs_table(self) -> bool:
        """Whether a bot needs the game solved in advance. Default bots are not imported to ask."""
        return (self.hunter != HUNTER and hunter_class(self.hunter).needs_table) or (
            self.pacman not in (Setup.pacman, "perfect") and pacman_class(self.pacman).needs_table
        )

    @property
    def needs(self) -> Requirements:
        table_speed = self.speed if self.needs_table else None
        haven = self.speed == math.inf or self.pacman == "perfect"
        speed = self.speed if haven else math.inf
        plans = self.hunter != HUNTER or self.pacman == "perfect" or self.rules == "flying"
        return Requirements(
            self.rules, self.ghosts, self.shortfall, haven, table_speed, plans, speed
        )

    def settings(self, facts: BoardFacts | None = None) -> Settings:
        """The engine's settings. ``facts`` is needed to set the rounds that he must survive."""
        assert self.ghosts is not None
        rounds = None
        if facts is not None and self.shortest is not None:
            walks_tree = hunter_class(self.hunter).walks_tree
            countdown = facts.countdown if walks_tree else facts.bags_countdown
            rounds = max(countdown(self.rules), self.shortest)
        lives = LIVES if self.goal == "clear" else 1
        return Settings(self.ghosts, self.rules, self.speed, self.goal, rounds, lives)


def resolve(
    options: Options, threshold: Bounds | None = None, *, haven: bool = True, passed: int = 0
) -> Setup:
    """The `Setup` of the game that ``options`` ask for.

    ``threshold`` is the board's, for walking or flying ghosts as that game has them. ``haven`` says
    whether a haven was found against the team. ``passed`` counts the ladder's games passed so far.
    """
    setup = Setup(**{name: v for name, v in options.given().items() if hasattr(Setup, name)})
    match options:
        case PlayOptions():
            speed = options.speed or real_time_speed(setup.hunter)
            goal = options.goal or ("survive" if speed == math.inf else "clear")
            shortest = 1 if goal == "survive" else None
            setup = replace(setup, speed=speed, goal=goal, shortest=shortest, shortfall=1)
            return _counted(setup, threshold)
        case WatchOptions():
            if options.spec.graph is not None:
                setup = replace(setup, rules="flying")
            return _watched(options, setup, threshold, haven)
        case DuelOptions():  # the theorem is on the player's side
            shortfall = int(setup.side == "pacman")
            return _counted(replace(setup, rules="flying", shortfall=shortfall), threshold)
        case LadderOptions():
            return replace(
                setup,
                ghosts=min(passed + 1, threshold.upper if threshold else MOST_GHOSTS),
                rules="flying" if setup.rungs == "duel" else "walking",
                speed=real_time_speed(setup.hunter) if setup.rungs == "realtime" else math.inf,
                shortest=SHORTEST_RUNG,
            )
    return setup


def real_time_speed(hunter: str) -> float:
    return _own_speed(hunter) or SPEED


def _own_speed(hunter: str) -> float | None:
    return None if hunter == HUNTER else hunter_class(hunter).own_speed


def changed(options: AnyOptions, **changes: Any) -> AnyOptions:
    """A copy with some changes. A value equal to its fixed default is stored as None."""
    for name in changes.keys() & {"hunter", "rules", "rungs", "kind", "level", "number"}:
        if changes[name] == getattr(Setup, name):
            changes[name] = None
    return replace(options, **changes)


def _counted(setup: Setup, threshold: Bounds | None) -> Setup:
    return replace(setup, ghosts=setup.needs.team(threshold)) if threshold else setup


def _watched(options: WatchOptions, setup: Setup, threshold: Bounds | None, haven: bool) -> Setup:
    """Fill in a watched game's team, speed and Pac-Man bot.

    At infinite speed the default bot is `perfect`. If that lacks a haven it needs, `evader` plays.
    """
    if setup.needs_table:
        setup = replace(setup, ghosts=setup.ghosts or SOLVED_TEAM)
    setup = _counted(setup, threshold)
    ghosts = setup.ghosts or 0
    too_few = threshold is None or ghosts < threshold.lower
    speed = _watched_speed(options, setup, too_few)
    pacman = options.pacman or ("perfect" if speed == math.inf else Setup.pacman)
    if pacman == "perfect" and not haven:
        if speed != math.inf:
            return replace(setup, speed=speed, pacman="evader", caveat="No escape is proved.")
        if threshold and ghosts < threshold.upper:
            caveat = "The haven is too costly to find." if too_few else "No haven is proved."
            return replace(setup, speed=speed, pacman="evader", caveat=caveat)
    return replace(setup, speed=speed, pacman=pacman)


def _watched_speed(options: WatchOptions, setup: Setup, too_few: bool) -> float:
    if setup.rules == "flying":
        return math.inf
    wants_haven = options.pacman == "perfect" or (
        options.pacman is None and too_few and _own_speed(setup.hunter) is None
    )
    dashes = wants_haven and not setup.needs_table
    return options.speed or (math.inf if dashes else real_time_speed(setup.hunter))
