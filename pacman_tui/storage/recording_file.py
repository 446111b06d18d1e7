"""Recordings on disk."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, cast

from pacman_tui.directories import user_directory
from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Round
from pacman_tui.game.settings import Goal, Rules, Settings
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.board import Direction
from pacman_tui.storage.boards import board_fields, parse_stored_board
from pacman_tui.storage.documents import Node, read_document, speed_value, write_document

KIND = "recording"


def last_game_path() -> Path:
    return user_directory("data") / "last-game.json"


def read_recording(path: Path | str) -> Recording:
    """Read a recording, and check every move against the rules."""
    try:
        document = read_document(Path(path), KIND)
        levels = tuple(map(_parse_level, document["levels"].items()))
        if not levels:
            raise InputError("it holds no game")
        return Recording(levels, document["command"].label())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"cannot replay {path}: {error}") from None


def write_recording(path: Path | str, recording: Recording) -> None:
    try:
        write_document(Path(path), KIND, recording_fields(recording))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def recording_fields(recording: Recording) -> dict[str, Any]:
    """A recording with nothing that version 1 lacks keeps that version, for older releases."""
    levels = recording.levels
    bonuses = any(moves.bonus for level in levels for moves in level.rounds)
    edges = any(level.board.cuts or level.board.links for level in levels)
    fright = any(level.settings.fright is not None for level in levels)
    return {
        "version": 2 if bonuses or edges or fright else 1,
        "command": recording.command,
        "levels": list(map(_level_fields, levels)),
    }


def _round_fields(moves: Round) -> dict[str, Any]:
    fields = {"ghosts": moves.announced, "steps": moves.steps}
    return {**fields, "bonus": moves.bonus} if moves.bonus else fields


def _parse_round(node: Node) -> Round:
    bonus = node["bonus"].optional_integer(0) or 0
    return Round(node["ghosts"].tiles(), node["steps"].tiles(), bonus)


def _level_fields(level: Level) -> dict[str, Any]:
    start, settings = level.start, asdict(level.settings)
    settings["speed"] = speed_value(level.settings.speed)
    if level.settings.fright is None:
        del settings["fright"]
    return {
        "title": level.title,
        "hunter": level.hunter,
        "pacman": level.pacman,
        "seed": level.seed,
        "board": board_fields(level.board),
        "settings": settings,
        "start": {
            "pacman": start.pacman,
            "ghosts": start.ghosts,
            "heading": start.heading.name.lower(),
        },
        "rounds": list(map(_round_fields, level.rounds)),
    }


def _parse_level(node: Node) -> Level:
    board, settings = parse_stored_board(node["board"]), _parse_settings(node["settings"])
    start = node["start"]
    heading = Direction.__members__.get(start["heading"].text().upper())
    if heading is None:
        start["heading"].refuse("up, left, down or right")
    first = Engine(board, settings).start(start["pacman"].tile(), start["ghosts"].tiles())
    level = Level(
        board,
        settings,
        replace(first, heading=heading),
        tuple(map(_parse_round, node["rounds"].items())),
        node["title"].label(),
        node["hunter"].label(),
        node["pacman"].label(),
        node["seed"].optional_seed() or 0,
    )
    try:
        _ = level.end
    except InputError as error:
        raise InputError(f"{node.place}: {error}") from None
    return level


def _parse_settings(node: Node) -> Settings:
    return Settings(
        ghosts=node["ghosts"].integer(1),
        rules=cast(Rules, node["rules"].text()),
        speed=node["speed"].speed(),
        goal=cast(Goal, node["goal"].text()),
        rounds=node["rounds"].optional_integer(1),
        lives=node["lives"].integer(1),
        level=node["level"].integer(1),
        score=node["score"].integer(0),
        fright=node["fright"].optional_integer(0),
    )


def open_recording(file: str | None) -> Recording:
    """The recording in a file, or without one the last game."""
    if file is not None:
        return read_recording(Path(file))
    if not last_game_path().exists():
        raise InputError("no game has been played yet: try `pacman-tui play`, or name a recording")
    return read_recording(last_game_path())
