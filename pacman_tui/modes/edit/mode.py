"""The editor: draw a board, and see its threshold and tree decomposition update as you draw.

The threshold is the fewest ghosts that catch Pac-Man at any speed.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from rich.text import Text

from pacman_tui.errors import InputError
from pacman_tui.game.state import State
from pacman_tui.maze.board import Board, Direction, Grid, Tile, reading_order
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.formats.sketch import DOOR, DOT, ENERGIZER, GHOST
from pacman_tui.modes.edit import files
from pacman_tui.modes.edit.drawing import BRUSHES, OPEN, Drawing, Editor, blank
from pacman_tui.modes.edit.survey import Survey
from pacman_tui.modes.keys import Key, toggle
from pacman_tui.modes.mode import Host, Loader, Mode
from pacman_tui.modes.names import zone_tone
from pacman_tui.modes.options import EditOptions, PlayOptions, WatchOptions
from pacman_tui.modes.outlook import board_takes
from pacman_tui.modes.page import Bags, Odds, Page, Section, Window, Words, link
from pacman_tui.modes.scene import Mark, Overlay, Scene
from pacman_tui.plural import count
from pacman_tui.storage.json_file import JsonFile

_REST = 0.5
"""Idle seconds after which unsaved work is stored, and analysis of an older drawing is killed.

Until then the old analysis is left to finish, as its process can be used again.
"""
_RAISES = "+"


class EditMode(Mode):
    help = (
        "Unsaved work is kept if the window closes, and comes back when you edit the board again."
    )
    options: EditOptions

    def __init__(self, options: EditOptions, host: Host) -> None:
        super().__init__(options, host)
        self.document: files.Document | None = None
        """None until the board has been read or generated."""
        self.editor, self.survey = Editor(blank()), Survey()
        self._solver = Loader(host, self.survey.receive, self.survey.receive, self._work)
        self._drafts = JsonFile(files.DRAFTS, self._cannot_keep)
        self._kept: Drawing | None = None
        """The drawing that would come back, if the editor were opened again now."""
        self._focus = 0, 0
        """The tile kept in view: where keys last put the cursor, so the mouse never scrolls."""
        self._rest: float | None = None
        self._busy = self.lettered = self._covered = self._draft_failed = False

    def start(self) -> None:
        opener = Loader(self.host, self._open, self.host.refuse, self._work)
        self._busy = True
        opener.run(files.open_document, self.options)

    @property
    def unsaved(self) -> bool:
        return self.document is not None and self.editor.drawing != self.document.drawing

    def _open(self, document: files.Document) -> None:
        self.document, self.editor = document, Editor(document.drawing)
        for notice in document.notices:
            self.host.notice(notice)
        if draft := self._drafts.read().get(document.draft_name(self.options.spec)):
            self.editor.change_to(Drawing(tuple(draft.rows)))
            self.host.notice("Your unsaved work is back. Press u for the board without it.")
            if tuple(draft.saved) != document.drawing.rows:  # so saving must ask first
                self.document = replace(document, content=None)
        self._kept, self._focus = self.editor.drawing, self.editor.cursor
        self._changed()

    # Keys and the mouse.

    def keys(self) -> list[Key]:
        if self.document is None:
            return [self.back_key()]
        editor = self.editor
        marks, letters = toggle(self.survey, "marking"), toggle(self, "lettered")
        return [
            Key("arrows, hjkl", self._step, "Move the cursor"),
            Key("Space", self._dab, "Draw or erase here, as a click does", "draw"),
            Key("Enter", self._pen, "Put the pen down or lift it. While down, the arrows draw"),
            Key("1-9", self.follow, "Choose a brush. A tunnel is dug from the nearest border"),
            Key("Tab", self._next_brush, "Take the next brush"),
            Key("u", editor.undo, "Undo", "undo"),
            Key("r", editor.redo, "Redo"),
            Key("p", partial(self._try_out, PlayOptions), "Play this board", "play"),
            Key("w", partial(self._try_out, WatchOptions), "Watch the ghosts on this board"),
            Key("s, Ctrl+S", self._save, "Save", "save"),
            Key("a", self._save_as, "Save under another name"),
            Key("x", marks, "Mark the walls whose opening raises the threshold"),
            Key("m", toggle(editor, "mirror"), "Mirror each stroke from left to right"),
            Key("t", letters, "Letter the junctions, on the board and in the tree"),
            Key("< >", lambda step: editor.stretch(step > 0, True), "Delete or double this column"),
            Key("[ ]", lambda step: editor.stretch(step > 0, False), "Delete or double this row"),
            self.back_key(
                editor.lift if editor.pen_down else partial(self._leave, self.host.leave)
            ),
        ]

    def handle(self, pressed: str) -> bool:
        self._covered, cursor = False, self.editor.cursor
        is_mine = super().handle(pressed)
        self._focus = self._focus if self.editor.cursor == cursor else self.editor.cursor
        self._changed()
        return is_mine

    def drag(self, place: Tile | None, pressed: bool) -> None:
        if pressed or place is None:
            self.editor.lift()
        if place is not None:
            self.editor.move_to(place)
        if pressed:
            self.editor.press()
        self._changed()

    def follow(self, target: int) -> None:
        """Choose the brush whose index in `BRUSHES` is ``target``, on a click or a digit key."""
        if target < len(BRUSHES):
            self.editor.choose(BRUSHES[target])

    def _step(self, way: Direction) -> None:
        (x, y), (dx, dy) = self.editor.cursor, way.value
        self.editor.move_to((x + dx, y + dy))

    def _dab(self) -> None:
        self.editor.press()
        self.editor.lift()

    def _pen(self) -> None:
        (self.editor.lift if self.editor.pen_down else self.editor.press)()

    def _next_brush(self, step: int) -> None:
        self.follow((BRUSHES.index(self.editor.brush) + step) % len(BRUSHES))

    def _try_out(self, mode: type[PlayOptions | WatchOptions]) -> None:
        if self.document is None or (board := self.editor.drawing.board) is None:
            self.host.notice("Pac-Man is walled in, so there is no game yet.")
        else:
            title = self.document.title + (", edited" if self.unsaved else "")
            self.host.visit(mode(files.DrawnSpec(maze=title, board=board)))

    # Work in the background.

    def _changed(self) -> None:
        if self.document is not None:
            self.survey.follow(self.editor.drawing, self.editor.mirror)
            if not self._busy:
                self._work()
            is_behind = self.survey.outdated or self.editor.drawing != self._kept
            self._rest = _REST if is_behind else None

    def _work(self) -> None:
        """Begin the next background analysis of the drawing, in place of any that is running."""
        self._solver.cancel()
        self._busy = (job := self.survey.next_job()) is not None
        if job is not None:
            self._solver.run(job[0], *job[1])

    @property
    def moving(self) -> bool:
        return self._rest is not None

    def advance(self, seconds: float) -> None:
        if self._rest is not None and self._rest > seconds:
            self._rest -= seconds
            return
        self._rest = None
        self._keep_draft()
        if self.survey.outdated:
            self._work()

    # Saving and leaving.

    def _save(self) -> None:
        if self.document and self.document.path:
            self._save_to(str(self.document.path))
        else:
            self._save_as()

    def _save_as(self) -> None:
        self.host.ask("Save as which file?", lambda name: self._save_to(name.strip()))

    def _save_to(self, name: str) -> None:
        assert self.document is not None
        try:
            path = files.target(name)
        except InputError as error:
            self.host.notice(f"Not saved: {error}.")
            return
        if self.document.would_replace(path):
            self.host.confirm(f"Replace {printable(path.name)}?", lambda: self._write(path))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        assert self.document is not None
        try:
            saved = self.document.save(self.editor.drawing, path)
        except InputError as error:
            self.host.notice(f"Not saved: {error}.")
            return
        self._store(None)
        self.document, self._kept = saved, saved.drawing
        self.host.notice(f"Saved {saved.title}.")

    def _keep_draft(self) -> None:
        if self.document is not None and self.editor.drawing != self._kept:
            self._kept = self.editor.drawing
            draft = files.Draft(list(self.document.drawing.rows), list(self._kept.rows))
            self._store(draft if self.unsaved else None)

    def _store(self, draft: files.Draft | None) -> None:
        """Store ``draft`` as the document's unsaved work, or with None delete what was stored."""
        assert self.document is not None
        name = self.document.draft_name(self.options.spec)
        self._drafts.update(lambda old: {k: v for k, v in (old | {name: draft}).items() if v})

    def _cannot_keep(self, trouble: str) -> None:
        if not self._draft_failed:
            self.host.notice(trouble)
        self._draft_failed = True

    def interrupt(self) -> None:
        self._covered = True

    def quit(self) -> None:
        """Quit, asking first about unsaved work. If the editor is hidden, keep the work unasked."""
        if self._covered:
            self.host.quit()
        else:
            self._leave(self.host.quit)

    def _leave(self, go: Callable[[], None]) -> None:
        def discard() -> None:
            assert self.document is not None
            self.editor.change_to(self.document.drawing)
            go()

        if self.unsaved:
            self.host.confirm("Throw away your unsaved changes?", discard)
        else:
            go()

    def close(self) -> None:
        self._keep_draft()
        if self.unsaved and self._draft_failed:
            rows = "\n".join(self.editor.drawing.rows)
            self.host.say_on_exit(f"Your unsaved board could not be stored. Here it is:\n{rows}")
        elif self.unsaved:
            self.host.say_on_exit(
                "Your changes are not saved. Edit the board again to get them back."
            )

    # What is shown.

    @property
    def _letters(self) -> dict[Tile, str]:
        known = self.survey.thresholds
        return dict(known.labels) if known and self.lettered else {}

    def scenes(self) -> list[Scene]:
        if self.document is None:
            return []
        drawing, raisers = self.editor.drawing, self.survey.raisers
        walls = raisers.found if self.survey.marking and raisers else ()
        overlay = Overlay(
            labels=self._letters,
            cursor=self.editor.cursor,
            marks=[Mark(wall, _RAISES, "warn") for wall in walls],
            parts={zone_tone(0): drawing.showing(OPEN) - drawing.cut_off}
            if drawing.cut_off
            else {},
        )
        return [Scene(*_staged(drawing), overlay, focus=self._focus)]

    def page(self, window: Window) -> Page:
        heading = Text("EDIT", "bold pacman")
        if self.document is None:
            return Page(heading, status="Making the board...")
        editor, known = self.editor, self.survey.thresholds
        panel: list[Section] = [Words(words) for words in _remarks(editor.drawing, self.survey)]
        if editor.drawing.board:
            ghosts, tree = (known.walking.upper, known.tree) if known else (0, None)
            odds = Odds(ghosts, known.walking if known else None, _verdict(self.survey))
            panel = [odds, *panel, Bags(tree, labels=self._letters, empty="")]
        states = {"pen down": editor.pen_down, "mirror": editor.mirror, "unsaved": self.unsaved}
        return Page(
            Text.assemble(heading, (f"  {self.document.title}", "muted")),
            Text(" · ".join(name for name, holds in states.items() if holds), "accent"),
            panel,
            _brushes(editor.brush),
            Text(str(list(editor.cursor)), "muted"),
        )


make_mode = EditMode


class _Unfinished(Board):
    """A board that is only ever looked at, so it may be in pieces."""

    def __post_init__(self) -> None:
        Grid.__post_init__(self)


@lru_cache(maxsize=1)
def _staged(drawing: Drawing) -> tuple[Board, State]:
    """The drawing as a board and state to display: every open tile, and everyone at their start."""
    pacman, ghosts = drawing.pacman, tuple(sorted(drawing.showing(GHOST), key=reading_order))
    food = drawing.showing(DOT), drawing.showing(ENERGIZER)
    floor = drawing.width, drawing.height, drawing.showing(OPEN)
    board = _Unfinished(*floor, pacman, ghosts, *food, doors=drawing.showing(DOOR))
    return board, State(pacman, ghosts, *food, (False,) * len(ghosts), (0,) * len(ghosts), 1, 0)


def _brushes(in_hand: str) -> Text:
    line = Text()
    for index, brush in enumerate(BRUSHES):
        lit = "bold background on accent" if brush == in_hand else ""
        name = Text.assemble((f" {index + 1}", lit or "pacman"), (f" {brush} ", lit or "muted"))
        line.append(link(name, index))
    return line


def _verdict(survey: Survey) -> Text:
    """A sentence on how many ghosts the board takes, and whether an edit changed that number."""
    known, earlier = survey.thresholds, survey.earlier
    if known is None:
        return Text(survey.failure or "Counting the ghosts that it takes...", "muted")
    words = Text(board_takes(known.walking, known.treewidth))
    if known.walking.exact and known.walking == known.treewidth:
        words.append(" A guard that slides along saves one.")
    if earlier and known.walking.lower > earlier.upper:
        words.append(f" That is up from {earlier}.", "bold bad")
    elif earlier and known.walking.upper < earlier.lower:
        words.append(f" That is down from {earlier}.", "bold good")
    return words


def _remarks(drawing: Drawing, survey: Survey) -> list[Text]:
    """Panel notes: how a game would alter the drawing, and what any "+" marks on walls mean."""
    board, said = drawing.board, []
    if board is None:
        return [Text("Pac-Man is walled in. Open a wall beside him, or move him.", "bold warn")]
    if drawing.cut_off:
        tiles = count(len(drawing.cut_off), "dim tile")
        said.append(f"A game leaves out the {tiles} that Pac-Man cannot reach.")
    start = board.ghosts[0]
    if drawing[start] != GHOST and board.doors.isdisjoint(drawing.around(start)):
        said.append(f"No ghost can reach him, so they will start at {list(start)}.")
    if not board.tiles & drawing.showing(DOT + ENERGIZER):
        said.append("There is nothing to eat, so every tile will get a dot.")
    return [Text(line, "warn") for line in said] + [_about_marks(survey)] * survey.marking


def _about_marks(survey: Survey) -> Text:
    if survey.raisers is None or survey.raisers.untried:
        left = f" {len(survey.raisers.untried):,} are left." if survey.raisers else ""
        return Text(f"Trying each wall...{left}", "muted")
    if not survey.raisers.found:
        return Text("No wall is proved to raise the threshold.", "muted")
    return Text.assemble("Open a ", (_RAISES, "bold warn"), " and it takes another ghost.")
