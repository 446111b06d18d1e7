"""Work for a background process, in a module that is quick to import there."""

import os

from pacman_tui.errors import TooCostly


def chatter():
    print("this must not reach the pipe", flush=True)
    yield 1
    yield 2


def refuse():
    raise TooCostly("no")


def spin():
    yield os.getpid()
    while True:
        pass
