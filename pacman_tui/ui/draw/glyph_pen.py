"""Figures made of characters: for a small window, for ASCII, and where there is no colour."""

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.names import ARROWS, ghost_tone
from pacman_tui.ui.draw.figures import GAPING, Ghost, Pacman
from pacman_tui.ui.draw.palette import GROUNDS
from pacman_tui.ui.draw.pen import GUARD, Pen
from pacman_tui.ui.draw.sprites import BODY, fruit_tone

STANDING = '"'

_MOUTHS = {Direction.UP: "V", Direction.LEFT: ">", Direction.DOWN: "^", Direction.RIGHT: "<"}
_OPEN = {Direction.UP: "(V)", Direction.LEFT: ">')", Direction.DOWN: "(^)", Direction.RIGHT: "('<"}
_DYING = ("(V)", "\\_/", "._.", " . ")


class GlyphPen(Pen):
    """A pen whose figures are three cells wide, which is a corridor's width, and one high."""

    def energizer(self, tile: Tile, lit: bool) -> None:
        self.text(tile, "●" if lit else "o" if self.profile.ascii_only else "•", "dot")

    def fruit(self, tile: Tile, level: int) -> None:
        column, row = self.viewport.cell(*tile)
        self.canvas.write(column - 1, row, "●●", fruit_tone(level))
        self.canvas.write(column + 1, row, "/", "green")

    def cursor(self, tile: Tile) -> None:
        self.frame(tile, "accent", "►◄")

    def pacman(self, pacman: Pacman) -> None:
        column, row = self.viewport.cell(*pacman.place)
        if pacman.caught:
            self.canvas.write(column - 2, row, "-=*=-", "pacman")
        elif pacman.mouth >= GAPING:
            gone = (pacman.mouth - GAPING) / (0.9 - GAPING)
            frame = _DYING[min(int(gone * len(_DYING)), len(_DYING) - 1)]
            self.canvas.write(column - 1, row, frame, "pacman")
        elif self.profile.blocks:
            self._bite(column, row, pacman)
        else:
            text = _OPEN[pacman.heading] if pacman.mouth else "(-)"
            tones = ("pacman",) if self.profile.colours == "none" else ("black", BODY)
            self.canvas.write(column - 1, row, text, *tones)

    def _bite(self, column: int, row: int, pacman: Pacman) -> None:
        """A yellow block, with a wedge out of it."""
        if not pacman.mouth:
            self._block(column, row, "-", "black", BODY)
        else:
            side = pacman.heading.value[0]
            ahead = self.canvas.at(column + side, row)
            self._block(column, row, _MOUTHS[pacman.heading], "black", BODY)
            if side:
                self.canvas.write(column + side, row, *ahead)

    def ghost(self, ghost: Ghost, label: str) -> None:
        column, row = self.viewport.cell(*ghost.place)
        tone = ghost_tone(ghost.number)
        face = ARROWS[ghost.step] if ghost.step else label if len(label) == 1 else ""
        count = str(min(len(ghost.hides) + 1, 9))
        face = face or (GUARD if ghost.guard else count if ghost.hides else STANDING)
        if ghost.mood == "eyes":
            self.canvas.write(column - 1, row, "o o", "bright")
        elif ghost.mood == "lifted":
            self.canvas.write(column - 1, row, f"^{tone[0]}^", tone)
        elif ghost.mood != "deadly":
            self._frightened(column, row, ARROWS[ghost.step] if ghost.step else "~", ghost)
        elif self.profile.blocks and self.profile.washes:
            self._block(column, row, face, "background", *ghost.tones)
        else:
            last = count if ghost.hides and face != count else " "
            last = GUARD if ghost.guard and face != GUARD else last
            if last == " " and self.canvas.at(column + 1, row)[2] not in GROUNDS:
                last = ""  # leaves the next ghost its initial
            self.canvas.write(column - 1, row, tone[0] + face + last, "background", tone)

    def _frightened(self, column: int, row: int, face: str, ghost: Ghost) -> None:
        ink, body = ("red", "bright") if ghost.mood == "flashing" else ("white", "frightened")
        if self.profile.colours == "none":
            self.canvas.write(column - 1, row, face.join("!!" if ink == "red" else "~~"), "text")
        else:
            self.canvas.write(column - 1, row, f"~{face}~", ink, body)

    def step(self, ghost: Ghost) -> None:
        """The arrow is the ghost's face. If that is hidden, it goes on the announced tile."""
        if ghost.step is None or ghost.mood in ("eyes", "lifted"):
            return
        arrow, (column, row) = ARROWS[ghost.step], self.viewport.cell(*ghost.place)
        if any(self.canvas.at(column + dx, row)[0] == arrow for dx in (-1, 0, 1)):
            return
        dx, dy = ghost.step.value
        column, row = self.viewport.cell(ghost.tile[0] + dx, ghost.tile[1] + dy)
        if self.canvas.at(column, row)[2] in GROUNDS and self.canvas.at(column, row)[1] != "pacman":
            self.canvas.write(column, row, arrow, ghost_tone(ghost.number))

    def _block(
        self, column: int, row: int, face: str, ink: str, body: str, right: str = ""
    ) -> None:
        """A square, which is one cell and two halves. Neighbours share the cell between them."""
        canvas = self.canvas
        for side, half, other in ((column - 1, "▐", "▌"), (column + 1, "▌", "▐")):
            character, tone, _ = canvas.at(side, row)
            own = right if right and side > column else body
            canvas.write(side, row, half, own, tone if character == other else None)
        canvas.write(column, row, face, ink, body)
