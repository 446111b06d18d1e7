"""The choices of the last game, offered again at the next start."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pacman_tui.errors import InputError
from pacman_tui.game.settings import MOST_GHOSTS, Goal, Rules, parse_speed
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.source import BoardSpec
from pacman_tui.players import roster
from pacman_tui.storage.json_file import Document, Format, Positive, check, rows, speed_value


@dataclass(frozen=True)
class LastSettings:
    """The mode, board and players last chosen. None leaves a choice to the mode's default."""

    mode: str | None = None
    spec: BoardSpec = field(default_factory=BoardSpec)
    ghosts: Positive | None = None
    speed: float | None = None
    hunter: str | None = None
    pacman: str | None = None
    rules: Rules | None = None
    goal: Goal | None = None
    side: str | None = None
    options: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, mode: str, choices: Mapping[str, Any]) -> "LastSettings":
        """The settings of a game. Choices that have no field here go into ``options``, as text."""
        given = dict(choices)
        named = {name: given.pop(name) for name in vars(cls()) if name in given}
        return cls(mode, **named, options=tuple((k, str(v)) for k, v in given.items()))

    def choices(self) -> dict[str, Any]:
        return dict(self.options) | vars(self)


@dataclass
class _Option:
    name: str
    value: str


def _parse(document: Document) -> LastSettings:
    """The stored settings, without any user's bot: that is code, and must not run unasked."""
    stored = check(document | {"spec": {}, "speed": None, "options": []}, LastSettings)
    options, speed = rows({"options": []} | document, "options", _Option), document.get("speed")
    return replace(
        stored,
        mode=stored.mode and printable(stored.mode),
        spec=_parse_board(check(document.get("board"), Document, "board")),
        ghosts=stored.ghosts and min(stored.ghosts, MOST_GHOSTS),
        speed=None if speed is None else parse_speed(str(speed)),
        hunter=stored.hunter if stored.hunter in roster.HUNTERS else None,
        pacman=stored.pacman if stored.pacman in roster.PACMAN_BOTS else None,
        side=stored.side and printable(stored.side),
        options=tuple((printable(it.name), printable(it.value)) for it in options),
    )


def _parse_board(fields: Document) -> BoardSpec:
    """The stored board options, or the default board if they are unusable (say, a file is gone).

    ``"tunnels": true`` is ignored, as old releases always wrote it. A user's yes is ``"joined"``.
    """
    fields = fields | {"graph": None}
    if (tunnels := fields.pop("tunnels", None)) in (False, "joined"):
        fields["tunnels"] = bool(tunnels)
    with suppress(InputError):
        spec = check(fields, BoardSpec)
        if spec.maze is None or spec.maze in shipped() or os.path.isfile(spec.maze):
            return spec
    return BoardSpec()


def _fields(settings: LastSettings) -> Document:
    fields = asdict(settings)
    board = fields.pop("spec")
    board["tunnels"] = board["tunnels"] and "joined"
    if board["maze"] is not None and board["maze"] not in shipped():
        board["maze"] = os.path.abspath(board["maze"])
    return fields | {
        "board": board,
        "speed": settings.speed and speed_value(settings.speed),
        "options": [_Option(*option) for option in settings.options],
    }


LAST_SETTINGS = Format("settings", LastSettings(), _parse, _fields, "config")
