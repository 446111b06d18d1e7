"""Each mode that runs on a clock, played to its end with no screen."""

from pacman_tui.game.settings import LIVES
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.ladder import Ladder
from pacman_tui.modes.options import LadderOptions, PlayOptions
from pacman_tui.modes.play.mode import Levels
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.preparation import ready_board
from tests.ui.play.games import way_to_food

RING = BoardSpec(maze="ring")


def start(options, **progress):
    board = ready_board(options.spec, resolve(options, **progress).needs)
    setup = resolve(options, board.facts.threshold("walking"), **progress)
    settings = setup.settings(board.facts)
    return PlaySession(board.facts, settings, setup.hunter, board.chosen.title, board.haven)


def frames(game):
    """The time of each frame, until the game is over."""
    for frame in range(20_000):
        if game.phase == "over":
            return
        yield frame / 10
        game.advance(0.1)
    raise AssertionError(f"stuck in {game.phase}")


def test_play_goes_on_to_the_next_seed_and_ends_with_the_last_life():
    options = PlayOptions(BoardSpec(seed=1, style="braid", size=(4, 4)), ghosts=1, speed=12)
    game = start(options)
    levels = Levels(game, options.spec)
    for now in frames(game):
        if game.take_keys() and game.settings.level == 1 and (direction := way_to_food(game)):
            game.motion.steer(direction, now)
        if spec := levels.order():
            levels.receive(ready_board(spec, resolve(options).needs))
        levels.go_on()
    first, second = game.recording().levels
    assert (first.end.outcome, second.end.outcome) == ("cleared", "caught")
    assert (first.title, second.title) == ("braid, seed 1", "braid, seed 2")
    assert (first.settings.lives, second.settings.score) == (LIVES, first.end.score)


def test_the_ladder_is_climbed_in_the_haven_up_to_the_threshold():
    ladder, news = Ladder("dash", start(LadderOptions(RING)).facts.threshold("walking")), []
    for _ in range(ladder.top):
        game = start(LadderOptions(RING), passed=ladder.passed)
        for now in frames(game):
            if not game.take_keys() or game.dash.moving:
                continue
            if game.dash.safe and game.state.pacman not in game.dash.safe:
                game.dash.run_to(game.dash.best_safe_tile())
            else:
                game.dash.rest(now * 100)  # each press stands alone
        news.append(ladder.judge(game.settings.ghosts, game.state.outcome == "survived"))
    assert ladder.passed == ladder.top - 1
    assert "passed" in news[0] and "Nobody passes" in news[-1]
