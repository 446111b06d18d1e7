"""Words about a position in a turn-by-turn game."""

from collections.abc import Mapping, Sequence

from pacman_tui.game.engine import Engine
from pacman_tui.game.state import State
from pacman_tui.game.territory import guards_of, staying, territory_of
from pacman_tui.maze.board import Tile
from pacman_tui.modes.names import ghost_name, ghost_tone
from pacman_tui.modes.text import Line, Span, ghost_span, spans
from pacman_tui.modes.turns.inputs import FlightInput, RunInput
from pacman_tui.plural import count

_GHOSTS_LISTED = 6


def listed(items: Sequence[str | Span], last: str = "and") -> Line:
    """As in "A, B and C"."""
    line: list[str | Span] = []
    for index, item in enumerate(items):
        line += ["" if not index else f" {last} " if index == len(items) - 1 else ", ", item]
    return spans(line)


def roll_call(
    engine: Engine, state: State, labels: Mapping[Tile, str], selected: int | None
) -> Line:
    """A line for each ghost, saying what it does in this round. A large team scrolls."""
    total = len(state.ghosts)
    first = max(min((selected or 0) - _GHOSTS_LISTED // 2, total - _GHOSTS_LISTED), 0)
    shown = range(first, min(first + _GHOSTS_LISTED, total))
    width = max(len(ghost_name(ghost)) for ghost in shown)
    line: Line = []
    for ghost in shown:
        mark, action = "►" if ghost == selected else " ", f"select({ghost})"
        line += [
            Span("\n" * bool(line) + mark, "accent"),
            Span(f"{ghost + 1} ", "muted", action=action),
            Span(ghost_name(ghost).ljust(width + 1), ghost_tone(ghost), True, action=action),
            _errand(engine, state, ghost, labels, selected is not None)._replace(action=action),
        ]
    return line


def _errand(
    engine: Engine, state: State, ghost: int, labels: Mapping[Tile, str], ordering: bool
) -> Span:
    here, there = state.ghosts[ghost], (state.announced or state.ghosts)[ghost]
    if state.outcome == "caught" and here == state.pacman:
        return Span("has him", "bright", True)
    if engine.settings.rules == "walking":
        way = engine.board.direction(here, there)
        return Span(f"steps {way.name.lower()}") if way else Span("stays", "muted")
    if here != there:
        return Span(f"flies to {labels.get(there, 'a corridor')}", "bright")
    if ghost in guards_of(engine.board, state.pacman, staying(state)):
        return Span(f"guards {labels.get(here, 'a corridor')}")
    return Span("is spare" if ordering else "stays", "muted")


def prospect(draft: RunInput) -> Line:
    """What becomes of Pac-Man if he ends the round where he is."""
    announced = draft.state.announced or ()
    if draft.spot in announced:
        verb = "lands" if draft.engine.settings.rules == "flying" else "steps"
        advice = "Move!" if draft.reachable - draft.landings else "There is nowhere left to run."
        return spans(
            [
                ghost_span(announced.index(draft.spot)),
                Span(f" {verb} on this tile. {advice}", "bad", bold=True),
            ]
        )
    kept = len(territory_of(draft.board, draft.spot, announced))
    reach = count(len(draft.reachable), "tile")
    return spans(f"You can reach {reach}. Stop here, and the landing leaves you {kept}.")


def orders(draft: FlightInput) -> Line:
    """What the planned flight does to his territory, or what to do next."""
    if deserters := draft.deserters:
        reach = count(len(draft.engine.reachable(draft.preview)), "tile")
        return [
            Span("A gap! ", "warn", bold=True),
            Span("While "),
            *listed([ghost_span(ghost) for ghost in deserters]),
            Span(f" {'is' if len(deserters) == 1 else 'are'} in the air he can reach {reach}."),
        ]
    size = f"His territory is {count(len(draft.territory), 'tile')}. "
    if draft.changed:
        return spans(size + "Enter plays the round.")
    if len(draft.guards) == len(draft.plan):
        return spans([size, Span("Every ghost is a guard: to move one is to open a gap.", "warn")])
    return spans([size, "Where shall ", ghost_span(draft.selected), " land?"])
