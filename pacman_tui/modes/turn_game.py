"""A turn-by-turn game as an activity: keys and clicks build a move, and Enter plays it."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import replace

from rich.text import Text, TextType

from pacman_tui.game.events import Move
from pacman_tui.game.state import State, territory_of
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.activity import Activity, Motion, Status
from pacman_tui.modes.move_inputs import FlightInput, MoveInput, RunInput, StepInput, TeamInput
from pacman_tui.modes.scene import Overlay, Scene, scene_of
from pacman_tui.strategy.intent import Intent


class TurnGame(Activity):
    """A match played move by move. Subclasses say what to tell the player, and what a hint is."""

    def __init__(self, match: Match, junctions: Collection[Tile] = ()) -> None:
        """Begin ``match``. The cursor that aims flying ghosts jumps between ``junctions``."""
        self.match, self.engine, self.board = match, match.engine, match.engine.board
        match.reply()
        self.junctions = junctions
        self.hints = self.undos = 0
        self.input: MoveInput | None = None
        """The move being put together, or None once the game is over."""
        self.remark: TextType = ""
        """A reply to the player's last input, shown in place of `commentary` until the next."""
        self._team: TeamInput | None = None
        self._clicked: Tile | None = None
        self.new_input()

    @abstractmethod
    def commentary(self) -> TextType:
        """A sentence or two on the position."""

    @abstractmethod
    def advise(self) -> tuple[Move | None, TextType]:
        """The hint: a good move, if there is one to show, and the words that go with it."""

    def banner(self) -> str:
        """The words written across the board when the game is over."""
        return "CAUGHT" if self.state.caught else "STILL FREE"

    @property
    def state(self) -> State:
        return self.match.state

    def player_won(self) -> bool:
        """Whether the player won the game that has ended. By default any ending is a win."""
        return True

    @property
    def status(self) -> Status:
        if not self.state.halted:
            return "open"
        return "won" if self.player_won() else "lost"

    @property
    def over(self) -> bool:
        return self.input is None

    def new_input(self) -> None:
        """Begin a fresh move. The cursor, and the choice of a walking ghost, are kept."""
        engine, state, team = self.engine, self.state, self._team
        self.remark, self._clicked, self.started = "", None, self.match.moves > 0
        if self.status != "open":
            self.input = None
        elif self.match.pacmans_turn:
            self.input = RunInput(engine, state)
        elif engine.settings.rules == "flying":
            cursor = team.cursor if team else None
            self.input = self._team = FlightInput(engine, state, self.junctions, cursor)
        else:
            self.input = self._team = StepInput(engine, state)
            self._team.select(team.selected if team else 0)

    def play(self) -> None:
        assert self.input is not None
        opening, by_person = self.scene(), self.match.pacmans_turn
        played = len(self.match.ended_rounds)
        self.match.play(self.input.move)
        if len(rounds := self.match.ended_rounds) > played:
            opening = replace(opening, overlay=replace(opening.overlay, cursor=None))
            self.motions = [Motion(opening, () if by_person else rounds[-1].steps)]
        self.new_input()

    def steer(self, direction: Direction, fine: bool = False) -> None:
        if self.input is not None:
            self.remark, self._clicked = "", None
            self.input.steer(direction, fine)

    def point(self, tile: Tile) -> None:
        """A first click on a tile sets up the move, and a second plays it."""
        if (entry := self.input) is None:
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
        if isinstance(entry := self.input, TeamInput):
            self.remark = ""
            entry.select(entry.selected + index if relative else index)

    def confirm(self) -> None:
        """Play the move. If no flight is planned yet, one ghost flies to the cursor."""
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
        """Take back the move being put together, or else the last one played."""
        if self.input is not None and self.input.changed:
            self.new_input()
        elif self.match.undo():
            self.undos += 1
            self.new_input()
        else:
            self.remark = Text("There is nothing to undo.", "muted")

    def message(self) -> TextType:
        return self.remark or self.commentary()

    def overlay(self) -> Overlay:
        """The marks on the board: where Pac-Man can go, and his path or the ghosts' cursor."""
        if (entry := self.input) is None:
            return Overlay()
        overlay, state = Overlay(), self.state
        if isinstance(entry, TeamInput):
            chooses = isinstance(entry, FlightInput) or len(state.ghosts) > 1
            overlay, state = Overlay(cursor=entry.cursor if chooses else None), entry.preview
        elif isinstance(entry, RunInput) and self.board.names:  # a graph's path is drawn by edges
            overlay = Overlay(path=(state.pacman, *entry.move), cursor=entry.spot)
        else:
            overlay = Overlay(path=entry.move)
        if state.steps is not None:
            return replace(overlay, reachable=frozenset(self.engine.reachable(state)))
        inside = territory_of(self.board, state.pacman, self.engine.blockers(state))
        return replace(overlay, intent=Intent(territory=inside))

    def scene(self) -> Scene:
        return scene_of(
            self.engine,
            replace(self.input.preview if self.input else self.state, dots=self.board.tiles),
            overlay=self.overlay(),
            show_dots=self.engine.steps_in(0) is not None,  # where steps count, dots measure them
            banner=self.banner() if self.over else "",
            banner_tone="good" if self.status == "won" else "bad",
        )

    def progress(self) -> str:
        limit, number = self.engine.settings.rounds, self.state.round + (not self.over)
        return f"Round {number} of {limit}" if limit else f"Round {number}"

    def footer(self) -> dict[str, str]:
        if isinstance(self.input, FlightInput):
            return {"arrows": "aim", "Space": "send", "Enter": "go"}
        if isinstance(self.input, StepInput):
            return {"arrows": "step", "Tab": "next ghost", "Enter": "go"}
        return {"arrows": "run", "Enter": "stop here"}
