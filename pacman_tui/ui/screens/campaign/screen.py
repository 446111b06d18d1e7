"""`campaign`: the map on which a level is chosen."""

from rich.text import Text
from textual.app import ComposeResult

from pacman_tui.modes.campaign import LEVELS, STAGE, Progress
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.options import CampaignOptions
from pacman_tui.storage.campaign import STARS
from pacman_tui.ui import keys
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.keys import Key
from pacman_tui.ui.screens.campaign.map import ROWS, LevelMap, level_at, place_of
from pacman_tui.ui.widgets.hints import KeyHints
from pacman_tui.ui.widgets.text import Bar


class MapScreen(BaseScreen):
    KEYS = (
        Key("Enter, Space", "play", "Play this level", "play"),
        Key("arrows, wasd, hjkl", "move({})", "Choose a level", "choose"),
        Key(
            "Tab",
            "scores",
            "The score table, or the map",
            lambda s: "map" if s.scores else "scores",
        ),
        keys.TO_TITLE,
    )
    HELP = (
        "An escape is late once the net has moved on by two bags and holds at most two thirds of"
        " the board. Stars count only if you clear the board, and are kept from game to game."
    )

    def __init__(self, options: CampaignOptions) -> None:
        super().__init__()
        self._at = options.at
        self.level, self.scores, self._progress = LEVELS[0], False, Progress({})
        self._header, self._map, self._hints = Bar(), LevelMap(), KeyHints()
        self._scout = Loader(self, lambda _: None, lambda _: None)

    def compose(self) -> ComposeResult:
        yield from (self._header, self._map, self._hints)

    def on_mount(self) -> None:
        self._progress = Progress(self.app.storage.campaign())
        self.level = LEVELS[(self._at or self._progress.next_level) - 1]
        self._draw()
        self.call_after_refresh(self._make_ready)

    def _make_ready(self) -> None:
        """Have the chosen level's board made now, so that Enter waits for nothing."""
        if self._progress.is_open(self.level.number):
            options = self.level.challenge.options
            self._scout.load(options.spec, resolve(options).needs)

    def _draw(self) -> None:
        progress = self._progress
        tally = Text.assemble(
            (f"★ {progress.stars}", "bold pacman"),
            (f" of {len(STARS) * len(LEVELS)}  Score ", "muted"),
            (f"{progress.points:,}", "bold bright"),
        )
        self._header.show(Text("CAMPAIGN", "bold pacman"), tally)
        self._map.show(progress, self.level, self.scores)
        self._hints.show(self.footer())

    def action_move(self, key: str) -> None:
        (across, down), (column, row) = keys.STEERING[key].value, place_of(self.level.number)
        number = self.level.number + (down if self.scores else -across if row % 2 else across)
        if down and not self.scores and 0 <= row + down < ROWS:
            number = level_at(column, row + down).number
        if number != self.level.number and 1 <= number <= ROWS * STAGE:
            self.action_pick(number)

    def action_pick(self, number: int) -> None:
        """A click on the level that is chosen plays it."""
        if number == self.level.number:
            self.action_play()
        else:
            self.level = LEVELS[number - 1]
            self._draw()
            self._make_ready()

    def action_scores(self) -> None:
        self.scores = not self.scores
        self._draw()

    def action_play(self) -> None:
        if self.is_active and self._progress.is_open(self.level.number):
            self.app.open(CampaignOptions(self.level.number))


def make_screen(options: CampaignOptions) -> BaseScreen:
    if options.level is None:
        return MapScreen(options)
    from pacman_tui.ui.screens.campaign.level import LevelScreen

    return LevelScreen(LEVELS[options.level - 1])
