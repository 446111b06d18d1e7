"""Recordings on disk. Their format never changes with the maze formats or the generators."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import UNSET, Struct, UnsetType, field

from pacman_tui.directories import user_directory
from pacman_tui.errors import InputError
from pacman_tui.files import FileName, OutputFile
from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Round, Slip
from pacman_tui.game.settings import Settings, format_speed, parse_speed
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.board import Board, Direction, Edge, Tile
from pacman_tui.maze.formats.decoding import printable
from pacman_tui.maze.formats.sketch import marked, paint
from pacman_tui.storage.json_file import (
    Count,
    NewerVersion,
    check,
    encode_document,
    read_document,
    rows,
    speed_value,
)

_KIND = "recording"
_NEWEST = 3
_RECENT_GAMES = 11
_LEGEND = "#_.o=-"
"""The characters of a stored board: wall, floor, dot, energizer, ghost house and its door."""


class _StoredBoard(Struct, omit_defaults=True):
    rows: list[str]
    pacman: Tile
    ghosts: tuple[Tile, ...]
    cuts: list[Edge] = field(default_factory=list)
    links: list[Edge] = field(default_factory=list)
    names: tuple[str, ...] = ()


class _StoredStart(Struct):
    pacman: Tile
    ghosts: tuple[Tile, ...]
    heading: str


class _StoredRound(Struct, omit_defaults=True):
    ghosts: tuple[Tile, ...]
    steps: tuple[Tile, ...]
    bonus: Count = 0
    slip: Slip | None = None


class _StoredLevel(Struct, kw_only=True):
    title: str = ""
    hunter: str = ""
    pacman: str = ""
    seed: int = 0
    board: _StoredBoard
    settings: dict[str, Any]
    start: _StoredStart
    rounds: list[_StoredRound]
    unfinished: bool | UnsetType = UNSET


def recent_game_paths() -> list[Path]:
    """Where the most recent games are kept, the newest first. Some may not exist."""
    earlier = (f"last-game-{number}.json" for number in range(2, _RECENT_GAMES + 1))
    return [user_directory("data") / name for name in ("last-game.json", *earlier)]


def open_recording(file: str | None) -> Recording:
    """The recording in a file, or without one the most recent game."""
    for path in filter(Path.exists, recent_game_paths()) if file is None else [Path(file)]:
        return read_recording(path)
    raise InputError("no game has been played yet: try `pacman-tui play`, or name a recording")


def read_recording(path: Path | str) -> Recording:
    """Read a recording, and check every move against the rules."""
    try:
        document = read_document(Path(path), _KIND, _NEWEST)
        levels = tuple(map(_parse_level, rows(document, "levels", _StoredLevel), count()))
        if not levels:
            raise InputError("it holds no game")
        return Recording(levels, printable(check(document.get("command", ""), str, "command")))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (InputError, NewerVersion) as error:
        raise InputError(f"cannot replay {path}: {error}") from None


def recording_output(name: FileName, inputs: Iterable[FileName | None] = ()) -> OutputFile:
    """The file to save a recording in. It may replace only a recording, and none of ``inputs``."""
    mark = f'"pacman-tui {_KIND}"'.encode()
    return OutputFile(name, "a recording", lambda start: mark in start[:200], inputs)


def encode_recording(recording: Recording) -> bytes:
    """A recording's file, of the lowest version that holds it. Raises `OSError` if too large."""
    fields = {
        "version": max(map(_version, recording.levels), default=1),
        "command": recording.command,
        "levels": list(map(_store_level, recording.levels)),
    }
    return encode_document(_KIND, fields)


def _version(level: Level) -> int:
    """The lowest file version that can hold ``level``.

    Version 2 added escape points, a board's ``cuts`` and ``links``, and the ``fright`` setting.
    Version 3 added the ``net_rules`` setting, and a last round that is unfinished.
    """
    if level.settings.net_rules or level.unfinished:
        return 3
    has_edges = level.board.cuts or level.board.links
    has_bonus = any(moves.bonus for moves in level.rounds)
    return 2 if has_edges or has_bonus or level.settings.fright is not None else 1


def _store_level(level: Level) -> _StoredLevel:
    start, settings = level.start, asdict(level.settings)
    settings["speed"] = speed_value(parse_speed(format_speed(level.settings.speed)))
    if level.settings.fright is None:
        del settings["fright"]
    if not level.settings.net_rules:
        del settings["net_rules"], settings["slips"]
    return _StoredLevel(
        title=level.title,
        hunter=level.hunter,
        pacman=level.pacman,
        seed=level.seed,
        board=_store_board(level.board),
        settings=settings,
        start=_StoredStart(start.pacman, start.ghosts, start.heading.name.lower()),
        rounds=[_StoredRound(it.announced, it.steps, it.bonus, it.slip) for it in level.rounds],
        unfinished=level.unfinished or UNSET,
    )


def _parse_level(stored: _StoredLevel, number: int) -> Level:
    start = stored.start
    try:
        board = _parse_board(stored.board)
        speed = parse_speed(str(stored.settings.get("speed")))
        if min(speed % 1, -speed % 1) < 0.00005:  # earlier releases played it as whole
            speed = round(speed)
        settings = replace(
            check(stored.settings | {"speed": speed}, Settings, "settings"), speed=speed
        )
        if (heading := Direction.__members__.get(start.heading.upper())) is None:
            raise InputError("the heading should be up, left, down or right")
        first = replace(Engine(board, settings).start(start.pacman, start.ghosts), heading=heading)
        rounds = tuple(Round(it.ghosts, it.steps, it.bonus, it.slip) for it in stored.rounds)
        labels = printable(stored.title), printable(stored.hunter), printable(stored.pacman)
        level = Level(board, settings, first, rounds, *labels, stored.seed, bool(stored.unfinished))
        _ = level.end
    except InputError as error:
        raise InputError(f"levels[{number}]: {error}") from None
    return level


def _store_board(board: Board) -> _StoredBoard:
    layers = board.tiles, board.dots, board.energizers, board.house, board.doors
    picture = paint(board, dict(zip(_LEGEND[1:], layers, strict=True)))
    edges = sorted(board.cuts), sorted(board.links)
    return _StoredBoard(picture, board.pacman, board.ghosts, *edges, board.names)


def _parse_board(stored: _StoredBoard) -> Board:
    picture = stored.rows
    if len(set(map(len, picture))) != 1 or not set("".join(picture)) <= set(_LEGEND):
        raise InputError(f"the board's rows should be equally long, and made of {_LEGEND}")
    if not stored.ghosts:
        raise InputError("the board has no start for the ghosts")
    floor, dots, energizers, house, doors = marked(picture, _LEGEND[1:])
    contents = (
        floor | dots | energizers,
        stored.pacman,
        stored.ghosts,
        dots,
        energizers,
        house,
        doors,
    )
    return Board(
        len(picture[0]),
        len(picture),
        *contents,
        names=tuple(map(printable, stored.names)),
        cuts=frozenset(stored.cuts),
        links=frozenset(stored.links),
    )
