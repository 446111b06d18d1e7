"""A game to be watched, live or recorded, with what is needed to explain it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pacman_tui.game.engine import Engine
from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.frames import Frame, frames_of
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline, frames_to_keep
from pacman_tui.players import roster
from pacman_tui.players.match import Match
from pacman_tui.players.playback import playback
from pacman_tui.players.recording import Level
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.study import Study

_DOT_BLIND = ("perfect", "evader", "optimal")
"""Bots for whom the dots are beside the point, unless the goal is to clear them."""


@dataclass(frozen=True)
class Playback:
    """A game, with what is needed to explain it."""

    playhead: Playhead
    title: str
    hunter: str
    pacman: str
    labels: Mapping[Tile, str]
    """The junctions' names, if the hunter walks a decomposition."""
    narrator: Narrator
    show_dots: bool = True
    caveat: str = ""
    """A few words that take the countdown's place while nothing is promised."""


def live(setup: Setup, study: Study, title: str) -> Playback:
    """Two bots, who play each round when it is first shown."""
    settings, hunter, pacman = setup.settings(study), setup.hunter, setup.pacman
    engine = Engine(study.board, settings)

    def play() -> Iterator[Frame]:
        ghosts = roster.make_hunter(hunter, study, settings)
        return frames_of(Match(engine, ghosts, roster.make_pacman(pacman, study, settings)))

    labels = study.analysis.junctions.labels if roster.hunter_class(hunter).has_net else {}
    playhead = Playhead(Timeline(play, frames_to_keep(study.board)), engine)
    narrator = Narrator(engine, labels, hunter)
    show_dots = settings.goal == "clear" or pacman not in _DOT_BLIND
    return Playback(playhead, title, hunter, pacman, labels, narrator, show_dots, setup.caveat)


def recorded(level: Level, intents: Sequence[Intent] | None, title: str) -> Playback:
    """A level as it was played, with the hunter's intents if they have been recovered."""
    timeline = Timeline(
        lambda: frames_of(playback(level, intents), len(level.rounds)), frames_to_keep(level.board)
    )
    has_net = intents and roster.hunter_class(level.hunter).has_net
    labels = JunctionGraph.of(level.board).labels if has_net else {}
    playhead = Playhead(timeline, level.engine, reading=bool(level.pacman))
    hunter, pacman = level.hunter or "player", level.pacman or "player"
    narrator = Narrator(level.engine, labels, level.hunter if intents else "")
    return Playback(playhead, title, hunter, pacman, labels, narrator)
