"""Everything that is kept for the player, behind one object that never stops a game."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

from pacman_tui.errors import InputError
from pacman_tui.files import write_atomically
from pacman_tui.matches.recording import Recording
from pacman_tui.maze.board import Board
from pacman_tui.storage import progress
from pacman_tui.storage.json_file import JsonFile, locked, reporting_trouble
from pacman_tui.storage.last_settings import LAST_SETTINGS, LastSettings
from pacman_tui.storage.progress import (
    DailyResult,
    Days,
    LevelRecord,
    PassedRung,
    PuzzleKey,
    Records,
)
from pacman_tui.storage.recording_file import encode_recording, read_recording, recent_game_paths
from pacman_tui.storage.scores import SCORES, Score, ScoreKey, earlier_scores, with_score

_FALSE_START = 20
"""A game abandoned in fewer rounds than this is a false start, which the next overwrites."""


class Storage:
    """The player's files. No method raises: each kind of trouble goes to ``notify``, once."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify = cache(notify)
        self._scores = JsonFile(SCORES, notify)
        self._ladders = JsonFile(progress.LADDERS, notify)
        self._campaign = JsonFile(progress.CAMPAIGN, notify)
        self._daily = JsonFile(progress.DAILY, notify)
        self._earlier_campaign = JsonFile(progress.EARLIER_CAMPAIGN, notify)
        self._earlier_daily = JsonFile(progress.EARLIER_DAILY, notify)
        self._puzzles = JsonFile(progress.PUZZLES, notify)
        self._settings = JsonFile(LAST_SETTINGS, notify)

    def keep_last_game(self, recording: Recording) -> None:
        """Save a game as the newest of the recent ones. It may be saved again as it goes on."""
        if not recording.levels:
            return
        paths = recent_game_paths()
        with reporting_trouble(paths[0], self._notify), locked(paths[0]):
            data = encode_recording(recording)
            if paths[0].exists() and _is_worth_keeping(paths[0], recording):
                for older, newer in pairwise(reversed(paths)):
                    if newer.exists():
                        newer.replace(older)
            write_atomically(paths[0], data)

    def high_scores(self, key: ScoreKey) -> list[Score]:
        """One table of high scores, the best first."""
        return list(self._scores.read().get(key, ()))

    def score_tables(self, key: ScoreKey) -> tuple[list[Score], list[Score]]:
        """A game's high scores, and its scores under earlier releases' rules if those differed."""
        tables = self._scores.read()
        return list(tables.get(key, ())), list(earlier_scores(tables, key))

    def add_score(self, key: ScoreKey, score: Score) -> int | None:
        """Enter a score, and give its rank from 1, or None if it is too low for the table."""
        table = self._scores.update(lambda tables: with_score(tables, key, score))[key]
        return next((rank for rank, it in enumerate(table, 1) if it is score), None)

    def rungs_passed(self, board: Board | str, rungs: str) -> int:
        """The most ghosts outlasted in `ladder` games of the kind ``rungs``, on this board."""
        key = _board_name(board), rungs
        passed = (it.passed for it in self._ladders.read() if (it.board, it.rungs) == key)
        return max(passed, default=0)

    def pass_rung(self, board: Board | str, rungs: str, ghosts: int) -> None:
        def with_rung(ladders: list[PassedRung]) -> list[PassedRung]:
            ranked = sorted(
                [*ladders, PassedRung(_board_name(board), rungs, ghosts)], key=lambda it: it.passed
            )
            return list({(it.board, it.rungs): it for it in ranked}.values())

        self._ladders.update(with_rung)

    def solved_puzzles(self) -> frozenset[PuzzleKey]:
        return self._puzzles.read()

    def solve_puzzle(self, puzzle: PuzzleKey) -> frozenset[PuzzleKey]:
        return self._puzzles.update(lambda solved: solved | {puzzle})

    def campaign(self, *, earlier: bool = False) -> Records:
        """Each level's stars and best score, under the present rules or the ``earlier`` ones."""
        return (self._earlier_campaign if earlier else self._campaign).read()

    def add_campaign_record(self, level: str, record: LevelRecord) -> Records:
        return self._campaign.update(lambda records: progress.with_record(records, level, record))

    def daily_results(self, *, earlier: bool = False) -> Days:
        """Each date's best game, under the present rules or the ``earlier`` ones."""
        return (self._earlier_daily if earlier else self._daily).read()

    def add_daily_try(self, date: datetime.date, result: DailyResult) -> None:
        self._daily.update(lambda days: progress.with_try(days, date, result))

    def last_settings(self) -> LastSettings:
        return self._settings.read()

    def remember_settings(self, settings: LastSettings) -> None:
        self._settings.update(lambda _: settings)


def _board_name(board: Board | str) -> str:
    return board if isinstance(board, str) else progress.fingerprint(board)


def _is_worth_keeping(path: Path, newer: Recording) -> bool:
    """False if the game at ``path`` was quit in its first rounds, or is a save of ``newer``."""
    try:
        *done, last = read_recording(path).levels
    except InputError:
        return True
    if not done and last.end.outcome is None and len(last.rounds) < _FALSE_START:
        return False
    *same, later = newer.levels[: len(done) + 1]
    whole = len(last.rounds) - last.unfinished
    starts = [replace(it, rounds=it.rounds[:whole], unfinished=False) for it in (last, later)]
    return same != done or starts[0] != starts[1]
