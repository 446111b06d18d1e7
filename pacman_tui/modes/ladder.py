"""The ladder: a series of games, called rungs, against more and more ghosts.

The ghosts form a net round Pac-Man. Too few leave a gap to escape by, but at the top they leave
none. The rungs are either `SIX_RUNGS`, or one for each size of team on a board the user chose.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from rich.text import Text, TextType

from pacman_tui.maze.board import Board
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.defaults import HUNTER, Setup
from pacman_tui.modes.keys import Key, cycled
from pacman_tui.modes.mode import Host
from pacman_tui.modes.options import LadderOptions, ReviewOptions, Rungs
from pacman_tui.modes.page import Page, Window, Words
from pacman_tui.modes.play.steered import SteeredMode
from pacman_tui.modes.preparation import PreparedBoard, Requirements
from pacman_tui.plural import count

if TYPE_CHECKING:
    from pacman_tui.matches.recording import Recording
    from pacman_tui.modes.duel import OneDuel
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.storage.scores import ScoreKey
    from pacman_tui.strategy.facts import BoardFacts
    from pacman_tui.strategy.haven.haven import Haven

_RUNGS_SHOWN = 6
_KINDS: dict[Rungs, str] = {"dash": "dash", "duel": "duels", "realtime": "real time"}
_TASKS = {
    "nets": "Slip out of {} nets",
    "dots": "Eat {} dots",
    "rounds": "Last {} rounds",
    "countdown": "Last until the countdown ends",
}


@dataclass(frozen=True)
class Rung:
    """One game of the ladder, with one life and no energizers, and the goal that passes it."""

    spec: BoardSpec
    setup: Setup
    enough: bool
    """Whether the ghosts are enough to leave no gap, so that they always catch Pac-Man."""
    stored_as: tuple[Board | str, str]
    """The key under which a pass is stored: the board (or a name for it) and the kind of rung."""
    goal: Literal["nets", "dots", "rounds", "countdown"] = "countdown"
    target: int = 1

    @property
    def ghosts(self) -> int:
        assert self.setup.ghosts is not None
        return self.setup.ghosts

    @property
    def passable(self) -> bool:
        """Whether a pass is possible. Enough ghosts catch Pac-Man before any countdown ends."""
        return not (self.enough and self.goal == "countdown")

    @property
    def task(self) -> str:
        return _TASKS[self.goal].format(self.target)

    def session(self, facts: BoardFacts, title: str, haven: Haven | None) -> PlaySession:
        from pacman_tui.modes.play.session import PlaySession

        if self.goal in ("nets", "rounds"):
            facts = facts.with_only(dots=frozenset())
        # A countdown is measured against the plain walk, and not against livelier ghosts.
        settings = replace(self.setup.settings(facts), net_rules=self.goal != "countdown")
        game = PlaySession(facts, settings, HUNTER, title, haven, endless=False)
        game.shows_points = False
        return game

    def progress(self, game: PlaySession) -> int:
        """How much of the `target` a game has reached."""
        return {
            "nets": len(game.match.escapes),
            "dots": game.standing.dots_eaten,
            "rounds": game.state.round - game.state.caught,
            "countdown": int(game.state.outcome == "survived"),
        }[self.goal]

    def is_passed(self, game: PlaySession) -> bool:
        return self.progress(game) >= self.target


def _pair(
    spec: BoardSpec, threshold: int, speed: float, goal: Literal["dots", "rounds"], target: int
) -> tuple[Rung, Rung]:
    """Two rungs on one board: against one ghost too few, then against ``threshold``, just enough.

    ``goal`` and ``target`` say what passes the second, such as a number of rounds to last. The
    tests prove that at this speed Pac-Man escapes the smaller team forever, from his start.
    """
    name = f"threshold {threshold}"
    return (
        Rung(spec, Setup(threshold - 1, speed=speed), False, (name, "nets"), "nets", 3),
        Rung(spec, Setup(threshold, speed=speed), True, (name, goal), goal, target),
    )


SIX_RUNGS = (
    *_pair(BoardSpec(seed=9, size=(6, 6), threshold=3), 3, 3, "dots", 22),
    *_pair(BoardSpec(seed=6, size=(6, 6), threshold=4), 4, 4, "dots", 24),
    *_pair(BoardSpec(maze="classic-small"), 5, math.inf, "rounds", 90),
)


class LadderMode(SteeredMode):
    """Plays one rung at a time. A rung that is played turn by turn is handed to a `OneDuel`."""

    options: LadderOptions

    def __init__(self, options: LadderOptions, host: Host) -> None:
        super().__init__(options, host)
        self.on_one_board = self.remembered = options.on_one_board
        self.rungs: Sequence[Rung] = () if self.on_one_board else SIX_RUNGS
        self.passed = self._stored_passes()
        self.number = options.start or self._next_to_pass()
        self.duel: OneDuel | None = None
        self._best = self._earlier_best = 0
        """The record on a rung that counts rounds lasted: under today's and older rules."""
        if not self.on_one_board:
            self.options = LadderOptions(self.rung.spec)

    @property
    def rung(self) -> Rung:
        """The present rung, or the top one if new analysis has shortened the ladder below it."""
        return self.rungs[min(self.number, len(self.rungs)) - 1]

    @property
    def needs(self) -> Requirements:
        if self.on_one_board:
            return replace(self.setup, ghosts=self.number).needs
        return self.rung.setup.needs

    @property
    def command(self) -> str:
        return (self.options if self.on_one_board else LadderOptions(start=self.number)).command()

    # The climb.

    def begin(self, board: PreparedBoard, facts: BoardFacts) -> None:
        if self.on_one_board:
            same = bool(self.rungs) and self.rung.stored_as == (facts.board, self.setup.rungs)
            self._build_rungs(facts)
            number = min(self.number, len(self.rungs)) if same else self._next_to_pass()
            if number != self.number:
                self.host.later(lambda: self._go_to(number))
                return
        if self.setup.rungs == "duel":
            from pacman_tui.modes.duel import Duel, OneDuel

            duel = Duel(facts, self.rung.ghosts, "pacman")
            self.duel = OneDuel(self.options, self.host, duel, board.chosen.title, self._duel_ended)
            self.parts = [self.duel]
        else:
            self.game = self.rung.session(facts, board.chosen.title, board.haven)
            self._read_best(self.game)

    def improve(self, board: PreparedBoard, facts: BoardFacts) -> None:
        if self.on_one_board:
            self._build_rungs(facts)
        super().improve(board, facts)

    def _build_rungs(self, facts: BoardFacts) -> None:
        top, stored_as = facts.threshold(self.setup.rules).upper, (facts.board, self.setup.rungs)
        self.rungs = [
            Rung(self.options.spec, replace(self.setup, ghosts=ghosts), ghosts == top, stored_as)
            for ghosts in range(1, top + 1)
        ]
        self.passed = self._stored_passes()

    def _stored_passes(self) -> set[int]:
        """The numbers of the rungs that have been passed."""
        most = {
            key: self.host.storage.rungs_passed(*key) for key in {r.stored_as for r in self.rungs}
        }
        return {n for n, rung in enumerate(self.rungs, 1) if most[rung.stored_as] >= rung.ghosts}

    def _next_to_pass(self) -> int:
        """The number of the rung after the highest passed, or 1 if the top one has been passed."""
        highest = max(self.passed, default=0)
        return highest + 1 if highest < len(self.rungs) else 1

    def _go_to(self, number: int) -> None:
        if 1 <= number <= len(self.rungs):
            self.halt()
            self.number = number
            self.change(spec=self.options.spec if self.on_one_board else self.rung.spec)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if (game := self.game) and self.rung.goal == "nets" and self.rung.is_passed(game):
            game.win()

    def phase_changed(self, game: PlaySession) -> None:
        if game.phase == "over":
            self._show_the_net(game.recording(self.command), game.facts)

    def _duel_ended(self, _: object) -> None:
        assert self.duel is not None
        duel, recording = self.duel.duel, self.duel.recording
        self._show_the_net(recording, duel.facts)
        self._go_to(min(self.number + duel.survived, len(self.rungs)))

    def _show_the_net(self, recording: Recording, facts: BoardFacts) -> None:
        """On a rung that nobody can pass, replay the net that made the capture."""
        if not self.rung.passable:
            self.host.visit(ReviewOptions(recording, facts, net=True))

    @property
    def _climbs_on(self) -> bool:
        game = self.game
        return game is not None and self.rung.is_passed(game) and self.number < len(self.rungs)

    def go_on(self) -> None:
        if self.over and self._climbs_on:
            self._go_to(self.number + 1)
        else:
            super().go_on()

    # What is kept.

    def halt(self) -> None:
        if self.duel is not None:
            self.duel.close()
            if self.duel.duel.survived:
                self._store_pass()
        self.duel = None
        super().halt()

    def store(self, game: PlaySession) -> None:
        from pacman_tui.storage.scores import Score

        super().store(game)
        if self.rung.is_passed(game):
            self._store_pass()
        if self.rung.goal == "rounds" and (rounds := self.rung.progress(game)):
            self.host.storage.add_score(_table_of(game), Score(rounds, rounds=rounds))
            self._read_best(game)

    def _store_pass(self) -> None:
        self.host.storage.pass_rung(*self.rung.stored_as, self.rung.ghosts)
        self.passed = self._stored_passes()

    def _read_best(self, game: PlaySession) -> None:
        scores, earlier = self.host.storage.score_tables(_table_of(game))
        self._best = max((score.points for score in scores), default=0)
        self._earlier_best = max((score.points for score in earlier), default=0)

    # Words.

    def heading(self) -> tuple[str, str]:
        about = f"Rung {self.number} of {max(len(self.rungs), self.number)}" if self.rungs else ""
        if self.on_one_board and self.board and about:
            about += f" · {self.board.chosen.title} · {_KINDS[self.setup.rungs]}"
        return "LADDER", about

    def tally(self, game: PlaySession) -> TextType:
        if self.rung.goal != "rounds":
            return ""
        bests = [f"Best {count(self._best, 'round')}"] * bool(self._best)
        bests += [f"{self._earlier_best} under the earlier rules"] * bool(self._earlier_best)
        return Text(" · ".join(bests), "muted")

    def opening(self, game: PlaySession) -> TextType:
        if self.rung.goal == "nets" and game.dash is None:
            return "When the green gap opens, run out through it. An arrow starts."
        if not self.rung.enough:
            return super().opening(game)
        advice = "Each time they cut the board, choose your side well."
        advice += " They step only while you hold Space." * bool(game.dash)
        return Text.assemble(("One more ghost shuts the gap. ", "bold bad"), advice)

    def goal(self, game: PlaySession) -> TextType:
        rung = self.rung
        if rung.goal == "countdown":
            return super().goal(game)
        from pacman_tui.modes.play.captions import task_line

        if rung.is_passed(game):
            return task_line(f"{rung.task}.", done=True)
        left = f": {rung.target - done} to go" if (done := rung.progress(game)) else ""
        return task_line(f"{rung.task}{left}.", done=False)

    def banner(self, game: PlaySession) -> tuple[str, str]:
        if self.over and self.rung.is_passed(game):
            return "PASSED!", "good"
        return super().banner(game)

    def ending(self, game: PlaySession) -> TextType:
        if not self.rung.passable:
            return "Nobody can pass this rung. Press n for a new board."
        if not self.rung.is_passed(game):
            return "You were caught too soon."
        onward = "Enter climbs on." if self._climbs_on else "This is the top rung."
        return Text.assemble(("You passed! ", "bold good"), onward)

    def table(self) -> Words:
        """The panel's picture of the ladder: the rungs near the present one, from the top down."""
        first = max(min(self.number - _RUNGS_SHOWN // 2, len(self.rungs) - _RUNGS_SHOWN + 1), 1)
        shown = range(first, min(first + _RUNGS_SHOWN, len(self.rungs) + 1))
        lines = [self._rung_line(number) for number in reversed(shown)]
        if self.rung.goal == "nets" and self.rung.setup.speed < math.inf:
            proved = f"At this speed a perfect Pac-Man escapes any {self.rung.ghosts} ghosts here"
            lines.insert(0, Text(f"{proved} forever."))
        return Words(Text("\n").join(lines), "Ladder")

    def _rung_line(self, number: int) -> Text:
        rung, here = self.rungs[number - 1], number == self.number
        return Text.assemble(
            ("├─●─┤", "pacman") if here else ("├───┤", "wall"),
            (f" {count(rung.ghosts, 'ghost'):<10}", "bold bright" if here else "muted"),
            ("no gap  " * rung.enough, "bad"),
            ("passed" * (number in self.passed), "good"),
        )

    def keys(self) -> list[Key]:
        step = "Up or down a rung"
        rung = Key("+ -", lambda by: self._go_to(self.number + by), step, "rung", ends_game=True)
        keys = [rung, self.restart_key()]
        if self.on_one_board:
            kinds = "Climb in dash, in duels or in real time"
            keys = [rung, Key("i", self._next_kind, kinds, ends_game=True), *self.board_keys()]
        if self.duel is None:
            steering = self.steering_keys("next rung" if self._climbs_on else "again")
            return [*steering, *keys, self.overlay_key(), self.escape_key()]
        keys.append(replace(self.back_key(self.leave), ends_game=True))
        duel_keys = filter(lambda key: key.names != "i", self.duel.keys())
        return [*duel_keys, *(key.labelled(key.label * self.duel.over) for key in keys)]

    def _next_kind(self) -> None:
        self.change(rungs=cycled(list(_KINDS), self.setup.rungs))

    def page(self, window: Window) -> Page:
        """The rung's page. A turn-by-turn rung shows its duel's page, with the ladder's heading."""
        page = super().page(window)
        return replace(self.duel.page(window), heading=page.heading) if self.duel else page


def _table_of(game: PlaySession) -> ScoreKey:
    """The key under which high scores are stored for the rung whose goal is to last some rounds."""
    from pacman_tui.storage.scores import ScoreKey

    return replace(ScoreKey.of(game.facts.board, HUNTER, game.settings), board="ladder")


make_mode = LadderMode
