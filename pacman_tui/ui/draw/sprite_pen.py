"""Figures made of half-block pixels."""

from pacman_tui.maze.board import Tile
from pacman_tui.modes.names import ARROWS, ghost_tone
from pacman_tui.ui.draw import sprites
from pacman_tui.ui.draw.canvas import Sprite
from pacman_tui.ui.draw.figures import GAPING, Ghost, Pacman, Place
from pacman_tui.ui.draw.font import placard
from pacman_tui.ui.draw.palette import GROUNDS
from pacman_tui.ui.draw.pen import GUARD, Pen


class SpritePen(Pen):
    """A pen whose figures are as wide as a corridor."""

    @property
    def _size(self) -> int:
        return 2 * self.viewport.scale.across - 1

    def _stamp(self, place: Place, sprite: Sprite) -> None:
        self.canvas.stamp(*self.viewport.point(*place), sprite)

    def energizer(self, tile: Tile, lit: bool) -> None:
        tone = "dot" if lit else "dot-dim"
        if self._size == 3:
            self.text(tile, "●", tone)
        else:
            self._stamp(tile, sprites.disc(3 if self._size < 7 else 5, tone))

    def fruit(self, tile: Tile, level: int) -> None:
        self._stamp(tile, sprites.fruit(level, small=self._size == 3))

    def landing(self, tile: Tile, tone: str) -> None:
        if self._size == 3:
            super().landing(tile, tone)
        else:
            self._stamp(tile, sprites.ring(min(self._size, 7), tone))

    def cursor(self, tile: Tile) -> None:
        self._stamp(tile, sprites.corners(self._size // 2 + 1, "accent"))

    def pacman(self, pacman: Pacman) -> None:
        if pacman.caught:
            around = 2 * (pacman.mouth < GAPING)  # clear of the ghost that is still on him
            self._stamp(pacman.place, sprites.burst(self._size // 2 + around))
        else:
            mouth = round(pacman.mouth, 2)
            self._stamp(pacman.place, sprites.pacman(self._size, pacman.heading, mouth))

    def ghost(self, ghost: Ghost, label: str) -> None:
        size, (tone, right) = self._size, ghost.tones
        if ghost.mood == "eyes":
            picture = sprites.eyes(size, ghost.step, "silver" if self.profile.light else "white")
        elif ghost.mood == "lifted":
            picture = sprites.outline(size, tone)
        elif ghost.mood == "deadly":
            picture = sprites.body(size, tone, ghost.wave, right) + sprites.eyes(size, ghost.step)
        else:
            face, body = ("red", "bright") if ghost.mood == "flashing" else ("white", "frightened")
            picture = sprites.body(size, body, ghost.wave)
            picture += sprites.scared_face(size, face) if size > 3 else ()
        self._stamp(ghost.place, picture)
        if size == 3 and ghost.mood in ("frightened", "flashing"):
            self.text(ghost.place, "~", face, body)
        if ghost.mood != "deadly":
            return
        x, y = self.viewport.point(*ghost.place)
        row = (y + size // 2 - 1) // 2
        badge = str(len(ghost.hides) + 1) if ghost.hides else ""
        badge = label or (GUARD if ghost.guard else badge or tone[0] * (not self.profile.washes))
        if ghost.guard and size > 3:
            self.canvas.centre(x, row, f" {badge} " if size > 5 else badge, "background", "bag")
        elif badge:
            if size == 3:
                self._stamp(ghost.place, sprites.body(size, tone, False, right))
            self.canvas.centre(x, y // 2 if size == 3 else row, badge, "background", tone)

    def banner(self, row: int, text: str, tone: str) -> None:
        picture = placard(text, tone) if self._size > 3 else None
        if picture is None or 2 * picture[-1][0] >= self.viewport.columns:
            super().banner(row, text, tone)
        else:
            self.canvas.stamp((self.viewport.columns - 1) // 2, 2 * row, picture)

    def step(self, ghost: Ghost) -> None:
        if ghost.step is None or ghost.mood in ("eyes", "lifted"):
            return
        (x, y), (dx, dy) = self.viewport.point(*ghost.place), ghost.step.value
        reach = self._size // 2
        row = (y + dy * (reach + 2)) // 2
        tone = ghost_tone(ghost.number) if ghost.mood == "deadly" else "bright"
        column = x + dx * (reach + 1)
        _, upper, lower = self.canvas.at(column, row)
        if upper == lower and upper not in GROUNDS:  # on a neighbour: leave no hole in it
            self.canvas.write(column, row, ARROWS[ghost.step], "black", upper)
        else:
            self.canvas.write(column, row, ARROWS[ghost.step], tone)
