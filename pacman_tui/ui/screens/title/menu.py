"""The title screen's rows of choices."""

from collections.abc import Mapping

from pacman_tui.modes.choices import MODES, ChoiceName, Choices
from pacman_tui.modes.text import Line, Span, centred, clip, length, spans, wrap
from pacman_tui.ui.screens.title import captions
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.lines import Lines

_LABEL_WIDTH = 11
MENU_ROWS = 1 + max(map(len, MODES.values()))


def has_room_for_blurb(choices: Choices) -> bool:
    return len(MODES[choices.mode]) + 4 <= MENU_ROWS


class Menu(Lines):
    """The modes as tabs, then a line for each row. Clicks run the screen's actions."""

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self._choices = choices
        self._row: ChoiceName = "mode"
        self._found: Mapping[ChoiceName, str] = {}

    def show(self, choices: Choices, row: ChoiceName, found: Mapping[ChoiceName, str]) -> None:
        """``found`` is what the rows that were left to a default have turned out to be."""
        self._choices, self._row, self._found = choices, row, found
        self.redraw_for(choices, row, found)

    def draw(self, width: int, height: int) -> list[Line]:
        choices = self._choices
        lines = [self._tabs(width), *(self._line(row, width) for row in MODES[choices.mode])]
        if has_room_for_blurb(choices):
            about = wrap(Span(captions.ABOUT[choices.mode], "muted"), width - 2)
            lines += [[], *([Span("  "), *line] for line in about)]
        return lines + [[]] * (MENU_ROWS - len(lines))

    def _tabs(self, width: int) -> Line:
        """Neighbours share the space between them, unless there is room for more."""
        roomy = sum(len(mode) + 2 for mode in MODES) <= width
        on = "pacman" if self._row == "mode" else "text"
        line: Line = []
        for mode in MODES:
            action = f"choose_mode('{mode}')"
            if mode == self._choices.mode:
                ends = "▐▌" if profile_of(self).blocks else "[]"
                line = line if roomy else line[:-1]
                chip = Span(mode, "background", True, on, action)
                line += [Span(ends[0], on), chip, Span(ends[1], on)]
            else:
                line += [Span(" ")] * (roomy or not line) + [Span(mode, action=action), Span(" ")]
        return centred(line, width)

    def _line(self, row: ChoiceName, width: int) -> Line:
        choices, current = self._choices, row == self._row
        value, free = choices.value(row), row in choices.rows
        text = self._found.get(row) if value is None else captions.spell(row, value)
        label = f"{captions.label(row):{_LABEL_WIDTH}}"
        room = width - _LABEL_WIDTH - 8
        if not free:
            return [Span(f"  {label}   {(text or '-').center(room)}", "faint")]
        on, pick = "surface" if current else "background", f"choose_row('{row}')"
        shown = spans(Span(text or "auto", "bright" if current else "text", current))
        if text and value is None:
            shown.append(Span(" (auto)", "muted"))
        shown = centred(clip(shown, room), room)
        shown.append(Span(" " * (room - length(shown))))
        arrows = "pacman" if current else "faint"
        return [
            Span("● " if current else "  ", "pacman", on=on, action=pick),
            Span(label, "pacman" if current else "muted", current, on, pick),
            Span(" ◄ ", arrows, on=on, action=f"turn(-1, '{row}')"),
            *(span._replace(on=on, action=f"edit('{row}')") for span in shown),
            Span(" ► ", arrows, on=on, action=f"turn(1, '{row}')"),
        ]
