from hypothesis import given
from hypothesis import strategies as st

from pacman_tui.modes.text import Span, clip, length, plain, spans, spread, wrap

texts = st.lists(st.text("ab 漢\n", max_size=12).map(Span), max_size=4)


@given(texts, st.integers(2, 12))
def test_wrapping_fits_and_loses_only_white_space(words, width):
    lines = wrap(words, width)
    assert all(length(line) <= width for line in lines)
    assert "".join("".join(map(plain, lines)).split()) == "".join(plain(words).split())


def test_a_word_in_two_colours_stays_whole():
    lines = wrap(["it is ", Span("pink", "pink"), "; so"], 10)
    assert list(map(plain, lines)) == ["it is", "pink; so"]


@given(st.text("ab 漢", max_size=20), st.text("ab 漢", max_size=20), st.integers(0, 30))
def test_lines_are_cut_to_their_width(left, right, width):
    assert length(clip(spans(left), width)) <= width
    assert length(spread(spans(left), spans(right), width)) == width


def test_escape_codes_and_markup_are_only_text():
    assert plain(spans("[red]\x1b[2J\t")) == "[red]?[2J?"
