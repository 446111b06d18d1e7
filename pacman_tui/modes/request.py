"""What the user asked to see, and the command that asks for it again."""

import os
import shlex
from dataclasses import dataclass, field, replace
from typing import Literal

from pacman_tui.game.settings import Goal, Rules, format_speed
from pacman_tui.maze.source import BoardSpec

Mode = Literal["title", "play", "watch", "duel", "ladder", "learn", "puzzle", "replay"]

BOARDLESS: tuple[Mode, ...] = ("title", "learn", "replay")
"""The modes whose commands take no board."""


def default_speed(hunter: str | None = None) -> float:
    """Pac-Man's speed in real time, unless another is asked for."""
    if hunter != "arcade":
        return 3
    from pacman_tui.players.hunters.arcade import ARCADE_SPEED

    return ARCADE_SPEED


@dataclass(frozen=True)
class Request:
    """A mode and its options. None stands for the mode's own default."""

    mode: Mode
    spec: BoardSpec = field(default_factory=BoardSpec)
    ghosts: int | None = None
    speed: float | None = None
    hunter: str | None = None
    pacman: str | None = None
    rules: Rules | None = None
    goal: Goal | None = None
    side: str | None = None
    file: str | None = None
    options: tuple[tuple[str, str], ...] = ()
    """Flags that only this mode has, with their values. An empty value is a bare flag."""

    def option(self, name: str) -> str | None:
        return dict(self.options).get(name)

    def with_option(self, name: str, value: str | None) -> "Request":
        others = tuple(pair for pair in self.options if pair[0] != name)
        return replace(self, options=others if value is None else (*others, (name, value)))

    def command(self) -> str:
        """The shortest command that starts this game."""
        words = ["pacman-tui"] if self.mode == "title" else ["pacman-tui", self.mode]
        if self.file is not None:
            words.append(self.file)
        if self.mode not in BOARDLESS:
            words += self.spec.arguments()
        flags = (
            ("ghosts", self.ghosts),
            ("speed", None if self.speed is None else format_speed(self.speed)),
            ("hunter", self.hunter),
            ("pacman", self.pacman),
            ("rules", self.rules),
            ("goal", self.goal),
            ("side", self.side),
            *self.options,
        )
        for name, value in flags:
            if value is not None:
                words += [f"--{name}", str(value)] if value != "" else [f"--{name}"]
        return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    return f'"{word}"' if " " in word else word
