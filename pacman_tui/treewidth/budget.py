"""A limit on the solver's effort, by the clock or by a count of steps."""

from collections.abc import Generator
from math import inf
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

MEMORY = 160_000_000

Task = Generator[None, None, T]
"""A computation that pauses often, so that another can take turns with it."""


class OutOfBudget(Exception):
    """Unwinds a search. The solver catches it and keeps the best bounds that it has proved."""


class Budget:
    """A limit on effort: ``seconds`` from now and ``work`` steps, where None is no limit.

    Steps are counted alike on every machine, so a limit on them alone gives repeatable results.
    A step is a few microseconds. Calls that are given the same budget share it.

    ``memory`` is roughly the bytes that one exact test may take. Two may be alive at a time.
    """

    def __init__(
        self, seconds: float | None = None, work: int | None = None, memory: int = MEMORY
    ) -> None:
        self.spent = 0
        self.memory = memory
        self._deadline = None if seconds is None else monotonic() + seconds
        self._work = inf if work is None else work

    def spend(self, steps: int) -> None:
        """Count ``steps``, and raise OutOfBudget if either limit is passed."""
        self.spent += steps
        if self.spent > self._work or (self._deadline is not None and monotonic() > self._deadline):
            raise OutOfBudget


def finish(task: Task[T]) -> T:
    """Run a `Task` to its end without pausing, and return its result."""
    try:
        while True:
            next(task)
    except StopIteration as stop:
        result: T = stop.value
        return result
