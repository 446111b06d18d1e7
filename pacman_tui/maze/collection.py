"""The boards that ship with the game, and what each one teaches."""

from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).resolve().parents[1]


class Lesson(NamedTuple):
    """The fewest walking and flying ghosts that win on a board, and a line on what it shows."""

    walking: int
    flying: int
    text: str


LESSONS = {
    "corridor": Lesson(1, 2, "No loop: one walking ghost corners him."),
    "ring": Lesson(2, 3, "One loop: it takes a pincer."),
    "four-pillars": Lesson(3, 4, "A 3x3 grid: three sweep it in a line."),
    "islands": Lesson(3, 3, "Twin corridors leave no guard free to slide."),
    "gate-shut": Lesson(3, 3, "Three will do. Now open the top wall..."),
    "gate-open": Lesson(4, 4, "...and one more tile costs one more ghost."),
    "slide": Lesson(4, 5, "A guard that slides along saves a ghost."),
    "classic-small": Lesson(5, 5, "The arcade's junctions, to fit 80x24."),
    "classic": Lesson(5, 5, "The 1980 board: four ghosts are one short."),
    "torus": Lesson(6, 6, "Only 12 junctions, but every edge wraps."),
}


def shipped() -> dict[str, Path]:
    """Each shipped board's name and file, from the fewest ghosts needed to win to the most."""
    # A wheel holds the boards inside the package; a checkout holds them beside it.
    installed = _PACKAGE / "mazes"
    directory = installed if installed.is_dir() else _PACKAGE.parent / "mazes"
    return {name: directory / f"{name}.txt" for name in LESSONS}
