"""What the player has achieved with the choices on show."""

from collections.abc import Sequence

from rich.text import Text

from pacman_tui.storage.scores import Score
from pacman_tui.ui.widgets.text import Lines, centred, heading, spread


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

    def draw(self, width: int, height: int) -> list[Text]:
        scores = self._scores
        if scores is None:
            return [centred(Text(self._remark, "good"), width)]
        if height < 3:
            best = Text(
                f"{scores[0].points:,}" if scores else "none yet",
                "bold bright" if bool(scores) else "bright",
            )
            return [centred(Text.assemble(("High score ", "muted"), best), width)]
        lines = [heading("High scores", width)]
        for rank, score in enumerate(scores[: height - 1], 1):
            points = Text(f"{score.points:>9,}", "bold pacman" if rank == 1 else "text")
            when = Text(f"level {score.level}  {score.date}", "muted")
            lines.append(spread(Text.assemble((f"{rank:>2}", "muted"), points), when, width))
        return lines if scores else [*lines, Text("None yet with these choices.", "muted")]
