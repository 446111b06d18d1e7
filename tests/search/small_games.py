"""Games with known answers."""

from itertools import product

from pacman_tui.search.game import DRAW


class PlainGame:
    """A position's last item says whether the attacker moves."""

    def outcome(self, position):
        return None

    def attacker_moves(self, position):
        return position[-1]

    def move_counts(self, position):
        moves = max(self.count_moves(position), 1)
        return (1, moves) if self.attacker_moves(position) else (moves, 1)

    def count_moves(self, position):
        return len(self.successors(position))


class Matches(PlainGame):
    """Players take one of the allowed numbers of matches. Whoever cannot take has lost."""

    def __init__(self, allowed):
        self.allowed = allowed

    def successors(self, position):
        heap, attacker = position
        return [(heap - take, not attacker) for take in self.allowed if take <= heap]


class CopsAndRobber(PlainGame):
    """All the cops, then the robber, each take a step or stay."""

    def __init__(self, graph):
        self.moves = {vertex: (vertex, *graph[vertex]) for vertex in graph}

    def outcome(self, position):
        cops, robber, _ = position
        return True if robber in cops else None

    def successors(self, position):
        cops, robber, attacker = position
        if not attacker:
            return [(cops, vertex, True) for vertex in self.moves[robber]]
        teams = product(*(self.moves[cop] for cop in cops))
        return [(team, robber, False) for team in {tuple(sorted(team)) for team in teams}]


class InARow(PlainGame):
    """Three in a row on a square board. A player who can complete a row counts as having done so.

    Cells are bits, and the central ones are tried first.
    """

    start = 0, 0, True

    def __init__(self, side):
        self._shifts = 1, side, side + 1, side + 2
        cells = sorted(
            product(range(side), repeat=2), key=lambda c: sum(abs(2 * v + 1 - side) for v in c)
        )
        self._cells = [1 << y * (side + 1) + x for x, y in cells]
        self._board = sum(self._cells)

    def outcome(self, position):
        for stones, score in zip(position, (True, False), strict=False):
            if any(stones & stones >> shift & stones >> 2 * shift for shift in self._shifts):
                return score
        mine, free = position[not position[2]], self._board & ~(position[0] | position[1])
        for shift in self._shifts:
            pairs, gaps = mine & mine >> shift, mine & mine >> 2 * shift
            if free & (pairs >> shift | pairs << 2 * shift | gaps << shift):
                return position[2]
        return None if free else DRAW

    def count_moves(self, position):
        return len(self._cells) - (position[0] | position[1]).bit_count()

    def successors(self, position):
        first, second, attacker = position
        free = [cell for cell in self._cells if not cell & (first | second)]
        if attacker:
            return [(first | cell, second, False) for cell in free]
        return [(first, second | cell, True) for cell in free]
