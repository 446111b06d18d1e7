"""Record the pictures in docs/pictures from the real game.

Run `python -m docs.record_pictures` from the top of the checkout. It needs the `test` and
`pictures` extras, and the font DejaVu Sans Mono. The app is driven by keys, on a clock that this
script moves, and each cell of its screen is painted as a terminal would paint it.
"""

import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import LearnOptions, PlayOptions, WatchOptions
from pacman_tui.modes.scene import Scene
from tests.ui.harness import Game, driving
from tests.ui.snapshots import screen_strips

PICTURES = Path(__file__).parent / "pictures"
SMALL, LARGE = (80, 24), (104, 35)
BOARD = BoardSpec(seed=7)
WIDTH, HEIGHT, FONT_SIZE = 10, 20, 16
TICK, LONGEST = 0.06, 40
"""The seconds of one frame, and the most that a game is followed for."""

Colour = tuple[int, int, int]

# Lines and blocks are drawn as boxes, so that they meet those of the next cell.
_X, _Y = WIDTH // 2, HEIGHT // 2
_ARMS = {
    "│└┘├┤┴┼": (_X, 0, _X, _Y),
    "│┌┐├┤┬┼": (_X, _Y, _X, HEIGHT),
    "─┐┘┤┬┴┼": (0, _Y, _X, _Y),
    "─┌└├┬┴┼": (_X, _Y, WIDTH, _Y),
    "▀█": (0, 0, WIDTH, _Y - 1),
    "▄█": (0, _Y, WIDTH, HEIGHT),
    "▌": (0, 0, _X - 1, HEIGHT),
    "▐": (_X, 0, WIDTH, HEIGHT),
}


@cache
def cell(character: str, ink: Colour, paper: Colour, bold: bool) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    draw = ImageDraw.Draw(image)
    boxes = [box for characters, box in _ARMS.items() if character in characters]
    for box in boxes:
        draw.rectangle(box, ink)
    if not boxes:
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", FONT_SIZE)
        draw.text((0, HEIGHT - 5), character, ink, font, anchor="ls")
    return image


def photograph(game: Game) -> Image.Image:
    game.settle()
    columns, rows = game.app.size
    image = Image.new("RGB", (columns * WIDTH, rows * HEIGHT))
    for row, strip in enumerate(game.call(screen_strips, game.app)):
        cells = [(character, style) for text, style, _ in strip for character in text]
        for column, (character, style) in enumerate(cells):
            ink = style.color.get_truecolor() if style.color else (255, 255, 255)
            paper = style.bgcolor.get_truecolor(foreground=False) if style.bgcolor else (0, 0, 0)
            image.paste(
                cell(character, ink, paper, bool(style.bold)), (column * WIDTH, row * HEIGHT)
            )
    return image


def save_still(game: Game, name: str, wanted: Callable[[Scene], object]) -> None:
    """Play on until the board shows what is wanted."""
    while not wanted(game.mode.scenes()[0]):
        assert game.now < LONGEST, f"the moment for {name} never came"
        game.advance(TICK, step=TICK)
    photograph(game).save(PICTURES / name, optimize=True)


def record_comparison() -> None:
    """One net closes, and Pac-Man slips the other. It ends soon after the capture."""
    with driving(WatchOptions(compare=True), size=SMALL) as game:
        images, end = [photograph(game)], LONGEST
        while game.now < end:
            game.advance(TICK, step=TICK)
            images.append(photograph(game))
            if game.mode.scenes()[0].state.caught:
                end = min(end, game.now + 1)
    # With one palette for all frames, each stores only the pixels that changed.
    samples = [*images[:: len(images) // 8], images[-1]]
    sheet = Image.new("RGB", (images[0].width, images[0].height * len(samples)))
    for index, image in enumerate(samples):
        sheet.paste(image, (0, index * image.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [1500, *[round(TICK * 1000)] * (len(rest) - 1), 3000]
    path = PICTURES / "compare.gif"
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def closing_in(scene: Scene) -> bool:
    intent = scene.overlay.intent
    return bool(intent and intent.territory and len(intent.territory) < len(scene.board.tiles) / 2)


def record_stills() -> None:
    with driving(PlayOptions(BOARD), size=SMALL) as game:
        game.press("left")
        save_still(game, "play.png", lambda it: it.overlay.gap and it.overlay.gap.seconds)
    with driving(WatchOptions(BOARD), size=LARGE) as game:
        save_still(game, "bag.png", closing_in)
    with driving(LearnOptions(step=13), size=SMALL) as game:
        save_still(game, "zones.png", lambda it: it.overlay.zones)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["PACMAN_TUI_HOME"] = home
        record_stills()
        record_comparison()
    for path in sorted(PICTURES.iterdir()):
        print(f"{path.name}: {path.stat().st_size / 1000:,.0f} kB")


if __name__ == "__main__":
    main()
