import pytest

from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import analyze
from pacman_tui.maze.board_rules import check_rules, starts_free
from pacman_tui.maze.collection import LESSONS, shipped
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.treewidth.bounds import Bounds


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"style": "arcade", "size": (10, 10), "threshold": 5}, ""),
        ({"style": "arcade", "size": (8, 8), "threshold": 3}, "--threshold 3"),
        ({"size": (10, 10), "threshold": 3}, "--size 10x10 --threshold 3"),
        ({"size": (8, 8)}, "--size 8x8"),
        ({"style": "braid", "size": (10, 10), "forty_two": True}, "--style braid --42"),
        ({"style": "braid", "threshold": 5}, "--style braid --threshold 5"),
    ],
)
def test_arguments_are_the_shortest_that_give_the_board(options, flags):
    assert BoardSpec(seed=0, **options).arguments() == ["--seed", "0", *flags.split()]


def test_spelling_out_the_defaults_gives_the_same_board():
    spelled = BoardSpec(seed=3, style="arcade", size=(10, 10), threshold=5)
    assert BoardSpec(seed=3).load().board == spelled.load().board


def test_a_drawn_seed_is_kept_and_rebuilds_the_board():
    chosen = BoardSpec(style="braid").load()
    assert chosen.title == f"braid, seed {chosen.spec.seed}"
    assert chosen.spec.load().board == chosen.board


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"maze": "ring", "seed": 0}, "cannot go with --seed"),
        ({"seed": -1}, "from 0"),
        ({"style": "round"}, "arcade, braid, perfect"),
        ({"size": (-3, 4)}, "must be positive"),
        ({"size": (301, 4)}, "limit of 300x300"),
        ({"threshold": 2}, "--maze ring"),
        ({"threshold": 7}, "3 to 6"),
        ({"threshold": 3, "style": "perfect"}, "arcade or braid"),
        ({"forty_two": True}, "--style braid"),
        ({"maze": "clasic"}, "shipped ones are .*classic"),
        ({"maze": ""}, "shipped ones"),
        ({"maze": "no/where.txt"}, "no/where.txt: no such file"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        BoardSpec(**options).load()


def test_a_shipped_name_wins_and_any_other_spelling_prefers_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ring", "ring.txt":
        (tmp_path / name).write_text("#####\n#P.G#\n#####\n")
    tiles = {n: len(BoardSpec(n).load().board.tiles) for n in ("ring", "./ring", "ring.txt")}
    assert tiles == {"ring": 20, "./ring": 3, "ring.txt": 3}
    assert len(BoardSpec("Classic").load().board.tiles) == 300


def test_a_title_holds_no_escape_code(tmp_path):
    path = tmp_path / "\x1b[31m.txt"
    path.write_text("#####\n#P.G#\n#####\n")
    assert BoardSpec(str(path)).load().title == r"\x1b[31m.txt"


@pytest.mark.parametrize("name", LESSONS)
def test_a_shipped_board_has_its_listed_thresholds(name):
    chosen, lesson = BoardSpec(name).load(), LESSONS[name]
    analysis = analyze(chosen.board)
    assert analysis.walking == Bounds(lesson.walking, lesson.walking)
    assert analysis.flying == Bounds(lesson.flying, lesson.flying)
    assert chosen.notices == ()
    assert starts_free(chosen.board)


def test_the_collection_lists_every_file_and_covers_every_threshold():
    assert set(shipped().values()) == set(shipped()["ring"].parent.iterdir())
    assert {lesson.walking for lesson in LESSONS.values()} == set(range(1, 7))


def test_the_two_gates_differ_by_one_tile():
    shut, opened = (BoardSpec(name).load().board for name in ("gate-shut", "gate-open"))
    assert opened.tiles ^ shut.tiles == {(8, 1)}


def test_classic_is_furnished_as_the_arcade_board():
    board = BoardSpec("classic").load().board
    assert (len(board.tiles), len(board.dots), len(board.energizers)) == (300, 240, 4)
    assert (board.pacman, board.ghosts) == ((13, 23), ((13, 11), (14, 11)))
    assert all(rule.holds for rule in check_rules(board))


def broken_rules(*rows):
    board = parse_board("\n".join(rows)).board
    return {rule.name: rule.detail for rule in check_rules(board) if not rule.holds}


def test_each_board_rule_can_fail():
    assert broken_rules("#######", "#.....#", "#.#.#.#", "#.#.###", "#######") == {
        "the corners and the centre are open": "walled: bottom right",
        "at least two independent loops": "0",
        "at most two dead ends": "3, the first at [5, 2]",
    }
    hall = ["#######", *["#.....#", "#.#.#.#"] * 2, "#.....#", "#######"]
    assert broken_rules(*hall) == {"no open area of 3x3 cells": "1, at [3, 3]"}


def test_a_start_is_not_free_if_even_a_part_of_the_team_cuts_the_board():
    assert not starts_free(parse_board("#######\n#P.G..#\n#######").board)
    assert not starts_free(parse_board("######\n#P.GG#\n######").board)
    assert starts_free(parse_board("######\n#GG.P#\n######").board)
