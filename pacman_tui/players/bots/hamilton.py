"""Cycles through every tile of a board."""

from pacman_tui.maze.board import Board, Tile

_WORK = 300_000  # tiles copied before the search gives up


def hamiltonian_cycle(board: Board) -> list[Tile] | None:
    """Every tile once, each next to the one before and the last next to the first.

    None means that none was found. The problem is NP-complete, so the search is cut short.
    """
    return _comb(board) or _search(board)


def _comb(board: Board) -> list[Tile] | None:
    """On an open rectangle with an even side: to and fro along the rows, and back up one edge."""
    xs = range(min(x for x, _ in board.tiles), max(x for x, _ in board.tiles) + 1)
    ys = range(min(y for _, y in board.tiles), max(y for _, y in board.tiles) + 1)
    if len(board.tiles) != len(xs) * len(ys) or len(board.tiles) % 2 or min(len(xs), len(ys)) < 2:
        return None
    turned = len(ys) % 2
    across, down = (ys, xs) if turned else (xs, ys)
    cycle = [(a, d) for row, d in enumerate(down) for a in across[1:][:: -1 if row % 2 else 1]]
    cycle += [(across[0], d) for d in reversed(down)]
    return [(d, a) for a, d in cycle] if turned else cycle


class _Paths:
    """Disjoint paths that may yet join up into the cycle, and the edges that are still open."""

    def __init__(
        self,
        taken: dict[Tile, tuple[Tile, ...]],
        open_: dict[Tile, tuple[Tile, ...]],
        far_end: dict[Tile, Tile],
    ) -> None:
        self.taken, self.open, self.far_end = dict(taken), dict(open_), dict(far_end)
        self.missing = len(taken) - sum(map(len, taken.values())) // 2

    def drop(self, a: Tile, b: Tile) -> None:
        self.open[a] = tuple(tile for tile in self.open[a] if tile != b)
        self.open[b] = tuple(tile for tile in self.open[b] if tile != a)

    def take(self, a: Tile, b: Tile) -> bool:
        """Put an edge on the cycle, unless that makes a fork or closes too early."""
        one, other = self.far_end.get(a, a), self.far_end.get(b, b)
        if len(self.taken[a]) == 2 or len(self.taken[b]) == 2 or (one == b and self.missing > 1):
            return False
        self.drop(a, b)
        self.taken[a] += (b,)
        self.taken[b] += (a,)
        self.far_end[one], self.far_end[other] = other, one
        self.missing -= 1
        return True

    def settle(self, tiles: list[Tile]) -> bool:
        """Make every choice that is forced because each tile needs exactly two edges."""
        while tiles:
            tile = tiles.pop()
            wanted, options = 2 - len(self.taken[tile]), self.open[tile]
            if len(options) < wanted:
                return False
            if wanted in (0, len(options)):
                for near in options:
                    if not wanted:
                        self.drop(tile, near)
                    elif not self.take(tile, near):
                        return False
                tiles += options
        return True


def _search(board: Board) -> list[Tile] | None:
    """Backtracking over edges. In a maze of corridors, nearly every choice is forced."""
    if len(board.tiles) > _WORK // 10:
        return None
    paths = _Paths(dict.fromkeys(board.neighbours, ()), board.neighbours, {})
    stack = [paths] if paths.settle(list(board.neighbours)) else []
    for _ in range(_WORK // len(board.tiles)):
        if not stack:
            break
        paths = stack.pop()
        if not paths.missing:
            cycle = [board.pacman, paths.taken[board.pacman][0]]
            while len(cycle) < len(board.tiles):
                cycle += [tile for tile in paths.taken[cycle[-1]] if tile != cycle[-2]]
            return cycle
        a, b = next((tile, options[0]) for tile, options in paths.open.items() if options)
        without = _Paths(paths.taken, paths.open, paths.far_end)
        without.drop(a, b)
        if without.settle([a, b]):
            stack.append(without)
        if paths.take(a, b) and paths.settle([a, b]):
            stack.append(paths)
    return None
