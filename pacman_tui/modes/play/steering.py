"""From key presses to Pac-Man's next step, in real time.

Terminals report no key releases, and a held key looks like many presses. So a key is a wish that
stands until it can be met or is replaced, and at most two wishes are ever kept.
"""

from collections.abc import Container

from pacman_tui.maze.board import Board, Direction, Tile

QUICK = 0.35
"""Two turns pressed within this many seconds may be meant one after the other."""
_NEAR = 2
"""Of two quick turns the first is kept only if it can be made within this many steps."""


class Steering:
    """Pac-Man's heading, and the turns that are waiting to be made."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.heading: Direction | None = None
        """None while Pac-Man has been told to stand."""
        self.turns: list[Direction] = []
        self._pressed = 0.0

    def press(self, direction: Direction, tile: Tile, now: float, ghosts: Container[Tile]) -> None:
        if self.turns and self.turns[-1] == direction:
            return
        if self.turns and self._comes_first(self.turns[0], direction, tile, now, ghosts):
            self.turns[1:] = [direction]
        else:
            self.turns = [] if direction == self.heading else [direction]
            self._pressed = now

    def stop(self) -> None:
        self.heading, self.turns = None, []

    def next_direction(self, tile: Tile) -> Direction | None:
        """The step that Pac-Man would take from this tile, if any."""
        for direction in (*self.turns[:1], self.heading):
            if direction is not None and self._board.toward(tile, direction) is not None:
                return direction
        return None

    def took(self, direction: Direction) -> None:
        self.heading = direction
        while self.turns and self.turns[0] == direction:
            del self.turns[0]

    def _comes_first(
        self, turn: Direction, then: Direction, tile: Tile, now: float, ghosts: Container[Tile]
    ) -> bool:
        """Whether a pending turn should still be made before a newly pressed one.

        It never is if it leads into one of the ``ghosts``: the new key is then a retreat.
        """
        if then == turn.opposite:
            return False
        ahead: Tile | None = tile
        for _ in range(1 + _NEAR if now - self._pressed <= QUICK else 1):
            if ahead is None or ahead in ghosts:
                break
            if self._board.toward(ahead, turn) is not None:
                for _ in range(1 + _NEAR):
                    if (ahead := ahead and self._board.toward(ahead, turn)) in ghosts:
                        return False
                return True
            ahead = self.heading and self._board.toward(ahead, self.heading)
        return False
