"""The picture of the board at a playhead's moment."""

import math
from dataclasses import replace

from pacman_tui.maze.board import Tile
from pacman_tui.modes.scene import Animation, Overlay, Scene, scene_of
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.modes.watch.playhead import Playhead


def scene_at(playhead: Playhead, overlay: Overlay) -> Scene:
    """The frame in motion. Pac-Man's way is added to the ``overlay``, if that has an intent."""
    frame = playhead.timeline.frame
    if frame.is_ending:
        return _ending(playhead, overlay)
    path = frame.path
    run = playhead.run_progress * (len(path) - 1)
    steps = round(run)
    if overlay.intent is not None:
        overlay = replace(overlay, path=_way(frame, steps, playhead.engine.settings.speed))
    scene = scene_of(
        playhead.engine, playhead.state_after(steps), overlay=overlay, clock=playhead.clock
    )
    if not playhead.elapsed:
        return scene
    previous = None if playhead.from_rest else playhead.timeline.previous
    return replace(
        scene,
        ghost_progress=playhead.ghost_progress,
        ghosts_from=previous.before.ghosts if previous and not previous.is_ending else (),
        pacman_progress=run - steps + 0.5 if 0 < run < len(path) - 1 else None,
        pacman_from=path[steps - 1] if steps else None,
        pacman_to=path[steps + 1] if steps + 1 < len(path) else None,
    )


def _way(frame: Frame, steps: int, speed: float) -> tuple[Tile, ...]:
    """What is left of his plan. A dash stays drawn whole, so that the eye can follow it."""
    if speed == math.inf and len(frame.path) > 1:
        return frame.path + frame.plan[len(frame.path) - 1 :]
    return frame.plan[steps:]


def _ending(playhead: Playhead, overlay: Overlay) -> Scene:
    """The last picture of a capture is the net itself, so only a lost life is acted out."""
    state, progress = playhead.timeline.frame.before, playhead.run_progress
    animation = None
    if state.dying:
        animation = Animation("death", progress)
    elif state.outcome == "cleared" and 0 < progress < 1:
        animation = Animation("clear", progress)
    return scene_of(playhead.engine, state, overlay=overlay, animation=animation)
