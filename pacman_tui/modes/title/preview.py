"""The title screen's preview: the chosen board, on which bots play a demonstration game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pacman_tui.errors import InputError
from pacman_tui.game.settings import SPEED, Settings
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.board_mode import BoardLoader
from pacman_tui.modes.defaults import HUNTER, Setup, resolve
from pacman_tui.modes.mode import Host, Part
from pacman_tui.modes.options import PlayOptions
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.players.roster import make_hunter

if TYPE_CHECKING:
    from pacman_tui.modes.scene import Scene
    from pacman_tui.modes.watch.playhead import Playhead

_SETTLING = 0.15
"""Seconds without a change before a board is made, so that a held key starts no process."""
_STILL = 0.6
"""Seconds for which a new board or number of ghosts is shown still, before the bots start."""
_ROUNDS = 400
_MOST_TILES, _MOST_GHOSTS = 700, 8
"""The limits for a demonstration game. Above them a round could delay the reply to a key."""


class Preview(Part):
    """Has a board made in the background, and then plays one game on it."""

    def __init__(self, host: Host, spec: BoardSpec, changed: Callable[[], None]) -> None:
        self.scene: Scene | None = None
        self.known: PreparedBoard | None = None
        self.fault = ""
        """Why the board cannot be made."""
        self._host, self._spec, self._changed = host, spec, changed
        self._loader = BoardLoader(host, self._learn, self._refused)
        self._ghosts: int | None = None
        self._game: Playhead | None = None
        self._next: tuple[float, Callable[[], None]] | None = None
        """The seconds still to wait, and what to do then."""

    def load(self) -> None:
        self._loader.load(self._spec, resolve(PlayOptions()).needs)

    def use(self, spec: BoardSpec) -> None:
        """Change the board. The old one is shown until the new is ready, so nothing flashes."""
        if spec != self._spec:
            self._loader.cancel()
            self._spec, self.known, self.fault = spec, None, ""
            self._game, self._ghosts, self._next = None, None, (_SETTLING, self.load)
            self._cover("drawing...", "muted")

    def show(self, ghosts: int) -> None:
        """Put this many ghosts on the board for a new game, unless that many are there already."""
        known = self.known
        if known is None or ghosts == self._ghosts:
            return
        from pacman_tui.game.engine import Engine
        from pacman_tui.modes.scene import Scene

        board, self._game = known.chosen.board, None
        self.scene = Scene(
            board, Engine(board, Settings(ghosts, goal="clear", net_rules=True, slips=1)).start()
        )
        if known.prepared and len(board.tiles) <= _MOST_TILES:
            self._ghosts = ghosts
            self._next = (_STILL, self._set_off) if ghosts <= _MOST_GHOSTS else None

    def scenes(self) -> Sequence[Scene]:
        return [self.scene] if self.scene else []

    @property
    def page_version(self) -> object:
        return id(self.known)

    @property
    def moving(self) -> bool:
        return self._next is not None or self._game is not None

    def advance(self, seconds: float) -> None:
        if self._next is not None:
            wait, then = self._next
            self._next = (wait - seconds, then) if wait > seconds else None
            if self._next is None:
                then()
        elif self._game is not None:
            self._game.advance(seconds)
            if self._game.finished or self._game.timeline.index >= _ROUNDS:
                ghosts, self._ghosts = self._ghosts, None
                self.show(ghosts or 1)
                self._ghosts, self._next = None, None  # at rest until the next key
            else:
                self.scene = _scene(self._game)

    def _set_off(self) -> None:
        """Begin the bots' game, without the pauses for captions that a watched game has."""
        from pacman_tui.matches.rules import settings_against
        from pacman_tui.modes.watch.playhead import bot_game

        if self.known and (facts := self.known.facts) and self._ghosts:
            settings = Settings(self._ghosts, speed=SPEED, goal="clear", lives=5, fright=1)
            settings = settings_against(HUNTER, facts, settings)
            self._game = bot_game(facts, settings, partial(make_hunter, HUNTER), Setup.pacman)
            self._game.reading = False

    def _cover(self, banner: str, tone: str) -> None:
        if self.scene:
            from pacman_tui.modes.scene import Scene

            self.scene = Scene(self.scene.board, banner=banner, banner_tone=tone)

    def _learn(self, known: PreparedBoard) -> None:
        if self.known is None and known.chosen.notices:
            self._host.notice(" ".join(known.chosen.notices))
        self.known = known
        self._changed()

    def _refused(self, error: InputError) -> None:
        if self.known is None:
            self.fault = str(error)
            self._cover("no board", "bad")
            self._changed()
        self._host.notice(str(error))


def _scene(playhead: Playhead) -> Scene:
    """The game's picture, with the ghosts' plan and any open exit, but without Pac-Man's path."""
    from pacman_tui.modes.scene import Gap, Overlay
    from pacman_tui.modes.watch.playhead import scene_at

    frame = playhead.timeline.frame
    overlay = Overlay(frame.intent, gap=frame.gap and Gap(frame.gap))
    return replace(scene_at(playhead, Overlay()), overlay=overlay)
