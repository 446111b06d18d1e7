"""Each mode that runs on a clock, played to its end with no screen."""

from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import LIVES, resolve
from pacman_tui.modes.ladder import Ladder
from pacman_tui.modes.levels import Levels
from pacman_tui.modes.options import LadderOptions, PlayOptions, WatchOptions
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.preparation import ready_board
from pacman_tui.modes.watch.playback import live, recorded
from pacman_tui.modes.watch.review import reasons_for, until_capture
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


def last_frame(playback):
    for _ in range(2000):
        playback.playhead.advance(1)
    assert playback.playhead.finished
    return playback.playhead.timeline.frame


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


def test_watch_ends_in_a_capture():
    options = WatchOptions(RING)
    facts = ready_board(RING, resolve(options).needs).facts
    assert last_frame(live(resolve(options, facts.threshold("walking")), facts, "")).is_capture


def test_a_replay_ends_as_the_game_did():
    game = start(PlayOptions(RING, ghosts=2))
    for _ in frames(game):
        game.take_keys()
    [level] = game.recording().levels
    reasons = reasons_for(level, game.facts)
    assert reasons.intents and last_frame(recorded(level, reasons, "")).before == game.state
    assert until_capture(game.recording(), 0, 0).levels[0].end.dying
