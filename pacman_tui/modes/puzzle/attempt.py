"""A person's attempt at a puzzle, against the best defence."""

from dataclasses import replace
from functools import partial

from rich.text import Text, TextType

from pacman_tui.game.moves import Move
from pacman_tui.matches.match import Match
from pacman_tui.modes.names import ghost_label
from pacman_tui.modes.puzzle.region import corners, tiles_in_play
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns.activity import Status
from pacman_tui.modes.turns.inputs import RunInput, TeamInput
from pacman_tui.modes.turns.turn_game import TurnGame
from pacman_tui.players.base import FunctionHunter, FunctionPacman
from pacman_tui.plural import count
from pacman_tui.strategy.finite import coach
from pacman_tui.strategy.finite.puzzles import Puzzle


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
