"""A haven's zones as a small graph: a vertex for each zone, and an edge where two touch."""

from functools import lru_cache

from rich.text import Text

from pacman_tui.game.state import State
from pacman_tui.maze.board import Board, Tile
from pacman_tui.modes.names import ZONE_SIGNS, ghost_tone, zone_sign, zone_tone
from pacman_tui.modes.page import Zones, heading
from pacman_tui.ui.draw import diagram
from pacman_tui.ui.draw.canvas import BLANK, FLOOR, Canvas, Glyph, segments
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.scale import GLYPHS
from pacman_tui.ui.draw.sprites import BODY

_LEAST_ROWS, _MOST_ROWS = 5, 17


@lru_cache(maxsize=4)
def _contracted(joined: tuple[tuple[int, int], ...]) -> tuple[Board, dict[Tile, int]]:
    import networkx as nx

    from pacman_tui.maze.graphs import graph_board

    return graph_board(nx.Graph(joined))


def _figures_in(zone: frozenset[Tile], state: State) -> list[Glyph]:
    ghosts = [("●", ghost_tone(i), FLOOR) for i, tile in enumerate(state.ghosts) if tile in zone]
    return ([("<", "black", BODY)] * (state.pacman in zone) + ghosts)[:4]


def _draw_marks(canvas: Canvas, spot: diagram.Spot, marks: list[Glyph]) -> None:
    """Beside a vertex, or else above or below it: wherever they hide the least of its edges."""
    (column, row), size, rows = spot, len(marks), canvas.rows

    def hidden(start: diagram.Spot) -> int:
        x, y = start
        inside = 0 <= y < len(rows) and 0 <= x <= len(rows[y]) - size
        return sum(cell != BLANK for cell in rows[y][x : x + size]) if inside else size + 1

    left, middle = column - 1 - size, column - size // 2
    starts = (column + 2, row), (left, row), (middle, row - 1), (middle, row + 1)
    first, line = min(starts, key=hidden)
    for x, mark in enumerate(marks, first):
        canvas.write(x, line, *mark)


def zones_lines(shown: Zones, width: int, height: int, profile: TerminalProfile) -> list[Text]:
    """Each zone as a vertex, with a mark for each ghost in it and for Pac-Man."""
    haven, state, rows = shown.haven, shown.state, min(height - 1, _MOST_ROWS)
    if not haven.joined or rows < _LEAST_ROWS:
        return []
    title = heading("Each zone as a point", width)
    cramped = [title, Text(f"{len(haven.zones)} zones do not fit here.", "muted")]
    if len(haven.zones) > min(len(ZONE_SIGNS), rows):
        return cramped
    board, zones = _contracted(haven.joined)
    view = diagram.spread_at(board, width - 2, rows, GLYPHS, margin=0, slack=2.5)
    if diagram.closest(board, view) < diagram.CRAMPED:
        return cramped
    strokes = [(view.cell(*one), view.cell(*other), "muted") for one, other in board.edges]
    canvas = Canvas(diagram.lines(strokes, view, profile.blocks))
    for tile, zone in zones.items():
        _draw_marks(canvas, view.cell(*tile), _figures_in(haven.zones[zone], state))
    for tile, zone in zones.items():
        diagram.draw_vertex(canvas, view.cell(*tile), zone_sign(zone), zone_tone(zone), 0, profile)
    parts = (segments(row, profile) for row in canvas.rows)
    return [title, *(Text.assemble(*((s.text, s.style or "") for s in row)) for row in parts)]
