"""The puzzle mode: choosing a puzzle, and a person's attempt at it against the best defence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from rich.text import Text, TextType

from pacman_tui.errors import InputError
from pacman_tui.game.events import Move
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.maze.source import BoardSpec, ChosenBoard
from pacman_tui.modes.activity import ActivityMode
from pacman_tui.modes.defaults import changed, resolve
from pacman_tui.modes.keys import Key, cycled
from pacman_tui.modes.mode import Host, Loader
from pacman_tui.modes.move_inputs import RunInput, TeamInput
from pacman_tui.modes.names import ghost_label
from pacman_tui.modes.options import PuzzleOptions
from pacman_tui.modes.page import Page, Section, Space, Window, Words
from pacman_tui.modes.preparation import reseeded
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turn_game import TurnGame
from pacman_tui.players.base import FunctionHunter, FunctionPacman
from pacman_tui.plural import count
from pacman_tui.storage.progress import PuzzleKey, fingerprint
from pacman_tui.strategy.tactics.lookahead import going, heading
from pacman_tui.strategy.tactics.puzzle import KINDS, LEVELS, Puzzle, PuzzleKind, make_puzzle

_LEVEL_NAMES = dict(zip(LEVELS, ("easy", "medium", "hard"), strict=True))
_LEAST_SPAN = 10
"""The fewest tiles shown across or down. A closer look would lose the shape of the maze."""


class Attempt(TurnGame):
    """A puzzle being played. A wrong move is named at once, and can be played out to see why."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self._catching = puzzle, puzzle.kind == "catch"
        self._shown = _tiles_in_play(puzzle)
        match = Match(puzzle.engine, start=puzzle.start)
        if self._catching:
            match.pacman = FunctionPacman(puzzle.best_run)
        else:
            match.hunter = FunctionHunter(puzzle.best_announcement)
        super().__init__(match)

    def player_won(self) -> bool:
        return self.state.caught == self._catching

    @property
    def task(self) -> Text:
        speed, rounds = self.puzzle.speed, count(self.puzzle.rounds, "round")
        pace = f"up to {speed} steps" if speed > 1 else "one step"
        if self._catching:
            goal = f"Catch Pac-Man in {rounds}."
            rules = f"You lead the ghosts. He takes {pace} a round, and each ghost takes one."
        else:
            goal = f"Stay free for {rounds}."
            rules = f"You are Pac-Man, and take {pace} a round. Only one first move works."
        return Text.assemble((goal, "bold pacman"), "\n", rules)

    def new_input(self) -> None:
        self._capture_time, self._nudged = self.puzzle.capture_time(self.state), False
        self._on_track = (self._capture_time is not None) == self._catching
        super().new_input()

    def banner(self) -> str:
        return "SOLVED" if self.status == "won" else super().banner()

    def commentary(self) -> TextType:
        entry = self.input
        if self.status == "won":
            unaided = "" if self.hints or self.undos else " You used no hint and no undo!"
            return Text.assemble(("Solved.", "bold good"), unaided)
        if not self._on_track:
            way_back = " Undo, or play on to see why." if entry else " Undo, or try again."
            return Text.assemble((self._failure(), "bold bad"), way_back)
        praise = Text("That was right. " if self.started else "", "good")
        if isinstance(entry, TeamInput):
            ghost = ghost_label(entry.selected)
            return Text.assemble(praise, "Give ", ghost, " a step, or none. Enter moves them all.")
        assert isinstance(entry, RunInput)
        if entry.spot in entry.landings:
            return Text.assemble(praise, ("A ghost is about to step on this tile.", "warn"))
        left = count(self.puzzle.speed - len(entry.move), "step")
        return Text.assemble(praise, f"You have {left} left. Enter ends the round here.")

    def _failure(self) -> str:
        if self.state.halted:
            return "Pac-Man got away." if self._catching else "They caught you."
        if self._capture_time is None:
            return "Now he can stay free to the end, whatever you do."
        return f"Now they can catch you in {count(self._capture_time, 'round')}."

    def advise(self) -> tuple[Move | None, TextType]:
        """The hint: a vague clue when first asked for, and the best move when asked again."""
        if not self._on_track:
            return None, "No move solves it from here. Undo."
        nudge, move, words = self._ghosts_hint() if self._catching else self._pacman_hint()
        if not self._nudged:
            self._nudged = True
            return None, Text.assemble(nudge, (" Ask again to see the move.", "muted"))
        return move, Text.assemble(words, " Enter plays it.")

    def _ghosts_hint(self) -> tuple[str, Move, TextType]:
        """A vague clue, the ghosts' best move, and a sentence giving the key ghost's step in it.

        The key ghost is the one with the smallest choice of winning steps.
        """
        state, distance = self.state, self.board.distances([self.state.pacman])
        best, wins = self.puzzle.best_announcement(state), self.puzzle.winning_announcements(state)
        closes_in = [distance[b] < distance[a] for a, b in zip(state.ghosts, best, strict=True)]
        ghost = min(range(len(best)), key=lambda g: (len({it[g] for it in wins}), closes_in[g]))
        nudge, step = "One ghost does best to wait.", "waits"
        if best[ghost] != state.ghosts[ghost]:
            nudge = "Keep closing in." if closes_in[ghost] else "Head for where he will be."
            step = f"goes {heading(self.board, state.ghosts[ghost], best[ghost])}"
        return nudge, best, Text.assemble("The key is that ", ghost_label(ghost), f" {step}.")

    def _pacman_hint(self) -> tuple[str, Move, TextType]:
        run = self.puzzle.best_run(self.state)
        nudge = "Count who reaches each junction first." if run else "You need not run."
        return nudge, run, f"Try {going(self.board, self.state.pacman, run)}."

    def scene(self) -> Scene:
        """The picture, cropped to the puzzle's part of the board, and widened if play leaves it."""
        scene = super().scene()
        state = scene.state or self.state
        self._shown.update([state.pacman, *state.ghosts, *(state.announced or ())])
        self._shown.update(scene.overlay.reachable)
        xs, ys = zip(*self._shown, strict=True)
        (left, right), (top, bottom) = _span(xs, self.board.width), _span(ys, self.board.height)
        return replace(scene, focus=self.state.pacman, close_up=((left, top), (right, bottom)))


def _tiles_in_play(puzzle: Puzzle) -> set[Tile]:
    """The tiles to show: the solution's, and all that Pac-Man can reach in time before a ghost."""
    board, start, speed = puzzle.board, puzzle.start, puzzle.speed
    nearest_ghost = board.distances(start.ghosts)
    tiles = edge = {start.pacman}
    for step in range(speed * puzzle.rounds):
        onward = {near for tile in edge for near in board.neighbours[tile]}
        edge = {tile for tile in onward - tiles if nearest_ghost[tile] > step // speed}
        tiles = tiles | edge
    solution = (tile for each in puzzle.solution for tile in (*each.announced, *each.steps))
    return {*tiles, *start.ghosts, *solution}


def _span(places: Sequence[int], size: int) -> tuple[int, int]:
    """The first and last column (or row) to show, to keep ``places`` and their walls in view."""
    low, high = min(places), max(places)
    span = min(max(high - low + 2, _LEAST_SPAN), size - 1)
    first = min(max((low + high - span) // 2, 0), size - 1 - span)
    return first, first + span


def prepare_puzzle(
    board: BoardSpec | ChosenBoard, kind: PuzzleKind, level: int, number: int
) -> tuple[ChosenBoard, Puzzle]:
    """Load the board if need be, and make its puzzle. A background process does this."""
    chosen = board.load() if isinstance(board, BoardSpec) else board
    return chosen, make_puzzle(chosen.board, kind, number, level)


class PuzzleMode(ActivityMode):
    """Plays one puzzle after another. Each stays until the next is made, since making can fail."""

    help = (
        "Each round the ghosts show their steps, Pac-Man runs, and they step. He cannot pass a"
        " ghost on the tile that it is leaving. The first hint is a nudge, the second the move."
    )
    closing_keys: ClassVar = {"c": "change sides", "+ -": "level", "Esc": "leave"}
    options: PuzzleOptions
    activity: Attempt | None

    def __init__(self, options: PuzzleOptions, host: Host) -> None:
        super().__init__(options, host)
        self.chosen: ChosenBoard | None = None
        self.solved = host.storage.solved_puzzles()
        self._fingerprint = ""
        self._wanted, self._waiting = options, False
        self._loader = Loader(host, self._receive, self._go_without)

    def start(self) -> None:
        known = self.host.boards.recall(self.options.spec)
        self._order(known.chosen if known else None)

    def own_keys(self) -> list[Key]:
        keys = [
            Key("n", partial(self._turn, 1), "The next unsolved puzzle"),
            Key("b", partial(self._turn, -1), "The puzzle before"),
            Key("r", self._retry, "Try this one again"),
            Key("c", self._change_kind, "Change sides: catch, or escape"),
            Key("+ -", self._change_level, "Harder or easier"),
            Key("g", self._new_board, "Generate a new board"),
        ]
        return [*(replace(key, ends_game=True) for key in keys), self.back_key()]

    def onward(self) -> tuple[str, Callable[[], object]]:
        if self.status == "lost":
            return "retry", self._retry
        return "next", lambda: None if self._waiting else self._turn(1)

    def finished(self) -> None:
        if self.status == "won":
            self.solved = self.host.storage.solve_puzzle(self._key(self.options))

    def page(self, window: Window) -> Page:
        attempt, choice = self.activity, resolve(self.options)
        title = Text.assemble(("PUZZLE  ", "bold pacman"), self.chosen.title if self.chosen else "")
        if attempt is None:
            return Page(title, status="Making a puzzle...")
        if not window.has_panel:
            return Page(title, attempt.progress(), status=attempt.message())
        mark = ", solved" if self._key(self.options) in self.solved else ""
        panel: list[Section] = [
            Words(attempt.task, f"Puzzle {choice.number}, {_LEVEL_NAMES[choice.level]}{mark}"),
            Space(),
            Words(attempt.message()),
        ]
        if self.solved:
            panel += [Space(), Words(Text(f"You have solved {len(self.solved):,}.", "good"))]
        status = "Making a puzzle..." * self._waiting
        return Page(title, attempt.progress(), panel, status, Text(self.options.command(), "muted"))

    def _key(self, options: PuzzleOptions) -> PuzzleKey:
        setup = resolve(options)
        return PuzzleKey(self._fingerprint, setup.kind, setup.level, setup.number)

    def _order(self, board: BoardSpec | ChosenBoard | None = None, **changes: Any) -> None:
        """Start making another puzzle in the background, with ``changes`` to the options."""
        self._wanted, self._waiting = changed(self._wanted, **changes), True
        setup, board = resolve(self._wanted), board or self.chosen or self.options.spec
        self._loader.run(prepare_puzzle, board, setup.kind, setup.level, setup.number)

    def _receive(self, made: tuple[ChosenBoard, Puzzle]) -> None:
        chosen, puzzle = made
        if self.chosen is None or self.chosen.spec != chosen.spec:
            for notice in chosen.notices:
                self.host.notice(notice)
        self.chosen, self._waiting, self._fingerprint = chosen, False, fingerprint(chosen.board)
        self.options = self._wanted = replace(self._wanted, spec=chosen.spec)
        self.activity = Attempt(puzzle)

    def _go_without(self, error: InputError) -> None:
        """Report a puzzle that cannot be made, and go back to the last options or end the mode."""
        if self.activity is None and self._wanted == self.options:
            self.host.refuse(error)
            return
        self._wanted, self._waiting = self.options, False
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
        self._order(kind=cycled(KINDS, resolve(self._wanted).kind))

    def _change_level(self, step: int) -> None:
        if (level := resolve(self._wanted).level + step) in LEVELS:
            self._order(level=level)

    def _new_board(self) -> None:
        spec = reseeded(self.options.spec, None)
        self._order(spec, spec=spec, number=None)


make_mode = PuzzleMode
