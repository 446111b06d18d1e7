"""What the modes share in which a person steers Pac-Man: play, campaign, daily and ladder.

Whatever needs a game is imported where it is used, as the first frame has none.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text, TextType

from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes import outlook
from pacman_tui.modes.board_mode import BoardMode
from pacman_tui.modes.keys import STEERING, Key
from pacman_tui.modes.mode import Host
from pacman_tui.modes.options import BoardOptions, ReviewOptions
from pacman_tui.modes.page import Bags, Legend, Odds, Page, Section, Window, Words

if TYPE_CHECKING:
    from pacman_tui.modes.play.hint import Hint
    from pacman_tui.modes.play.session import PlaySession
    from pacman_tui.modes.preparation import PreparedBoard
    from pacman_tui.modes.scene import Scene
    from pacman_tui.strategy.facts import BoardFacts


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


def _walks_tree(game: PlaySession) -> bool:
    return game.match.hunter is not None and game.match.hunter.walks_tree


class SteeredMode(BoardMode):
    """Runs one `PlaySession` at a time. A subclass starts it in `begin`, and gives it words."""

    def __init__(self, options: BoardOptions, host: Host) -> None:
        super().__init__(options, host)
        self.game: PlaySession | None = None
        self.paused = self.hinting = False
        self.shows_plan = True
        self._hint: Hint | None = None
        self._stored = False

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """The left of the top line: the mode, and a few words about the game."""

    @abstractmethod
    def tally(self, game: PlaySession) -> TextType:
        """The right of the top line."""

    @abstractmethod
    def table(self) -> Words | None:
        """The scores or the progress, shown when the tree is not."""

    @abstractmethod
    def ending(self, game: PlaySession) -> TextType:
        """What the panel says once the game is over."""

    def opening(self, game: PlaySession) -> TextType:
        """What the panel says before the first key."""
        from pacman_tui.modes.play import captions

        return captions.opening(game)

    def progress(self, game: PlaySession) -> TextType:
        """The status line while the game runs."""
        from pacman_tui.modes.play import captions

        return captions.progress(game)

    def banner(self, game: PlaySession) -> tuple[str, str]:
        """The words across the board, and their tone."""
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
        self.host.leave()

    @property
    def command(self) -> str:
        return self.options.command()

    @property
    def over(self) -> bool:
        return self.game is not None and self.game.phase == "over"

    # The game's course.

    def halt(self) -> None:
        if self.game is not None and self.game.phase != "waiting":
            self._store_once(self.game)
        self.game, self.paused, self._stored = None, False, False

    def close(self) -> None:
        self.halt()

    @property
    def at_stake(self) -> bool:
        return self.game is not None and self.game.phase not in ("waiting", "over")

    def improve(self, board: PreparedBoard, facts: BoardFacts) -> None:
        game = self.game
        if game is None or game.settings.level > 1:
            return
        if game.facts.analysis == facts.analysis:
            game.facts = facts  # it may know of an escape, and changes no play
        elif game.phase == "waiting" and not self.solving:
            self.change()
        elif game.facts.analysis.walking != facts.analysis.walking:
            game.improve(facts, board.haven)

    @property
    def moving(self) -> bool:
        return self.game is not None and self.game.moving and not self.paused

    @property
    def real_time(self) -> bool:
        return self.game is not None and self.game.dash is None

    def interrupt(self) -> None:
        self.paused |= self.moving

    def advance(self, seconds: float) -> None:
        if self.game is not None:
            phase = self.game.phase
            self.game.advance(seconds)
            self._after(self.game, phase)

    def _after(self, game: PlaySession, phase: str) -> None:
        """Deal with whatever phase the game has come to from this one."""
        if game.phase != phase:
            if game.phase == "over":
                self._store_once(game)
            self.phase_changed(game)

    def _store_once(self, game: PlaySession) -> None:
        if not self._stored:
            self._stored = True
            self.store(game)

    # What is shown.

    def scenes(self) -> Sequence[Scene]:
        if (game := self.game) is not None:
            from pacman_tui.modes.play.picture import picture

            if game.dash is not None:
                game.dash.hinting = self.hinting
            (banner, tone), hint = self.banner(game), self._hinted(game)
            return [
                picture(game, strategy=self.shows_plan, banner=banner, banner_tone=tone, hint=hint)
            ]
        if self.board is None:
            return []
        from pacman_tui.modes.scene import Scene

        return [Scene(self.board.chosen.board)]

    def _hinted(self, game: PlaySession) -> list[Tile]:
        if not self.hinting or game.dash or not _walks_tree(game):
            return []
        from pacman_tui.modes.play.hint import Hint
        from pacman_tui.players.hunters.tree import TreeHunter

        hunter = game.match.hunter
        assert isinstance(hunter, TreeHunter)
        if self._hint is None or self._hint.hunter is not hunter:
            self._hint = Hint(game.match, hunter)
        return self._hint.path()

    @property
    def page_version(self) -> object:
        if (game := self.game) is None:
            return None
        state, dash = game.state, game.dash
        news = state.round, state.score, state.lives, game.news, game.phase, game.pending_turns
        return news, dash and (state, dash.held_up, dash.running)

    def page(self, window: Window) -> Page:
        game, (name, about) = self.game, self.heading()
        turns = game.pending_turns if game else ""
        heading = Text.assemble((f"{name} {turns:<2} ", "bold pacman"), (about, "muted"))
        status: TextType = self.status
        aside = Text(self.command, "muted")
        tally: TextType
        if game is None:
            panel, tally = self.panel_without_game(), ""
        else:
            caption = self._caption(game)
            panel, tally = self._panel(game, caption), self.tally(game)
            if not window.has_panel:
                status, aside = caption, Text()
            elif game.phase == "playing" and not (status or self.paused):
                from pacman_tui.modes.play import captions

                status, aside = self.progress(game), captions.stake(game)
        both_fit = not status or len(status) + len(aside) + 4 <= window.width
        return Page(heading, tally, panel, status, aside if both_fit else "")

    def panel_without_game(self) -> list[Section]:
        return [Odds(self.needs.ghosts or 0, None)]

    def _panel(self, game: PlaySession, caption: TextType) -> list[Section]:
        """While the game runs, the tree has all the room that a glance can do without."""
        from pacman_tui.modes.play.picture import intent_of

        facts, intent = game.facts, intent_of(game)
        tree = self.shows_plan and _walks_tree(game)
        brief = tree and self.moving and not game.dash
        panel: list[Section] = [
            outlook.odds(facts, game.settings, game.hunter, brief),
            Words(caption, rows=2),
        ]
        if (not tree or self.over) and (table := self.table()):
            panel.append(table)
        elif tree:
            ghosts = (game.missed if game.missed and game.phase == "missed" else game).state.ghosts
            panel.append(Bags(facts.tree, intent.node, intent=intent, ghosts=ghosts))
        return [*panel, Legend(self._signs(game))]

    def _signs(self, game: PlaySession) -> list[str]:
        signs = ["guard", "target", "territory", "gap"] if game.has_net else ["target"]
        if not self.shows_plan:
            signs = []
        elif game.has_net and game.settings.ghosts >= game.facts.threshold("walking").upper:
            signs.remove("gap")
        return signs + ["haven" if game.dash else "path"] * self.hinting

    def _caption(self, game: PlaySession) -> TextType:
        from pacman_tui.modes.play import captions

        if game.phase == "over":
            return self.ending(game)
        if self.paused:
            return "Paused. Steer, or press p, to go on. Esc leaves this game."
        if game.phase == "waiting" and not self.hinting:
            return self.opening(game)
        if game.phase in ("waiting", "playing"):
            return captions.commentary(game, self.shows_plan)
        return captions.interlude(game)

    # Keys.

    def steering_keys(self, onward: str = "go on") -> list[Key]:
        """The keys of any steered game. ``onward`` is what Enter does once it is over."""
        game = self.game
        live = game is not None and not self.over
        dash = game.dash if game and live else None
        run = "to haven" if dash and self.hinting and dash.haven else ""
        lost = game is not None and self.over and game.was_caught
        return [
            Key(STEERING, self._steer, "Steer"),
            Key(
                "Space",
                self._rest,
                "Stop. In dash, hold it to let the ghosts step",
                ("wait" if dash else "stop") * live,
            ),
            Key("Shift+arrows", self._nudge, "Dash: one tile (also Ctrl+wasd)"),
            Key(
                "t",
                self.toggle_hint,
                "Show a way through the net. In dash, the haven",
                "hint" * live,
            ),
            Key(
                "Enter",
                self.go_on,
                "Go on. With the haven shown, run to it",
                onward if self.over else run,
            ),
            Key(
                "v",
                self._review,
                "After a capture: where did I go wrong?",
                "where did I go wrong?" * lost,
            ),
            Key("p", self._pause, "Pause, or go on", "pause" * (live and not dash)),
        ]

    def overlay_key(self) -> Key:
        return Key("o", self._toggle_plan, "Show or hide the ghosts' plan", "overlay")

    def escape_key(self) -> Key:
        return self.back_key(self._back)

    def _controlled(self) -> PlaySession | None:
        """The game, if it takes keys now. Such a key ends a pause."""
        if self.game is None or self.over:
            return None
        self.paused = False
        return self.game if self.game.take_keys() else None

    def _steer(self, direction: Direction) -> None:
        if game := self._controlled():
            game.motion.steer(direction, self.host.now())
            self.advance(0)

    def _nudge(self, direction: Direction) -> None:
        if game := self._controlled():
            game.motion.nudge(direction, self.host.now())
            self.advance(0)

    def _rest(self) -> None:
        if game := self._controlled():
            game.motion.rest(self.host.now())
            self.advance(0)

    def click(self, tile: Tile) -> None:
        if self.game and self.game.dash and (game := self._controlled()) and game.dash:
            game.dash.run_to(tile)
            self.advance(0)

    def go_on(self) -> None:
        """Enter: play again, skip a rewind, or in dash run to the haven."""
        if self.over:
            self.change()
        elif not self.skip_rewind() and (game := self._controlled()):
            if game.dash is not None and self.hinting and (tile := game.dash.best_safe_tile()):
                game.dash.run_to(tile)
            self.advance(0)

    def skip_rewind(self) -> bool:
        """Stop showing the missed way out, if it is being shown."""
        if self.game is None or self.game.phase != "missed":
            return False
        self.paused = False
        self.game.skip()
        self._after(self.game, "missed")
        return True

    def toggle_hint(self) -> None:
        from pacman_tui.modes.play import captions

        game = self.game
        if game and game.dash is None and not _walks_tree(game):
            self.host.notice("In real time there is a hint only against the tree hunter.")
            return
        self.hinting = not self.hinting
        if self.hinting and game and game.dash and game.dash.haven is None:
            self.host.notice(captions.no_haven(game))

    def _toggle_plan(self) -> None:
        self.shows_plan = not self.shows_plan

    def _pause(self) -> None:
        self.paused = not self.paused

    def _review(self) -> None:
        game = self.game
        if game is None or not game.was_caught:
            self.host.notice("There is no capture to look back on.")
        else:
            self.host.visit(ReviewOptions(game.recording(self.command), game.facts))

    def _back(self) -> None:
        """Escape first only pauses a game: on a slow line it may be half of an arrow key."""
        if self.at_stake and not self.paused:
            self.paused = True
        else:
            self.leave()
