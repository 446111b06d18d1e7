"""The built-in hunters (which move the ghosts) and Pac-Man bots by name, imported when picked."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pacman_tui.errors import InputError

if TYPE_CHECKING:
    from pacman_tui.game.settings import Settings
    from pacman_tui.players.base import Hunter, PacmanBot
    from pacman_tui.strategy.facts import BoardFacts

HUNTERS = {
    "tree": "hunters.tree:TreeHunter",
    "arcade": "hunters.arcade:ArcadeHunter",
    "chase": "hunters.pursuit:ChaseHunter",
    "random": "hunters.pursuit:RandomHunter",
    "bags": "hunters.bags:BagsHunter",
    "optimal": "optimal:OptimalHunter",
}
PACMAN_BOTS = {
    "perfect": "bots.perfect:PerfectPacman",
    "evader": "bots.evader:Evader",
    "random": "bots.evader:RandomPacman",
    "guide": "bots.guide:Guide",
    "bfs": "bots.autopilots:BfsPilot",
    "dfs": "bots.autopilots:DfsPilot",
    "longest": "bots.autopilots:LongestPilot",
    "tour": "bots.autopilots:TourPilot",
    "optimal": "optimal:OptimalPacman",
}
_ALL_PACMAN_BOTS = {**PACMAN_BOTS, "examiner": "bots.examiner:Examiner"}
"""Every Pac-Man bot: those that menus offer, and `examiner`, which only grades hunters."""


def is_users(name: str) -> bool:
    """Whether a name stands for a user's own bot, ``FILE.py:NAME``."""
    return ":" in name or name.lower().endswith(".py")


def check_hunter(name: str) -> str:
    """Return a hunter's name as `make_hunter` takes it. Raises `InputError` if it is unknown."""
    return _check(name, HUNTERS, "hunter")


def check_pacman(name: str) -> str:
    """Return a Pac-Man bot's name as `make_pacman` takes it. Raises `InputError` if unknown."""
    return _check(name, _ALL_PACMAN_BOTS, "Pac-Man bot")


def hunter_class(name: str) -> type[Hunter]:
    """The class of the hunter with this name, or the base class `Hunter` for a user's own bot."""
    kind: type[Hunter] = _load("base:Hunter" if is_users(name) else HUNTERS[check_hunter(name)])
    return kind


def pacman_class(name: str) -> type[PacmanBot]:
    """The class of the Pac-Man bot with this name, or the base `PacmanBot` for a user's own."""
    place = "base:PacmanBot" if is_users(name) else _ALL_PACMAN_BOTS[check_pacman(name)]
    kind: type[PacmanBot] = _load(place)
    return kind


def make_hunter(name: str, facts: BoardFacts, settings: Settings, seed: int = 0) -> Hunter:
    """Make the named hunter for one game. The seed decides between equally good moves."""
    hunter: Hunter = _make(name, "hunter", hunter_class(name), facts, settings, seed)
    return hunter


def make_pacman(name: str, facts: BoardFacts, settings: Settings, seed: int = 0) -> PacmanBot:
    """Make the named Pac-Man bot for one game. The seed decides between equally good moves."""
    bot: PacmanBot = _make(name, "pacman", pacman_class(name), facts, settings, seed)
    return bot


def _make(name: str, role: str, kind: Any, facts: BoardFacts, settings: Settings, seed: int) -> Any:
    if is_users(name):
        return _load("users.hosting:UsersBot")(name, role, seed)
    return kind(facts, settings, seed)


def _check(name: str, roster: dict[str, str], kind: str) -> str:
    if is_users(name):
        _load("users.script:Script")(name)
        return name
    if (shipped := name.strip().lower()) in roster:
        return shipped
    raise InputError(f"no {kind} is called {name!r}: choose {', '.join(roster)} or FILE.py:NAME")


def _load(place: str) -> Any:
    module, attribute = place.split(":")
    return getattr(import_module(f"pacman_tui.players.{module}"), attribute)
