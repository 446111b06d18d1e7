"""Half the search for the winner, on a board that is its own mirror image."""

import numpy as np

from pacman_tui.strategy.finite.best_first import BestFirst
from pacman_tui.strategy.finite.bit_slices import Indices, to_columns, to_slices
from pacman_tui.strategy.finite.problem import Problem, ProgressCallback


def winner_search(problem: Problem, report: ProgressCallback) -> BestFirst:
    """The mirrored search if the image keeps the ghosts' places and Pac-Man's stops whole."""
    image, numbers = problem.mirror, problem.numbers
    if image and problem.post is None and set(map(image.get, problem.stops)) == set(problem.stops):
        pairs = sorted({(numbers[tile], numbers[other]) for tile, other in image.items()})
        if len(pairs) == len(problem.neighbours):
            return _Mirrored(problem, report, np.array(pairs)[:, 1])
    return BestFirst(problem, report)


class _Mirrored(BestFirst):
    """What a row loses its image loses too, and only the first of the two is pushed back."""

    def __init__(self, problem: Problem, report: ProgressCallback, places: Indices) -> None:
        super().__init__(problem, report)
        bits = {stop: bit for bit, stop in enumerate(problem.stops)}
        spare = range(len(bits), 64 * problem.words)
        self._places = places
        self._bits = np.array([*(bits[problem.mirror[stop]] for stop in bits), *spare])

    def _changes(self, phase: int) -> Indices:
        safe, changed, firsts = self.safe[phase], self._changed[phase], []
        for rows in self._batches(super()._changes(phase)):
            images = self.rows_of([self._places.take(places) for places in self.team_in(rows)])
            slices = to_slices(safe.take(rows, axis=0)).take(self._bits, axis=0)
            safe[images] &= to_columns(slices, len(rows)).T
            firsts.append(np.minimum(rows, images))
            changed[np.maximum(rows, images)], changed[firsts[-1]] = False, True
        self._fresh[phase] = firsts
        return super()._changes(phase)
