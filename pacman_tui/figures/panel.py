"""The strokes and labels that figures are made of, and the page that holds them."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import drawsvg
from rich.cells import cell_len

Point = tuple[float, float]
"""A position (x, y) in pixels, with y growing downwards."""
Shape = Any
"""An SVG element from the drawsvg library, which has no type annotations."""

INK, MUTED, FAINT, PAPER = "#16203c", "#667089", "#b9c0d0", "#ffffff"
_SHADES = (
    *("#ffe9a3", "#62a5de", "#a9dba4", "#d9788a", "#e6d9f7"),
    *("#f2a65a", "#6cc5bd", "#a493d6", "#d7dbe2", "#b3b356"),
)
"""Fill colours. Neighbours in this list differ in lightness, so they differ in grey print too."""

_FONT = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
"""A monospace font, because I and l are both used as labels, and must not look alike."""
_MARGIN, _GUTTER, _CAPTION = 20, 40, 15
_LONGEST_LABEL = 32


def shade(index: int) -> str:
    return _SHADES[index % len(_SHADES)]


def short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def text_width(text: str, size: float) -> float:
    return 0.61 * size * cell_len(text)


class Panel:
    """One picture of a figure. What is drawn later lies on top."""

    def __init__(self, width: float, height: float, zoom: float = 1) -> None:
        self.width, self.height = zoom * width, zoom * height
        self.group = drawsvg.Group(transform=None if zoom == 1 else f"scale({zoom})")

    def add(self, shape: Shape) -> Shape:
        self.group.append(shape)
        return shape

    def layer(self) -> Panel:
        """A transparent sheet on this panel, whose ``group`` can be moved or hidden as one."""
        layer = Panel(self.width, self.height)
        self.add(layer.group)
        return layer

    def lines(
        self, lines: Iterable[Sequence[Point]], colour: str, width: float, dashed: bool = False
    ) -> None:
        """Draw each sequence of points as a line with round ends. A single point makes a disc."""
        path = drawsvg.Path(stroke=colour, stroke_width=round(width, 1), fill="none")
        for line in lines:
            path.M(*_rounded(line[0]))
            for point in line[1:] or line:
                path.L(*_rounded(point))
        if dashed:
            path.args["stroke-dasharray"] = f"{width:.1f} {3 * width:.1f}"
        if path.args["d"]:
            self.group.append(path)

    def squares(self, middles: Iterable[Point], side: float, colour: str) -> None:
        path = drawsvg.Path(fill=colour)
        for x, y in middles:
            path.M(*_rounded((x - side / 2, y - side / 2))).h(side).v(side).h(-side).Z()
        if path.args["d"]:
            self.group.append(path)

    def box(
        self, middle: Point, width: float, height: float, corner: float, fill: str, rim: str = INK
    ) -> Shape:
        frame = _rounded((middle[0] - width / 2, middle[1] - height / 2, width, height))
        return self.add(
            drawsvg.Rectangle(*frame, rx=corner, fill=fill, stroke=rim, stroke_width=1.5)
        )

    def text(
        self, at: Point, text: str, size: float, colour: str = INK, anchor: str = "middle"
    ) -> Shape:
        x, y, size = _rounded((at[0], at[1] + 0.35 * size, size))
        return self.add(drawsvg.Text(text, size, x, y, fill=colour, text_anchor=anchor))

    def label(
        self, middle: Point, text: str, height: float, fill: str = PAPER, corner: float = 0.5
    ) -> tuple[Shape, Shape]:
        """Draw text in a disc widened to fit, and return both. A small ``corner`` makes a box."""
        box = self.box(middle, label_width(text, height), height, corner * height, fill)
        return box, self.text(middle, text, 0.58 * height, PAPER if fill == INK else INK)


def label_width(text: str, height: float) -> float:
    return max(height, text_width(text, 0.58 * height) + (0.3 if len(text) < 3 else 0.7) * height)


def width_of(panels: Sequence[Panel]) -> float:
    """The width that panels take side by side."""
    return sum(panel.width for panel in panels) + _GUTTER * (len(panels) - 1)


def caption_panel(caption: str, width: float, size: float = _CAPTION) -> Panel:
    """Centred lines of text, wrapped to a width."""
    width = max(width, 480 if caption else 0)
    lines = textwrap.wrap(caption, int(width / text_width("x", size)) or 1)
    panel = Panel(width, 1.4 * size * (len(lines) + 0.6) if lines else 0)
    for row, line in enumerate(lines):
        panel.text((width / 2, 1.4 * size * (row + 1.2)), line, size)
    return panel


def page(panels: Sequence[Panel], title: str, caption: str | Panel = "") -> str:
    """An SVG document with the panels side by side, and the caption under them."""
    across, tallest = width_of(panels), max(panel.height for panel in panels)
    below = caption_panel(caption, across) if isinstance(caption, str) else caption
    size = round(below.width + 2 * _MARGIN), round(tallest + below.height + 2 * _MARGIN)
    drawing = drawsvg.Drawing(
        *size, font_family=_FONT, stroke_linecap="round", stroke_linejoin="round"
    )
    drawing.append_title(title)
    drawing.append(drawsvg.Rectangle(0, 0, *size, fill=PAPER))
    left = _MARGIN + (below.width - across) / 2
    placed: list[tuple[Panel, float, float]] = [(below, _MARGIN, _MARGIN + tallest)]
    for panel in panels:
        placed.append((panel, left, _MARGIN + (tallest - panel.height) / 2))
        left += panel.width + _GUTTER
    for panel, x, y in placed:
        drawing.append(drawsvg.Group([panel.group], transform=f"translate({x:.0f} {y:.0f})"))
    return str(drawing.as_svg()) + "\n"


def is_figure(content: bytes) -> bool:
    """Whether a file is an SVG that `page` wrote, and so may be replaced."""
    return _FONT.encode() in content[:600]


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 1) for number in numbers]
