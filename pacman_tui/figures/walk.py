"""The ghosts' walk over a tree decomposition, as one animated SVG or a series of still ones.

The ghosts stand on one *bag* (a node of the tree: a set of junctions) after another. Those that
stay in place between two bags are *guards*, and form a *net* round Pac-Man's *territory*, the part
of the board left to him. Too few ghosts leave a junction of the bag open: the *gap*.

The game is a real one, against the `perfect` Pac-Man bot at infinite speed. It is drawn up to his
capture, or to his first escape from the net. A `Step` is the rounds that one still shows.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import drawsvg

from pacman_tui.figures.boards import TERRITORY, Labels, figure_of
from pacman_tui.figures.kinds import tree_panel
from pacman_tui.figures.labelled import LabelledTree
from pacman_tui.figures.panel import (
    FAINT,
    INK,
    MUTED,
    PAPER,
    Panel,
    Point,
    Shape,
    caption_panel,
    page,
    short,
    width_of,
)
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Rules, Settings
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Tile
from pacman_tui.players import roster
from pacman_tui.players.base import Hunter
from pacman_tui.players.hunters.tree import GivenTreeHunter
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.walk.tree import BoardTree

_GHOST = "M-14 14V0a14 14 0 0 1 28 0V14l-4.7-4-4.6 4-4.7-4-4.7 4-4.6-4z"
_PACMAN = "M-2 0L12-7.5A14 14 0 1 0 12 7.5z"
_GUARD, _MOVER, _SPARE, _YELLOW = "#27346b", "#f0625d", PAPER, "#ffe100"
_LAST_PHASES = "pincer", "chasing"
_DODGING_STEPS = 6
"""The most steps drawn, and rounds in the last, if Pac-Man is neither caught nor escapes."""
_PAUSE, _LONGEST_MOVE = 2.4, 3.0
"""In seconds: the pause after each step, and the most time that a step's moves may take."""


class Turn(NamedTuple):
    """One round: the ghosts' tiles before and after it, Pac-Man's path, and the ghosts' plan."""

    before: tuple[Tile, ...]
    after: tuple[Tile, ...]
    path: tuple[Tile, ...]
    intent: Intent

    def move(self, ghost: int) -> tuple[Tile, Tile]:
        return self.before[ghost], self.after[ghost]

    @property
    def is_capture(self) -> bool:
        return self.path[-1] in self.after

    @property
    def is_escape(self) -> bool:
        return not self.is_capture and self.path[-1] not in (self.intent.territory or self.path)

    @property
    def inside(self) -> Tile:
        """Where Pac-Man ends the round or, if he escapes, where he began it."""
        return self.path[0 if self.is_escape else -1]


Step = Sequence[Turn]
"""The rounds that one still shows: taking one bag, the final closing in, or Pac-Man's escape."""


class WalkFigure:
    """Plays and draws a game in which ``ghosts`` ghosts (None: just enough) follow ``tree``."""

    def __init__(
        self,
        facts: BoardFacts,
        tree: BoardTree,
        labels: Labels,
        rules: Rules,
        ghosts: int | None,
        title: str,
    ) -> None:
        self._board, self._tree, self._labels = facts.board, tree, labels
        self._figure, self._flying = figure_of(facts.board, labels), rules == "flying"
        enough = facts.threshold(rules).upper if tree is facts.tree else tree.ghosts_needed(rules)
        settings = Settings(enough if ghosts is None else ghosts, rules)
        hunter: Hunter = GivenTreeHunter(facts, settings, tree)
        if tree is facts.tree:
            hunter = roster.make_hunter("tree", facts, settings)
        pacman = roster.make_pacman("perfect", facts, settings)
        self._team, self._escapes = count(settings.ghosts, f"{rules} ghost"), pacman.escapes
        self._title = f"{title}: {self._team} and an infinitely fast Pac-Man"
        turns = _play(Match(Engine(facts.board, settings), hunter, pacman), hunter.bound or 1_000)
        self._steps = [list(step) for _, step in groupby(turns, self._step_key)]
        if not (self._steps[-1][-1].is_capture or self._steps[-1][-1].is_escape):
            self._steps = self._steps[:_DODGING_STEPS]
            del self._steps[-1][_DODGING_STEPS:]
        self._captions = [self._caption(step) for step in self._steps]

    def animation(self) -> str:
        """The whole game as an animated SVG. A viewer that cannot animate shows the first still."""
        return self._draw(range(len(self._steps)))

    def stills(self) -> list[str]:
        return [self._draw([number]) for number in range(len(self._steps))]

    def _step_key(self, turn: Turn) -> object:
        """The key that groups rounds into steps. A flight that leaves a gap is its own step."""
        intent = turn.intent
        flight = self._flying and intent.gap and turn.after
        return intent.node, intent.gap, intent.phase in _LAST_PHASES, flight, turn.is_escape

    def _draw(self, numbers: Sequence[int]) -> str:
        steps, figure = [self._steps[number] for number in numbers], self._figure
        clock = _Clock(steps, self._flying)
        board = figure.ground()
        for step, layer in zip(steps, clock.layers(board, clock.arrivals), strict=True):
            figure.light(layer, self._territory(step[-1]))
        for step, layer in zip(steps, clock.layers(board, clock.starts), strict=True):
            self._draw_trails(layer, step)
        figure.label(board)
        self._draw_actors(board, steps, clock)
        for step, layer in zip(steps, clock.layers(board, clock.arrivals), strict=True):
            self._draw_bag(layer, step[-1])
        tree = self._tree_panel(steps, clock, board.height)
        # Every still has room for the longest caption, so that slides do not jump.
        width = max(width_of([board, tree]), 900)
        size = max(17, width / 70)
        captions = [caption_panel(text, width, size) for text in self._captions]
        below = Panel(width, max(caption.height for caption in captions) + 1.6 * size)
        for number, layer in zip(numbers, clock.layers(below, clock.starts), strict=True):
            layer.add(captions[number].group)
            footer = f"{number + 1}/{len(captions)} · {self._title}"
            layer.text((width / 2, below.height - 0.4 * size), footer, 0.7 * size, MUTED)
        return page([board, tree], self._title, below)

    def _territory(self, turn: Turn) -> Collection[Tile]:
        """The tiles that Pac-Man can reach inside the net; if he escaped, those he could before."""
        outside = self._board.tiles - (turn.intent.territory or self._board.tiles)
        posts = set(turn.after).intersection(turn.intent.bag)
        return () if turn.is_capture else self._board.distances([turn.inside], outside | posts)

    def _gap(self, turn: Turn) -> Tile | None:
        """The gap's tile, if Pac-Man has just escaped through it or can reach it, or else None."""
        gap = turn.intent.gap
        return gap if gap in (turn.path if turn.is_escape else self._territory(turn)) else None

    def _tree_panel(self, steps: Sequence[Step], clock: "_Clock", height: float) -> Panel:
        """Draw the tree: the ghosts' bag dark, and branches with Pac-Man's territory in yellow."""
        tree, shapes = tree_panel(LabelledTree.of_tiles(self._tree, self._labels), {})
        fills = [[PAPER] * len(steps) for _ in shapes]
        for number, (*_, turn) in enumerate(steps):
            bag = turn.intent.node or 0
            fills[bag][number] = INK
            for side in self._tree.sides(bag, self._territory(turn)):
                for beyond, _ in self._tree.beyond(side, bag):
                    fills[beyond][number] = TERRITORY
        for own, (box, text) in zip(fills, shapes, strict=True):
            clock.switch(box, "fill", own)
            clock.switch(box, "stroke", [FAINT if fill == PAPER else INK for fill in own])
            clock.switch(text, "fill", [{INK: PAPER, PAPER: MUTED}.get(fill, INK) for fill in own])
        enlarged = Panel(tree.width, tree.height, max(1, min(1.3, height / tree.height)))
        enlarged.add(tree.group)
        return enlarged

    def _draw_trails(self, panel: Panel, step: Step) -> None:
        figure, last = self._figure, step[-1]
        for ghost, role in enumerate(last.intent.roles):
            moves = [move for turn in step if len(set(move := turn.move(ghost))) > 1]
            if moves and role not in ("ahead", "chase"):
                flights = [(figure.at(one), figure.at(other)) for one, other in moves]
                panel.lines(flights if self._flying else figure.strokes(moves), _MOVER, 3.5)
                panel.lines([flights[0][:1]], _MOVER, 11)
        if last.is_escape:
            panel.lines(figure.strokes(pairwise(last.path)), INK, 6)
            panel.lines([[figure.at(last.path[0])]], INK, 14)

    def _draw_bag(self, panel: Panel, turn: Turn) -> None:
        """Put a junction's label beside the ghost that covers it, and a ring round the gap."""
        size, gap = self._figure.actor, self._gap(turn)
        for tile in turn.intent.bag:
            x, y = self._figure.at(tile)
            corner = x + 0.62 * size, y - 0.72 * size
            if tile == gap:
                ring = panel.box((x, y), 1.4 * size, 1.4 * size, size, "none")
                ring.args.update({"stroke-width": 3, "stroke-dasharray": "3 6"})
                panel.label((x + size, y - size), "gap", 0.7 * size, corner=0.3)
            elif tile in turn.after and tile != turn.path[-1]:
                panel.label(corner, short(self._labels[tile]), 0.7 * size, INK, 0.3)

    def _draw_actors(self, panel: Panel, steps: Sequence[Step], clock: "_Clock") -> None:
        first = steps[0][-1]
        for ghost in (None, *range(len(first.after))):
            sprite, outline = panel.layer(), _PACMAN if ghost is None else _GHOST
            x, y = self._resting(first) if ghost is None else self._figure.at(first.after[ghost])
            sprite.group.args["transform"] = f"translate({x:.0f} {y:.0f})"
            clock.move(sprite.group, self._track(clock, ghost))
            face = Panel(0, 0, round(self._figure.actor / 28, 2))
            sprite.add(face.group)
            face.add(drawsvg.Path(outline, stroke=PAPER, stroke_width=6))
            body = face.add(drawsvg.Path(outline, fill=_YELLOW, stroke=INK, stroke_width=2))
            if ghost is not None:
                clock.switch(body, "fill", [_colour(step, ghost) for step in steps])
                for colour, width in (INK, 10), (PAPER, 8.5), (INK, 4):
                    face.lines([[(-5.5, -2)], [(5.5, -2)]], colour, width)

    def _resting(self, turn: Turn) -> Point:
        """Where Pac-Man is drawn after a round: nudged aside by a ghost that has caught him."""
        (x, y), nudge = self._figure.at(turn.path[-1]), 0.5 * self._figure.actor * turn.is_capture
        return x - nudge, y - nudge

    def _track(self, clock: "_Clock", ghost: int | None) -> Iterator[tuple[float, Point]]:
        """Yield (time, position) for animating a ghost, or Pac-Man if ``ghost`` is None."""
        figure = self._figure
        for turn, start, run, end in clock.rounds:
            path = turn.path if ghost is None else turn.move(ghost)
            strokes: list[Sequence[Point]] = [(figure.at(path[0]), figure.at(path[-1]))]
            if len(set(path)) > 1 and (ghost is None or not self._flying):
                strokes = figure.strokes(pairwise(path))
            begin, stop = (start, run) if ghost is None else (start if self._flying else run, end)
            for number, stroke in enumerate(strokes):
                for share, point in enumerate(stroke, number):
                    yield begin + (stop - begin) * share / len(strokes), point
            if ghost is None:
                yield end, self._resting(turn)

    def _caption(self, step: Step) -> str:
        last, intent = step[-1], step[-1].intent
        forever = f"; he can escape {self._team} forever." if self._escapes else "."
        if last.is_escape:
            door = [tile for tile in last.path if tile in (intent.territory or ())][-1:]
            where = f" through {self._names(door)}" if set(door) <= set(intent.bag) else ""
            early = " before a ghost gets there" * bool(where and door[0] in last.after)
            return f"Pac-Man slips out{where}{early}{forever}"
        if last.is_capture:
            return f"{'Shut in one corridor, ' * (intent.phase == 'pincer')}Pac-Man is caught."
        if step is self._steps[-1]:
            return f"Pac-Man keeps dodging{forever}"
        if (gap := self._gap(last)) is None:
            room = count(len(self._territory(last)), "vertex" if self._board.names else "tile")
            return f"{self._moves(step)}, leaving Pac-Man {room}."
        is_large = len(intent.bag) > len(last.after)
        why = f"the team cannot fill a bag of {len(intent.bag)}, so " * is_large
        return f"{self._moves(step)}, but {why}{self._names([gap])} is open."

    def _moves(self, step: Step) -> str:
        """The part of a caption that names the junctions still guarded and those being moved to."""
        last = step[-1]
        held, guards, taken = _posts(step)
        if step is self._steps[0] or not (guards and taken):
            who = "Ghosts stand" if held[1:] else "A ghost stands"
            return f"{who} on {self._names(held)}" if held else "The chase goes on"
        who = "Guards hold" if guards[1:] else "A guard holds"
        verb = "flies" if self._flying else "slides" if "slide" in last.intent.roles else "walks"
        how = "others move" if taken[1:] else f"a ghost {verb}"
        return f"{who} {self._names(guards)} while {how} to {self._names(taken)}"

    def _names(self, tiles: Iterable[Tile]) -> str:
        *most, last = (short(self._labels[tile]) for tile in tiles)
        return f"{', '.join(most)} and {last}" if most else last


class _Clock:
    """When each step and round of an animation happens. With one step nothing is animated."""

    def __init__(self, steps: Sequence[Step], flying: bool) -> None:
        self.starts: list[float] = []
        self.arrivals: list[float] = []
        self.rounds: list[tuple[Turn, float, float, float]] = []
        """Each round, with when it starts, when Pac-Man has run, and when it ends."""
        now, stride = 0.0, 0.9 if flying else 0.1
        for step in steps:
            self.starts.append(now)
            runs = [min(0.2 * (len(turn.path) - 1), 1.6) for turn in step]
            pace = min(1, _LONGEST_MOVE / (sum(runs) + stride * len(step)))
            for turn, run in zip(step, runs, strict=True):
                self.rounds.append((turn, now, now + pace * run, now + pace * (run + stride)))
                now = self.rounds[-1][-1]
            self.arrivals.append(now)
            now += _PAUSE
        self._length = now + _PAUSE

    def layers(self, panel: Panel, times: Sequence[float]) -> Iterator[Panel]:
        """A layer for each step, which shows from its time until the next one's."""
        for own, start in enumerate(times):
            layer = panel.layer()
            layer.group.args["opacity"] = int(own == 0)
            changes = {0.0: 0, start: 1} | dict.fromkeys(times[own + 1 : own + 2], 0)
            self._animate(layer.group, "opacity", changes.items(), "discrete")
            yield layer

    def switch(self, shape: Shape, attribute: str, values: Sequence[str]) -> None:
        """Animate an SVG attribute of ``shape``, so that it has one of ``values`` in each step."""
        shape.args[attribute] = values[0]
        self._animate(shape, attribute, zip(self.starts, values, strict=True), "discrete")

    def move(self, shape: Shape, track: Iterable[tuple[float, Point]]) -> None:
        places = [(time, f"{x:.0f} {y:.0f}") for time, (x, y) in track]
        ends = [(0, places[0][1]), *places, (self._length, places[-1][1])]
        self._animate(shape, "transform", ends, "linear")

    def _animate(
        self, shape: Shape, attribute: str, changes: Iterable[tuple[float, object]], mode: str
    ) -> None:
        # Of the moments with one value, only the first and last are needed.
        spells = [list(spell) for _, spell in groupby(changes, lambda change: change[1])]
        if len(self.starts) > 1 and len(spells) > 1:
            kept = [change for spell in spells for change in spell[:: max(len(spell) - 1, 1)]]
            times = ";".join(f"{time / self._length:.5f}" for time, _ in kept)
            values = ";".join(str(value) for _, value in kept)
            timing = {"keyTimes": times, "calcMode": mode, "repeatCount": "indefinite"}
            length = f"{self._length:.2f}s"
            shape.append_anim(
                drawsvg.AnimateTransform("translate", length, values, **timing)
                if attribute == "transform"
                else drawsvg.Animate(attribute, length, values, **timing)
            )


def _play(match: Match, rounds: int) -> Iterator[Turn]:
    for _ in range(rounds):
        before = match.announce()
        after = match.finish_round()
        assert match.intent is not None
        path = before.pacman, *match.rounds[-1].steps
        turn = Turn(before.ghosts, after.ghosts, path, match.intent)
        yield turn
        if after.halted or turn.is_escape:
            return


def _posts(step: Step) -> tuple[list[Tile], list[Tile], list[Tile]]:
    """Three lists of the bag's junctions at a step's end: occupied, guarded, and being moved to."""
    last = step[-1]
    held = [tile for tile in last.intent.bag if tile in last.after]
    guards = [tile for tile in held if _colour(step, last.after.index(tile)) == _GUARD]
    awaited = [tile for tile in last.intent.bag if tile in last.intent.targets]
    # A short team's step may end before any of its ghosts has arrived.
    taken = awaited if guards == held else held
    return held, guards, [tile for tile in taken if tile not in guards]


def _colour(step: Step, ghost: int) -> str:
    """A ghost's colour in a step, which shows if it is a guard, moves to the bag or is spare."""
    if step[-1].intent.roles[ghost] in ("ahead", "chase"):
        return _SPARE
    return _GUARD if all(turn.before[ghost] == turn.after[ghost] for turn in step) else _MOVER
