"""The hunter that walks the board's tree as it is taught: bag by bag."""

from dataclasses import replace
from random import Random

from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.maze.board import Tile
from pacman_tui.players.base import Hunter
from pacman_tui.players.hunters.pursuit import Pursuit, bolt
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import GapState, Intent, Phase, Role
from pacman_tui.strategy.net.executor import GhostMove
from pacman_tui.strategy.walk.next_bag import Ghosts, Net


class TreeHunter(Hunter):
    """Stands on a bag, then takes the neighbouring bag on Pac-Man's side.

    With the threshold's ghosts it catches anyone within ``bound`` rounds of the start, and it can
    take over any position. With fewer it walks the same tree and leaves a gap. Ghosts for which
    the largest bag has no junction give chase.
    """

    name = "tree"
    about = "They stand on a bag, then take the next one on Pac-Man's side."
    has_net = promises_capture = walks_tree = True

    def __init__(self, facts: BoardFacts, settings: Settings, seed: int = 0) -> None:
        self.walk = facts.walk(settings.rules, settings.ghosts)
        self.net: Net | None = None
        """The orders behind the latest announcement; None while an energizer has broken them."""
        self.bound = facts.bound(settings.rules, settings.ghosts)
        self._board = facts.board
        self._pursuit = Pursuit(facts.board, Random(seed))
        self._announced: Ghosts = ()
        self._guards: set[Tile] = set()

    def __call__(self, view: View) -> list[Tile]:
        everyone = range(len(view.ghosts))
        harmless = [ghost for ghost in everyone if not view.state.is_deadly(ghost)]
        if harmless:
            self.net, intent = None, Intent("fleeing")
            moves = {g: GhostMove(bolt(view, g), "flee", None) for g in harmless}
        else:
            moves, intent = self._close_in(view)
        moves |= self._pursuit.moves(view, [ghost for ghost in everyone if ghost not in moves])
        tiles, roles, targets = zip(*(moves[ghost] for ghost in everyone), strict=True)
        self.intent = replace(intent, roles=roles, targets=targets)
        self._pursuit.notice(view, tiles)
        return list(tiles)

    def _close_in(self, view: View) -> tuple[dict[int, GhostMove], Intent]:
        walk, ghosts, pacman = self.walk, view.ghosts[: self.walk.size], view.pacman
        last = self.net if ghosts == self._announced else None
        if last is None and walk.enough and not view.round:
            net, tiles = walk.begin(ghosts, pacman)
        else:
            net, tiles = walk.advance(last, ghosts, pacman)
        self.net, self._announced = net, tiles
        moves = dict(enumerate(self._explain(net, ghosts, tiles)))
        goes_on = last is not None and net[:4] == last[:4]
        rounds_left = self.intent.rounds_left
        if goes_on and rounds_left and not net.is_pincer:
            rounds_left -= 1
        else:
            rounds_left = walk.rounds_left(net, ghosts, pacman)
        guards = {ghosts[g] for g, move in moves.items() if move.role in ("guard", "slide")}
        doors = set() if walk.enough else set(walk.shared(net.bag, net.parent)) - guards
        territory = self._territory(net, guards, doors, pacman, goes_on)
        return moves, Intent(
            self._phase(net, sealed=doors.isdisjoint(territory)),
            bag=walk.tree.bags[net.bag],
            territory=territory,
            tree=walk.tree,
            node=net.bag,
            root=net.root,
            rounds_left=rounds_left,
            gap=net.gap,
            gap_state=self._gap_state(net, ghosts, pacman),
        )

    def _phase(self, net: Net, sealed: bool) -> Phase:
        if net.is_pincer:
            return "pincer" if self.walk.is_certain(net) else "chasing"
        return "forming" if net.parent is None else "closing" if sealed else "open"

    def _explain(self, net: Net, ghosts: Ghosts, tiles: Ghosts) -> list[GhostMove]:
        """A ghost that stands where it is wanted is a guard."""
        moves, flying = [], self.walk.team.rules == "flying"
        for here, tile, target, order in zip(ghosts, tiles, net.targets, net.roles, strict=True):
            role: Role = order
            if net.is_pincer or (flying and net.corridor):
                slides = not flying and self.walk.is_certain(net)
                role = "guard" if tile == here else "slide" if slides else "walk"
                target = tile
            elif order == "walk" and (here == target or (net.wait and here == net.gap)):
                role = "guard"
            moves.append(GhostMove(tile, role, target))
        return moves

    def _gap_state(self, net: Net, ghosts: Ghosts, pacman: Tile) -> GapState:
        if net.wait and net.gap in ghosts:
            return "opening"
        return "closing" if net.gap and self.walk.is_last_gap(net, pacman) else "open"

    def _territory(
        self, net: Net, guards: set[Tile], doors: set[Tile], pacman: Tile, goes_on: bool
    ) -> frozenset[Tile]:
        """Pac-Man's part of the board, between the guards, with its open ``doors``."""
        board, territory = self._board, self.intent.territory
        before, self._guards = self._guards, guards
        if goes_on and territory and pacman in territory:
            if guards == before:
                return territory
            taken = guards - before
            lands_inside = net.is_pincer and self.walk.team.rules == "flying"
            slid = net.corridor and not lands_inside
            if slid and taken and all(len(board.neighbours[t]) == 2 for t in taken):
                return territory - taken  # guards have only slid along a corridor
        starts, fence = [pacman], guards | doors
        if pacman in doors:
            around = (tile for tile in board.neighbours[pacman] if tile not in fence)
            starts = [tile for tile in around if not self.walk.has_escaped(net, tile)]
        inside = board.distances(starts, fence).keys()
        gaps = {door for door in doors if not inside.isdisjoint(board.neighbours[door])}
        return frozenset({pacman, *inside, *gaps})
