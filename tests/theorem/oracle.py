"""Both games at infinite speed, solved on the tiles by trying every move, retreats included."""

from functools import cache
from itertools import combinations, combinations_with_replacement, count, product


class Tiles:
    """A board's tiles as numbers, and its sets of tiles as bit masks."""

    def __init__(self, board):
        self.tiles = list(board.neighbours)
        self.number = {tile: index for index, tile in enumerate(self.tiles)}
        self.around = [[self.number[near] for near in board.neighbours[t]] for t in self.tiles]
        self.parts = cache(self._parts)

    def mask(self, tiles):
        return sum(1 << self.number[tile] for tile in tiles)

    def _parts(self, blocked):
        seen, parts = set(blocked), []
        for start in range(len(self.tiles)):
            if start not in seen:
                seen.add(start)
                part = [start]
                for tile in part:
                    fresh = [near for near in self.around[tile] if near not in seen]
                    seen.update(fresh)
                    part += fresh
                parts.append(sum(1 << tile for tile in part))
        return parts

    def walks(self, ghosts):
        """For every placement, those that one simultaneous step leads to."""
        steps = [[tile, *near] for tile, near in enumerate(self.around)]
        return {
            team: {tuple(sorted(after)) for after in product(*(steps[tile] for tile in team))}
            for team in combinations_with_replacement(range(len(self.tiles)), ghosts)
        }

    def flights(self, ghosts):
        """For every placement, those that lifting or landing one ghost leads to."""
        moves = {(): []}
        for size in range(1, ghosts + 1):
            for team in combinations(range(len(self.tiles)), size):
                moves[team] = list(combinations(team, size - 1))
                for fewer in moves[team]:
                    moves[fewer].append(team)
        return moves


def ghosts_win(tiles, moves):
    """Strike out each part in which some move leaves him nowhere safe, until none is left to."""
    parts = {team: list(tiles.parts(team)) for team in moves}
    safe = {team: sum(parts[team]) for team in moves}
    doubtful = set(moves)
    while doubtful:
        team = doubtful.pop()
        kept = [part for part in parts[team] if all(part & safe[after] for after in moves[team])]
        if not kept:
            return True
        if len(kept) < len(parts[team]):
            parts[team], safe[team] = kept, sum(kept)
            doubtful.update(moves[team])
    return False


def threshold(board, rules):
    tiles = Tiles(board)
    moves = tiles.walks if rules == "walking" else tiles.flights
    return next(ghosts for ghosts in count(1) if ghosts_win(tiles, moves(ghosts)))
