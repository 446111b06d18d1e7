"""A move that a person is putting together, from keys and clicks, before playing it.

Each kind of input can only ever hold a legal ``move``. It has ``changed`` once that is more than
standing still, and its ``preview`` is the state with the move shown in it. An arrow key goes to
``steer``, and a click to ``point``, which gives False if the click means nothing. Pac-Man's
territory is the tiles he can reach. A guard is a ghost at its edge, and other ghosts are spare.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Move
from pacman_tui.game.state import State, guards_of, staying, territory_of
from pacman_tui.maze.board import Direction, Tile, reading_order


def nearest_toward(here: Tile, direction: Direction, places: Iterable[Tile]) -> Tile:
    """The nearest of ``places`` in ``direction``, ignoring walls. ``here`` if there is none."""
    dx, dy = direction.value

    def ahead(tile: Tile) -> int:
        return (tile[0] - here[0]) * dx + (tile[1] - here[1]) * dy

    def remoteness(tile: Tile) -> tuple[int, tuple[int, int]]:
        aside = abs((tile[0] - here[0]) * dy + (tile[1] - here[1]) * dx)
        return ahead(tile) + 2 * aside, reading_order(tile)

    return min((tile for tile in places if ahead(tile) > 0), key=remoteness, default=here)


class RunInput:
    """Pac-Man's move: the tile where he will be when the ghosts arrive, by a shortest path."""

    def __init__(self, engine: Engine, state: State) -> None:
        self.board, self.state = engine.board, state
        self._distances = engine.reachable(state)
        self.reachable = frozenset(self._distances)
        self.landings = engine.threatened(state)
        self.spot = state.pacman
        self._heading = state.heading

    @property
    def move(self) -> Move:
        return tuple(self.board.steps_to(self.spot, self._distances))

    @property
    def changed(self) -> bool:
        return self.spot != self.state.pacman

    @property
    def preview(self) -> State:
        return replace(self.state, pacman=self.spot, heading=self._heading)

    def leads_to(self, tile: Tile) -> bool:
        return tile == self.spot

    def adopt(self, move: Move) -> None:
        """Take this move, such as a hint's, in place of the one so far."""
        self.point(move[-1] if move else self.state.pacman)

    def steer(self, direction: Direction, fine: bool = False) -> None:
        """Move Pac-Man a tile. At infinite speed he runs on, unless ``fine`` is set.

        He then stops at a junction, at a bend, or beside a tile that a ghost is about to reach.
        """
        if self.board.names:
            self.point(nearest_toward(self.spot, direction, self.reachable))
            return
        self._heading, origin = direction, self.spot
        while (
            ahead := self.board.toward(self.spot, direction)
        ) in self.reachable and ahead != origin:
            assert ahead is not None
            self.spot, around = ahead, self.board.neighbours[ahead]
            beside_landing = not self.landings.isdisjoint(around)
            if fine or self.state.steps is not None or len(around) > 2 or beside_landing:
                break

    def point(self, tile: Tile) -> bool:
        if tile not in self.reachable:
            return False
        self.spot = tile
        if self.changed:
            last, _ = (self.state.pacman, *self.move)[-2:]
            self._heading = self.board.direction(last, tile) or self._heading
        return True


class TeamInput:
    """The ghosts' move: a destination for each in `plan`, and the `selected` one that keys move."""

    def __init__(self, engine: Engine, state: State) -> None:
        self.engine, self.board, self.state = engine, engine.board, state
        self.plan = list(state.ghosts)
        self.selected = 0

    @property
    def move(self) -> Move:
        return tuple(self.plan)

    @property
    def changed(self) -> bool:
        return self.move != self.state.ghosts

    @property
    def preview(self) -> State:
        return self.engine.announce(self.state, self.plan)

    @property
    def cursor(self) -> Tile:
        return self.state.ghosts[self.selected]

    def leads_to(self, tile: Tile) -> bool:
        """Whether the move takes a ghost to this tile."""
        return any(a != b == tile for a, b in zip(self.state.ghosts, self.plan, strict=True))

    def adopt(self, move: Move) -> None:
        self.plan = list(move)

    def select(self, ghost: int) -> None:
        self.selected = ghost % len(self.plan)

    def pick(self) -> None:
        """The space bar selects the next ghost."""
        self.select(self.selected + 1)


class StepInput(TeamInput):
    """The move of walking ghosts: each takes one step, or stays."""

    def steer(self, direction: Direction, fine: bool = False) -> None:
        here = self.cursor
        if self.board.toward(self.plan[self.selected], direction) == here:
            self.plan[self.selected] = here
        elif (ahead := self.board.toward(here, direction)) is not None:
            self.plan[self.selected] = ahead

    def point(self, tile: Tile) -> bool:
        """A ghost on or beside the tile goes there. If there are several, the selected one does."""
        ghosts = self.state.ghosts
        order = sorted(range(len(ghosts)), key=lambda ghost: ghost != self.selected)
        for ghost in order:
            if tile == ghosts[ghost] or tile in self.board.neighbours[ghosts[ghost]]:
                self.selected, self.plan[ghost] = ghost, tile
                return True
        return False


class FlightInput(TeamInput):
    """The move of flying ghosts: a cursor chooses where they land, spare ghosts before guards."""

    def __init__(
        self, engine: Engine, state: State, junctions: Collection[Tile], cursor: Tile | None = None
    ) -> None:
        super().__init__(engine, state)
        self.territory = territory_of(self.board, state.pacman, state.ghosts)
        in_corridor = self.territory.isdisjoint(junctions)
        self._stops = {*junctions, *state.ghosts, *(self.territory if in_corridor else ())}
        self._cursor = state.pacman if in_corridor or cursor is None else cursor
        self.adopted = False
        """Whether the plan came from a hint, so that Enter plays it even if nobody flies."""
        self._select_spare()

    @property
    def cursor(self) -> Tile:
        return self._cursor

    @property
    def guards(self) -> list[int]:
        """The ghosts that the plan leaves standing at the edge of Pac-Man's territory."""
        return guards_of(self.board, self.state.pacman, staying(self.preview))

    @property
    def deserters(self) -> list[int]:
        """The ghosts whose flight lets Pac-Man out of his territory."""
        ghosts, reach = self.state.ghosts, self.engine.reachable(self.preview)
        outside = reach.keys() - self.territory - set(ghosts)
        return [
            ghost
            for ghost, tile in enumerate(ghosts)
            if outside
            and tile in reach
            and not self.territory.isdisjoint(self.board.neighbours[tile])
        ]

    def adopt(self, move: Move) -> None:
        super().adopt(move)
        self.adopted = True
        self._cursor = next((tile for tile in move if tile not in self.state.ghosts), self._cursor)
        self._select_spare()

    def steer(self, direction: Direction, fine: bool = False) -> None:
        stops = self.board.tiles if fine else {*self._stops, *self.plan}
        self._cursor, self.adopted = nearest_toward(self._cursor, direction, stops), False

    def point(self, tile: Tile) -> bool:
        self._cursor = tile
        self.pick()
        return True

    def pick(self) -> None:
        """Cancel the flight of any ghost due at the cursor, or else send the selected one there."""
        tile, ghosts = self._cursor, self.state.ghosts
        if tile in self.plan:
            self.selected = self.plan.index(tile)
            self.plan[self.selected] = ghosts[self.selected]
        else:
            self.plan[self.selected] = tile
            self._select_spare()

    def _select_spare(self) -> None:
        """Select a standing ghost that is no guard, and if possible away from the territory."""
        idle, guards = staying(self.preview), self.guards
        self.selected = min(
            (ghost for ghost in idle if ghost not in guards),
            key=lambda ghost: not self.territory.isdisjoint(self.board.neighbours[idle[ghost]]),
            default=self.selected,
        )


MoveInput = RunInput | StepInput | FlightInput
