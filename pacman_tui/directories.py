"""Where the user's files go: the platform's own places, or all under ``PACMAN_TUI_HOME``."""

import os
from pathlib import Path
from typing import Literal

import platformdirs


def user_directory(kind: Literal["config", "data", "cache"]) -> Path:
    """The directory for one kind of file. It may not exist yet, and may be read-only."""
    if home := os.environ.get("PACMAN_TUI_HOME"):
        return Path(home, kind)
    path: Path = getattr(platformdirs.PlatformDirs("pacman-tui", False), f"user_{kind}_path")
    return path
