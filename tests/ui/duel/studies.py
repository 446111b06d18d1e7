"""Studies that the turn-by-turn tests share, and a way to play by hints alone."""

from functools import cache

from pacman_tui.modes.learn import material, yard

facts_of = cache(material.facts_of)


def at(names):
    """Junctions of the yard, by name."""
    named = yard.tiles_by_name(facts_of("yard").analysis.junctions)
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
