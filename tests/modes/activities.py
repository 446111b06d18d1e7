"""Boards that the turn-by-turn tests share, and ways to play by hints alone."""

from functools import cache

from pacman_tui.modes.learn import mode, yard

facts_of = cache(mode.facts_of)


def at(names):
    """Junctions of the yard, by name."""
    named = yard.tiles_by_name(facts_of("yard"))
    return tuple(named[name] for name in names)


def said(activity):
    return str(activity.message())


def follow_hints(activity):
    for _ in range(100):
        if activity.status != "open":
            return activity
        activity.hint()
        activity.confirm()
    raise AssertionError("the hints lead nowhere")


def press_hints(host, ending, keys=("t", "enter")):
    """Take hints through a mode's keys until its words hold ``ending``."""
    for _ in range(100):
        assert len(host.footer) <= 6
        if ending in host.text():
            return
        host.press(*keys)
    raise AssertionError(host.text())
