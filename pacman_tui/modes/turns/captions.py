"""Words about a position in a turn-by-turn game."""

from collections.abc import Mapping

from rich.text import Text

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.game.territory import guards_of, staying, territory_of
from pacman_tui.maze.board import Tile
from pacman_tui.modes.names import extent, ghost_label, ghost_name, ghost_tone, listed
from pacman_tui.modes.page import link
from pacman_tui.modes.turns.inputs import FlightInput, RunInput
from pacman_tui.plural import count
from pacman_tui.strategy.intent import Intent

_GHOSTS_LISTED = 6


def roll_call(
    engine: Engine, state: State, labels: Mapping[Tile, str], selected: int | None
) -> Text:
    """A line for each ghost, saying what it does in this round. A large team scrolls."""
    total = len(state.ghosts)
    first = max(min((selected or 0) - _GHOSTS_LISTED // 2, total - _GHOSTS_LISTED), 0)
    shown = range(first, min(first + _GHOSTS_LISTED, total))
    width = max(len(ghost_name(ghost)) for ghost in shown)
    lines = []
    for ghost in shown:
        entry = Text.assemble(
            (f"{ghost + 1} ", "muted"),
            (ghost_name(ghost).ljust(width + 1), f"bold {ghost_tone(ghost)}"),
            _errand(engine, state, ghost, labels, selected is not None),
        )
        pointer = "►" if ghost == selected else " "
        lines.append(Text.assemble((pointer, "accent"), link(entry, ghost)))
    return Text("\n").join(lines)


def _errand(
    engine: Engine, state: State, ghost: int, labels: Mapping[Tile, str], ordering: bool
) -> Text:
    here, there = state.ghosts[ghost], (state.announced or state.ghosts)[ghost]
    if state.caught and here == state.pacman:
        return Text("has him", "bold bright")
    if engine.settings.rules == "walking":
        direction = engine.board.direction(here, there)
        return Text(f"steps {direction.name.lower()}") if direction else Text("stays", "muted")
    if here != there:
        return Text(f"flies to {labels.get(there, 'a corridor')}", "bright")
    if ghost in guards_of(engine.board, state.pacman, staying(state)):
        return Text(f"guards {labels.get(here, 'a corridor')}")
    return Text("is spare" if ordering else "stays", "muted")


def advice(intent: Intent) -> str:
    """Why the move of flying ghosts who walk a tree is a good one."""
    if intent.phase == "forming":
        return "Take the bag at the root of the tree."
    if intent.phase == "pincer":
        return "Hold both ends of his corridor, and land in it."
    return "Take the next bag on his side. The guards stay put."


def ending(state: State) -> str:
    return f"{'Caught after' if state.caught else 'You lasted'} {count(state.round, 'round')}."


def prospect(entry: RunInput) -> Text:
    """What becomes of Pac-Man if he ends the round where he is."""
    announced = entry.state.announced or ()
    if entry.spot in announced:
        verb = "lands" if entry.engine.settings.rules == "flying" else "steps"
        advice = "Move!" if entry.reachable - entry.landings else "There is nowhere left to run."
        return Text.assemble(
            ghost_label(announced.index(entry.spot)),
            (f" {verb} on this {'vertex' if entry.board.names else 'tile'}. {advice}", "bold bad"),
        )
    kept = len(territory_of(entry.board, entry.spot, announced))
    reach = extent(entry.board, len(entry.reachable))
    return Text(f"You can reach {reach}. Stop here, and the landing leaves you {kept}.")


def orders(entry: FlightInput) -> Text:
    """What the planned flight does to Pac-Man's territory, or what to do next."""
    if deserters := entry.deserters:
        reach = extent(entry.board, len(entry.engine.reachable(entry.preview)))
        return Text.assemble(
            ("A gap! ", "bold warn"),
            "While ",
            listed([ghost_label(ghost) for ghost in deserters]),
            f" {'is' if len(deserters) == 1 else 'are'} in the air he can reach {reach}.",
        )
    size = f"His territory is {extent(entry.board, len(entry.territory))}. "
    if entry.changed:
        return Text(size + "Enter plays the round.")
    if len(entry.guards) == len(entry.plan):
        return Text.assemble(
            size, ("Every ghost is a guard: to move one is to open a gap.", "warn")
        )
    return Text.assemble(size, "Where shall ", ghost_label(entry.selected), " land?")
