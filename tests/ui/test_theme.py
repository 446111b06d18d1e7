from itertools import combinations

import pytest
from rich.color import ColorSystem

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import PlayOptions, TitleOptions
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.widgets.text import Bar
from tests.ui.harness import driving
from tests.ui.snapshots import screen_strips


@pytest.mark.parametrize(
    ("environ", "profile"),
    [
        ({"COLORTERM": "truecolor"}, TerminalProfile()),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, TerminalProfile(colours="256")),
        ({"TERM": "linux"}, TerminalProfile(colours="16")),
        ({"TERM": "screen", "COLORTERM": "truecolor", "STY": "1"}, TerminalProfile(colours="16")),
        ({"COLORTERM": "24bit", "NO_COLOR": "1"}, TerminalProfile(colours="none")),
        ({"COLORFGBG": "0;default;15"}, TerminalProfile(colours="16", light=True)),
        ({"COLORFGBG": "0;15", "PACMAN_TUI_THEME": "dark"}, TerminalProfile(colours="16")),
        ({"PACMAN_TUI_THEME": "Light"}, TerminalProfile(colours="16", light=True)),
    ],
)
def test_the_profile_is_read_from_the_environment(environ, profile, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    assert TerminalProfile.detect(False, environ) == profile


def luminance(colour):
    red, green, blue = (((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour.get_truecolor())
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize("light", [False, True])
def test_text_and_ghosts_stand_out_from_the_background(light):
    profile = TerminalProfile(light=light)
    tones = "text muted accent good bad warn pacman wall dot red pink cyan orange green violet"
    for tone in tones.split():
        low, high = sorted(luminance(profile.colour(name)) for name in (tone, "background"))
        assert high / low >= 3, tone


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("colours", ["256", "16"])
def test_pacman_and_the_first_ghosts_never_share_a_colour(colours, light):
    profile = TerminalProfile(colours=colours, light=light)
    tones = ("pacman-body", "frightened", "red", "pink", "cyan", "orange", "gap", "violet")
    assert all(profile.colour(a) != profile.colour(b) for a, b in combinations(tones, 2))


def segments_of(profile, keys=("x", "question_mark")):
    """Of the title, and then of a dialog over it."""
    with driving(
        TitleOptions(PlayOptions(BoardSpec(maze="ring"))), size=(120, 40), profile=profile
    ) as game:
        game.call(game.screen.query_one(Bar).show, "Café 迷路 → gone…")
        found = []
        for key in keys:
            game.press(key)
            game.settle()
            found += [segment for strip in game.call(screen_strips, game.app) for segment in strip]
        return found


def test_with_ascii_every_cell_is_ascii():
    assert all(segment.text.isascii() for segment in segments_of(TerminalProfile(ascii_only=True)))


def test_without_colour_no_cell_has_one():
    styles = {segment.style for segment in segments_of(TerminalProfile(colours="none"))} - {None}
    assert all(c is None or c.is_default for style in styles for c in (style.color, style.bgcolor))
    assert any(style.reverse for style in styles)


def test_at_16_colours_no_text_is_lost_in_its_background():
    for text, style, _ in segments_of(TerminalProfile(colours="16"), keys="x"):
        if text.strip(" █▄") and style.color and style.bgcolor:
            ink, paper = (c.downgrade(ColorSystem.STANDARD) for c in (style.color, style.bgcolor))
            assert ink.number != paper.number, text
