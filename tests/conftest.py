"""Every test runs in a home of its own, with Hypothesis seeded."""

import gc
import os

import pytest
from hypothesis import settings

from pacman_tui.strategy import facts
from pacman_tui.strategy.net import orders

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every child process compiles the package
gc.set_threshold(50_000, 20, 100)  # the default spends a tenth of the time on collecting


@pytest.fixture(autouse=True, scope="session")
def each_board_is_planned_once():
    """Trees and plans depend on the analysis alone, and hundreds of tests share a few boards."""
    choose, plan, found = facts.choose_tree, facts.BoardFacts._planned, {}

    def remembered(key, work, *arguments):
        if key not in found:
            found[key] = work(*arguments)
        return found[key]

    def tree(analysis, *rest):
        return remembered(analysis, choose, analysis, *rest)

    def planned(self, *team):
        return remembered((self.analysis, team, orders.LARGE_BOARD), plan, self, *team)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(facts, "choose_tree", tree)
        patch.setattr(facts.BoardFacts, "_planned", planned)
        yield


@pytest.fixture(autouse=True)
def silence(monkeypatch):
    """A game in a test plays nothing on the user's loudspeakers."""
    monkeypatch.setattr("pacman_tui.sound.installed", lambda: False)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("PACMAN_TUI_HOME", str(home / "pacman-tui"))
    monkeypatch.setenv("HOME", str(home))
    for name in ("DATA", "CONFIG", "CACHE", "STATE"):
        monkeypatch.delenv(f"XDG_{name}_HOME", raising=False)
    return home
