"""A model of a person who steers in real time. It is a yardstick: tune the game, not this.

He sees the screen 250 ms late, and reckons where he is by now from the keys that he has pressed.
He misses one turn in twenty. Of the ways that leave him room to run, he takes the one to the
nearest dot, but does not run straight at a ghost. If he reads the net, he also knows that guards
stand still and where walkers are going, and makes for the gap when it is closing or his territory
is under a third of the board. He uses no hint and no lookahead.
"""

from collections import deque
from functools import cache, lru_cache
from random import Random

from pacman_tui.game.scoring import round_seconds
from pacman_tui.maze.board import Direction

LAG = 0.25
MISSES = 1 / 20
SMALL_TERRITORY = 1 / 3
AMPLE_ROOM = 20
FAR = 999


class ModelPlayer:
    def __init__(self, board, speed, stride, seed, reads_net):
        """``stride`` is the seconds of one step of his, and so between calls of `key`."""
        self.board, self.speed, self.reads_net = board, speed, reads_net
        self.random = Random(f"model player {seed}")
        self.lag = round(LAG / stride)
        self.screens = deque(maxlen=self.lag + 1)
        self.meant = deque(maxlen=self.lag)
        self.held = None
        self.arrivals = lru_cache(1)(self._arrivals)
        self.distances = cache(lambda tile: board.distances([tile]))

    def key(self, state, intent):
        """The direction that he presses now, if any, with this on the screen."""
        self.screens.append((state, intent))
        state, intent = self.screens[0]
        here, heading = state.pacman, state.heading
        for way in self.meant:
            heading = way if self.board.toward(here, way) else heading
            here = self.board.toward(here, heading) or here
        way = self.choose(here, state, intent)
        self.meant.append(way)
        turning, self.held = way != self.held, way
        return None if turning and self.random.random() < MISSES else way

    def choose(self, here, state, intent):
        board = self.board
        deadly = [g for g in range(len(state.ghosts)) if state.is_deadly(g) or 0 < state.fright < 4]
        deadly = [g for g in deadly if not state.away[g]]
        announced = state.announced or state.ghosts
        walls = {tiles[g] for g in deadly for tiles in (state.ghosts, announced)}
        near = self.arrivals(tuple(deadly), announced, intent.roles, intent.targets)
        goals = board.distances(self.goals(state, intent), walls)

        def overshoots(tile, way):
            """Whether a missed turn would carry him into a ghost."""
            for _ in range(self.lag + 1):
                if (tile := board.toward(tile, way)) is None or tile in walls:
                    break
            return tile in walls

        def room(first):
            """The tiles that he gets to before any ghost could."""
            found, queue = {here: 0}, [(first, 1)]
            for tile, steps in queue:
                in_time = steps + self.lag < near.get(tile, FAR) * self.speed
                if tile not in found and tile not in walls and in_time:
                    found[tile] = steps
                    queue += [(beyond, steps + 1) for beyond in board.neighbours[tile]]
                    if len(found) > AMPLE_ROOM:
                        break
            return len(found)

        def rank(way):
            tile = board.toward(here, way)
            turns_back = self.held is not None and way == self.held.opposite
            space = room(tile)
            flight = -near.get(tile, FAR) * (space <= AMPLE_ROOM)
            return (
                tile in walls,
                -space,
                flight,
                overshoots(tile, way),
                goals.get(tile, FAR) + turns_back,
            )

        return min((way for way in Direction if board.toward(here, way)), key=rank)

    def _arrivals(self, deadly, announced, roles, targets):
        """The rounds until a ghost could be on each tile, for all that he knows."""
        board, rounds = self.board, {}
        for ghost in deadly:
            role = roles[ghost] if self.reads_net and roles else "chase"
            if role != "guard":
                end = targets[ghost] if role in ("walk", "ahead") else announced[ghost]
                route = board.descend(announced[ghost], self.distances(end))
                beyond = {
                    tile: steps + len(route) - 1 for tile, steps in self.distances(end).items()
                }
                for tile, steps in (beyond | {tile: i for i, tile in enumerate(route)}).items():
                    if steps < rounds.get(tile, FAR):
                        rounds[tile] = steps
        return rounds

    def goals(self, state, intent):
        board, gap, territory = self.board, intent.gap, intent.territory
        eaten = {screen.pacman for screen, _ in self.screens}
        if self.reads_net and gap and territory and intent.phase != "forming":
            small = len(territory) < SMALL_TERRITORY * len(board.tiles)
            if small or intent.gap_state == "closing":
                return [tile for tile in board.neighbours[gap] if tile not in territory] or [gap]
        food = (state.dots | state.energizers) - eaten
        return food or [max(board.tiles, key=board.distances(state.ghosts).get)]


class GhostEater(ModelPlayer):
    """The model player, but he runs after frightened ghosts."""

    def goals(self, state, intent):
        prey = [tile for tile, blue in zip(state.ghosts, state.frightened, strict=True) if blue]
        return prey or super().goals(state, intent)


def model_plays(game, seed, player=ModelPlayer, reads_net=True, seconds=300):
    """Let the model play a session's level to its end. Yields after each stride of his."""
    settings = game.settings
    stride = round_seconds(settings.speed, settings.level) / settings.speed
    game.take_keys()
    while game.phase == "playing" and game.played < seconds:
        model = player(game.facts.board, settings.speed, stride, f"{seed} {game.deaths}", reads_net)
        while game.phase == "playing" and game.played < seconds:
            if not game.frozen and (key := model.key(game.state, game.match.intent)):
                game.motion.steer(key, game.clock)
            game.advance(stride)
            yield
        while game.phase not in ("playing", "between", "over"):
            game.advance(10)
