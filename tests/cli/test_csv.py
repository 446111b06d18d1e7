"""Tables for a spreadsheet."""

import csv
import io

import pytest

from pacman_tui.cli.output import print_csv


def table(capsys, *rows):
    print_csv(rows)
    return list(csv.DictReader(io.StringIO(capsys.readouterr().out, newline="")))


@pytest.mark.parametrize(
    "name",
    ["=1+1.py", "+a", "-a", "@a", " =a", "\ta", "007", "1e5", "3-4", "MAR1", "1-dec", "TRUE"],
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(capsys, name):
    assert table(capsys, {"file": name}) == [{"file": f"'{name}"}]


@pytest.mark.parametrize("name", ["007.py", "mark", 'a,"b"\n.txt', "a\rb", "José.py", "./1.td"])
def test_other_names_are_unchanged(capsys, name):
    assert table(capsys, {"file": name}) == [{"file": name}]


def test_numbers_stay_numbers_and_rows_may_lack_columns(capsys):
    rows = table(capsys, {"a": -1, "b": None}, {"c": True})
    assert rows == [{"a": "-1", "b": "", "c": ""}, {"a": "", "b": "", "c": "True"}]
