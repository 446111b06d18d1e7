"""What the panel says while a person plays. It is read at a glance, so it changes seldom."""

from rich.text import Text

from pacman_tui.modes.play.dash import Dash
from pacman_tui.modes.play.picture import intent_of
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.plural import count
from pacman_tui.strategy.intent import Intent

_PHASES = {
    "forming": "They are taking up their posts.",
    "closing": "The net is closing.",
    "open": "The net has a gap.",
    "pincer": "A pincer: you are shut in one corridor.",
    "stalled": "They are a ghost short. A guard has to leave a gap.",
    "sealing": "They are racing for your exits. Get out!",
    "chasing": "They are after you.",
    "scatter": "They scatter to their corners.",
    "fleeing": "They are on the run. Eat them!",
}


def opening(game: PlaySession) -> Text:
    settings = game.settings
    if settings.rounds is None:
        goal = "Eat every dot."
    else:
        goal = f"Survive {count(settings.rounds, 'round')}."
    if game.dash is None:
        return Text.assemble(
            (goal, "bold"), " Arrows steer, and a turn waits for its corner. Space stops."
        )
    return Text.assemble((goal, "bold"), " Arrows run. The ghosts step only while you hold Space.")


def commentary(game: PlaySession, strategy: bool) -> Text:
    dash, intent = game.dash, intent_of(game)
    if dash is not None and not dash.running and (advice := _dash_advice(dash)):
        return advice
    if any(game.state.frightened):
        broken = "The net is broken! " if game.has_net else ""
        return Text(broken + _PHASES["fleeing"], "bold good")
    if not strategy:
        return Text()
    return _plan(game, intent)


def interlude(game: PlaySession) -> Text:
    """For the moments in which nobody plays."""
    state = game.state
    if game.phase == "ready":
        return Text(f"Level {game.settings.level}. Get ready!")
    if game.phase == "death":
        lives = "Last life!" if state.lives == 1 else f"{state.lives} lives left."
        return Text.assemble(("Caught! ", "bold bad"), lives if state.dying else "")
    return Text("Cleared!" if state.outcome == "cleared" else "You lasted!", "bold good")


def no_haven(game: PlaySession) -> str:
    ghosts = game.settings.ghosts
    if ghosts >= game.study.walking.upper:
        return f"Against {count(ghosts, 'ghost')} there is no haven on this board."
    if ghosts >= game.study.walking.lower:
        return f"It is not proved that there is a haven against {count(ghosts, 'ghost')} here."
    return "There is a haven, but on this board it is too costly to work out."


def _plan(game: PlaySession, intent: Intent) -> Text:
    if intent.phase == "fleeing":
        return Text("They are regrouping.")
    urgent = intent.phase in ("sealing", "pincer")
    words = Text(_PHASES[intent.phase], "bold warn" if urgent else "text")
    if intent.territory is not None and intent.phase == "closing":
        words.append(Text(f" {count(len(intent.territory), 'tile')} left."))
    state, limit, left = game.state, game.settings.rounds, intent.rounds_left
    if left is not None and (limit is None or state.round + left <= limit):
        unless = ", barring an energizer" if state.energizers else ""
        words.append(Text(f" Capture within {count(left, 'round')}{unless}.", "bad"))
    return words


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


def progress(game: PlaySession) -> tuple[float, str]:
    """The share of the goal that is done, and what is left of it."""
    state, limit = game.state, game.settings.rounds
    if limit is None:
        left = len(state.dots) + len(state.energizers)
        return 1 - left / game.dots, f"{count(left, 'dot')} to eat"
    left = max(limit - state.round, 0)
    return 1 - left / limit, f"{count(left, 'round')} to go"
