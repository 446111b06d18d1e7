"""Drives the app from plain tests: Textual's Pilot, a clock that the test moves, no processes."""

import asyncio
import pickle
from contextlib import contextmanager

from textual import events
from textual.keys import REPLACED_KEYS, _character_to_key, key_to_character

from pacman_tui.ui.app import PacmanApp
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.worker import Job, WorkerPool, reports


class InlinePool(WorkerPool):
    """Does the work at once, through the same pickling as a real process."""

    def start(self, function, arguments, deliver):
        for report in reports(*pickle.loads(pickle.dumps((function, arguments)))):
            deliver(pickle.loads(pickle.dumps(report)))
        return Job()


def cell_of(board_view, tile):
    """Where a board widget draws a tile."""
    return board_view.viewport.cell(*tile)


class Game:
    """A running app. Each method returns once the app has dealt with what it was sent."""

    def __init__(self, runner, request, **options):
        self.now = 0.0
        self.run = runner.run
        options.setdefault("workers", InlinePool())
        options.setdefault("profile", TerminalProfile(ascii_only=options.pop("ascii_only", False)))
        self.app = PacmanApp(request, clock=lambda: self.now, **options)
        self.pilot = None

    @property
    def screen(self):
        return self.app.screen

    @property
    def mode(self):
        return self.screen.mode

    def act(self, function, *arguments):
        """Call into the mode, as the screen does."""
        self.call(self.screen.act, function, *arguments)

    def call(self, function, *arguments):
        """Call something that needs the app's event loop."""

        async def inside():
            with self.app._context():
                result = function(*arguments)
                await self._drain()
                return result

        return self.run(inside())

    def press(self, *keys):
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            character = key if len(key) == 1 else key_to_character(REPLACED_KEYS.get(key, key))
            self.call(self.app.post_message, events.Key(name, character))

    def advance(self, seconds, step=1 / 30):
        """Move the clock on, a frame at a time."""

        def frames():
            for _ in range(max(round(seconds / step), 1)):
                self.now += step
                if self.app.screen_stack and hasattr(self.screen, "tick"):
                    self.screen.tick()

        self.call(frames)

    def resize(self, width, height):
        self.run(self.pilot.resize_terminal(width, height))
        self.settle()

    def click(self, selector=None, offset=(0, 0)):
        self.settle()
        self.run(self.pilot.click(selector, offset))
        self.settle()

    def settle(self):
        """Wait for layout and painting too."""
        for _ in range(3):
            self.call(lambda: self.app.screen_stack and self.screen._on_timer_update())

    def text(self):
        """The top screen as plain text."""
        self.settle()
        strips = self.call(self.screen._compositor.render_strips)
        return "\n".join(strip.text for strip in strips)

    @property
    def notices(self):
        self.settle()
        return [notification.message for notification in self.app._notifications]

    async def _drain(self):
        """Run until no message is waiting anywhere. Nothing here depends on the wall clock."""
        quiet = 0
        for _ in range(10_000):
            await asyncio.sleep(0)
            pumps = [self.app, *self.app._registry]
            busy = any(p.is_running and (p.message_queue_size or p._next_callbacks) for p in pumps)
            if quiet == 12 and self.app.screen_stack and self.screen._callbacks:
                self.screen._on_timer_update()  # they wait for a repaint, which waits for a timer
                busy = True
            quiet = 0 if busy else quiet + 1
            if quiet > 12 or self.app._exception:
                break
        if self.app._exception:
            raise self.app._exception


@contextmanager
def driving(request, size=(80, 24), **options):
    with asyncio.Runner() as runner:
        game = Game(runner, request, **options)
        session = game.app.run_test(size=size)
        game.pilot = runner.run(session.__aenter__())
        try:
            game.settle()
            yield game
        finally:
            runner.run(session.__aexit__(None, None, None))
