import asyncio
import re
from dataclasses import replace

import pyte
import pytest
from textual.widgets import Static

from pacman_tui.maze.junctions import JunctionGraph
from pacman_tui.maze.source import BoardSpec
from pacman_tui.modes.keys import Key
from pacman_tui.modes.page import Bags, Odds, Page, Words
from pacman_tui.modes.scene import Overlay, Scene
from pacman_tui.strategy.intent import BagTree, Intent
from pacman_tui.treewidth.bounds import Bounds
from pacman_tui.ui.draw.painter import Painter
from pacman_tui.ui.draw.profile import TerminalProfile
from pacman_tui.ui.theme import ThemedApp
from pacman_tui.ui.widgets.panel import odds_lines
from pacman_tui.ui.widgets.stage import Stage
from pacman_tui.ui.widgets.tree import bags_lines
from tests.ui.draw.pictures import BOARD, scene_with
from tests.ui.harness import cell_of
from tests.ui.snapshots import screen_text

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


def page_with(ghosts=4, tally="Right", words="Some words."):
    bags = Bags(tree_of([None, 0, 0, 2, 2, 4]), 4, LABELS)
    return Page("Left", tally, [Odds(ghosts, Bounds(5, 5)), Words(words), bags])


KEYS = [Key(key, print, "", label=f"does {key}") for key in "abcdefghijkl"]


class Demo(ThemedApp):
    def __init__(self, profile):
        super().__init__(profile)
        self.stage, self.heard, self.dragged = Stage(), [], []

    def compose(self):
        yield self.stage

    def on_mount(self):
        self.stage.show_scenes([SCENE])
        self.stage.show_page(page_with(), KEYS)
        self.screen.action_press = lambda key: self.heard.append(key)

    def on_board_view_dragged(self, event):
        self.dragged.append((event.place, event.pressed))

    def on_board_view_clicked(self, event):
        self.heard.append(event.tile)


def run(check, size=(80, 24), **profile):
    async def session():
        app = Demo(TerminalProfile(**profile))
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await check(app, pilot)

    asyncio.run(session())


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
        board.show([replace(SCENE, clock=0.01)])
        app.stage.show_page(page_with(), KEYS)
        assert sent == []
        board.show([replace(SCENE, state=replace(SCENE.state, dots=BOARD.dots - {(3, 1)}))])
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
            app.stage.show_scenes([replace(SCENE, state=state, banner=f"STEP {step}")])
            app.stage.show_page(page_with(step + 1, "é" * step), KEYS)
            await pilot.pause()
            whole = pyte.Screen(*size)
            show(whole, app.screen._compositor.render_full_update(), app.console)
            assert looks(patched) == looks(whole)
        assert "in front" in "".join(patched.display)

    run(check, size, **profile)


def test_on_a_slow_link_frames_are_dropped_and_the_last_one_arrives(monkeypatch):
    async def check(app, pilot):
        sent, dark = [], replace(SCENE, overlay=Overlay(), banner="LAST")
        monkeypatch.setattr(app, "_display", lambda _, new: new and sent.append(new))
        app.room = lambda: 0
        app.stage.show_scenes([replace(SCENE, banner="FIRST")])
        assert not sent
        app.room = lambda: 1000
        app.stage.show_scenes([dark])
        assert 0 < len(sent[0].render_segments(app.console)) < 2000
        whole = Painter(app.profile).paint(dark, *app.stage.board.size)
        while app.stage.board._rows != whole:
            await asyncio.sleep(0.01)
        assert "LAST" in screen_text(app)
        assert not any("FIRST" in update.render_segments(app.console) for update in sent)

    run(check)


def test_on_a_slow_link_the_status_goes_at_once_and_the_panel_follows(monkeypatch):
    async def check(app, pilot):
        sent = []

        def display(_, update):
            sent.append(update.render_segments(app.console) if update else "")

        monkeypatch.setattr(app, "_display", display)
        app.room = lambda: 0
        app.stage.show_page(Page(panel=[Words("one\ntwo\nthree")], status="Paused"), KEYS)
        assert "Paused" in "".join(sent) and "three" not in "".join(sent)
        app.room = lambda: 200
        while "three" not in "".join(sent):
            await asyncio.sleep(0.01)

    run(check)


def test_a_press_of_the_mouse_finds_walls_too():
    async def check(app, pilot):
        await pilot.mouse_down(app.stage.board, cell_of(app.stage.board, (2, 2)))
        await pilot.mouse_up(app.stage.board, cell_of(app.stage.board, (4, 2)))
        assert app.dragged == [((2, 2), True), ((4, 2), False), (None, False)]

    run(check)


def test_clicks_reach_tiles_and_hints():
    async def check(app, pilot):
        await pilot.click(app.stage.board, cell_of(app.stage.board, (15, 3)))
        line = app.stage.hints.plain
        assert line.endswith("g does g  l does l")
        await pilot.click(app.stage.hints, (line.index("does b"), 0))
        assert app.heard == [(15, 3), "b"]

    run(check)


@pytest.mark.parametrize(
    ("ghosts", "said"), [(6, "Too few"), (7, "Not proved"), (8, "Not proved"), (9, "Enough")]
)
def test_the_odds_claim_only_what_is_proved(ghosts, said):
    top, verdict, *_ = (line.plain for line in odds_lines(Odds(ghosts, Bounds(7, 9)), 34))
    assert verdict.startswith(said)
    assert [top.count(pip) for pip in "●○?"] == [ghosts, ghosts < 7, min(9 - ghosts, 2)]


@pytest.mark.parametrize(
    "parents",
    [
        [None, *range(499)],
        [None, *(bag // 2 for bag in range(499))],
        [None, *(bag // 3 for bag in range(29))],
        [None, *[0] * 499],
    ],
    ids=["chain", "bush", "small", "star"],
)
@pytest.mark.parametrize("labels", [{}, LABELS], ids=["shapes", "letters"])
@pytest.mark.parametrize("size", [(34, 12), (54, 30)])
def test_every_bag_is_drawn_or_counted(parents, labels, size):
    tree = tree_of(parents)
    for node in (0, len(parents) // 2, len(parents) - 1):
        lines = bags_lines(Bags(tree, node, labels), *size)
        assert len(lines) == size[1] and all(line.cell_len == size[0] for line in lines)
        text = "\n".join(line.plain for line in lines[1:])
        assert f"│ {' '.join(labels.get(tile, '·') for tile in tree.bags[node])} │" in text
        drawn = 1 + len(re.findall(r"■|\b[A-Za-z]{3}\b", text))
        assert drawn + sum(map(int, re.findall(r"(\d+) more", text))) == len(parents), text


def test_a_tree_is_drawn_with_each_parent_above_its_children():
    lines = bags_lines(Bags(tree_of([None, 0, 0, 1, 1]), 1), 17, 8)
    assert [line.plain.rstrip() for line in lines[1:]] == [
        "          ■",
        "     ┌────┴────┐",
        " ┌───┴───┐     │",
        " │ · · · │     ■",
        " └───┬───┘",
        "  ┌──┴──┐",
        "  ■     ■",
    ]


def test_markup_is_shown_as_text():
    async def check(app, pilot):
        app.stage.show_page(page_with(words="[bold]one\ntwo"), KEYS)
        await pilot.pause()
        assert "[bold]one" in screen_text(app)

    run(check)


def test_two_scenes_fit_side_by_side_with_their_captions():
    async def check(app, pilot):
        board = BoardSpec(maze="four-pillars").load().board
        app.stage.show_scenes([Scene(board, banner="ONE"), Scene(board, banner="TWO")])
        app.stage.show_page(Page(captions=["Three\nThey win.", "Two\nThey lose."]), KEYS)
        await pilot.pause()
        await pilot.pause()
        words = [line.split() for line in screen_text(app).splitlines()]
        assert words[1] == ["Three", "Two"] and words[20] == ["They", "win.", "They", "lose."]
        assert any("ONE" in line and "TWO" in line for line in words)

    run(check)
