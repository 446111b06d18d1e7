"""What the player has achieved with the choices on show."""

from collections.abc import Sequence

from pacman_tui.modes.text import Line, Span, centred, clip, spread
from pacman_tui.storage.scores import Score
from pacman_tui.ui.widgets.lines import Lines, heading


class Records(Lines):
    """The high scores: a table if there are rows for one, or else just the best."""

    def __init__(self) -> None:
        super().__init__()
        self._scores: Sequence[Score] | None = None
        self._remark = ""

    def show(self, scores: Sequence[Score] | None, remark: str = "") -> None:
        """None is for a mode that keeps no scores."""
        self._scores, self._remark = scores, remark
        self.redraw_for(scores, remark)

    def draw(self, width: int, height: int) -> list[Line]:
        scores = self._scores
        if scores is None:
            return [centred(clip([Span(self._remark, "good")], width), width)]
        if height < 3:
            best = Span(f"{scores[0].points:,}" if scores else "none yet", "bright", bool(scores))
            return [centred([Span("High score ", "muted"), best], width)]
        lines = [heading("High scores", width)]
        for rank, score in enumerate(scores[: height - 1], 1):
            points = Span(f"{score.points:>9,}", "pacman" if rank == 1 else "text", rank == 1)
            when = Span(f"level {score.level}  {score.date}", "muted")
            lines.append(spread([Span(f"{rank:>2}", "muted"), points], [when], width))
        return lines if scores else [*lines, [Span("None yet with these choices.", "muted")]]
