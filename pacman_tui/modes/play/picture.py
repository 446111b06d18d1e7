"""What is drawn of a game in progress: the board's scene, and the ghosts' tree decomposition.

The gap is an exit that the encircling ghosts leave unguarded.
"""

from dataclasses import replace
from typing import Any

from pacman_tui.matches.standing import UsableGap
from pacman_tui.modes.page import Bags
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.scene import Animation, Gap, Overlay, Scene, scene_of


def picture(game: PlaySession, shows_plan: bool, hinting: bool = False) -> Scene:
    engine, state = game.match.engine, game.state
    if game.phase == "missed" and (missed := game.missed) is not None:
        overlay = Overlay(missed.intent, path=missed.path, gap=Gap(missed.tile))
        return scene_of(engine, missed.state, clock=game.clock, overlay=overlay)
    motion: dict[str, Any] = {}
    if game.phase in ("ready", "death", "clear"):
        motion = {"animation": Animation(game.phase, game.progress)}
    elif game.phase == "playing":
        motion = dict(vars(game.motion.pose))
        if (facing := motion.pop("facing")) != state.heading:
            state = replace(state, heading=facing)
    return scene_of(
        engine,
        state,
        clock=game.clock,
        flash=game.flash,
        popups=tuple(game.cheers),
        overlay=_overlay(game, shows_plan, hinting),
        **motion,
    )


def tree_of_bags(game: PlaySession) -> Bags:
    shown = game.missed if game.missed and game.phase == "missed" else game
    return Bags(game.facts.tree, game.intent.node, intent=game.intent, ghosts=shown.state.ghosts)


def _overlay(game: PlaySession, shows_plan: bool, hinting: bool) -> Overlay:
    hint = game.hint.path() if hinting and not game.dash else []
    overlay = Overlay(path=hint)
    if shows_plan and game.phase not in ("ready", "clear", "between"):
        overlay = Overlay(game.intent, path=hint, gap=_gap(game))
    dash = game.dash
    if dash is None or game.state.halted:
        return overlay
    if dash.hinting:
        return replace(overlay, haven=dash.safe)
    if dash.held_up and dash.outlook.lost:
        return replace(overlay, reachable=dash.outlook.kept)
    return overlay


def _gap(game: PlaySession) -> Gap | None:
    """The gap to draw, if Pac-Man can use it, with his seconds to spare and the reward."""
    gap = game.gap
    if gap is None:
        return None
    prize = game.match.prize
    points = f"+{prize.points}" if prize.points and game.settings.goal == "clear" else ""
    light = "●" if prize.late and game.state.dark else ""
    return Gap(gap.tile, _seconds_to_spare(game, gap), f"{points} {light}".strip())


def _seconds_to_spare(game: PlaySession, gap: UsableGap) -> float | None:
    """The seconds that Pac-Man can still wait before running for the gap, if there is a limit."""
    if gap.closes is None or gap.closes.seconds is None:
        return None
    passed = (game.motion.pose.ghost_progress or 0) / max(gap.closes.rounds, 1)
    return gap.closes.seconds * max(1 - passed, 0)
