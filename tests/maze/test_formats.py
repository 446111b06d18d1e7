"""What each format means, and what is said about a faulty file."""

import pytest

from pacman_tui.errors import InputError
from pacman_tui.maze.collection import shipped
from pacman_tui.maze.formats import graph, hexadecimal, parse_board, read_board, text
from pacman_tui.treewidth.pace import parse_gr
from tests.maze.samples import CONFIG, DAT, HEX, LAY, TEXT


def parse(*rows):
    return parse_board("\n".join(rows))


def test_text_legend():
    loaded = parse("#########", "#P.oXSEG#", "#########")
    board = loaded.board
    assert (board.pacman, board.ghosts, len(board.tiles)) == ((1, 1), ((7, 1),), 7)
    assert (board.dots, board.energizers) == ({(2, 1)}, {(3, 1), (4, 1)})
    assert loaded.notices == ()


def test_what_is_missing_is_supplied_on_the_largest_part_with_notices():
    loaded = parse("#########", "# #     #", "#########")
    assert (loaded.board.pacman, loaded.board.ghosts) == ((4, 1), ((7, 1),))
    assert loaded.notices == (
        "No start is marked for Pac-Man: he starts at [4, 1].",
        "The ghosts have no start on the board: they start at [7, 1].",
        "There are no dots to eat: every free tile gets one.",
        "Left out 1 open tile that Pac-Man cannot reach.",
    )


def test_what_pacman_cannot_reach_is_dropped_with_notices():
    loaded = parse("###########", "#P.G#..oG.#", "###########")
    assert loaded.board.tiles == {(1, 1), (2, 1), (3, 1)}
    assert loaded.notices[:3] == (
        "Left out 1 walled-in ghost start.",
        "Left out 3 unreachable dots.",
        "Left out 1 unreachable energizer.",
    )


def test_ghosts_in_the_house_start_outside_its_door():
    loaded = parse("#######", "#P....#", "###-###", "##GGG##", "#######")
    assert loaded.board.ghosts == ((3, 1),)
    assert loaded.board.house == {(2, 3), (3, 3), (4, 3)}
    assert loaded.notices == ()


def test_a_row_of_spaces_is_a_corridor():
    assert len(parse("#####", "     ", "#####").board.tiles) == 5


def test_one_wall_too_many_changes_no_tile():
    assert parse_board(LAY.rstrip() + "%").board.edges == parse_board(LAY).board.edges


def test_digits_in_a_layout_are_ghosts():
    assert parse("%%%%%%%", "%1.P.2%", "%%%%%%%").board.ghosts == ((1, 1), (5, 1))


def test_dat():
    board = parse_board(DAT).board
    assert (board.width, board.height, len(board.tiles)) == (28, 29, 290)
    assert (board.pacman, board.ghosts) == ((13, 21), ((13, 10), (14, 10)))
    assert (27, 13) in board.neighbours[0, 13]
    assert len(board.energizers) == 4


def test_hex():
    board = parse_board(HEX).board
    assert text.write(board).splitlines() == [
        "#########",
        "#P....Go#",
        "#.#####.#",
        "#.#...#.#",
        "#.#.#.#.#",
        "#oG.#.Go#",
        "#########",
    ]
    assert hexadecimal.write(board, (2, 1)) == HEX


@pytest.mark.parametrize(
    ("footer", "pacman"),
    [("", (5, 3)), ("\n3, 0\n0, 0\nEEEE", (7, 1)), ("(1,1)\n", (3, 3)), ("\n9,9\n0,0\nN", (5, 3))],
)
def test_a_hex_footer_is_only_a_hint(footer, pacman):
    board = parse_board(HEX.split("\n\n")[0] + "\n" + footer).board
    assert (board.tiles, board.pacman) == (parse_board(HEX).board.tiles, pacman)


def test_a_config_takes_spaces_remarks_unknown_keys_and_an_empty_seed():
    loose = CONFIG.replace("=", " = ").replace("0,0", "(0, 0)  # top left") + "COLOUR=red\n"
    assert parse_board(loose).board == parse_board(CONFIG).board
    drawn = parse_board(CONFIG.replace("SEED=4", "SEED="))
    setting = next(word for word in drawn.notices[0].split() if word.startswith("SEED="))
    assert parse_board(CONFIG.replace("SEED=4", setting)).board == drawn.board


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.replace("o", "P", 1), "line 3, column 2: this is one of several"),
        (TEXT.replace(" G", "\tG"), "line 6, column 6: a tab"),
        (f"{TEXT}\n{TEXT}", "stop after line 15 and start again at line 17"),
        ("#####\n#   #\n\n#   #\n#####", "no empty line"),
        ("#####\n#P#.#\n#####", "Pac-Man is walled in"),
        ("#####\n#####", "no two open tiles touch"),
        (DAT.replace(" 9 ", " x "), "line 22, tile 14: 'x' is not a tile"),
        (DAT.replace(" 9 ", " "), "line 22, tile 28: this row has 27 tiles"),
        (DAT.replace(" 3 ", " 9 ", 1), "one of several"),
        (DAT[56:], "29 rows, but this has 28"),
        (DAT[:56] + DAT, "29 rows, but this has 30"),
        (HEX.replace("A93A", "A91A"), "line 2, column 3: this cell is open to the east, but"),
        (HEX.replace("A93A", "A9A"), "line 2, column 4: this row has 3 cells"),
        (HEX.replace("9553", "95G3"), "line 1, column 3: 'G' is not a hex digit"),
        (HEX.replace("C6C6\n", ""), "line 2, column 3: the outer wall is open to the south"),
        (HEX + HEX, "line 8, column 1: a second board"),
        (CONFIG.replace("ENTRY", "# ENTRY"), "ENTRY is missing, or is in a comment"),
        (CONFIG.replace("PERFECT=False\n", ""), "the required key PERFECT is missing"),
        (CONFIG.replace("11,7", "7,11"), "line 5, column 6: EXIT 7,11 is off the board"),
        (CONFIG.replace("11,7", "3,2"), 'line 5, column 6: EXIT 3,2 is a closed cell of the "42"'),
        (CONFIG.replace("11,7", "0,0"), "EXIT is the same cell as ENTRY"),
        (CONFIG.replace("11,7", "11"), "EXIT must be x,y"),
        (CONFIG.replace("=12", "=-12"), "line 2, column 7: WIDTH must be a whole number"),
        (CONFIG.replace("=12", ": 12"), "line 2, column 6: write it as WIDTH=VALUE"),
        (CONFIG.replace("False", "maybe"), "PERFECT must be True or False, not 'maybe'"),
        (CONFIG.replace("maze.txt", ""), "OUTPUT_FILE must be a file name"),
        (CONFIG.replace("=4", "=four"), "SEED must be a whole number"),
        (CONFIG + "WIDTH=13", "line 9, column 7: WIDTH already has another value, on line 2"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_is_named_with_its_place(content, message):
    with pytest.raises(InputError, match=message):
        parse_board(content)


@pytest.mark.parametrize("name", shipped())
def test_text_is_written_as_it_was_read(name):
    assert text.write(read_board(shipped()[name]).board) == shipped()[name].read_text()


@pytest.mark.parametrize(
    ("write", "content", "message"),
    [
        (text.write_lay, TEXT, "ghost house and tunnel"),
        (hexadecimal.write, TEXT, "ghost house and tunnel"),
        (text.write_lay, "#####\n.P.G.\n#####", "board's tunnel"),
        (hexadecimal.write, "######\n#P..G#\n######", "6x3 tiles"),
        (hexadecimal.write, "#####\n#P..#\n#...#\n#..G#\n#####", r"tile \[2, 1\]"),
        (hexadecimal.write, "#####\n#P.G#\n#.###\n#####\n#####", r"tile \[1, 2\]"),
        (hexadecimal.write, "#####\n#.PG#\n#####", "between two cells"),
    ],
)
def test_a_board_that_a_format_cannot_hold_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        write(parse_board(content).board)


def test_gr_numbers_the_tiles_in_reading_order_and_keeps_tunnels():
    board = parse("####", "P..G", "#.##", "####").board
    size, edges = parse_gr(graph.write(board))
    assert (size, sorted(edges)) == (5, [(1, 2), (1, 4), (2, 3), (2, 5), (3, 4)])
