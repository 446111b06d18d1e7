"""Text snapshots of a running app. `UPDATE_SNAPSHOTS=1 pytest` stores what is on screen."""

import os
from pathlib import Path

STORED = Path(__file__).parent / "stored"


def screen_strips(app):
    return app.screen._compositor.render_strips()


def screen_text(app):
    return "".join(strip.text.rstrip() + "\n" for strip in screen_strips(app))


def assert_snapshot(app, name):
    path = STORED / f"{name}.txt"
    text = screen_text(app)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        STORED.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert path.exists(), f"no snapshot {name}: run with UPDATE_SNAPSHOTS=1 to store it"
    assert text == path.read_text(encoding="utf-8"), f"{name} is now:\n{text}"
