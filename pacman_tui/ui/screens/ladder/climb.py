"""`ladder` with no board: six rungs that are the theorem."""

from __future__ import annotations

from rich.text import Text, TextType

from pacman_tui.modes.climb import NETS, RUNGS, RungSession, picture
from pacman_tui.modes.defaults import HUNTER
from pacman_tui.modes.options import ClimbOptions, TitleOptions
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.plural import count
from pacman_tui.storage.scores import Score, ScoreKey
from pacman_tui.ui import keys
from pacman_tui.ui.bases.steering import STEERING_KEYS, SteeringScreen
from pacman_tui.ui.keys import Key

_KIND = "nets"
_HELD = ScoreKey("ladder", HUNTER, RUNGS[-1].ghosts, "inf", "survive")
"""The table of the last rung, whose points are rounds."""


class ClimbScreen(SteeringScreen):
    KEYS = (
        *(key for key in STEERING_KEYS if key.action != "go_on"),
        Key("Enter", "go_on", "Go on", keys.offered("go_on")),
        Key("+ -", "skip({})", "Skip to the next rung, or go back", "skip"),
        *(keys.RESTART.labelled("retry"), keys.OVERLAY, keys.TO_TITLE),
    )
    REMEMBERED = False

    def __init__(self, options: ClimbOptions) -> None:
        super().__init__(RUNGS[0].options)
        storage = self.app.storage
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

    def begin(self) -> None:
        assert self.facts is not None
        self.game = RungSession(self.facts, RUNGS[self.number - 1], self.haven)
        self.draw()

    def phase_changed(self, game: PlaySession) -> None:
        if _rung(game).won:
            self.passed.add(self.number)
            self.app.storage.pass_rung(_name(self.number), _KIND, game.settings.ghosts)
        elif game.phase == "death" and self.number == len(RUNGS):
            rounds = game.state.round
            self.app.storage.add_score(_HELD, Score(rounds, rounds=rounds))
            self._best = max(self._best, rounds)

    def heading(self) -> tuple[str, str]:
        return "LADDER", f"Rung {self.number} of {len(RUNGS)}"

    def tally(self, game: PlaySession | None) -> TextType:
        if game is None:
            return ""
        if (session := _rung(game)).rung.short:
            pips = " ".join(("●" * session.slips).ljust(NETS, "·"))
            return Text.assemble(("Nets slipped ", "muted"), (pips, "bold good"))
        last = self.number == len(RUNGS) and self._best
        best = f"  Best {count(self._best, 'round')}" if last else ""
        return Text.assemble(("Held out ", "muted"), (session.held, "bold bright"), (best, "muted"))

    def opening(self, game: PlaySession) -> TextType:
        return _rung(game).opening()

    def progress(self, game: PlaySession) -> TextType:
        session = _rung(game)
        return f"{count(NETS - session.slips, 'net')} to go" if session.rung.short else "Hold out"

    def ending(self, game: PlaySession) -> TextType:
        return _rung(game).ending()

    def banner(self, game: PlaySession) -> tuple[str, str]:
        if game.phase == "over" and _rung(game).won:
            return "PASSED!", "good"
        return super().banner(game)

    def fill_table(self) -> bool:
        moral = _rung(self.game).moral()
        self.panel.table.show(picture(self.number, self.passed) + f"\n\n{moral}", "Ladder")
        return True

    @property
    def _onward(self) -> int:
        """The rungs that Enter climbs, once this one is over."""
        session = _rung(self.game)
        return int(self.number < len(RUNGS) and (session.won or not session.rung.short))

    def offered(self) -> dict[str, str]:
        over = self.game is not None and self.game.phase == "over"
        onward = ("next rung" if self._onward else "again") if over else ""
        return super().offered() | {"go_on": onward}

    def action_go_on(self) -> None:
        """Enter never runs Pac-Man to the haven here: a rung is passed by steering."""
        if self.game is not None and self.game.phase == "over":
            self.action_skip(self._onward)
        elif self.game is not None:
            self.game.skip()

    def action_skip(self, step: int) -> None:
        if 1 <= self.number + step <= len(RUNGS):
            self.put_away()
            self.number += step
            self.options = RUNGS[self.number - 1].options
            self.change()

    def leave(self) -> None:
        if self.is_active:
            self.app.open(TitleOptions())


def _name(number: int) -> str:
    """What a rung's board is called in the stored progress."""
    return f"threshold {RUNGS[number - 1].threshold}"


def _rung(game: PlaySession | None) -> RungSession:
    assert isinstance(game, RungSession)
    return game
