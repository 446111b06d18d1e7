"""The hunter that walks a user's own tree decomposition."""

from pacman_tui.game.settings import Settings
from pacman_tui.players.hunters.tree import TreeHunter
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.walk.given import GivenWalk
from pacman_tui.strategy.walk.tree import BoardTree


class GivenTreeHunter(TreeHunter):
    """`tree`, on any valid decomposition in place of the board's own."""

    def __init__(self, facts: BoardFacts, settings: Settings, tree: BoardTree) -> None:
        super().__init__(facts, settings)
        self.walk = GivenWalk(tree, facts.distance_cache, settings.rules, settings.ghosts)
        self.bound = self.walk.bound() if self.walk.enough else None
