"""The flying game against the clock of rounds, for one person on either side, or for two."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from rich.text import Text, TextType

from pacman_tui.errors import TooCostly
from pacman_tui.game.engine import Engine
from pacman_tui.game.moves import Move, Round
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.modes.board_mode import BoardMode
from pacman_tui.modes.branches import NO_BRANCHES, Branches, branches_at, held_bag
from pacman_tui.modes.keys import Key
from pacman_tui.modes.mode import Host
from pacman_tui.modes.options import DuelOptions, Options, Side
from pacman_tui.modes.outlook import odds
from pacman_tui.modes.page import Bags, Legend, Page, Section, Window, Words, meter
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns import captions
from pacman_tui.modes.turns.activity import Status
from pacman_tui.modes.turns.inputs import FlightInput, RunInput
from pacman_tui.modes.turns.mode import ActivityMode
from pacman_tui.modes.turns.turn_game import TurnGame
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.hunters.pressure import PressureHunter
from pacman_tui.players.roster import make_pacman
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import Haven
from pacman_tui.strategy.intent import Intent

SIDES: tuple[Side, ...] = get_args(Side)
_TALL = 44
"""From this many rows there is room for the list of ghosts too."""


@dataclass(frozen=True)
class DuelResult:
    """A finished duel: who won, its moves, and the help that was taken."""

    survived: bool
    settings: Settings
    start: State
    rounds: tuple[Round, ...]
    hints: int
    undos: int


class Duel(TurnGame):
    """A flying game with a countdown, which is doubled for a person who leads the ghosts.

    `tree` and `perfect` play the side that no person does, and give the hints.
    """

    def __init__(
        self, facts: BoardFacts, ghosts: int, side: Side, rounds: int | None = None
    ) -> None:
        self.facts, self.side = facts, side
        rounds = rounds or facts.countdown("flying") * (1 if side == "pacman" else 2)
        settings = Settings(ghosts, "flying", rounds=rounds)
        engine = Engine(facts.board, settings)
        self.enough = ghosts >= facts.threshold("flying").upper
        self.haven: Haven | None = None
        with suppress(TooCostly):
            self.haven = facts.haven("flying", ghosts)
        runner = "perfect" if self.enough or self.haven else "evader"
        self._bot = bot = make_pacman(runner, facts, settings)
        pressing = partial(PressureHunter, facts, settings, self.haven) if self.haven else None
        self._adviser = Adviser("tree", facts, settings, pressing)
        hunter = self._adviser if side == "pacman" else None
        start = Match(engine, pacman=bot).start
        match = Match(engine, hunter, bot if side == "ghosts" else None, start)
        super().__init__(match, facts.analysis.junctions.labels)

    @property
    def status(self) -> Status:
        if not self.state.halted:
            return "open"
        survived = self.state.outcome == "survived"
        return "won" if self.side == "both" or survived == (self.side == "pacman") else "lost"

    @property
    def result(self) -> DuelResult:
        match, survived = self.match, self.state.outcome == "survived"
        return DuelResult(
            survived, self.engine.settings, match.start, match.ended_rounds, self.hints, self.undos
        )

    @property
    def walk(self) -> Intent:
        """Where the ghosts are on the board's tree. A person's must fill a bag to be on it."""
        tree = self.facts.tree
        return self.match.intent or Intent(tree=tree, node=held_bag(tree, self.state.ghosts))

    @property
    def branches(self) -> Branches:
        node, root = self.walk.node, self.walk.root
        return NO_BRANCHES if node is None else branches_at(self.board, self.facts.tree, node, root)

    @property
    def bags(self) -> Bags:
        """The board's tree, with the ghosts' bag and the colours of its branches."""
        walk, ghosts, tones = self.walk, self.state.ghosts, self.branches.tones
        return Bags(walk.tree, walk.node, self.labels, intent=walk, ghosts=ghosts, branches=tones)

    @property
    def whose_move(self) -> str:
        if self.over:
            if self.side == "both":
                return "Pac-Man wins" if self.result.survived else "The ghosts win"
            return "You win" if self.status == "won" else "You lose"
        if self.side == "both":
            return "Pac-Man to move" if self.match.pacmans_turn else "Ghosts to move"
        if self.side == "pacman":
            return "You are Pac-Man: survive"
        return "You are the ghosts: catch him"

    def scene(self) -> Scene:
        """A plan that lifts a guard shows the territory that it gives away, and not the cut."""
        scene, walk = super().scene(), self.walk
        if isinstance(self.input, FlightInput) and self.input.deserters:
            return scene
        intent = scene.overlay.intent and replace(scene.overlay.intent, gap=walk.gap)
        return replace(
            scene, overlay=replace(scene.overlay, intent=intent, parts=self.branches.parts)
        )

    def legend(self) -> tuple[str, ...]:
        signs = super().legend()
        if self.walk.node is None:
            return signs
        return (*signs[1:], "gap") if self.walk.gap else signs[1:]

    def commentary(self) -> TextType:
        if isinstance(self.input, RunInput):
            return captions.prospect(self.input)
        if isinstance(self.input, FlightInput):
            return captions.orders(self.input)
        state = self.state
        team = count(len(state.ghosts), "ghost")
        if state.caught:
            headline = f"Caught in round {state.round}. "
            if self.haven:
                moral = f"It need not have been: the haven outlasts {team} forever."
            else:
                moral = f"Against {team}, well led, no run is good enough." if self.enough else ""
        else:
            headline = f"Pac-Man has lasted {count(state.round, 'round')}. "
            if self.enough:
                bound = self.facts.bound("flying", len(state.ghosts))
                moral = f"Yet {team} can always catch him within {bound}."
            elif self.haven and self.haven.safe_tiles(state):
                moral = f"He is in the haven, and could dodge {team} forever."
            else:
                moral = ""
        return Text.assemble((headline, "bold good" if self.status == "won" else "bold bad"), moral)

    def advise(self) -> tuple[Move | None, TextType]:
        state = self.state
        team = count(len(state.ghosts), "ghost")
        if not self.match.pacmans_turn:
            tiles = self._adviser.advise(self.match.starts)
            if self.enough:
                return tiles, captions.advice(self._adviser.intent)
            if self.haven and self.haven.safe_tiles(state):
                return tiles, f"He is in the haven: {team} cannot force a capture. But try this."
            return tiles, "Try this."
        if self.haven is not None:
            self.safe = self.haven.safe_tiles(state)
        if self.safe:
            words = "The marked tiles are in the haven: from any of them you can escape forever."
        elif self.haven is not None:
            words = "No tile in reach is in the haven. Undo to get back to it, or try this."
        elif self.enough:
            words = f"There is no haven against {team}. This may buy some time."
        else:
            words = f"No escape from {team} is known here, so this is only a guess."
        return self._bot.steps(self.match.view), words


class OneDuel(ActivityMode):
    """A single duel, for another mode to hold. Enter at its end gives ``on_end`` the result."""

    help = (
        "Each round the ghosts say where they will land, Pac-Man runs as far as he likes,"
        " and they land. Only ghosts that stay put block him."
        " Click a tile to choose it, and again to play."
    )

    def __init__(
        self,
        options: Options,
        host: Host,
        duel: Duel,
        title: str,
        on_end: Callable[[DuelResult], object],
        label: str = "go on",
    ) -> None:
        """``label`` is the footer's word for that Enter."""
        super().__init__(options, host)
        self.activity = self.duel = duel
        self._title, self._on_end, self._label = title, on_end, label

    def onward(self) -> tuple[str, Callable[[], object]]:
        return self._label, lambda: self._on_end(self.duel.result)

    def page(self, window: Window) -> Page:
        duel, settings = self.duel, self.duel.engine.settings
        panel: list[Section] = [
            odds(duel.facts, settings, brief=not window.roomy),
            Words(duel.message(), duel.whose_move, rows=3),
        ]
        if window.height >= _TALL or (duel.side != "pacman" and window.roomy):
            panel.append(Words(duel.diagram(), "Team"))
        panel.append(duel.bags)
        if window.roomy:
            panel.append(Legend(duel.legend(), "Legend"))
        passed = meter(duel.state.round / (settings.rounds or 1), 12)
        return Page(
            _heading(self._title),
            Text.assemble(duel.progress(), " ", passed),
            panel,
            *self.status_line(window, "", Text(self.options.command(), "muted")),
        )


class DuelMode(BoardMode):
    """One duel after another, with keys to change the board, the team and the sides."""

    help = OneDuel.help
    game: OneDuel | None = None
    _as_graph = False

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        duel, title = Duel(facts, self.setup.settings().ghosts, self.setup.side), board.chosen.title
        self.game = OneDuel(self.options, self.host, duel, title, lambda _: self.change(), "again")

    def halt(self) -> None:
        self.game = None

    def improve(self, board: PreparedBoard, facts: BoardFacts) -> None:
        """A duel keeps the facts that it began with, unless nobody has moved yet."""
        if self.game and self.game.duel.facts is not facts and self.game.duel.untouched:
            self.begin(board, facts)

    def keys(self) -> list[Key]:
        view = Key("m", self._switch_view, "The maze, or its graph", "graph")
        return [
            *(self.game.keys() if self.game else ()),
            Key("c", self._change_side, "Change sides: Pac-Man, the ghosts, two people", "sides"),
            self.ghosts_key("ghosts"),
            *([view] if self.options.spec.graph is None else []),
            self.new_board_key("new board"),
            self.seed_key(),
            self.restart_key(),
            *self.solver_keys(),
            self.back_key(),
        ]

    def scenes(self) -> Sequence[Scene]:
        if self.game is not None:
            return self.game.scenes()
        return [Scene(self.board.chosen.board, show_dots=False)] if self.board else []

    def page(self, window: Window) -> Page:
        if self.game is None:
            return Page(_heading(self.board.chosen.title if self.board else ""), status=self.status)
        page = self.game.page(window)
        return replace(page, status=page.status or self.status, as_graph=self._as_graph)

    @property
    def moving(self) -> bool:
        return self.game is not None and self.game.moving

    def advance(self, seconds: float) -> None:
        if self.game is not None:
            self.game.advance(seconds)

    def click(self, tile: Tile) -> None:
        if self.game is not None:
            self.game.click(tile)

    def follow(self, target: Any) -> None:
        if self.game is not None:
            self.game.follow(target)

    def _change_side(self) -> None:
        self.change(side=SIDES[(SIDES.index(self.setup.side) + 1) % len(SIDES)])

    def _switch_view(self) -> None:
        self._as_graph = not self._as_graph


def _heading(title: str) -> Text:
    return Text.assemble(("DUEL  ", "bold pacman"), title)


def make_mode(options: DuelOptions, host: Host) -> DuelMode:
    return DuelMode(options, host)
