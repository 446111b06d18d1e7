"""A terminal Pac-Man whose ghosts walk a tree decomposition of the maze.

The names here are the Python API. Each is imported when it is first used.
"""

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest
if TYPE_CHECKING:
    from pacman_tui.api.boards import LoadedBoard as LoadedBoard
    from pacman_tui.api.boards import generate as generate
    from pacman_tui.api.boards import load as load
    from pacman_tui.api.checking import CheckResult as CheckResult
    from pacman_tui.api.checking import check as check
    from pacman_tui.api.drawing import Figure as Figure
    from pacman_tui.api.drawing import draw as draw
    from pacman_tui.api.games import SteppedGame as SteppedGame
    from pacman_tui.api.games import simulate as simulate
    from pacman_tui.api.games import start as start
    from pacman_tui.api.report import Report as Report
    from pacman_tui.api.report import analyze as analyze
    from pacman_tui.api.solving import SolveResult as SolveResult
    from pacman_tui.api.solving import solve as solve
    from pacman_tui.errors import InputError as InputError
    from pacman_tui.matches.tournament import GameResult as GameResult
    from pacman_tui.search.game import DRAW as DRAW
    from pacman_tui.search.game import Game as Game
    from pacman_tui.search.game import attractor as attractor
    from pacman_tui.search.proofs import Budget as Budget
    from pacman_tui.search.proofs import pn2_search as pn2_search
    from pacman_tui.search.proofs import pn_search as pn_search
    from pacman_tui.search.proofs import pn_star_search as pn_star_search
    from pacman_tui.treewidth import Bounds as Bounds

_MODULES = {
    "api.boards": ("LoadedBoard", "generate", "load"),
    "api.checking": ("CheckResult", "check"),
    "api.drawing": ("Figure", "draw"),
    "api.games": ("GameResult", "SteppedGame", "simulate", "start"),
    "api.report": ("Report", "analyze"),
    "api.solving": ("SolveResult", "solve"),
    "errors": ("InputError",),
    "search.game": ("DRAW", "Game", "attractor"),
    "search.proofs": ("Budget", "pn2_search", "pn_search", "pn_star_search"),
    "treewidth": ("Bounds",),
}

if not TYPE_CHECKING:  # so that a type checker still catches a misspelt name
    __all__ = [name for names in _MODULES.values() for name in names]

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
