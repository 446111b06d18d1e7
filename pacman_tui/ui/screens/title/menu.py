"""The title screen's menu: entries to open, and dials to turn."""

from collections.abc import Mapping

from rich.text import Text

from pacman_tui.modes.choices import MODES, ChoiceName, Choices
from pacman_tui.ui.screens.title import captions
from pacman_tui.ui.screens.title.pages import PAGES, PLAY, Entry, MenuRow
from pacman_tui.ui.widgets.text import Lines, centred, heading, spread

MENU_ROWS = 1 + max(map(len, PAGES.values()))
_LABEL_WIDTH = 10


class Menu(Lines):
    """One page of rows. Clicks run the screen's actions."""

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self.show("", PLAY, choices, {})

    def show(self, page: str, row: MenuRow, choices: Choices, found: Mapping[MenuRow, str]) -> None:
        """``found`` is what a dial left to its default turned out to be, or an entry's progress."""
        self._page, self._row, self._choices, self._found = page, row, choices, found
        self.redraw_for(page, row, choices, found)

    def draw(self, width: int, height: int) -> list[Text]:
        rows, lines = PAGES[self._page], []
        if self._page:
            title = "Settings" if self._page in MODES else self._page
            lines.append(heading(f"◄ {title}", width).on(click="back"))
        airy = len(lines) + 2 * len(rows) - 3 <= height
        for index, row in enumerate(rows):
            if isinstance(row, Entry):
                if index and (airy or not isinstance(rows[index - 1], Entry)):
                    lines.append(Text())
                line = self._entry(index, row, width)
            else:
                line = self._dial(index, row, width)
            if row == self._row:
                line.stylize("on surface")
            lines.append(line)
        return lines

    def _entry(self, index: int, entry: Entry, width: int) -> Text:
        current = entry == self._row
        label = Text.assemble(
            ("● " if current else "  ", "pacman"),
            (entry.label.upper(), "bold pacman" if current else "bold bright"),
        )
        line = spread(label, Text(self._found.get(entry, ""), "muted"), width - 3)
        line.on(click=f"start({index})")
        if entry.page or (current and entry.mode not in (None, self._page)):
            return line + Text(" ► ", "pacman" if current else "faint").on(
                click=f"enter_page({index})"
            )
        return line + Text("   ")

    def _dial(self, index: int, row: ChoiceName, width: int) -> Text:
        choices, current = self._choices, row == self._row
        value = choices.value(row)
        text = self._found.get(row) if value is None else captions.spell(row, value)
        label, room = f"  {captions.label(row):{_LABEL_WIDTH}}", width - _LABEL_WIDTH - 10
        if row not in choices.rows:
            fixed = captions.spell("maze", choices.spec.maze) if not self._page else text
            return Text.assemble(
                (f"  {label}   ", "faint"), centred(Text(fixed or "-", "faint"), room)
            )
        shown = Text.assemble((text or "auto", "bold bright" if current else "text"))
        if text and value is None and self._page:
            shown.append(" (auto)", "muted")
        name = Text.assemble(
            ("● " if current else "  ", "pacman"), (label, "bold pacman" if current else "muted")
        )
        arrows = "pacman" if current else "muted"
        return Text.assemble(
            name.on(click=f"choose({index})"),
            Text(" ◄ ", arrows).on(click=f"turn(-1, '{row}')"),
            centred(shown, room).on(click=f"edit('{row}')"),
            Text(" ► ", arrows).on(click=f"turn(1, '{row}')"),
        )
