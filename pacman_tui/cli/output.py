"""What the commands print in the same way: tables for a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

import click

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_READ_AS_TEXT = re.compile(
    rf"""\s*[-=+@] | [\t\r]                          # a formula
    | ( [\W\d]*\d([\W\d]|e[-+]?\d)*([ap]m)?         # a number, a date or a time
      | [\W\d]*{_MONTH}[\W\d]*\d | \d[\W\d]*{_MONTH}
      | true | false )\s*$""",
    re.IGNORECASE | re.VERBOSE,
)


def print_csv(rows: Sequence[Mapping[str, object]]) -> None:
    """Print a heading of the rows' keys, and the rows, in UTF-8. `None` is an empty cell.

    Text that a spreadsheet would run as a formula, or turn into a number or a date, gets an
    apostrophe in front. So pass numbers as numbers.
    """
    table = io.StringIO()
    writer = csv.DictWriter(table, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    click.echo(table.getvalue().encode(errors="backslashreplace"), nl=False)


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_READ_AS_TEXT.match(value) else value
