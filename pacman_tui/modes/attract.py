"""The title screen's attract mode: `tree` hunts a bot on the board that is on show."""

from collections.abc import Iterator
from dataclasses import replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import SPEED, Settings
from pacman_tui.matches.match import Match
from pacman_tui.modes.defaults import HUNTER, Setup
from pacman_tui.modes.scene import Overlay, Scene
from pacman_tui.modes.watch.frames import Frame, frames_of
from pacman_tui.modes.watch.picture import scene_at
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.facts import BoardFacts

_ROUNDS = 400


class Attract:
    """A game between bots, played a round at a time as it is shown."""

    def __init__(self, facts: BoardFacts, ghosts: int) -> None:
        settings = Settings(ghosts, speed=SPEED, goal="clear", lives=5, fright=1)
        engine = Engine(facts.board, settings)

        def frames() -> Iterator[Frame]:
            hunter = make_hunter(HUNTER, facts, settings)
            pacman = make_pacman(Setup.pacman, facts, settings)
            return frames_of(Match(engine, hunter, pacman), _ROUNDS)

        self.playhead = Playhead(Timeline(frames), engine, reading=False)

    @property
    def scene(self) -> Scene:
        """The net is drawn, and Pac-Man's way is not."""
        scene = scene_at(self.playhead, Overlay())
        return replace(scene, overlay=Overlay(self.playhead.timeline.frame.intent))
