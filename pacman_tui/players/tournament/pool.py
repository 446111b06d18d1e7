"""Sharing games among processes, with the same results in the same order as one would give."""

import os
import signal
import time
from collections.abc import Generator, Iterator, Sequence

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.players import roster
from pacman_tui.players.tournament.games import Fixture, GameResult, play
from pacman_tui.strategy.study import Study

_TRIAL_SECONDS = 0.5
_WORTH_A_POOL_SECONDS = 1.5
_MOST_WORKERS = 61  # Windows can wait for no more

_study: Study  # in a worker


def play_all(
    study: Study, games: Sequence[Fixture], jobs: int | None = None
) -> Generator[GameResult, None, None]:
    """By default every core is used, once the first games show that it pays to start them."""
    _prepare(study, games)
    workers = min(jobs or _cores(), _MOST_WORKERS)
    began = time.monotonic()
    for done, game in enumerate(games):
        left, spent = len(games) - done, time.monotonic() - began
        slow = spent > _TRIAL_SECONDS and spent * left > _WORTH_A_POOL_SECONDS * done
        if min(workers, left) > 1 and (jobs or slow):
            yield from _play_in_pool(study, games[done:], min(workers, left))
            return
        yield play(study, game)


def _prepare(study: Study, games: Sequence[Fixture]) -> None:
    """Fill the study's caches once for all workers, and meet any refusal before play begins."""
    for matchup in dict.fromkeys(game.matchup for game in games):
        if not roster.is_users(matchup.hunter):
            roster.make_hunter(matchup.hunter, study, matchup.settings)
        if not roster.is_users(matchup.pacman):
            try:
                roster.make_pacman(matchup.pacman, study, matchup.settings)
            except TooCostly as error:
                raise TooCostly(f"{error} (evader can play in place of {matchup.pacman})") from None


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _play_in_pool(study: Study, games: Sequence[Fixture], workers: int) -> Iterator[GameResult]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (study,))
    size = max(1, min(len(games) // (16 * workers), 100))
    try:
        batches = [
            pool.submit(_play_batch, games[first : first + size])
            for first in range(0, len(games), size)
        ]
        for batch in batches:
            yield from batch.result()
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()  # or a bot that never returns would outlast Ctrl+C
        if not isinstance(error, BrokenProcessPool):
            raise
        names = {name for game in games for name in (game.matchup.pacman, game.matchup.hunter)}
        suspects = " or ".join(sorted(filter(roster.is_users, names)))
        cause = f"{suspects} ended it, or memory ran out" if suspects else "memory may have run out"
        raise InputError(f"a process that was playing games died: {cause}") from None
    finally:
        pool.shutdown()


def _start_worker(study: Study) -> None:
    from threading import Thread

    global _study
    _study = study
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play_batch(games: Sequence[Fixture]) -> list[GameResult]:
    return [play(_study, game) for game in games]
