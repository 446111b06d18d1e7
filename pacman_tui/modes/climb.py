"""The ladder that is the theorem: on three boards, a ghost too few and then just enough."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.game.settings import Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import HUNTER
from pacman_tui.modes.keys import Key
from pacman_tui.modes.ladder import rung_line
from pacman_tui.modes.mode import Host
from pacman_tui.modes.options import ClimbOptions, PlayOptions, TitleOptions
from pacman_tui.modes.page import Words
from pacman_tui.modes.play.captions import duration
from pacman_tui.modes.play.session import CHEER_SECONDS, FLASH_SECONDS, Cheer, PlaySession
from pacman_tui.modes.play.steered import SteeredMode
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.plural import count
from pacman_tui.storage.scores import Score, ScoreKey

if TYPE_CHECKING:
    from collections.abc import Container

    from pacman_tui.strategy.facts import BoardFacts
    from pacman_tui.strategy.haven.haven import Haven

NETS = 3
"""A rung under the threshold is won by slipping out of this many."""


@dataclass(frozen=True)
class Rung:
    spec: BoardSpec
    threshold: int
    speed: float
    """One at which the solver proves that Pac-Man escapes a ghost fewer, from the board's start."""
    ghosts: int

    @property
    def short(self) -> bool:
        return self.ghosts < self.threshold

    @property
    def options(self) -> PlayOptions:
        """Those that have its board made ready."""
        return PlayOptions(self.spec, self.ghosts, self.speed, goal="survive")


RUNGS = tuple(
    Rung(spec, threshold, speed, ghosts)
    for spec, threshold, speed in (
        (BoardSpec(seed=4, size=(6, 6), threshold=3), 3, 3),
        (BoardSpec(seed=6, size=(6, 6), threshold=4), 4, 4),
        (BoardSpec(maze="classic-small"), 5, math.inf),
    )
    for ghosts in (threshold - 1, threshold)
)


class RungSession(PlaySession):
    """One life on a rung, with no dots and no countdown: only slipping out of nets wins it."""

    def __init__(self, facts: BoardFacts, rung: Rung, haven: Haven | None = None) -> None:
        facts = facts.with_only(dots=frozenset())
        settings = Settings(rung.ghosts, speed=rung.speed)
        super().__init__(facts, settings, HUNTER, "the ladder", haven, endless=False)
        self.rung = rung

    @property
    def slips(self) -> int:
        return min(len(self.match.escapes), NETS)

    @property
    def won(self) -> bool:
        return self.slips == NETS and not self.state.caught

    @property
    def held(self) -> str:
        return duration(self, self.state.round)

    @property
    def flash(self) -> float:
        return max(1 - (self.clock - self._escaped_at) / FLASH_SECONDS, 0) if self.moving else 0

    def advance(self, seconds: float) -> None:
        before = self.slips
        super().advance(seconds)
        if self.slips > before and self.phase == "playing":
            news = f"OUT! {self.slips} of {NETS}"
            self.cheers.append(Cheer(self.state.pacman, news, self.clock + CHEER_SECONDS, "good"))
            if self.won:
                self._enter("clear")

    def opening(self) -> Text:
        if not self.rung.short:
            return Text.assemble(
                ("One more ghost: no gap will come.", "bold"), " Hold out as long as you can."
            )
        how = "Steer for the gap whenever one opens."
        if self.dash:
            how = "Arrows run; hold Space to let the ghosts step."
        return Text.assemble((f"Slip out of {NETS} nets.", "bold"), f" {how}")

    def ending(self) -> Text:
        if self.won:
            return Text.assemble(("Passed!", "bold good"), " Enter adds one ghost.")
        if self.rung.short:
            return Text("Caught. Enter tries again, and t then shows a way.")
        return Text.assemble(("No gap came.", "bold bad"), f"\nYou held out for {self.held}.")

    def moral(self) -> str:
        """What is proved about this rung."""
        team = count(self.rung.ghosts, "ghost")
        if self.rung.short:
            return f"At this speed a perfect Pac-Man escapes any {team} here forever."
        bound = self.facts.bound("walking", self.rung.ghosts)
        assert bound is not None
        return f"These {team} catch anyone here, however fast, within {count(bound, 'round')}."


def picture(number: int, passed: Container[int]) -> Text:
    """All the rungs, from the top down. ``passed`` holds numbers of rungs."""
    lines = []
    for each, rung in enumerate(RUNGS, 1):
        note = Text("passed", "good") if each in passed else Text("one short", "muted")
        note = note if rung.short else Text("the threshold", "bad")
        lines.append(rung_line(rung.ghosts, each == number, note))
    return Text("\n").join(reversed(lines))


_KIND = "nets"
_HELD = ScoreKey("ladder", HUNTER, RUNGS[-1].ghosts, "inf", "survive")
"""The table of the last rung, whose points are rounds."""


class ClimbMode(SteeredMode):
    remembered = False

    def __init__(self, options: ClimbOptions, host: Host) -> None:
        super().__init__(RUNGS[0].options, host)
        storage = self.host.storage
        self.passed = {
            number
            for number, rung in enumerate(RUNGS, 1)
            if storage.rungs_passed(_name(number), _KIND) >= rung.ghosts
        }
        self._best = max((score.points for score in storage.high_scores(_HELD)), default=0)
        self.number = options.start or (1 if self._best else max(self.passed, default=0) + 1)
        self.options = RUNGS[self.number - 1].options

    @property
    def command(self) -> str:
        return ClimbOptions(self.number).command()

    def keys(self) -> list[Key]:
        keys = self.steering_keys("next rung" if self.over and self._onward else "again")
        return [
            *(key.labelled(key.label * self.over) if key.names == "Enter" else key for key in keys),
            Key("+ -", self._skip, "Skip to the next rung, or go back", "skip"),
            self.restart_key("retry"),
            self.overlay_key(),
            self.escape_key(),
        ]

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        self.game = RungSession(facts, RUNGS[self.number - 1], board.haven)

    def phase_changed(self, game: PlaySession) -> None:
        if _rung(game).won:
            self.passed.add(self.number)
            self.host.storage.pass_rung(_name(self.number), _KIND, game.settings.ghosts)
        elif game.phase == "death" and self.number == len(RUNGS):
            rounds = game.state.round
            self.host.storage.add_score(_HELD, Score(rounds, rounds=rounds))
            self._best = max(self._best, rounds)

    def heading(self) -> tuple[str, str]:
        return "LADDER", f"Rung {self.number} of {len(RUNGS)}"

    def tally(self, game: PlaySession) -> TextType:
        if (session := _rung(game)).rung.short:
            pips = " ".join(("●" * session.slips).ljust(NETS, "·"))
            return Text.assemble(("Nets slipped ", "muted"), (pips, "bold good"))
        last = self.number == len(RUNGS) and self._best
        best = f"  Best {count(self._best, 'round')}" if last else ""
        return Text.assemble(("Held out ", "muted"), (session.held, "bold bright"), (best, "muted"))

    def opening(self, game: PlaySession) -> TextType:
        return _rung(game).opening()

    def goal(self, game: PlaySession) -> TextType:
        session = _rung(game)
        return f"{count(NETS - session.slips, 'net')} to go" if session.rung.short else "Hold out"

    def ending(self, game: PlaySession) -> TextType:
        return _rung(game).ending()

    def banner(self, game: PlaySession) -> tuple[str, str]:
        if game.phase == "over" and _rung(game).won:
            return "PASSED!", "good"
        return super().banner(game)

    def table(self) -> Words:
        moral = _rung(self.game).moral()
        return Words(picture(self.number, self.passed) + f"\n\n{moral}", "Ladder")

    @property
    def _onward(self) -> int:
        """The rungs that Enter climbs, once this one is over."""
        session = _rung(self.game)
        return int(self.number < len(RUNGS) and (session.won or not session.rung.short))

    def go_on(self) -> None:
        """Enter never runs Pac-Man to the haven here: a rung is passed by steering."""
        if self.over:
            self._skip(self._onward)
        else:
            self.skip_rewind()

    def _skip(self, step: int) -> None:
        if 1 <= self.number + step <= len(RUNGS):
            self.halt()
            self.number += step
            self.options = RUNGS[self.number - 1].options
            self.change()

    def leave(self) -> None:
        self.host.open(TitleOptions())


def _name(number: int) -> str:
    """What a rung's board is called in the stored progress."""
    return f"threshold {RUNGS[number - 1].threshold}"


def _rung(game: PlaySession | None) -> RungSession:
    assert isinstance(game, RungSession)
    return game
