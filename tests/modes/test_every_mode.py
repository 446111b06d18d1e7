"""What holds for every mode, whatever keys are pressed."""

import datetime
import random
import subprocess
import sys

import pytest

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes import options
from pacman_tui.storage.recording_file import read_recording
from pacman_tui.storage.scores import ScoreKey
from tests.modes.host import FakeHost
from tests.storage.recordings import last_game_path

PILLARS = BoardSpec(maze="four-pillars")
STEERED = {
    "play": options.PlayOptions(PILLARS),
    "play against enough": options.PlayOptions(PILLARS, 4),
    "dash": options.PlayOptions(PILLARS, speed=float("inf")),
    "campaign": options.CampaignOptions(1),
    "daily": options.DailyOptions(datetime.date(1980, 5, 22)),
    "ladder": options.LadderOptions(start=2),
    "ladder on a board": options.LadderOptions(PILLARS, "realtime"),
}
OTHERS = {
    "title": options.TitleOptions(options.PlayOptions(PILLARS)),
    "map": options.CampaignOptions(),
    "watch": options.WatchOptions(PILLARS),
    "duel": options.DuelOptions(PILLARS),
    "duel rungs": options.LadderOptions(PILLARS, "duel"),
    "puzzle": options.PuzzleOptions(PILLARS),
    "learn": options.LearnOptions(),
}
STEERING = ("up", "down", "left", "right", "space")
RARE = (*"qrpvto+-y", "enter", "enter", "escape", "tab")


def random_keys(host, dice, presses=150):
    """Yields before each key, and each stretch of time. The window closes at the end."""
    for _ in range(presses):
        if host.closed:
            return
        yield
        if dice.random() < 0.4:
            host.advance(dice.choice((0.1, 0.4, 4)), step=0.1)
        else:
            host.press(dice.choice(STEERING if dice.random() < 0.7 and not host.question else RARE))
    yield
    host.close()


def assert_stored(host, mode, game):
    """The recording is whole, and the mode has kept the game's result where it keeps those."""
    state, stored = game.state, read_recording(last_game_path()).levels[-1]
    moves, played = [it.steps for it in stored.rounds], [it.steps for it in game.match.rounds]
    assert played in (moves, [*moves, ()]), "only a round that has not begun may be left out"
    assert (stored.end.score, stored.end.dots) == (state.score, state.dots)
    if isinstance(mode.options, options.PlayOptions) and mode.remembered and state.score:
        key = ScoreKey.of(game.facts.board, game.hunter, game.settings)
        table = [score.points for score in host.storage.high_scores(key)]
        assert state.score in table or (len(table) == 10 and state.score <= table[-1])
    if hasattr(mode, "date") and state.score:
        assert any(day.points >= state.score for day in host.storage.daily_results().values())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", STEERED)
def test_a_game_is_stored_whole_however_it_ends(name, seed):
    host, dice = FakeHost(STEERED[name]), random.Random(f"{name} {seed}")
    host.press("space")
    mode, game, checked = host.mode, None, 0
    for _ in random_keys(host, dice, dice.randint(20, 250)):
        if game is not None and (mode.game is not game or mode.over):
            assert_stored(host, mode, game)
            game, checked = None, checked + 1
        game = mode.game if mode.at_stake else None
    if game is not None:
        assert_stored(host, mode, game)
    assert game or checked


@pytest.mark.parametrize("name", [*STEERED, *OTHERS])
def test_the_footer_has_at_most_six_keys_and_no_internal_name_is_shown(name):
    host = FakeHost((STEERED | OTHERS)[name])
    for _ in random_keys(host, random.Random(name), 60):
        assert len(host.footer) <= 6, host.footer
        words = [line for line in host.text().splitlines() if not line.startswith("pacman-tui")]
        assert not {"evader", "inf", "bfs"} & set(" ".join(words).split())


def test_no_mode_imports_textual():
    code = (
        "import sys, pkgutil, importlib, pacman_tui.modes as modes\n"
        "for it in pkgutil.walk_packages(modes.__path__, 'pacman_tui.modes.'):\n"
        "    importlib.import_module(it.name)\n"
        "print('textual' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
