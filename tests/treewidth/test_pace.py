import pytest

from pacman_tui.errors import InputError
from pacman_tui.treewidth import Decomposition
from pacman_tui.treewidth.pace import format_gr, format_td, parse_gr


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_comments_blank_lines_loops_and_repeats_are_read(end):
    lines = ["\ufeffc made by hand", "", " p  tw 4 3", "c", "1\t2 ", "2 1", "3 3", "c the end"]
    assert parse_gr(end.join(lines)) == (4, [(1, 2), (2, 1), (3, 3)])


def test_titles_and_capitals_are_read():
    assert parse_gr("Path 3\n======\nC note\nP TW 3 2\n1 2\n2 3\n\nThe end") == (
        3,
        [(1, 2), (2, 3)],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no line 'p tw"),
        ("1 2", "line 1, column 1: a PACE graph starts with"),
        ("p edge 2 1", "line 1, column 1: a PACE graph starts with"),
        ("p tw -2 1", "line 1, column 6: the number of vertices"),
        ("p tw 100001 0", "from 0 to 100,000"),
        ("p tw 2 " + "9" * 5000, "line 1, column 8: the number of edges"),
        ("p tw 2 1\n0 1", "line 2, column 1: a vertex must be from 1 to 2, not '0'"),
        ("p tw 2 1\nc\n1  3", "line 3, column 4: a vertex"),
        ("p tw 2 1\n1 \x1b[2J", r"not '\\x1b\[2J'"),
        ("p tw 2 1\n1 ²", "line 2, column 3"),
        ("p tw 3 2\n1 2\nA title\n2 3", "line 3, column 1: a vertex"),
        ("p tw 2 1\n1", "two vertex numbers"),
        ("p tw 2 1\n1 2 7", "line 2, column 5: an edge is two"),
        ("p tw 2 1\np tw 2 1", "a second 'p' line"),
        ("p tw 2 1\n1 2\n1 2", "line 3, column 1: more edges than the 1"),
        ("p tw 2 2\n1 2", "gives 2 edges, but the file has 1"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_gr(text)


def test_a_written_graph_reads_back():
    assert format_gr(3, [(1, 2)]) == "p tw 3 1\n1 2\n"
    assert parse_gr(format_gr(0, [])) == (0, [])


def test_a_decomposition_is_written_from_1():
    found = Decomposition((frozenset([2, 1]), frozenset([3])), ((0, 1),))
    assert format_td(found, 3) == "s td 2 2 3\nb 1 1 2\nb 2 3\n1 2\n"
    assert format_td(Decomposition((), ()), 0) == "s td 0 0 0\n"
