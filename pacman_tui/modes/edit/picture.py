"""A drawing as a scene, and the words that go beside it."""

from functools import lru_cache

from rich.text import Text

from pacman_tui.game.state import State
from pacman_tui.maze.board import Board, Grid, Tile, reading_order
from pacman_tui.maze.formats.sketch import DOOR, DOT, ENERGIZER, GHOST
from pacman_tui.modes.edit.drawing import OPEN, Drawing
from pacman_tui.modes.edit.editor import BRUSHES, Editor
from pacman_tui.modes.edit.survey import Survey
from pacman_tui.modes.names import ghost_tone, zone_tone
from pacman_tui.modes.scene import Mark, Overlay, Scene
from pacman_tui.plural import count

_RED = zone_tone(1)
_RAISES = "+"
_AS_DRAWN = str.maketrans(DOT + ENERGIZER + DOOR, "·●=")


class _Unfinished(Board):
    """A board that is only ever looked at, so it may be in pieces."""

    def __post_init__(self) -> None:
        Grid.__post_init__(self)


def scene(editor: Editor, survey: Survey, focus: Tile, roomy: bool) -> Scene:
    """Unless it is ``roomy``, figures and a cursor would hide walls, so marks stand for them."""
    drawing, known, cursor = editor.drawing, survey.thresholds, editor.cursor
    board, state = _staged(drawing)
    walls = survey.raisers.found if survey.marking and survey.raisers else ()
    marks = {wall: Mark(wall, _RAISES.center(3 if roomy else 1), "warn") for wall in walls}
    labels = known.labels if known and editor.brush != "dot" else {}  # letters hide dots
    if not roomy:
        marks |= {tile: Mark(tile, labels.get(tile, '"'), ghost_tone(0)) for tile in board.ghosts}
        marks[board.pacman] = Mark(board.pacman, labels.get(board.pacman, "<"), "pacman")
        under = _RAISES if cursor in walls else drawing[cursor].translate(_AS_DRAWN)
        marks[cursor] = Mark(cursor, f"[{under}]")
    overlay = Overlay(
        labels=labels,
        cursor=cursor if roomy else None,
        marks=list(marks.values()),
        parts={_RED: drawing.cut_off} if drawing.cut_off else {},
    )
    return Scene(board, state if roomy else None, overlay, focus=focus)


@lru_cache(maxsize=1)
def _staged(drawing: Drawing) -> tuple[Board, State]:
    pacman, ghosts = drawing.pacman, tuple(sorted(drawing.showing(GHOST), key=reading_order))
    food = drawing.showing(DOT), drawing.showing(ENERGIZER)
    size = drawing.width, drawing.height
    board = _Unfinished(
        *size, drawing.showing(OPEN), pacman, ghosts, *food, doors=drawing.showing(DOOR)
    )
    return board, State(pacman, ghosts, *food, (False,) * len(ghosts), (0,) * len(ghosts), 1, 0)


def brushes(editor: Editor) -> Text:
    """The brushes with their keys, the one in hand picked out."""
    line = Text()
    for index, brush in enumerate(BRUSHES):
        chosen = "bold background on accent" if brush == editor.brush else ""
        name = Text.assemble(
            (f" {index + 1}", chosen or "pacman"), (f" {brush} ", chosen or "muted")
        )
        line.append(name.on(click=f"brush({index})"))
    return line


def verdict(survey: Survey) -> Text:
    """Both thresholds, and how the last change moved the first."""
    known, earlier = survey.thresholds, survey.earlier
    if known is None:
        return Text(survey.failure or " ", "muted")
    words = Text(f"On foot {known.walking}, flying {known.treewidth + 1}.")
    if earlier and known.walking.lower > earlier.upper:
        words.append(f" Up from {earlier}.", "bold bad")
    elif earlier and known.walking.upper < earlier.lower:
        words.append(f" Down from {earlier}.", "bold good")
    return words


def remarks(drawing: Drawing, survey: Survey) -> Text:
    """What a game would leave out or supply, and what the marks mean."""
    board, said = drawing.board, []
    if board is None:
        return Text("Pac-Man is walled in. Open a wall beside him, or move him.", "bold warn")
    if drawing.cut_off:
        tiles = count(len(drawing.cut_off), "shaded tile")
        said.append(Text(f"Out of Pac-Man's reach, so not in the game: {tiles}.", "warn"))
    start = board.ghosts[0]
    if drawing[start] != GHOST and board.doors.isdisjoint(drawing.around(start)):
        said.append(Text(f"No ghost start in reach: they begin at {list(start)}.", "warn"))
    if not board.tiles & drawing.showing(DOT + ENERGIZER):
        said.append(Text("No food: every tile gets a dot.", "warn"))
    if survey.marking:
        said.append(_marks(survey))
    return Text("\n").join(said)


def _marks(survey: Survey) -> Text:
    if survey.raisers is None:
        return Text("Trying the walls...", "muted")
    if survey.raisers.untried:
        return Text(f"Trying the walls: {len(survey.raisers.untried):,} to go", "muted")
    if not survey.raisers.found:
        return Text("No wall is proved to raise it.", "muted")
    return Text.assemble((_RAISES, "background on warn"), " Open one to raise the threshold.")
