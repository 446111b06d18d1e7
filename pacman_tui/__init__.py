"""A terminal Pac-Man whose ghosts walk a tree decomposition of the maze.

The names here are the Python API. Each is imported when it is first used.
"""

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest
if TYPE_CHECKING:
    from pacman_tui.api.boards import LoadedBoard, generate, load
    from pacman_tui.api.checking import CheckResult, check
    from pacman_tui.api.drawing import Figure, draw
    from pacman_tui.api.games import SteppedGame, simulate, start
    from pacman_tui.api.report import Report, analyze
    from pacman_tui.api.solving import SolveResult, solve
    from pacman_tui.errors import InputError
    from pacman_tui.matches.tournament import GameResult
    from pacman_tui.search.game import DRAW, Game, attractor
    from pacman_tui.search.proofs import Budget, pn2_search, pn_search, pn_star_search
    from pacman_tui.treewidth import Bounds

__all__ = [
    "DRAW",
    "Bounds",
    "Budget",
    "CheckResult",
    "Figure",
    "Game",
    "GameResult",
    "InputError",
    "LoadedBoard",
    "Report",
    "SolveResult",
    "SteppedGame",
    "analyze",
    "attractor",
    "check",
    "draw",
    "generate",
    "load",
    "pn2_search",
    "pn_search",
    "pn_star_search",
    "simulate",
    "solve",
    "start",
]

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

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
