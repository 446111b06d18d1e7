"""Random keys, clicks, resizes and pauses, aimed at one mode."""

import random
import string
from contextlib import chdir
from tempfile import TemporaryDirectory

from textual import events

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes import options
from pacman_tui.modes.options import PlayOptions
from tests.ui.harness import driving

MODES = (
    "play",
    "campaign",
    "daily",
    "ladder",
    "watch",
    "duel",
    "learn",
    "puzzle",
    "replay",
    "edit",
    "title",
)
_COMMON = ("up", "down", "left", "right", "space", "space", "enter", "enter")
_RARE = (
    *(key for key in string.ascii_lowercase if key != "q"),
    *"0159+-[]<>?AWé",
    *("escape", "tab", "shift+tab", "backspace", "home", "end", "pageup", "pagedown", "shift+up"),
)
_BOARDS = (BoardSpec(seed=3, style="braid", size=(4, 3)), BoardSpec(maze="ring"))
_SIZES = ((80, 24), (80, 24), (40, 12), (61, 15), (120, 40), (200, 60), (1, 1), (300, 2))


def rattle(mode, actions, seed, keys=_RARE):
    """Gives the names of the screens that were met. Any exception in the app is raised."""
    dice = random.Random(f"{mode} {seed}")
    spec, met = _BOARDS[seed % len(_BOARDS)], set()
    kind = getattr(options, f"{mode.title()}Options")
    request = kind.of({"spec": spec, "left": PlayOptions(spec)})
    if mode == "replay":
        with driving(PlayOptions(spec, ghosts=3)) as game:
            game.press("left")
            game.advance(15, step=0.1)
    with (
        TemporaryDirectory() as folder,
        chdir(folder),  # the editor saves files
        driving(request, ascii_only=seed % 3 == 2) as game,
    ):
        for _ in range(actions):
            roll = dice.random()
            if roll < 0.04:
                anything = dice.randint(1, 130), dice.randint(1, 45)
                game.resize(*dice.choice((*_SIZES, anything)))
            elif roll < 0.05:
                game.call(game.app.post_message, events.AppBlur())
            elif roll < 0.06:
                width, height = game.app.size
                _click(game, dice.randrange(width), dice.randrange(max(height - 1, 1)))
            elif roll < 0.2:
                game.advance(dice.choice((0.1, 0.5, 3)), step=0.1)
                game.settle()
            else:
                game.press(dice.choice(_COMMON if roll < 0.65 else keys))
            met.add(type(game.screen).__name__)
            if "TooSmall" in type(game.screen).__name__ and dice.random() < 0.4:
                game.resize(80, 24)
            if game.app.options.mode != mode and dice.random() < 0.3:
                game.call(game.app.open, request)
        assert game.app.return_code is None, game.app.refusal
    return met


def _click(game, x, y):
    for kind in (events.MouseDown, events.MouseUp):
        game.call(game.app.post_message, kind(None, x, y, 0, 0, 1, False, False, False))
