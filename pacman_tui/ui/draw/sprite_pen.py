"""Figures made of half-block pixels."""

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.names import ARROWS, ghost_tone
from pacman_tui.ui.draw import sprites
from pacman_tui.ui.draw.canvas import Sprite
from pacman_tui.ui.draw.figures import GAPING, Ghost, Pacman, Place
from pacman_tui.ui.draw.font import placard
from pacman_tui.ui.draw.palette import GROUNDS
from pacman_tui.ui.draw.pen import GAP, Pen, Weight


class SpritePen(Pen):
    """A pen whose figures are as wide as a corridor."""

    @property
    def _size(self) -> int:
        return 2 * self.viewport.scale.across - 1

    def _stamp(self, place: Place, sprite: Sprite) -> None:
        self.canvas.stamp(*self.viewport.point(*place), sprite)

    def energizer(self, tile: Tile, lit: bool) -> None:
        self._stamp(tile, sprites.disc(3 if self._size < 7 else 5, "dot" if lit else "dot-dim"))

    def fruit(self, tile: Tile, level: int) -> None:
        self._stamp(tile, sprites.fruit(level))

    def frame(self, place: Place, tone: str, weight: Weight) -> None:
        reach = self.viewport.scale.across
        arm = {"thin": 1, "heavy": reach // 2, "shut": reach}[weight]
        self._stamp(place, sprites.corners(reach, arm, tone))

    def trail(self, tile: Tile, way: Direction, tone: str, food: bool) -> None:
        dx, dy = way.value
        self.canvas.write(
            *self.viewport.cell(tile[0] + dx / 2, tile[1] + dy / 2), ARROWS[way], tone
        )

    def path(self, tile: Tile, ways: set[Direction]) -> None:
        """The centre is left for the tile's dot."""
        arm = range(1, self.viewport.scale.across // 2 + 1)
        steps = (way.value for way in ways or Direction)
        self._stamp(tile, tuple((dx * on, dy * on, "path") for dx, dy in steps for on in arm))

    def post(self, tile: Tile, tone: str) -> None:
        self._stamp(tile, sprites.cross(self._size // 2 - 1, tone))

    def pointer(self, tile: Tile, way: Direction, tone: str) -> None:
        self._stamp(tile, sprites.arrow(way, 2 if self._size > 5 else 1, tone))

    def gap(self, tile: Tile, tone: str, last: bool, covered: bool) -> None:
        """The word lies over the skirt of a ghost who is still there."""
        self.frame(tile, tone, "heavy")
        column, row = self.viewport.cell(tile[0], tile[1] + 0.5 if covered else tile[1])
        word = f"!{GAP}!" if last else f" {GAP} "
        self.canvas.centre(column, row, word.center(self._size), "background", tone)

    def cursor(self, tile: Tile) -> None:
        self.frame(tile, "accent", "thin")

    def pacman(self, pacman: Pacman) -> None:
        if pacman.caught:
            around = 2 * (pacman.mouth < GAPING)  # clear of the ghost that is still on him
            self._stamp(pacman.place, sprites.burst(self._size // 2 + around))
        else:
            mouth = round(pacman.mouth, 2)
            self._stamp(pacman.place, sprites.pacman(self._size, pacman.heading, mouth))

    def ghost(self, ghost: Ghost) -> None:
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
            picture += sprites.scared_face(size, face)
        self._stamp(ghost.place, picture)
        badge = str(len(ghost.hides) + 1) if ghost.hides else "" if self.profile.washes else tone[0]
        if badge and ghost.mood == "deadly":
            x, y = self.viewport.point(*ghost.place)
            self.canvas.centre(x, (y + size // 2 - 1) // 2, badge, "background", tone)

    def banner(self, row: int, text: str, tone: str) -> None:
        picture = placard(text, tone)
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
