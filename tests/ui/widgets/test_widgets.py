import asyncio
import re
from dataclasses import replace

import pyte
import pytest
from rich.text import Text
from textual.widgets import Static

from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.modes.scene import Overlay
from pacman_tui.strategy.intent import BagTree, Intent
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.draw.tree import TreeDrawing, TreeNode
from pacman_tui.ui.theme import ThemedApp
from pacman_tui.ui.widgets.hints import KeyHint
from pacman_tui.ui.widgets.layout import GameLayout
from pacman_tui.ui.widgets.panel import SidePanel
from tests.ui.draw.pictures import BOARD, scene_with
from tests.ui.harness import cell_of
from tests.ui.snapshots import assert_snapshot, screen_text

LABELS = JunctionGraph.of(BOARD).labels
JUNCTIONS = list(LABELS)
BAG = (5, 13), (7, 13), (13, 13), (15, 13)
SCENE = scene_with(
    [*BAG[:3], (15, 9)],
    [*BAG[:3], (15, 10)],
    overlay=Overlay(
        Intent(
            roles=("guard", "guard", "guard", "walk"),
            targets=BAG,
            bag=BAG,
            territory=frozenset(BOARD.distances([BOARD.pacman], BAG)),
        ),
        LABELS,
    ),
)


def tree_of(parents):
    bags = (tuple(JUNCTIONS[(bag + i) % 26] for i in range(3)) for bag in range(len(parents)))
    return BagTree(tuple(bags), tuple(parents))


class Demo(ThemedApp):
    def __init__(self, profile):
        super().__init__(profile)
        panel = SidePanel()
        self.gauge, self.bags = panel.gauge, panel.bags
        self.note, self.legend = panel.caption, panel.legend
        panel.only(self.gauge, self.note, self.bags, self.legend)
        self.stage = GameLayout(panel)
        self.heard = []
        self.stage.board.show(SCENE)
        self.stage.header.show("Left", "Right")
        self.gauge.show(4, Bounds(5, 5))
        self.bags.show(tree_of([None, 0, 0, 2, 2, 4]), 4, LABELS)
        self.legend.show("territory", "bag", "guard", "step")
        hints = [KeyHint(key, f"does {key}", f"app.hear('{key}')") for key in "abcdefghijkl"]
        self.stage.hints.show(hints)

    def compose(self):
        yield self.stage

    def on_board_view_clicked(self, event):
        self.heard.append(event.tile)

    def action_hear(self, key):
        self.heard.append(key)


def run(check, size=(80, 24), **profile):
    async def session():
        app = Demo(TerminalProfile(**profile))
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await check(app, pilot)

    asyncio.run(session())


@pytest.mark.parametrize(
    ("name", "size", "profile"),
    [
        ("80x24", (80, 24), {}),
        ("80x24-ascii", (80, 24), {"ascii_only": True, "colours": "none"}),
        ("160x50-plain", (160, 50), {"colours": "none"}),
    ],
)
def test_the_stage(name, size, profile):
    async def check(app, pilot):
        assert app.stage.board.fits
        assert_snapshot(app, f"board-{name}")

    run(check, size, **profile)


def test_resizing_and_back_loses_nothing():
    async def check(app, pilot):
        before = screen_text(app)
        for size in ((200, 60), (1, 1), (50, 8), (63, 3), (80, 24)):
            await pilot.resize_terminal(*size)
            await pilot.pause()
        await pilot.pause()
        assert screen_text(app) == before

    run(check)


def test_only_what_changes_is_sent(monkeypatch):
    async def check(app, pilot):
        board, sent = app.stage.board, []
        monkeypatch.setattr(app, "_display", lambda _, update: sent.append(update))
        board.show(replace(SCENE, clock=0.01))
        app.gauge.show(4, Bounds(5, 5))
        assert sent == []
        board.show(replace(SCENE, state=replace(SCENE.state, dots=SCENE.state.dots - {(3, 1)})))
        (update,) = sent
        x, y = board.region.offset + cell_of(board, (3, 1))
        text = re.sub(r"\x1b\[[\d;]*m", "", update.render_segments(app.console))
        assert text == f"\x1b[{y + 1};{x + 1}H  "

    run(check)


@pytest.mark.parametrize(
    ("size", "profile"),
    [((80, 24), {}), ((120, 40), {}), ((80, 24), {"ascii_only": True, "colours": "none"})],
)
def test_the_terminal_ends_up_as_after_a_whole_repaint(monkeypatch, size, profile):
    def show(screen, update, console):
        pyte.Stream(screen).feed(update.render_segments(console).replace("\n", "\r\n"))

    def looks(screen):
        cells = (screen.buffer[y][x] for y in range(size[1]) for x in range(size[0]))
        return [cell if cell.data != " " else (cell.bg, cell.reverse) for cell in cells]

    async def check(app, pilot):
        patched = pyte.Screen(*size)
        monkeypatch.setattr(app, "_display", lambda _, new: new and show(patched, new, app.console))
        app.screen.refresh()
        for step, tile in enumerate([(1, 1), (2, 1), (3, 1), (19, 1), (19, 19), (18, 19)]):
            if step == 3:
                await app.mount(over := Static("in front"))
                over.styles.position, over.styles.offset, over.styles.width = (
                    "absolute",
                    (35, 2),
                    20,
                )
            await pilot.pause()
            state = replace(SCENE.state, pacman=tile)
            app.stage.board.show(replace(SCENE, state=state, banner=f"STEP {step}"))
            app.stage.header.show("Left", "é" * step)
            app.gauge.show(step + 1, Bounds(5, 5))
            await pilot.pause()
            whole = pyte.Screen(*size)
            show(whole, app.screen._compositor.render_full_update(), app.console)
            assert looks(patched) == looks(whole)
        assert "in front" in "".join(patched.display)

    run(check, size, **profile)


def test_clicks_reach_tiles_and_hints():
    async def check(app, pilot):
        await pilot.click(app.stage.board, cell_of(app.stage.board, (15, 3)))
        line = app.stage.hints.plain
        assert line.endswith("k does k  l does l")
        await pilot.click(app.stage.hints, (line.index("does b"), 0))
        assert app.heard == [(15, 3), "b"]

    run(check)


def test_the_gauge_claims_only_what_is_proved():
    async def check(app, pilot):
        for ghosts, said in ((6, "Too few"), (7, "Not proved"), (8, "Not proved"), (9, "Enough")):
            app.gauge.show(ghosts, Bounds(7, 9))
            assert "between 7 and 9" in app.gauge.plain
            assert said in app.gauge.plain
            assert app.gauge.plain.count("●") == ghosts
        app.gauge.show(999, Bounds(1200, 1400))
        assert "between 1200 and 1400" in app.gauge.plain
        assert "999 ghosts" in app.gauge.plain

    run(check)


@pytest.mark.parametrize(
    "parents",
    [[None, *range(4999)], [None, *(bag // 2 for bag in range(4999))], [None, *[0] * 4999]],
    ids=["chain", "bush", "star"],
)
def test_the_current_bag_of_a_huge_tree_is_in_view_whole(parents):
    async def check(app, pilot):
        tree = tree_of(parents)
        for node in (0, 2600, 4999):
            app.bags.show(tree, node, LABELS)
            names = " ".join(LABELS[tile] for tile in tree.bags[node])
            assert f"│ {names} │" in app.bags.plain

    run(check)


def test_a_tree_is_drawn_with_each_parent_above_its_children():
    nodes = {
        n: TreeNode(Text(name), "text", "bag" if name == "b" else "")
        for n, name in enumerate("abcde")
    }
    drawing = TreeDrawing(nodes, {0: [1, 2], 1: [3, 4], 2: [], 3: [], 4: []}, spacing=4)
    assert [row.plain.rstrip() for row in drawing.rows(0, 0, drawing.width, 7)] == [
        "     a",
        "  ┌──┴──┐",
        " ┌┴┐    │",
        " │b│    c",
        " └┬┘",
        "┌─┴─┐",
        "d   e",
    ]


def test_a_note_grows_and_shows_markup_as_text():
    async def check(app, pilot):
        app.note.show("[bold]one\ntwo\nthree")
        await pilot.pause()
        assert app.note.size.height == 3
        assert "[bold]one" in screen_text(app)

    run(check)
