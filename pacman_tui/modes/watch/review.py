"""Where did I go wrong? The move after which capture was forced, beside a better one."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from pacman_tui.errors import InputError
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host, Loader, Mode
from pacman_tui.modes.options import ReviewOptions
from pacman_tui.modes.page import Page, Window, Words
from pacman_tui.modes.scene import Mark, Overlay, Scene
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.picture import scene_at
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.replay import ReplayMode, until_capture
from pacman_tui.modes.watch.timeline import Timeline
from pacman_tui.strategy.finite.postmortem import Mistake, PostMortem, post_mortem
from pacman_tui.strategy.intent import Intent

_PLAYED = "x"


class ReviewMode(ReplayMode):
    """Looks into the capture with which a recording ends."""

    name = "REVIEW"

    def __init__(self, options: ReviewOptions, host: Host, recording: Recording) -> None:
        super().__init__(options, host, recording, options.facts, number=len(recording.levels) - 1)
        self.finding: PostMortem | None = None
        self._trouble = ""
        self._imagined: Playhead | None = None
        """The move that was not made, while it is acted out."""
        self._rewind()

    @property
    def mistake(self) -> Mistake | None:
        return self.finding.mistake if self.finding else None

    def start(self) -> None:
        super().start()
        level, search = self.level, Loader(self.host, self._found, self._failed)
        search.run(post_mortem, level.engine, level.start, level.rounds, self.facts)

    def _found(self, finding: PostMortem) -> None:
        self.finding = finding
        self._rewind()

    def _failed(self, error: InputError) -> None:
        self._trouble = f"The search was given up: {error}"

    def _rewind(self) -> None:
        """Stand at the mistake, or without one at the capture."""
        if self.mistake is None:
            self.viewer.playhead.jump(sys.maxsize)
        else:
            self.viewer.playhead.timeline.seek_round(self.mistake.state.round)
        self.viewer.pause()

    def _imagine(self) -> None:
        assert self.mistake is not None
        self._rewind()
        self._imagined = alternative(self.level, self.mistake)

    @property
    def _at_mistake(self) -> bool:
        return self.mistake is not None and self.viewer.frame.before == self.mistake.state

    @property
    def moving(self) -> bool:
        return self._imagined is not None or super().moving

    def advance(self, seconds: float) -> None:
        if self._imagined is None:
            super().advance(seconds)
            return
        self._imagined.advance(seconds)
        if self._imagined.finished:
            self._imagined = None

    def scenes(self) -> Sequence[Scene]:
        mistake, scene = self.mistake, self.viewer.scene()
        if mistake is None or not self._at_mistake:
            return [scene]
        if self._imagined:
            scene = scene_at(self._imagined, Overlay())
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
        return [replace(scene, overlay=overlay, show_dots=False)]

    def page(self, window: Window) -> Page:
        page = super().page(window)
        if self.mistake is not None and not self._at_mistake:
            return page
        return replace(page, panel=[page.panel[0], Words(self._report(), "Where did I go wrong?")])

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

    def keys(self) -> list[Key]:
        viewer, found = self.viewer, self.mistake is not None
        return [
            *viewer.moving_keys(),
            *[Key("Enter, t", self._imagine, "Play the other move", "other move")] * found,
            self.back_key().labelled("back"),
            *[Key("v", self._rewind, "Back to the mistake", "mistake")] * found,
            *(viewer.pace_key(), viewer.rewind_key(), viewer.overlay_key()),
        ]

    def handle(self, pressed: str) -> bool:
        """Any key ends the move that was not made."""
        self._imagined = None
        return super().handle(pressed)


def alternative(level: Level, mistake: Mistake) -> Playhead:
    """The round of a mistake, with the better move in its place."""
    state, steps = mistake.state, mistake.alternative
    after = level.engine.finish_round(state, steps)
    frames = Frame(state, after, (state.pacman, *steps)), Frame(after, after, (after.pacman,))
    return Playhead(Timeline(lambda: iter(frames)), level.engine, reading=False)


def _safety(mistake: Mistake) -> tuple[str, str, str]:
    """The alternative's sign on the board, its tone, and what is known about it."""
    if mistake.proved_safe:
        return "ok", "good", "proved safe"
    return "?", "warn", "only a delay" if mistake.safety == "delays" else "not refuted"


def make_mode(options: ReviewOptions, host: Host) -> Mode:
    """Look into the last capture. A game without one is simply replayed."""
    recording, last = options.recording, len(options.recording.levels) - 1
    if options.net:
        return ReplayMode(options, host, recording, options.facts, number=last, net=True)
    if cut := until_capture(recording, last + 1, 0):
        return ReviewMode(options, host, cut)
    return ReplayMode(options, host, recording, options.facts)
