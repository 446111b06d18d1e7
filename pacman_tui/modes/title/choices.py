"""What can be chosen on the title screen, and the game that the choices make.

A row is one setting in the menu, such as "seed". A mode is a kind of game, such as "watch". A
board's threshold is the fewest ghosts that catch Pac-Man at any speed.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, get_args

from pacman_tui.errors import InputError
from pacman_tui.game.settings import MOST_GHOSTS, Goal, Rules, Settings, parse_speed
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.source import DEFAULT_THRESHOLD, STYLES, THRESHOLDS, BoardSpec, draw_seed
from pacman_tui.modes.defaults import SPEEDS, Setup, resolve
from pacman_tui.modes.keys import cycled
from pacman_tui.modes.options import (
    BoardOptions,
    DuelOptions,
    LadderOptions,
    PlayOptions,
    PuzzleOptions,
    Rungs,
    Side,
    WatchOptions,
)
from pacman_tui.players.roster import HUNTERS, PACMAN_BOTS

if TYPE_CHECKING:
    from pacman_tui.treewidth.bounds import Bounds

ChoiceName = Literal[
    "board",
    "maze",
    "seed",
    "size",
    "threshold",
    "ghosts",
    "speed",
    "hunter",
    "goal",
    "pacman",
    "rules",
    "side",
    "rungs",
]

_BOARD: tuple[ChoiceName, ...] = ("maze", "seed", "size", "threshold")
_ANY_MODE: tuple[ChoiceName, ...] = ("board",)
"""The rows that every mode has: "board", the first page's quick choice of a board."""
_OPTIONS: dict[str, type[BoardOptions]] = {
    kind.mode: kind
    for kind in (PlayOptions, WatchOptions, LadderOptions, DuelOptions, PuzzleOptions)
}
MODES: dict[str, tuple[ChoiceName, ...]] = {
    "play": (*_BOARD, "ghosts", "speed", "hunter", "goal"),
    "watch": (*_BOARD, "ghosts", "speed", "hunter", "pacman", "rules"),
    "ladder": (*_BOARD, "rungs"),
    "duel": (*_BOARD, "ghosts", "side"),
    "puzzle": _BOARD,
}
"""The rows of settings of each mode that is played on a board of the user's choosing."""

_VALUES: dict[ChoiceName, Sequence[Any]] = {
    "board": (*THRESHOLDS, "classic"),
    "size": ((6, 6), (8, 8), None, (14, 12), (20, 14), (30, 20)),
    "threshold": (None, *THRESHOLDS),
    "speed": (None, *SPEEDS),
    "hunter": tuple(HUNTERS),
    "goal": get_args(Goal),
    "pacman": (None, *PACMAN_BOTS),
    "rules": get_args(Rules),
    "side": get_args(Side),
    "rungs": get_args(Rungs),
}


@dataclass(frozen=True)
class Choices:
    """One board for all modes, and each mode's own settings."""

    mode: str
    spec: BoardSpec
    picked: dict[tuple[str, str], Any] = field(default_factory=dict)
    """The chosen values by (mode, row), apart from the board's. None means the default."""
    file: BoardSpec | None = None
    """The user's own board, offered beside the shipped ones."""
    seed: int | None = None
    """The last generated board's seed, kept while a shipped board or a file is chosen."""

    @classmethod
    def of(cls, mode: str | None, values: Mapping[str, Any]) -> Choices:
        """The choices that match a game's options. A value that is not on offer is dropped."""
        mode, given = mode if mode in MODES else "play", dict(values)
        spec = given.pop("spec")
        for row in ("side", "rungs"):
            if given.get(row) not in _VALUES[row]:
                given[row] = None
        picked = {(mode, row): value for row, value in given.items()}
        return cls(mode, spec, picked)._with_spec(BoardSpec() if spec.graph else spec)

    @property
    def rows(self) -> list[ChoiceName]:
        """The rows that can be changed now."""
        return [row for row in (*MODES[self.mode], *_ANY_MODE) if not self._is_fixed(row)]

    def _is_fixed(self, row: ChoiceName) -> bool:
        if row in ("seed", "size", "threshold") and self.spec.maze is not None:
            return True
        if row == "threshold":
            return self.spec.style == "perfect"
        return row == "speed" and self.picked.get((self.mode, "rules")) == "flying"

    def value(self, row: ChoiceName) -> Any:
        """A row's value or its default. None if the default is left to the board or the game."""
        if row == "board":
            usual = self.spec == BoardSpec(seed=self.spec.seed)
            return self.spec.maze or self.spec.threshold or (DEFAULT_THRESHOLD if usual else None)
        if row == "maze":
            return self.spec.maze or self.spec.style or STYLES[0]
        if row in _BOARD:
            return getattr(self.spec, row)
        open_to_the_board = row == "ghosts" or (self.mode == "watch" and row in ("speed", "pacman"))
        if open_to_the_board and not self._is_fixed(row):
            return self.picked.get((self.mode, row))
        return getattr(self.setup(), row)

    def options(self) -> BoardOptions:
        given: dict[str, Any] = {row: self.picked.get((self.mode, row)) for row in self.rows}
        return _OPTIONS[self.mode].of(given | {"spec": self.spec})

    def setup(self, threshold: Bounds | None = None, passed: int = 0) -> Setup:
        return resolve(self.options(), threshold, passed=passed)

    def turned(self, row: ChoiceName, step: int, threshold: Bounds | None) -> Choices:
        """A copy with ``row`` moved to its next value (``step`` 1) or its previous one (-1)."""
        now = self.value(row)
        if row == "seed":
            return self.set(row, max(now + step, 0))
        if row == "ghosts":
            team = self.setup(threshold).ghosts
            return self if team is None else self.set(row, min(max(team + step, 1), MOST_GHOSTS))
        values: list[Any]
        if row == "maze":
            values = [*STYLES, *shipped(), *([self.file.maze] if self.file else [])]
        elif row == "speed" and now is not None:
            speeds = sorted({now, *_VALUES[row][1:]})
            values = speeds if self.mode == "play" else [None, *speeds]
        else:
            values = list(_VALUES[row])
        return self.set(row, cycled(values, now, step))

    def typed(self, row: ChoiceName, text: str) -> Choices:
        """The choices with a row set from text. Raises `InputError` if that is no value for it."""
        text = text.strip()
        if not text:
            return self.set(row, None)
        if row == "maze":
            return self.set(row, text)
        if row == "speed":
            return self.set(row, parse_speed(text.lower().replace("infinite", "inf")))
        try:
            numbers = tuple(map(int, text.lower().split("x")))
        except ValueError:
            numbers = ()
        if len(numbers) != 1 + (row == "size"):
            kind = "WIDTHxHEIGHT, such as 12x8" if row == "size" else "a whole number"
            raise InputError(f"{text!r} is not {kind}")
        if row == "ghosts":
            Settings(numbers[0])  # refuses a team that no game can have
        return self.set(row, numbers if row == "size" else numbers[0])

    def set(self, row: ChoiceName, value: Any) -> Choices:
        """A copy with ``row`` set to ``value``. None means the default, or a new random seed."""
        spec = self.spec
        if row == "board":
            return self._with_board(value or DEFAULT_THRESHOLD)
        if row == "maze" and value not in (None, *STYLES):
            own = self.file if self.file and self.file.maze == value else None
            return self._with_spec(own or BoardSpec(maze=value))
        if row == "maze":
            threshold = None if value == "perfect" else spec.threshold
            style = None if value == STYLES[0] else value
            return self._with_spec(BoardSpec(None, self.seed, style, spec.size, threshold))
        if row in _BOARD:
            changes: dict[str, Any] = {row: value}
            return self._with_spec(replace(BoardSpec() if spec.maze else spec, **changes))
        return replace(self, picked=self.picked | {(self.mode, row): value})

    def _with_board(self, board: int | str) -> Choices:
        """A copy with a board of this threshold or name, and the default number of ghosts."""
        if isinstance(board, str):
            spec = BoardSpec(maze=board)
        else:
            spec = BoardSpec(
                seed=self.seed, threshold=None if board == DEFAULT_THRESHOLD else board
            )
        return self._with_spec(spec).set("ghosts", None)

    def _with_spec(self, spec: BoardSpec) -> Choices:
        """A copy with the board ``spec``. Any seed is picked now, so preview and game agree."""
        if spec.maze is None and spec.seed is None:
            spec = replace(spec, seed=draw_seed())
        seed = self.seed if spec.maze else spec.seed
        own = spec.maze is not None and spec.maze not in shipped()
        return replace(self, spec=spec, file=spec if own else self.file, seed=seed)
