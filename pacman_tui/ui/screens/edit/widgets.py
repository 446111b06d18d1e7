"""A board that can be drawn on, and a question that one key answers."""

from collections.abc import Mapping

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from pacman_tui.maze.board import Tile
from pacman_tui.ui.dialogs import Question
from pacman_tui.ui.widgets.board import BoardView


class DrawingView(BoardView):
    """Reports where a stroke of the mouse goes, over walls as over floor."""

    class Pointed(Message):
        def __init__(self, place: Tile | None, pressed: bool = False) -> None:
            """``place`` is None when the button is let go."""
            super().__init__()
            self.place, self.pressed = place, pressed

    def on_mouse_down(self, event: events.MouseDown) -> None:
        place, scene = self._place(event), self.scene
        if event.button != 1 or not (place and scene):
            return
        if 0 <= place[0] < scene.board.width and 0 <= place[1] < scene.board.height:
            self.capture_mouse()
            self.post_message(self.Pointed(place, pressed=True))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:  # it was let go outside the window
            self.on_mouse_up()
        elif self.app.mouse_captured is self:
            self.post_message(self.Pointed(self._place(event)))

    def on_mouse_up(self) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self.post_message(self.Pointed(None))

    def _place(self, event: events.MouseEvent) -> Tile | None:
        view = self._painter.viewport if self._painter else None
        if view is None:
            return None
        across, down, _ = view.scale
        line = view.top + event.y * view.scale.points_a_row
        return (view.left + event.x + across // 2) // across, (line + down // 2) // down


class KeyQuestion(Question):
    """Answers with one of the keys that it offers."""

    def __init__(self, prompt: str, choices: Mapping[str, str]) -> None:
        super().__init__(prompt)
        self._choices = choices

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_subtitle = "Esc cancels"
            yield Static(Content(self._prompt))
            for key, meaning in self._choices.items():
                yield Static(Content.assemble((key, "bold $tone-pacman"), "  ", meaning))

    def on_key(self, event: events.Key) -> None:
        if event.key in self._choices:
            event.stop()
            self.action_answer(event.key)
