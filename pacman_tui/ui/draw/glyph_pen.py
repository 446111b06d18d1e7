"""Figures made of characters, for a window with no room for pixels."""

from functools import lru_cache

from pacman_tui.maze.board import Tile
from pacman_tui.modes.names import ARROWS, ghost_tone
from pacman_tui.ui.draw.figures import GAPING, WIDE, Ghost, Pacman, Place
from pacman_tui.ui.draw.glyph_art import EYES, SOLID, VAPOUR, art_for
from pacman_tui.ui.draw.pen import Pen
from pacman_tui.ui.draw.sprites import BODY, fruit_tone

_Stroke = tuple[int, int, str, str, str]
"""An offset from a figure's centre, a character, its tone and the tone behind. "" is the floor."""


@lru_cache(maxsize=512)
def _strokes(picture: str, left: str, right: str, face: str) -> tuple[_Stroke, ...]:
    """A picture of `GlyphArt` with its body in two tones, and its face in a third."""
    strokes = []
    for dy, row in enumerate(picture.split("|"), -1):
        for dx, sign in enumerate(row, -(len(row) // 2)):
            body = right if dx > 0 else left
            if sign == "█":
                strokes.append((dx, dy, " ", body, body))
            elif dy == 0 and sign != " " and sign not in SOLID:
                strokes.append((dx, dy, sign, face, body))
            elif dy == 1 and sign in "▄▅▆▙▟":
                strokes.append((dx, dy, sign, "", body))
            elif sign != " ":
                strokes.append((dx, dy, sign, body, ""))
    return tuple(strokes)


class GlyphPen(Pen):
    """A pen whose figures are as wide as a corridor. A face is never hidden by a dome or skirt."""

    def _figure(self, place: Place, strokes: tuple[_Stroke, ...]) -> None:
        canvas, kept = self.canvas, self.kept
        column, row = self.viewport.cell(*place)
        for dx, dy, sign, tone, on in strokes:
            cell = column + dx, row + dy
            if dy == 0 and abs(dx) <= 1:
                kept.add(cell)
            elif cell in kept:
                continue
            canvas.put(*cell, sign, tone, on)

    def _outline(self, place: Place, picture: str, tone: str) -> None:
        """Rows of characters on the floor, with no body behind them."""
        self._figure(place, tuple((*s[:3], tone, "") for s in _strokes(picture, tone, tone, tone)))

    def energizer(self, tile: Tile, lit: bool) -> None:
        self.text(tile, "●", "dot" if lit else "dot-dim")

    def fruit(self, tile: Tile, level: int) -> None:
        column, row = self.viewport.cell(*tile)
        self.canvas.write(column - 1, row, "●●", fruit_tone(level))
        self.canvas.write(column + 1, row, "/", "green")

    def cursor(self, tile: Tile) -> None:
        column, row = self.viewport.cell(*tile)
        self.canvas.write(column - 2, row, "►", "accent")
        self.canvas.write(column + 2, row, "◄", "accent")

    def pacman(self, pacman: Pacman) -> None:
        art = art_for(self.profile)
        if pacman.caught:
            self._outline(pacman.place, art.burst, "pacman")
            return
        if pacman.mouth >= GAPING:
            gone = (pacman.mouth - GAPING) / (0.9 - GAPING)
            picture = art.dying[min(int(gone * len(art.dying)), len(art.dying) - 1)]
        else:
            picture = art.bites[pacman.heading][pacman.mouth >= WIDE] if pacman.mouth else art.shut
        if self.profile.ascii_only and self.profile.colours == "none":
            self._outline(pacman.place, picture, "pacman")
        else:
            ink = "black" if self.profile.ascii_only else ""
            self._figure(pacman.place, _strokes(picture, BODY, BODY, ink))

    def ghost(self, ghost: Ghost) -> None:
        art, (left, right), ink = art_for(self.profile), ghost.tones, "white"
        face = EYES[None if ghost.mood == "lifted" else ghost.step]
        badge = str(min(len(ghost.hides) + 1, 9)) if ghost.hides else ""
        if ghost.mood == "eyes":
            self._outline(ghost.place, "|" + face.replace("█", " "), "bright")
            return
        if not self.profile.washes:
            badge, ink = badge or left[0], "black"
        if ghost.mood == "flashing":
            face, left, right, ink = "•!•", "bright", "bright", "red"
        elif ghost.mood == "frightened":
            face, left, right, ink = "•~•", "frightened", "frightened", "white"
        elif badge:
            face = face.replace("█", badge)
        skirt = art.skirts[1 + ghost.wave if ghost.step else 0]
        picture = f"{art.dome}|{face}|{VAPOUR if ghost.mood == 'lifted' else skirt}"
        if ghost.mood in ("frightened", "flashing") and self.profile.colours == "none":
            self._outline(ghost.place, art.hollow.format(face), "text")
        else:
            self._figure(ghost.place, _strokes(picture, left, right, ink))

    def step(self, ghost: Ghost) -> None:
        """An arrow before the ghost, unless its eyes are such arrows."""
        if ghost.step is None or ghost.mood in ("eyes", "lifted"):
            return
        arrow, (column, row) = ARROWS[ghost.step], self.viewport.cell(*ghost.place)
        if any(self.canvas.at(column + dx, row)[0] == arrow for dx in (-1, 1)):
            return
        dx, dy = ghost.step.value
        cell = column + self.viewport.scale.across * dx, row + 2 * dy
        if cell not in self.kept:
            tone = ghost_tone(ghost.number) if ghost.mood == "deadly" else "bright"
            self.canvas.write(*cell, arrow, tone)
