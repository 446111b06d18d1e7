"""A turn-by-turn game as an activity: input builds a draft, and Enter plays it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace

from rich.text import Text, TextType

from pacman_tui.game.state import State
from pacman_tui.game.territory import territory_of
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.scene import Overlay, Scene, scene_of
from pacman_tui.modes.turns import captions
from pacman_tui.modes.turns.activity import HINT, UNDO, Activity, Key, Transition
from pacman_tui.modes.turns.history import Move, Turns
from pacman_tui.modes.turns.inputs import FlightInput, MoveInput, RunInput, StepInput, TeamInput
from pacman_tui.strategy.intent import Intent

_TILES_A_LABEL = 3


class TurnGame(Activity):
    """Subclasses say who has won, what to tell the player, and what a hint is."""

    def __init__(self, turns: Turns, labels: Mapping[Tile, str] | None = None) -> None:
        self.turns = turns
        self.engine = turns.engine
        self.board = turns.engine.board
        self.labels = labels or {}
        self.hints = self.undos = 0
        self.draft: MoveInput | None = None
        """None once the game is over."""
        self.remark: TextType = ""
        """Shown in place of `commentary` until the next input."""
        self.safe: frozenset[Tile] = frozenset()
        """Tiles that a hint has shown to be in the haven."""
        self._team: TeamInput | None = None
        self._clicked: Tile | None = None
        self.new_draft()

    @abstractmethod
    def commentary(self) -> TextType: ...

    @abstractmethod
    def advise(self) -> tuple[Move | None, TextType]:
        """A good move, if there is one to show, and the words that go with it."""

    def banner(self) -> str:
        """Written across the board when the game is over."""
        return "CAUGHT" if self.turns.state.outcome == "caught" else ""

    @property
    def over(self) -> bool:
        return self.draft is None

    @property
    def untouched(self) -> bool:
        """No move has been made, or begun."""
        return self.turns.moves == 0 and not (self.draft and self.draft.changed)

    def new_draft(self) -> None:
        """The cursor, and the choice of a walking ghost, last from one round to the next."""
        engine, state, team = self.engine, self.turns.state, self._team
        self.remark, self.safe, self._clicked = "", frozenset(), None
        if self.status != "open":
            self.draft = None
        elif self.turns.pacmans_turn:
            self.draft = RunInput(engine, state)
        elif engine.settings.rules == "flying":
            cursor = team.cursor if team else None
            self.draft = self._team = FlightInput(engine, state, self.labels, cursor)
        else:
            self.draft = self._team = StepInput(engine, state)
            self._team.select(team.selected if team else 0)

    def play(self) -> None:
        assert self.draft is not None
        opening, by_person = self.scene(), self.turns.pacmans_turn
        played = len(self.turns.now.rounds)
        self.turns.play(self.draft.move)
        if len(rounds := self.turns.now.rounds) > played:
            opening = replace(opening, overlay=replace(opening.overlay, cursor=None, marks=()))
            self.motion = Transition(opening, () if by_person else rounds[-1].steps)
        self.new_draft()

    def steer(self, way: Direction, fine: bool = False) -> None:
        if self.draft is not None:
            self.remark, self._clicked = "", None
            self.draft.steer(way, fine)

    def point(self, tile: Tile) -> None:
        """A second click on a tile plays the move."""
        draft = self.draft
        if draft is None:
            return
        self.remark = ""
        if draft.leads_to(tile) and (tile == self._clicked or isinstance(draft, RunInput)):
            self.play()
        elif draft.point(tile):
            self._clicked = tile
        elif isinstance(draft, RunInput):
            self.remark = Text("You cannot get there in this round.", "warn")
        else:
            self.remark = Text("Click a ghost, or a tile beside one.", "warn")

    def pick(self) -> None:
        if isinstance(self.draft, TeamInput):
            self.remark = ""
            self.draft.pick()
        else:
            self.confirm()

    def select(self, index: int, relative: bool = False) -> None:
        draft = self.draft
        if isinstance(draft, TeamInput) and (relative or index < len(draft.plan)):
            self.remark = ""
            draft.select(draft.selected + index if relative else index)

    def confirm(self) -> None:
        """With no flight planned yet, one ghost goes to the cursor."""
        draft = self.draft
        if isinstance(draft, FlightInput) and not (draft.changed or draft.adopted):
            if draft.cursor in draft.plan:
                self.remark = Text("Move the cursor to a free tile first.", "warn")
                return
            draft.pick()
        if draft is not None:
            self.play()

    def hint(self) -> None:
        if self.draft is not None:
            self.hints += 1
            move, self.remark = self.advise()
            if move is not None:
                self.draft.adopt(move)

    def undo(self) -> None:
        """Take back the draft, or else the last move."""
        if self.draft is not None and self.draft.changed:
            self.new_draft()
        elif self.turns.undo():
            self.undos += 1
            self.new_draft()
        else:
            self.remark = Text("There is nothing to undo.", "muted")

    def message(self) -> TextType:
        return self.remark or self.commentary()

    def scene(self) -> Scene:
        draft, now = self.draft, self.turns.now
        state = draft.preview if draft else now.state
        overlay = Overlay(labels=self._labels_shown(state), haven=self.safe)
        if isinstance(draft, RunInput):
            overlay = replace(overlay, path=draft.move)
            if state.steps is None:
                overlay = replace(overlay, intent=Intent(territory=draft.reachable))
            else:
                overlay = replace(overlay, reachable=draft.reachable)
        elif isinstance(draft, TeamInput):
            chooses = isinstance(draft, FlightInput) or len(state.ghosts) > 1
            overlay = replace(overlay, cursor=draft.cursor if chooses else None)
            if state.steps is None:
                inside = territory_of(self.board, state.pacman, self.engine.blockers(state))
                overlay = replace(overlay, intent=Intent(territory=inside))
            else:
                overlay = replace(overlay, reachable=frozenset(self.engine.reachable(state)))
        return scene_of(
            self.engine,
            replace(state, dots=self.board.tiles),
            overlay=overlay,
            show_dots=self.engine.steps_in(0) is not None,  # where steps count, dots measure them
            banner="" if draft else self.banner(),
            banner_tone="good" if self.status == "won" else "bad",
        )

    def _labels_shown(self, state: State) -> Mapping[Tile, str]:
        """In an open room, where names would cover the floor, only those in play."""
        if len(self.labels) * _TILES_A_LABEL <= len(self.board.tiles):
            return self.labels
        in_play = (*state.ghosts, *(state.announced or ()))
        return {tile: self.labels[tile] for tile in in_play if tile in self.labels}

    def diagram(self) -> TextType:
        draft = self.draft
        state = draft.preview if draft else self.turns.state
        selected = draft.selected if isinstance(draft, TeamInput) else None
        pacman = self.turns.state.pacman
        return captions.roll_call(self.engine, replace(state, pacman=pacman), self.labels, selected)

    def legend(self) -> tuple[str, ...]:
        settings = self.engine.settings
        shade = "territory" if self.engine.steps_in(0) is None else "reachable"
        move = "landing" if settings.rules == "flying" else "step"
        return (shade, move, "haven") if self.safe else (shade, move)

    def progress(self) -> str:
        limit, state = self.engine.settings.rounds, self.turns.state
        number = state.round + (not self.over)
        return f"Round {number} of {limit}" if limit else f"Round {number}"

    def keys(self) -> list[Key]:
        go: Key = ("Enter", "go", "confirm")
        if isinstance(self.draft, FlightInput):
            return [("arrows", "aim", None), ("Space", "send", "pick"), go, HINT, UNDO]
        if isinstance(self.draft, StepInput):
            return [("arrows", "step", None), ("Tab", "ghost", "cycle(1)"), go, HINT, UNDO]
        return [("arrows", "run", None), ("Enter", "stop here", "confirm"), HINT, UNDO]
