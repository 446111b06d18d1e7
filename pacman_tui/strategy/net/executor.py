"""Carries out a plan for catching Pac-Man (that of the `bags` hunter), round by round.

A *stage* of the plan is a *territory*, the part of the board that Pac-Man is shut in, with the
junctions that guard it and the one that the ghosts take next.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pacman_tui.game.state import territory_of
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.net.orders import Formation, Orders, give_orders, play_out
from pacman_tui.strategy.net.plan import Plan, Stage
from pacman_tui.strategy.team import DistanceCache, GhostMove, flanks, pincer_rounds, pinch


class PlanExecutor:
    """Moves the ghosts through a capture plan, one round a call.

    A new game starts at the first stage, from which the plan's time limit was proved. Any other
    position is taken up at the smallest territory whose guarding ghosts are already in place.
    """

    def __init__(self, distance_cache: DistanceCache, plan: Plan, view: View) -> None:
        self._routes, self.plan = distance_cache, plan
        team, pacman = view.ghosts[: plan.team.ghosts], view.pacman
        self.index, posts = next(
            (index, posts)
            for index in (plan.branch(pacman) if view.round else [0])
            if (posts := _guards_in_place(plan.stages[index], team, pacman)) is not None
        )
        self._formation = Formation(team, posts)
        self._timetable = play_out(distance_cache, plan, self.index, self._formation)
        self.territory = distance_cache.board.tiles
        self._rounds_left: int | None = None
        self._orders: Orders | None = None
        self._turn = 0
        self._moves: dict[int, GhostMove] = {}
        self._guarded: set[Tile] = set()

    @property
    def stage(self) -> Stage:
        return self.plan.stages[self.index]

    @property
    def posts(self) -> dict[Tile, int]:
        """The ghost that holds each guarded junction."""
        return {guard: self._formation.posts[guard] for guard in self.stage.guards}

    @property
    def intent(self) -> Intent:
        stage = self.stage
        tree, shown = self.plan.outline
        node = shown[self.index]
        ends = tuple(dict.fromkeys(self.plan.names.get(tile, tile) for tile in stage.guards))
        return Intent(
            "pincer" if stage.target is None else "closing" if stage.guards else "forming",
            bag=ends if stage.target is None else tree.bags[node],
            territory=self.territory,
            tree=tree,
            node=node,
            rounds_left=self._rounds_left,
        )

    def rounds_until(self, tiles: Iterable[Tile]) -> dict[Tile, int]:
        """For tiles of the territory, the rounds until Pac-Man is caught if he waits there."""
        if self._timetable is None:
            return {}
        stages, rounds, homes = self.plan.stages, self._timetable.rounds, self.plan.homes
        begins = {self.index: 1 - self._turn}
        below = [self.index]
        for index in below:
            below += stages[index].children
            begins.update(dict.fromkeys(stages[index].children, begins[index] + rounds[index]))
        found = {}
        for tile in tiles:
            if tile in self.territory and (home := homes[tile]) in begins:
                corridor, early = stages[home].corridor, 0
                # Flying ghosts cut a corridor into pieces, so no tile of it outlasts the others.
                if corridor is not None and self.plan.team.slides:
                    last = len(corridor) // 2 if stages[home].target is None else len(corridor) - 1
                    early = min(abs(corridor.index(tile) - last), rounds[home] - 1)
                found[tile] = begins[home] + rounds[home] - early
        return found

    def holds(self, view: View) -> bool:
        """Whether the plan still applies: the ghosts obeyed, and Pac-Man is in the territory."""
        obeyed = all(view.ghosts[ghost] == move.tile for ghost, move in self._moves.items())
        return obeyed and view.pacman in self.territory

    def advance(self, view: View) -> dict[int, GhostMove] | None:
        """This round's moves for the ghosts that the plan uses, or None if they are too few."""
        team, pacman = view.ghosts[: self.plan.team.ghosts], view.pacman
        while self.stage.target is not None and (
            self._orders is None or self._turn == self._orders.rounds
        ):
            if self._orders is not None:
                self._formation, self._orders, self._turn = self._orders.after, None, 0
                branch = self.plan.branch(pacman)
                self.index = branch[branch.index(self.index) - 1]
                continue
            self._orders = give_orders(self._routes, self.plan.team, self.stage, self._formation)
            if self._orders is None:
                return None
        if self._orders is not None:
            self._moves = self._follow(self._orders, team)
        elif len(team) >= self.plan.team.pincer:
            self._moves = self._pinch(team, pacman)
        else:
            return None
        self._turn += 1
        self._update_territory(team, pacman)
        return self._moves

    def _follow(self, orders: Orders, team: Sequence[Tile]) -> dict[int, GhostMove]:
        if self._timetable is not None:
            self._rounds_left = self._timetable.left[self.index] - self._turn
        tree, shown = self.plan.outline
        bag = tree.bags[shown[self.index]]
        moves = {}
        for ghost, (role, target, route) in orders.each.items():
            tile = route[self._turn]
            if role == "slide" and self.plan.team.rules == "flying":
                role = "guard" if tile == team[ghost] else "walk"
            elif role == "ahead" and target in bag:
                role = "walk"
            moves[ghost] = GhostMove(tile, role, target)
        return moves

    def _pinch(self, team: Sequence[Tile], pacman: Tile) -> dict[int, GhostMove]:
        corridor = self.stage.corridor
        sides = flanks(corridor, team, pacman) if corridor else None
        assert corridor and sides
        self._rounds_left = pincer_rounds(self.plan.team, sides[1][0] - sides[0][0] - 1)
        return pinch(self.plan.team.rules, corridor, team, sides)

    def _update_territory(self, team: Sequence[Tile], pacman: Tile) -> None:
        guarded = {team[g] for g, move in self._moves.items() if move.role in ("guard", "slide")}
        if guarded != self._guarded:
            board = self._routes.board
            taken = guarded - self._guarded
            in_corridors = all(len(board.neighbours[tile]) == 2 for tile in taken)
            if self._turn > 1 and self._orders and in_corridors:
                self.territory -= taken  # guards have only slid along their corridors
            else:
                self.territory = territory_of(board, pacman, guarded)
            self._guarded = guarded


def _guards_in_place(stage: Stage, team: Sequence[Tile], pacman: Tile) -> dict[Tile, int] | None:
    """A different ghost for each junction that a stage guards, or None if one has no ghost."""
    if stage.target is None and stage.corridor is not None:
        sides = flanks(stage.corridor, team, pacman)
        return sides and {stage.corridor[0]: sides[0][1], stage.corridor[-1]: sides[1][1]}
    corridors = {guard: (guard,) for guard in stage.guards} | {
        slide[0]: slide for slide in stage.slides
    }
    posts: dict[Tile, int] = {}
    for guard, corridor in corridors.items():
        behind = corridor[: corridor.index(pacman)] if pacman in corridor else corridor
        found = [
            (behind.index(tile), ghost)
            for ghost, tile in enumerate(team)
            if tile in behind and ghost not in posts.values()
        ]
        if not found:
            return None
        posts[guard] = max(found)[1]
    return posts
