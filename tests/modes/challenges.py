"""Plays the campaign, the daily and the ladder by keys, through a `FakeHost`."""

import shutil
from functools import cache
from pathlib import Path

from pacman_tui.directories import user_directory
from pacman_tui.game.scoring import round_seconds
from pacman_tui.modes.preparation import Requirements, ready_board
from tests.modes.host import FakeHost

RELEASED = Path(__file__).parents[1] / "data" / "stored" / "b99ed6b"


@cache
def _ready(spec):
    return ready_board(spec, Requirements())


def hosted(options, *specs):
    """A host that has these boards already, so that each is made once for all the tests."""
    return FakeHost(options, boards=map(_ready, specs))


def use_released_files():
    shutil.copytree(RELEASED, user_directory("data").parent, dirs_exist_ok=True)


def play_round(host, ways):
    """Press an arrow for each of this round's steps, and Space to stand for the rest of it."""
    mode, game = host.mode, host.mode.game
    settings, number = game.settings, game.state.round
    tick = 0.3 if game.dash else round_seconds(settings.speed) / settings.speed / 4

    def under_way():
        return game.state.round == number and game.phase in ("waiting", "ready", "playing")

    def press(key):
        host.clock += 3 if game.dash else 0  # so that no key is taken for a held one
        mode.handle(key)

    for way in ways:
        here = game.state.pacman
        if under_way():
            press("shift+" * bool(game.dash) + way.name.lower())
        while under_way() and game.state.pacman == here:
            host.advance(tick, tick)
    while under_way():
        press("space")
        host.advance(tick, tick)


def wait_out_pauses(host):
    """Let the animations pass, until the next life begins or the game is over."""
    while host.mode.game.phase in ("death", "missed", "clear"):
        host.advance(0.5, 0.5)


def play_as(host, bot):
    """Play a game to its end with the keys that a bot's moves take."""
    game = host.mode.game
    while not host.mode.over:
        tiles = [game.state.pacman, *bot(game.match.view)]
        play_round(host, map(game.facts.board.direction, tiles, tiles[1:]))
        wait_out_pauses(host)


def stand_still(host):
    play_as(host, lambda _: [])
