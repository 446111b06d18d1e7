import shlex
from math import inf

import pytest

from pacman_tui.cli import main
from pacman_tui.game.settings import SPEED
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import HUNTER, Setup, resolve
from pacman_tui.modes.options import WatchOptions
from pacman_tui.modes.title.choices import MODES, Choices
from pacman_tui.players.roster import hunter_class, pacman_class
from pacman_tui.storage.last_settings import LastSettings
from pacman_tui.treewidth.bounds import Bounds


@pytest.mark.parametrize(
    ("asked", "ghosts", "speed", "pacman"),
    [
        ({}, 5, SPEED, "evader"),
        ({}, 4, inf, "perfect"),
        ({"speed": 2}, 4, 2, "evader"),
        ({"speed": inf}, 5, inf, "perfect"),
        ({"rules": "flying"}, 5, inf, "perfect"),
        ({"pacman": "perfect"}, 5, inf, "perfect"),
        ({"pacman": "tour"}, 4, SPEED, "tour"),
        ({"hunter": "chase"}, 4, inf, "perfect"),
        ({"hunter": "arcade"}, 4, 76 / 71, "evader"),
        ({"hunter": "optimal"}, 2, SPEED, "evader"),
    ],
)
def test_defaults(asked, ghosts, speed, pacman):
    setup = resolve(WatchOptions(ghosts=ghosts, **asked), Bounds(5, 5), haven=ghosts < 5)
    assert (setup.speed, setup.pacman, setup.caveat) == (speed, pacman, "")


@pytest.mark.parametrize(
    ("speed", "ghosts", "reason"),
    [(inf, 6, "too costly"), (inf, 8, "No haven"), (3, 6, "No escape")],
)
def test_a_heuristic_is_never_called_perfect(speed, ghosts, reason):
    request = WatchOptions(ghosts=ghosts, speed=speed, pacman="perfect")
    setup = resolve(request, Bounds(7, 9), haven=False)
    assert setup.pacman == "evader" and reason in setup.caveat


def test_the_default_players_declare_nothing_that_resolve_skips():
    assert hunter_class(HUNTER).own_speed is None and not hunter_class(HUNTER).needs_table
    assert not any(pacman_class(name).needs_table for name in (Setup.pacman, "perfect"))


def every_choice(mode, threshold):
    """Every row at every value that its arrows reach, with teams around the threshold."""
    found = [Choices.of(mode, {"spec": BoardSpec(maze="four-pillars")})]
    for row in MODES[mode][4:]:
        for choices in list(found):
            if row == "ghosts":
                found += [choices.set(row, ghosts) for ghosts in (2, 3)]
                continue
            turned = choices.turned(row, 1, threshold)
            while turned.value(row) != choices.value(row):
                found.append(turned)
                turned = turned.turned(row, 1, threshold)
    return found


@pytest.mark.parametrize("mode", ["play", "watch", "duel", "ladder"])
def test_the_preview_and_the_game_agree_for_every_choice(mode, monkeypatch):
    """The game is the one that the shown command starts, and the stored choices bring back."""
    launched, threshold = [], Bounds(3, 3)
    module = "challenges" if mode == "ladder" else "games"
    monkeypatch.setattr(f"pacman_tui.cli.{module}.launch", lambda asked, _: launched.append(asked))
    for choices in every_choice(mode, threshold):
        options = choices.options()
        if len(options.given()) <= 4 or mode != "watch":  # parsing is slow: any three of five flags
            main(shlex.split(options.command())[1:])
            options = launched.pop()
        game = resolve(options, threshold)
        assert game == choices.setup(threshold)
        assert (
            Choices.of(mode, LastSettings.of(options.mode, options.given()).choices()).options()
            == options
        )
        assert game.settings().ghosts == resolve(options).needs.team(threshold)
        for row in MODES[mode][4:]:
            explained = row == "pacman" and game.caveat
            assert explained or choices.value(row) in (None, getattr(game, row))
