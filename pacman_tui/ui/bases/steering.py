"""The screen on which a person steers Pac-Man: the common part of `play` and the ladder.

Whatever needs a game is imported where it is used, as the first frame has none.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rich.text import Text, TextType
from textual.app import ComposeResult

from pacman_tui.maze.board import Tile
from pacman_tui.modes.options import BoardOptions
from pacman_tui.ui import keys
from pacman_tui.ui.bases.game import GameScreen
from pacman_tui.ui.keys import Key, offered
from pacman_tui.ui.widgets.board import BoardView
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.panel import SidePanel

if TYPE_CHECKING:
    from pacman_tui.modes.play.hint import Hint
    from pacman_tui.modes.play.session import PlaySession

_WORTH_KEEPING = 1000


STEERING_KEYS = (
    keys.STEER,
    Key("Space", "rest", "Stop. In dash, hold it to let the ghosts step", offered("rest")),
    Key("Shift+arrows", "nudge({})", "Dash: one tile (also Ctrl+wasd)"),
    Key("t", "hint", "Show a way through the net. In dash, the haven", offered("hint")),
    Key("Enter", "go_on", "Go on. With the haven shown, run to it", offered("go_on")),
    Key("v", "review", "After a capture: where did I go wrong?", offered("review")),
    Key("p", "pause", "Pause, or go on", offered("pause")),
)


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


class SteeringScreen(GameScreen):
    def __init__(self, options: BoardOptions) -> None:
        super().__init__(options)
        self.game: PlaySession | None = None
        self.panel = SidePanel(caption_rows=2, legend="")
        self.stage = GameLayout(self.panel)
        self.strategy = True
        self.hinting = False
        self._hint: Hint | None = None
        self._told: object = None
        self._turns = ""
        self._catching_up = False

    def heading(self) -> tuple[str, str]:
        """The left of the top line: the mode, and a few words about the game."""
        raise NotImplementedError

    def tally(self, game: PlaySession | None) -> TextType:
        """The right of the top line."""
        raise NotImplementedError

    def fill_table(self) -> bool:
        """Fill the panel's table, and say whether there is one."""
        raise NotImplementedError

    def ending(self, game: PlaySession) -> TextType:
        """What the panel says once the game is over."""
        raise NotImplementedError

    def opening(self, game: PlaySession) -> TextType:
        """What the panel says before the first key."""
        from pacman_tui.modes.play import captions

        return captions.opening(game)

    def progress(self, game: PlaySession) -> TextType:
        """The status line while the game runs."""
        from pacman_tui.modes.play import captions

        return captions.progress(game)

    @property
    def command(self) -> str:
        return self.options.command()

    def leave(self) -> None:
        self.app.leave(self)

    def phase_changed(self, game: PlaySession) -> None:
        """The game has entered another phase."""

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.draw)

    def on_unmount(self) -> None:
        self.put_away()

    def put_away(self) -> None:
        """Keep whatever should outlast the game in hand, and drop it."""
        if self.game is not None and self.game.phase not in ("waiting", "over"):
            self.record(self.game)
        self.game = None

    def record(self, game: PlaySession) -> None:
        self.app.storage.keep_last_game(game.recording(self.command))

    def change(self, **changes: Any) -> None:
        """The keys that start afresh lie next to those that steer, so a good game only pauses."""
        game = self.game
        if (
            game
            and self.moving()
            and not self.paused
            and game.state.score >= _WORTH_KEEPING
            and not game.dash
        ):
            self.set_paused(True)
            self.notice("Press that key again to give up this game, or steer to go on.")
            return
        self.put_away()
        super().change(**changes)

    def halt(self) -> None:
        self.draw()

    def board_loaded(self) -> None:
        self.draw()

    def facts_improved(self) -> None:
        game = self.game
        if game is not None and self.facts is not None and game.settings.level == 1:
            if game.facts.analysis == self.facts.analysis:
                game.facts = self.facts  # it may know of an escape, and changes no play
            elif game.phase == "waiting" and not self.solving:
                self.change()
            elif game.facts.analysis.walking != self.facts.analysis.walking:
                game.improve(self.facts, self.haven)
        self.draw()

    def paused_changed(self) -> None:
        self.draw()

    def moving(self) -> bool:
        return self.game is not None and self.game.moving

    def frame(self, seconds: float) -> None:
        if (game := self.game) is None:
            return
        phase = game.phase
        game.advance(seconds)
        if game.phase != phase:
            if game.phase == "over":
                self.record(game)
            self.phase_changed(game)
        if self.game is game and not (self._catching_up and game.phase == phase):
            self._draw_changes(game)

    def _draw_changes(self, game: PlaySession) -> None:
        """Most frames move only the figures, so the words are left alone."""
        self._draw_board(game)
        state, dash = game.state, game.dash
        news = state.round, state.score, state.lives, game.news, game.phase
        told = news, dash and (state, dash.held_up, dash.running)
        if told != self._told:
            self._told = told
            self._draw_words()
        elif game.pending_turns != self._turns:
            self._draw_header()

    def _draw_board(self, game: PlaySession) -> None:
        from pacman_tui.modes.play.picture import picture

        if game.dash is not None:
            game.dash.hinting = self.hinting
        banner, tone = self.banner(game)
        scene = picture(
            game, strategy=self.strategy, banner=banner, banner_tone=tone, hint=self._hinted(game)
        )
        self.stage.board.show(scene)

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

    def draw(self) -> None:
        if (game := self.game) is not None:
            self._draw_board(game)
        elif self.chosen is not None:
            from pacman_tui.modes.scene import Scene

            self.stage.board.show(Scene(self.chosen.board))
        self._draw_words()

    def _draw_header(self) -> None:
        game, (mode, about) = self.game, self.heading()
        self._turns = game.pending_turns if game else ""
        heading = Text.assemble((f"{mode} {self._turns:<2} ", "bold pacman"), (about, "muted"))
        self.stage.header.show(heading, self.tally(game))

    def _draw_words(self) -> None:
        self._draw_header()
        game, stage = self.game, self.stage
        status: TextType = self.status
        aside = Text(self.command, "muted")
        if game is not None and game.phase == "playing" and not (status or self.paused):
            from pacman_tui.modes.play import captions

            status, aside = self.progress(game), captions.stake(game)
        width, height = self.app.size
        caption = self._caption(game) if game else ""
        if game and stage.board_room(width, height)[0] == width:  # no room for the panel
            status, aside = caption, Text()
        both_fit = not status or len(status) + len(aside) + 4 <= width
        stage.status.show(status, aside if both_fit else "")
        stage.hints.show(self.footer())
        if game is None:
            self.panel.only(self.panel.gauge)
            self.panel.gauge.show(self.needs.ghosts or 0, None)
        else:
            self._fill_panel(game, caption)

    def _fill_panel(self, game: PlaySession, caption: TextType) -> None:
        """While the game runs, the tree has all the room that a glance can do without."""
        from pacman_tui.modes.play.picture import intent_of

        panel, facts, intent = self.panel, game.facts, intent_of(game)
        net = self.strategy and game.has_net
        tree = net and _walks_tree(game)
        table = (not tree or game.phase == "over") and self.fill_table()
        extras = panel.table if table else panel.bags if tree else None
        panel.only(panel.gauge, panel.caption, panel.legend, extras)
        panel.show_odds(
            facts,
            game.settings,
            game.hunter,
            brief=tree and self.moving() and not (self.paused or game.dash),
        )
        panel.caption.show(caption)
        if tree:
            ghosts = (game.missed if game.missed and game.phase == "missed" else game).state.ghosts
            panel.bags.show(facts.tree, intent.node, {}, intent=intent, ghosts=ghosts)
        signs = ["guard", "target", "territory", "gap"] if net else ["target"]
        if not self.strategy:
            signs = []
        elif net and game.settings.ghosts >= facts.threshold("walking").upper:
            signs.remove("gap")
        if self.hinting:
            signs.append("haven" if game.dash else "path")
        panel.legend.show(*signs)

    def banner(self, game: PlaySession) -> tuple[str, str]:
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

    def _caption(self, game: PlaySession) -> TextType:
        from pacman_tui.modes.play import captions

        if game.phase == "over":
            return self.ending(game)
        if self.paused:
            return "Paused. Steer, or press p, to go on. Esc leaves this game."
        if game.phase == "waiting" and not self.hinting:
            return self.opening(game)
        if game.phase in ("waiting", "playing"):
            return captions.commentary(game, self.strategy)
        return captions.interlude(game)

    def offered(self) -> dict[str, str]:
        """What the footer calls the game's actions now."""
        game = self.game
        if game is None:
            return {}
        if game.phase == "over":
            return {"go_on": "go on", "review": "where did I go wrong?" if game.was_caught else ""}
        if game.dash is None:
            return {"rest": "stop", "pause": "pause", "hint": "hint"}
        run = "to haven" if self.hinting and game.dash.haven else ""
        return {"rest": "wait", "hint": "hint", "go_on": run}

    def _controlled(self) -> PlaySession | None:
        """The game, if it takes keys now."""
        if self.game is None or self.game.phase == "over":
            return None
        self.set_paused(False)
        if self.game.dash is None:  # in dash, keys that ran slow rounds would queue up
            self._catching_up = True  # the frame that answers the key will draw
            self.tick()
            self._catching_up = False
        return self.game if self.game is not None and self.game.take_keys() else None

    def _respond(self) -> None:
        """Show a key's effect now, not at the next frame."""
        self.frame(0)
        self.wake()

    def action_steer(self, key: str) -> None:
        if key.isupper():
            self.action_nudge(key)
        elif game := self._controlled():
            game.motion.steer(keys.STEERING[key], self.app.clock())
            self._respond()

    def action_nudge(self, key: str) -> None:
        if game := self._controlled():
            game.motion.nudge(keys.STEERING[key], self.app.clock())
            self._respond()

    def action_rest(self) -> None:
        if game := self._controlled():
            game.motion.rest(self.app.clock())
            self._respond()

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        if self.game and self.game.dash and (game := self._controlled()) and game.dash:
            game.dash.run_to(event.tile)
            self._respond()

    def action_go_on(self) -> None:
        if self.game is not None:
            if self.game.phase == "over":
                self.change()
                return
            self.game.skip()
        if (game := self._controlled()) is None:
            return
        dash = game.dash
        if dash is not None and self.hinting and (tile := dash.best_safe_tile()):
            dash.run_to(tile)
        self._respond()

    def action_hint(self) -> None:
        from pacman_tui.modes.play import captions

        game = self.game
        if game and game.dash is None and not _walks_tree(game):
            self.notice("In real time there is a hint only against the tree hunter.")
            return
        self.hinting = not self.hinting
        if self.hinting and game and game.dash and game.dash.haven is None:
            self.notice(captions.no_haven(game))
        self.draw()

    def action_overlay(self) -> None:
        self.strategy = not self.strategy
        self.draw()

    def action_review(self) -> None:
        game = self.game
        if game is None or not game.was_caught:
            self.notice("There is no capture to look back on.")
        elif self.is_active:
            self.app.review(game.recording(self.command), game.facts)

    def action_back(self) -> None:
        """Escape first only pauses a game: on a slow line it may be half of an arrow key."""
        if self.game is not None and self.game.phase not in ("waiting", "over") and not self.paused:
            self.set_paused(True)
        else:
            self.leave()
