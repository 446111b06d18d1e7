"""What the replay and the review share: one level of a recording on show."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from pacman_tui.matches.recording import Level, Recording
from pacman_tui.modes.watch.playback import Playback, recorded
from pacman_tui.modes.watch.review import Reasons, reasons_for
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.bases.playback import PlaybackScreen

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts


class RecordingScreen(PlaybackScreen):
    """Shows one level of a recording at once, and the hunter's reasons when they are recovered."""

    LONGEST_SKIP = sys.maxsize

    def __init__(self, recording: Recording, facts: BoardFacts | None, number: int) -> None:
        super().__init__()
        self.recording = recording
        self.number = number
        self.reasons: Reasons | None = None
        self._studies = {facts.board: facts} if facts else {}
        self._loader = Loader(
            self, self._recovered, lambda error: self._recovered(Reasons(None, None, str(error)))
        )

    @property
    def level(self) -> Level:
        return self.recording.levels[self.number]

    @property
    def part(self) -> str:
        """What the recording is made of: the levels of one game, or games that each start anew."""
        return "level" if self.recording.levels[-1].settings.level > 1 else "game"

    @property
    def facts(self) -> BoardFacts | None:
        return self._studies.get(self.level.board)

    def on_mount(self) -> None:
        self.show_level(self.number)

    def show_level(self, number: int) -> None:
        self.number, self.reasons = number, None
        self.load(self.playback_of_level())
        self._loader.run(reasons_for, self.level, self.facts)

    def playback_of_level(self) -> Playback:
        levels = len(self.recording.levels)
        title = f"{self.part} {self.number + 1} of {levels}" if levels > 1 else self.level.title
        return recorded(self.level, self.reasons, title)

    def _recovered(self, reasons: Reasons) -> None:
        self.reasons = reasons
        self.reasons_found()

    def show_odds(self, *, brief: bool) -> None:
        ghosts, reasons = self.level.settings.ghosts, self.reasons
        if reasons is None:
            self.panel.gauge.show(ghosts, None)
        else:
            outlook = "" if brief else reasons.outlook
            self.panel.gauge.show(ghosts, reasons.threshold, outlook, treewidth=reasons.treewidth)

    def reasons_found(self) -> None:
        """Carry on from the same moment, now with the overlay."""
        assert self.playback is not None
        playback = self.playback_of_level()
        playback.playhead.take_over(self.playback.playhead)
        self.load(playback)

    def status_line(self) -> tuple[str, str]:
        if self.reasons is None:
            return "Working out the ghosts' plans...", ""
        return "", self.recording.command
