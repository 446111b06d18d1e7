"""Old names for `BoardTree.of` and `BoardTree.ghosts_needed`."""

from pacman_tui.strategy.walk.tree import BoardTree

hang, team_for = BoardTree.of, BoardTree.ghosts_needed
