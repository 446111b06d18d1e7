"""Writes and checks *certificates*, proofs that the ghosts win, using none of the solver's code.

A certificate is a list of moves of the team. Each move shows that, with the ghosts where it starts,
Pac-Man is lost on every tile from which he cannot run to one that is still safe where it ends. What
is shown for a team holds with one more ghost, which can stand still. The ghosts win if
some placement is left with no safe tile, for they can walk there from any other.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from pacman_tui.errors import InputError
from pacman_tui.maze.board import Board, Tile

TeamMove = Sequence[tuple[Tile, Tile]]
"""One move of all the ghosts: for each, the tile that it leaves and the tile that it goes to."""

_HEAD = "pacman-tui certificate 1"
_TILE = r"([0-9]{1,9}),([0-9]{1,9})"
_GHOST = re.compile(f"{_TILE}(?:>{_TILE})?")
_SHIPPED = Path(__file__).with_name("certificates")


class BrokenCertificate(InputError):
    """Raised when a certificate is malformed, or does not prove that the ghosts win."""


def is_certificate(start: bytes) -> bool:
    """Whether a file begins as a certificate does."""
    return start.decode("utf-8-sig", "replace").startswith(_HEAD)


def write_certificate(moves: Sequence[TeamMove], comment: str) -> str:
    """The text of a certificate: a line for each move, in which ``1,1>1,2`` is one ghost's step."""

    def ghost(here: Tile, there: Tile) -> str:
        return ">".join(f"{x},{y}" for x, y in dict.fromkeys([here, there]))

    lines = (" ".join(ghost(*step) for step in move) for move in moves)
    return "\n".join([_HEAD, f"# {comment}", *lines, ""])


def check_certificate(text: str, board: Board, ghosts: int, speed: float) -> int:
    """Check that ``text`` proves the ghosts win; count the moves used. Raises BrokenCertificate."""
    steps = math.ceil(min(speed, len(board.tiles)))
    lost: dict[tuple[Tile, ...], tuple[Tile, ...]] = {}

    def lost_against(team: list[Tile]) -> set[Tile]:
        team = sorted(team)
        parts = [tuple(team), *combinations(team, len(team) - 1)]
        return set(team).union(*(lost.get(part, ()) for part in parts))

    for number, move in enumerate(_moves(text, board, ghosts), 1):
        before, after = [here for here, _ in move], [there for _, there in move]
        trapped = lost_against(after).union(before)
        for _ in range(steps):
            trapped -= {
                tile
                for tile in trapped.difference(before)
                if not trapped.issuperset(board.neighbours[tile])
            }
        trapped |= lost_against(before)
        if trapped == board.tiles:
            return number
        lost[tuple(sorted(before))] = tuple(trapped)
    raise BrokenCertificate("after its last move Pac-Man still has a safe tile in every placement")


def check_shipped(board: Board, ghosts: int, speed: float) -> int | None:
    """The moves used by a built-in certificate that proves these ghosts win; None if none does."""
    for path in sorted(_SHIPPED.glob("*.txt")):
        with suppress(BrokenCertificate):
            return check_certificate(path.read_text(encoding="utf-8"), board, ghosts, speed)
    return None


def _moves(text: str, board: Board, ghosts: int) -> Iterator[TeamMove]:
    head, *lines = text.splitlines() or [""]
    if head.strip() != _HEAD:
        raise BrokenCertificate(f"its first line is not {_HEAD!r}")
    for number, line in enumerate(lines, 2):
        words = line.partition("#")[0].split()
        if len(words) > ghosts:
            raise BrokenCertificate(f"line {number} moves {len(words)} ghosts")
        if words:
            yield [_step(word, board, number) for word in words]


def _step(word: str, board: Board, line: int) -> tuple[Tile, Tile]:
    if not (match := _GHOST.fullmatch(word)):
        raise BrokenCertificate(
            f"line {line} does not give each ghost in the form 6,14 or 6,14>6,13"
        )
    here = int(match[1]), int(match[2])
    there = (int(match[3]), int(match[4])) if match[3] else here
    if here not in board.tiles or there not in (here, *board.neighbours[here]):
        raise BrokenCertificate(f"on line {line}, {word} is not a move on this board")
    return here, there
