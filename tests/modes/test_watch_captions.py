import math
import re
from dataclasses import replace
from itertools import pairwise
from typing import get_args

import pytest

from pacman_tui.modes.names import ghost_name
from pacman_tui.modes.watch.captions import Narrator, countdown
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.strategy.intent import Intent, Phase
from pacman_tui.strategy.walk.tree import BoardTree
from pacman_tui.ui.widgets.text import wrap
from tests.ui.watch.games import facts_of, first_frames, match_on

GAMES = [
    *(("classic-small", k, rules, math.inf) for k in (4, 5, 9) for rules in ("walking", "flying")),
    ("classic-small", 4, "walking", 3, "bags", "bfs"),
    ("classic-small", 4, "walking", 1, "arcade", "bfs"),
    *(("classic-small", k, r, math.inf, "tree") for k in (2, 4, 5) for r in ("walking", "flying")),
    ("classic-small", 4, "walking", 3, "tree", "random"),
    ("ring", 1, "walking", math.inf, "tree"),
    ("ring", 2, "walking", math.inf),
    ("ring", 2, "flying", math.inf),
    ("corridor", 1, "walking", math.inf),
    ("corridor", 2, "flying", math.inf),
]


def told(*game, **more):
    match = match_on(*game, **more)
    labels = facts_of(game[0]).analysis.junctions.labels
    narrator = Narrator(match.engine, labels, match.hunter.name, enough=bool(match.hunter.bound))
    return labels, [(frame, narrator.tell(frame)) for frame in first_frames(match, 120)]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_what_a_caption_says_is_so_on_the_board(game):
    board = facts_of(game[0]).board
    labels, story = told(*game)
    tiles = {label: tile for tile, label in labels.items()}
    names = [ghost_name(ghost) for ghost in range(game[1])]
    for frame, caption in story:
        assert len(wrap(f"{caption.what}\n{caption.why}", 34)) <= 6, caption
        assert "not known" not in caption.why
        if frame.is_ending:
            continue
        if isinstance(frame.intent.tree, BoardTree):
            assert len(wrap(caption.what, 34)) <= 4, caption
        if takes := re.search(r"takes (\d+) ghosts, not (\d+)", caption.what):
            assert (int(takes[1]), int(takes[2])) == (len(frame.intent.bag), game[1])
        if gap := re.search(r"so (\w) is left open", caption.what):
            assert len(frame.intent.bag) == game[1] + 1 and tiles[gap[1]] == frame.intent.gap
        state = frame.before
        roles = zip(state.ghosts, frame.intent.roles, strict=False)
        guards = {tile for tile, role in roles if role in ("guard", "slide")}
        if size := re.search(r"(\d+) tiles?", caption.what):
            assert int(size[1]) == len(board.distances([state.pacman], guards))
        if posts := re.match(r"((?:\w, )*(?:\w and )?\w) (?:stays? as )?guards?;", caption.what):
            for label in re.split(", | and ", posts[1]):
                assert (tiles[label],) * 2 in zip(state.ghosts, state.announced, strict=True)
        if errand := re.search(r"(\w+) leaves (\w) for (\w)", caption.what):
            ghost = names.index(errand[1])
            assert frame.intent.targets[ghost] == tiles[errand[3]]
            past = [f.before.ghosts[ghost] for f, _ in story if f.before.round <= state.round]
            assert tiles[errand[2]] in past


def test_a_caption_names_the_guards_the_mover_and_the_territory():
    match = match_on("ring", 4)
    b, c, f, h, k = sorted(match.engine.board.tiles)[:5]
    labels = {b: "B", c: "C", f: "F", h: "H", k: "K"}
    state = replace(match.state, ghosts=(c, b, f, k), announced=(c, b, f, k))
    territory = frozenset(sorted(match.engine.board.tiles)[5:8])
    intent = Intent("closing", ("guard", "walk", "guard", "guard"), (c, h, f, k), (), territory)
    caption = Narrator(match.engine, labels).tell(Frame(state, state, (state.pacman,), intent))
    assert caption.what == "C, F and K guard; pink leaves B for H; 3 tiles left."


@pytest.mark.parametrize("rules", ["walking", "flying"])
@pytest.mark.parametrize("phase", get_args(Phase))
def test_every_phase_has_a_what_and_a_why(phase, rules):
    match = match_on("ring", 2, rules)
    state = match.announce()
    caption = Narrator(match.engine, {}).tell(Frame(state, state, (state.pacman,), Intent(phase)))
    assert caption.title and caption.what.endswith(".") and caption.why.endswith(".")


def test_words_change_only_with_the_orders():
    _, story = told("classic-small", 5)
    wordings = {}
    for frame, caption in story[:-1]:
        orders = frame.intent.phase, frame.intent.bag, frame.intent.roles, frame.intent.targets
        wording = re.sub(r"\d+ tiles?", "", caption.what), caption.why
        assert wordings.setdefault(orders, wording) == wording


@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_the_last_caption_sets_the_rounds_taken_against_the_bound(rules):
    _, story = told("classic-small", 5, rules)
    frame, caption = story[-1]
    bound = facts_of("classic-small").bags_bound(rules, 5)
    assert (
        caption.why
        == f"They promised to need at most {bound} rounds, and took {frame.before.round}."
    )


@pytest.mark.parametrize("hunter", ["bags", "tree"])
def test_a_promise_made_by_too_few_ghosts_says_why(hunter):
    match = match_on("classic-small", 4, "walking", 1, hunter, "random")
    narrator = Narrator(match.engine, {}, hunter, enough=False)
    promised = [f for f in first_frames(match, 400) if f.intent.rounds_left and not f.is_ending]
    assert promised
    for frame in promised:
        assert "Shut in" in countdown(frame, match.engine.settings, "", enough=False)[0]
        assert "He is shut in" in narrator.tell(frame).why


def test_after_a_slip_the_tree_hunter_is_said_to_take_a_new_root():
    _, story = told("classic-small", 4, "walking", math.inf, "tree")
    titles = [caption.title for _, caption in story]
    assert titles[0] == "Take a bag"
    assert {after for title, after in pairwise(titles) if title == "The slip"} == {"A new root"}


@pytest.mark.parametrize("hunter", ["bags", "tree"])
@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_one_ghost_short_he_slips_through_the_gap(rules, hunter):
    labels, story = told("classic-small", 4, rules, math.inf, hunter)
    slips = [(frame, caption) for frame, caption in story if frame.slip]
    assert slips and slips[0][0].slip in slips[0][0].path
    for frame, caption in slips:
        assert f"slips out through {labels[frame.slip]}" in caption.what


def test_an_energizer_is_said_to_break_the_promise():
    _, story = told("classic-small", 2, "walking", 3, "bags", "bfs", goal="clear", lives=3)
    frightened = [caption for frame, caption in story if frame.intent.phase == "fleeing"]
    assert frightened and all("energizer" in caption.why for caption in frightened)
