"""Two hunters with no teamwork, to measure the others against."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter
from pacman_tui.players.hunters.pursuit import flee
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent


class SimpleHunter(Hunter):
    """A base for hunters with no plan: it sees to frightened ghosts and to the intent."""

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self._rng = Random(f"{self.name} hunter {seed}")

    def __call__(self, view: View) -> Sequence[Tile]:
        deadly = [view.state.is_deadly(ghost) for ghost in range(len(view.ghosts))]
        moves, target = self._hunt(view)
        self.intent = Intent(
            phase="fleeing" if any(view.frightened) else "chasing",
            roles=tuple("chase" if hunts else "flee" for hunts in deadly),
            targets=tuple(target if hunts else None for hunts in deadly),
        )
        return [
            move if deadly[ghost] else flee(view, ghost, self._rng)
            for ghost, move in enumerate(moves)
        ]

    @abstractmethod
    def _hunt(self, view: View) -> tuple[list[Tile], Tile | None]:
        """Each ghost's move if it is deadly, and where they are all heading."""


class ChaseHunter(SimpleHunter):
    """Every ghost takes a shortest way to Pac-Man. Flying, they land on and around him."""

    name = "chase"
    about = "Every ghost takes the shortest way to Pac-Man."

    def _hunt(self, view: View) -> tuple[list[Tile], Tile | None]:
        distances = view.board.distances([view.pacman])
        if view.rules == "flying":
            nearest = list(distances)
            return [nearest[ghost % len(nearest)] for ghost in range(len(view.ghosts))], view.pacman
        moves = []
        for here in view.ghosts:
            nearer = [t for t in view.board.neighbours[here] if distances[t] < distances[here]]
            moves.append(self._rng.choice(nearer or [here]))
        return moves, view.pacman


class RandomHunter(SimpleHunter):
    """Ghosts turn at random, and back only at dead ends. Flying, each stays or lands anywhere."""

    name = "random"
    about = "The ghosts wander."
    _before: Sequence[Tile] = ()

    def _hunt(self, view: View) -> tuple[list[Tile], Tile | None]:
        rng, neighbours = self._rng, view.board.neighbours
        if view.rules == "flying":
            tiles = list(neighbours)
            return [rng.choice([here, rng.choice(tiles)]) for here in view.ghosts], None
        moves = [
            rng.choice([tile for tile in neighbours[here] if tile != before] or neighbours[here])
            for here, before in zip(view.ghosts, self._before or view.ghosts, strict=True)
        ]
        self._before = view.ghosts
        return moves, None
