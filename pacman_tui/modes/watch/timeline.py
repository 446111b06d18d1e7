"""The frames of one game, made as they are needed, with a place among them."""

from collections import deque
from collections.abc import Callable, Iterator

from pacman_tui.maze.board import Board
from pacman_tui.modes.watch.frames import Frame

_MOST_FRAMES = 2000
_LONGEST_CHAPTER = 60
"""A step by bag stops after this many rounds, since some hunters never take one."""


def frames_to_keep(board: Board) -> int:
    """A frame may hold its own sets of dots and territory, so a large board keeps fewer."""
    return max(8, min(_MOST_FRAMES, 600_000 // len(board.tiles)))


class Timeline:
    """The latest ``keep`` frames of a game, which ``source`` plays from its start."""

    def __init__(self, source: Callable[[], Iterator[Frame]], keep: int = _MOST_FRAMES) -> None:
        self._source = source
        self._frames: deque[Frame] = deque(maxlen=keep)
        self._stride = min(_LONGEST_CHAPTER, keep // 2)
        self.restart()

    def restart(self) -> None:
        """Play the game again, which brings back a start that has been forgotten."""
        self._coming = self._source()
        self._frames.clear()
        self._made = 0
        self.index = self._reach(0)

    @property
    def frame(self) -> Frame:
        return self[self.index]

    @property
    def first(self) -> int:
        """The index of the oldest frame still held."""
        return self._made - len(self._frames)

    @property
    def previous(self) -> Frame | None:
        return self[self.index - 1] if self.index > self.first else None

    @property
    def at_end(self) -> bool:
        return self._reach(self.index + 1) == self.index

    def __getitem__(self, index: int) -> Frame:
        return self._frames[index - self.first]

    def seek(self, index: int) -> None:
        """Go to a frame, or as near to it as the game and the memory reach."""
        self.index = self._reach(max(index, self.first))

    def seek_round(self, round_: int) -> None:
        """Go to the frame in which a round is played, however long ago that was."""
        if self[self.first].before.round > round_:
            self.restart()
        self.seek(round_ - self[self.first].before.round + self.first)
        while (self.frame.is_ending or self.frame.before.round < round_) and not self.at_end:
            self.seek(self.index + 1)

    def next_bag(self) -> int:
        """The index of the first frame of the next bag."""
        index, chapter = self.index, self.frame.chapter
        while index < self.index + self._stride and self._reach(index + 1) > index:
            index += 1
            if self[index].chapter != chapter:
                break
        return index

    def previous_bag(self) -> int:
        """The index of the first frame of this bag, or from there of the bag before."""
        index = max(self.index - 1, self.first)
        limit = max(self.index - self._stride, self.first)
        while index > limit and self[index - 1].chapter == self[index].chapter:
            index -= 1
        return index

    def _reach(self, index: int) -> int:
        """Make frames up to ``index``, and return it, or the last index if the game ends first."""
        while self._made <= index and (frame := next(self._coming, None)) is not None:
            self._frames.append(frame)
            self._made += 1
        return min(index, self._made - 1)
