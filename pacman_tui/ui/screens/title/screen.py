"""The title screen: a menu of games, beside the board and its threshold."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text, TextType
from textual import events
from textual.app import ComposeResult

from pacman_tui.errors import InputError
from pacman_tui.modes import outlook
from pacman_tui.modes.campaign import Progress
from pacman_tui.modes.choices import MODES, ChoiceName, Choices
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.options import BoardOptions, Options, PlayOptions, ReplayOptions, TitleOptions
from pacman_tui.plural import count
from pacman_tui.ui import keys
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.keys import Key
from pacman_tui.ui.screens.title import captions
from pacman_tui.ui.screens.title.layout import TitleLayout
from pacman_tui.ui.screens.title.logo import Logo
from pacman_tui.ui.screens.title.menu import Menu
from pacman_tui.ui.screens.title.pages import CAMPAIGN, DAILY, PAGES, PLAY, Entry, MenuRow, way_to
from pacman_tui.ui.screens.title.preview import Preview
from pacman_tui.ui.widgets.gauge import Gauge
from pacman_tui.ui.widgets.hints import KeyHints
from pacman_tui.ui.widgets.text import Bar, Note

if TYPE_CHECKING:
    from pacman_tui.treewidth.bounds import Bounds

_LONGEST = {"seed": 12, "ghosts": 2, "threshold": 1}
"""The dials that take digits, and how many."""


class TitleScreen(BaseScreen):
    KEYS = (
        Key("Enter", "start", "Start", "start"),
        Key("arrows, wasd, hjkl", "move({})", "Choose, and turn a dial", "choose"),
        Key("Tab", "settings", "This game's settings", "settings", lambda s: s.has_settings),
        replace(keys.BACK, when=lambda screen: screen.page),
        Key("Space", "edit", "Type a dial's value, or a board's file"),
        Key("Backspace", "erase", "Set a dial back to its default"),
        Key("+ -", "turn({}, 'ghosts')", "More or fewer ghosts"),
        Key("n", "new_board", "A new board", "new board"),
        Key("c", "last_settings", "The settings of the last game"),
        Key("r", "replay", "Replay the last game", "replay"),
    )
    HELP = (
        "Every board has a threshold: the fewest ghosts that catch Pac-Man however fast he is. "
        "With one fewer, an infinitely fast Pac-Man can escape forever from a safe start."
    )
    PAUSABLE = False

    def __init__(self, options: TitleOptions) -> None:
        super().__init__()
        left = options.left or PlayOptions()
        self.choices = Choices.of(left.mode, vars(left))
        self.page, entry = way_to(left.mode if options.left else options.came_from)
        self.row: MenuRow = entry
        self.preview = Preview(self, self.choices.spec, self._show)
        self._digits = ""
        self._progress: dict[MenuRow, str] = {}
        self._menu, self._gauge, self._scores = Menu(self.choices), Gauge(), Note()
        self._status, self._hints = Bar(), KeyHints()

    def compose(self) -> ComposeResult:
        self._show()
        board = self.preview.view
        yield TitleLayout(
            logo=Logo(), menu=self._menu, gauge=self._gauge, board=board, scores=self._scores
        )
        yield self._status
        yield self._hints

    def on_mount(self) -> None:
        self.call_after_refresh(self._load)

    def _load(self) -> None:
        self.preview.load()
        storage = self.app.storage
        stars, today = (
            Progress(storage.campaign()).stars,
            storage.daily_results().get(datetime.date.today()),
        )
        self._progress = {
            CAMPAIGN: count(stars, "star") if stars else "",
            DAILY: f"today {today.points:,}" if today else "",
        }
        self._show()

    def moving(self) -> bool:
        return self.preview.moving

    def frame(self, seconds: float) -> None:
        self.preview.advance(seconds)

    @property
    def entry(self) -> Entry:
        """What Enter opens."""
        entry = self.row if isinstance(self.row, Entry) else PAGES[self.page][0]
        assert isinstance(entry, Entry)
        return entry

    @property
    def has_settings(self) -> bool:
        return self.entry.mode not in (None, self.page)

    @property
    def threshold(self) -> Bounds | None:
        known = self.preview.known
        analysis = known and (known.facts.analysis if known.facts else known.chosen.analysis)
        return analysis.threshold(self.choices.setup().rules) if analysis else None

    @property
    def setup(self) -> Setup:
        """The game that the choices make."""
        choices, known, passed = self.choices, self.preview.known, 0
        if known and choices.mode == "ladder":
            passed = self.app.storage.rungs_passed(known.chosen.board, choices.value("rungs"))
        return choices.setup(self.threshold, passed)

    def _go_to(self, page: str, row: MenuRow) -> None:
        self.page, self.row, self._digits = page, row, ""
        mode = None if self.entry.options else self.entry.mode
        self.choices = replace(self.choices, mode=mode or "play")
        self._show()

    def _change(self, change: Callable[[], Choices]) -> None:
        try:
            self.choices = change()
        except InputError as error:
            self.notice(str(error))
            return
        self.preview.use(self.choices.spec)
        if self.row not in self._rows:
            self.row = self._rows[0]
        self._show()

    @property
    def _rows(self) -> list[MenuRow]:
        """Those on this page that can be chosen now."""
        dials = replace(self.choices, mode=self.page if self.page in MODES else "play").rows
        return [row for row in PAGES[self.page] if isinstance(row, Entry) or row in dials]

    def _show(self) -> None:
        known, threshold, setup = self.preview.known, self.threshold, self.setup
        facts = known and known.facts
        dialled = self.choices if self.page else replace(self.choices, mode="play")
        found = self._progress | {PLAY: self._show_scores(dialled)}
        if threshold:
            game = setup if self.page else dialled.setup(threshold)
            found["threshold"] = str(threshold)
            for row in ("ghosts", "speed", "pacman"):
                found[row] = captions.spell(row, getattr(game, row))
        if known and not dialled.spec.maze:
            board = known.chosen.board
            found["size"] = captions.spell("size", (board.width // 2, board.height // 2))
        self._menu.show(self.page, self.row, dialled, found)
        self._status.show(Text(self._about(), "muted"))
        self._hints.show(self.footer())
        treewidth = facts.analysis.treewidth if facts else None
        self._gauge.show(setup.ghosts or 0, threshold, self._verdict(setup), treewidth=treewidth)
        self.preview.show(setup.ghosts or (threshold.upper if threshold else 1))
        self.wake()

    def _about(self) -> str:
        """An entry's command is given once any setting is not the usual one."""
        if not isinstance(self.row, Entry):
            return captions.explain(self.choices, self.row)
        options = self.choices.options()
        unusual = self.row.mode and not self.row.options and options.given().keys() - {"spec"}
        return options.command() if unusual or self.page in MODES else self.row.about

    def _verdict(self, setup: Setup) -> TextType | None:
        facts = self.preview.known and self.preview.known.facts
        if self.preview.fault:
            return Text(self.preview.fault, "bad")
        if facts and self.choices.mode == "play":
            return outlook.verdict(facts, setup.settings(), setup.hunter).outlook
        return "" if facts and setup.ghosts is None else setup.caveat or None

    def _show_scores(self, choices: Choices) -> str:
        """Fill Play's table, and give a word on its best score."""
        known, scores = self.preview.known, []
        if known and self.threshold and choices.mode == "play":
            from pacman_tui.storage.scores import ScoreKey

            setup = choices.setup(self.threshold)
            key = ScoreKey.of_play(known.chosen, setup.hunter, setup.settings())
            scores = self.app.storage.high_scores(key)
        self._scores.show(captions.score_table(scores), "High scores" if scores else "")
        return f"best {scores[0].points:,}" if scores else ""

    def on_key(self, event: events.Key) -> None:
        """Digits are typed straight into a dial that holds a number."""
        digit, row = event.character or "", self.row
        if digit.isascii() and digit.isdigit() and not isinstance(row, Entry) and row in _LONGEST:
            self._digits = (self._digits if len(self._digits) < _LONGEST[row] else "") + digit
            self._change(lambda: self.choices.typed(row, self._digits))
        elif event.key != "backspace":
            self._digits = ""

    def action_move(self, key: str) -> None:
        across, down = keys.STEERING[key].value
        if down:
            rows = self._rows
            self._go_to(self.page, rows[(rows.index(self.row) + down) % len(rows)])
        elif not isinstance(self.row, Entry):
            self.action_turn(across, self.row)
        elif across > 0:
            self.action_enter_page()
        else:
            self.action_back()

    def action_choose(self, index: int) -> None:
        self._go_to(self.page, PAGES[self.page][index])

    def action_enter_page(self, index: int | None = None) -> None:
        if index is not None:
            self.action_choose(index)
        if page := self.entry.page or self.entry.mode:
            self._go_to(page, PAGES[page][0])

    def action_settings(self) -> None:
        self.action_enter_page()

    def action_back(self) -> None:
        if self.page:
            self._go_to(*way_to(self.page))

    def action_turn(self, step: int, row: ChoiceName) -> None:
        self._reach(row)
        if row in self.choices.rows:
            self._change(lambda: self.choices.turned(row, step, self.threshold))

    def _reach(self, row: ChoiceName) -> None:
        if row in self._rows:
            self._go_to(self.page, row)

    def action_edit(self, name: ChoiceName | None = None) -> None:
        row = name or self.row
        if isinstance(row, Entry):
            self.action_start()
        elif row not in captions.QUESTIONS:
            self.action_turn(1, row)
        elif self.is_active:
            self._reach(row)
            question = captions.QUESTIONS[row]
            self.ask(question, lambda text: self._change(lambda: self.choices.typed(row, text)))

    def action_erase(self) -> None:
        if not isinstance(row := self.row, Entry):
            self._digits = self._digits[:-1]
            self._change(lambda: self.choices.typed(row, self._digits))

    def action_new_board(self) -> None:
        self._change(lambda: self.choices.set("seed", None))

    def action_last_settings(self) -> None:
        last = self.app.storage.last_settings()
        self._change(lambda: Choices.of(last.mode, last.choices()))
        self._go_to(self.choices.mode, PAGES[self.choices.mode][0])

    def action_start(self, index: int | None = None) -> None:
        if index is not None:
            self.action_choose(index)
        if self.entry.page:
            self.action_enter_page()
        else:
            options = self.entry.options
            self._open(options(self.choices.spec) if options else self.choices.options())

    def action_replay(self) -> None:
        self._open(ReplayOptions())

    def _open(self, options: Options) -> None:
        if not self.is_active:
            return
        try:
            if self.preview.fault and isinstance(options, BoardOptions):
                raise InputError(self.preview.fault)
            self.app.open(options)
        except InputError as error:
            self.notice(str(error))


make_screen = TitleScreen
