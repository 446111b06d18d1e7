"""Can walking ghosts force a capture within so many rounds? `Lookahead` asks a proof search.

Dots play no part. Four things keep the tree small without changing any answer: the ghosts announce
one at a time, nearest first; a ghost too far off to matter before the deadline is left out; a
position is lost for them once Pac-Man has a route that no ghost could cross in time; and it is won
once a fixed walk catches him wherever he runs.

A set of tiles is an integer with one bit for each, row by row. The functions at the end list the
moves of a position, and put them into words.

In a round the ghosts *announce* their next tiles, Pac-Man runs, and then the ghosts step.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from typing import NamedTuple

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Board, Tile
from pacman_tui.search.game import INFINITE
from pacman_tui.search.proofs import Prover
from pacman_tui.strategy.finite.problem import step_cycle

Steps = tuple[Tile, ...]

_MEMORY = 300_000
_NEAR = 20
_LONGEST_SPELLED = 3


class SearchPosition(NamedTuple):
    """A position of `MazeGame`. Each tile is held as the index of its bit in a set of tiles."""

    left: int
    """Rounds until the deadline, this one included."""
    phase: int
    """The round's place in the cycle of Pac-Man's steps, such as 1, 2, 1, 2 at speed 1.5."""
    pacman: int
    leaving: int
    """The set of tiles of the ghosts that have announced."""
    announced: tuple[int, ...]
    undecided: tuple[int, ...]
    """The ghosts yet to announce. Once there are none, Pac-Man runs."""
    steps: int
    """The steps that Pac-Man may still take in this round."""


_FAR = 48
_CAUGHT = SearchPosition(0, 0, -1, 0, (), (), 0)
_ESCAPED = SearchPosition(0, 0, 0, 0, (), (), 0)


class MazeGame:
    """The chase with a deadline, as a game to search. Pac-Man escapes if he touches ``exits``."""

    def __init__(self, engine: Engine, exits: Iterable[Tile] = ()) -> None:
        board = self._board = engine.board
        self._stride = board.width + 1
        self._tiles = self._set_of(board.tiles)
        self._exits = self._set_of(exits)
        self._moves = {
            self._cell(tile): tuple(map(self._cell, (*around, tile)))
            for tile, around in board.neighbours.items()
        }
        tunnels: dict[int, int] = {}
        for cell, moves in self._moves.items():
            for near in moves:
                if near - cell not in (0, 1, self._stride) and near > cell:
                    tunnels[near - cell] = tunnels.get(near - cell, 0) | 1 << cell
        self._tunnels = tuple(tunnels.items())
        self._unbounded = engine.steps_in(0) is None
        self._steps = step_cycle(board, engine.settings.speed)
        self._distances: dict[int, dict[int, int]] = {}
        self._freedom = lru_cache(maxsize=1)(self._count_freedom)
        self._moves_towards = lru_cache(maxsize=1 << 16)(self._rank_moves)

    def position(self, state: State, rounds: int) -> SearchPosition:
        """A game's state as a position with ``rounds`` left, counting a round that has begun."""
        phase, pacman = state.round % len(self._steps), self._cell(state.pacman)
        if state.halted:
            return _CAUGHT if state.caught else _ESCAPED
        if state.announced is None:
            return self._between(rounds, phase, pacman, map(self._cell, state.ghosts))
        announced = tuple(sorted(map(self._cell, state.announced)))
        steps = self._steps[phase] if state.steps is None else state.steps
        return SearchPosition(
            rounds, phase, pacman, self._set_of(state.ghosts), announced, (), steps
        )

    def outcome(self, position: SearchPosition) -> bool | None:
        if not position.left:
            return position == _CAUGHT
        if self._freedom(position) is None:
            return False
        return True if not position.announced and self._is_cornered(position) else None

    def attacker_moves(self, position: SearchPosition) -> bool:
        return bool(position.undecided)

    def move_counts(self, position: SearchPosition) -> tuple[int, int]:
        """Guesses at how much work a win and a loss take to prove. They only steer the search."""
        return min(1 + (self._freedom(position) or 0), 10_000) ** 3, 3 ** min(position.left, 12)

    def successors(self, position: SearchPosition) -> list[SearchPosition]:
        left, phase, pacman, leaving, announced, undecided, steps = position
        if undecided:
            ghost, others = undecided[0], undecided[1:]
            leaving |= 1 << ghost
            moves = self._moves_towards(pacman, ghost)
            teams = (tuple(sorted((*announced, cell))) for cell in moves)
            return [
                SearchPosition(left, phase, pacman, leaving, team, others, steps) for team in teams
            ]
        phase = (phase + 1) % len(self._steps)
        return [
            self._between(left - 1, phase, cell, announced) for cell in self._choices(position)
        ] or [_CAUGHT]

    def _between(self, left: int, phase: int, pacman: int, ghosts: Iterable[int]) -> SearchPosition:
        if not left:
            return _ESCAPED
        reach = left + sum(self._steps[(phase + ahead) % len(self._steps)] for ahead in range(left))
        ranked = sorted((self._distance(pacman, ghost), ghost) for ghost in ghosts)
        near = tuple(ghost for distance, ghost in ranked if distance <= reach)
        return (
            SearchPosition(left, phase, pacman, 0, (), near, self._steps[phase])
            if near
            else _ESCAPED
        )

    def _refuges(self, position: SearchPosition) -> int:
        """Where Pac-Man can be, uncaught, at the end of a round that has been announced."""
        reach = self._run(1 << position.pacman, position.leaving, position.steps)
        return reach & ~_union(position.announced)

    def _choices(self, position: SearchPosition) -> Iterator[int]:
        """The tiles worth Pac-Man's running to. At infinite speed, one in each ghost-free area."""
        refuges, ghosts = self._refuges(position), _union(position.announced)
        while refuges:
            cell = refuges.bit_length() - 1
            yield cell
            refuges &= ~self._run(1 << cell, ghosts, self._steps[0] if self._unbounded else 0)

    def _count_freedom(self, position: SearchPosition) -> int | None:
        """Count the tiles that Pac-Man could reach before any ghost, summed over the rounds left.

        None if such tiles take him to an exit or to the deadline, so that he is sure to escape.
        """
        freedom = 0
        undecided = _union(position.undecided)
        before = position.leaving | undecided
        after = _union(position.announced) | self._grow(undecided)
        pacman, steps = 1 << position.pacman, position.steps
        for ahead in range(1, position.left + 1):
            pacman = self._run(pacman, before, steps)
            steps = self._steps[(position.phase + ahead) % len(self._steps)]
            if pacman & self._exits:
                return None
            pacman &= ~after
            if not pacman:
                return freedom
            freedom += pacman.bit_count()
            before, after = after, self._grow(after)
        return None

    def _is_cornered(self, position: SearchPosition) -> bool:
        """Whether the ghosts catch Pac-Man by simply walking towards him, however he runs."""
        pacman, ghosts = 1 << position.pacman, position.undecided
        after = _union(ghosts)
        for round_ in range(position.phase, position.phase + position.left):
            target = pacman.bit_length() - 1
            ghosts = tuple(self._moves_towards(target, ghost)[0] for ghost in ghosts)
            pacman = self._run(pacman, after, self._steps[round_ % len(self._steps)])
            if pacman & self._exits:
                return False
            after = _union(ghosts)
            pacman &= ~after
            if not pacman:
                return True
        return False

    def _rank_moves(self, target: int, ghost: int) -> list[int]:
        return sorted(self._moves[ghost], key=lambda cell: self._distance(target, cell))

    def _run(self, tiles: int, blocked: int, steps: int) -> int:
        free = ~blocked
        for _ in range(steps):
            tiles, before = self._grow(tiles) & free, tiles
            if tiles == before:
                break
        return tiles

    def _grow(self, tiles: int) -> int:
        """The tiles and their neighbours."""
        stride = self._stride
        grown = (tiles | tiles << 1 | tiles >> 1 | tiles << stride | tiles >> stride) & self._tiles
        for shift, mouths in self._tunnels:
            grown |= (tiles & mouths) << shift | tiles >> shift & mouths
        return grown

    def _distance(self, source: int, cell: int) -> int:
        """The steps between two tiles, capped at `_FAR`."""
        if source not in self._distances:
            y, x = divmod(source, self._stride)
            found = self._board.distances([(x, y)], limit=_FAR)
            self._distances[source] = {self._cell(tile): steps for tile, steps in found.items()}
        return self._distances[source].get(cell, _FAR)

    def _cell(self, tile: Tile) -> int:
        return tile[1] * self._stride + tile[0]

    def _set_of(self, tiles: Iterable[Tile]) -> int:
        return _union(map(self._cell, tiles))


def _union(cells: Iterable[int]) -> int:
    tiles = 0
    for cell in cells:
        tiles |= 1 << cell
    return tiles


class OutOfNodes(Exception):
    """The search used up its budget before it found the answer."""


class Lookahead:
    """Proves or disproves forced captures, until it has searched ``nodes`` positions in all."""

    def __init__(self, engine: Engine, exits: Iterable[Tile] = (), nodes: int = INFINITE) -> None:
        self.nodes = nodes
        self._game = MazeGame(engine, exits)
        self._prover = Prover(self._game, _MEMORY)

    def is_forced(self, state: State, rounds: int) -> bool:
        """Whether the ghosts can force a capture within ``rounds``, counting one that has begun."""
        proof = self._prover.prove(self._game.position(state, rounds), self.nodes)
        self.nodes -= proof.nodes
        if proof.wins is None:
            raise OutOfNodes
        return proof.wins

    def capture_time(self, state: State, limit: int) -> int | None:
        """The fewest rounds that force a capture, or None if ``limit`` rounds do not."""
        if not self.is_forced(state, limit):
            return None
        return next(rounds for rounds in range(limit + 1) if self.is_forced(state, rounds))


def runs(engine: Engine, state: State) -> Iterator[Steps]:
    """A shortest way to each tile that Pac-Man can reach in this round, nearest first."""
    reach = engine.reachable(state)
    for tile in reach:
        yield tuple(engine.board.steps_to(tile, reach))


def announcements(engine: Engine, state: State) -> Iterator[tuple[Tile, ...]]:
    """Every move of walking ghosts, the ones that close in on Pac-Man first."""
    board = engine.board
    distances = board.distances([state.pacman], limit=_NEAR)
    moves = ((tile, *board.neighbours[tile]) for tile in state.ghosts)
    return product(*(sorted(tiles, key=lambda t: distances.get(t, _NEAR)) for tiles in moves))


def heading(board: Board, start: Tile, end: Tile) -> str:
    """The direction of one step, such as "left"."""
    direction = board.direction(start, end)
    assert direction is not None
    return direction.name.lower()


def going(board: Board, start: Tile, steps: Sequence[Tile]) -> str:
    """Describe steps in words, such as "standing still" or "going left 2, then up 1"."""
    if not steps:
        return "standing still"
    headings = [heading(board, *step) for step in pairwise((start, *steps))]
    legs = [f"{way} {len(list(run))}" for way, run in groupby(headings)]
    if len(legs) > _LONGEST_SPELLED:
        return f"going {headings[0]} on a run of {len(steps)} tiles"
    return "going " + ", then ".join(legs)
