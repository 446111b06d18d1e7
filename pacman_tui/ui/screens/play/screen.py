"""`play`: a whole game, with levels and high scores, or one countdown to survive."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text, TextType
from textual.binding import Binding, BindingType

from pacman_tui.errors import InputError
from pacman_tui.game.settings import Goal, Settings
from pacman_tui.modes.outlook import show_speed
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.modes.preparation import PreparedBoard, Requirements, next_board
from pacman_tui.modes.request import Request, default_speed
from pacman_tui.plural import count
from pacman_tui.ui.background import Job
from pacman_tui.ui.bases.game import reseeded
from pacman_tui.ui.bases.steering import SteeringScreen
from pacman_tui.ui.widgets.hints import Hint

if TYPE_CHECKING:
    from pacman_tui.storage.scores import Score, ScoreKey

_LIVES = 3
_SPEEDS = (1, 1.5, 2, 3, 4, 6, 8, 12, math.inf)
_HUNTERS = ("bags", "arcade", "chase", "random")
_SCORES_SHOWN = 5


def make_screen(request: Request) -> PlayScreen:
    return PlayScreen(replace(request, pacman=None, rules=None, side=None, options=()))


class PlayScreen(SteeringScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *SteeringScreen.BINDINGS,
        Binding("i", "dash", "Dash (infinite speed), or back to real time"),
        Binding(
            "less_than_sign,comma", "faster(-1)", "A slower or faster Pac-Man", key_display="<"
        ),
        Binding(
            "greater_than_sign,full_stop",
            "faster(1)",
            "A slower or faster Pac-Man",
            key_display=">",
        ),
        Binding("c", "next_hunter", "Change the hunter"),
        Binding("g", "other_goal", "The other goal: clear or survive"),
    ]
    SHORTFALL = 1

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self._hunters = list(dict.fromkeys((*_HUNTERS, self.hunter)))
        self._before_dash: tuple[float | None, Goal | None] = None, None
        self._scores: list[Score] = []
        self._rank: int | None = None
        self._next_board: PreparedBoard | None = None
        self._scout: Job | None = None

    @property
    def hunter(self) -> str:
        return self.request.hunter or "bags"

    @property
    def speed(self) -> float:
        return self.request.speed or default_speed(self.hunter)

    @property
    def goal(self) -> Goal:
        return self.request.goal or ("survive" if self.speed == math.inf else "clear")

    @property
    def needs(self) -> Requirements:
        table_speed = self.speed if self.hunter == "optimal" else None
        return replace(super().needs, haven=self.speed == math.inf, table_speed=table_speed)

    def begin(self) -> None:
        assert self.study is not None
        assert self.chosen is not None
        settings = Settings(self.ghosts, speed=self.speed, goal=self.goal, lives=_LIVES)
        if self.goal == "survive":
            settings = replace(settings, lives=1, rounds=self.study.countdown("walking"))
        self.game = PlaySession(self.study, settings, self.hunter, self.chosen.title, self.haven)
        self._scores, self._rank = self.app.storage.high_scores(self._key(self.game)), None
        self.draw()

    def halt(self) -> None:
        if self._scout is not None:
            self._scout.cancel()
        self._scout = self._next_board = None
        super().halt()

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        game = self.game
        if (
            game
            and not self._scout
            and game.settings.goal == "clear"
            and 2 * len(game.state.dots) < game.dots
        ):
            self._scout_ahead(game)

    def phase_changed(self, game: PlaySession) -> None:
        self._next_level()

    def _scout_ahead(self, game: PlaySession) -> None:
        """Have the next level's board ready by the time it is wanted. A named board stays."""
        spec, needs = self.request.spec, replace(self.needs, ghosts=self.ghosts)
        assert self.chosen is not None
        again = PreparedBoard(replace(self.chosen, title=game.title), game.study, final=True)

        def found(findings: PreparedBoard) -> None:
            self._next_board = findings
            self._next_level()

        def failed(error: InputError) -> None:
            found(again)

        if spec.seed is None:
            self._scout = Job()
            found(again)
        else:
            spec = reseeded(spec, spec.seed + game.settings.level)
            self._scout = self.work(next_board, spec, needs, on_result=found, on_error=failed)

    def _next_level(self) -> None:
        game, ahead = self.game, self._next_board
        if game and game.phase == "between" and ahead and ahead.study and self._scout:
            self._scout.cancel()
            self._scout = self._next_board = None
            game.next_level(ahead.study, ahead.chosen.title)
            self.wake()
            if not self.is_active:
                self.interrupt()
            self.draw()

    def record(self, game: PlaySession) -> None:
        from pacman_tui.storage.scores import Score

        super().record(game)
        state, storage = game.state, self.app.storage
        if state.score:
            self._rank = storage.add_score(
                self._key(game), Score(state.score, game.settings.level, state.round)
            )
            self._scores = storage.high_scores(self._key(game))

    def _key(self, game: PlaySession) -> ScoreKey:
        from pacman_tui.storage.scores import ScoreKey

        return ScoreKey.of(game.first_board, game.hunter, game.settings)

    def heading(self) -> tuple[str, str]:
        title = self.game.title if self.game else self.chosen.title if self.chosen else ""
        about = f"{title} · {self.hunter} · speed {show_speed(self.speed)}" if title else ""
        return "DASH" if self.speed == math.inf else "PLAY", about

    def tally(self, game: PlaySession | None) -> TextType:
        if game is None:
            return ""
        state = game.state
        best = max(state.score, self._scores[0].points if self._scores else 0)
        tally = Text.assemble(
            ("Score ", "muted"), (f"{state.score:,}", "bold bright"), (f"  Best {best:,}", "muted")
        )
        if game.settings.goal == "clear":
            tally += Text.assemble(
                (f"  Level {game.settings.level} ", "muted"),
                (("●" * state.lives).ljust(_LIVES, "·"), "pacman"),
            )
        return tally

    def draw(self) -> None:
        super().draw()
        game, table = self.game, self.panel.table
        table.display = bool(
            game
            and self._scores
            and (game.phase in ("waiting", "over") or not self.panel.tree.display)
        )
        if table.display:
            table.show(_table(self._scores, self._rank), "High scores")

    def ending(self, game: PlaySession) -> TextType:
        state = game.state
        best = Text(" A new high score!" if self._rank == 1 else "", "bold good")
        if state.outcome == "survived":
            lasted = Text(f"You lasted all {count(state.round, 'round')}.", "bold good")
            return Text.assemble(lasted, best, " Enter plays again; + adds a ghost.")
        if game.settings.goal == "clear":
            result = f"{state.score:,} points."
        else:
            result = f"Caught in round {state.round:,} of {game.settings.rounds:,}."
        return Text.assemble(
            (result, "bold"), best, " Enter plays again; v shows where it went wrong."
        )

    def hints(self) -> list[Hint]:
        return [
            Hint("i", "real time" if self.speed == math.inf else "dash", "dash"),
            Hint("+ -", "ghosts", "more_ghosts(1)"),
            Hint("n", "new board", "new_seed"),
            Hint("c", "hunter", "next_hunter"),
            Hint("< >", "speed", "faster(1)"),
            Hint("o", "overlay", "overlay"),
            Hint("e", "seed", "enter_seed"),
            Hint("Esc", "title", "back"),
        ]

    def action_go_on(self) -> None:
        if self.game is not None and self.game.phase == "over":
            self.change()
        else:
            super().action_go_on()

    def action_dash(self) -> None:
        if self.speed == math.inf:
            self.change(speed=self._before_dash[0], goal=self._before_dash[1])
        else:
            self._before_dash = self.request.speed, self.request.goal
            self.change(speed=math.inf, goal=None)

    def action_faster(self, step: int) -> None:
        beyond = [speed for speed in _SPEEDS[::step] if (speed - self.speed) * step > 0]
        if beyond and beyond[0] == math.inf:
            self.action_dash()
        elif beyond:
            self.change(speed=beyond[0])

    def action_next_hunter(self) -> None:
        hunter = self._hunters[(self._hunters.index(self.hunter) + 1) % len(self._hunters)]
        self.change(hunter=None if hunter == "bags" else hunter)

    def action_other_goal(self) -> None:
        self.change(goal="clear" if self.goal == "survive" else "survive")


def _table(scores: list[Score], rank: int | None) -> Text:
    """The best few, and the one just made wherever it came."""
    lines = Text()
    for place, score in enumerate(scores, 1):
        if place <= _SCORES_SHOWN or place == rank:
            mine = place == rank
            text = f"{'►' if mine else ' '}{place:>2} {score.points:>9,}"
            text += f"  level {score.level:<2} {score.date}"
            lines.append(Text("\n" * bool(lines) + text, "bold pacman" if mine else "muted"))
    return lines
