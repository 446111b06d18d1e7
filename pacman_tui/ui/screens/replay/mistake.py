"""Where did I go wrong? The move after which capture was forced, beside a better one."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from pacman_tui.errors import InputError
from pacman_tui.modes.scene import Mark, Overlay, Scene
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline
from pacman_tui.players.recording import Recording
from pacman_tui.strategy.finite.postmortem import Mistake, PostMortem, post_mortem
from pacman_tui.strategy.intent import Intent
from pacman_tui.ui.bases.playback import Playback
from pacman_tui.ui.screens.replay.recording import RecordingScreen
from pacman_tui.ui.widgets.hints import Hint

if TYPE_CHECKING:
    from pacman_tui.strategy.study import Study

_TITLE = "Where did I go wrong?"
_PLAYED = "x"


def until_capture(recording: Recording, number: int, round_: int) -> Recording | None:
    """The recording up to the first capture from that round of that level on, or else the last."""
    captures = [
        (place, index)
        for place, level in enumerate(recording.levels)
        for index, (_, after) in enumerate(level.states())
        if after.dying or after.outcome == "caught"
    ]
    if not captures:
        return None
    place, index = next((c for c in captures if c >= (number, round_)), captures[-1])
    level = recording.levels[place]
    last = replace(level, rounds=level.rounds[: index + 1])
    return replace(recording, levels=(*recording.levels[:place], last))


class MistakeScreen(RecordingScreen):
    """Looks into the capture with which a recording ends."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,t", "alternative", "Play the other move", key_display="Enter"),
        Binding("v", "mistake", "Back to the mistake"),
    ]
    MODE = "REVIEW"

    def __init__(self, recording: Recording, study: Study | None) -> None:
        super().__init__(recording, study, len(recording.levels) - 1)
        self.finding: PostMortem | None = None
        self.paused = True
        self._trouble = ""
        self._imagining = False
        """The film is of the move that was not made."""

    @property
    def mistake(self) -> Mistake | None:
        return self.finding.mistake if self.finding else None

    def show_level(self, number: int) -> None:
        super().show_level(number)
        assert self.film is not None
        self.film.playhead.jump(sys.maxsize)
        self.draw()
        level = self.level
        self.work(
            post_mortem,
            *(level.engine, level.start, level.rounds, self.study),
            on_result=self._found,
            on_error=self._failed,
        )

    def _found(self, finding: PostMortem) -> None:
        self.finding = finding
        self.action_mistake()

    def _failed(self, error: InputError) -> None:
        self._trouble = f"The search was given up: {error}"
        self.load(self.film)

    def reasons_found(self) -> None:
        if not self._imagining:
            super().reasons_found()

    def _at_mistake(self, frame: Frame) -> bool:
        return self.mistake is not None and frame.before == self.mistake.state

    def picture(self, film: Playback) -> Scene:
        scene, mistake = super().picture(film), self.mistake
        if mistake is None or not (
            self._imagining or self._at_mistake(film.playhead.timeline.frame)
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

    def explain(self, film: Playback, frame: Frame) -> None:
        super().explain(film, frame)
        shown = self.mistake is None or self._imagining or self._at_mistake(frame)
        self.panel.report(_TITLE, self._report() if shown else Text())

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

    def own_hints(self) -> list[Hint]:
        back = Hint("Esc", "back", "back")
        if self.mistake is None:
            return [back]
        return [Hint("Enter", "other move", "alternative"), back, Hint("v", "mistake", "mistake")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("alternative", "mistake"):
            return self.mistake is not None
        return super().check_action(action, parameters)

    def action_mistake(self) -> None:
        film = self.film_of_level()
        if self.mistake is None:
            film.playhead.jump(sys.maxsize)
        else:
            film.playhead.timeline.seek_round(self.mistake.state.round)
        self._imagining = False
        self.set_paused(True)
        self.load(film)

    def action_alternative(self) -> None:
        assert self.mistake is not None and self.film is not None
        engine, state = self.level.engine, self.mistake.state
        after = state
        for tile in self.mistake.alternative:
            after = engine.step(after, tile)
        after = after if after.halted else engine.arrive(after)
        frames = (
            Frame(state, after, (state.pacman, *self.mistake.alternative)),
            Frame(after, after, (after.pacman,)),
        )
        self._imagining = True
        playhead = Playhead(Timeline(lambda: iter(frames)), engine, reading=False)
        self.load(replace(self.film, playhead=playhead))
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
