"""A turn-by-turn game as an activity: keys and clicks build a move, and Enter plays it."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace

from rich.text import Text, TextType

from pacman_tui.game.moves import Move
from pacman_tui.game.state import State
from pacman_tui.game.territory import territory_of
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.scene import Overlay, Scene, scene_of
from pacman_tui.modes.turns import captions
from pacman_tui.modes.turns.activity import HINT, UNDO, Activity, OfferedKey, Status, Transition
from pacman_tui.modes.turns.inputs import FlightInput, MoveInput, RunInput, StepInput, TeamInput
from pacman_tui.strategy.intent import Intent

_TILES_A_LABEL = 3


class TurnGame(Activity):
    """A match played move by move. Subclasses say what to tell the player, and what a hint is."""

    def __init__(self, match: Match, labels: Mapping[Tile, str] | None = None) -> None:
        self.match, self.engine, self.board = match, match.engine, match.engine.board
        match.reply()
        self.labels = labels or {}
        self.hints = self.undos = 0
        self.input: MoveInput | None = None
        """None once the game is over."""
        self.remark: TextType = ""
        """Shown in place of `commentary` until the next input."""
        self.safe: frozenset[Tile] = frozenset()
        """Tiles that a hint has shown to be in the haven."""
        self._team: TeamInput | None = None
        self._clicked: Tile | None = None
        self.new_input()

    @abstractmethod
    def commentary(self) -> TextType: ...

    @abstractmethod
    def advise(self) -> tuple[Move | None, TextType]:
        """A good move, if there is one to show, and the words that go with it."""

    def banner(self) -> str:
        """Written across the board when the game is over."""
        return "CAUGHT" if self.state.caught else "SURVIVED"

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def status(self) -> Status:
        """Unless a subclass says otherwise, any end is a win."""
        return "won" if self.state.halted else "open"

    @property
    def over(self) -> bool:
        return self.input is None

    @property
    def untouched(self) -> bool:
        """No move has been made, or begun."""
        return self.match.moves == 0 and not (self.input and self.input.changed)

    def new_input(self) -> None:
        """The cursor, and the choice of a walking ghost, last from one round to the next."""
        engine, state, team = self.engine, self.state, self._team
        self.remark, self.safe, self._clicked = "", frozenset(), None
        if self.status != "open":
            self.input = None
        elif self.match.pacmans_turn:
            self.input = RunInput(engine, state)
        elif engine.settings.rules == "flying":
            cursor = team.cursor if team else None
            self.input = self._team = FlightInput(engine, state, self.labels, cursor)
        else:
            self.input = self._team = StepInput(engine, state)
            self._team.select(team.selected if team else 0)

    def play(self) -> None:
        assert self.input is not None
        opening, by_person = self.scene(), self.match.pacmans_turn
        played = len(self.match.ended_rounds)
        self.match.play(self.input.move)
        if len(rounds := self.match.ended_rounds) > played:
            opening = replace(opening, overlay=replace(opening.overlay, cursor=None, marks=()))
            self.motion = Transition(opening, () if by_person else rounds[-1].steps)
        self.new_input()

    def steer(self, direction: Direction, fine: bool = False) -> None:
        if self.input is not None:
            self.remark, self._clicked = "", None
            self.input.steer(direction, fine)

    def point(self, tile: Tile) -> None:
        """A second click on a tile plays the move."""
        entry = self.input
        if entry is None:
            return
        self.remark = ""
        if entry.leads_to(tile) and (tile == self._clicked or isinstance(entry, RunInput)):
            self.play()
        elif entry.point(tile):
            self._clicked = tile
        elif isinstance(entry, RunInput):
            self.remark = Text("You cannot get there in this round.", "warn")
        else:
            self.remark = Text("Click a ghost, or a tile beside one.", "warn")

    def pick(self) -> None:
        if isinstance(self.input, TeamInput):
            self.remark = ""
            self.input.pick()
        else:
            self.confirm()

    def select(self, index: int, relative: bool = False) -> None:
        entry = self.input
        if isinstance(entry, TeamInput) and (relative or index < len(entry.plan)):
            self.remark = ""
            entry.select(entry.selected + index if relative else index)

    def confirm(self) -> None:
        """With no flight planned yet, one ghost goes to the cursor."""
        entry = self.input
        if isinstance(entry, FlightInput) and not (entry.changed or entry.adopted):
            if entry.cursor in entry.plan:
                self.remark = Text("Move the cursor to a free tile first.", "warn")
                return
            entry.pick()
        if entry is not None:
            self.play()

    def hint(self) -> None:
        if self.input is not None:
            self.hints += 1
            move, self.remark = self.advise()
            if move is not None:
                self.input.adopt(move)

    def undo(self) -> None:
        """Take back the input, or else the last move."""
        if self.input is not None and self.input.changed:
            self.new_input()
        elif self.match.undo():
            self.undos += 1
            self.new_input()
        else:
            self.remark = Text("There is nothing to undo.", "muted")

    def message(self) -> TextType:
        return self.remark or self.commentary()

    def scene(self) -> Scene:
        entry = self.input
        state = entry.preview if entry else self.state
        overlay = Overlay(labels=self._labels_shown(state), haven=self.safe)
        if isinstance(entry, RunInput):
            overlay = replace(overlay, path=entry.move)
            if self.board.names:  # on a graph the way is drawn by its edges
                overlay = replace(overlay, path=(self.state.pacman, *entry.move), cursor=entry.spot)
            if state.steps is None:
                overlay = replace(overlay, intent=Intent(territory=entry.reachable))
            else:
                overlay = replace(overlay, reachable=entry.reachable)
        elif isinstance(entry, TeamInput):
            chooses = isinstance(entry, FlightInput) or len(state.ghosts) > 1
            overlay = replace(overlay, cursor=entry.cursor if chooses else None)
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
            banner="" if entry else self.banner(),
            banner_tone="good" if self.status == "won" else "bad",
        )

    def _labels_shown(self, state: State) -> Mapping[Tile, str]:
        """In an open room, where names would cover the floor, only those in play."""
        if self.board.names or len(self.labels) * _TILES_A_LABEL <= len(self.board.tiles):
            return self.labels
        in_play = (*state.ghosts, *(state.announced or ()))
        return {tile: self.labels[tile] for tile in in_play if tile in self.labels}

    def diagram(self) -> TextType:
        entry = self.input
        state = replace(entry.preview, pacman=self.state.pacman) if entry else self.state
        selected = entry.selected if isinstance(entry, TeamInput) else None
        return captions.roll_call(self.engine, state, self.labels, selected)

    def legend(self) -> tuple[str, ...]:
        settings = self.engine.settings
        shade = "territory" if self.engine.steps_in(0) is None else "reachable"
        move = "landing" if settings.rules == "flying" else "step"
        return (shade, move, "haven") if self.safe else (shade, move)

    def progress(self) -> str:
        limit, state = self.engine.settings.rounds, self.state
        number = state.round + (not self.over)
        return f"Round {number} of {limit}" if limit else f"Round {number}"

    def keys(self) -> list[OfferedKey]:
        go: OfferedKey = ("Enter", "go", "confirm")
        if isinstance(self.input, FlightInput):
            return [("arrows", "aim", None), ("Space", "send", "pick"), go, HINT, UNDO]
        if isinstance(self.input, StepInput):
            return [("arrows", "step", None), ("Tab", "ghost", "cycle(1)"), go, HINT, UNDO]
        return [("arrows", "run", None), ("Enter", "stop here", "confirm"), HINT, UNDO]
