"""The title screen: choose a game, with the board and its threshold on show."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import ClassVar, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes import outlook
from pacman_tui.modes.choices import ChoiceName, Choices
from pacman_tui.modes.request import Mode, Request
from pacman_tui.modes.scene import Scene
from pacman_tui.plural import count
from pacman_tui.storage.scores import ScoreKey
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.keys import STEERING
from pacman_tui.ui.screens.title import captions
from pacman_tui.ui.screens.title.layout import TitleLayout
from pacman_tui.ui.screens.title.logo import Logo
from pacman_tui.ui.screens.title.menu import Menu, has_room_for_blurb
from pacman_tui.ui.screens.title.preview import Preview
from pacman_tui.ui.screens.title.records import Records
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.gauge import Gauge
from pacman_tui.ui.widgets.hints import Hint, KeyHints
from pacman_tui.ui.widgets.text import Bar, Note

_OFFER = Text.assemble(
    *("Press ", ("f", "bold pacman"), " to feel the threshold: climb the "),
    *(("ladder", "bold pacman"), ", one more ghost each rung."),
).on(click="ladder")


def make_screen(request: Request) -> "TitleScreen":
    return TitleScreen(request)


class TitleScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "Start"),
        *(
            Binding(
                key, f"move('{key}')", "Choose and change" * (key == "up"), key_display="arrows"
            )
            for key in STEERING
        ),
        Binding("tab", "turn(1, 'mode')", "The next mode"),
        Binding("shift+tab", "turn(-1, 'mode')"),
        Binding("space", "edit", "Type a value, or a board's file"),
        Binding("backspace,delete", "erase", "Back to the default", key_display="Backspace"),
        Binding("plus,equals_sign", "turn(1, 'ghosts')", "More or fewer ghosts", key_display="+"),
        Binding("minus,underscore", "turn(-1, 'ghosts')", "More or fewer ghosts", key_display="-"),
        Binding("n", "new_board", "A new board"),
        Binding("f", "ladder", "Feel the threshold on the ladder"),
        Binding("t", "tour", "Take the tour"),
        Binding("r", "replay", "Replay the last game"),
    ]
    HELP = (
        "Every board has a threshold: the fewest ghosts that catch Pac-Man however fast he is. "
        "With one fewer, an infinitely fast Pac-Man can escape forever."
    )
    PAUSABLE = False

    def __init__(self, request: Request) -> None:
        super().__init__()
        self.choices = Choices.of(self._with_last_settings(request))
        self.row: ChoiceName = "mode"
        self.preview = Preview(self, self.choices, self._show)
        self._digits = ""
        self._menu, self._gauge = Menu(self.choices), Gauge()
        self._board, self._records = BoardView(overview=True), Records()
        self._offer, self._status, self._hints = Note(), Bar(), KeyHints()

    def _with_last_settings(self, request: Request) -> Request:
        """A game that has just been left brings its own choices, but not its mode."""
        last = self.app.storage.last_settings()
        if request != Request("title"):
            return replace(request, mode=cast(Mode, last.mode))
        return Request(**{field.name: getattr(last, field.name) for field in fields(last)})

    def compose(self) -> ComposeResult:
        self._offer.show(_OFFER)
        self._hints.show(
            [
                Hint("Enter", "start", "start"),
                Hint("arrows", "choose"),
                Hint("n", "new board", "new_board"),
                Hint("t", "tour", "tour"),
                Hint("r", "replay", "replay"),
                Hint("?", "keys", "keys"),
                Hint("q", "quit", "app.quit"),
            ]
        )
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
        self.call_after_refresh(self.preview.make)

    def moving(self) -> bool:
        return self.preview.waiting

    def frame(self, seconds: float) -> None:
        self.preview.advance(seconds)

    def _change(self, change: Callable[[], Choices]) -> None:
        try:
            choices = change()
        except InputError as error:
            self.notice(str(error))
            return
        self.preview.follow(choices)
        self.choices = choices
        if self.row not in choices.rows:
            self.row = "mode"
        self._show()

    def _show(self) -> None:
        choices, threshold, known = self.choices, self.preview.threshold, self.preview.findings
        ghosts = choices.team(threshold)
        found: dict[ChoiceName, str] = {}
        if known and threshold and ghosts:
            found["threshold"] = str(threshold)
            found["ghosts"] = str(ghosts)
        if known and not choices.spec.maze:
            board = known.chosen.board
            found["size"] = captions.spell("size", (board.width // 2, board.height // 2))
        self._menu.show(choices, self.row, found)
        said = self.row == "mode" and has_room_for_blurb(choices)
        text = choices.request().command() if said else captions.explain(choices, self.row)
        self._status.show(Text(text, "muted"))
        self._gauge.show(ghosts or 0, threshold, self._verdict(ghosts))
        self._show_board(ghosts)
        self._show_records(ghosts)

    def _verdict(self, ghosts: int | None) -> Text | str | None:
        choices, study = self.choices, self.preview.findings and self.preview.findings.study
        if self.preview.fault:
            return Text(self.preview.fault, "bad")
        if study and ghosts and choices.mode == "play":
            settings = choices.play_settings(ghosts)
            return outlook.verdict(study, settings, choices.value("hunter")).outlook
        return None

    def _show_board(self, ghosts: int | None) -> None:
        """The last board stays until the next is ready, so that stepping through does not flash."""
        if self.preview.findings:
            board = self.preview.findings.chosen.board
            self._board.show(
                Scene(board, Engine(board, Settings(ghosts or 1, goal="clear")).start())
            )
        elif self._board.scene:
            banner, tone = ("no board", "bad") if self.preview.fault else ("drawing...", "muted")
            self._board.show(Scene(self._board.scene.board, banner=banner, banner_tone=tone))

    def _show_records(self, ghosts: int | None) -> None:
        choices, storage, known = self.choices, self.app.storage, self.preview.findings
        if not (known and ghosts):
            self._records.show(None)
        elif choices.mode == "play":
            board, settings = known.chosen.board, choices.play_settings(ghosts)
            self._records.show(
                storage.high_scores(ScoreKey.of(board, choices.value("hunter"), settings))
            )
        elif choices.mode == "ladder":
            passed = storage.rungs_passed(known.chosen.board, choices.value("rungs"))
            self._records.show(
                None, f"You have outlasted {count(passed, 'ghost')} here." * bool(passed)
            )
        else:
            self._records.show(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back" and super().check_action(action, parameters)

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

    def action_choose_mode(self, mode: Mode) -> None:
        self.row = "mode"
        self._change(lambda: self.choices.set("mode", mode))

    def action_turn(self, step: int, row: ChoiceName) -> None:
        if row in self.choices.rows:
            self.row, self._digits = row, ""
            self._change(lambda: self.choices.turned(row, step, self.preview.threshold))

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
        self._open(self.choices.request())

    def action_ladder(self) -> None:
        self._open(self.choices.set("mode", "ladder").request())

    def action_tour(self) -> None:
        self._open(Request("learn"))

    def action_replay(self) -> None:
        self._open(Request("replay"))

    def _open(self, request: Request) -> None:
        if not self.is_active:
            return
        if self.preview.fault and request.spec != BoardSpec():
            self.notice(self.preview.fault)
            return
        try:
            self.app.open(request)
        except InputError as error:
            self.notice(str(error))
