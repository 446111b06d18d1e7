from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.options import LadderOptions
from tests.ui.harness import driving

RING = LadderOptions(BoardSpec(maze="ring"))


def follow_the_hint(game):
    """Wait; and when the wait stops, do as the caption says."""
    ladder = game.mode
    while ladder.game.phase != "over":
        told = str(ladder.page(game.screen.host.window).panel[1].text)
        game.press("enter" if "Enter runs" in told else "space")
        game.advance(0.7 if "Enter runs" in told else 0.2, step=0.1)
    return ladder.game.state.outcome


def test_a_whole_ladder_is_climbed_by_keys_and_the_net_is_shown(tmp_path):
    board = tmp_path / "pillars.txt"
    board.write_text("#########\n#G......#\n#.##.##.#\n#.......#\n#.##.##.#\n#......P#\n#########")
    request = LadderOptions(BoardSpec(maze=str(board)))
    with driving(request) as game:
        ladder = game.mode
        top = ladder.board.facts.threshold("walking").upper
        assert top >= 3
        game.press("+", "t")
        assert "first" in game.notices[0]
        for rung in range(1, top):
            assert f"Rung {rung} of {top}" in game.text()
            assert ladder.game.settings.ghosts == rung
            assert game.screen.stage.board.scene.overlay.haven
            assert follow_the_hint(game) == "survived"
            game.press("enter")
        assert not game.screen.stage.board.scene.overlay.haven
        assert follow_the_hint(game) == "caught"
        assert game.screen.mode.name == "REPLAY"
        game.press("escape")
        assert "Nobody passes this rung" in game.text()
    with driving(request) as game:
        assert f"Rung {top} of {top}" in game.text(), "progress is kept"
        game.press("-")
        assert game.mode.game.settings.ghosts == top - 1


def test_duel_rungs_go_by_the_flying_threshold():
    with driving(RING) as game:
        ladder = game.mode
        game.press("i")
        assert "--rungs duel" in game.text()
        for rung in (1, 2, 3):
            assert f"Rung {rung} of 3" in game.text()
            game.press("enter")
            duel = game.mode.duel.duel
            while not duel.over:
                game.press("t", "enter")
                game.advance(3, step=0.1)
            game.press("enter")
        assert game.screen.mode.name == "REPLAY"
        assert ladder.ladder.passed == 2
        game.press("escape", "i")
        assert game.mode is ladder
        assert "Rung 1 of 2" in game.text(), "each kind of ladder has its own progress"


def test_real_time_rungs_show_no_haven():
    with driving(LadderOptions(RING.spec, "realtime")) as game:
        game.press("t", "space")
        assert not game.screen.stage.board.scene.overlay.haven
        game.advance(10, step=0.1)
        assert "Caught. Enter tries again." in game.text()
        game.press("enter")
        assert (game.mode.rung, game.mode.game.phase) == (1, "waiting")
