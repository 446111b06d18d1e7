"""Everything that one picture of the board shows.

A tone is a colour's name. The net is the ghosts that fence Pac-Man into his territory, and the gap
is an exit that it leaves unguarded.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pacman_tui.game import scoring
from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Board, Tile
from pacman_tui.strategy.intent import Intent

AnimationKind = Literal["ready", "death", "clear"]
ANIMATION_SECONDS: dict[AnimationKind, float] = {"ready": 1.5, "death": 1.4, "clear": 1.6}
_FLASH_SECONDS = 2


class Animation(NamedTuple):
    kind: AnimationKind
    progress: float
    """How far the animation has got, from 0 to 1."""


class Mark(NamedTuple):
    """A few characters at a tile. In an `Overlay` up to three are drawn on the tile itself."""

    tile: Tile
    text: str = "x"
    tone: str = "accent"


class Gap(NamedTuple):
    """The junction by which Pac-Man can leave the net."""

    tile: Tile
    seconds: float | None = None
    """Seconds until the gap closes, shown rounded down so as never to promise too much."""
    prize: str = ""
    """What slipping through it pays, in a few characters such as "+200"."""


@dataclass(frozen=True)
class Overlay:
    """What is drawn on the board to explain it."""

    intent: Intent | None = None
    """The ghosts' plan. The territory is lit, and each moving ghost's destination is marked."""
    labels: Mapping[Tile, str] = field(default_factory=dict)
    """The letter to draw on each junction. Junctions that are not listed get none."""
    zones: Sequence[frozenset[Tile]] = ()
    haven: frozenset[Tile] = frozenset()
    reachable: frozenset[Tile] = frozenset()
    path: Sequence[Tile] = ()
    cursor: Tile | None = None
    marks: Sequence[Mark] = ()
    parts: Mapping[str, frozenset[Tile]] = field(default_factory=dict)
    """The parts into which a set of junctions cuts the board, each under the tone to draw it in."""
    gap: Gap | None = None
    """The gap to draw. The one in ``intent`` is never drawn, as Pac-Man may not reach it."""


@dataclass(frozen=True)
class Scene:
    """A board, a moment of a game on it, and how far everyone is through their step.

    A walker spends the first half of its step coming into its tile and the second half leaving
    it. So it moves evenly, and is never more than half a tile from the tile that it is on.
    """

    board: Board
    state: State | None = None
    overlay: Overlay = Overlay()
    ghost_progress: float | None = None
    """The share of the round gone, from 0 to 1. With None the ghosts stand still on their tiles."""
    ghosts_from: tuple[Tile, ...] = ()
    """The ghosts' tiles in the round before."""
    pacman_progress: float | None = None
    pacman_from: Tile | None = None
    pacman_to: Tile | None = None
    clock: float = 0
    """Seconds of play, for whatever blinks."""
    banner: str = ""
    banner_tone: str = "pacman"
    flash: float = 0
    """From 1 down to 0, how brightly the walls are lit for an escape."""
    popups: Sequence[Mark] = ()
    """Points just scored, each shown near its tile."""
    animation: Animation | None = None
    show_pacman: bool = True
    show_dots: bool = True
    focus: Tile | None = None
    """What the camera follows, if not the cursor or Pac-Man."""
    close_up: tuple[Tile, Tile] | None = None
    """The top left and bottom right of the only part to show, if there is room for that."""
    flying: bool = False
    flashing: bool = False
    """The frightened ghosts are about to recover."""
    level: int = 1
    eye_ways: Mapping[int, Sequence[Tile]] = field(default_factory=dict)
    """For each eaten ghost, the tiles that its eyes cross in this round."""

    @property
    def followed(self) -> Tile:
        return self.focus or self.overlay.cursor or (self.state or self.board).pacman

    def progress_of(self, kind: AnimationKind) -> float | None:
        """How far the ``kind`` animation has got, from 0 to 1. None if it is not playing."""
        playing = self.animation
        return min(max(playing.progress, 0), 1) if playing and playing.kind == kind else None


def scene_of(engine: Engine, state: State, intent: Intent | None = None, **fields: Any) -> Scene:
    """The scene of a game in progress. ``fields`` set any of the scene's own."""
    settings = engine.settings
    usual: dict[str, Any] = {
        "overlay": Overlay(intent),
        "flying": settings.rules == "flying",
        "flashing": 0 < state.fright <= scoring.rounds_in(_FLASH_SECONDS, settings.speed),
        "level": settings.level,
        "eye_ways": _eye_ways(engine, state) if any(state.away) else {},
    }
    return Scene(engine.board, state, **usual | fields)


def _eye_ways(engine: Engine, state: State) -> dict[int, list[Tile]]:
    """The tiles that each eaten ghost (a pair of eyes) crosses in this round on its way home."""
    ends = state.announced or state.ghosts
    return {
        ghost: [tile, *(engine.board.path(tile, ends[ghost]) or [])]
        for ghost, tile in enumerate(state.ghosts)
        if state.away[ghost]
    }
