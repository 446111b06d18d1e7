"""The ladder on one board: its rungs, how far a player has got, and the words for that."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.matches.recording import Recording
from pacman_tui.maze.board import Tile
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host
from pacman_tui.modes.options import ClimbOptions, LadderOptions, ReviewOptions, Rungs
from pacman_tui.modes.outlook import odds
from pacman_tui.modes.page import Page, Section, Window, Words
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.play.steered import SteeredMode
from pacman_tui.modes.preparation import PreparedBoard, Requirements
from pacman_tui.modes.scene import Scene
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.treewidth.bounds import Bounds

if TYPE_CHECKING:
    from pacman_tui.modes.duel import Duel, OneDuel

_RUNGS_SHOWN = 6
RUNG_NAMES: dict[Rungs, str] = {"dash": "dash", "duel": "duels", "realtime": "real time"}


@dataclass
class Ladder:
    """A player's progress on one board. Rung N is played against N ghosts."""

    kind: Rungs
    threshold: Bounds
    passed: int = 0

    @property
    def top(self) -> int:
        return self.threshold.upper

    @property
    def highest(self) -> int:
        """The highest rung that is open."""
        return min(self.passed + 1, self.top)

    def title(self, rung: int) -> str:
        return f"Rung {rung} of {max(self.top, rung)}"

    def judge(self, rung: int, survived: bool) -> str:
        """Take a rung's result, and say what it means."""
        if survived:
            self.passed = max(self.passed, rung)
            last = rung + 1 == self.top and self.threshold.exact
            ahead = "the threshold" if last else count(rung + 1, "ghost")
            return f"Rung {rung} passed! Enter climbs on, to {ahead}."
        if rung >= self.top:
            return "Nobody passes this rung: the net cannot miss. n brings a new board."
        if rung < self.threshold.lower and self.kind != "realtime":
            return "Caught, but there is a way. Enter tries again; t is a hint."
        return "Caught. Enter tries again."

    def picture(self, rung: int) -> Text:
        """The rungs around this one, from the top down."""
        first = max(min(rung - _RUNGS_SHOWN // 2, self.top - _RUNGS_SHOWN + 1), 1)
        lines = []
        for each in reversed(range(first, min(first + _RUNGS_SHOWN, self.top + 1))):
            if each == self.top:
                note, tone = "the threshold" if self.threshold.exact else "enough", "bad"
            else:
                note, tone = ("passed", "good") if each <= self.passed else ("", "muted")
            lines.append(rung_line(each, each == rung, Text(note, tone)))
        return Text("\n").join(lines)


def rung_line(ghosts: int, here: bool, note: Text) -> Text:
    return Text.assemble(
        ("├─●─┤", "pacman") if here else ("├───┤", "wall"),
        (f" {count(ghosts, 'ghost'):<10}", "bold bright" if here else "muted"),
        note,
    )


class LadderMode(SteeredMode):
    """One board against one more ghost each time, up to the threshold."""

    def __init__(self, options: LadderOptions, host: Host) -> None:
        super().__init__(options, host)
        self.ladder: Ladder | None = None
        self.duel: OneDuel | None = None
        self.rung = 1
        self._placed_on: tuple[BoardSpec, Rungs] | None = None
        """The board and the kind of ladder for which the rung was picked."""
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

    def halt(self) -> None:
        if self.duel is not None:
            self.duel.close()
        self._news, self.duel = "", None
        super().halt()

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        passed = self.host.storage.rungs_passed(facts.board, self.kind)
        self.ladder = Ladder(self.kind, facts.threshold(self.setup.rules), passed)
        placed, self._placed_on = self._placed_on, (board.chosen.spec, self.kind)
        highest = self.ladder.highest
        rung = min(self.rung, highest) if placed == self._placed_on else highest
        if rung != self.rung:
            self.host.later(lambda: self._go_to(rung))
        elif self.kind != "duel":
            settings, hunter = self._rung_setup.settings(facts), self.setup.hunter
            self.game = PlaySession(facts, settings, hunter, board.chosen.title, board.haven)

    def improve(self, board: PreparedBoard, facts: BoardFacts) -> None:
        if self.ladder is not None:
            self.ladder.threshold = facts.threshold(self.setup.rules)
        super().improve(board, facts)

    def _go_to(self, rung: int) -> None:
        self.rung = rung
        self.change()

    def phase_changed(self, game: PlaySession) -> None:
        if game.phase == "over":
            self._judge(game.facts, game.state.outcome == "survived", game.recording(self.command))

    def _judge(self, facts: BoardFacts, survived: bool, recording: Recording) -> None:
        assert self.ladder is not None
        if survived:
            self.host.storage.pass_rung(facts.board, self.kind, self.rung)
        self._news = self.ladder.judge(self.rung, survived)
        if not survived and self.rung >= self.ladder.top:
            self.host.visit(ReviewOptions(recording, facts, net=True))

    def _start_duel(self) -> None:
        from pacman_tui.modes.duel import Duel, OneDuel

        if self.ready and self.board and self.board.facts and self.ladder:
            duel, title = Duel(self.board.facts, self.rung, "pacman"), self.ladder.title(self.rung)
            self.duel = OneDuel(self.options, self.host, duel, title, self._duelled)

    def _duelled(self, duel: Duel) -> None:
        assert self.duel is not None
        recording, self.duel = self.duel.recording, None
        self._judge(duel.facts, duel.survived, recording)
        if duel.survived:
            news = self._news
            self._go_to(self.rung + 1)
            self._news = news

    def heading(self) -> tuple[str, str]:
        about = f"{self.board.chosen.title} · {RUNG_NAMES[self.kind]}" if self.board else ""
        return "LADDER", about

    def tally(self, game: PlaySession | None) -> TextType:
        return Text(self.ladder.title(self.rung), "bold bright") if self.ladder else ""

    def banner(self, game: PlaySession) -> tuple[str, str]:
        if game.phase == "waiting" and not self.paused and self.ladder is not None:
            return "LAST RUNG" if self.rung >= self.ladder.top else f"RUNG {self.rung}", "pacman"
        return super().banner(game)

    def ending(self, game: PlaySession) -> TextType:
        return self._news

    def table(self) -> Words | None:
        return Words(self.ladder.picture(self.rung), "Ladder") if self.ladder else None

    def panel_without_game(self) -> list[Section]:
        facts, table = self.board and self.board.facts, self.table()
        if self.kind != "duel" or not (self.ready and facts and table):
            return super().panel_without_game()
        news = self._news or "Enter starts this rung's duel against flying ghosts."
        return [odds(facts, self._rung_setup.settings(facts)), Words(news, "Now", rows=2), table]

    def page(self, window: Window) -> Page:
        if self.duel is not None:
            return self.duel.page(window)
        return replace(super().page(window), tally=self.tally(self.game))

    def scenes(self) -> Sequence[Scene]:
        return self.duel.scenes() if self.duel else super().scenes()

    @property
    def page_version(self) -> object:
        return self.duel.page_version if self.duel else super().page_version

    @property
    def at_stake(self) -> bool:
        return self.duel.at_stake if self.duel else super().at_stake

    @property
    def moving(self) -> bool:
        return self.duel.moving if self.duel else super().moving

    def advance(self, seconds: float) -> None:
        if self.duel is None:
            super().advance(seconds)
        else:
            self.duel.advance(seconds)

    def click(self, tile: Tile) -> None:
        if self.duel is None:
            super().click(tile)
        else:
            self.duel.click(tile)

    def keys(self) -> list[Key]:
        if self.duel is not None:
            return [*self.duel.keys(), Key("Esc", self.halt, "Back", "back")]
        kinds = list(RUNG_NAMES)
        other = kinds[(kinds.index(self.kind) + 1) % len(kinds)]
        duel = Key("Enter", self._start_duel, "Start this rung's duel", "duel")
        return [
            *([duel] if self.kind == "duel" else self.steering_keys()),
            self.restart_key("retry"),
            Key(
                "i",
                lambda: self.change(rungs=other),
                "Climb in dash, in duels or in real time",
                RUNG_NAMES[other],
            ),
            Key("+ -", self._step, "Up or down a rung", "rung"),
            self.new_board_key("new board"),
            self.overlay_key(),
            self.seed_key(),
            *self.solver_keys(),
            self.escape_key(),
        ]

    def _step(self, step: int) -> None:
        ladder, rung = self.ladder, self.rung + step
        if ladder is None or not 1 <= rung <= ladder.top:
            return
        if rung > ladder.highest:
            self.host.notice(f"Last the countdown against {count(ladder.highest, 'ghost')} first.")
        else:
            self._go_to(rung)

    def go_on(self) -> None:
        if self.game is not None and self.over:
            self._go_to(self.rung + (self.game.state.outcome == "survived"))
        else:
            super().go_on()


def make_mode(options: ClimbOptions | LadderOptions, host: Host) -> SteeredMode:
    from pacman_tui.modes.climb import ClimbMode

    return (
        ClimbMode(options, host) if isinstance(options, ClimbOptions) else LadderMode(options, host)
    )
