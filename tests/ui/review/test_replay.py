import math
from dataclasses import replace

import pytest

from pacman_tui.cli import main
from pacman_tui.matches.recording import Recording
from tests.ui.review.recordings import frame, replaying, ring_level
from tests.ui.snapshots import assert_snapshot
from tests.ui.watch.games import facts_of, level_of, match_on


def test_the_last_game_plays_to_its_recorded_end_with_the_net_drawn():
    with replaying(ring_level()) as game:
        assert "Caught within" in game.text() and "pacman-tui play --maze ring" in game.text()
        game.press("right", "right", "left")
        assert frame(game).before.round == 1 and frame(game).intent.tree
        game.press("space", *"]]]]")
        game.advance(3)
        assert frame(game).before == ring_level().end and "Caught by" in game.text()


@pytest.mark.parametrize(("part", "number"), [("level", 2), ("game", 1)])
def test_levels_or_games_follow_one_another(part, number):
    second = level_of(match_on("corridor", 1, speed=1, bot="random", level=number))
    with replaying(ring_level(), second) as game:
        assert f"{part} 1 of 2" in game.text() and f"< > {part}" in game.text()
        game.press(*"]]]]")
        game.advance(5)
        assert f"{part} 2 of 2" in game.text() and frame(game).before == second.end
        game.press("<", "<")
        assert f"{part} 1 of 2" in game.text() and frame(game).before.round == 0


def test_a_hunter_that_plays_otherwise_today_gets_no_reasons():
    level = replace(
        level_of(match_on("ring", 2, speed=1, hunter="random", rounds=9)), hunter="bags"
    )
    with replaying(level) as game:
        assert "reasons are not known" in game.text() and "Caught within" not in game.text()
        game.press("end")
        assert frame(game).before == level.end


def test_a_bound_beyond_the_countdown_is_not_a_promise_of_capture():
    with replaying(ring_level(rounds=2)) as game:
        assert "Caught within" not in game.text() and "They need at most" in game.text()
        game.press("end", "v")
        assert (
            "lasted all 2 rounds"
            in game.screen.mode.page(game.screen.host.window).panel[1].text.plain
            and "never caught" in game.notices[0]
        )


def test_a_game_with_no_rounds_can_be_shown():
    with replaying(replace(ring_level(), rounds=())) as game:
        game.press("right", "down", "left", "space", "end")
        assert (
            "stops after 0 rounds"
            in game.screen.mode.page(game.screen.host.window).panel[1].text.plain
        )


def test_words_from_a_file_are_shown_as_text():
    level = replace(ring_level(), title="[bold]x[/]", pacman="[red]me")
    with replaying(level, command="[/oops]") as game:
        assert all(words in game.text() for words in ("[bold]x[/]", "[red]me", "[/oops]"))


def test_the_net_is_shown_from_where_it_began_to_close():
    level = level_of(match_on("ring", 2, speed=math.inf, lives=2))
    lost = next(after.round for _, after in level.states() if after.dying)
    with replaying(ring_level()) as game:
        below = game.screen
        game.call(lambda: game.app.review(Recording((level,)), facts_of("ring"), net=True))
        game.settle()
        assert frame(game).before.round == lost and not frame(game).is_ending
        for _ in range(3):  # Space is still held from the dash
            game.advance(0.3)
            game.press("space")
            assert game.screen.mode.moving and not game.screen.mode.viewer.paused
        game.advance(1)
        game.press("space")
        assert game.screen.mode.viewer.paused
        game.press("escape")
        assert game.screen is below


@pytest.mark.parametrize(
    ("content", "words"), [(None, "no game has been played"), ("hello", "game.json")]
)
def test_nothing_to_replay_is_one_line(content, words, tmp_path, capsys):
    path = tmp_path / "game.json"
    if content:
        path.write_text(content)
    with pytest.raises(SystemExit) as exit_:
        main(["replay", str(path)] if content else ["replay"])
    message = capsys.readouterr().err
    assert exit_.value.code == 2 and words in message and message.count("\n") == 1


@pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=str)
def test_snapshots(size):
    with replaying(ring_level(), size=size) as game:
        game.press("right", "right", "right", "left")
        game.settle()
        assert_snapshot(game.app, f"replay-{size[0]}x{size[1]}")
