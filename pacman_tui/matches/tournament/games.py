"""The former way to describe a game."""

from typing import Any

from pacman_tui.matches import tournament


def Matchup(*parts: Any) -> tuple[Any, ...]:
    return parts


def Fixture(matchup: tuple[Any, Any, Any], seed: int) -> tournament.Fixture:
    return tournament.Fixture(*matchup, seed)
