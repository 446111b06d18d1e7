"""Puzzles: choosing one, and a person's attempt at it against the best defence."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text, TextType

from pacman_tui.errors import InputError
from pacman_tui.game.moves import Move
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Board, Tile
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.modes.defaults import changed, resolve
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host, Loader
from pacman_tui.modes.names import ghost_label
from pacman_tui.modes.options import PuzzleOptions
from pacman_tui.modes.page import Legend, Page, Section, Window, Words
from pacman_tui.modes.preparation import prepare_puzzle, reseeded
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns.activity import Status
from pacman_tui.modes.turns.inputs import RunInput, TeamInput
from pacman_tui.modes.turns.mode import ActivityMode
from pacman_tui.modes.turns.turn_game import TurnGame
from pacman_tui.players.base import FunctionHunter, FunctionPacman
from pacman_tui.plural import count
from pacman_tui.storage.boards import fingerprint
from pacman_tui.storage.puzzles import PuzzleKey
from pacman_tui.strategy.finite import coach
from pacman_tui.strategy.finite.puzzles import KINDS, LEVELS, Puzzle

_LEVEL_NAMES = dict(zip(LEVELS, ("easy", "medium", "hard"), strict=True))
_LEAST_SPAN = 10
"""In tiles. A closer look would lose the shape of the maze."""


class Attempt(TurnGame):
    """A puzzle being played. A wrong move is named at once, and can be played out to see why."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._nudged = False
        self._shown = tiles_in_play(puzzle)
        match = Match(puzzle.engine, start=puzzle.start)
        if puzzle.kind == "catch":
            match.pacman = FunctionPacman(partial(coach.best_run, puzzle))
        else:
            match.hunter = FunctionHunter(partial(coach.best_announcement, puzzle))
        super().__init__(match)

    @property
    def status(self) -> Status:
        if not self.state.halted:
            return "open"
        return "won" if self._judgement.status == "solved" else "lost"

    @property
    def task(self) -> str:
        """Only an escape's first move is the only one."""
        puzzle = self.puzzle
        if puzzle.kind == "catch" or not self.match.moves or self.state.halted:
            return puzzle.task
        pace, rounds = count(puzzle.speed, "step"), count(puzzle.rounds, "round")
        return f"You take up to {pace} a round. Now last out the {rounds}."

    def new_input(self) -> None:
        self._judgement, self._nudged = coach.judge(self.puzzle, self.state), False
        super().new_input()

    def banner(self) -> str:
        if self.status == "won":
            return "SOLVED"
        return "CAUGHT" if self.state.caught else "HE GOT AWAY"

    def commentary(self) -> TextType:
        judgement, entry = self._judgement, self.input
        if judgement.status == "failed":
            way_back = "Undo, or play on to see why." if entry else "Undo, or try again."
            return Text.assemble((judgement.message, "bold bad"), f" {way_back}")
        if judgement.status == "solved":
            unaided = "" if self.hints or self.undos else " With no hint and no undo!"
            return Text.assemble((judgement.message, "bold good"), unaided)
        praise = Text(f"{judgement.message} " if self.match.moves else "", "good")
        if isinstance(entry, RunInput):
            if entry.spot in entry.landings:
                return Text.assemble(praise, ("A ghost is about to step on this tile.", "warn"))
            taken = f"{len(entry.move)} of {count(self.puzzle.speed, 'step')} taken."
            return Text.assemble(praise, f"{taken} Enter ends the round here.")
        return Text.assemble(praise, "Give each ghost a step, or none. Enter plays them all.")

    def advise(self) -> tuple[Move | None, TextType]:
        """First a nudge, and the move only when asked again."""
        hint = coach.hint(self.puzzle, self.state)
        if hint is None:
            return None, "No move solves it from here. Undo."
        if not self._nudged:
            self._nudged = True
            return None, Text.assemble(hint.nudge, (" Ask again to see the move.", "muted"))
        if isinstance(self.input, TeamInput) and hint.ghost is not None:
            self.input.select(hint.ghost)
            return hint.tiles, Text.assemble(
                ghost_label(hint.ghost), f" matters most. {hint.text} Enter plays it."
            )
        return hint.tiles, f"{hint.text} Enter plays it."

    def scene(self) -> Scene:
        """Only the part that matters, which grows if the play strays from it."""
        scene = super().scene()
        state = scene.state or self.state
        self._shown.update([state.pacman, *state.ghosts, *(state.announced or ())])
        self._shown.update(scene.overlay.reachable)
        return replace(scene, focus=self.state.pacman, close_up=corners(self.board, self._shown))


def tiles_in_play(puzzle: Puzzle) -> set[Tile]:
    """The solution's tiles, and those that Pac-Man can run to in time before a ghost bars them."""
    board, start, speed = puzzle.board, puzzle.start, puzzle.speed
    nearest_ghost = board.distances(start.ghosts)
    tiles = edge = {start.pacman}
    for step in range(speed * puzzle.rounds):
        onward = {near for tile in edge for near in board.neighbours[tile]}
        edge = {tile for tile in onward - tiles if nearest_ghost[tile] > step // speed}
        tiles = tiles | edge
    solution = (tile for each in puzzle.solution for tile in (*each.announced, *each.steps))
    return {*tiles, *start.ghosts, *solution}


def corners(board: Board, tiles: Iterable[Tile]) -> tuple[Tile, Tile]:
    """The top left and bottom right of a rectangle that holds these tiles and their walls."""
    xs, ys = zip(*tiles, strict=True)
    (left, right), (top, bottom) = _span(xs, board.width), _span(ys, board.height)
    return (left, top), (right, bottom)


def _span(places: Sequence[int], size: int) -> tuple[int, int]:
    low, high = min(places), max(places)
    span = min(max(high - low + 2, _LEAST_SPAN), size - 1)
    first = min(max((low + high - span) // 2, 0), size - 1 - span)
    return first, first + span


class PuzzleMode(ActivityMode):
    """One puzzle after another. The one in hand stays until the next is made, in case none is."""

    help = (
        "Each round the ghosts show their steps, Pac-Man runs, and they step. He cannot pass a"
        " ghost on the tile that it is leaving. The first hint is a nudge, the second the move."
    )
    options: PuzzleOptions
    activity: Attempt | None

    def __init__(self, options: PuzzleOptions, host: Host) -> None:
        super().__init__(options, host)
        self.chosen: ChosenBoard | None = None
        self.solved = host.storage.solved_puzzles()
        self._fingerprint = ""
        self._wanted, self._proving = options, False
        self._loader = Loader(host, self._receive, self._go_without)

    def start(self) -> None:
        known = self.host.boards.recall(self.options.spec)
        self._order(known.chosen if known else None)

    def keys(self) -> list[Key]:
        next_label = "" if self.over else "next"
        return [
            *super().keys(),
            Key("n", partial(self._turn, 1), "The next unsolved puzzle", next_label),
            Key("b", partial(self._turn, -1), "The puzzle before"),
            Key("r", self._retry, "Try this one again"),
            Key("c", self._change_kind, "Change sides: catch, or escape", "sides"),
            Key("+ -", self._change_level, "Harder or easier", "level"),
            Key("g", self._new_board, "Generate a new board", "new board"),
            self.back_key(),
        ]

    def onward(self) -> tuple[str, Callable[[], object]]:
        if self.activity is not None and self.activity.status == "lost":
            return "retry", self._retry
        return "next", lambda: None if self._proving else self._turn(1)

    def finished(self) -> None:
        if self.activity is not None and self.activity.status == "won":
            self.solved = self.host.storage.solve_puzzle(self._key(self.options))

    def page(self, window: Window) -> Page:
        attempt = self.activity
        tally = f"{len(self.solved):,} solved" if self.solved else ""
        status = "Proving a puzzle..." if self._proving else Text(tally, "good")
        return Page(
            Text.assemble(("PUZZLE  ", "bold pacman"), self.chosen.title if self.chosen else ""),
            attempt.progress() if attempt else "",
            self._panel(attempt) if attempt else (),
            *self.status_line(window, status, Text(self.options.command(), "muted")),
        )

    def _panel(self, attempt: Attempt) -> list[Section]:
        choice, puzzle = resolve(self.options), attempt.puzzle
        mark = ", solved" if self._key(self.options) in self.solved else ""
        side = "You are the ghosts" if puzzle.kind == "catch" else "You are Pac-Man"
        heading = {"open": side, "won": "Solved", "lost": "Not solved"}[attempt.status]
        return [
            Words(
                Text.assemble((puzzle.title, "bold pacman"), "\n", attempt.task),
                f"Puzzle {choice.number}, {_LEVEL_NAMES[choice.level]}{mark}",
            ),
            Words(attempt.message(), heading, rows=4),
            Words(attempt.diagram(), "Ghosts"),
            Legend(attempt.legend(), "Legend"),
        ]

    def _key(self, options: PuzzleOptions) -> PuzzleKey:
        setup = resolve(options)
        return PuzzleKey(self._fingerprint, setup.kind, setup.level, setup.number)

    def _order(self, board: BoardSpec | ChosenBoard | None = None, **changes: Any) -> None:
        self._wanted, self._proving = changed(self._wanted, **changes), True
        setup, board = resolve(self._wanted), board or self.chosen or self.options.spec
        self._loader.run(prepare_puzzle, board, setup.kind, setup.level, setup.number)

    def _receive(self, made: tuple[ChosenBoard, Puzzle]) -> None:
        chosen, puzzle = made
        if self.chosen is None or self.chosen.spec != chosen.spec:
            for notice in chosen.notices:
                self.host.notice(notice)
        self.chosen, self._proving, self._fingerprint = chosen, False, fingerprint(chosen.board)
        self.options = self._wanted = replace(self._wanted, spec=chosen.spec)
        self.activity = Attempt(puzzle)

    def _go_without(self, error: InputError) -> None:
        """Only the puzzle that was first asked for is refused. Any other gives way to the last."""
        if self.activity is None and self._wanted == self.options:
            self.host.refuse(error)
            return
        self._wanted, self._proving = self.options, False
        self.host.notice(str(error))
        if self.activity is None:
            self._order()

    def _retry(self) -> None:
        if self.activity is not None:
            self.activity = Attempt(self.activity.puzzle)

    def _turn(self, steps: int) -> None:
        number = resolve(self._wanted).number + steps
        while steps > 0 and self._key(replace(self._wanted, number=number)) in self.solved:
            number += 1
        if number >= 1:
            self._order(number=number)

    def _change_kind(self) -> None:
        self._order(kind=KINDS[1 - KINDS.index(resolve(self._wanted).kind)])

    def _change_level(self, step: int) -> None:
        if (level := resolve(self._wanted).level + step) in LEVELS:
            self._order(level=level)

    def _new_board(self) -> None:
        spec = reseeded(self.options.spec, None)
        self._order(spec, spec=spec, number=None)


def make_mode(options: PuzzleOptions, host: Host) -> PuzzleMode:
    return PuzzleMode(options, host)
