"""Plays any mode through its interface alone: no Textual, no processes, a clock that tests move."""

import pickle
from collections import deque

from pacman_tui.modes.mode import make_mode
from pacman_tui.modes.page import Countdown, Odds, Window, Words
from pacman_tui.modes.preparation import RecentBoards
from pacman_tui.storage.store import Storage
from pacman_tui.worker import reports

_KEY_NAMES = {
    "+": "plus",
    "-": "minus",
    "<": "less_than_sign",
    ">": "greater_than_sign",
    "[": "left_square_bracket",
    "]": "right_square_bracket",
    "?": "question_mark",
}


class FakeHost:
    """A `Host` that notes what it is asked. As on a screen, a job's results come afterwards."""

    def __init__(self, options, size=(80, 24), *, visiting=False, boards=()):
        self.notices, self.opened, self.visited = [], [], []
        self.storage, self.boards = Storage(self.notices.append), RecentBoards()
        for board in boards:
            self.boards.remember(board)
        self.window, self.visiting, self.clock = Window(*size), visiting, 0.0
        self.question = self.refusal = self.copied = self.farewell = None
        self.left = self.has_quit = self.keys_shown = self.closed = False
        self.sound = True
        self._waiting = deque()
        self.mode = make_mode(options, self)
        self.act(self.mode.start)

    # What a test does.

    def act(self, action, *arguments):
        action(*arguments)
        while self._waiting and not self.closed:
            self._waiting.popleft()()
        if not self.closed:
            self.mode.scenes(), self.page, self.mode.all_keys()

    def press(self, *keys):
        for key in keys:
            if self.question:
                self.answer(key)
            elif not self.closed:
                self.act(self.mode.handle, _KEY_NAMES.get(key, key))

    def advance(self, seconds, step=1 / 30):
        for _ in range(max(round(seconds / step), 1)):
            self.clock += step
            if self.mode.moving and not self.closed:
                self.mode.advance(step)
            if self._waiting:
                self.act(lambda: None)

    def answer(self, text):
        (_, answered), self.question = self.question, None
        self.act(answered, text)

    def close(self):
        if not self.closed:
            self.closed = True
            self.mode.close()

    @property
    def page(self):
        return self.mode.page(self.window)

    @property
    def scene(self):
        return self.mode.scenes()[0]

    @property
    def footer(self):
        return {key.names.partition(",")[0]: key.label for key in self.mode.all_keys() if key.label}

    def section(self, kind):
        return next((it for it in self.page.panel if isinstance(it, kind)), None)

    def text(self):
        """All the words of the page, unwrapped, a part to a line."""
        page = self.page
        parts = [page.heading, page.tally, *page.captions]
        for section in page.panel:
            if isinstance(section, Words):
                parts += [section.title, section.text]
            elif isinstance(section, Odds):
                parts += [section.verdict, section.note]
            elif isinstance(section, Countdown):
                parts.append(section.text)
        return "\n".join(str(part) for part in (*parts, page.status, page.aside) if part)

    # What a mode does.

    def now(self):
        return self.clock

    def fits(self, board):
        columns, rows = self.window.board_room
        return 2 * board.width - 1 <= columns and board.height <= rows

    def run(self, function, arguments, deliver):
        work, cancelled = reports(*pickle.loads(pickle.dumps((function, arguments)))), []

        def report():
            if not cancelled and (made := next(work, None)) is not None:
                self._waiting.append(report)
                deliver(pickle.loads(pickle.dumps(made)))

        self._waiting.append(report)
        return lambda: cancelled.append(True)

    def later(self, action):
        self._waiting.append(action)

    def notice(self, text):
        self.notices.append(text)

    def ask(self, question, answered):
        self.question = question, answered
        self.mode.interrupt()

    def confirm(self, question, agreed):
        self.ask(question, lambda answer: answer == "y" and agreed())

    def show_keys(self):
        self.keys_shown = True
        self.mode.interrupt()

    def switch_sound(self):
        self.sound = not self.sound

    def copy(self, text):
        self.copied = text

    def say_on_exit(self, text):
        self.farewell = text

    def open(self, options):
        self.opened.append(options)
        self.close()

    def visit(self, options):
        self.visited.append(options)
        self.mode.interrupt()

    def leave(self):
        self.left = True
        self.close()

    def refuse(self, error):
        self.refusal = error
        self.close()

    def quit(self):
        self.has_quit = True
        self.close()
