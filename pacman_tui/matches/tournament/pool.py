"""Sharing games among processes, with the same results in the same order as one would give."""

import os
import time
from collections.abc import Generator, Iterator, Sequence
from queue import SimpleQueue

from pacman_tui.errors import InputError, TooCostly
from pacman_tui.matches.tournament.games import (
    Fixture,
    GameResult,
    is_shipped,
    make_hunter,
    make_pacman,
    play,
)
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.worker import POLL, Worker, WorkerDied

_TRIAL_SECONDS = 0.5
_WORTH_A_POOL_SECONDS = 1.5
_MOST_WORKERS = 61

_facts: BoardFacts  # in a worker


def play_all(
    facts: BoardFacts, games: Sequence[Fixture], jobs: int | None = None
) -> Generator[GameResult, None, None]:
    """By default every core is used, once the first games show that it pays to start them.

    If any bot is a function, all the games are played in this process, where its variables are.
    """
    firsts = list({id(game.matchup): game for game in games}.values())
    _prepare(facts, firsts)
    local = any(callable(it.matchup.pacman) or callable(it.matchup.hunter) for it in firsts)
    workers = 1 if local else min(jobs or _cores(), _MOST_WORKERS)
    began = time.monotonic()
    for done, game in enumerate(games):
        left, spent = len(games) - done, time.monotonic() - began
        slow = spent > _TRIAL_SECONDS and spent * left > _WORTH_A_POOL_SECONDS * done
        if min(workers, left) > 1 and (jobs or slow):
            yield from _play_in_pool(facts, games[done:], min(workers, left))
            return
        yield play(facts, game)


def _prepare(facts: BoardFacts, games: Sequence[Fixture]) -> None:
    """Fill the study's caches once for all workers, and meet any refusal before play begins."""
    for game in games:
        if is_shipped(game.matchup.hunter):
            make_hunter(facts, game)
        if is_shipped(pacman := game.matchup.pacman):
            try:
                make_pacman(facts, game)
            except TooCostly as error:
                raise TooCostly(f"{error} (evader can play in place of {pacman})") from None


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _play_in_pool(facts: BoardFacts, games: Sequence[Fixture], count: int) -> Iterator[GameResult]:
    from concurrent.futures import ThreadPoolExecutor, wait

    workers: list[Worker] = []
    free: SimpleQueue[Worker] = SimpleQueue()
    threads = ThreadPoolExecutor(count)

    def hand_out(batch: Sequence[Fixture]) -> list[GameResult]:
        worker = free.get()
        try:
            return worker.call(_play_batch, batch)
        finally:
            free.put(worker)

    try:
        workers.extend(Worker() for _ in range(count))
        for worker in workers:
            worker.call(_set_facts, facts)
            free.put(worker)
        size = max(1, min(len(games) // (16 * count), 100))
        starts = range(0, len(games), size)
        for batch in [threads.submit(hand_out, games[at : at + size]) for at in starts]:
            while not wait([batch], POLL).done:
                pass
            yield from batch.result()
    except BaseException as error:
        for worker in workers:
            worker.kill()  # or a bot that never returns would outlast Ctrl+C
        if isinstance(error, WorkerDied):
            raise InputError(
                "a process that was playing games died: memory may have run out"
            ) from None
        raise
    finally:
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


def _set_facts(facts: BoardFacts) -> None:
    global _facts
    _facts = facts


def _play_batch(games: Sequence[Fixture]) -> list[GameResult]:
    return [play(_facts, game) for game in games]
