"""Grids in other people's legends, and what is said where one is in doubt."""

import csv
import json
import shlex
from pathlib import Path
from random import Random

import pytest

from pacman_tui.errors import InputError
from pacman_tui.maze.analysis import analyze
from pacman_tui.maze.formats import parse_board, read_board, text
from pacman_tui.maze.formats.graph import parse_graph, read_graph
from pacman_tui.maze.source import BoardSpec
from pacman_tui.treewidth import decompose
from tests.maze.samples import ALL

FILES = Path(__file__).with_name("files")
EXPECTED = list(csv.DictReader((FILES / "expected.tsv").read_text().splitlines(), delimiter="\t"))
BINARY = (FILES / "binary.txt").read_text()
RING = "+--+--+--+\n|        |\n+  +--+  +\n|        |\n+--+--+--+\n"


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_each_kind_of_file(row):
    path = FILES / row["file"]
    if not row["treewidth"]:
        with pytest.raises(InputError, match="not a maze"):
            read_board(path)
    elif row["option"] == "--graph":
        assert decompose(read_graph(path)).treewidth.upper == int(row["treewidth"])
    else:
        board = read_board(path).board
        assert analyze(board).treewidth.upper == int(row["treewidth"])
        assert len(board.tiles) == int(row["tiles"] or 12)


def test_a_notice_says_how_the_marks_were_read():
    notice = read_board(FILES / "other-marks.txt").notices[0]
    assert notice == "Read '#' as wall; '*', '1' as floor; 'P' as Pac-Man."


TWO_DOORS = "#######\n#     #\n  # #  \n#     #\n#######"
PACMANS = "#######\n#P...o#\n  # #  \n#..G..#\n#######"


@pytest.mark.parametrize(
    ("content", "tunnels"),
    [
        (PACMANS, 1),
        ("#######\n#.....#\n  .#.\n#P..G.#\n#######", 1),
        ("#######\n#     #\nS # # E\n#     #\n#######", 0),
        ("###P###\n#.....#\n#.###.#\n#.....#\n###G###", None),
        (TWO_DOORS, None),
        (TWO_DOORS.replace("#     #", "# # # #", 1), 0),
        ("S....\n.#.#.\n....G", 0),
        ("P....\n.#.#.\n....G", None),
        ("## # ##\n       \n## # ##\n## # ##\n## # ##", None),
    ],
)
def test_borders_are_joined_only_on_a_pacman_board(content, tunnels):
    if tunnels is None:
        with pytest.raises(InputError, match=r"--tunnels .* --no-tunnels"):
            parse_board(content, tunnels=None)
    else:
        loaded = parse_board(content, tunnels=None)
        assert len(loaded.board.tunnels) == tunnels and "tunnels" in " ".join(loaded.notices)
    assert parse_board(content, tunnels=True).board.tunnels
    assert not parse_board(content, tunnels=False).board.tunnels


def test_a_part_that_only_a_tunnel_reaches_is_left_out_with_it():
    assert len(parse_board("#######\n.P.G#..\n#######", tunnels=False).board.tiles) == 4


def test_the_two_gates_of_a_hex_maze_are_no_tunnel():
    board = parse_board("155\nC57", tunnels=None).board
    assert len(board.edges) == len(board.tiles) - 1


@pytest.mark.parametrize("name", ["borderless.txt", "gates-opposite.txt"])
def test_text_keeps_borders_apart(name):
    board = read_board(FILES / name, tunnels=False).board
    assert parse_board(text.write(board), tunnels=None).board.edges == board.edges


def test_a_writer_refuses_what_it_cannot_hold():
    with pytest.raises(InputError, match="opening in the outer wall"):
        text.write_lay(parse_board("###.###\n#P...G#\n#.###.#\n#.....#\n#######").board)
    with pytest.raises(InputError, match="cannot hold this board's edges"):
        text.write(BoardSpec(graph="k4").load().board)


@pytest.mark.parametrize(
    "content",
    [
        RING.replace("+", "o"),
        RING.replace("--", "----").replace("  ", "    ").replace("|    ", "|  ", 2),
        "┌──┬──┬──┐\n│        │\n├  ┼──┼  ┤\n│        │\n└──┴──┴──┘",
        "██████████████\n██          ██\n██  ██████  ██\n██          ██\n██████████████",
        "# # # # # # #\n#           #\n#   # # #   #\n#           #\n# # # # # # #",
        "#######\n#-----#\n#-###-#\n#-----#\n#######",
    ],
    ids=["posts", "wide", "box", "doubled", "spaced", "dashes"],
)
def test_however_wide_it_is_drawn_a_ring_is_a_ring(content):
    assert parse_board(content).board.tiles == parse_board(RING).board.tiles


@pytest.mark.parametrize(
    ("content", "tiles"),
    [
        ("0 1 0 0\n0 0 0 1\n1 0 1 1\n1 0 0 1", 9),
        ("0000000\n0000000\n0011100\n0000000\n0000000", 32),
        ("#######\n#.....#\n#.XXX.#\n#.XXX.#\n#.XXX.#\n#.....#\n#######", 16),
        ("1111111\n1000001\n1022201\n1022201\n1000001\n1111111", 14),
        ("*******\n*******\n**ccc**\n*******\n*******", 32),
        ("4444444\n4100014\n4101014\n4111114\n4444444", 10),
        ("xoxoo\nsoxxx\nxoxxx\nxoxox\nooooe", 11),
    ],
)
def test_a_doubt_names_the_legend_that_settles_it(content, tiles):
    with pytest.raises(InputError, match="--legend") as refusal:
        parse_board(content)
    legends = [shlex.split(part)[0] for part in str(refusal.value).split("--legend ")[1:]]
    assert tiles in [len(parse_board(content, legend, False).board.tiles) for legend in legends]


def test_a_legend_gives_each_role():
    content = "10,10,10,10,10,10\n10,7,0,1,8,10\n10,10,10,10,10,10"
    board = parse_board(content, "wall=10,pacman=7,ghost=8,dot=0,energizer=1").board
    assert text.write(board) == "######\n#P.oG#\n######\n"
    with pytest.raises(InputError, match="it can name wall, floor"):
        parse_board(content, "brick=10")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{BINARY}\n{BINARY}", "start again at line 9"),
        (f"{BINARY}\nTwo\n11111\n10001\n10001\n11111", "start again at line 10"),
        (json.dumps([BINARY.split(), BINARY.split()]), "second grid"),
        (BINARY.replace("101101101", "10110101", 1), "line 3, column 9: this row has 8 tiles"),
        ("**********\n* Monday *\n* Friday *\n**********", "no empty line or note inside"),
        ("+---+---+\n| a | b |\n+---+---+\n| 1 | 2 |\n+---+---+", "no room to play"),
        ("5 3 4 6\n6 7 2 1\n1 9 8 3\n8 5 9 7", "no wall runs round"),
        ("1,1,1,1,1\n1,0,n/a,0,1\n1,1,1,1,1", "line 2, tile 3: 'n/a' is not a tile"),
        ("Notes\nadded\nmore to come", "not a maze"),
        ("#.#\n" * 6000, "in 5,000 lines"),
        ("1,0,1\n" * 700, "the limit is 601x601"),
        ("#####\n#   #\n#\n#   #\n#####", "line 3, column 2: this row has 1 tiles"),
        ("1,1,1,1\n1,0,0,1\n1,1,1,1\n1,1,0", "line 4, tile 4: this row has 3 tiles"),
        ("  #  #\n  # ##\n     #\n   #  \n     #", "every row begins with a blank"),
        (" _ _ _\n|_  | |\n|_ _ _|", "walls drawn with _ and |"),
        (RING.replace("|        |", "|   |    |", 1), "not evenly spaced"),
        ("pacman-tui board 3x2\nP.G\n###\n...", "more rows than its height"),
        ('cell,E,W,N,S\n"(1, 2)",0,1,0,0', r"pyamaze table lacks the cell \(1, 1\)"),
    ],
    ids=range(18),
)
def test_what_is_no_single_maze_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        parse_board(content)


@pytest.mark.parametrize("title", ["by me, 24\n# v1", "7 9", "A maze\n------"])
def test_a_title_is_not_a_row(title):
    assert parse_board(f"{title}\n{BINARY}").board == parse_board(BINARY).board


WRAPPINGS = [
    lambda rows: "\n".join(map("".join, rows)),
    *(
        lambda rows, mark=mark: "\n".join(map(mark.join, rows))
        for mark in (" ", ",", ", ", ";", "\t")
    ),
    lambda rows: f"{len(rows)} {len(rows[0])}\n" + "\n".join(map(" ".join, rows)),
    lambda rows: "Level one\n\n" + "\n\n".join(map("".join, rows)) + "\nBy nobody",
    lambda rows: json.dumps({"name": "One", "rows": list(map("".join, rows))}, indent=1),
    json.dumps,
    lambda rows: "maze = [\n" + "".join(f"    {''.join(row)!r},\n" for row in rows) + "]",
    lambda rows: "{\n" + "".join("  {" + ", ".join(map(repr, row)) + "},\n" for row in rows) + "};",
]


@pytest.mark.parametrize("seed", range(6))
def test_a_random_board_in_a_random_legend_reads_back(seed):
    random = Random(seed)
    for _ in range(50):
        style = random.choice(["braid", "perfect"])
        size = random.randint(3, 7), random.randint(2, 6)
        board = BoardSpec(seed=random.randrange(10**6), style=style, size=size).load().board
        wall = random.choice("#%WXx*@=+█■BH0129")
        floor = random.choice([mark for mark in " ._-01c·" if mark != wall])
        items = dict(
            zip(random.sample(sorted(board.tiles), 3), random.sample("AFSE$37", 3), strict=True)
        )
        rows = [
            [
                items.get((x, y), floor) if (x, y) in board.tiles else wall
                for x in range(board.width)
            ]
            for y in range(board.height)
        ]
        content = random.choice(WRAPPINGS)(rows)
        assert parse_board(content, tunnels=None).board.tiles == board.tiles, content


@pytest.mark.parametrize("seed", range(4))
def test_random_text_gives_a_board_or_a_graph_or_one_line(seed):
    random = Random(seed)
    samples = [*ALL.values(), *(path.read_text() for path in sorted(FILES.iterdir()))]
    samples += ["graph { a -- b -- c }", 'graph [ node [ id 1 label "a" ] ]', ":Fa@x^"]
    alphabet = "01 \n\n,;\t#%.PG-+|[]{}\"'Wa9F:~²é\x1b"
    for _ in range(300):
        marks = random.sample(alphabet, random.randint(2, 6))
        if random.random() < 0.4:
            width = random.randint(1, 9)
            content = "\n".join("".join(random.choices(marks, k=width)) for _ in range(width))
        else:
            content = random.choice(samples)
            for _ in range(random.randint(1, 3)):
                at, slip = (
                    random.randint(0, len(content)),
                    random.choices(marks, k=random.randrange(4)),
                )
                content = content[:at] + "".join(slip) + content[at + random.randrange(9) :]
        legend = random.choice([None, None, f"wall={marks[0]}", f"dot={marks[0]}"])
        for parse, arguments in (parse_board, [legend, seed % 2 == 0 or None]), (parse_graph, []):
            try:
                parse(content, *arguments)
            except InputError as error:
                assert str(error).isprintable() and 0 < len(str(error)) < 400, content
