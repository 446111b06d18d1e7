"""Figures made of half-block pixels."""

from pacman_tui.maze.board import Tile
from pacman_tui.ui.draw import sprites
from pacman_tui.ui.draw.canvas import Sprite
from pacman_tui.ui.draw.figures import ARROWS, Ghost, Pacman, Place
from pacman_tui.ui.draw.palette import ghost_tone
from pacman_tui.ui.draw.pen import Pen


class SpritePen(Pen):
    """Figures are as wide as a corridor, or leave a pixel each side of a wide one."""

    @property
    def _size(self) -> int:
        return {3: 5, 4: 7, 5: 7, 6: 9}[self.viewport.scale.across]

    def _stamp(self, place: Place, sprite: Sprite) -> None:
        self.canvas.stamp(*self.viewport.point(*place), sprite)

    def energizer(self, tile: Tile, lit: bool) -> None:
        self._stamp(tile, sprites.disc(3 if self._size < 9 else 5, "dot" if lit else "dot-far"))

    def fruit(self, tile: Tile, level: int) -> None:
        self._stamp(tile, sprites.fruit(level))

    def crumb(self, tile: Tile, tone: str) -> None:
        self._stamp(tile, ((0, 0, tone),))

    def frame(self, tile: Tile, tone: str, ends: str) -> None:
        self._stamp(tile, sprites.frame(self.viewport.scale.across - 1, tone, ends))

    def pacman(self, pacman: Pacman) -> None:
        if pacman.caught:
            self._stamp(pacman.place, sprites.burst(self._size // 2 + 1 + (pacman.mouth < 1)))
        else:
            mouth = round(pacman.mouth * (1.25 if pacman.mouth > 0.4 else 1), 2)
            self._stamp(pacman.place, sprites.pacman(self._size, pacman.heading, mouth))

    def ghost(self, ghost: Ghost, label: str) -> None:
        size, tone = self._size, ghost_tone(ghost.number)
        if ghost.guard:
            reach = size // 2 + 1
            self._stamp(ghost.place, sprites.frame(reach, "bag", "[]"))
        if ghost.mood == "eyes":
            picture = sprites.eyes(size, ghost.step, "silver" if self.look.light else "white")
        elif ghost.mood == "lifted":
            picture = sprites.outline(size, tone)
        elif ghost.mood == "deadly":
            picture = sprites.body(size, tone, ghost.wave) + sprites.eyes(size, ghost.step)
        else:
            face, body = ("red", "bright") if ghost.mood == "flashing" else ("white", "frightened")
            picture = sprites.body(size, body, ghost.wave) + sprites.scared_face(size, face)
        self._stamp(ghost.place, picture)
        badge = label or ("" if self.look.washes else tone[0])
        if badge and ghost.mood == "deadly":
            x, y = self.viewport.point(*ghost.place)
            self.canvas.centre(x, (y + size // 2) // 2, badge, "background", tone)

    def step(self, ghost: Ghost) -> None:
        if ghost.step is None or ghost.mood in ("eyes", "lifted"):
            return
        (x, y), (dx, dy) = self.viewport.point(*ghost.place), ghost.step.value
        reach = self._size // 2
        row = (y + dy * (reach + 2)) // 2
        tone = ghost_tone(ghost.number) if ghost.mood == "deadly" else "bright"
        self.canvas.write(x + dx * (reach + 1), row, ARROWS[ghost.step], tone)
