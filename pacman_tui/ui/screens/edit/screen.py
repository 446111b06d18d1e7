"""`edit`: draw a board, and see its thresholds and its tree follow."""

from collections.abc import Callable
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.timer import Timer

from pacman_tui.errors import InputError, write_failure
from pacman_tui.files import write_atomically
from pacman_tui.modes.edit import files, picture
from pacman_tui.modes.edit.editor import BRUSHES, Editor
from pacman_tui.modes.edit.survey import Raisers, Survey, Thresholds
from pacman_tui.modes.options import EditOptions, PlayOptions, WatchOptions
from pacman_tui.ui import keys
from pacman_tui.ui.bases.loader import Loader
from pacman_tui.ui.bases.screen import BaseScreen
from pacman_tui.ui.keys import Key
from pacman_tui.ui.screens.edit.widgets import DrawingView, KeyQuestion
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.panel import SidePanel

_REST = 0.5
"""Seconds without a change, after which a job about an older drawing is killed.

Until then it is waited for, as its process can be used again.
"""
_Then = Callable[[], object]


class EditScreen(BaseScreen):
    KEYS = (
        Key("arrows, hjkl", "step({})", "Move the cursor"),
        Key("Space", "dab", "Draw or erase here, as a click does", "draw"),
        Key("Enter", "pen", "Pen down or up: the arrows draw, as a drag does"),
        Key("1-9", "brush({})", "Choose a brush. A tunnel is dug by the nearest border"),
        Key("Tab", "next_brush({})", "The next brush"),
        Key("u", "undo", "Undo", "undo"),
        Key("p", "try_out(False)", "Play this board", "play"),
        Key("s, Ctrl+S", "save", "Save", "save"),
        Key("x", "marks", "Mark the walls whose opening raises the threshold", "marks"),
        Key("m", "mirror", "Mirror from left to right", "mirror"),
        Key("w", "try_out(True)", "Watch the ghosts on this board", "watch"),
        Key("r", "redo", "Redo", "redo"),
        Key("a", "save_as", "Save under another name", "save as"),
        Key("< >", "stretch({}, True)", "Delete or double this column", "width"),
        Key("[ ]", "stretch({}, False)", "Delete or double this row", "height"),
        keys.TO_TITLE,
    )

    def __init__(self, options: EditOptions) -> None:
        super().__init__()
        self.options = options
        self.stage = GameLayout(SidePanel())
        self.stage.board = DrawingView()
        self.document: files.Document | None = None
        self.editor: Editor
        """Set with the `document`."""
        self.survey = Survey()
        self._followed = 0, 0
        """Where the keys left the cursor: the board must not scroll under the mouse."""
        self._opener = Loader(self, self._open, lambda e: self.app.refuse(e), self._work)
        self._solver = Loader(self, self._learn, self._learn, self._work)
        self._busy = True
        self._resting: Timer | None = None
        self._question: KeyQuestion | None = None

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self.stage.header.show(Text("EDIT", "bold pacman"))
        self._opener.run(files.open_document, self.options)

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.document is not None or action in ("back", "keys")

    @property
    def unsaved(self) -> bool:
        return self.document is not None and self.editor.drawing != self.document.drawing

    def _open(self, document: files.Document) -> None:
        self.document, self.editor = document, Editor(document.drawing)
        self._followed = self.editor.cursor
        for notice in document.notices:
            self.notice(notice)
        self._changed()
        self._draw()  # again, now that the board's scale is known

    def _changed(self) -> None:
        self.survey.follow(self.editor.drawing, self.editor.mirror)
        if self._resting is not None:
            self._resting.stop()
        if not self._busy:
            self._work()
        elif self.survey.outdated:
            self._resting = self.set_timer(_REST, self._stop_waiting)
        self._draw()

    def _stop_waiting(self) -> None:
        if self.survey.outdated:
            self._work()

    def _work(self) -> None:
        """Begin the next job, in place of any that is running."""
        self._solver.cancel()
        self._busy = (job := self.survey.next_job()) is not None
        if job is not None:
            self._solver.run(job[0], *job[1])

    def _learn(self, result: Thresholds | Raisers | InputError) -> None:
        self.survey.receive(result)
        self._draw()

    def _draw(self) -> None:
        if self.document is None:
            return
        editor, survey, stage, panel = self.editor, self.survey, self.stage, self.stage.panel
        known, drawing = survey.thresholds, editor.drawing
        stage.board.show(picture.scene(editor, survey, self._followed, stage.board.has_sprites))
        states = {"pen down": editor.pen_down, "mirror": editor.mirror, "unsaved": self.unsaved}
        stage.header.show(
            Text.assemble(("EDIT", "bold pacman"), (f"  {self.document.title}", "muted")),
            Text(" · ".join(name for name, holds in states.items() if holds), "accent"),
        )
        stage.status.show(picture.brushes(editor), Text(str(list(editor.cursor)), "muted"))
        stage.hints.show(self.footer())
        walking, treewidth = (known.walking, known.treewidth) if known else (None, None)
        ghosts = walking.upper if walking else 0
        panel.gauge.show(ghosts, walking, picture.verdict(survey), treewidth=treewidth)
        panel.caption.show(remarks := picture.remarks(drawing, survey))
        panel.bags.show(known.tree if known else None, None, known.labels if known else {}, "")
        solvable = (panel.gauge, panel.bags) if drawing.board else ()
        panel.only(*solvable, panel.caption if remarks else None)

    def on_drawing_view_pointed(self, event: DrawingView.Pointed) -> None:
        if event.pressed or event.place is None:
            self.editor.lift()
        if event.place is not None:
            self.editor.move_to(event.place)
        if event.pressed:
            self.editor.press()
        self._changed()

    def action_step(self, key: str) -> None:
        (x, y), (dx, dy) = self.editor.cursor, keys.STEERING[key].value
        self.editor.move_to((x + dx, y + dy))
        self._followed = self.editor.cursor
        self._changed()

    def action_dab(self) -> None:
        self.editor.press()
        self.editor.lift()
        self._changed()

    def action_pen(self) -> None:
        (self.editor.lift if self.editor.pen_down else self.editor.press)()
        self._changed()

    def action_brush(self, index: int) -> None:
        if index < len(BRUSHES):
            self.editor.choose(BRUSHES[index])
            self._draw()

    def action_next_brush(self, step: int) -> None:
        self.action_brush((BRUSHES.index(self.editor.brush) + step) % len(BRUSHES))

    def action_stretch(self, step: int, upright: bool) -> None:
        self.editor.stretch(step > 0, upright)
        self._followed = self.editor.cursor
        self._changed()

    def action_undo(self) -> None:
        self.editor.undo()
        self._changed()

    def action_redo(self) -> None:
        self.editor.redo()
        self._changed()

    def action_mirror(self) -> None:
        self.editor.mirror = not self.editor.mirror
        self._changed()

    def action_marks(self) -> None:
        self.survey.marking = not self.survey.marking
        self._changed()

    def action_try_out(self, watch: bool) -> None:
        assert self.document is not None
        if (board := self.editor.drawing.board) is None:
            self.notice("Pac-Man is walled in, so there is no game yet.")
        elif self.is_active:
            title = self.document.title + (", edited" if self.unsaved else "")
            spec = files.DrawnSpec(maze=title, board=board)
            self.app.visit(WatchOptions(spec) if watch else PlayOptions(spec))

    def action_save(self, then: _Then = lambda: None) -> None:
        assert self.document is not None
        if self.document.path is None:
            self.action_save_as(then)
        else:
            self._save(str(self.document.path), then)

    def action_save_as(self, then: _Then = lambda: None) -> None:
        self.ask("Save as which file?", lambda name: self._save(name.strip(), then))

    def _save(self, name: str, then: _Then) -> None:
        assert self.document is not None
        try:
            path = files.target(name)
        except InputError as error:
            self.notice(f"Not saved: {error}.")
            return
        if self.document.would_replace(path):
            question = KeyQuestion(f"Replace {files.name_of(path)}?", {"y": "Yes", "n": "No"})
            self.app.push_screen(
                question, lambda key: self._write(path, then) if key == "y" else None
            )
        else:
            self._write(path, then)

    def _write(self, path: Path, then: _Then) -> None:
        drawing, name = self.editor.drawing, files.name_of(path)
        try:
            write_atomically(path, drawing.text.encode())
        except OSError as error:
            self.notice(f"Not saved: {write_failure(error)}.")
            return
        self.document = files.Document(drawing, name, path)
        caveat = (
            "" if files.reads_back(drawing) else " Only the editor will read it as it is drawn."
        )
        self.notice(f"Saved {name}.{caveat}")
        self._draw()
        then()

    def action_back(self) -> None:
        if self.document is not None and self.editor.pen_down:
            self.action_pen()
        else:
            self.before_leaving(lambda: self.app.leave(self))

    def before_leaving(self, leave: _Then) -> None:
        """Asks about unsaved work. To insist, as with a second Ctrl+C, is to discard it."""

        def answered(key: str | None) -> None:
            if key == "s":
                self.action_save(leave)
            elif key == "d":
                leave()

        if not self.unsaved or self.app.screen is self._question:
            leave()
        else:
            choices = {"s": "Save them", "d": "Discard them"}
            self._question = KeyQuestion("The board has unsaved changes.", choices)
            self.app.push_screen(self._question, answered)


make_screen = EditScreen
