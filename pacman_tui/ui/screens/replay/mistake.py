"""Where did I go wrong? The move after which capture was forced, beside a better one."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text

from pacman_tui.errors import InputError
from pacman_tui.matches.recording import Recording
from pacman_tui.modes.scene import Mark, Overlay, Scene
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.playback import Playback
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.review import alternative
from pacman_tui.strategy.finite.postmortem import Mistake, PostMortem, post_mortem
from pacman_tui.strategy.intent import Intent
from pacman_tui.ui import keys
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.bases.playback import PACE, PLAYBACK_KEYS, REWIND
from pacman_tui.ui.keys import Key
from pacman_tui.ui.screens.replay.recording import RecordingScreen

if TYPE_CHECKING:
    from pacman_tui.strategy.facts import BoardFacts

_TITLE = "Where did I go wrong?"
_PLAYED = "x"


class MistakeScreen(RecordingScreen):
    """Looks into the capture with which a recording ends."""

    KEYS = (
        *PLAYBACK_KEYS,
        Key("Enter, t", "alternative", "Play the other move", "other move", lambda s: s.mistake),
        keys.BACK,
        Key("v", "mistake", "Back to the mistake", "mistake", lambda s: s.mistake),
        *(key.labelled("") for key in (PACE, REWIND, keys.OVERLAY)),
    )
    MODE = "REVIEW"

    def __init__(self, recording: Recording, facts: BoardFacts | None) -> None:
        super().__init__(recording, facts, len(recording.levels) - 1)
        self.finding: PostMortem | None = None
        self.paused = True
        self._trouble = ""
        self._imagining = False
        """The playback is of the move that was not made."""

    @property
    def mistake(self) -> Mistake | None:
        return self.finding.mistake if self.finding else None

    def show_level(self, number: int) -> None:
        super().show_level(number)
        assert self.playback is not None
        self.playback.playhead.jump(sys.maxsize)
        self.draw()
        level = self.level
        search = Loader(self, self._found, self._failed)
        search.run(post_mortem, level.engine, level.start, level.rounds, self.facts)

    def _found(self, finding: PostMortem) -> None:
        self.finding = finding
        self.action_mistake()

    def _failed(self, error: InputError) -> None:
        self._trouble = f"The search was given up: {error}"
        self.load(self.playback)

    def reasons_found(self) -> None:
        if not self._imagining:
            super().reasons_found()

    def _at_mistake(self, frame: Frame) -> bool:
        return self.mistake is not None and frame.before == self.mistake.state

    def picture(self, playback: Playback) -> Scene:
        scene, mistake = super().picture(playback), self.mistake
        if mistake is None or not (
            self._imagining or self._at_mistake(playback.playhead.timeline.frame)
        ):
            return scene
        here = mistake.state.pacman
        sign, tone, _ = _safety(mistake)
        marks = [
            Mark(tile, "·", "bad") for tile in mistake.played if tile not in mistake.alternative
        ]
        marks.append(Mark((here, *mistake.played)[-1], _PLAYED, "bad"))
        marks.append(Mark((here, *mistake.alternative)[-1], sign, tone))
        net = scene.overlay.intent
        territory = net and Intent(roles=net.roles, territory=net.territory)
        overlay = Overlay(territory, path=mistake.alternative, marks=marks)
        return replace(scene, overlay=overlay, show_dots=False)

    def explain(self, playback: Playback, frame: Frame) -> None:
        super().explain(playback, frame)
        shown = self.mistake is None or self._imagining or self._at_mistake(frame)
        self.report(_TITLE, self._report() if shown else Text())

    def _report(self) -> Text:
        finding, mistake = self.finding, self.mistake
        if finding is None:
            return Text(self._trouble or "Searching back from the capture...", "muted")
        report = Text.assemble((finding.headline, "bold bright"), "\n\n")
        if mistake is not None:
            sign, tone, safety = _safety(mistake)
            played, other = (
                "" if steps else " (stay)" for steps in (mistake.played, mistake.alternative)
            )
            report += Text.assemble(
                (_PLAYED, "bold background on bad"),
                f"  Played{played}: ",
                ("lost\n", "bold bad"),
                (sign, f"bold background on {tone}"),
                f"{' ' * (3 - len(sign))}Instead{other}: ",
                (f"{safety}\n\n", f"bold {tone}"),
            )
        return Text.assemble(report, finding.explanation)

    def action_mistake(self) -> None:
        playback = self.playback_of_level()
        if self.mistake is None:
            playback.playhead.jump(sys.maxsize)
        else:
            playback.playhead.timeline.seek_round(self.mistake.state.round)
        self._imagining = False
        self.set_paused(True)
        self.load(playback)

    def action_alternative(self) -> None:
        assert self.mistake is not None and self.playback is not None
        self._imagining = True
        playhead = alternative(self.level, self.mistake)
        self.load(replace(self.playback, playhead=playhead))
        self.set_paused(False)

    def ended(self) -> None:
        if self._imagining:
            self.action_mistake()

    def settle(self) -> Playhead | None:
        """Every key that moves through the game moves through the one that was played."""
        if self._imagining:
            self.action_mistake()
        return super().settle()


def _safety(mistake: Mistake) -> tuple[str, str, str]:
    """The alternative's sign on the board, its tone, and what is known about it."""
    if mistake.proved_safe:
        return "ok", "good", "proved safe"
    return "?", "warn", "only a delay" if mistake.safety == "delays" else "not refuted"
