from hypothesis import given
from hypothesis import strategies as st
from rich.text import Text

from pacman_tui.modes.page import clip, printable, spread
from pacman_tui.ui.widgets.text import wrap


@given(st.text("ab 漢\n", max_size=40), st.integers(2, 12))
def test_wrapping_fits_and_loses_only_white_space(words, width):
    lines = [line.plain.rstrip() for line in wrap(words, width)]
    assert all(Text(line).cell_len <= width for line in lines)
    assert "".join("".join(lines).split()) == "".join(words.split())


@given(st.text("ab 漢", max_size=20), st.text("ab 漢", max_size=20), st.integers(0, 30))
def test_lines_are_cut_to_their_width(left, right, width):
    assert clip(left, width).cell_len <= width
    assert spread(left, right, width).cell_len == width


def test_escape_codes_and_markup_are_only_text():
    assert printable("[red]\x1b[2J\t\x9b").plain == "[red]?[2J??"


def test_a_change_of_colour_alone_is_a_change():
    assert printable(Text("a", "good")) != printable(Text("a", "bad"))
