"""Figures made of characters, for a window with no room for pixels or no colours to show them.

They need only `▀▄█▌▐●▲▼◄►`, which every common monospace font has.
A figure is Pac-Man or a ghost, a pen draws figures at one size, and a tone is a colour's name.
"""

from functools import lru_cache
from typing import NamedTuple

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.names import ARROWS, ghost_tone
from pacman_tui.ui.draw.canvas import BLANK, FLOOR, PIXELS, Cell, Glyph
from pacman_tui.ui.draw.figures import GAPING, WIDE, Ghost, Pacman, Place
from pacman_tui.ui.draw.pen import Pen
from pacman_tui.ui.draw.sprites import BODY, fruit_tone

UP, LEFT, DOWN, RIGHT = Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT


class _Art(NamedTuple):
    """The figures for one set of characters. Bars part a picture's rows, and a space is a hole."""

    ghosts: tuple[str, str]
    """A ghost's two walking frames, with {} where its face goes."""
    wide_ghosts: tuple[str, str]
    """Wider ghost frames, for where no wall or other ghost is alongside."""
    bites: dict[Direction, tuple[str, str]]
    """Pac-Man with his mouth ajar, and wide."""
    shut: str
    caught: str
    dying: tuple[str, ...]


_BLOCKS = _Art(
    ("▄▄▄|{}|▀ ▀", "▄▄▄|{}|▀ ▀"),
    ("▄▄▄|▐{}▌|▀ ▀ ▀", "▄▄▄|▐{}▌|▀ ▀"),
    {
        RIGHT: ("▄▄▄|▐██  |▀▀▀", "▄▄▄|▐█▌  |▀▀▀"),
        LEFT: ("▄▄▄|  ██▌|▀▀▀", "▄▄▄|  ▐█▌|▀▀▀"),
        UP: ("▄ ▄|▐███▌|▀▀▀", "▄ ▄|▐█▄█▌|▀▀▀"),
        DOWN: ("▄▄▄|▐█▀█▌|▀ ▀", "▄▄▄|▐█ █▌|▀ ▀"),
    },
    "▄▄▄|▐███▌|▀▀▀",
    "▄▄▄|▐x█x▌|▀▀▀",
    ("▄ ▄|▐█▄█▌|▀▀▀", "|▐▄▄▄▌|▀▀▀", "|▄|▀▀▀", "||▀"),
)
_ASCII = _Art(
    (".-.|{}|^^^", ".-.|{}|/\\/"),
    (".-.|{}|^^^", ".-.|{}|/\\/"),
    {RIGHT: ("|('=", "|('<"), LEFT: ("|=')", "|>')"), UP: ("|(v)", "|(V)"), DOWN: ("|(n)", "|(^)")},
    "|(-)",
    "|x_x",
    ("|(V)", "|\\_/", "|._.", "|."),
)
_BURST = "\\ │ /|─   ─|/ │ \\"

_Stroke = tuple[int, int, Glyph]
"""An offset from a figure's centre, and what is there."""


@lru_cache(maxsize=512)
def _strokes(picture: str, left: str, right: str, face: str | None) -> tuple[_Stroke, ...]:
    """A picture's cells, toned ``left`` and ``right``. ``face`` is the tone of its features."""
    strokes: list[_Stroke] = []
    for dy, row in enumerate(picture.split("|"), -1):
        for dx, sign in enumerate(row, -(len(row) // 2)):
            body = right if dx > 0 else left
            if dy == 0 and face and sign not in " ▐▌▀▄":
                ink = "black" if sign.isalnum() else face
                strokes.append((dx, dy, (sign.replace("█", " "), ink, body)))
            elif sign != " ":
                strokes.append((dx, dy, (sign.replace("█", " "), body, FLOOR)))
    return tuple(strokes)


def _narrow(face: str, two_columns: bool) -> str:
    """A ghost's face, rearranged for when only one or two of its three columns will be seen."""
    eye, badge = face[0], face[1].strip("█")
    return eye + (badge or (eye if two_columns or eye != "●" else '"')) + eye


class GlyphPen(Pen):
    """A pen for tiles two columns wide and one row high. A dome or skirt never hides a face."""

    @property
    def _art(self) -> _Art:
        return _ASCII if self.profile.ascii_only else _BLOCKS

    def _figure(self, place: Place, strokes: tuple[_Stroke, ...]) -> None:
        canvas, kept, (column, row) = self.canvas, self.kept, self.viewport.cell(*place)
        pixels = []
        for dx, dy, (sign, tone, on) in strokes:
            x, y = cell = column + dx, row + dy
            face = dy == 0 and -1 <= dx <= 1
            if sign not in "▀▄":
                if face or cell not in kept:
                    canvas.write(x, y, sign, tone, on)
            elif face or cell not in kept or canvas.at(x, y)[0] == PIXELS:
                if face:
                    canvas.write(x, y, *BLANK)
                pixels.append((x, 2 * y + (sign == "▄"), tone))
            if -1 <= dx <= 1 or not dy:
                kept.add(cell)
        canvas.stamp(0, 0, pixels)

    def fruit(self, tile: Tile, level: int) -> None:
        column, row = self.viewport.cell(*tile)
        self.canvas.write(column - 1, row, "●●", fruit_tone(level))
        self.canvas.write(column + 1, row, "/", "green")

    def pacman(self, pacman: Pacman) -> None:
        art, profile = self._art, self.profile
        ink: str | None = "black" if profile.ascii_only else FLOOR
        if pacman.caught:
            picture, ink = (_BURST, None) if pacman.mouth else (art.caught, ink)
        elif pacman.mouth >= GAPING:
            gone = (pacman.mouth - GAPING) / (0.9 - GAPING)
            picture = art.dying[min(int(gone * len(art.dying)), len(art.dying) - 1)]
        else:
            picture = art.bites[pacman.heading][pacman.mouth >= WIDE] if pacman.mouth else art.shut
        if profile.ascii_only and profile.colours == "none":
            ink = None
        if profile.blocks and picture.startswith("▄"):
            self._lift_wall(pacman.place, picture)
        self._figure(pacman.place, _strokes(picture, BODY, BODY, ink))

    def _lift_wall(self, place: Place, picture: str) -> None:
        """Pac-Man is taller than a corridor, so the wall above him arches over his crown."""
        canvas, (column, row) = self.canvas, self.viewport.cell(*place)
        for x, sign in enumerate(picture[:3], column - 1):
            if not canvas.is_floor(x, row - 1):
                wall = canvas.at(x, row - 1)[2]
                canvas.put(x, row - 1, (PIXELS, wall, FLOOR if sign == " " else BODY))

    def ghosts(self, ghosts: list[Ghost]) -> None:
        crowd = {self.viewport.cell(*ghost.place): ghost for ghost in ghosts}
        for cell, ghost in crowd.items():
            self._ghost(ghost, self._room(cell, -1, crowd), self._room(cell, 1, crowd))

    def _room(self, cell: Cell, side: int, crowd: dict[Cell, Ghost]) -> int:
        """How many columns a ghost may fill to its left (``side`` -1) or right (1) of ``cell``.

        It leaves a blank before the next ghost in ``crowd``, which holds the ghosts by cell.
        """
        column, row = cell
        nearest = next((on for on in range(2, 5) if (column + side * on, row) in crowd), 6)
        return min((nearest - 1) // 2, 1 + self.canvas.is_floor(column + 2 * side, row))

    def _ghost(self, ghost: Ghost, left: int, right: int) -> None:
        face, tones, ink = self._face(ghost)
        if not (left and right):
            face = _narrow(face, bool(left or right))
        shapes = self._art.wide_ghosts if left == right == 2 else self._art.ghosts
        picture = shapes[ghost.wave].format(face)
        if ghost.mood == "eyes" or ink is None:
            picture = f"|{face}"
        elif ghost.mood == "lifted":
            picture = picture.rpartition("|")[0] + "|'''"
        strokes = _strokes(picture, *tones, ink)
        self._figure(ghost.place, tuple(it for it in strokes if -left <= it[0] <= right))

    def _face(self, ghost: Ghost) -> tuple[str, tuple[str, str], str | None]:
        """A ghost's three-character face, its body's tones, and the face's tone (None: no body)."""
        eye = ARROWS[ghost.step] if ghost.step and ghost.mood != "lifted" else "●"
        face, plain = f"{eye}█{eye}", self.profile.colours
        if ghost.mood == "eyes":
            return face, ("bright", "bright"), None
        if ghost.mood == "flashing":
            return "•!•", ("bright", "bright"), None if plain == "none" else "red"
        if ghost.mood == "frightened":
            return "•~•", ("frightened", "frightened"), None if plain == "none" else "white"
        badge = ghost.badge(self.profile.many_colours)
        ink = "white" if self.profile.many_colours else "black"
        return face.replace("█", badge or "█"), ghost.tones, ink


class ArtPen(GlyphPen):
    """A pen for a large window without coloured blocks: figures are five cells by three."""

    _FACES = {UP: "(\\ /)", LEFT: "> ' )", DOWN: "(/ \\)", RIGHT: "( ' <"}  # noqa: RUF012

    def _picture(self, place: Place, rows: tuple[str, ...], tone: str) -> None:
        column, row = self.viewport.cell(*place)
        for y, text in enumerate(rows, row - 1):
            self.kept.update((x, y) for x in self.canvas.centre(column, y, text, tone))

    def energizer(self, tile: Tile, tone: str) -> None:
        self.text(tile, "(●)", tone)

    def pacman(self, pacman: Pacman) -> None:
        if pacman.caught or pacman.mouth >= GAPING:
            super().pacman(pacman)
            return
        face = self._FACES[pacman.heading] if pacman.mouth else "(---)"
        self._picture(pacman.place, (".ooo.", face, "'ooo'"), "pacman")
        if self.profile.colours != "none":
            self.text(pacman.place, face, "black", BODY)

    def _ghost(self, ghost: Ghost, left: int, right: int) -> None:
        tone, eye = ghost_tone(ghost.number), ARROWS[ghost.step] if ghost.step else "o"
        if ghost.mood in ("eyes", "lifted"):
            super()._ghost(ghost, 1, 1)
        elif ghost.mood != "deadly":
            hem, tone = ("!", "bright") if ghost.mood == "flashing" else ("~", "accent")
            self._picture(ghost.place, (" .-. ", f"{{{eye} {eye}}}", hem * 5), tone)
        else:
            hem = "\\/\\/\\" if ghost.wave else "/\\/\\/"
            self._picture(ghost.place, (f".-{ghost.badge(False)}-.", "", hem), tone)
            width = 5 if left == right == 2 else 3
            self.text(ghost.place, f"{eye} {eye}".center(width), FLOOR, tone)
