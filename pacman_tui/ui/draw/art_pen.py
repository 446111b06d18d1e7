"""Figures in ASCII art, for a large window that cannot show coloured blocks."""

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.names import ARROWS, ghost_tone
from pacman_tui.ui.draw.figures import GAPING, Ghost, Pacman, Place
from pacman_tui.ui.draw.glyph_pen import GlyphPen
from pacman_tui.ui.draw.sprites import BODY

_FACES = {
    Direction.UP: "(\\ /)",
    Direction.LEFT: "> ' )",
    Direction.DOWN: "(/ \\)",
    Direction.RIGHT: "( ' <",
}
_BURST = ("\\  |  /", "-  *  -", "/  |  \\")


class ArtPen(GlyphPen):
    """A pen whose figures are five cells wide and three high."""

    def _picture(self, place: Place, rows: tuple[str, ...], tone: str) -> None:
        column, row = self.viewport.cell(*place)
        for y, text in enumerate(rows, row - 1):
            self.canvas.write(column - len(text) // 2, y, text, tone)

    def energizer(self, tile: Tile, lit: bool) -> None:
        self.text(tile, "(●)" if lit else "●", "dot")

    def pacman(self, pacman: Pacman) -> None:
        if pacman.caught:
            self._picture(pacman.place, _BURST, "pacman")
        elif pacman.mouth >= GAPING:
            super().pacman(pacman)
        else:
            face = _FACES[pacman.heading] if pacman.mouth else "(---)"
            self._picture(pacman.place, (".ooo.", face, "'ooo'"), "pacman")
            if self.profile.colours != "none":
                self.text(pacman.place, face, "black", BODY)

    def ghost(self, ghost: Ghost) -> None:
        if ghost.mood in ("eyes", "lifted"):
            super().ghost(ghost)
            return
        tone, eye = ghost_tone(ghost.number), ARROWS[ghost.step] if ghost.step else "o"
        if ghost.mood != "deadly":
            hem, tone = ("!", "bright") if ghost.mood == "flashing" else ("~", "accent")
            self._picture(ghost.place, (" .-. ", f"{{{eye} {eye}}}", hem * 5), tone)
            return
        hem = "\\/\\/\\" if ghost.wave else "/\\/\\/"
        top = f".{tone[0]}x{min(len(ghost.hides) + 1, 9)}." if ghost.hides else f".-{tone[0]}-."
        self._picture(ghost.place, (top, "", hem), tone)
        column, row = self.viewport.cell(*ghost.place)
        self.canvas.write(column - 2, row, f" {eye} {eye} ", "background", tone)
