"""A game to be watched, live or recorded, with what is needed to explain it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from pacman_tui.game.engine import Engine
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.modes.defaults import Setup
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.modes.watch.frames import Frame, frames_of
from pacman_tui.modes.watch.playhead import Playhead
from pacman_tui.modes.watch.timeline import Timeline, frames_to_keep
from pacman_tui.players import roster
from pacman_tui.players.base import Hunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import BagTree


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
