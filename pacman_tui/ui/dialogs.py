"""What is laid over a screen: its keys, a question, or the news that the window is too small."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widgets import Input, Static


class KeysDialog(ModalScreen[None]):
    """A screen's keys, and its few words of help."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,enter,space", "close"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, keys: Sequence[tuple[str, str]], advice: str) -> None:
        super().__init__()
        self._keys = keys
        self._advice = advice

    def compose(self) -> ComposeResult:
        width = max(len(key) for key, _ in self._keys)
        lines = [
            Content.assemble((key.rjust(width), "bold $tone-pacman"), "  ", meaning)
            for key, meaning in self._keys
        ]
        if self._advice:
            lines += [Content(), Content(self._advice)]
        with VerticalScroll(classes="box") as box:
            box.border_title, box.border_subtitle = "Keys", "Esc closes"
            yield Static(Content("\n").join(lines))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class Question(ModalScreen[str | None]):
    """Asks for one line of text."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]

    def __init__(self, prompt: str) -> None:
        super().__init__()
        self._prompt = prompt

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_subtitle = "Enter accepts, Esc cancels"
            yield Static(Content(self._prompt))
            yield Input(compact=True, max_length=200)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_answer(event.value)

    def action_answer(self, answer: str | None) -> None:
        if self.is_active:
            self.dismiss(answer)


class YesOrNo(ModalScreen[bool]):
    """Asks for a yes or no. Only y agrees, so a key that is held or pressed twice does no harm."""

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_subtitle = "y for yes, any other key for no"
            yield Static(Content(self._question))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if self.is_active:
            self.dismiss(event.key == "y")


class TooSmall(ModalScreen[None]):
    """Covers a screen for as long as the window cannot hold it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit")]

    def __init__(self, needed: Size) -> None:
        super().__init__()
        self._needed = needed

    def compose(self) -> ComposeResult:
        width, height = self._needed
        yield Static(f"Window too small.\nIt needs {width}x{height}.\nq quits.")

    def on_resize(self, event: events.Resize) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if self.is_active and fits(self._needed, self.app.size):
            self.dismiss()


def fits(needed: Size, window: Size) -> bool:
    return needed.width <= window.width and needed.height <= window.height
