"""Record the pictures in docs/pictures from the real game.

Run `python -m docs.record_pictures` from the top of the checkout. It needs the `test` and
`pictures` extras, and the font DejaVu Sans Mono. The app is driven by keys, on a clock that this
script moves, and each cell of its screen is painted as a terminal would paint it.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count, islice
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import PlayOptions, WatchOptions
from pacman_tui.modes.watch.frames import Frame
from tests.benchmarks.model_player import ModelPlayer
from tests.ui.harness import Game, driving
from tests.ui.snapshots import screen_strips

PICTURES = Path(__file__).parent / "pictures"
WINDOW, STILLS = (126, 45), (104, 35)
SEED, FOUR, FIVE, FOUR_FRAMES = 7, 9, 2, 230
"""The board, the model player's seeds against each team, and the length of the first game."""
CLASSIC = BoardSpec(maze="classic")
WIDTH, HEIGHT, FONT_SIZE = 8, 16, 13
TICK = 1 / 16
"""Half a step of Pac-Man's."""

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
        draw.text((0, HEIGHT - 4), character, ink, font, anchor="ls")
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


def step_until(game: Game, wanted: Callable[[Frame], object]) -> None:
    game.press("p")
    while not wanted(game.screen.playback.playhead.timeline.frame):
        assert game.screen.moving(), "the game ended before the moment came"
        game.press("right")
        game.advance(5, step=0.1)


def save_still(game: Game, name: str) -> None:
    photograph(game).save(PICTURES / name, optimize=True)


def steer(game: Game, seed: int) -> Iterator[None]:
    """Has the model player press the keys, a frame at a time. He keeps off the energizers."""
    session = game.screen.game
    model = ModelPlayer(session.facts.board, session.settings.speed, 2 * TICK, seed, True)
    board = session.facts.board
    corners = board.distances(board.energizers, limit=5)
    for frame in count():
        seen = replace(
            session.state, dots=session.state.dots.difference(corners), energizers=frozenset()
        )
        if frame % 2 == 0 and (key := model.key(seen, session.match.intent)):
            game.press(key.name.lower())
        game.advance(TICK, step=TICK)
        yield


def record_net() -> None:
    """Four ghosts walk the tree and Pac-Man slips out. Then five leave no gap."""
    with driving(PlayOptions(BoardSpec(seed=SEED)), size=WINDOW) as game:
        images = [photograph(game)] * 12
        images += [photograph(game) for _ in islice(steer(game, FOUR), FOUR_FRAMES)]
        game.press("p", "+", "g")  # the other goal has no energizers
        images += [photograph(game)] * 20
        for _ in steer(game, FIVE):
            images.append(photograph(game))
            if game.screen.game.phase == "death" and game.screen.game.progress > 0.5:
                break
    # With one palette for all frames, each stores only the pixels that changed.
    samples = images[:: len(images) // 8]
    sheet = Image.new("RGB", (images[0].width, images[0].height * len(samples)))
    for index, image in enumerate(samples):
        sheet.paste(image, (0, index * image.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [60] * len(rest) + [2500]
    first.save(PICTURES / "net.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def record_stills() -> None:
    with driving(WatchOptions(CLASSIC, rules="flying"), size=STILLS) as game:
        step_until(game, lambda frame: frame.before.round == 2)
        save_still(game, "bag.png")
    with driving(WatchOptions(CLASSIC, ghosts=4), size=STILLS) as game:
        step_until(game, lambda frame: frame.before.round == 6)
        save_still(game, "zones.png")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["PACMAN_TUI_HOME"] = home
        record_stills()
        record_net()
    for path in sorted(PICTURES.iterdir()):
        print(f"{path.name}: {path.stat().st_size / 1000:,.0f} kB")


if __name__ == "__main__":
    main()
