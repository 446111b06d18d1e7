"""Captions for a watched game. Every claim is read from a `Frame`: one round, or an ending.

A hunter is a bot that leads the ghosts. They stand on a bag (a set of junctions), and as guards
form a net that shuts Pac-Man into his territory. A gap is an exit with no guard.
"""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rich.text import Text

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.maze.board import Tile, reading_order
from pacman_tui.modes.branches import Branches
from pacman_tui.modes.names import extent, ghost_name, ghost_tone, listed
from pacman_tui.modes.page import Countdown, Words
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.players.base import Hunter
from pacman_tui.plural import count
from pacman_tui.strategy.haven.haven import Haven, haven_reason
from pacman_tui.strategy.intent import Phase, Role

_MOST_LETTERS = 6
_MOST_NAMES = 3
_NUMBERS = {4: "Four", 5: "Five", 6: "Six", 7: "Seven", 8: "Eight", 9: "Nine"}

_TITLES: dict[Phase, str] = {
    "forming": "The net forms",
    "closing": "The net closes",
    "open": "The net closes",
    "pincer": "The pincer",
    "stalled": "The net tears",
    "sealing": "They shut him in",
    "chasing": "The chase",
    "scatter": "They scatter",
    "fleeing": "They flee",
}
_METHODS = {
    "tree": "They are too few to hold both ends of his corridor and move in.",
    "bags": "No net holds him here, so they make for his exits.",
    "arcade": "Each aims at a target of its own, and none stands guard.",
    "optimal": "They cannot force a capture from here.",
    "": "Their reasons are not known.",
}
"""By hunter's name: why its ghosts merely chase Pac-Man, where its description would not say."""


@dataclass(frozen=True)
class Caption:
    title: str
    what: str
    why: str = ""

    def words(self, ghosts: int, rows: int | None) -> Words:
        """The caption as a panel section: `what`, and under it `why` if ``rows`` leaves room."""
        what = in_colours(self.what, ghosts)
        return Words(Text.assemble(what, "\n", (self.why, "muted")), self.title, rows, what)


def in_colours(sentences: str, ghosts: int) -> Text:
    """Bright text, with the name of each ghost in its colour."""
    text = Text(sentences, "bright")
    for ghost in range(ghosts):
        text.highlight_regex(
            re.compile(rf"\b{ghost_name(ghost)}\b", re.I), f"bold {ghost_tone(ghost)}"
        )
    return text


def catcher(state: State) -> str:
    """The name of a ghost that has just caught Pac-Man, if one has."""
    here = (ghost for ghost, tile in enumerate(state.ghosts) if tile == state.pacman)
    return next((ghost_name(ghost) for ghost in here if state.is_deadly(ghost)), "")


class Narrator:
    """Writes the captions of one game. ``labels`` gives the letter that names each junction."""

    def __init__(
        self, engine: Engine, labels: Mapping[Tile, str], hunter: type[Hunter], caveat: str = ""
    ) -> None:
        """``caveat`` is shown in place of the countdown while no capture is guaranteed."""
        self.engine, self.labels, self.hunter, self._caveat = engine, labels, hunter, caveat

    def tell(self, frame: Frame, zones: Haven | None = None) -> Caption:
        """The frame's caption. If Pac-Man's safe ``zones`` are shown, it says how they save him."""
        if frame.is_ending:
            return _ending(frame)
        if frame.slip:
            reward = _reward(frame) if self.engine.settings.goal == "clear" else ""
            what = "Pac-Man slips out through the gap."
            return Caption("The slip", what, reward or _shortage(frame))
        if zones:
            title = "Why he escapes" if frame.escapes else "How he could escape"
            return Caption(title, haven_reason(len(frame.before.ghosts), zones))
        if frame.gap:
            what = f"Nobody guards {self._places([frame.gap])}, so it is a gap."
            return Caption("The net has a gap", what, _shortage(frame))
        if frame.intent.phase == "forming" and self.hunter.walks_tree:
            return self._first_bag(frame)
        return Caption(_TITLES[frame.intent.phase], _orders(frame), self._why(frame))

    def tell_cut(self, bag: Sequence[Tile], branches: Branches) -> Text:
        """A sentence on the parts into which ghosts standing on ``bag`` would cut the board."""
        if len(branches.parts) < 2:
            return Text(f"This bag is {self._places(bag)}. It keeps no branches apart.", "bright")
        sizes = [Text(f"{len(part):,}", f"bold {tone}") for tone, part in branches.parts.items()]
        return Text.assemble(
            f"Ghosts on {self._places(bag)} keep the branches apart. Those have ",
            listed(sizes),
            " vertices." if self.engine.board.names else " tiles.",
            style="bright",
        )

    def countdown(self, frame: Frame) -> Countdown:
        """The line that says what is proved: capture within so many rounds, or endless escape.

        The hunter's bound on the rounds is worded as a sure capture only if nothing else can end
        the game first.
        """
        state, left, settings = frame.before, frame.intent.rounds_left, self.engine.settings
        if frame.is_ending:
            return Countdown()
        if frame.escapes:
            return Countdown(Text("He can escape them forever.", "bold good"))
        if not (frame.promise and left) or state.energizers:
            return Countdown(Text(self._caveat or self._to_do(state), "muted"))
        rounds = count(left, "round"), "bold bad"
        if settings.goal == "clear" or state.round + left > (settings.rounds or math.inf):
            return Countdown(Text.assemble("They need at most ", rounds, "."))
        words = Text.assemble("Caught within ", rounds)
        words.pad_right(len("Caught within 100 rounds ") - len(words))  # the bar keeps its place
        return Countdown(words, left / frame.promise.rounds)

    def _to_do(self, state: State) -> str:
        """The dots and slips (runs through a gap) left to clear the board, if that is the goal."""
        settings, dots = self.engine.settings, len(self.engine.to_eat(state))
        needs = (dots, "dot"), (settings.slips - state.slips, "slip")
        left = [count(many, what) for many, what in needs if many > 0]
        return f"He needs {' and '.join(left)}." if settings.goal == "clear" else ""

    def _first_bag(self, frame: Frame) -> Caption:
        intent, settings = frame.intent, self.engine.settings
        orders = zip(intent.targets, intent.roles, strict=True)
        posts = {tile for tile, role in orders if tile and role in ("guard", "walk")}
        what = (
            f"They {'fly to' if settings.rules == 'flying' else 'make for'} {self._places(posts)}."
        )
        if not frame.restarts:
            why = "A bag is a few junctions: one box of the tree below."
            return Caption("They take a bag", what, _shortage(frame) or why)
        if frame.escapes and settings.speed == math.inf:
            return Caption("They begin again, in vain", haven_reason(settings.ghosts))
        return Caption("They begin again", what, "A net can begin at any bag.")

    def _why(self, frame: Frame) -> str:
        intent, hunter = frame.intent, self.hunter
        match intent.phase:
            case "pincer":
                return "Pac-Man is shut in one corridor."
            case "closing" if territory := self._shut_in(frame):
                return f"Pac-Man is shut in the lit part, which has {territory}."
            case "open" | "stalled":
                return _shortage(frame)
            case "sealing":
                return "They are enough for this part of the maze, once it is shut."
            case "fleeing":
                return "The hunt starts again when the energizer wears off."
            case "chasing" if intent.rounds_left is not None:
                slower = self.engine.settings.speed < 1
                return "He is slower than they are." if slower else "They can force a capture."
            case "chasing":
                return _METHODS.get(getattr(hunter, "name", ""), hunter.about)
        return ""

    def _shut_in(self, frame: Frame) -> str:
        """The size of Pac-Man's territory, if the guards keep him out of any part of the board."""
        board, size = self.engine.board, len(frame.intent.territory or ())
        outside = len(board.tiles) - size - len(_with_role(frame, "guard", "slide"))
        return extent(board, size) if size and outside > 0 else ""

    def _places(self, tiles: Collection[Tile]) -> str:
        """The junctions' labels ("A and B"), or a count if they are too many or one has none."""
        if not 0 < len(tiles) <= _MOST_LETTERS or not self.labels.keys() >= set(tiles):
            return count(len(tiles), "junction")
        return listed([self.labels[tile] for tile in sorted(tiles, key=reading_order)]).plain


def _orders(frame: Frame) -> str:
    """Who does what, such as "Four stand guard. Orange moves in."."""
    match frame.intent.phase:
        case "fleeing":
            return "An energizer has stopped the hunt."
        case "scatter":
            return "The ghosts make for their corners."
    guards, movers = _with_role(frame, "guard"), _with_role(frame, "walk", "slide")
    sentences = [_sentence(guards, "stand", "guard"), _sentence(movers, "move", "in")]
    if not (guards or movers):
        return "The ghosts hunt Pac-Man."
    return " ".join(filter(None, sentences))


def _sentence(ghosts: Sequence[int], verb: str, rest: str) -> str:
    """Such as "Red moves in.", or with too many to name "Four move in."."""
    if not ghosts:
        return ""
    if len(ghosts) > _MOST_NAMES:
        who = _NUMBERS.get(len(ghosts), f"{len(ghosts)} ghosts")
    else:
        who = listed([ghost_name(ghost) for ghost in ghosts]).plain.capitalize()
    return f"{who} {verb}{'s' * (len(ghosts) == 1)} {rest}."


def _reward(frame: Frame) -> str:
    points = sum(event.points for event in frame.events if event.kind == "escape")
    lit = any(event.kind == "lit" for event in frame.events)
    gains = [f"pays {points:,} points"] * bool(points) + ["lights an energizer"] * lit
    return f"That {' and '.join(gains)}." if gains else ""


def _shortage(frame: Frame) -> str:
    """A sentence saying that the ghosts are too few to fill their bag, or "" if they are not."""
    needed, team = len(frame.intent.bag), len(frame.before.ghosts)
    short = needed > team and frame.intent.gap
    return f"This bag takes {needed} ghosts, and they have only {team}." if short else ""


def _ending(frame: Frame) -> Caption:
    state, promise = frame.before, frame.promise
    rounds = count(state.round, "round")
    if state.outcome == "cleared":
        return Caption("Cleared", f"Pac-Man has cleared the board in {rounds}.")
    if state.outcome == "survived":
        why = "He lost a life in the last one, but had another." * bool(catcher(state))
        return Caption("Survived", f"Pac-Man has lasted all {rounds}.", why)
    if not state.caught:
        return Caption("The end", f"The recording stops after {rounds}.")
    what = f"{catcher(state).capitalize()} catches Pac-Man in round {state.round:,}."
    if state.dying:
        return Caption("A life is lost", what)
    why = f"They had promised it by round {promise.made + promise.rounds:,}." if promise else ""
    return Caption("Caught", what, why)


def _with_role(frame: Frame, *roles: Role) -> list[int]:
    return [ghost for ghost, role in enumerate(frame.intent.roles) if role in roles]
