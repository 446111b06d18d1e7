"""Work that must not cost frames runs in `pacman_tui.worker`."""

from pacman_tui.worker import Job, WorkerPool

__all__ = ["Job", "WorkerPool"]
