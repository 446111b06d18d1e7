"""The title screen: choose a game, with the board and its threshold on show."""

from collections.abc import Callable
from dataclasses import replace

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.modes import outlook
from pacman_tui.modes.choices import ChoiceName, Choices
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.options import (
    BoardOptions,
    LearnOptions,
    Options,
    ReplayOptions,
    TitleOptions,
)
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.modes.scene import Scene
from pacman_tui.plural import count
from pacman_tui.storage.scores import ScoreKey
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.keys import STEERING, Key
from pacman_tui.ui.screens.title import captions
from pacman_tui.ui.screens.title.layout import TitleLayout
from pacman_tui.ui.screens.title.logo import Logo
from pacman_tui.ui.screens.title.menu import Menu, has_room_for_blurb
from pacman_tui.ui.screens.title.records import Records
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.gauge import Gauge
from pacman_tui.ui.widgets.hints import KeyHints
from pacman_tui.ui.widgets.text import Bar, Note

_OFFER = Text.assemble(
    *("Press ", ("f", "bold pacman"), " to feel the threshold: climb the "),
    *(("ladder", "bold pacman"), ", one more ghost each rung."),
).on(click="ladder")


_SETTLING = 0.15
"""Seconds without a change before a board is made, so that a held key starts no process."""


class TitleScreen(BaseScreen):
    KEYS = (
        Key("Enter", "start", "Start", "start"),
        Key("arrows, wasd, hjkl", "move({})", "Choose and change", "choose"),
        Key("Tab", "turn({}, 'mode')", "The next mode"),
        Key("Space", "edit", "Type a value, or a board's file"),
        Key("Backspace", "erase", "Back to the default"),
        Key("+ -", "turn({}, 'ghosts')", "More or fewer ghosts"),
        Key("n", "new_board", "A new board", "new board"),
        Key("f", "ladder", "Feel the threshold on the ladder"),
        Key("t", "tour", "Take the tour", "tour"),
        Key("r", "replay", "Replay the last game", "replay"),
    )
    HELP = (
        "Every board has a threshold: the fewest ghosts that catch Pac-Man however fast he is. "
        "With one fewer, an infinitely fast Pac-Man can escape forever."
    )
    PAUSABLE = False

    def __init__(self, options: TitleOptions) -> None:
        super().__init__()
        last = self.app.storage.last_settings()
        self.choices = Choices.of(last.mode, vars(options.left) if options.left else last.choices())
        self.row: ChoiceName = "mode"
        self.known: PreparedBoard | None = None
        self._fault = ""
        """Why the chosen board cannot be made."""
        self._wait: float | None = None
        self._loader = Loader(self, self._learn, self._refused)
        self._digits = ""
        self._menu, self._gauge = Menu(self.choices), Gauge()
        self._board, self._records = BoardView(overview=True), Records()
        self._offer, self._status, self._hints = Note(), Bar(), KeyHints()

    def compose(self) -> ComposeResult:
        self._offer.show(_OFFER)
        self._hints.show(self.footer())
        self._show()
        yield TitleLayout(
            logo=Logo(),
            menu=self._menu,
            gauge=self._gauge,
            offer=self._offer,
            board=self._board,
            records=self._records,
        )
        yield self._status
        yield self._hints

    def on_mount(self) -> None:
        self.call_after_refresh(self._load)

    def moving(self) -> bool:
        return self._wait is not None

    def frame(self, seconds: float) -> None:
        if self._wait is not None:
            self._wait -= seconds
            if self._wait <= 0:
                self._load()

    def _load(self) -> None:
        self._wait = None
        needs = replace(self.choices.setup().needs, haven=False, table_speed=None)
        self._loader.load(self.choices.spec, needs)

    def _learn(self, known: PreparedBoard) -> None:
        if self.known is None and known.chosen.notices:
            self.notice(" ".join(known.chosen.notices))
        self.known = known
        self._show()

    def _refused(self, error: InputError) -> None:
        if self.known is None:
            self._fault = str(error)
            self._show()
        self.notice(str(error))

    @property
    def threshold(self) -> Bounds | None:
        known = self.known
        analysis = known and (known.study.analysis if known.study else known.chosen.analysis)
        return analysis.threshold(self.choices.setup().rules) if analysis else None

    @property
    def setup(self) -> Setup:
        """The game that Enter starts."""
        choices, passed = self.choices, 0
        if self.known and choices.mode == "ladder":
            passed = self.app.storage.rungs_passed(self.known.chosen.board, choices.value("rungs"))
        return choices.setup(self.threshold, passed)

    def _change(self, change: Callable[[], Choices]) -> None:
        try:
            choices = change()
        except InputError as error:
            self.notice(str(error))
            return
        if choices.spec != self.choices.spec:
            self._loader.cancel()
            self.known, self._fault, self._wait = None, "", _SETTLING
            self.wake()
        self.choices = choices
        if self.row not in choices.rows:
            self.row = "mode"
        self._show()

    def _show(self) -> None:
        choices, threshold, known = self.choices, self.threshold, self.known
        setup = self.setup
        ghosts = setup.ghosts
        found: dict[ChoiceName, str] = {}
        if known and threshold:
            found["threshold"] = str(threshold)
            for row in ("ghosts", "speed", "pacman"):
                found[row] = captions.spell(row, getattr(setup, row))
        if known and not choices.spec.maze:
            board = known.chosen.board
            found["size"] = captions.spell("size", (board.width // 2, board.height // 2))
        self._menu.show(choices, self.row, found)
        said = self.row == "mode" and has_room_for_blurb(choices)
        text = choices.options().command() if said else captions.explain(choices, self.row)
        self._status.show(Text(text, "muted"))
        self._gauge.show(ghosts or 0, threshold, self._verdict(setup))
        self._show_board(ghosts)
        self._show_records(setup)

    def _verdict(self, setup: Setup) -> Text | str | None:
        choices, study = self.choices, self.known and self.known.study
        if self._fault:
            return Text(self._fault, "bad")
        if study and choices.mode == "play":
            return outlook.verdict(study, setup.settings(), setup.hunter).outlook
        if study and setup.ghosts is None:
            return ""
        return setup.caveat or None

    def _show_board(self, ghosts: int | None) -> None:
        """The last board stays until the next is ready, so that stepping through does not flash."""
        if self.known:
            board = self.known.chosen.board
            self._board.show(
                Scene(board, Engine(board, Settings(ghosts or 1, goal="clear")).start())
            )
        elif self._board.scene:
            banner, tone = ("no board", "bad") if self._fault else ("drawing...", "muted")
            self._board.show(Scene(self._board.scene.board, banner=banner, banner_tone=tone))

    def _show_records(self, setup: Setup) -> None:
        choices, storage, known = self.choices, self.app.storage, self.known
        if not (known and setup.ghosts):
            self._records.show(None)
        elif choices.mode == "play":
            key = ScoreKey.of_play(known.chosen, setup.hunter, setup.settings())
            self._records.show(storage.high_scores(key))
        elif choices.mode == "ladder":
            passed = storage.rungs_passed(known.chosen.board, choices.value("rungs"))
            self._records.show(
                None, f"You have outlasted {count(passed, 'ghost')} here." * bool(passed)
            )
        else:
            self._records.show(None)

    def on_key(self, event: events.Key) -> None:
        """Digits are typed straight into a row that holds a number."""
        digit = event.character or ""
        if digit.isascii() and digit.isdigit() and self.row in ("seed", "ghosts", "threshold"):
            longest = {"seed": 12, "ghosts": 2, "threshold": 1}[self.row]
            self._digits = (self._digits if len(self._digits) < longest else "") + digit
            self._change(lambda: self.choices.typed(self.row, self._digits))
        elif event.key != "backspace":
            self._digits = ""

    def action_move(self, key: str) -> None:
        across, down = STEERING[key].value
        if across:
            self.action_turn(across, self.row)
        else:
            rows = self.choices.rows
            self.action_choose_row(rows[(rows.index(self.row) + down) % len(rows)])

    def action_choose_row(self, row: ChoiceName) -> None:
        self.row, self._digits = row, ""
        self._show()

    def action_choose_mode(self, mode: str) -> None:
        self.row = "mode"
        self._change(lambda: self.choices.set("mode", mode))

    def action_turn(self, step: int, row: ChoiceName) -> None:
        if row in self.choices.rows:
            self.row, self._digits = row, ""
            self._change(lambda: self.choices.turned(row, step, self.threshold))

    def action_edit(self, row: ChoiceName | None = None) -> None:
        chosen = row or self.row
        if chosen not in captions.QUESTIONS:
            self.action_turn(1, chosen)
        elif self.is_active:
            self.action_choose_row(chosen)
            question = captions.QUESTIONS[chosen]
            self.ask(question, lambda text: self._change(lambda: self.choices.typed(chosen, text)))

    def action_erase(self) -> None:
        self._digits = self._digits[:-1]
        self._change(lambda: self.choices.typed(self.row, self._digits))

    def action_new_board(self) -> None:
        self._change(lambda: self.choices.set("seed", None))

    def action_start(self) -> None:
        self._open(self.choices.options())

    def action_ladder(self) -> None:
        self._open(self.choices.set("mode", "ladder").options())

    def action_tour(self) -> None:
        self._open(LearnOptions())

    def action_replay(self) -> None:
        self._open(ReplayOptions())

    def _open(self, options: Options) -> None:
        if not self.is_active:
            return
        if self._fault and isinstance(options, BoardOptions):
            self.notice(self._fault)
            return
        try:
            self.app.open(options)
        except InputError as error:
            self.notice(str(error))


make_screen = TitleScreen
