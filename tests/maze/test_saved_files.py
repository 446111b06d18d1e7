"""However a file was saved, it gives the board of the clean file."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacman_tui.errors import InputError
from pacman_tui.maze.formats import parse_board, read_board
from pacman_tui.maze.formats.decoding import MAX_BYTES, read_text
from pacman_tui.maze.formats.sketch import draw
from tests.maze.samples import ALL, TEXT


def each_line(change):
    return lambda content: "".join(change(line) + "\n" for line in content.splitlines())


CHANGES = {
    "crlf": lambda content: content.replace("\n", "\r\n"),
    "cr": lambda content: content.replace("\n", "\r"),
    "no last newline": lambda content: content.rstrip("\n"),
    "ctrl-z": lambda content: content + "\x1a",
    "blank lines": lambda content: f"\n  \n{content}\n\n",
    "double-spaced": lambda content: content.replace("\n", "\n\n"),
    "trailing spaces": each_line(lambda line: line + " " * (len(line.strip(".")) % 3) + "\t"),
    "stripped": each_line(str.rstrip),
    "indented": each_line(lambda line: "    " + line),
    "no-break spaces": lambda content: content.replace(" ", "\xa0"),
    "lower case": str.lower,
    "upper case": str.upper,
    "fenced": lambda content: f"```\n{content}```\n",
}
TITLES = ["My maze", "% by me", "Maze\n----", "42", "GO", "# Level one of three"]
LIKE_ROWS = ["# Go", "#### Level 1 ####", "...", "#", "# = wall, . = dot"]
LIKE_ROWS += ["##############\n# Level one  #\n##############"]


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("change", CHANGES)
def test_spacing_and_case(name, change):
    assert parse_board(CHANGES[change](ALL[name])).board == parse_board(ALL[name]).board


@pytest.mark.parametrize("name", ALL)
def test_titles(name):
    content, board = ALL[name], parse_board(ALL[name]).board
    for title, gap in product(TITLES + LIKE_ROWS, ["", "\n"]):
        try:
            assert parse_board(f"{title}\n{gap}{content}{gap}{title}\n").board == board, title
        except InputError:
            assert title in LIKE_ROWS


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(name, encoding, tmp_path):
    path = tmp_path / "any.name"
    path.write_bytes(f"Déjà vu\n{ALL[name]}".encode(encoding))
    assert read_board(path).board == parse_board(ALL[name]).board


@pytest.mark.parametrize("content", ["#.#\n" * 9, ("#." * 30 + "\n") * 10, "é#.#\n" * 8])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_punctuation_is_not_taken_for_another_encoding(content, encoding, tmp_path):
    (tmp_path / "file").write_bytes(content.encode(encoding))
    assert read_text(tmp_path / "file") == content


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (b"a,b\n\0c,d\n\n", "not a text file"),
        (b"p tw 2 1\n1 2\n", "analyze --graph"),
        (b"#" * (MAX_BYTES + 1), "limit of 8 MB"),
        ((b"#." * 301 + b"\n") * 3, "limit is 601x601"),
        (b"F" * 301, "limit of 300x300"),
    ],
    ids=range(7),
)
def test_what_is_no_board_is_refused_by_name(data, message, tmp_path):
    path = tmp_path / "file"
    path.write_bytes(data)
    with pytest.raises(InputError, match=f"file: .*{message}"):
        read_board(path)


def test_a_directory_is_refused(tmp_path):
    with pytest.raises(InputError, match="it is a directory"):
        read_text(tmp_path)


def test_a_message_holds_no_escape_code(tmp_path):
    path = tmp_path / "\x1b[2J"
    path.write_text(TEXT.replace("P", "\x1b"))
    with pytest.raises(InputError, match=r"\\x1b\[2J: line 14, column 9: '\\x1b' is not a tile"):
        read_board(path)


@pytest.mark.parametrize("name", ["text", "lay"])
def test_a_slip_on_any_tile_is_named_and_never_read_past(name):
    rows = ALL[name].splitlines()
    for y, row in enumerate(rows):
        for x in range(len(row)):
            slipped = [*rows[:y], row[:x] + "Z" + row[x + 1 :], *rows[y + 1 :]]
            with pytest.raises(InputError, match=f"line {y + 1}, column {x + 1}: 'Z'"):
                parse_board("\n".join(slipped))


@settings(max_examples=200)
@given(st.sampled_from(sorted(ALL)), st.data())
def test_a_damaged_file_gives_a_sound_board_or_one_line(name, data):
    content = ALL[name]
    start = data.draw(st.integers(0, len(content)))
    end = start + data.draw(st.integers(0, 40))
    content = content[:start] + data.draw(st.text("#% .PG-9F,=\n\t", max_size=4)) + content[end:]
    try:
        board = parse_board(content).board
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert set(board.distances([board.pacman])) == board.tiles
        assert board.ghosts
        assert set(board.ghosts) <= board.tiles - {board.pacman}


@pytest.mark.parametrize(
    "rows",
    [
        ["..GG..", ".####.", "..Po.."],
        ["oG..G", "####.", ".PGo."],
        ["..G..", ".....", "..P.."],
        ["P....G"],
    ],
    ids="/".join,
)
def test_a_row_with_no_wall_is_not_taken_for_a_title(rows):
    content = "\n".join(rows) + "\n"
    assert draw(parse_board(content).board) == rows
