import shlex

import pytest

from pacman_tui.cli import main
from pacman_tui.cli import puzzle as puzzle_command
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import PuzzleOptions
from pacman_tui.modes.puzzle import Attempt, make_mode, prepare_puzzle
from pacman_tui.storage.progress import PuzzleKey, fingerprint
from pacman_tui.storage.store import Storage
from tests.modes.activities import follow_hints, said
from tests.modes.host import FakeHost

CLASSIC = BoardSpec(maze="classic-small")


def keys_for(puzzle, round_, state):
    board = puzzle.board
    if puzzle.kind == "escape":
        ways = map(board.direction, (state.pacman, *round_.steps), round_.steps)
        return [way.name.lower() for way in ways]
    keys = []
    for way in map(board.direction, state.ghosts, round_.announced):
        keys += [way.name.lower(), "tab"] if way else ["tab"]
    return keys


@pytest.mark.parametrize("kind", ["catch", "escape"])
def test_a_puzzle_is_solved_by_keys_and_enter_brings_the_next(kind):
    host = FakeHost(PuzzleOptions(CLASSIC, kind))
    attempt = host.mode.activity
    for round_ in attempt.puzzle.solution:
        host.press(*keys_for(attempt.puzzle, round_, attempt.state), "enter")
    host.advance(1)
    assert "Solved" in host.text() and "no hint" in host.text() and "have solved 1." in host.text()
    host.press("enter")
    assert "Puzzle 2, easy" in host.text()
    assert host.mode.activity.puzzle.start != attempt.puzzle.start
    host = FakeHost(PuzzleOptions(CLASSIC, kind))
    assert "Puzzle 1, easy, solved" in host.text() and "have solved 1." in host.text()


def test_the_next_puzzle_is_an_unsolved_one():
    Storage(print).solve_puzzle(PuzzleKey(fingerprint(CLASSIC.load().board), "catch", 1, 2))
    host = FakeHost(PuzzleOptions(CLASSIC))
    host.press("n")
    assert "Puzzle 3, easy\n" in host.text()
    host.press("b")
    assert "Puzzle 2, easy, solved" in host.text()


@pytest.mark.parametrize("kind", ["catch", "escape"])
def test_only_a_part_of_the_board_is_shown_and_the_solution_stays_in_it(kind):
    attempt = Attempt(prepare_puzzle(CLASSIC, kind, 1, 1)[1])
    (left, top), (right, bottom) = attempt.scene().close_up
    assert (right - left) * (bottom - top) < attempt.board.width * attempt.board.height * 0.6
    for each in attempt.puzzle.solution:
        assert all(
            left <= x <= right and top <= y <= bottom for x, y in each.announced + each.steps
        )


def test_a_key_for_a_kind_that_the_board_lacks_is_harmless_before_the_first_puzzle():
    host = FakeHost(PuzzleOptions(BoardSpec(maze="ring")))
    mode = host.mode = make_mode(host.mode.options, host)
    mode.start()
    host.press("c")
    assert "no escape puzzle" in host.notices[0] and host.refusal is None
    assert "Catch Pac-Man" in host.text()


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
    host = FakeHost(PuzzleOptions(CLASSIC))
    puzzle = host.mode.activity.puzzle
    host.press(*["enter"] * puzzle.rounds)
    host.advance(1)
    assert "got away" in host.text()
    host.press("enter")
    assert host.mode.activity.puzzle == puzzle and "Round 1 of" in host.text()


def test_the_command_on_show_gives_the_same_puzzle(monkeypatch):
    host = FakeHost(PuzzleOptions(BoardSpec(seed=3)))
    host.press("c", "n", "n", "b", "+", "-", "-")
    puzzle, command = host.mode.activity.puzzle, host.mode.options.command()
    assert command == "pacman-tui puzzle --seed 3 --kind escape --number 2"
    assert command in host.text()
    launched = []
    monkeypatch.setattr(puzzle_command, "launch", lambda request, _: launched.append(request))
    main(shlex.split(command)[1:])
    assert launched == [PuzzleOptions(BoardSpec(seed=3), "escape", number=2)]
    assert prepare_puzzle(launched[0].spec, "escape", 1, 2)[1] == puzzle


def test_a_kind_that_the_board_lacks_is_a_notice_and_the_puzzle_stays():
    host = FakeHost(PuzzleOptions(BoardSpec(maze="corridor")))
    attempt = host.mode.activity
    host.press("c")
    assert "no escape puzzle" in host.notices[0]
    assert host.mode.activity is attempt and "--kind" not in host.text()


@pytest.mark.parametrize("key", "qnbrcg+")
def test_no_slip_of_the_finger_ends_an_attempt(key):
    host = FakeHost(PuzzleOptions(CLASSIC))
    host.press("enter", key)
    assert host.question and len(host.footer) <= 6
    host.press("n")
    assert "Puzzle 1" in host.text() and "Round 2 of" in host.text()
