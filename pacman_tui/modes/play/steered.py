"""What the modes share in which a person steers Pac-Man: play, campaign, daily and ladder.

Whatever needs a game is imported where it is used, as the first frame has none.
The ghosts' plan is a walk through a tree of bags (sets of junctions) that fences Pac-Man in. The
gap is an exit that they leave unguarded. Dash is play at infinite speed.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes import outlook
from pacman_tui.modes.board_mode import BoardMode
from pacman_tui.modes.keys import STEERING, Key, toggle
from pacman_tui.modes.mode import Host, Loader
from pacman_tui.modes.options import BoardOptions, ReviewOptions
from pacman_tui.modes.page import Odds, Page, Section, Space, Window, Words
from pacman_tui.modes.play.saving import ReplaySaver

if TYPE_CHECKING:
    from pacman_tui.matches.standing import Standing
    from pacman_tui.modes.play.dash import Dash
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.modes.preparation import PreparedBoard
    from pacman_tui.modes.scene import Scene
    from pacman_tui.sound import Cue
    from pacman_tui.strategy.facts import BoardFacts


_CAPTION_ROWS = 3


def score_line(game: PlaySession, lives: int, level: str = "") -> Text:
    """The score, the best so far and, out of the ``lives`` that it began with, those left."""
    state = game.state
    line = Text.assemble(
        ("Score ", "muted"),
        (f"{state.score:,}", "bold bright"),
        (f"  Best {max(state.score, game.record):,}", "muted"),
    )
    if game.settings.goal == "clear":
        line.append(f" {level} ", "muted").append(("●" * state.lives).ljust(lives, "·"), "pacman")
    return line


class SteeredMode(BoardMode):
    """Runs one `PlaySession` at a time. A subclass starts it in `begin`, and gives it words."""

    def __init__(self, options: BoardOptions, host: Host) -> None:
        super().__init__(options, host)
        self.game: PlaySession | None = None
        self.paused = self.hinting = False
        self.shows_plan = True
        self._saver: ReplaySaver | None = None
        self._warned_in = -1
        """The half second of the game in which the gap's warning last sounded."""
        self._reach = Loader(host, self._receive_reach)
        self._reach_of: Standing | None = None

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """The left of the top line: the mode, and a few words about the game."""

    @abstractmethod
    def tally(self, game: PlaySession) -> TextType:
        """The text at the right end of the top line, such as the score."""

    @abstractmethod
    def table(self) -> Words | None:
        """The panel's scores or progress, shown when the tree of bags is not."""

    @abstractmethod
    def ending(self, game: PlaySession) -> TextType:
        """What the panel says once the game is over."""

    def opening(self, game: PlaySession) -> TextType:
        """What the panel says before the first key."""
        from pacman_tui.modes.play import captions

        return captions.opening(game)

    def goal(self, game: PlaySession) -> TextType:
        """What the player has to do, and how much of it is done."""
        from pacman_tui.modes.play import captions

        return captions.goal(game)

    def banner(self, game: PlaySession) -> tuple[str, str]:
        """The banner across the board, such as "PAUSED", and the name of its colour."""
        if self.paused:
            return "PAUSED", "text"
        if game.phase in ("waiting", "ready"):
            return "READY!", "pacman"
        if game.phase != "over":
            return "", "text"
        if game.state.outcome == "survived":
            return "SURVIVED!", "good"
        if game.state.outcome == "cleared":
            return "CLEARED!", "good"
        return "GAME OVER" if game.settings.goal == "clear" else "CAUGHT", "bad"

    def phase_changed(self, game: PlaySession) -> None:
        """The game has entered another phase."""

    def store(self, game: PlaySession) -> None:
        """Keep what should outlast a game. It is called once, however the game ends."""
        self.host.storage.keep_last_game(game.recording(self.command))

    def leave(self) -> None:
        """What Escape does, once no game is running."""
        self.host.leave()

    @property
    def command(self) -> str:
        return self.options.command()

    @property
    def over(self) -> bool:
        return self.game is not None and self.game.phase == "over"

    @property
    def running(self) -> bool:
        return self.at_stake and not self.paused

    # The game's course.

    def start(self) -> None:
        """Begin loading the board, and meanwhile import the modules that a game needs."""
        super().start()
        needed = "pacman_tui.modes.play.picture", "pacman_tui.storage.store", "pacman_tui.sound"
        self.host.later(lambda: [import_module(name) for name in needed])

    def halt(self) -> None:
        if self.game is not None and self.at_stake:
            self.store(self.game)
        self._reach.cancel()
        self.game, self.paused, self._saver = None, False, None
        super().halt()

    @property
    def at_stake(self) -> bool:
        return self.game.phase not in ("waiting", "over") if self.game else super().at_stake

    def improve(self, board: PreparedBoard, facts: BoardFacts) -> None:
        game = self.game
        if game is None or game.settings.level > 1 or game.facts.analysis == facts.analysis:
            return
        if game.phase == "waiting" and not self.solving:
            self.change()
        elif game.facts.analysis.walking != facts.analysis.walking:
            game.improve(facts, board.haven)

    @property
    def moving(self) -> bool:
        return self.game.moving and not self.paused if self.game else super().moving

    @property
    def real_time(self) -> bool:
        return self.game is not None and self.game.dash is None

    def interrupt(self) -> None:
        self.paused |= self.moving

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.game is not None:
            phase = self.game.phase
            self.game.advance(seconds)
            self._find_reach(self.game)
            self._after(self.game, phase)

    def _find_reach(self, game: PlaySession) -> None:
        """If the game is scored by the share of reachable dots eaten, start finding those dots."""
        if self._reach_of is not game.standing and game.standing.for_medals:
            from pacman_tui.matches.standing import dots_in_reach

            self._reach_of = game.standing
            self._reach.run(dots_in_reach, game.facts, game.settings, game.match.start)

    def _receive_reach(self, dots: frozenset[Tile]) -> None:
        assert self._reach_of is not None
        self._reach_of.in_reach = dots

    def _after(self, game: PlaySession, phase: str) -> None:
        """If the game has left this phase, tell the subclass. A game that is over is stored."""
        if game.phase != phase:
            if game.phase == "over":
                self.store(game)
            self.phase_changed(game)

    # What is shown.

    def scenes(self) -> Sequence[Scene]:
        if (game := self.game) is None:
            return super().scenes()
        from pacman_tui.modes.play.picture import picture

        if game.dash is not None:
            game.dash.hinting = self.hinting
        scene = picture(game, self.shows_plan, self.hinting)
        banner, tone = self.banner(game)
        return [replace(scene, banner=banner, banner_tone=tone) if banner else scene]

    def take_cue(self) -> Cue | None:
        """The sounds to play. The siren and the gap's warning sound only if the plan is shown."""
        if (game := self.game) is None:
            return None
        from pacman_tui.sound import Cue

        effects: list[str] = [event.kind for event in game.take_events()]
        inside = game.intent.territory
        if not (inside and self.shows_plan and self.moving and game.phase == "playing"):
            return Cue(effects)
        if game.gap_is_closing and self._warned_in != int(2 * game.clock):
            self._warned_in = int(2 * game.clock)
            effects.append("gap closing")
        return Cue(effects, len(inside) / len(game.facts.board.tiles))

    @property
    def page_version(self) -> object:
        if (game := self.game) is None:
            return super().page_version
        state, dash, gap = game.state, game.dash, game.gap and game.gap_is_closing
        news = state.round, state.score, state.lives, game.news, game.phase, gap
        return news, dash and (state, dash.held_up, dash.running)

    def page(self, window: Window) -> Page:
        game, (name, about) = self.game, self.heading()
        heading = Text.assemble((f"{name}  ", "bold pacman"), (about, "muted"))
        status: TextType = self.status or Text("Paused" * self.paused, "muted")
        command = Text("" if self.running else self.command, "muted")
        if status and len(status) + len(command) + 4 > window.width:
            command = Text()
        if game is None:
            return Page(heading, "", [Odds(self.needs.ghosts or 0, None)], status, command)
        caption = self._caption(game)
        if not window.has_panel:
            return Page(heading, self.tally(game), status=caption)
        return Page(heading, self.tally(game), self._panel(game, caption, window), status, command)

    def _panel(self, game: PlaySession, caption: TextType, window: Window) -> list[Section]:
        """The side panel's sections. During play it has few words, to leave room for the tree."""
        from pacman_tui.modes.play.picture import tree_of_bags
        from pacman_tui.strategy.haven.haven import haven_reason

        tree = self.shows_plan and game.walks_tree and not self.over
        odds = outlook.odds(game.facts, game.settings, game.hunter, brief=tree and self.running)
        if odds.verdict and game.dash and game.facts.escapes(game.settings):
            odds = replace(odds, note=haven_reason(game.settings.ghosts))
        blank = Space() if window.roomy else Words("", rows=1)
        rows = _CAPTION_ROWS if tree and game.phase != "waiting" else None
        panel: list[Section] = [
            odds,
            blank,
            Words(self.goal(game), "Goal"),
            blank,
            Words(caption, rows=rows),
        ]
        if tree:
            return [*panel, tree_of_bags(game)]
        table = (self._saver and self._saver.words) or self.table()
        return [*panel, blank, table] if table else panel

    def _caption(self, game: PlaySession) -> TextType:
        from pacman_tui.modes.play import captions

        if game.phase == "over":
            return self.ending(game)
        if self.paused:
            return "Steer, or press p, to go on. Esc leaves this game."
        if game.phase == "waiting" and not self.hinting:
            return self.opening(game)
        if game.phase in ("waiting", "playing"):
            return captions.commentary(game, self.shows_plan)
        return captions.interlude(game)

    # Keys.

    def steering_keys(self, onward: str = "again") -> list[Key]:
        """The keys of any steered game. ``onward`` is what Enter does once it is over."""
        game, sound = self.game, Key("m", self.host.switch_sound, "Turn the sound off or on")
        review = Key("v", self._review, "After a capture: where did I go wrong?")
        if game is None or not self.over:
            return [*self._moving_keys(game.dash if game else None), review, sound]
        return [
            Key("Enter", self.go_on, "Go on", onward),
            review.labelled("review" * bool(game.deaths)),
            Key("f", self._save_replay, "Save the replay in a file, for a friend", "save replay"),
            sound,
        ]

    def _moving_keys(self, dash: Dash | None) -> list[Key]:
        if dash is None:
            return [
                Key(STEERING, self._steer, "Steer. A turn waits for its corner", "steer"),
                Key("Space", self._rest, "Stop"),
                Key("p", toggle(self, "paused"), "Pause, or go on", "pause"),
                Key("t", self._toggle_hint, "Show a way through the net", "hint"),
                Key("Enter", self.go_on, "Skip the rewind after a capture"),
            ]
        return [
            Key(STEERING, self._steer, "Run to the next junction or bend", "run"),
            Key(
                "Shift+arrows",
                partial(self._steer, one_step=True),
                "Take one step (also Ctrl+wasd)",
            ),
            Key("Space", self._rest, "Hold it to let the ghosts step", "wait"),
            Key("t", self._toggle_hint, "Mark the tiles that are proved safe", "hint"),
            Key("Enter", self.go_on, "With those marked, run to one"),
            Key("p", toggle(self, "paused"), "Pause, or go on"),
        ]

    def overlay_key(self) -> Key:
        return Key("o", toggle(self, "shows_plan"), "Show or hide the ghosts' plan")

    def escape_key(self) -> Key:
        return self.back_key(self._back)

    def _controlled(self) -> PlaySession | None:
        """The game, if keys steer Pac-Man now. Calling this also ends a pause."""
        if self.game is None or self.over:
            return None
        self.paused = False
        return self.game if self.game.take_keys() else None

    def _steer(self, direction: Direction, one_step: bool = False) -> None:
        if game := self._controlled():
            move = game.dash.nudge if one_step and game.dash else game.motion.steer
            move(direction, self.host.now())
            self.advance(0)

    def _rest(self) -> None:
        if game := self._controlled():
            game.motion.rest(self.host.now())
            self.advance(0)

    def click(self, tile: Tile) -> None:
        super().click(tile)
        if self.game and self.game.dash and (game := self._controlled()) and game.dash:
            game.dash.run_to(tile)
            self.advance(0)

    def go_on(self) -> None:
        """Act on Enter: play again, stop showing a missed escape, or dash to a safe tile."""
        if self.over:
            self.change()
        elif self.game is not None and self.game.phase == "missed":
            self.paused = False
            self.game.skip()
            self._after(self.game, "missed")
        elif game := self._controlled():
            if game.dash is not None and self.hinting and (tile := game.dash.best_safe_tile()):
                game.dash.run_to(tile)
            self.advance(0)

    def _toggle_hint(self) -> None:
        from pacman_tui.modes.play import captions

        game = self.game
        if game and game.dash is None and not game.walks_tree:
            self.host.notice("There is a hint only against ghosts that close in bag by bag.")
            return
        self.hinting = not self.hinting
        if self.hinting and game and game.dash and game.dash.haven is None:
            self.host.notice(captions.no_haven(game))

    def _review(self) -> None:
        game = self.game
        if game is None or not game.deaths:
            self.host.notice("There is no capture to look back on.")
        else:
            self.host.visit(ReviewOptions(game.recording(self.command), game.facts))

    def _save_replay(self) -> None:
        assert self.game is not None
        self._saver = ReplaySaver(self.host, self.game.recording(self.command))

    def _back(self) -> None:
        """Act on Esc: pause a running game, or else leave.

        It does not leave at once, as a slow link can make an arrow key arrive as Esc.
        """
        if self.at_stake and not self.paused:
            self.paused = True
        else:
            self.leave()
