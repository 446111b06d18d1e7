"""Everything that is kept for the player, behind one object that never stops a game."""

import datetime
from collections.abc import Callable

from pacman_tui.directories import user_directory
from pacman_tui.matches.recording import Recording
from pacman_tui.maze.board import Board
from pacman_tui.storage import recording_file
from pacman_tui.storage.campaign import CAMPAIGN, LevelRecord, Records, with_record
from pacman_tui.storage.daily import DAILY, DailyResult, Days, with_try
from pacman_tui.storage.ladders import LADDERS, ladder_key, with_rung
from pacman_tui.storage.last_settings import LAST_SETTINGS, LastSettings
from pacman_tui.storage.puzzles import PUZZLES, PuzzleKey
from pacman_tui.storage.scores import SCORES, Score, ScoreKey, with_score
from pacman_tui.storage.shelf import Format, Shelf

# The game before is about to be replaced, so only its envelope is looked at.
_LAST_GAME = Format(
    recording_file.KIND, Recording(()), lambda _: Recording(()), recording_file.recording_fields
)


class Storage:
    """The player's files. No method raises: each kind of trouble goes to ``notify``, once."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._told: set[str] = set()
        data, config = user_directory("data"), user_directory("config")
        self._scores = Shelf(data / "scores.json", SCORES, self._tell)
        self._ladders = Shelf(data / "ladders.json", LADDERS, self._tell)
        self._campaign = Shelf(data / "campaign.json", CAMPAIGN, self._tell)
        self._daily = Shelf(data / "daily.json", DAILY, self._tell)
        self._puzzles = Shelf(data / "puzzles.json", PUZZLES, self._tell)
        self._settings = Shelf(config / "settings.json", LAST_SETTINGS, self._tell)

    def keep_last_game(self, recording: Recording) -> None:
        Shelf(recording_file.last_game_path(), _LAST_GAME, self._tell).update(lambda _: recording)

    def high_scores(self, key: ScoreKey) -> list[Score]:
        """The best first."""
        return list(self._scores.read().get(key, ()))

    def add_score(self, key: ScoreKey, score: Score) -> int | None:
        """Enter a score, and give its rank from 1, or None if it is too low for the table."""
        table = self._scores.update(lambda tables: with_score(tables, key, score))[key]
        return next((rank for rank, it in enumerate(table, 1) if it is score), None)

    def rungs_passed(self, board: Board | str, rungs: str) -> int:
        return self._ladders.read().get(ladder_key(board, rungs), 0)

    def pass_rung(self, board: Board | str, rungs: str, ghosts: int) -> None:
        self._ladders.update(lambda ladders: with_rung(ladders, ladder_key(board, rungs), ghosts))

    def solved_puzzles(self) -> frozenset[PuzzleKey]:
        return self._puzzles.read()

    def solve_puzzle(self, puzzle: PuzzleKey) -> frozenset[PuzzleKey]:
        return self._puzzles.update(lambda solved: solved | {puzzle})

    def campaign(self) -> Records:
        return self._campaign.read()

    def add_campaign_record(self, level: str, record: LevelRecord) -> Records:
        return self._campaign.update(lambda records: with_record(records, level, record))

    def daily_results(self) -> Days:
        return self._daily.read()

    def add_daily_try(self, date: datetime.date, result: DailyResult) -> None:
        self._daily.update(lambda days: with_try(days, date, result))

    def last_settings(self) -> LastSettings:
        return self._settings.read()

    def remember_settings(self, settings: LastSettings) -> None:
        self._settings.update(lambda _: settings)

    def _tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notify(notice)
