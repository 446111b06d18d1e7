import os
import time
from contextlib import closing

import pytest

from pacman_tui.errors import InputError
from pacman_tui.game.settings import parse_speed
from pacman_tui.worker import Worker, WorkerDied, packed


def call(worker, function, *arguments, seconds=None):
    worker.send(packed(function, *arguments))
    (result,) = worker.results(seconds)
    return result


def test_a_worker_answers_refuses_and_dies():
    with closing(Worker()) as worker:
        assert call(worker, parse_speed, "3/2") == 1.5
        with pytest.raises(InputError, match="a speed is"):
            call(worker, parse_speed, "fast")
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            call(worker, divmod, 1, 0)
        with pytest.raises(WorkerDied):
            call(worker, os._exit, 0)


def test_the_pipes_are_not_the_standard_streams(capfd):
    """On Windows, importing numpy hangs while any thread waits on descriptor 0."""
    with closing(Worker()) as worker:
        assert call(worker, os.read, 0, 1, seconds=60) == b""
        assert call(worker, os.write, 1, b"stray") == 5
    assert capfd.readouterr() == ("", "stray")


def test_a_call_that_overruns_ends_the_process():
    with closing(Worker()) as worker:
        with pytest.raises(TimeoutError):
            call(worker, time.sleep, 600, seconds=0.05)
        with pytest.raises(WorkerDied):
            call(worker, os.getpid)
