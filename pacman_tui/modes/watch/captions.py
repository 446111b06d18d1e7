"""What is happening in a frame, and why, in words. Every name and number is read from the frame."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.text import Text

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.maze.board import Tile, reading_order
from pacman_tui.modes.branches import Branches, parent_of
from pacman_tui.modes.defaults import HUNTER
from pacman_tui.modes.names import extent, ghost_label, ghost_name, listed
from pacman_tui.modes.play.realtime import round_seconds
from pacman_tui.modes.watch.frames import Frame
from pacman_tui.players.roster import hunter_class
from pacman_tui.plural import count
from pacman_tui.strategy.intent import Phase, Role
from pacman_tui.strategy.walk.tree import BoardTree

_MOST_LISTED = 6
_MOST_NAMED = 2

_TITLES: dict[Phase, str] = {
    "forming": "The net forms",
    "closing": "The net closes",
    "open": "The net has a gap",
    "pincer": "The pincer",
    "stalled": "The net tears",
    "sealing": "Sealing him in",
    "chasing": "The chase",
    "scatter": "Scatter",
    "fleeing": "Fright",
}
_METHODS = {
    "tree": "They are too few to hold both ends of his corridor and come in.",
    "bags": "No net holds him here, so they make for his exits.",
    "arcade": "Each aims at a target of its own. None guards, so they promise nothing.",
    "chase": "Each takes a shortest way to him. None guards, so they promise nothing.",
    "optimal": "The solved game gives them no forced capture from here.",
}


@dataclass(frozen=True)
class Caption:
    title: str
    what: str
    why: str

    def text(self, ghosts: int, *, why: bool = True) -> Text:
        """What happens, with each ghost's name in its colour, and under it why."""
        numbers = {ghost_name(ghost): ghost for ghost in range(ghosts)}
        names = "|".join(sorted(numbers, key=len, reverse=True))
        parts = re.split(rf"\b({names})\b", self.what)
        what = (
            ghost_label(numbers[part]) if part in numbers else (part, "bright") for part in parts
        )
        return Text.assemble(*what, (f"\n{self.why}" if why and self.why else "", "muted"))


def countdown(
    frame: Frame, settings: Settings, otherwise: str, *, enough: bool
) -> tuple[Text, float | None]:
    """What is proved about the end of the game, and the share of a promised wait that is left.

    A bound is a promise of capture only if nothing else can end the game first. A team that is
    not ``enough`` for the board may still be enough for the part in which it has shut Pac-Man.
    """
    state, left = frame.before, frame.intent.rounds_left
    if frame.is_ending:
        return Text(), None
    if frame.promise and left:
        timed = settings.speed != math.inf and frame.intent.territory is not None
        seconds = math.ceil(left * round_seconds(settings.speed, settings.level)) if timed else 0
        rounds = f"{seconds:,} s" if timed else count(left, "round"), "bold bad"
        in_time = settings.rounds is None or state.round + left <= settings.rounds
        if not enough and frame.intent.territory is not None and not state.energizers:
            return Text.assemble("Shut in: they need ", rounds, " at most"), None
        if state.energizers:
            return Text.assemble("At most ", rounds, " if no energizer"), None
        if settings.goal == "survive" and in_time:
            gap = " ".ljust(len("100 s " if timed else "100 rounds ") - len(rounds[0]))
            return Text.assemble("Caught within ", rounds, gap), left / frame.promise.rounds
        return Text.assemble("They need at most ", rounds), None
    if frame.escapes:
        return Text.assemble("Proved: ", ("he is never caught", "bold good")), None
    return Text(otherwise or "No capture is promised", "muted"), None


class Narrator:
    """Writes a frame's caption, which keeps its words while the ghosts keep their orders."""

    def __init__(
        self,
        engine: Engine,
        labels: Mapping[Tile, str],
        hunter: str = HUNTER,
        *,
        enough: bool = True,
    ) -> None:
        self.enough = enough
        """The team is proved to catch Pac-Man from anywhere."""
        self._flying = engine.settings.rules == "flying"
        self._board = engine.board
        self._tiles = len(engine.board.tiles)
        self._labels = labels
        self._hunter = hunter

    def tell(self, frame: Frame, *, zones: bool = False) -> Caption:
        """With ``zones`` the board shows those of a haven, and the caption says what they are."""
        if frame.is_ending:
            return _ending(frame)
        intent, phase = frame.intent, frame.intent.phase
        if frame.slip:
            what = f"Pac-Man slips out through {self._place(frame.slip)}."
            return Caption("The slip", what, "No ghost was spare to guard it.")
        if zones and phase in ("forming", "chasing"):
            team = count(len(frame.before.ghosts), "ghost")
            what = f"The zones are so well joined that {team} can never take them all from him."
            if not frame.escapes:
                return Caption("The haven", what, "But only if he keeps to the right ones.")
            if frame.restarts and phase == "forming":
                return Caption("A new root", f"They begin again, in vain. {what}", "")
            return Caption("The haven", what, "He always has a free one to run to.")
        if isinstance(intent.tree, BoardTree) and phase in ("forming", "closing", "open"):
            if phase == "forming":
                return self._first_bag(frame)
            return (
                self._open_bag(frame)
                if intent.gap or phase == "open"
                else self._next_bag(frame, intent.tree)
            )
        if phase == "closing" and not self.is_shut_in(frame):
            phase = "forming"
        return Caption(_TITLES[phase], self._what(frame), self._why(frame, phase))

    def tell_cut(self, bag: Sequence[Tile], branches: Branches) -> Text:
        """What ghosts on a bag would do to the board."""
        where = self._places(set(bag)) or count(len(bag), "junction")
        sizes = [
            Text(f" {len(part):,} ", f"bold background on {tone}")
            for tone, part in branches.parts.items()
        ]
        if len(sizes) < 2:
            return Text(f"A bag of {where}. It keeps no two branches apart.", "bright")
        return Text.assemble(
            (f"Ghosts on {where} keep the colours apart: ", "bright"),
            Text(" ").join(sizes),
            " vertices." if self._board.names else " tiles.",
        )

    # The walk, bag by bag

    def _first_bag(self, frame: Frame) -> Caption:
        intent = frame.intent
        orders = zip(intent.targets, intent.roles, strict=True)
        posts = {tile for tile, role in orders if tile and role in ("guard", "walk")}
        goals = self._places(posts) or count(len(posts), "junction")
        what = f"They {'fly to' if self._flying else 'make for'} {goals}."
        if intent.gap:
            what += f" No ghost is left for {self._place(intent.gap)}: the gap."
        if frame.restarts and not self.enough:
            return Caption("A new root", what, "Any bag can be the root, so they begin again.")
        why = f"Ghosts on a bag cut the {'graph' if self._board.names else 'maze'}"
        return Caption("Take a bag", what, f"{why}, and he is in one part.")

    def _next_bag(self, frame: Frame, tree: BoardTree) -> Caption:
        intent, ghosts = frame.intent, frame.before.ghosts
        assert intent.node is not None and intent.territory is not None
        parent = parent_of(tree, intent.node, intent.root)
        behind = () if parent is None else tree.bags[parent]
        posts = {ghosts[ghost] for ghost in _with_role(frame, "guard")}.intersection(behind)
        clauses = self._movers(frame)
        if posts:
            named = self._places(posts) or count(len(posts), "ghost")
            stay = "stays as guard" if len(posts) == 1 else "stay as guards"
            clauses.insert(0, f"{named} {stay}")
        clauses.append(f"{extent(self._board, len(intent.territory))} left")
        return Caption(
            "Next bag, on his side", "; ".join(clauses) + ".", self._why(frame, "closing")
        )

    def _open_bag(self, frame: Frame) -> Caption:
        intent, ghosts = frame.intent, frame.before.ghosts
        gap = self._place(intent.gap) if intent.gap else "a way out"
        if intent.gap in ghosts and (intent.gap_state == "opening" or self._flying):
            title, result = (
                "A gap opens",
                f"{ghost_name(ghosts.index(intent.gap))} must leave {gap}",
            )
        elif (short := len(intent.bag) - len(ghosts)) > 1:
            title, result = "The gap", f"{short} junctions are left open, {gap} among them"
            if not intent.gap:
                result = f"{short} junctions are left open"
        else:
            title, result = "The gap", f"{gap} is left open"
        if len(intent.bag) > len(ghosts):
            needs = f"{len(intent.bag)} ghosts, not {len(ghosts)}"
            what = f"The bag on his side takes {needs}, so {result}."
        else:
            what = f"They have ghosts enough for this bag, but for now {result}."
        if intent.gap_state == "closing":
            return Caption("Last chance", what, "If he stays, they will soon need no gap.")
        return Caption(title, what, "If he stays, the net goes on closing.")

    # Any hunter

    def is_shut_in(self, frame: Frame) -> bool:
        """Whether the guards keep him out of some part of the board besides their own tiles."""
        territory, posts = frame.intent.territory, _with_role(frame, "guard")
        return territory is not None and len(territory) + len(posts) < self._tiles

    def _what(self, frame: Frame) -> str:
        state, intent = frame.before, frame.intent
        if intent.phase == "fleeing":
            afraid, eaten = sum(state.frightened), sum(map(bool, state.away))
            states = (afraid, "frightened"), (eaten, "eaten")
            told = "; ".join(f"{count(many, 'ghost')} {how}" for many, how in states if many)
            return f"{told or 'The net is broken'}."
        if intent.phase == "scatter":
            return "The ghosts make for their corners."
        clauses = self._pincer(frame) if intent.phase == "pincer" else self._orders(frame)
        if not clauses:
            clauses = [f"{count(len(state.ghosts), 'ghost')} on the hunt"]
        if intent.territory is not None and intent.phase != "chasing" and self.is_shut_in(frame):
            tiles = extent(self._board, len(intent.territory))
            clauses.append(f"now he has {tiles}" if intent.gap else f"{tiles} left")
        return "; ".join(clauses) + "."

    def _pincer(self, frame: Frame) -> list[str]:
        if self._flying:
            ends, movers = _with_role(frame, "guard"), _with_role(frame, "walk")
            clauses = [f"{_team(ends)} {_verb('hold', ends)} the corridor"] if ends else []
            if movers:
                clauses.append(f"{_team(movers)} {_verb('land', movers)} inside")
            return clauses
        ends = _with_role(frame, "slide")
        return [f"{_team(ends)} {_verb('close', ends)} in"] if ends else []

    def _orders(self, frame: Frame) -> list[str]:
        clauses = []
        posts = {frame.before.ghosts[ghost] for ghost in _with_role(frame, "guard")}
        if posts:
            named = self._places(posts) or count(len(posts), "ghost")
            clauses.append(f"{named} {_verb('guard', list(posts))}")
        return clauses + self._movers(frame)

    def _movers(self, frame: Frame) -> list[str]:
        clauses = []
        for role in ("slide", "walk") if frame.intent.targets else ():
            movers = _with_role(frame, role)
            if len(movers) == 1:
                clauses.append(self._errand(frame, movers[0]))
            elif movers:
                goals = self._places({t for g in movers if (t := frame.intent.targets[g])})
                verb = "slide to" if role == "slide" else "fly to" if self._flying else "make for"
                team = _team(movers, "guard" if role == "slide" else "ghost")
                clauses.append(f"{team} {verb} {goals}" if goals else f"{team} move in")
        return clauses

    def _errand(self, frame: Frame, ghost: int) -> str:
        name, target = ghost_name(ghost), frame.intent.targets[ghost]
        origin = (frame.origins or frame.before.ghosts)[ghost]
        if target is None or target not in self._labels:
            return f"{name} moves in"
        there = self._labels[target]
        if frame.intent.roles[ghost] == "slide":
            return f"{name} slides to {there}"
        if origin == target:
            return f"{name} is at {there}"
        if origin in self._labels:
            return f"{name} leaves {self._labels[origin]} for {there}"
        return f"{name} {'flies to' if self._flying else 'makes for'} {there}"

    def _why(self, frame: Frame, phase: Phase) -> str:
        intent, team = frame.intent, len(frame.before.ghosts)
        match phase:
            case "forming":
                return "Ghosts on junctions cut the maze into parts, and he can be in only one."
            case "closing" if intent.rounds_left and not self.enough:
                return f"He is shut in a part that {count(team, 'ghost')} can clear."
            case "closing" if "slide" in intent.roles:
                return (
                    "A guard with one corridor into his territory can walk down it and open no gap."
                )
            case "closing":
                return (
                    "Every way out is guarded, so however fast he runs, he stays in his territory."
                )
            case "pincer" if self._flying:
                return "He is shut in one corridor, and each landing cuts it shorter."
            case "pincer":
                return "He is shut in one corridor, and each step makes it shorter."
            case "stalled" | "open":
                gap = self._place(intent.gap) if intent.gap else "a way out"
                if len(intent.bag) <= team:
                    return f"No ghost is spare for the next junction, so {gap} is left open."
                return (
                    f"To go on takes {len(intent.bag)} ghosts, not {team}, so {gap} is left open."
                )
            case "sealing":
                return f"He is in a part that {count(team, 'ghost')} can clear, once it is shut."
            case "scatter":
                return "The arcade's ghosts break off the chase on a timer."
            case "fleeing":
                return "An energizer suspends any promise. The hunt starts again when it wears off."
            case "chasing" if intent.rounds_left is not None:
                return "The game is solved: whatever he does, they have an answer."
            case "chasing":
                about = hunter_class(self._hunter).about if self._hunter else ""
                return _METHODS.get(self._hunter) or about or "Their reasons are not known."

    def _place(self, tile: Tile) -> str:
        return self._labels.get(tile, "the corridor")

    def _places(self, tiles: set[Tile]) -> str:
        """Their labels, or nothing if they are too many or one is not a junction."""
        if len(tiles) > _MOST_LISTED or not tiles <= self._labels.keys():
            return ""
        return listed([self._labels[tile] for tile in sorted(tiles, key=reading_order)]).plain


def _ending(frame: Frame) -> Caption:
    state, promise = frame.before, frame.promise
    rounds = count(state.round, "round")
    if state.outcome == "cleared":
        return Caption("Cleared", f"Pac-Man has eaten every dot in {rounds}.", "")
    if state.outcome == "survived":
        return Caption("Survived", f"Pac-Man has lasted all {rounds}.", "")
    if not frame.is_capture:
        return Caption("The end", f"The recording stops after {rounds}.", "")
    catchers = [
        ghost
        for ghost, tile in enumerate(state.ghosts)
        if tile == state.pacman and state.is_deadly(ghost)
    ]
    why = ""
    if promise:
        since = f"From round {promise.made + 1} they" if promise.made else "They"
        took = state.round - promise.made
        why = f"{since} promised to need at most {count(promise.rounds, 'round')}, and took {took}."
    return Caption("Caught", f"Caught by {_team(catchers)} after {rounds}.", why)


def _with_role(frame: Frame, role: Role) -> list[int]:
    return [ghost for ghost, its in enumerate(frame.intent.roles) if its == role]


def _team(ghosts: Sequence[int], noun: str = "ghost") -> str:
    if len(ghosts) > _MOST_NAMED:
        return count(len(ghosts), noun)
    return listed([ghost_name(ghost) for ghost in ghosts]).plain


def _verb(verb: str, subjects: Sequence[object]) -> str:
    return f"{verb}s" if len(subjects) == 1 else verb
