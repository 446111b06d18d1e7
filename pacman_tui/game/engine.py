"""The rules of the game, for ghosts that walk one tile a round or fly to any tile.

In a *round* the ghosts declare their next tiles (`Engine.announce`), Pac-Man takes any steps
(`Engine.step`), and the ghosts move (`Engine.arrive`). Real-time play makes the same calls on a
clock. Being caught, or clearing the board, ends the round at once. An eaten ghost goes back to its
start as harmless *eyes*.

A *net* is ghosts that surround Pac-Man, and a *slip* is his escape from one. With
`Settings.net_rules`, clearing may take slips; energizers then begin *dark* (not edible) until a
slip lights them.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pacman_tui.errors import IllegalMove
from pacman_tui.game import scoring
from pacman_tui.game.events import Event, EventKind, Events, Round
from pacman_tui.game.settings import Settings, exact_speed
from pacman_tui.game.state import Outcome, State
from pacman_tui.maze.board import Board, Direction, Tile

_SECONDS_AT_HOME = 2
_APART = 3
"""The steps between the ghosts' starts with `Settings.net_rules`, where the board has room."""
_CLEAR_OF_PACMAN = 8


class Engine:
    """Turns a state and a move into the next state, for one board and one set of settings."""

    def __init__(self, board: Board, settings: Settings) -> None:
        self.board = board
        self.settings = settings
        self.homes = board.ghost_starts(settings.ghosts)
        if settings.net_rules:
            self.homes = _spread_out(board, self.homes)
        self.fruit_tile = board.pacman
        self._speed = None if settings.speed == math.inf else exact_speed(settings.speed)
        self._eye_steps = math.ceil(1.5 * min(settings.speed, 8))

    def start(self, pacman: Tile | None = None, ghosts: Sequence[Tile] | None = None) -> State:
        """The first state, from the board's own starts unless others are given."""
        board, settings = self.board, self.settings
        pacman = pacman or board.pacman
        team = self.homes if ghosts is None else tuple(ghosts)
        if len(team) != settings.ghosts or not board.tiles.issuperset((pacman, *team)):
            raise IllegalMove("everyone must start on a tile of the board")
        if pacman in team:
            raise IllegalMove("Pac-Man cannot start on a ghost")
        dots = board.dots - {pacman}
        energizers = board.energizers - {pacman} if settings.goal == "clear" else frozenset()
        if settings.goal == "clear" and not dots and not energizers:
            dots = board.tiles - {pacman}
        return State(
            pacman=pacman,
            ghosts=team,
            dots=dots,
            energizers=frozenset() if settings.slips else energizers,
            dark=energizers if settings.slips else frozenset(),
            frightened=(False,) * len(team),
            away=(0,) * len(team),
            lives=settings.lives,
            score=settings.score,
        )

    def steps_in(self, round_: int) -> int | None:
        """Pac-Man's steps in a round. A fractional speed carries its remainder forward."""
        if self._speed is None:
            return None
        top, bottom = self._speed.numerator, self._speed.denominator
        return top * (round_ + 1) // bottom - top * round_ // bottom

    def announce(self, state: State, tiles: Sequence[Tile]) -> State:
        """Begin a round with each ghost's next tile. An eaten ghost heads for its start instead."""
        if state.halted or state.announced is not None:
            raise IllegalMove("it is not the ghosts' turn")
        if len(tiles) != len(state.ghosts):
            raise IllegalMove(f"{len(tiles)} tiles announced for {len(state.ghosts)} ghosts")
        announced = []
        for ghost, (here, there) in enumerate(zip(state.ghosts, tiles, strict=True)):
            if state.away[ghost]:
                there = self.way_home(state, ghost)[-1]
            elif there not in self.board.tiles:
                raise IllegalMove(f"ghost {ghost} announced {there}, which is not an open tile")
            elif self.settings.rules == "walking" and not (
                there == here or there in self.board.neighbours[here]
            ):
                raise IllegalMove(f"ghost {ghost} cannot walk from {here} to {there} in one step")
            announced.append(there)
        return replace(state, announced=tuple(announced), steps=self.steps_in(state.round))

    def way_home(self, state: State, ghost: int) -> list[Tile]:
        """The tiles that an eaten ghost's eyes cross in this round, from where they are."""
        here = state.ghosts[ghost]
        return [here, *(self.board.path(here, self.homes[ghost]) or [])[: self._eye_steps]]

    def blockers(self, state: State) -> set[Tile]:
        """The tiles on which Pac-Man would run into a deadly ghost."""
        return {
            tile
            for ghost, tile in enumerate(state.ghosts)
            if state.is_deadly(ghost) and self._is_down(state, ghost)
        }

    def threatened(self, state: State) -> set[Tile]:
        """The tiles on which a deadly ghost is about to arrive."""
        return {tile for ghost, tile in enumerate(state.announced or ()) if state.is_deadly(ghost)}

    def reachable(self, state: State) -> dict[Tile, int]:
        """Map each tile that Pac-Man can reach in this round, his own included, to its distance."""
        steps = self.steps_in(state.round) if state.announced is None else state.steps
        return self.board.distances([state.pacman], self.blockers(state), steps)

    def step(self, state: State, tile: Tile, events: Events = None) -> State:
        """Move Pac-Man to a neighbouring tile."""
        if state.halted or state.announced is None:
            raise IllegalMove("it is not Pac-Man's turn")
        if state.steps == 0:
            raise IllegalMove("Pac-Man has no steps left in this round")
        heading: Direction | None = self.board.direction(state.pacman, tile)
        if heading is None:
            raise IllegalMove(f"Pac-Man cannot step from {state.pacman} to {tile}")
        steps = None if state.steps is None else state.steps - 1
        state = self._meet(replace(state, pacman=tile, heading=heading, steps=steps), events)
        return self._end_round(state, events) if state.halted else self._eat(state, events)

    def run(self, state: State, steps: Iterable[Tile]) -> State:
        """Take Pac-Man along these steps, as far as he gets."""
        for tile in steps:
            state = self.step(state, tile)
            if state.halted:
                break
        return state

    def finish_round(self, state: State, steps: Iterable[Tile] = ()) -> State:
        """Pac-Man takes these steps and, unless that ends the round, the ghosts arrive."""
        state = self.run(state, steps)
        return state if state.halted else self.arrive(state)

    def arrive(self, state: State, events: Events = None) -> State:
        """End the round: the ghosts reach the tiles that they announced."""
        if state.halted or state.announced is None:
            raise IllegalMove("no round is under way")
        state = self._end_round(self._meet(replace(state, ghosts=state.announced), events), events)
        has_timers = state.fright or state.fruit or any(state.away)
        return self._tick(state) if has_timers and not state.caught else state

    def slip(self, state: State, lit: Tile | None, events: Events = None) -> State:
        """Count an escape by Pac-Man from a net, and make the dark energizer ``lit`` edible.

        The engine cannot detect an escape: the caller does, from the plan that the ghosts follow.
        """
        if state.halted or not self.settings.net_rules or not (lit is None or lit in state.dark):
            raise IllegalMove("there can be no such slip here")
        state = replace(state, slips=state.slips + 1)
        if lit is not None:
            state = replace(state, dark=state.dark - {lit}, energizers=state.energizers | {lit})
            if events is not None:
                events.append(Event("lit", lit))
        return self._clear(state, events) if self.is_cleared(state) else state

    def replay(self, state: State, moves: Round) -> State:
        """Play a recorded round from its start, as far as Pac-Man's last step."""
        state = self.award(self.announce(state, moves.announced), moves.bonus)
        if moves.slip and not 0 < moves.slip.step <= len(moves.steps):
            raise IllegalMove("the slip is at none of his steps")
        for number, tile in enumerate(moves.steps, 1):
            state = self.step(state, tile)
            if moves.slip and moves.slip.step == number:
                state = self.slip(state, moves.slip.lit)
        return state

    def to_eat(self, state: State) -> frozenset[Tile]:
        """The food left to eat to clear the board. Energizers that began dark do not count."""
        return state.dots if self.settings.slips else state.dots | state.energizers

    def is_cleared(self, state: State) -> bool:
        """Whether the goal is "clear", and Pac-Man has eaten the food and made the slips needed."""
        settings = self.settings
        done = not state.dots and not self.to_eat(state) and state.slips >= settings.slips
        return done and settings.goal == "clear"

    def respawn(self, state: State) -> State:
        """Begin Pac-Man's next life: everyone goes back to the start, and eaten dots stay so."""
        if not state.dying:
            raise IllegalMove("Pac-Man has not lost a life")
        return replace(
            self.start(),
            dots=state.dots,
            energizers=state.energizers,
            lives=state.lives,
            score=state.score,
            round=state.round,
            dark=state.dark,
            slips=state.slips,
        )

    def award(self, state: State, points: int, events: Events = None) -> State:
        """Add to the score, which may earn the extra life."""
        if not points:
            return state
        score = state.score + points
        extra = self.settings.goal == "clear" and state.score < scoring.EXTRA_LIFE_AT <= score
        state = replace(state, score=score, lives=state.lives + extra)
        return self._report(state, events, "extra life") if extra else state

    def _report(self, state: State, events: Events, kind: EventKind, points: int = 0) -> State:
        """Add an event on Pac-Man's tile to ``events``, and add its ``points`` to the score."""
        if events is not None:
            events.append(Event(kind, state.pacman, points))
        return self.award(state, points, events)

    def _is_down(self, state: State, ghost: int) -> bool:
        """Whether a ghost occupies its tile: false only for a flying one that announced a move."""
        return (
            self.settings.rules == "walking"
            or state.announced is None
            or state.announced[ghost] == state.ghosts[ghost]
        )

    def _end_round(self, state: State, events: Events) -> State:
        """Count the round. At the round limit Pac-Man wins, unless he has lost his last life."""
        state = replace(state, round=state.round + 1, announced=None, steps=0)
        if state.outcome or self.settings.rounds is None or state.round < self.settings.rounds:
            return state
        return self._report(replace(state, outcome="survived", dying=False), events, "survived")

    def _clear(self, state: State, events: Events) -> State:
        state = self._end_round(replace(state, outcome="cleared"), events)
        return self._report(state, events, "cleared")

    def _meet(self, state: State, events: Events) -> State:
        """On Pac-Man's tile, a deadly ghost catches him, or else he eats each frightened ghost."""
        if state.pacman not in state.ghosts:
            return state
        if state.pacman in self.blockers(state):
            outcome: Outcome | None = None if state.lives > 1 else "caught"
            state = replace(state, lives=state.lives - 1, dying=outcome is None, outcome=outcome)
            return self._report(state, events, "capture")
        for ghost, tile in enumerate(state.ghosts):
            if tile == state.pacman and state.frightened[ghost] and self._is_down(state, ghost):
                state = self._eat_ghost(state, ghost, events)
        return state

    def _eat_ghost(self, state: State, ghost: int, events: Events) -> State:
        trip = len(self.board.path(state.pacman, self.homes[ghost]) or [])
        rest = scoring.rounds_in(_SECONDS_AT_HOME, self.settings.speed)
        away, frightened = list(state.away), list(state.frightened)
        away[ghost], frightened[ghost] = math.ceil(trip / self._eye_steps) + rest + 1, False
        announced = state.announced
        if announced is not None:
            announced = (*announced[:ghost], state.pacman, *announced[ghost + 1 :])
        return replace(
            self._report(state, events, "ghost", scoring.ghost_points(state.ghosts_eaten)),
            away=tuple(away),
            frightened=tuple(frightened),
            announced=announced,
            ghosts_eaten=state.ghosts_eaten + 1,
        )

    def _eat(self, state: State, events: Events) -> State:
        tile, settings = state.pacman, self.settings
        if state.fruit and tile == self.fruit_tile:
            points = scoring.fruit_points(settings.level)
            state = self._report(replace(state, fruit=0), events, "fruit", points)
        if tile in state.dots:
            state = replace(state, dots=state.dots - {tile})
            state = self._report(state, events, "dot", scoring.DOT)
        elif tile in state.energizers:
            state = self._frighten(replace(state, energizers=state.energizers - {tile}))
            state = self._report(state, events, "energizer", scoring.ENERGIZER)
        else:
            return state
        if settings.goal == "survive":
            return state
        if self.is_cleared(state):
            return self._clear(state, events)
        left = len(state.dots) + len(state.energizers) + len(state.dark)
        total = len(self.board.dots) + len(self.board.energizers) or len(self.board.tiles) - 1
        if scoring.brings_fruit(total - left, total):
            return replace(state, fruit=scoring.rounds_in(scoring.FRUIT_SECONDS, settings.speed))
        return state

    def _frighten(self, state: State) -> State:
        rounds = scoring.rounds_in(scoring.fright_seconds(self.settings), self.settings.speed)
        if not rounds:
            return state
        frightened = tuple(not away for away in state.away)
        return replace(state, fright=rounds, frightened=frightened, ghosts_eaten=0)

    @staticmethod
    def _tick(state: State) -> State:
        """Count the timers down. Eyes never turn back into a ghost on top of Pac-Man."""
        fright = max(state.fright - 1, 0)
        return replace(
            state,
            fright=fright,
            frightened=state.frightened if fright else (False,) * len(state.ghosts),
            fruit=max(state.fruit - 1, 0),
            away=tuple(
                max(away - 1, int(away > 0 and tile == state.pacman))
                for away, tile in zip(state.away, state.ghosts, strict=True)
            ),
        )


def _spread_out(board: Board, starts: Sequence[Tile]) -> tuple[Tile, ...]:
    """New start tiles for the ghosts: each near its own in ``starts``, but apart from the rest."""
    from_pacman = board.distances([board.pacman])
    homes: list[Tile] = []
    crowded: set[Tile] = set()
    for start in starts:
        nearest = min(from_pacman[start], _CLEAR_OF_PACMAN)
        near = board.distances([start], limit=4 * _APART)
        free = [tile for tile in near if from_pacman[tile] >= nearest and tile not in homes]
        homes.append(min(free, key=crowded.__contains__, default=start))
        crowded.update(board.distances(homes[-1:], limit=_APART - 1))
    return tuple(homes)
