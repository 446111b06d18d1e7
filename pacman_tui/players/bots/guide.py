"""A Pac-Man bot that plays the moves which the game suggests to a human player as hints."""

from dataclasses import replace

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import PacmanBot
from pacman_tui.players.bots.evader import Evader
from pacman_tui.players.hunters.tree import TreeHunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.walk.lookout import Lookout


class Guide(PacmanBot):
    """A Pac-Man who predicts the ghosts' moves with his own `TreeHunter`, and plans round them.

    If the ghosts move otherwise (they are frightened, or use another strategy), he plays as
    `Evader`.
    """

    name = "guide"

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._hunter = TreeHunter(facts, settings)
        self._evader = Evader(facts, settings, seed)
        self._lookout: Lookout | None = None

    def __call__(self, view: View) -> list[Tile]:
        hunter, size = self._hunter, self._hunter.walk.size
        expected = hunter(View(view.engine, replace(view.state, announced=None)))
        territory = hunter.intent.territory
        if hunter.net is None or territory is None or (*expected[:size],) != view.announced[:size]:
            steps = self._evader(view)
            self.plan = self._evader.plan
            return steps
        self._lookout = self._lookout or Lookout(view.engine, hunter.walk)
        line = self._lookout.line(hunter.net, view.state, territory)
        self.plan = [tile for steps in line for tile in steps]
        return line[0] if line else []
