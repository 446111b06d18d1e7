import math
from dataclasses import replace

import pytest

from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Direction
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.play import captions
from pacman_tui.modes.play.picture import picture
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.strategy.facts import BoardFacts
from tests.benchmarks.cliff import facts_of, settings_for
from tests.benchmarks.model_player import model_plays

HALL = "################\n#P.o.......G...#\n################"


def start(text=HALL, hunter="bags", **settings):
    settings = {"ghosts": 1, "speed": 3, "goal": "clear", "lives": 3, **settings}
    return PlaySession(BoardFacts(parse_board(text).board), Settings(**settings), hunter, "test")


def run_until(game, test, phases=None):
    for _ in range(10_000):
        if test():
            return
        game.advance(1 / 30)
        if phases is not None and game.phase not in phases[-1:]:
            phases.append(game.phase)
    pytest.fail(f"stuck in {game.phase}")


def test_nothing_moves_before_the_first_key():
    game = start()
    game.advance(5)
    assert (game.phase, game.moving, game.state.round) == ("waiting", False, 0)


def test_three_lives_and_then_it_is_over():
    game, phases = start(), []
    game.take_keys()
    run_until(game, lambda: game.phase == "over", phases)
    assert phases == [*["playing", "death", "ready"] * 2, "playing", "death", "over"]
    assert game.recording().levels[0].end == game.state


def test_an_energizer_breaks_the_net_at_once_and_a_ghost_is_worth_200():
    game = start()
    game.take_keys()
    overlay = picture(game, shows_plan=True).overlay
    assert overlay.intent.phase != "fleeing"
    game.motion.steer(Direction.RIGHT, 0)
    run_until(game, lambda: any(game.state.frightened))
    overlay = picture(game, shows_plan=True).overlay
    assert (overlay.intent.territory, overlay.intent.bag) == (None, ())
    assert "net is broken" in captions.commentary(game, True).plain
    run_until(game, lambda: game.cheers)
    assert [cheer.text for cheer in game.cheers] == ["200"]


def test_score_and_lives_go_on_to_the_next_level_and_the_recording_holds_both():
    game = start("#######\n#P.. G#\n#######", score=9990)
    game.take_keys()
    game.motion.steer(Direction.RIGHT, 0)
    run_until(game, lambda: game.cheers)
    assert game.cheers[0].text == "1UP"
    run_until(game, lambda: game.phase == "between")
    game.next_level(BoardFacts(parse_board(HALL).board), "second")
    assert (game.phase, game.settings.level) == ("ready", 2)
    assert (game.state.score, game.state.lives) == (10_010, 4)
    assert [level.title for level in game.recording().levels] == ["test", "second"]


def test_fruit_is_cheered():
    game = start()
    game.take_keys()
    game.match.state = replace(game.state, pacman=(2, 1), dots=game.state.dots - {(2, 1)}, fruit=9)
    game.motion.steer(Direction.LEFT, 0)
    game.advance(0)
    assert [cheer.text for cheer in game.cheers] == ["100"]


def test_dash_starts_in_the_haven():
    facts = BoardFacts(BoardSpec(maze="classic-small").load().board)
    haven = facts.haven("walking", 4)
    game = PlaySession(facts, Settings(4, speed=math.inf, rounds=9), "bags", "", haven)
    assert game.state.pacman in haven.safe_starts(game.state.ghosts)
    assert game.dash.safe


def test_a_start_that_is_lost_from_the_outset_moves_to_the_nearest_in_the_haven():
    facts = BoardFacts(parse_board("#########\n#...#####\n#.#..G.P#\n#...#####\n#########").board)
    board, haven = facts.board, facts.haven("walking", 1)
    game = PlaySession(facts, Settings(1), "bags", "test", haven)
    safe, steps = haven.safe_starts(board.ghost_starts(1)), board.distances([board.pacman])
    assert board.pacman not in safe and game.state.pacman in safe
    assert steps[game.state.pacman] == min(steps[tile] for tile in safe)


def against_tree(short):
    facts = facts_of(seed=1)
    return PlaySession(facts, settings_for(facts, short), "tree", "")


def test_a_slip_flashes_and_shows_its_points_at_the_step_that_makes_it():
    game = against_tree(short=1)
    for _ in model_plays(game, seed=0):
        if game.match.escapes:
            break
        assert not game.flash
    (escape,), cheer = game.match.escapes, game.cheers[-1]
    assert game.flash >= 0.5 and (cheer.tile, cheer.text) == (escape.tile, f"SLIP {escape.points}")


@pytest.mark.parametrize(("short", "then"), [(1, "missed"), (0, "ready")])
def test_a_way_out_is_shown_after_a_capture_only_if_there_was_one(short, then):
    game = against_tree(short)
    game.take_keys()
    run_until(game, lambda: game.phase == "death")
    run_until(game, lambda: game.phase != "death")
    assert game.phase == then
