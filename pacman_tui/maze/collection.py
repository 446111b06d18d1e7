"""The boards that ship with the game."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def _directory() -> Path:
    """A wheel holds the boards inside the package; a checkout holds them beside it."""
    installed = _PACKAGE / "mazes"
    return installed if installed.is_dir() else _PACKAGE.parent / "mazes"


def shipped() -> dict[str, Path]:
    """Each board's name and file."""
    return {path.stem: path for path in sorted(_directory().glob("*.txt"))}
