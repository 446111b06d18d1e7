"""`ladder` with a board: that board against one more ghost each time, up to the threshold."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.ladder import RUNG_NAMES, Ladder
from pacman_tui.modes.options import ClimbOptions, LadderOptions, Rungs
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.preparation import Requirements
from pacman_tui.plural import count
from pacman_tui.ui import keys
from pacman_tui.ui.bases.steering import STEERING_KEYS, SteeringScreen
from pacman_tui.ui.keys import Key
from pacman_tui.ui.screens.ladder.climb import ClimbScreen

if TYPE_CHECKING:
    from pacman_tui.matches.recording import Recording
    from pacman_tui.modes.duel import DuelResult


class LadderScreen(SteeringScreen):
    KEYS = (
        *STEERING_KEYS,
        keys.RESTART.labelled("retry"),
        Key(
            "i",
            "next_kind",
            "Climb in dash, in duels or in real time",
            lambda screen: RUNG_NAMES[screen.next_kind],
        ),
        Key("+ -", "more_ghosts({})", "Up or down a rung", "rung"),
        *(keys.NEW_BOARD, keys.OVERLAY, keys.SEED, keys.STOP_SOLVER, keys.TO_TITLE),
    )

    def __init__(self, options: LadderOptions) -> None:
        super().__init__(options)
        self.ladder: Ladder | None = None
        self.rung = 1
        self._placed = False
        """The rung was picked for this board and kind of ladder."""
        self._news = ""

    @property
    def kind(self) -> Rungs:
        return self.setup.rungs

    @property
    def _rung_setup(self) -> Setup:
        return replace(self.setup, ghosts=self.rung)

    @property
    def needs(self) -> Requirements:
        return self._rung_setup.needs

    def board_loaded(self) -> None:
        self._placed = False
        super().board_loaded()

    def halt(self) -> None:
        self._news = ""
        super().halt()

    def begin(self) -> None:
        facts = self.facts
        assert facts is not None
        assert self.chosen is not None
        passed = self.app.storage.rungs_passed(facts.board, self.kind)
        self.ladder = Ladder(self.kind, facts.threshold(self.setup.rules), passed)
        rung = min(self.rung, self.ladder.highest) if self._placed else self.ladder.highest
        self._placed = True
        if rung != self.rung:
            self.call_next(self._go_to, rung)
        elif self.kind != "duel":
            settings, hunter = self._rung_setup.settings(facts), self.setup.hunter
            self.game = PlaySession(facts, settings, hunter, self.chosen.title, self.haven)
        self.draw()

    def facts_improved(self) -> None:
        if self.ladder is not None and self.facts is not None:
            self.ladder.threshold = self.facts.threshold(self.setup.rules)
        super().facts_improved()

    def _go_to(self, rung: int) -> None:
        self.rung = rung
        self.change()

    def phase_changed(self, game: PlaySession) -> None:
        if game.phase == "over":
            self._judge(game.state.outcome == "survived", game.recording(self.options.command()))

    def _judge(self, survived: bool, recording: Recording) -> None:
        assert self.ladder is not None
        assert self.facts is not None
        if survived:
            self.app.storage.pass_rung(self.facts.board, self.kind, self.rung)
        self._news = self.ladder.judge(self.rung, survived)
        if not survived and self.rung >= self.ladder.top:
            self.app.review(recording, self.facts, net=True)

    def _duel(self) -> None:
        from pacman_tui.ui.screens.ladder.rung import DuelRung

        if self.ready and self.facts is not None and self.ladder is not None and self.is_active:
            duel = DuelRung(
                self.facts, self.rung, self.ladder.title(self.rung), self.options.command()
            )
            self.app.push_screen(duel, self._duelled)

    def _duelled(self, result: DuelResult | None) -> None:
        from pacman_tui.matches.recording import Level, Recording

        if result is None or self.chosen is None:
            return
        board, title = self.chosen.board, self.chosen.title
        level = Level(board, result.settings, result.start, result.rounds, title, self.setup.hunter)
        recording = Recording((level,), self.options.command())
        self.app.storage.keep_last_game(recording)
        self._judge(result.survived, recording)
        if result.survived:
            news = self._news
            self._go_to(self.rung + 1)
            self._news = news
        self.draw()

    def heading(self) -> tuple[str, str]:
        return "LADDER", f"{self.chosen.title} · {RUNG_NAMES[self.kind]}" if self.chosen else ""

    def tally(self, game: PlaySession | None) -> TextType:
        return Text(self.ladder.title(self.rung), "bold bright") if self.ladder else ""

    def banner(self, game: PlaySession) -> tuple[str, str]:
        if game.phase == "waiting" and not self.paused and self.ladder is not None:
            return "LAST RUNG" if self.rung >= self.ladder.top else f"RUNG {self.rung}", "pacman"
        return super().banner(game)

    def ending(self, game: PlaySession) -> TextType:
        return self._news

    def fill_table(self) -> bool:
        if self.ladder is None or not self.ready:
            return False
        self.panel.table.show(self.ladder.picture(self.rung), "Ladder")
        return True

    def draw(self) -> None:
        super().draw()
        panel, facts = self.panel, self.facts
        if self.kind == "duel" and facts is not None and self.fill_table():
            panel.only(panel.gauge, panel.caption, panel.table)
            panel.show_odds(facts, self._rung_setup.settings(facts), self.setup.hunter)
            news = self._news or "Enter starts this rung's duel against flying ghosts."
            panel.caption.show(news, "Now")

    def offered(self) -> dict[str, str]:
        return {"go_on": "duel"} if self.kind == "duel" else super().offered()

    @property
    def next_kind(self) -> Rungs:
        kinds = list(RUNG_NAMES)
        return kinds[(kinds.index(self.kind) + 1) % len(kinds)]

    def action_next_kind(self) -> None:
        self._placed = False
        self.change(rungs=self.next_kind)

    def action_more_ghosts(self, step: int) -> None:
        ladder, rung = self.ladder, self.rung + step
        if ladder is None or not 1 <= rung <= ladder.top:
            return
        if rung > ladder.highest:
            self.notice(f"Last the countdown against {count(ladder.highest, 'ghost')} first.")
        else:
            self._go_to(rung)

    def action_go_on(self) -> None:
        if self.kind == "duel":
            self._duel()
        elif self.game is not None and self.game.phase == "over":
            self._go_to(self.rung + (self.game.state.outcome == "survived"))
        else:
            super().action_go_on()


def make_screen(options: ClimbOptions | LadderOptions) -> SteeringScreen:
    return ClimbScreen(options) if isinstance(options, ClimbOptions) else LadderScreen(options)
