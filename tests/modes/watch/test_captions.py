"""Each claim of a caption is checked against the positions, and not against the hunter's word."""

import math
import re
from functools import cache

import pytest

from pacman_tui.modes.names import ghost_name
from pacman_tui.modes.watch.captions import Narrator
from pacman_tui.strategy.haven.haven import haven_reason
from pacman_tui.ui.widgets.text import wrap
from tests.modes.watch.games import facts_of, first_frames, match_on

GAMES = [
    *(("classic-small", k, rules, math.inf) for k in (4, 5, 9) for rules in ("walking", "flying")),
    ("classic-small", 4, "walking", 3, "bags", "bfs"),
    ("classic-small", 4, "walking", 1, "arcade", "bfs"),
    *(("classic-small", k, r, math.inf, "tree") for k in (2, 4, 5) for r in ("walking", "flying")),
    *(("classic-small", 4, "walking", 3, "tree", bot) for bot in ("random", "evader", "bfs")),
    ("ring", 1, "walking", math.inf, "tree"),
    ("ring", 2, "walking", math.inf),
    ("ring", 2, "flying", math.inf),
    ("corridor", 1, "walking", math.inf),
    ("corridor", 2, "flying", math.inf),
]


@cache
def told(*game, **more):
    """The narrator of a game, and each frame with its caption."""
    match = match_on(*game, **more)
    labels = facts_of(game[0]).analysis.junctions.labels
    narrator = Narrator(match.engine, labels, type(match.hunter))
    return narrator, [(frame, narrator.tell(frame)) for frame in first_frames(match, 150)]


def rounds_of(game):
    narrator, story = told(*game)
    return [(narrator, frame, caption) for frame, caption in story if not frame.is_ending]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_captions_are_whole_sentences_that_fit(game):
    for _, caption in told(*game)[1]:
        assert len(wrap(caption.what, 34)) <= 4, caption
        for words in filter(None, (caption.what, caption.why)):
            assert words.endswith(".") and not words[0].islower() and ";" not in words


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_guards_stand_still_and_shut_him_in_as_many_tiles_as_is_said(game):
    for narrator, frame, caption in rounds_of(game):
        state, board = frame.before, narrator.engine.board
        guards = re.match(r"([^.]*) stands? guard", caption.what)
        for ghost, move in enumerate(zip(state.ghosts, state.announced, strict=True)):
            if guards and ghost_name(ghost) in re.split(", | and ", guards[1].lower()):
                assert move[0] == move[1]
        if size := re.search(r"lit part, which has (\d+)", caption.why):
            roles = zip(state.ghosts, frame.intent.roles, strict=True)
            posts = {tile for tile, role in roles if role in ("guard", "slide")}
            assert len(board.distances([state.pacman], posts)) == int(size[1]) < len(board.tiles)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_gap_is_named_only_while_he_can_run_to_it(game):
    for narrator, frame, caption in rounds_of(game):
        state, engine = frame.before, narrator.engine
        assert (frame.gap is not None) == (caption.title in ("The net has a gap", "The slip"))
        if frame.gap:
            assert frame.gap in engine.board.distances([state.pacman], engine.blockers(state))
            assert frame.gap in frame.intent.territory
            assert frame.slip or narrator.labels[frame.gap] in re.findall(r"\w+", caption.what)
        if takes := re.search(r"takes (\d+) ghosts, and they have only (\d+)", caption.why):
            assert len(frame.intent.bag) == int(takes[1]) > int(takes[2]) == len(state.ghosts)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_countdown_comes_true(game):
    narrator, story = told(*game)
    end = story[-1][0].after
    for frame, _ in story:
        if left := re.search(r"Caught within (\d+)", str(narrator.countdown(frame).text)):
            assert end.round <= frame.before.round + int(left[1])
            assert end.caught or end.round == 150


@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_the_last_caption_sets_the_round_against_the_bound(rules):
    frame, caption = told("classic-small", 5, rules, math.inf, "tree")[1][-1]
    assert caption.what.endswith(f"catches Pac-Man in round {frame.before.round}.")
    assert caption.why.endswith(f"by round {facts_of('classic-small').bound(rules, 5)}.")


@pytest.mark.parametrize("rules", ["walking", "flying"])
def test_one_ghost_short_he_slips_out_and_the_reason_follows(rules):
    _, story = told("classic-small", 4, rules, math.inf, "tree")
    slips = [index for index, (frame, _) in enumerate(story[:-1]) if frame.slip]
    assert slips and all(story[index][0].slip in story[index][0].path for index in slips)
    assert {story[index + 1][1].what for index in slips} == {haven_reason(4)}


def test_an_energizer_is_said_to_stop_the_hunt():
    narrator, story = told("classic-small", 2, "walking", 3, "bags", "bfs", goal="clear", lives=3)
    frightened = [caption for frame, caption in story if frame.intent.phase == "fleeing"]
    assert frightened and all("energizer" in caption.what for caption in frightened)
    assert not any("Caught" in narrator.countdown(frame).text for frame, _ in story)
