"""The games against bots in the tour, which is the tutorial.

Pac-Man's territory is the tiles that he can reach. A bag is a set of junctions for ghosts to stand
on, and a node of a tree. Zones are patches of the board between which he dodges. The yard is the
tour's small board. Flying ghosts declare their landings, he runs, and they land.
"""

from dataclasses import replace

from rich.text import Text, TextType

from pacman_tui.game.engine import Engine
from pacman_tui.game.events import Move
from pacman_tui.game.settings import Settings
from pacman_tui.game.state import State, territory_of
from pacman_tui.matches.match import Match
from pacman_tui.maze.board import Direction, Tile
from pacman_tui.modes.duel import Duel
from pacman_tui.modes.learn import yard
from pacman_tui.modes.move_inputs import FlightInput, RunInput, StepInput, nearest_toward
from pacman_tui.modes.names import ghost_label, listed, zone_sign, zone_tone
from pacman_tui.modes.page import Section, Words, Zones
from pacman_tui.modes.scene import Overlay
from pacman_tui.modes.turn_game import TurnGame
from pacman_tui.players.base import FunctionHunter, FunctionPacman
from pacman_tui.players.hunters.adviser import Adviser
from pacman_tui.players.roster import make_pacman
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts

DODGE_ROUNDS, RACE_ROUNDS, RACE_GHOSTS = 3, 20, 2
_ELBOW_ROOM = 3
"""The tiles that Pac-Man leaves between himself and a ghost, if he can."""


class Chase(TurnGame):
    """The player walks ghosts after Pac-Man, a step per key. If too few, they stop after a lap."""

    def __init__(self, facts: BoardFacts, ghosts: int) -> None:
        enough = ghosts >= facts.threshold("walking").upper
        engine = Engine(
            facts.board, Settings(ghosts, rounds=None if enough else len(facts.board.tiles))
        )
        super().__init__(Match(engine, None, FunctionPacman(self._dart_away)))

    def _dart_away(self, state: State) -> Move:
        """Pac-Man's move: far into the largest territory that the ghosts' step will leave him."""
        board, landings, reach = self.board, state.announced or (), self.engine.reachable(state)
        room = board.distances(landings)

        def merit(tile: Tile) -> tuple[int, int, int]:
            part = len(territory_of(board, tile, landings)) if room[tile] else 0
            return part, min(room[tile], _ELBOW_ROOM), reach[tile]

        return tuple(board.steps_to(max(reach, key=merit), reach))

    def steer(self, direction: Direction, fine: bool = False) -> None:
        if self.input is not None:
            self.new_input()
            super().steer(direction)
            if self.input.changed:
                self.play()

    def point(self, tile: Tile) -> None:
        """The selected ghost takes one step towards the tile."""
        if isinstance(self.input, StepInput) and (path := self.board.path(self.input.cursor, tile)):
            self.steer(self.board.direction(self.input.cursor, path[0]) or Direction.UP)

    def commentary(self) -> TextType:
        room = len(territory_of(self.board, self.state.pacman, self.state.ghosts))
        return f"He can reach {room} of the {len(self.board.tiles)} tiles."

    def advise(self) -> tuple[Move | None, TextType]:
        """The hint: the first ghost steps into Pac-Man's territory, and any other stays."""
        first, *others = self.state.ghosts
        inside = territory_of(self.board, self.state.pacman, self.state.ghosts)
        if inside.isdisjoint(self.board.neighbours[first]):
            return None, "Undo, or walk this ghost back towards him."
        step = min(inside.intersection(self.board.neighbours[first]))
        return (step, *others), "Walk one ghost at him. Enter takes this step."

    def progress(self) -> str:
        return count(self.state.round, "step")

    def footer(self) -> dict[str, str]:
        return {"arrows": "step"} | ({"Tab": "other ghost"} if len(self.state.ghosts) > 1 else {})


class Descent(TurnGame):
    """The player flies ghosts down the yard's tree. A move is the choice of the next bag."""

    def __init__(self, facts: BoardFacts) -> None:
        self.labels, named = facts.analysis.junctions.labels, yard.tiles_by_name(facts)
        self._bags = [tuple(named[name] for name in bag) for bag in yard.BAGS]
        engine = Engine(facts.board, Settings(len(self._bags[0]), "flying"))
        start = engine.start(named["E"], self._bags[0])
        super().__init__(Match(engine, None, FunctionPacman(self._keep_to_junctions), start))

    def _keep_to_junctions(self, state: State) -> Move:
        """Pac-Man's move: to a junction if he can, so that the chase goes down to a leaf bag."""
        reach, landings = self.engine.reachable(state), state.announced or ()
        end = max(reach, key=lambda t: (t not in landings, t in self.labels, reach[t]))
        return tuple(self.board.steps_to(end, reach))

    def new_input(self) -> None:
        """Begin a move by listing the bags that the ghosts can fly to next.

        If they fill no bag, or Pac-Man can reach no junction, aim at his territory instead.
        """
        super().new_input()
        ghosts, bags = set(self.state.ghosts), enumerate(self._bags)
        self.territory = territory_of(self.board, self.state.pacman, ghosts)
        self.bag = next((index for index, bag in bags if ghosts == set(bag)), None)
        self.choice: int | None = None
        cornered = self.bag is None or self.territory.isdisjoint(self.labels)
        self.options = (
            [] if cornered else [sum(it) - self.bag for it in yard.LINKS if self.bag in it]
        )
        if isinstance(self.input, FlightInput) and cornered:
            self.input.point(sorted(self.territory)[len(self.territory) // 2])

    def _move_to(self, bag: int) -> Move:
        ghosts = self.state.ghosts
        vacant = (tile for tile in self._bags[bag] if tile not in ghosts)
        return tuple(tile if tile in self._bags[bag] else next(vacant) for tile in ghosts)

    def select(self, index: int, relative: bool = False) -> None:
        if relative and self.options:
            at = self.options.index(self.choice) if self.choice in self.options else -1
            index = self.options[(at + index) % len(self.options)]
        if index in self.options and self.input is not None:
            self.choice, self.remark = index, ""
            self.input.adopt(self._move_to(index))

    def steer(self, direction: Direction, fine: bool = False) -> None:
        seats = {yard.SEATS[bag]: bag for bag in self.options}
        self.select(seats.get(nearest_toward(yard.SEATS[self.bag or 0], direction, seats), -1))

    def point(self, tile: Tile) -> None:
        """Choose the bag that sends a ghost nearest to the tile, or fly if it is chosen already."""
        steps, held = self.board.distances([tile]), set(self.state.ghosts)
        remoteness = {bag: min(steps[t] for t in {*self._bags[bag]} - held) for bag in self.options}
        bag = min(remoteness, key=remoteness.__getitem__, default=None)
        if bag is None or bag == self.choice:
            self.confirm()
        else:
            self.select(bag)

    def pick(self) -> None:
        self.confirm()

    def confirm(self) -> None:
        if self.options and self.choice is None:
            self.remark = Text("First choose a bag, with the arrows.", "warn")
        else:
            super().confirm()

    def undo(self) -> None:
        self.input = self.input if self.options else None  # the spare ghost's aim is no move
        super().undo()

    def advise(self) -> tuple[Move | None, TextType]:
        for bag in self.options:
            if not self.territory.isdisjoint(self._bags[bag]):
                self.select(bag)
                return None, "This bag is on his side. Enter flies there."
        return None, ""

    def commentary(self) -> TextType:
        size = count(len(self.territory), "tile")
        if not self.options:
            return f"He has {size} of one corridor. Enter lands a spare ghost in it."
        if self.choice is None:
            return f"He has {size}. Which bag is on his side?"
        bag = self._bags[self.choice]
        kept = listed([self.labels[tile] for tile in bag if tile in self.state.ghosts])
        if self.territory.isdisjoint(bag):
            return Text("He is not on that side, so that bag would not close in on him.", "warn")
        return Text.assemble("The ghosts on ", kept, " stay as guards, so he cannot get out.")

    def overlay(self) -> Overlay:
        return replace(super().overlay(), cursor=None, labels=self.labels)

    def figure(self) -> Section:
        return Words(yard.draw_tree(yard.BAGS, {self.bag: "bright", self.choice: "accent"}))

    def footer(self) -> dict[str, str]:
        return {"arrows": "choose a bag", "Enter": "fly"} if self.options else {"Enter": "fly"}


class Dodge(TurnGame):
    """The player, as Pac-Man, runs to a free zone while ghosts land on his and those beside it."""

    def __init__(self, facts: BoardFacts, ghosts: int) -> None:
        haven = facts.haven("flying", ghosts)
        assert haven is not None
        self.haven, board, self._middles = haven, facts.board, []
        for zone in haven.zones:
            depth = board.distances(board.tiles - zone)
            self._middles.append(max(sorted(zone), key=depth.__getitem__))
        engine = Engine(board, Settings(ghosts, "flying", rounds=DODGE_ROUNDS))
        start = engine.start(self._middles[0])
        start = engine.start(start.pacman, self._next_door(start) or None)
        super().__init__(Match(engine, FunctionHunter(self._besiege), start=start))

    def zone_of(self, tile: Tile) -> int | None:
        return next((index for index, zone in enumerate(self.haven.zones) if tile in zone), None)

    def _next_door(self, state: State) -> list[Tile]:
        """The middle tile of each zone beside Pac-Man's, in an order that rotates each round.

        The ghosts leave the last of these zones free for him to run to.
        """
        his = self.zone_of(state.pacman) or 0
        near = [self._middles[sum(pair) - his] for pair in self.haven.joined if his in pair]
        return near[state.round % len(near) :] + near[: state.round % len(near)] if near else []

    def _besiege(self, state: State) -> Move:
        posts = self._next_door(state)[:-1]
        vacant = iter([state.pacman, *(post for post in posts if post not in state.ghosts)])
        return tuple(tile if tile in posts else next(vacant) for tile in state.ghosts)

    def _is_free(self, tile: Tile) -> bool:
        """Whether the tile is in a zone where no ghost is about to land.

        If no zones are joined, as when there is only one, just the landing tiles are ruled out.
        """
        landings, zone = self.state.announced or (), self.zone_of(tile)
        taken = [*map(self.zone_of, landings)] if self.haven.joined else []
        return tile not in landings and zone not in [None, *taken]

    def play(self) -> None:
        if isinstance(self.input, RunInput) and self._is_free(self.input.spot):
            super().play()
        else:
            self.remark = Text.assemble(("Not here! ", "bold warn"), self.commentary())

    def advise(self) -> tuple[Move | None, TextType]:
        """The hint: a run well into the zone that will be free, clear of ghosts taking off."""
        state, reach = self.state, self.engine.reachable(self.state)
        zone = self.haven.zones[self.zone_of((self._next_door(state) or self._middles)[-1]) or 0]
        room = self.board.distances([state.pacman, *state.ghosts])
        end = max(sorted(zone), key=lambda tile: (min(room[tile], _ELBOW_ROOM), -reach[tile]))
        return tuple(self.board.steps_to(end, reach)), ""

    def commentary(self) -> TextType:
        assert isinstance(self.input, RunInput)
        spot, safe = self.input.spot, self._is_free(self.input.spot)
        if not self.haven.joined:
            return "Enter lets the ghost land." if safe else "Run to another lit tile."
        if safe:
            return Text.assemble("Zone ", self._sign(spot), " will be free. Enter stops here.")
        *filled, free = map(self._sign, self._next_door(self.state))
        lander = ghost_label((self.state.announced or ()).index(self.state.pacman))
        return Text.assemble(
            *("Now ", lander, " flies at you. "),
            *("The others fill zones " if filled[1:] else "The other fills zone ", listed(filled)),
            *(", so zone ", free, " will be free."),
        )

    def _sign(self, tile: Tile) -> Text:
        zone = self.zone_of(tile) or 0
        return Text(zone_sign(zone), f"bold {zone_tone(zone)}")

    def banner(self) -> str:
        return ""

    def overlay(self) -> Overlay:
        return replace(super().overlay(), intent=None, zones=self.haven.zones)

    def figure(self) -> Section | None:
        """The table of zones, with everyone where they will be once the ghosts have landed."""
        state = self.input.preview if self.input else self.state
        landed = replace(state, ghosts=state.announced or state.ghosts)
        return Zones(self.haven, landed) if self.haven.joined else None


class LastStand(Duel):
    """The player is Pac-Man against enough flying ghosts to catch him. Any ending passes."""

    def __init__(self, facts: BoardFacts) -> None:
        super().__init__(facts, facts.threshold("flying").upper, "pacman")

    def player_won(self) -> bool:
        return True


class Race(TurnGame):
    """The player is Pac-Man at a finite speed, against walking ghosts who play perfectly.

    If they can force a capture from the start, being caught passes the step. Otherwise the player
    must last `RACE_ROUNDS` rounds.
    """

    def __init__(self, facts: BoardFacts, speed: int) -> None:
        settings = Settings(RACE_GHOSTS, speed=speed)
        self._bot = bot = make_pacman("optimal", facts, settings)
        start = Match(Engine(facts.board, settings), pacman=bot).start
        engine = Engine(facts.board, replace(settings, rounds=RACE_ROUNDS if bot.escapes else None))
        super().__init__(Match(engine, Adviser("optimal", facts, settings), start=start))

    def player_won(self) -> bool:
        return not (self._bot.escapes and self.state.caught)

    def steer(self, direction: Direction, fine: bool = False) -> None:
        """Take a step. The round is played as soon as Pac-Man has used all his steps."""
        if isinstance(entry := self.input, RunInput):
            if self.remark:
                entry.adopt(())
            before = entry.spot
            super().steer(direction)
            if entry.spot != before and len(entry.move) == entry.state.steps:
                self.play()

    def commentary(self) -> TextType:
        intent = self.match.intent
        if intent is None or intent.rounds_left is None:
            return Text("They cannot force a capture from here.", "good")
        doom = f"They can force a capture within {count(intent.rounds_left, 'round')}."
        return Text.assemble((doom, "warn"), " Undo to try another way." * self._bot.escapes)

    def advise(self) -> tuple[Move | None, TextType]:
        return self._bot.steps(self.match.view), "This is as good as any move. Enter plays it."

    def footer(self) -> dict[str, str]:
        return {"arrows": "step", "Space": "wait"}
