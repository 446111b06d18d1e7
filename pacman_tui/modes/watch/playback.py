"""A game to be watched, live or recorded, with what is needed to explain it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from pacman_tui.game.engine import Engine
from pacman_tui.matches.match import Match
from pacman_tui.matches.playback import playback
from pacman_tui.matches.recording import Level
from pacman_tui.maze.board import Tile
from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.frames import Frame, frames_of
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.review import Reasons
from pacman_tui.modes.watch.timeline import Timeline, frames_to_keep
from pacman_tui.players import roster
from pacman_tui.players.base import Hunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import BagTree
from pacman_tui.strategy.walk.tree import BoardTree


@dataclass(frozen=True)
class Playback:
    """A game, with what is needed to explain it."""

    playhead: Playhead
    title: str
    hunter: str
    pacman: str
    labels: Mapping[Tile, str]
    """The junctions' names."""
    narrator: Narrator
    tree: BagTree | None
    """The board's, or a user's own. Only a `BoardTree` is sure to cut the board."""
    show_dots: bool = True
    caveat: str = ""
    """A few words that take the countdown's place while nothing is promised."""
    has_net: bool = True
    walks_tree: bool = True


def live(
    setup: Setup, facts: BoardFacts, title: str, make_hunter: Callable[[], Hunter] | None = None
) -> Playback:
    """Two bots, who play each round when it is first shown. The hunter may be given."""
    settings, hunter, pacman = setup.settings(facts), setup.hunter, setup.pacman
    engine = Engine(facts.board, settings)

    def play() -> Iterator[Frame]:
        ghosts = make_hunter() if make_hunter else roster.make_hunter(hunter, facts, settings)
        return frames_of(Match(engine, ghosts, roster.make_pacman(pacman, facts, settings)))

    labels, kind = facts.analysis.junctions.labels, roster.hunter_class(hunter)
    playhead = Playhead(Timeline(play, frames_to_keep(facts.board)), engine)
    narrator = Narrator(
        engine, labels, hunter, enough=settings.ghosts >= facts.threshold(settings.rules).upper
    )
    show_dots = settings.goal == "clear" or not roster.pacman_class(pacman).only_flees
    return Playback(
        playhead,
        title,
        hunter,
        pacman,
        labels,
        narrator,
        facts.tree,
        show_dots,
        setup.caveat,
        kind.has_net,
        kind.walks_tree,
    )


def recorded(level: Level, reasons: Reasons | None, title: str) -> Playback:
    """A level as it was played, with the hunter's intents if they have been recovered."""
    intents, threshold = (reasons.intents, reasons.threshold) if reasons else (None, None)
    timeline = Timeline(
        lambda: frames_of(playback(level, intents), len(level.rounds)), frames_to_keep(level.board)
    )
    kind = roster.hunter_class(level.hunter) if intents else Hunter
    labels = JunctionGraph.of(level.board).labels if kind.has_net else {}
    tree = next((it.tree for it in intents or () if isinstance(it.tree, BoardTree)), None)
    playhead = Playhead(timeline, level.engine, reading=bool(level.pacman))
    hunter, pacman = level.hunter or "player", level.pacman or "player"
    enough = threshold is not None and level.settings.ghosts >= threshold.upper
    narrator = Narrator(level.engine, labels, level.hunter if intents else "", enough=enough)
    return Playback(
        playhead,
        title,
        hunter,
        pacman,
        labels,
        narrator,
        tree,
        has_net=kind.has_net,
        walks_tree=kind.walks_tree,
    )
