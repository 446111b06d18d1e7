import shlex

import pytest

from pacman_tui.cli import main
from pacman_tui.cli import puzzle as puzzle_command
from pacman_tui.directories import user_directory
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import changed
from pacman_tui.modes.options import PuzzleOptions
from pacman_tui.modes.preparation import prepare_puzzle
from pacman_tui.modes.puzzle import Attempt
from pacman_tui.storage.boards import fingerprint
from pacman_tui.storage.puzzles import PuzzleKey
from pacman_tui.storage.store import Storage
from pacman_tui.ui.background import Job
from tests.ui.duel.studies import follow_hints, said
from tests.ui.harness import InlinePool, driving
from tests.ui.snapshots import assert_snapshot

CLASSIC = BoardSpec(maze="classic-small")


def keys_for(puzzle, round_, state):
    board = puzzle.board
    if puzzle.kind == "escape":
        ways = map(board.direction, (state.pacman, *round_.steps), round_.steps)
        return [way.name.lower() for way in ways]
    keys = []
    for ghost, way in enumerate(map(board.direction, state.ghosts, round_.announced)):
        keys += [str(ghost + 1), way.name.lower()] if way else []
    return keys


@pytest.mark.parametrize("kind", ["catch", "escape"])
def test_a_puzzle_is_solved_by_keys_and_enter_brings_the_next(kind):
    with driving(PuzzleOptions(CLASSIC, kind)) as game:
        attempt = game.screen.mode.activity
        for round_ in attempt.puzzle.solution:
            game.press(*keys_for(attempt.puzzle, round_, attempt.state), "enter")
        game.advance(1)
        assert "Solved" in game.text() and "no hint" in game.text() and "1 solved" in game.text()
        game.press("enter")
        assert "Puzzle 2, easy" in game.text()
        assert game.screen.mode.activity.puzzle.start != attempt.puzzle.start
    with driving(PuzzleOptions(CLASSIC, kind)) as game:
        assert "Puzzle 1, easy, solved" in game.text() and "1 solved" in game.text()


def test_a_damaged_list_of_solved_puzzles_is_set_aside():
    data = user_directory("data")
    data.mkdir(parents=True, exist_ok=True)
    (data / "puzzles.json").write_text(
        '{"format": "pacman-tui puzzles", "version": 1, "solved": [7]}'
    )
    notices = []
    assert Storage(notices.append).solved_puzzles() == frozenset()
    assert len(notices) == 1 and (data / "puzzles.damaged-1.json").exists()


def test_the_next_puzzle_is_an_unsolved_one():
    Storage(print).solve_puzzle(PuzzleKey(fingerprint(CLASSIC.load().board), "catch", 1, 2))
    with driving(PuzzleOptions(CLASSIC)) as game:
        game.press("n")
        assert "Puzzle 3, easy ─" in game.text()
        game.press("b")
        assert "Puzzle 2, easy, solved" in game.text()


@pytest.mark.parametrize("kind", ["catch", "escape"])
def test_only_a_part_of_the_board_is_shown_and_the_solution_stays_in_it(kind):
    attempt = Attempt(prepare_puzzle(CLASSIC, kind, 1, 1)[1])
    (left, top), (right, bottom) = attempt.scene().close_up
    assert (right - left) * (bottom - top) < attempt.board.width * attempt.board.height * 0.6
    for each in attempt.puzzle.solution:
        assert all(
            left <= x <= right and top <= y <= bottom for x, y in each.announced + each.steps
        )


class SlowAtFirst(InlinePool):
    started = False

    def start(self, function, arguments, deliver):
        first, self.started = not self.started, True
        return Job() if first else super().start(function, arguments, deliver)


def test_a_key_for_a_kind_that_the_board_lacks_is_harmless_before_the_first_puzzle():
    with driving(PuzzleOptions(BoardSpec(maze="ring")), workers=SlowAtFirst()) as game:
        game.press("c")
        assert "no escape puzzle" in game.notices[0] and game.app.refusal is None
        assert game.screen.mode.activity.puzzle.kind == "catch"


def test_every_move_but_one_fails_an_escape_and_undo_takes_it_back():
    attempt = Attempt(prepare_puzzle(CLASSIC, "escape", 1, 1)[1])
    right = []
    for tile in attempt.input.reachable:
        attempt.input.point(tile)
        attempt.confirm()
        if "Undo" not in said(attempt):
            right.append(tile)
        elif not attempt.over:
            attempt.hint()
            assert said(attempt) == "No move solves it from here. Undo."
        attempt.undo()
    assert right == [(attempt.puzzle.start.pacman, *attempt.puzzle.solution[0].steps)[-1]]


@pytest.mark.parametrize("kind", ["catch", "escape"])
def test_the_first_hint_is_a_nudge_and_the_second_the_move(kind):
    attempt = Attempt(prepare_puzzle(CLASSIC, kind, 1, 1)[1])
    while attempt.status == "open":
        attempt.hint()
        assert not attempt.input.changed and "Ask again" in said(attempt)
        attempt.hint()
        attempt.confirm()
    assert follow_hints(attempt).status == "won"
    assert "no hint" not in said(attempt)


def test_a_lost_puzzle_is_tried_again():
    with driving(PuzzleOptions(CLASSIC)) as game:
        puzzle = game.screen.mode.activity.puzzle
        game.press(*["enter"] * puzzle.rounds)
        game.advance(1)
        assert "Not solved" in game.text()
        game.press("enter")
        assert game.screen.mode.activity.puzzle == puzzle and "Round 1 of" in game.text()


def test_the_command_on_show_gives_the_same_puzzle(monkeypatch):
    with driving(PuzzleOptions(BoardSpec(seed=3))) as game:
        game.press("c", "n", "n", "b", "+", "-", "-")
        puzzle, command = game.screen.mode.activity.puzzle, game.screen.mode.options.command()
        assert command == "pacman-tui puzzle --seed 3 --kind escape --number 2"
        assert command in game.text()
    launched = []
    monkeypatch.setattr(puzzle_command, "launch", lambda request, _: launched.append(request))
    main(shlex.split(command)[1:])
    assert launched == [PuzzleOptions(BoardSpec(seed=3), "escape", number=2)]
    assert prepare_puzzle(launched[0].spec, "escape", 1, 2)[1] == puzzle


def test_a_kind_that_the_board_lacks_is_a_notice_and_the_puzzle_stays():
    with driving(PuzzleOptions(BoardSpec(maze="corridor"))) as game:
        attempt = game.screen.mode.activity
        game.press("c")
        assert "no escape puzzle" in game.notices[0]
        assert game.screen.mode.activity is attempt and "--kind" not in game.text()


@pytest.mark.parametrize(("kind", "size"), [("catch", (80, 24)), ("escape", (160, 50))])
def test_snapshot(kind, size):
    with driving(changed(PuzzleOptions(CLASSIC), kind=kind), size=size) as game:
        game.press("t", "t")
        game.settle()
        assert_snapshot(game.app, f"puzzle-{kind}-{size[0]}x{size[1]}")
