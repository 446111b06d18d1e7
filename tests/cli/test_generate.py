"""The ``generate`` and ``mazes`` commands."""

from pathlib import Path

import pytest

from pacman_tui.cli import main
from pacman_tui.maze.collection import LESSONS
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.source import BoardSpec
from tests.maze.samples import CONFIG, HEX


@pytest.fixture
def generate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("config.txt").write_text(CONFIG)

    def run(flags):
        main(["generate", *flags.split()])
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("name", ["text", "lay", "hex"])
def test_stdout_holds_the_board_alone(generate, name):
    out, err = generate(f"--seed 5 --style Braid --size 9X7 --42 --format {name}")
    spec = BoardSpec(seed=5, style="braid", size=(9, 7), forty_two=True)
    assert (parse_board(out).board, err) == (spec.load().board, "")


def test_a_drawn_seed_is_shown_as_flags_that_rebuild_the_board(generate):
    out, err = generate("--style perfect")
    assert generate(err.removeprefix("This board is ")).out == out


def test_converting_to_hex_says_what_is_not_kept(generate):
    assert "no dots or ghosts" in generate("--maze ring --format hex").err


def test_a_config_writes_the_hex_file_with_a_shortest_way(generate):
    out, err = generate("--config config.txt")
    assert (Path("maze.txt").read_text(), err) == (out, "Wrote maze.txt\n")
    *rows, blank, entry, end, way = out.splitlines()
    assert (len(rows), blank, entry, end, out.count("F")) == (8, "", "0,0", "11,7", 18)
    x = y = 0
    for letter in way:
        assert not int(rows[y][x], 16) >> "NESW".index(letter) & 1, "through a wall"
        x, y = x + (letter == "E") - (letter == "W"), y + (letter == "S") - (letter == "N")
    assert (x, y) == (11, 7)
    assert 2 * len(way) == parse_board(out).board.distances([(1, 1)])[23, 15]


def test_an_output_file_may_have_a_hash_and_replaces_only_a_maze(generate):
    Path("config.txt").write_text(CONFIG.replace("maze.txt", '"maze #2.txt"  # a remark'))
    assert generate("--config config.txt").out == Path("maze #2.txt").read_text()
    Path("maze #2.txt").write_text("My notes")
    with pytest.raises(SystemExit):
        generate("--config config.txt")
    assert Path("maze #2.txt").read_text() == "My notes"


def test_hex_to_hex_keeps_the_exit(generate):
    Path("in.txt").write_text(HEX)
    assert generate("--maze in.txt --format hex").out == HEX


def test_a_second_run_replaces_the_maze(generate):
    first, second = (generate(f"--config config.txt --seed {seed}").out for seed in (1, 2))
    assert first != second == Path("maze.txt").read_text()


@pytest.mark.parametrize(
    ("flags", "output_file", "message"),
    [
        ("--config config.txt", "config.txt", "one of the inputs"),
        ("--config config.txt", "no/such.txt", "cannot write no/such.txt"),
        ("--config config.txt", ".", "it is a folder"),
        ("--config config.txt --size 5x5", "maze.txt", "only --seed"),
        ("--config absent.txt", "maze.txt", "absent.txt: no such file"),
        ("--size 10", "maze.txt", "WxH"),
        ("--size -4x4", "maze.txt", "positive"),
        ("--seed 1 --format hex", "maze.txt", "--style braid"),
    ],
)
def test_a_refusal_is_one_line_and_loses_nothing(generate, capsys, flags, output_file, message):
    config = CONFIG.replace("maze.txt", output_file)
    Path("config.txt").write_text(config)
    with pytest.raises(SystemExit) as stop:
        generate(flags)
    out, err = capsys.readouterr()
    assert (stop.value.code, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert Path("config.txt").read_text() == config
    assert not Path("maze.txt").exists()


def test_mazes_lists_each_board_with_its_thresholds(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    main(["mazes"])
    rows = {
        words[0]: words for words in map(str.split, capsys.readouterr().out.split("\n")) if words
    }
    for name, lesson in LESSONS.items():
        assert rows[name][2:] == [str(lesson.walking), str(lesson.flying), *lesson.text.split()]
