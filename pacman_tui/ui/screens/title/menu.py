"""The title screen's rows of choices."""

from collections.abc import Mapping

from rich.text import Text

from pacman_tui.modes.choices import MODES, ChoiceName, Choices
from pacman_tui.ui.screens.title import captions
from pacman_tui.ui.theme import profile_of
from pacman_tui.ui.widgets.text import Lines, centred, wrap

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

    def draw(self, width: int, height: int) -> list[Text]:
        choices = self._choices
        lines = [self._tabs(width), *(self._line(row, width) for row in MODES[choices.mode])]
        if has_room_for_blurb(choices):
            about = wrap(Text(captions.ABOUT[choices.mode], "muted"), width - 2)
            lines += [Text(), *(Text.assemble("  ", line) for line in about)]
        return lines + [Text()] * (MENU_ROWS - len(lines))

    def _tabs(self, width: int) -> Text:
        """Neighbours share the space between them, unless there is room for more."""
        roomy = sum(len(mode) + 2 for mode in MODES) <= width
        on = "pacman" if self._row == "mode" else "text"
        line: list[Text] = []
        for mode in MODES:
            action = f"choose_mode('{mode}')"
            if mode == self._choices.mode:
                ends = "▐▌" if profile_of(self).blocks else "[]"
                line = line if roomy else line[:-1]
                chip = Text(mode, f"bold background on {on}").on(click=action)
                line += [Text(ends[0], on), chip, Text(ends[1], on)]
            else:
                gap = " " if roomy or not line else ""
                line += [Text(gap), Text(mode).on(click=action), Text(" ")]
        return centred(Text.assemble(*line), width)

    def _line(self, row: ChoiceName, width: int) -> Text:
        choices, current = self._choices, row == self._row
        value, free = choices.value(row), row in choices.rows
        text = self._found.get(row) if value is None else captions.spell(row, value)
        label = f"{captions.label(row):{_LABEL_WIDTH}}"
        room = width - _LABEL_WIDTH - 8
        if not free:
            return Text(f"  {label}   {(text or '-').center(room)}", "faint")
        shown = Text.assemble((text or "auto", "bold bright" if current else "text"))
        if text and value is None:
            shown.append(" (auto)", "muted")
        name = Text.assemble(
            ("● " if current else "  ", "pacman"), (label, "bold pacman" if current else "muted")
        )
        arrows = "pacman" if current else "faint"
        line = Text.assemble(
            name.on(click=f"choose_row('{row}')"),
            Text(" ◄ ", arrows).on(click=f"turn(-1, '{row}')"),
            centred(shown, room).on(click=f"edit('{row}')"),
            Text(" ► ", arrows).on(click=f"turn(1, '{row}')"),
        )
        if current:
            line.stylize("on surface")
        return line
