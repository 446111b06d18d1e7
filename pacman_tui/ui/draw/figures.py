"""Where Pac-Man and the ghosts are drawn, and in what pose, whatever the scale."""

from __future__ import annotations

from string import ascii_letters, digits
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from pacman_tui.maze.board import Board, Direction, Tile
from pacman_tui.modes.names import ghost_tone

if TYPE_CHECKING:
    from pacman_tui.game.state import State
    from pacman_tui.modes.scene import Scene

Place = tuple[float, float]
"""A position in tiles, which may lie between them."""
Mood = Literal["eyes", "frightened", "flashing", "lifted", "deadly"]

DEATH_PAUSE = 0.25
"""The part of the death animation for which everyone stands still."""

_AJAR, WIDE, GAPING = 0.1, 0.25, 0.3
"""The angles of Pac-Man's mouth, as shares of a circle. At `GAPING` or more he is dying."""

_DEPTH: tuple[Mood, ...] = get_args(Mood)
_FLASHES_A_SECOND = 2.5
_WORN = frozenset(ascii_letters + digits)
_HALF = 0.499  # short of a half, so that rounding never puts a walker on the next tile


class Ghost(NamedTuple):
    number: int
    tile: Tile
    place: Place
    mood: Mood
    step: Direction | None
    """The direction of the ghost's next step, or roughly that of a flying ghost's landing."""
    wave: bool
    """Which of the two frames of the ghost's waving skirt is drawn."""
    hides: tuple[int, ...] = ()
    """The ghosts in the same mood that are drawn under it, in just the same place."""
    label: str = ""
    """The letter of the junction that it stands on."""

    def badge(self, known_by_colour: bool) -> str:
        """The character on a ghost: how many are stacked here, else its label, else its initial.

        The initial is that of its colour, and is left out ("") if ``known_by_colour``.
        """
        if self.hides:
            return str(min(len(self.hides) + 1, 9))
        return self.label or ("" if known_by_colour else ghost_tone(self.number)[0])

    @property
    def tones(self) -> tuple[str, str]:
        """The colour names of the ghost's left and right halves. They differ if it hides others."""
        return ghost_tone(self.number), ghost_tone((self.number, *self.hides)[-1])


class Pacman(NamedTuple):
    place: Place
    heading: Direction
    mouth: float
    """The angle of the open mouth, as a share of the whole circle."""
    caught: bool = False
    """Whether to draw Pac-Man as caught (if ``mouth`` is 0) or as burst (if it is open)."""


def ghosts_of(scene: Scene, state: State) -> list[Ghost]:
    """The ghosts in view, in the order of drawing: where they overlap, the deadly come last."""
    death, ready = scene.progress_of("death"), scene.progress_of("ready")
    if scene.progress_of("clear") is not None or (death is not None and death > DEATH_PAUSE):
        return []
    count = len(state.ghosts)
    if ready is not None:
        count = min(count, 1 + int(2 * ready * count))  # they come on one by one
    ghosts = [_ghost(scene, state, number) for number in reversed(range(count))]
    ghosts.sort(key=lambda ghost: (_DEPTH.index(ghost.mood), ghost.step is None, ghost.place[1]))
    stacks: dict[tuple[Place, Mood], tuple[int, ...]] = {}
    for index, ghost in enumerate(ghosts):
        under = stacks.get((ghost.place, ghost.mood), ())
        stacks[ghost.place, ghost.mood] = *under, ghost.number
        if under:
            ghosts[index] = ghost._replace(hides=under)
    return ghosts


def _ghost(scene: Scene, state: State, number: int) -> Ghost:
    board, tile = scene.board, state.ghosts[number]
    to = state.announced[number] if state.announced else tile
    progress = None if state.halted else scene.ghost_progress
    share = min(max(progress or 0, 0), 1)
    place: Place
    if state.away[number]:
        way = scene.eye_ways.get(number) or [tile]
        index = int(share * (len(way) - 1))
        place, step = way[index], board.direction(way[index], way[min(index + 1, len(way) - 1)])
    elif scene.flying:
        place = tile[0] + (to[0] - tile[0]) * share, tile[1] + (to[1] - tile[1]) * share
        step = bearing(to[0] - tile[0], to[1] - tile[1])
    else:
        before = scene.ghosts_from[number] if number < len(scene.ghosts_from) else None
        place, step = _walk(board, before, tile, to, progress), board.direction(tile, to)
    # The skirt waves in the frames in which the ghost moves anyway.
    wave = step is not None and (round(2 * place[0]) + round(place[1])) % 2 == 1
    label = scene.overlay.labels.get(tile, "") if place == tile else ""
    mood = _mood(scene, state, number, step is not None)
    return Ghost(number, tile, place, mood, step, wave, label=label if label in _WORN else "")


def _mood(scene: Scene, state: State, number: int, moves: bool) -> Mood:
    if state.away[number]:
        return "eyes"
    if state.frightened[number]:
        flash = scene.flashing and scene.clock * _FLASHES_A_SECOND % 1 < 0.5
        return "flashing" if flash else "frightened"
    return "lifted" if scene.flying and moves else "deadly"


def pacman_of(scene: Scene, state: State) -> Pacman:
    death = scene.progress_of("death")
    if death is not None and death > DEATH_PAUSE:
        gone = (death - DEATH_PAUSE) / (1 - DEATH_PAUSE)
        return Pacman(state.pacman, Direction.UP, min(GAPING + 0.75 * gone, 1), caught=gone >= 0.8)
    if state.caught:
        return Pacman(state.pacman, state.heading, 0, caught=True)
    if scene.progress_of("clear") is not None:
        return Pacman(state.pacman, state.heading, 0)
    progress = scene.pacman_progress
    place = _walk(scene.board, scene.pacman_from, state.pacman, scene.pacman_to, progress)
    mouth = WIDE
    if progress is not None and progress < 1 and (scene.pacman_from or scene.pacman_to):
        # One bite for every two tiles, in frames in which he moves anyway. It never quite shuts.
        mouth = (WIDE, WIDE, _AJAR, _AJAR)[(2 * sum(state.pacman) + round(2 * progress)) % 4]
    return Pacman(place, state.heading, mouth)


def bearing(dx: float, dy: float) -> Direction | None:
    """The direction nearest to that of an offset."""
    if abs(dx) > abs(dy):
        return Direction.RIGHT if dx > 0 else Direction.LEFT
    return None if dy == 0 else Direction.DOWN if dy > 0 else Direction.UP


def _walk(
    board: Board, before: Tile | None, tile: Tile, after: Tile | None, progress: float | None
) -> Place:
    if progress is None:
        return tile
    other = before if progress < 0.5 else after
    way = board.direction(tile, other) if other else None
    if way is None:
        return tile
    dx, dy = (other[0] - tile[0], other[1] - tile[1]) if other and board.names else way.value
    share = min(abs(progress - 0.5), _HALF)
    return tile[0] + dx * share, tile[1] + dy * share
