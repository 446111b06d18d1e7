"""Words on the screen: a one-line bar, and a wrapped note."""

from pacman_tui.modes.text import Line, Span, Words, clip, plain, spans, spread, wrap
from pacman_tui.ui.widgets.lines import Lines, heading


def meter(fraction: float, width: int, tone: str = "accent") -> Line:
    """A progress bar."""
    full = round(min(max(fraction, 0), 1) * width)
    return [Span("═" * full, tone, bold=True), Span("·" * (width - full), "faint")]


def _one_line(words: Words) -> Line:
    return [span._replace(text=span.text.replace("\n", " ")) for span in spans(words)]


class Bar(Lines):
    """One line, with words at each end."""

    DEFAULT_CSS = "Bar { height: 1; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._left: Line = []
        self._right: Line = []

    @property
    def plain(self) -> str:
        return f"{plain(self._left)}  {plain(self._right)}".strip()

    def show(self, left: Words, right: Words = "") -> None:
        self._left, self._right = _one_line(left), _one_line(right)
        self.redraw_for(self._left, self._right)

    def draw(self, width: int, height: int) -> list[Line]:
        return [spread(self._left, self._right, width)]


class Note(Lines):
    """Wrapped text under a heading. With ``rows`` the text always takes just that many."""

    def __init__(self, title: str = "", rows: int | None = None) -> None:
        super().__init__()
        self._title, self._text_rows = title, rows
        self._words: Line = []

    @property
    def plain(self) -> str:
        return plain(self._words)

    def show(self, words: Words, title: str | None = None) -> None:
        self._words = spans(words)
        self._title = self._title if title is None else plain(_one_line(title))
        self.redraw_for(self._words, self._title)

    def draw(self, width: int, height: int) -> list[Line]:
        lines = fitted(self._words, width, self._text_rows)
        return [heading(self._title, width), *lines] if self._title else lines


def fitted(words: Words, width: int, rows: int | None) -> list[Line]:
    """Wrapped text, padded or cut to a number of rows."""
    lines = wrap(words, width)
    if rows is None:
        return lines
    if len(lines) > rows > 0:
        lines[rows - 1] = clip([*lines[rows - 1], Span(" "), *lines[rows], Span("...")], width)
    return (lines + [[]] * rows)[:rows]
