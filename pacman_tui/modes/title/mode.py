"""The title screen: a menu of games, beside the chosen board and how many ghosts it takes.

A menu row is either an entry, which opens a game or a page, or a dial, which changes a setting.
"""

from __future__ import annotations

import datetime
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Direction
from pacman_tui.modes import outlook
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.keys import STEERING, Key, cycled
from pacman_tui.modes.mode import Host, Mode
from pacman_tui.modes.options import BoardOptions, Options, PlayOptions, ReplayOptions, TitleOptions
from pacman_tui.modes.page import Drawing, Odds, Page, Window, Words
from pacman_tui.modes.title import menu
from pacman_tui.modes.title.choices import MODES, ChoiceName, Choices
from pacman_tui.modes.title.menu import CAMPAIGN, DAILY, PAGES, PLAY, Entry, Menu, MenuRow, way_to
from pacman_tui.modes.title.preview import Preview
from pacman_tui.plural import count

if TYPE_CHECKING:
    from pacman_tui.storage.scores import Score
    from pacman_tui.treewidth.bounds import Bounds

_LONGEST = {"seed": 12, "ghosts": 2, "threshold": 1}
"""The most digits that can be typed into each dial that takes digits."""


class TitleMode(Mode):
    layout = "title"
    help = (
        "Every board has a threshold: the fewest ghosts that catch Pac-Man however fast he is. "
        "With one fewer, their net has a gap. Cleverer ghosts might still catch a slow Pac-Man, "
        "but none can catch an infinitely fast one who starts in a safe place."
    )

    def __init__(self, options: TitleOptions, host: Host) -> None:
        super().__init__(options, host)
        left = options.left or PlayOptions()
        self.choices = Choices.of(left.mode, vars(left))
        self.menu_page, entry = way_to(options.came_from or left.mode)
        self.row: MenuRow = entry
        self.preview = Preview(host, self.choices.spec, self._show)
        self.parts = [self.preview]
        self._digits = ""
        self._progress: dict[MenuRow, str] = {}

    def start(self) -> None:
        self.host.later(self._load)

    def _load(self) -> None:
        from pacman_tui.modes.campaign.levels import Progress

        self.preview.load()
        storage = self.host.storage
        stars = Progress.read(storage).stars
        today = storage.daily_results().get(datetime.date.today())
        self._progress = {
            CAMPAIGN: count(stars, "star") if stars else "",
            DAILY: f"today {today.points:,}" if today else "",
        }

    def keys(self) -> list[Key]:
        settings = Key("Tab", lambda _: self._enter_page(), "This game's settings", "settings")
        return [
            Key("Enter", self._start, "Start", "start"),
            Key(STEERING, self._move, "Choose, and turn a dial", "choose"),
            *[settings] * (self.entry.mode not in (None, self.menu_page)),
            *[Key("Esc", self._back, "Back", "back")] * bool(self.menu_page),
            Key("Space", self._edit, "Type a dial's value, or a board's file"),
            Key("0-9", self._type_digit, "Type a number into a dial"),
            Key("Backspace", self._erase, "Set a dial back to its default"),
            Key("+ -", lambda step: self._turn(step, "ghosts"), "More or fewer ghosts"),
            Key("n", self._new_board, "A new board", "new board"),
            Key("c", self._last_settings, "The settings of the last game"),
            Key("r", lambda: self._open(ReplayOptions()), "Replay the last game"),
        ]

    def handle(self, pressed: str) -> bool:
        if not pressed.isdigit() and pressed != "backspace":
            self._digits = ""
        return super().handle(pressed)

    def follow(self, target: str) -> None:
        """Handle a click on the menu. ``target`` is an action and a row's index: "more 2"."""
        action, _, index = target.partition(" ")
        if index:
            self._go_to(self.menu_page, PAGES[self.menu_page][int(index)])
        actions: dict[str, Callable[[], None]] = {
            "back": self._back,
            "start": self._start,
            "open": self._enter_page,
            "edit": self._edit,
            "less": lambda: self._move(Direction.LEFT),
            "more": lambda: self._move(Direction.RIGHT),
        }
        if action in actions:
            actions[action]()

    @property
    def choices_to_offer(self) -> BoardOptions:
        return self.choices.options()

    @property
    def entry(self) -> Entry:
        """The entry that Enter opens: the selected row or, on a dial, the page's first row."""
        entry = self.row if isinstance(self.row, Entry) else PAGES[self.menu_page][0]
        assert isinstance(entry, Entry)
        return entry

    @property
    def threshold(self) -> Bounds | None:
        known = self.preview.known
        analysis = known and (known.facts.analysis if known.facts else known.chosen.analysis)
        return analysis.threshold(self.choices.setup().rules) if analysis else None

    @property
    def setup(self) -> Setup:
        """The settings of the game that the menu's choices would start, with defaults filled in."""
        choices, known, passed = self.choices, self.preview.known, 0
        if known and choices.mode == "ladder":
            passed = self.host.storage.rungs_passed(known.chosen.board, choices.value("rungs"))
        return choices.setup(self.threshold, passed)

    def _go_to(self, page: str, row: MenuRow) -> None:
        self.menu_page, self.row, self._digits = page, row, ""
        mode = None if self.entry.options else self.entry.mode
        self.choices = replace(self.choices, mode=mode or "play")
        self._show()

    def _change(self, change: Callable[[], Choices]) -> None:
        try:
            self.choices = change()
        except InputError as error:
            self.host.notice(str(error))
            return
        self.preview.use(self.choices.spec)
        if self.row not in self._rows:
            self.row = self._rows[0]
        self._show()

    @property
    def _rows(self) -> list[MenuRow]:
        """The rows on this page that can be chosen now."""
        dials = replace(
            self.choices, mode=self.menu_page if self.menu_page in MODES else "play"
        ).rows
        return [row for row in PAGES[self.menu_page] if isinstance(row, Entry) or row in dials]

    def _show(self) -> None:
        """Show the chosen number of ghosts on the preview of the board."""
        threshold = self.threshold
        self.preview.show(self.setup.ghosts or (threshold.upper if threshold else 1))

    def page(self, window: Window) -> Page:
        known, threshold, setup = self.preview.known, self.threshold, self.setup
        dialled = self.choices if self.menu_page else replace(self.choices, mode="play")
        scores, earlier = self._high_scores(dialled)
        found = self._progress | {PLAY: f"best {scores[0].points:,}" if scores else ""}
        if threshold:
            game = setup if self.menu_page else dialled.setup(threshold)
            found |= {"threshold": str(threshold), "board": f"threshold {threshold}"}
            for row in ("ghosts", "speed", "pacman"):
                found[row] = menu.spell(row, getattr(game, row))
        if known and not dialled.spec.maze:
            board = known.chosen.board
            found["size"] = menu.spell("size", (board.width // 2, board.height // 2))
        panel = (
            Drawing(Menu(self.menu_page, self.row, dialled, found).draw),
            Odds(setup.ghosts or 0, threshold, self._verdict(setup)),
            outlook.high_scores(scores, earlier) or Words(""),
        )
        return Page(panel=panel, status=Text(self._about(), "muted"))

    def _about(self) -> str:
        """The status line: what the chosen row does or, if its settings changed, its command."""
        if not isinstance(self.row, Entry):
            return menu.explain(self.choices, self.row)
        options = self.choices.options()
        unusual = self.row.mode and not self.row.options and options.given().keys() - {"spec"}
        return options.command() if unusual or self.menu_page in MODES else self.row.about

    def _verdict(self, setup: Setup) -> TextType | None:
        facts = self.preview.known and self.preview.known.facts
        if self.preview.fault:
            return Text(self.preview.fault, "bad")
        if facts and self.choices.mode == "play":
            return outlook.odds(facts, setup.settings(), setup.hunter).verdict
        if facts and self.threshold:
            return outlook.board_takes(self.threshold, facts.analysis.treewidth)
        return None

    def _high_scores(self, choices: Choices) -> tuple[list[Score], list[Score]]:
        """The high scores of the game that Enter starts: under today's rules, and older rules."""
        known = self.preview.known
        if not (known and self.threshold and choices.mode == "play"):
            return [], []
        from pacman_tui.storage.scores import ScoreKey

        setup, storage = choices.setup(self.threshold), self.host.storage
        key = ScoreKey.of_play(known.chosen, setup.hunter, setup.settings())
        return storage.score_tables(key)

    def _type_digit(self, digit: str) -> None:
        if not isinstance(row := self.row, Entry) and row in _LONGEST:
            self._digits = (self._digits if len(self._digits) < _LONGEST[row] else "") + digit
            self._change(lambda: self.choices.typed(row, self._digits))

    def _move(self, direction: Direction) -> None:
        across, down = direction.value
        if down:
            self._go_to(self.menu_page, cycled(self._rows, self.row, down))
        elif not isinstance(self.row, Entry):
            self._turn(across, self.row)
        elif across > 0:
            self._enter_page()
        else:
            self._back()

    def _enter_page(self) -> None:
        if page := self.entry.page or self.entry.mode:
            self._go_to(page, PAGES[page][0])

    def _back(self) -> None:
        if self.menu_page:
            self._go_to(*way_to(self.menu_page))

    def _turn(self, step: int, row: ChoiceName) -> None:
        if row in self._rows:
            self._go_to(self.menu_page, row)
        if row in self.choices.rows:
            self._change(lambda: self.choices.turned(row, step, self.threshold))

    def _edit(self) -> None:
        row = self.row
        if isinstance(row, Entry):
            self._start()
        elif row not in menu.QUESTIONS:
            self._turn(1, row)
        else:
            question = menu.QUESTIONS[row]
            self.host.ask(
                question, lambda text: self._change(lambda: self.choices.typed(row, text))
            )

    def _erase(self) -> None:
        if not isinstance(row := self.row, Entry):
            self._digits = self._digits[:-1]
            self._change(lambda: self.choices.typed(row, self._digits))

    def _new_board(self) -> None:
        self._change(lambda: self.choices.set("seed", None))

    def _last_settings(self) -> None:
        last = self.host.storage.last_settings()
        self._change(lambda: Choices.of(last.mode, last.choices()))
        self._go_to(self.choices.mode, PAGES[self.choices.mode][0])

    def _start(self) -> None:
        if self.entry.page:
            self._enter_page()
        else:
            options = self.entry.options
            self._open(options(self.choices.spec) if options else self.choices.options())

    def _open(self, options: Options) -> None:
        """Open a mode. If it needs the chosen board and that cannot be made, say why instead."""
        on_this_board = isinstance(options, BoardOptions) and options.spec == self.choices.spec
        try:
            if self.preview.fault and on_this_board:
                raise InputError(self.preview.fault)
            self.host.open(options)
        except InputError as error:
            self.host.notice(str(error))


make_mode = TitleMode
