"""What the panel says while a person plays. It is read at a glance, so it changes seldom."""

import math

from rich.text import Text

from pacman_tui.matches.rules import Escape
from pacman_tui.matches.standing import MissedWayOut
from pacman_tui.modes.play.dash import Dash
from pacman_tui.modes.play.picture import intent_of
from pacman_tui.modes.play.realtime import round_seconds
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.plural import count
from pacman_tui.strategy.intent import Intent

_PHASES = {
    "forming": ("They are taking a bag: the junctions marked on the board.", "text"),
    "closing": ("The net is sealed.", "bold warn"),
    "open": ("The net has a gap. Eat on, and slip out before it closes.", "text"),
    "pincer": ("A pincer!", "bold bad"),
    "stalled": ("They are too few, so a guard has to leave a gap.", "text"),
    "sealing": ("They are racing for your exits. Get out!", "bold warn"),
    "chasing": ("They are after you.", "text"),
    "scatter": ("They scatter to their corners.", "text"),
    "fleeing": ("They are regrouping.", "text"),
}
_GAPS = {
    "opening": ("They are too few for the next bag: a gap is about to open.", "bold good"),
    "closing": ("Their next bags will close the gap. Get out!", "bold warn"),
}


def opening(game: PlaySession) -> Text:
    rounds = game.settings.rounds
    goal = "Eat every dot." if rounds is None else f"Survive {duration(game, rounds)}."
    if game.dash is None:
        return Text.assemble((goal, "bold"), " Arrows steer, and a turn waits for its corner.")
    return Text.assemble((goal, "bold"), " Arrows run; hold Space to let the ghosts step.")


def duration(game: PlaySession, rounds: int) -> str:
    """Seconds in real time, rounded up. Dash has no clock, and counts rounds."""
    settings = game.settings
    if game.dash is not None:
        return count(rounds, "round")
    return f"{math.ceil(rounds * round_seconds(settings.speed, settings.level)):,} s"


def commentary(game: PlaySession, strategy: bool) -> Text:
    dash, intent = game.dash, intent_of(game)
    if dash is not None and not dash.running and (advice := _dash_advice(dash)):
        return advice
    if game.news is not None and (cheer := _escape(game.news)):
        return cheer
    if game.match.hurried and dash is None:
        return Text("No gap, and no energizer in reach. They are closing in.", "bold bad")
    if any(game.state.frightened):
        broken = "The net is broken! " if game.has_net else ""
        return Text(broken + "They are on the run. Eat them!", "bold good")
    if not strategy:
        return Text()
    return _plan(game, intent)


def interlude(game: PlaySession) -> Text:
    """For the moments in which nobody plays."""
    state = game.state
    if game.phase == "ready":
        return Text(f"Level {game.settings.level}. Get ready!" if game.endless else "Get ready!")
    if game.phase == "missed" and game.missed is not None:
        return _missed(game.missed)
    if game.phase == "death":
        lives = "Last life!" if state.lives == 1 else f"{state.lives} lives left."
        return Text.assemble(("Caught! ", "bold bad"), lives if state.dying else "")
    return Text("Cleared!" if state.outcome == "cleared" else "You lasted!", "bold good")


def no_haven(game: PlaySession) -> str:
    ghosts = game.settings.ghosts
    if ghosts >= game.facts.walking.upper:
        return f"Against {count(ghosts, 'ghost')} there is no haven on this board."
    if ghosts >= game.facts.walking.lower:
        return f"It is not proved that there is a haven against {count(ghosts, 'ghost')} here."
    return "There is a haven, but on this board it is too costly to work out."


def stake(game: PlaySession) -> Text:
    """What a slip would pay at this moment."""
    intent, offer = intent_of(game), game.match.prize
    if intent.phase != "open":
        return Text()
    if not offer.points:
        return Text()
    return Text(f"A slip pays {offer.points}", "bold good" if offer.late else "muted")


def _escape(escape: Escape) -> Text:
    """Nothing for one that paid little: the next net matters more."""
    if not escape.late:
        return Text()
    words = f"Slipped out with {count(escape.territory, 'tile')} left: {escape.points:,} points!"
    return Text(words, "bold good")


def _missed(missed: MissedWayOut) -> Text:
    way = "this gap"
    steps = count(len(missed.path), "step")
    return Text.assemble("Your way out was ", (way, "bold good"), f", {steps} from where you were.")


def _plan(game: PlaySession, intent: Intent) -> Text:
    state, limit, left = game.state, game.settings.rounds, intent.rounds_left
    if left is not None and (limit is None or state.round + left <= limit):
        reach = state.energizers & (intent.territory or state.energizers)
        rescue = " Only an energizer can save you." if reach else ""
        return Text(f"No gap: caught within {duration(game, left)}.{rescue}", "bold bad")
    if intent.gap and intent.phase != "forming" and intent.gap_state in _GAPS:
        return Text(*_GAPS[intent.gap_state])
    return Text(*_PHASES[intent.phase])


def _dash_advice(dash: Dash) -> Text:
    outlook, here = dash.outlook, dash.match.state.pacman
    if not outlook.refuges:
        return Text.assemble(("Nowhere left to run.", "bold bad"), " Tap Space.")
    if dash.hinting and dash.haven and not dash.safe and not outlook.caught:
        return Text.assemble(
            ("You have lost the haven: no tile is proved safe. ", "warn"), "r starts again."
        )
    if dash.hinting and dash.safe and here not in dash.safe:
        return Text.assemble(("Get onto the haven now.", "bold warn"), " Enter runs there.")
    if outlook.caught:
        return Text("A ghost is about to step on you. Run!", "bold bad")
    if dash.hinting and here in dash.safe:
        wait = "Tap Space to let them cut off the rest." if dash.held_up else "Hold Space."
        return Text.assemble(("You are in the haven. ", "bold good"), wait)
    if dash.held_up and outlook.lost:
        kept = len(outlook.kept)
        return Text.assemble(
            ("Pick a side. ", "bold warn"),
            f"This step leaves you {count(kept, 'tile')} and cuts off {len(outlook.lost):,}. ",
            "Run, or tap Space.",
        )
    return Text()


def progress(game: PlaySession) -> str:
    """What is left of the goal."""
    state, limit = game.state, game.settings.rounds
    if limit is None:
        return f"{count(len(state.dots) + len(state.energizers), 'dot')} to eat"
    return f"{duration(game, max(limit - state.round, 0))} to go"
