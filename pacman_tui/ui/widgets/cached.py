"""A widget that costs nothing in the frames in which it does not change."""

from typing import Any, Self

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


class CachedWidget(Widget):
    """A widget that keeps its lines until it is refreshed.

    Textual renders every widget in the rectangle round a frame's changes, changed or not.
    """

    _kept: tuple[tuple[Region, Size], list[Strip]] | None = None

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._kept = None
        return super().refresh(*regions, **options)

    def forget(self) -> None:
        """Drop the lines without a refresh, as the terminal has the new ones already."""
        self._kept = None
        self._styles_cache.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        asked = crop, self.outer_size
        if self._kept is None or self._kept[0] != asked:
            self._kept = asked, self.render_anew(crop)
        return self._kept[1]

    def render_anew(self, crop: Region) -> list[Strip]:
        return super().render_lines(crop)
