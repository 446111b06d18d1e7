"""Options, the plain words, background work, and what the base screens do with it."""

import math
import os
import shlex
import subprocess
import sys
import time
from dataclasses import replace
from queue import SimpleQueue

import psutil
import pytest

from pacman_tui.cli import main
from pacman_tui.errors import TooCostly
from pacman_tui.game.settings import Settings
from pacman_tui.maze.analysis import refine
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes import outlook, preparation
from pacman_tui.modes.options import LadderOptions, PlayOptions, TitleOptions
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.worker import Job, WorkerPool
from tests.ui import tasks
from tests.ui.harness import InlinePool, driving

RING = BoardSpec(maze="ring")


@pytest.mark.parametrize(
    "request_",
    [
        PlayOptions(BoardSpec(seed=7), 3, 4 / 3, "arcade", goal="survive"),
        PlayOptions(BoardSpec(maze="my boards/it's.txt"), speed=math.inf),
        LadderOptions(RING, "duel"),
    ],
)
def test_the_shown_command_asks_for_the_same_game(request_, monkeypatch):
    asked = []
    module = "challenges" if request_.mode == "ladder" else "games"
    monkeypatch.setattr(f"pacman_tui.cli.{module}.launch", lambda r, _: asked.append(r))
    main(shlex.split(request_.command())[1:])
    assert asked == [request_]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --ghosts 0", "ghosts"),
        ("play --size -3x4", "3x4"),
        ("play --maze missing.txt", "missing.txt"),
        ("play --hunter nobody", "nobody"),
        ("ladder --threshold 6 --size 4x4", "6"),
        ("ladder", "terminal"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, cause, capsys):
    with pytest.raises(SystemExit) as ending:
        main(arguments.split())
    out, error = capsys.readouterr()
    assert (ending.value.code, out, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.parametrize("ghosts", range(1, 7))
@pytest.mark.parametrize("speed", [3, math.inf])
@pytest.mark.parametrize("hunter", ["bags", "chase"])
def test_the_words_promise_only_what_is_proved(ghosts, speed, hunter):
    board = RING.load().board
    facts = BoardFacts(board, replace(next(refine(board)), walking=Bounds(3, 5)))
    facts.walking = facts.analysis.walking  # as if too large for a search to settle
    odds = outlook.odds(facts, Settings(ghosts, speed=speed), hunter)
    assert ("forever" in odds.verdict) == (ghosts < 3 and speed == math.inf)
    assert ("cannot get away" in odds.verdict) == (ghosts >= 5 and hunter == "bags")
    assert ("has a gap" in odds.verdict) == (ghosts < 3 and speed == 3 and hunter == "bags")
    assert "takes between 3 and 5 ghosts" in odds.verdict


def test_a_board_that_is_not_tight_says_why():
    facts = BoardFacts(RING.load().board)
    assert "can slide" in outlook.odds(facts, Settings(2)).note
    tight = BoardFacts(BoardSpec(maze="classic-small").load().board)
    assert not outlook.odds(tight, Settings(2)).note


@pytest.fixture
def workers():
    workers = WorkerPool()
    before = set(psutil.Process().children())
    yield workers
    workers.close()
    assert set(psutil.Process().children()) <= before


def collect(workers, function, *arguments):
    reports, found = SimpleQueue(), []
    workers.start(function, arguments, reports.put)
    while not found or found[-1][0] == "result":
        found.append(reports.get(timeout=60))
    return found


def test_work_is_done_in_one_other_process_and_its_faults_come_back(workers):
    workers.start_early(os.getpid, ())
    (_, pid), _ = collect(workers, os.getpid)
    assert pid != os.getpid()
    assert collect(workers, os.getpid)[0][1] == pid
    assert collect(workers, tasks.chatter) == [("result", 1), ("result", 2), ("done", None)]
    [(kind, error)] = collect(workers, tasks.refuse)
    assert (kind, type(error)) == ("refused", TooCostly)
    [(kind, text)] = collect(workers, math.sqrt, -1)
    assert (kind, "ValueError" in text) == ("crashed", True)
    assert collect(workers, os._exit, 1)[0][0] == "refused"


def test_cancelled_work_stops_and_says_no_more(workers):
    reports = SimpleQueue()
    job = workers.start(tasks.spin, (), reports.put)
    _, pid = reports.get(timeout=60)
    job.cancel()
    while psutil.pid_exists(pid):
        time.sleep(0.01)
    assert reports.empty()


class SlowPool(InlinePool):
    """Holds back the solver's news until the test lets it through."""

    def __init__(self):
        super().__init__()
        self.held = []

    def start(self, function, arguments, deliver):
        if function is not preparation.prepare:
            return super().start(function, arguments, deliver)
        reports = []
        super().start(function, arguments, reports.append)
        while not reports[0][1].prepared:
            deliver(reports.pop(0))
        deliver(reports[0])
        self.held = [lambda report=report: deliver(report) for report in reports[1:]]
        return Job()


@pytest.fixture
def hard_ring(monkeypatch):
    """The solver seems to run out of patience on the ring."""

    def unsettled(board, _):
        return replace(next(refine(board)), walking=Bounds(1, 3), settled=False)

    monkeypatch.setattr("pacman_tui.maze.analysis.analyze", unsettled)


@pytest.mark.usefixtures("hard_ring")
@pytest.mark.parametrize("stopped", [False, True])
def test_a_hard_board_is_played_on_bounds_until_the_solver_is_done(stopped):
    workers = SlowPool()
    with driving(PlayOptions(RING, ghosts=2), workers=workers) as game:
        game.press("left")
        play = game.mode.game
        assert "Solving: between 1 and 3" in game.text()
        assert not play.match.hunter.walk.enough
        if stopped:
            game.press("x")
        for deliver in workers.held:
            game.call(deliver)
        assert game.mode.game is play
        assert "Solving" not in game.text()
        assert ("threshold 1 to 3" in game.text()) == stopped
        assert play.match.hunter.walk.enough != stopped


def test_a_board_that_cannot_be_made_leaves_the_old_one():
    with driving(PlayOptions(RING)) as game:
        game.act(lambda: game.mode.change(spec=BoardSpec(maze="[red]\x1b[2J.txt")))
        assert game.mode.options.spec == RING
        assert game.mode.game.phase == "waiting"
        assert "[red]\\x1b[2J.txt" in game.notices[0]


def test_a_game_that_cannot_start_goes_back_to_the_title():
    with driving(TitleOptions(PlayOptions(RING))) as game:
        game.call(game.app.open, PlayOptions(BoardSpec(maze="missing.txt")))
        assert (game.app.options.mode, game.app.refusal) == ("title", None)
        assert "missing.txt" in game.notices[0]


def test_escape_goes_to_the_title_and_the_keys_are_listed():
    with driving(PlayOptions(RING)) as game:
        game.press("?")
        assert "arrows, wasd, hjkl" in game.text()
        assert "Stop the solver" not in game.text()
        game.press("escape", "escape")
        assert game.app.options == TitleOptions(PlayOptions(RING), "play")
        game.press("q")
        assert game.app.return_code == 0


def test_the_first_frame_of_play_waits_for_no_module_that_needs_a_board():
    modules = "pacman_tui.cli.games, pacman_tui.ui.app, pacman_tui.modes.play.mode"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    late = ("treewidth", "strategy", "storage", "game.state", "ui.draw.painter")
    assert not {f"pacman_tui.{name}" for name in late} & set(loaded)
