"""The choices of the last game, offered again at the next start."""

import os
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, cast

from pacman_tui.errors import InputError
from pacman_tui.game.settings import MOST_GHOSTS, Goal, Rules
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.source import STYLES, BoardSpec
from pacman_tui.players import roster
from pacman_tui.storage.documents import Node, speed_value
from pacman_tui.storage.shelf import Format


@dataclass(frozen=True)
class LastSettings:
    """None leaves a choice to the mode's default."""

    mode: str | None = None
    spec: BoardSpec = field(default_factory=BoardSpec)
    ghosts: int | None = None
    speed: float | None = None
    hunter: str | None = None
    pacman: str | None = None
    rules: Rules | None = None
    goal: Goal | None = None
    side: str | None = None
    options: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, mode: str, choices: Mapping[str, Any]) -> "LastSettings":
        """Choices that have no field here go into ``options``, as text."""
        given = dict(choices)
        named = {name: given.pop(name) for name in vars(cls()) if name in given}
        return cls(mode, **named, options=tuple((k, str(v)) for k, v in given.items()))

    def choices(self) -> dict[str, Any]:
        return dict(self.options) | vars(self)


def _parse(document: Node) -> LastSettings:
    """A choice that can no longer be had is forgotten. So is a user's bot, which is code."""
    ghosts, speed = document["ghosts"].optional_integer(1), document["speed"]
    options = document["options"].items() if document["options"].value else []
    return LastSettings(
        mode=document["mode"].label() or None,
        spec=_parse_spec(document["board"]),
        ghosts=ghosts and min(ghosts, MOST_GHOSTS),
        speed=None if speed.value is None else speed.speed(),
        hunter=_one_of(document["hunter"], roster.HUNTERS),
        pacman=_one_of(document["pacman"], roster.PACMAN_BOTS),
        rules=cast(Rules | None, _one_of(document["rules"], ("walking", "flying"))),
        goal=cast(Goal | None, _one_of(document["goal"], ("clear", "survive"))),
        side=document["side"].label() or None,
        options=tuple((option["name"].label(), option["value"].label()) for option in options),
    )


def _one_of(node: Node, choices: Container[str]) -> str | None:
    return None if node.value is None or node.text() not in choices else node.text()


def _parse_spec(node: Node) -> BoardSpec:
    maze, size = node["maze"].optional_text(), node["size"]
    if maze is not None and maze not in shipped() and not os.path.isfile(maze):
        return BoardSpec()
    choices: dict[str, Any] = {
        "maze": maze,
        "seed": node["seed"].optional_seed(),
        "style": _one_of(node["style"], STYLES),
        "size": None if size.value is None else size.tile(),
        "threshold": node["threshold"].optional_integer(),
        "forty_two": node["forty_two"].value is True,
        "legend": node["legend"].optional_text(),
        "tunnels": node["tunnels"].value is not False,
    }
    try:
        return BoardSpec(**choices)
    except InputError:
        return BoardSpec()


def _fields(settings: LastSettings) -> dict[str, Any]:
    fields = asdict(settings)
    board = fields.pop("spec")
    if board["maze"] is not None and board["maze"] not in shipped():
        board["maze"] = os.path.abspath(board["maze"])
    return fields | {
        "board": board,
        "speed": settings.speed and speed_value(settings.speed),
        "options": [{"name": name, "value": value} for name, value in settings.options],
    }


LAST_SETTINGS = Format("settings", LastSettings(), _parse, _fields)
