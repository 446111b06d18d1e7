"""A game in progress, as a picture."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pacman_tui.maze.board import Tile
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.scene import Animation, Overlay, Popup, Scene, scene_of
from pacman_tui.strategy.intent import Intent


def intent_of(game: PlaySession) -> Intent:
    """What the ghosts are up to. An energizer breaks the net at once, not at the next round."""
    assert game.match.hunter is not None
    if game.phase == "missed" and game.missed is not None:
        return game.missed.intent
    return Intent("fleeing") if any(game.state.frightened) else game.match.hunter.intent


def picture(
    game: PlaySession, *, strategy: bool, banner: str, banner_tone: str, hint: Sequence[Tile] = ()
) -> Scene:
    if game.phase == "missed" and (missed := game.missed) is not None:
        return scene_of(
            game.match.engine,
            missed.state,
            clock=game.clock,
            popups=(Popup(missed.path[-1], "THE WAY OUT", "good"),),
            overlay=Overlay(missed.intent, path=missed.path),
        )
    state = game.state
    motion: dict[str, Any] = {}
    if game.phase in ("ready", "death", "clear"):
        motion = {"animation": Animation(game.phase, game.progress)}
    elif game.phase == "playing":
        motion = dict(vars(game.motion.pose))
        if (facing := motion.pop("facing")) != state.heading:
            state = replace(state, heading=facing)
    return scene_of(
        game.match.engine,
        state,
        clock=game.clock,
        flash=game.flash,
        banner=banner,
        banner_tone=banner_tone,
        popups=tuple(Popup(cheer.tile, cheer.text, cheer.tone) for cheer in game.cheers),
        overlay=_overlay(game, strategy, hint),
        **motion,
    )


def _overlay(game: PlaySession, strategy: bool, hint: Sequence[Tile]) -> Overlay:
    shown = strategy and game.phase not in ("ready", "clear", "between")
    overlay = Overlay(intent_of(game) if shown else None, path=hint)
    dash = game.dash
    if dash is None or game.state.halted:
        return overlay
    if dash.hinting:
        return replace(overlay, haven=dash.safe)
    if dash.held_up and dash.outlook.lost:
        return replace(overlay, reachable=dash.outlook.kept)
    return overlay
