"""Scenes and pictures for the drawing tests."""

from dataclasses import replace
from functools import cache

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.scene import scene_of
from pacman_tui.ui.draw.canvas import PIXELS, segments
from pacman_tui.ui.draw.painter import Painter
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import GLYPHS, LARGE_GLYPHS, SPRITES

BOARD = BoardSpec(maze="classic-small").load().board
CROSSING = 5, 3
"""A junction with all four ways open."""

COLOUR, SIXTEEN, PLAIN = (
    TerminalProfile(),
    TerminalProfile(colours="16"),
    TerminalProfile(colours="none"),
)
DRAWINGS = [
    *((COLOUR, scale) for scale in (GLYPHS, *SPRITES)),
    (TerminalProfile(colours="256", light=True), GLYPHS),
    (SIXTEEN, GLYPHS),
    (SIXTEEN, SPRITES[-1]),
    (PLAIN, GLYPHS),
    (PLAIN, LARGE_GLYPHS),
    (TerminalProfile(ascii_only=True), GLYPHS),
]


def scene_with(ghosts, announced=None, *, rules="walking", board=BOARD, state=None, **fields):
    engine = Engine(board, Settings(len(ghosts), rules, goal="clear"))
    start = engine.announce(engine.start(ghosts=ghosts), announced or ghosts)
    return scene_of(engine, replace(start, **state or {}), **fields)


class Picture:
    def __init__(self, scene, profile=COLOUR, scale=GLYPHS, size=None):
        painter = Painter(profile)
        self.profile = profile
        self.rows = painter.paint(scene, *size or scale.room(scene.board), scale)
        self.viewport = painter.viewport

    @property
    def text(self):
        return "\n".join("".join(s.text for s in segments(row, self.profile)) for row in self.rows)

    @property
    def colourless(self):
        """All that is left for an eye that sees no hue: characters, and light against dark."""

        @cache
        def brightness(colour):
            return round(sum(colour.get_truecolor()) / 96) if colour else None

        return [
            (character, style.reverse, style.bold, *map(brightness, (style.color, style.bgcolor)))
            for row in self.rows
            for text, style, _ in segments(row, self.profile)
            for character in text
        ]

    def at(self, tile):
        column, row = self.viewport.cell(*tile)
        return self.rows[row][column]

    def points(self, tone):
        """The points that are filled with a tone."""
        per_row = self.viewport.scale.points_a_row
        found = []
        for y, row in enumerate(self.rows):
            for x, (character, upper, lower) in enumerate(row):
                halves = (upper, lower) if character == PIXELS else (lower,) * per_row
                found += [(x, y * per_row + i) for i, half in enumerate(halves) if half == tone]
        return found
