"""A game in progress, as a scene."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pacman_tui.matches.standing import UsableGap
from pacman_tui.maze.board import Tile
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.scene import Animation, Gap, Overlay, Popup, Scene, scene_of
from pacman_tui.strategy.intent import Intent

_WARNING_SECONDS = 2.0
"""A gap is said to be closing once he has no more than this to spare."""


def intent_of(game: PlaySession) -> Intent:
    """What the ghosts are up to. An energizer breaks the net at once, not at the next round."""
    assert game.match.hunter is not None
    if game.phase == "missed" and game.missed is not None:
        return game.missed.intent
    return Intent("fleeing") if any(game.state.frightened) else game.match.hunter.intent


def usable_gap(game: PlaySession) -> UsableGap | None:
    return game.standing.gap if game.phase == "playing" else None


def is_closing(gap: UsableGap | None) -> bool:
    seconds = gap.closes.seconds if gap and gap.closes else None
    return seconds is not None and seconds <= _WARNING_SECONDS


def picture(game: PlaySession, shows_plan: bool, hint: Sequence[Tile] = ()) -> Scene:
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
        popups=tuple(Popup(cheer.tile, cheer.text, cheer.tone) for cheer in game.cheers),
        overlay=_overlay(game, shows_plan, hint),
        **motion,
    )


def _overlay(game: PlaySession, shows_plan: bool, hint: Sequence[Tile]) -> Overlay:
    overlay = Overlay(path=hint)
    if shows_plan and game.phase not in ("ready", "clear", "between"):
        overlay = Overlay(intent_of(game), path=hint, gap=_gap(game))
    dash = game.dash
    if dash is None or game.state.halted:
        return overlay
    if dash.hinting:
        return replace(overlay, haven=dash.safe)
    if dash.held_up and dash.outlook.lost:
        return replace(overlay, reachable=dash.outlook.kept)
    return overlay


def _gap(game: PlaySession) -> Gap | None:
    """The gap while he can use it, with the seconds that he has to spare and what it pays."""
    gap = usable_gap(game)
    if gap is None:
        return None
    prize = game.match.prize
    points = f"+{prize.points}" if prize.points and game.settings.goal == "clear" else ""
    light = "●" if prize.late and game.state.dark else ""
    return Gap(gap.tile, _seconds_to_spare(game, gap), f"{points} {light}".strip())


def _seconds_to_spare(game: PlaySession, gap: UsableGap) -> float | None:
    """The gap's countdown runs from the start of the round, so what has passed is taken off."""
    if gap.closes is None or gap.closes.seconds is None:
        return None
    passed = (game.motion.pose.ghost_progress or 0) / max(gap.closes.rounds, 1)
    return gap.closes.seconds * max(1 - passed, 0)
