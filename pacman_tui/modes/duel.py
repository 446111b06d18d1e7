"""Duels: turn-by-turn games with flying ghosts, for one person on either side or for two.

Each round the ghosts declare their landings, Pac-Man runs, and they land. His territory is the
tiles that he can reach. Ghosts close in along a tree of bags: sets of junctions, which are named by
letters. A haven is his plan for escaping forever, when they are too few.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import get_args

from rich.text import Text, TextType

from pacman_tui.errors import TooCostly
from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Move
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import staying, territory_of
from pacman_tui.matches.match import Match
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.maze.board import Tile
from pacman_tui.modes.activity import ActivityMode
from pacman_tui.modes.board_mode import BoardMode
from pacman_tui.modes.branches import held_bag
from pacman_tui.modes.keys import Key, cycled, toggle
from pacman_tui.modes.mode import Host
from pacman_tui.modes.move_inputs import FlightInput, RunInput
from pacman_tui.modes.names import extent, ghost_label, listed
from pacman_tui.modes.options import Options, Side
from pacman_tui.modes.outlook import odds
from pacman_tui.modes.page import Bags, Page, Section, Window, Words
from pacman_tui.modes.preparation import PreparedBoard
from pacman_tui.modes.scene import Overlay
from pacman_tui.modes.turn_game import TurnGame
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.hunters.pressure import PressureHunter
from pacman_tui.players.roster import make_pacman
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.haven.haven import Haven, haven_reason
from pacman_tui.strategy.intent import Intent

SIDES: tuple[Side, ...] = get_args(Side)
_ADVICE = {
    "forming": "Take the bag at the root of the tree.",
    "closing": "Take the next bag on his side. The guards stay put.",
    "pincer": "Hold both ends of his corridor, and land in it.",
}


class Duel(TurnGame):
    """A duel, which Pac-Man wins by lasting a number of rounds. Bots play any side no person does.

    That number is a few more than a large enough team needs to catch him. It is doubled when a
    person leads the ghosts, so that they can be sent one at a time.
    """

    all_letters = False
    """Whether every junction shows its letter, not only those in and next to the ghosts' bag."""

    def __init__(self, facts: BoardFacts, ghosts: int, side: Side) -> None:
        self.facts, self.side, self.ghosts = facts, side, ghosts
        rounds = facts.countdown("flying") * (1 if side == "pacman" else 2)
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
    def survived(self) -> bool:
        return self.state.outcome == "survived"

    def player_won(self) -> bool:
        return self.side == "both" or self.survived == (self.side == "pacman")

    @property
    def whose_move(self) -> str:
        if self.side != "both" and self.over:
            return "You win" if self.status == "won" else "You lose"
        if self.over:
            return "Pac-Man wins" if self.survived else "The ghosts win"
        if self.side == "both":
            return "Pac-Man to move" if self.match.pacmans_turn else "Ghosts to move"
        return "You are Pac-Man: stay free" if self.side == "pacman" else "You are the ghosts"

    @property
    def walk(self) -> Intent:
        """The ghost bot's plan, or else just the tree and any bag that the ghosts fully occupy."""
        tree = self.facts.tree
        return self.match.intent or Intent(tree=tree, node=held_bag(tree, self.state.ghosts))

    def new_input(self) -> None:
        self.marked: frozenset[Tile] = frozenset()
        """The tiles that a hint has marked as safe: from them Pac-Man can escape forever."""
        super().new_input()

    def figure(self) -> Bags:
        """The tree of bags, with letters if the player has to aim at the junctions."""
        named = self.all_letters or self.side != "pacman"
        walk, labels = self.walk, self.facts.analysis.junctions.labels if named else {}
        return Bags(walk.tree, walk.node, labels, intent=walk, ghosts=self.state.ghosts)

    def overlay(self) -> Overlay:
        return replace(super().overlay(), labels=self._letters(), haven=self.marked)

    def _letters(self) -> Mapping[Tile, str]:
        """The junction letters to draw. A person leading ghosts sees those of nearby bags."""
        labels, tree, bag = self.facts.analysis.junctions.labels, self.facts.tree, self.walk.node
        if self.all_letters or self.board.names:
            return labels
        near = [0] if bag is None else [bag, *tree.neighbours(bag)]
        tiles = () if self.side == "pacman" else (t for it in near for t in tree.bags[it])
        return {tile: labels[tile] for tile in tiles}

    def commentary(self) -> TextType:
        if isinstance(self.input, RunInput):
            return _prospect(self.input)
        if isinstance(self.input, FlightInput):
            return _orders(self.input)
        rounds, moral = count(self.state.round, "round"), ""
        if self.haven and self.state.caught:
            moral = f"There was a way to stay free. {haven_reason(self.ghosts)}"
        elif self.haven and self.haven.safe_tiles(self.state):
            moral = f"That can go on forever. {haven_reason(self.ghosts)}"
        elif self.enough:
            bound = count(self.facts.bound("flying", self.ghosts) or 0, "round")
            moral = f"Going from bag to bag, these ghosts catch any Pac-Man within {bound}."
        return f"{'Still free' if self.survived else 'Caught'} after {rounds}. {moral}"

    def advise(self) -> tuple[Move | None, TextType]:
        if not self.match.pacmans_turn:
            return self._advise_ghosts()
        team = count(self.ghosts, "ghost")
        self.marked = self.haven.safe_tiles(self.state) if self.haven else frozenset()
        if self.marked:
            words = f"From any marked tile you can stay free forever. {haven_reason(self.ghosts)}"
        elif self.haven is not None:
            words = "No tile that you can reach is proved safe. Undo, or try this one."
        elif self.enough:
            words = f"Nothing escapes {team} here, but this may buy some time."
        else:
            words = f"No escape from {team} is known here, so this is only a guess."
        return self._bot.steps(self.match.view), words

    def _advise_ghosts(self) -> tuple[Move, str]:
        tiles = self._adviser.advise(self.match.starts)
        if self.haven and self.haven.safe_tiles(self.state):
            return tiles, f"No move catches him, but try this. {haven_reason(self.ghosts)}"
        words = _ADVICE.get(self._adviser.intent.phase, _ADVICE["closing"])
        return tiles, words if self.enough else "Try this."


def _prospect(entry: RunInput) -> Text:
    """A sentence on what becomes of Pac-Man if he stops on the tile that the player has chosen."""
    board, state, landings = entry.board, entry.state, entry.state.announced or ()
    if entry.spot in landings:
        advice = "Move!" if entry.reachable - entry.landings else "There is nowhere left to run."
        ghost = ghost_label(landings.index(entry.spot))
        return Text.assemble("Look out: ", ghost, " lands here. ", (advice, "bold bad"))
    guards = len(staying(state))
    news = (
        f"{count(guards, 'ghost')} will stay put." if guards else "They will land on the crosses."
    )
    room = extent(board, len(territory_of(board, entry.spot, landings)))
    return Text(f"{news} Stop here, and you will then have {room} to run in.")


def _orders(entry: FlightInput) -> Text:
    """What the planned flight does to Pac-Man's territory, or what to do next."""
    if deserters := entry.deserters:
        names = listed([ghost_label(ghost) for ghost in deserters])
        verb = "is" if len(deserters) == 1 else "are"
        gap = "That opens a gap. ", "bold warn"
        return Text.assemble(gap, "He can run out while ", names, f" {verb} in the air.")
    size = f"He has {extent(entry.board, len(entry.territory))} to run in. "
    if entry.changed:
        return Text(size + "Enter plays the round.")
    if len(entry.guards) == len(entry.plan):
        return Text.assemble(size, ("Every ghost is a guard, so any move opens a gap.", "warn"))
    return Text.assemble(size, "Where shall ", ghost_label(entry.selected), " land?")


class OneDuel(ActivityMode):
    """A single duel, run inside another mode. Its recording is kept when it ends or is closed."""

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
        on_end: Callable[[Duel], object],
        label: str = "go on",
    ) -> None:
        """Once the duel is over, Enter has ``label`` in the footer and calls ``on_end``."""
        super().__init__(options, host)
        self.activity = self.duel = duel
        self._title, self._on_end, self._label = title, on_end, label

    @property
    def recording(self) -> Recording:
        return Recording((Level.of(self.duel.match, self._title),), self.options.command())

    def onward(self) -> tuple[str, Callable[[], object]]:
        return self._label, partial(self._on_end, self.duel)

    def own_keys(self) -> list[Key]:
        return [Key("i", toggle(self.duel, "all_letters"), "Show or hide every junction's letter")]

    def finished(self) -> None:
        self.close()

    def close(self) -> None:
        if self.duel.started:
            self.host.storage.keep_last_game(self.recording)

    def page(self, window: Window) -> Page:
        duel, command = self.duel, Text(self.options.command(), "muted")
        if not window.has_panel:
            return Page(_heading(self._title), duel.progress(), status=duel.message())
        panel: list[Section] = [
            odds(duel.facts, duel.engine.settings, brief=duel.started and not window.roomy),
            Words(duel.message(), duel.whose_move, rows=5),
            duel.figure(),
        ]
        return Page(_heading(self._title), duel.progress(), panel, aside=command)


class DuelMode(BoardMode):
    """One duel after another, with keys to change the board, the team and the sides."""

    help = OneDuel.help
    dotted = as_graph = False
    game: OneDuel | None = None

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        duel, title = Duel(facts, self.setup.settings().ghosts, self.setup.side), board.chosen.title
        self.game = OneDuel(self.options, self.host, duel, title, lambda _: self.change(), "again")
        self.parts = [self.game]

    def halt(self) -> None:
        if self.game is not None:
            self.game.close()
        self.game, self.parts = None, ()

    def improve(self, board: PreparedBoard, facts: BoardFacts) -> None:
        """Restart the duel with a better analysis of the board, unless a move has been made."""
        if self.game and self.game.duel.facts is not facts and not self.game.duel.started:
            self.begin(board, facts)

    def keys(self) -> list[Key]:
        view = Key("m", toggle(self, "as_graph"), "The maze, or its graph")
        sides, over = "Change sides: Pac-Man, the ghosts, two people", self.game and self.game.over
        moves = self.game.keys() if self.game else []
        return [
            *moves,
            Key("c", self._change_side, sides, "change sides" if over else "", ends_game=True),
            self.ghosts_key("ghosts" if over else ""),
            *([view] if self.options.spec.graph is None else []),
            *self.board_keys(),
            self.back_key().labelled("leave" if sum(bool(key.label) for key in moves) < 5 else ""),
        ]

    def page(self, window: Window) -> Page:
        if self.game is None:
            return Page(_heading(self.board.chosen.title if self.board else ""), status=self.status)
        page = self.game.page(window)
        return replace(page, status=page.status or self.status, as_graph=self.as_graph)

    def _change_side(self) -> None:
        self.change(side=cycled(SIDES, self.setup.side))


def _heading(title: str) -> Text:
    return Text.assemble(("DUEL  ", "bold pacman"), title)


make_mode = DuelMode
