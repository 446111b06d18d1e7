"""The keys that mean the same on every screen."""

from textual.binding import Binding

from pacman_tui.maze.board import Direction

_WAYS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
_SETS = (("up", "left", "down", "right"), "wasd", "khjl", "WASD", "KHJL")

STEERING = {key: way for keys in _SETS for key, way in zip(keys, _WAYS, strict=True)}

STEERING_BINDINGS = [
    Binding(
        key,
        f"steer('{key}')",
        "Steer" if key == "up" else "",
        key_display="arrows, wasd, hjkl",
    )
    for key in STEERING
]
"""Each calls the screen's ``action_steer`` with a key of `STEERING`."""
