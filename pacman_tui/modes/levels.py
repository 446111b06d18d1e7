"""A game of `play` from level to level: which board comes next, and when it is wanted."""

from dataclasses import replace

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.preparation import PreparedBoard


class Levels:
    """A game's boards: a generated one is followed by the next seed's, and a named one stays."""

    def __init__(self, game: PlaySession, spec: BoardSpec) -> None:
        self._game, self._spec = game, spec
        self._ordered = self._arrived = False
        self._next: PreparedBoard | None = None

    def order(self) -> BoardSpec | None:
        """The board to make ready and `receive`: once a level, when half of the dots are eaten."""
        game, seed = self._game, self._spec.seed
        if self._ordered or game.settings.goal != "clear" or 2 * len(game.state.dots) >= game.dots:
            return None
        self._ordered, self._arrived = True, seed is None
        return None if seed is None else replace(self._spec, seed=seed + game.settings.level)

    def receive(self, board: PreparedBoard | None) -> None:
        """None if it could not be made: the present board is then played again."""
        self._next, self._arrived = board, True

    def go_on(self) -> bool:
        """Start the next level, if this one is cleared and its board is here."""
        game, board = self._game, self._next
        if game.phase != "between" or not self._arrived:
            return False
        if board is not None and board.facts is not None:
            game.next_level(board.facts, board.chosen.title)
        else:
            game.next_level(game.facts, game.title)
        self._ordered, self._arrived, self._next = False, False, None
        return True
