"""Checks what a game says against what happens, with the engine and the hunter alone.

It uses nothing of the searches that it checks: a claim is tried by playing copies of the hunter.
"""

import re
from collections import Counter, deque
from copy import copy
from dataclasses import replace

from pacman_tui.game.view import View
from pacman_tui.modes.play import captions
from pacman_tui.modes.play.picture import picture

STRIDE = 1 / 8
AFTERMATH = 8
"""The rounds that he must be able to last after a missed way out."""


def next_round(engine, hunter, state):
    """A copy of the hunter, and the next round as it announces it. None if he is caught first."""
    if state.halted or (state := engine.arrive(state)).halted:
        return None
    hunter = copy(hunter)
    return hunter, engine.announce(state, hunter(View(engine, state)))


def bare(state):
    """The state with no food that could end the game or frighten a ghost."""
    return replace(state, dots=frozenset({(-1, -1)}), energizers=frozenset(), fruit=0)


def has_got_out(hunter):
    """A short team that has lost him begins a new net."""
    return hunter.intent.phase == "forming"


def play_line(engine, hunter, state, line):
    """The hunter and the state after these runs, or None if he is caught on the way."""
    position = hunter, bare(state)
    for steps in line:
        position = position and next_round(engine, position[0], engine.run(position[1], steps))
    return position


def successors(engine, hunter, state):
    for tile in engine.reachable(state).keys() - set(state.announced):
        yield tile, *next_round(engine, hunter, replace(state, pacman=tile))


def can_get_out(engine, hunter, state, gap):
    """By trying every run, for as long as that junction is the gap or has no ghost on it."""
    positions = [(hunter, bare(state))]
    while positions:
        later = {}
        for hunter, state in positions:
            for tile, twin, after in successors(engine, hunter, state):
                if has_got_out(twin):
                    way = engine.board.path(state.pacman, tile, engine.blockers(state))
                    if gap in (state.pacman, *way):
                        return True
                elif gap in twin.intent.bag and (twin.intent.gap == gap or gap not in after.ghosts):
                    later[tile, after.ghosts, twin.net] = twin, after
        positions = list(later.values())
    return False


def can_last(engine, hunter, state, rounds):
    runs = successors(engine, hunter, state)
    return not rounds or any(can_last(engine, *run[1:], rounds - 1) for run in runs)


def events_of(match, line):
    """What happens in a copy of the match if Pac-Man makes these runs."""
    twin = copy(match)
    lists = {name: copy(it) for name, it in vars(match).items() if isinstance(it, list | deque)}
    vars(twin).update(lists, hunter=copy(match.hunter), state=bare(match.state))
    for steps in line:
        if not twin.finish_round(list(steps)).halted:
            twin.announce()
    return twin.take_events()


class Referee:
    """Call `look` after each stride of a session. ``faults`` then lists each false statement."""

    def __init__(self, game, every=1):
        """The gap's countdown, which is costly to check, is tried once in ``every`` showings."""
        self.game, self.engine, self.every = game, game.match.engine, every
        self.checked, self.faults = Counter(), []
        self._hunters, self._deadlines, self._slipped_at = {}, [], None
        self.events = []

    def look(self):
        game, state = self.game, self.game.state
        self._hunters.setdefault(state.round, copy(game.match.hunter))
        self._check_deadlines()
        self.events += (events := game.take_events())
        if any(event.kind == "escape" for event in events):
            self._slipped_at = game.clock
        if state.halted:
            self._check_the_end()
            return
        overlay = picture(game, shows_plan=True).overlay
        if overlay.gap:
            self._check_gap(game.standing.gap, overlay)
        words = captions.commentary(game, shows_plan=True).plain
        if promise := re.search(r"catches you within (\d+) second", words):
            self.checked["capture countdown"] += 1
            rounds = state.round + game.standing.capture.rounds
            self._deadlines.append((rounds, game.played + int(promise[1])))
        else:
            self.expect("caption", self._is_true(words, overlay))

    def _is_true(self, words, overlay):
        """A sentence that is not known here counts as false."""
        game, board, state = self.game, self.engine.board, self.game.state
        if "green gap" in words:
            promised = "lights up" in words, "points" in words
            return overlay.gap and ("●" in overlay.gap.prize, "+" in overlay.gap.prize) >= promised
        if "slipped out" in words:
            lately = self._slipped_at is not None and game.clock - self._slipped_at < 3
            return lately and ("energizer" not in words or state.energizers)
        if "fence in" in words:
            lit, bag = overlay.intent.territory, overlay.intent.bag
            leaks = {t for t in lit if set(board.neighbours[t]) - lit - set(state.ghosts)}
            return leaks <= set(bag)
        if "both ends" in words:
            return all(len(board.neighbours[t]) <= 2 for t in self.engine.reachable(state))
        claims = {
            "on the run": any(state.frightened),
            "Every dot is eaten": not state.dots,
            "regrouping": any(state.away) or "flee" in overlay.intent.roles,
            "taking their posts": overlay.intent.node == overlay.intent.root,
            "after you": state.announced != state.ghosts,
        }
        return any(holds for claim, holds in claims.items() if claim in words)

    def expect(self, kind, holds):
        self.checked[kind] += 1
        if not holds:
            self.faults.append((kind, self.game.state.round))

    def _check_deadlines(self):
        game, state = self.game, self.game.state
        if self._deadlines:
            rounds, seconds = map(min, zip(*self._deadlines, strict=True))
            in_time = state.round <= rounds and game.played <= seconds + STRIDE + 1e-6
            if not in_time or (state.halted and not state.caught):
                self.expect("capture countdown", False)
            self._deadlines = [] if state.halted or not in_time else [(rounds, seconds)]

    def _check_gap(self, gap, overlay):
        engine, hunter, state = self.engine, self.game.match.hunter, self.game.state
        end = play_line(engine, hunter, state, gap.line)
        through = gap.tile in (state.pacman, *gap.path) and gap.tile not in state.ghosts
        drawn = gap.tile == overlay.gap.tile and gap.tile in overlay.intent.territory
        self.expect("gap", end and through and drawn and has_got_out(end[0]))
        if overlay.gap.prize:
            events = events_of(self.game.match, gap.line)
            paid = sum(event.points for event in events if event.kind == "escape")
            lit = "●" not in overlay.gap.prize or any(event.kind == "lit" for event in events)
            self.expect("prize", lit and paid >= int(overlay.gap.prize.strip("+ ●") or 0))
        if gap.closes and self.checked["gap"] % self.every == 0:
            last = play_line(engine, hunter, state, [()] * gap.closes.rounds)
            late = last and next_round(engine, *last)
            spare = gap.closes.rounds * STRIDE * engine.settings.speed
            shown = spare - STRIDE * engine.settings.speed <= overlay.gap.seconds + 1e-6
            shown = shown and overlay.gap.seconds <= spare + 1e-6
            self.expect("gap countdown", shown and last and can_get_out(engine, *last, gap.tile))
            self.expect("gap gone at 0", not (late and can_get_out(engine, *late, gap.tile)))

    def _check_the_end(self):
        game = self.game
        if missed := game.missed:
            hunter = self._hunters[missed.state.round]
            end = play_line(self.engine, hunter, missed.state, missed.line)
            saved = end and has_got_out(end[0]) and can_last(self.engine, *end, AFTERMATH)
            self.expect(
                "missed way out", saved and missed.tile in (missed.state.pacman, *missed.path)
            )
        if game.standing.for_medals and game.standing.dots_in_reach:
            eaten = game.match.start.dots - game.state.dots
            self.expect("dots in reach", eaten <= game.standing.in_reach)
        self._hunters.clear()
