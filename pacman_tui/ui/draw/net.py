"""The signs of the ghosts' net: a frame on each junction of the bag, routes to it, and the gap."""

from collections.abc import Iterator
from itertools import pairwise

from pacman_tui.maze.board import Board, Direction, Tile
from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.scene import Scene
from pacman_tui.strategy.intent import BagTree, Intent
from pacman_tui.ui.draw.figures import Ghost
from pacman_tui.ui.draw.pen import TARGET, Pen

_LONGEST_ROUTE = 48
_WAY_OUT = 3
"""The tiles beyond the gap that have an arrow."""
_ALARMS_A_SECOND = 2
_SNAP = 0.4
"""How far through its round a bag's last ghost is seen to arrive."""


class Routes:
    """The ways that walkers will take, which are searched for once and then followed."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._known: dict[int, tuple[Tile, list[Tile]]] = {}

    def of(self, ghost: int, start: Tile, target: Tile) -> list[Tile]:
        """From ``start`` to ``target`` with both ends, or nothing if that is far."""
        end, route = self._known.get(ghost, (None, []))
        if end != target or start not in route:
            distances = self.board.distances([target], limit=_LONGEST_ROUTE)
            route = self.board.descend(start, distances) if start in distances else [start]
            self._known[ghost] = target, route
        return route[route.index(start) :]


def posts_of(intent: Intent) -> tuple[Tile, ...]:
    """The junctions that the ghosts mean to stand on. A quickest plan's bags are never whole."""
    hurried = type(intent.tree) is BagTree  # and not the board's own tree
    return () if hurried or (intent.tree and intent.phase in ("pincer", "chasing")) else intent.bag


def draw_net(pen: Pen, scene: Scene, intent: Intent, ghosts: list[Ghost], routes: Routes) -> None:
    if scene.state and intent.territory is not None and not scene.flying:
        for ghost in ghosts:
            _draw_route(pen, scene, intent, ghost, routes)
    guards = [ghost for ghost in ghosts if ghost.guard]
    held, posts, labels = {g.tile for g in guards}, posts_of(intent), scene.overlay.labels
    for tile in posts:
        if tile not in held and tile != intent.gap:
            pen.frame(tile, "bag", "thin")
            if tile in labels:
                pen.text(tile, labels[tile], "bright")
    _draw_targets(pen, scene, intent, posts)
    snap = _snaps(scene, ghosts)
    for ghost in guards:
        pen.frame(ghost.place, "bag", "shut" if snap else "heavy")
    if intent.gap is not None:
        covered = any(ghost.tile == intent.gap for ghost in ghosts)
        _draw_gap(pen, scene, intent, intent.gap, covered)


def _snaps(scene: Scene, ghosts: list[Ghost]) -> bool:
    """Whether the last walker has just come to rest, and so the bag is taken."""
    intent, before = scene.overlay.intent, scene.ghosts_from
    if not (before and intent and intent.roles) or (scene.ghost_progress or 0) < _SNAP:
        return False
    team = [ghost for ghost in ghosts if intent.roles[ghost.number] != "chase"]
    return not any(g.step for g in team) and any(before[g.number] != g.tile for g in team)


def _draw_route(pen: Pen, scene: Scene, intent: Intent, ghost: Ghost, routes: Routes) -> None:
    """Arrows in the ghost's colour, and fewer of them on the way to a later bag."""
    number, state = ghost.number, scene.state
    role, target = (*intent.roles[number:], None)[0], (*intent.targets[number:], None)[0]
    if state is None or target is None or role not in ("walk", "ahead"):
        return
    route = routes.of(number, (state.announced or state.ghosts)[number], target)
    food = state.dots if scene.show_dots else ()
    for tile, onward in list(pairwise(route[:-1]))[:: -1 if role == "walk" else -2]:
        way = scene.board.direction(tile, onward)
        if way is not None and tile != ghost.tile and tile not in intent.bag:
            pen.trail(tile, way, ghost_tone(number), tile in food or tile in state.energizers)


def _draw_targets(pen: Pen, scene: Scene, intent: Intent, posts: tuple[Tile, ...]) -> None:
    board, labels = scene.board, scene.overlay.labels
    ghosts = scene.state.ghosts if scene.state else ()
    for number, target in enumerate(intent.targets):
        if target is not None and target not in ghosts[number : number + 1]:
            x, y = min(max(target[0], 0), board.width - 1), min(max(target[1], 0), board.height - 1)
            tone = ghost_tone(number)
            if target in posts and target not in labels:
                pen.post(target, tone)
                continue
            tones = ("background", tone) if target in posts else (tone,)
            pen.canvas.centre(*pen.viewport.cell(x, y), labels.get((x, y), TARGET), *tones)


def _draw_gap(pen: Pen, scene: Scene, intent: Intent, gap: Tile, covered: bool) -> None:
    """While its guard is still there, the word is under the ghost and there are no arrows."""
    opening, last = intent.gap_state == "opening", intent.gap_state == "closing"
    tone = "gap-dim" if last and scene.clock * _ALARMS_A_SECOND % 1 >= 0.75 else "gap"
    if not opening:
        for tile, way in _ways_out(scene, intent, gap):
            pen.pointer(tile, way, "gap")
    pacman = scene.state.pacman if scene.state and scene.show_pacman else None
    if not covered and pacman in (gap, *scene.board.neighbours[gap]):
        pen.frame(gap, tone, "heavy")  # the word would hide Pac-Man
    else:
        pen.gap(gap, tone, last, covered)


def _ways_out(scene: Scene, intent: Intent, gap: Tile) -> Iterator[tuple[Tile, Direction]]:
    """Steps from the gap away from the territory, as far as a junction or a ghost."""
    board, territory = scene.board, intent.territory
    if territory is None:
        return
    ghosts = scene.state.ghosts if scene.state else ()
    for tile in board.neighbours[gap]:
        way = [gap]
        while len(way) <= _WAY_OUT and tile not in territory and tile not in ghosts:
            way.append(tile)
            onward = [near for near in board.neighbours[tile] if near != way[-2]]
            if len(onward) != 1:
                break
            (tile,) = onward
        if tile not in ghosts:
            for before, here in pairwise(way):
                if (direction := board.direction(before, here)) is not None:
                    yield here, direction
