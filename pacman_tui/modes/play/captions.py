"""What the panel says while a person plays. It is read at a glance, so it changes seldom."""

import math

from rich.text import Text

from pacman_tui.game.scoring import round_seconds
from pacman_tui.matches.standing import MEDALS
from pacman_tui.modes.play.dash import Dash
from pacman_tui.modes.play.session import PlaySession
from pacman_tui.plural import count

_FENCED_IN = "Guards fence in the lit part, and the net closes bag by bag."
_PHASES = {
    "forming": "The ghosts are taking their posts.",
    "closing": _FENCED_IN,
    "open": _FENCED_IN,
    "pincer": "They are coming from both ends of your corridor.",
    "stalled": "They are too few, so a guard has to leave its post.",
    "sealing": "They are racing for your exits.",
    "chasing": "They are after you.",
    "scatter": "They scatter to their corners.",
    "fleeing": "They are regrouping.",
}


def opening(game: PlaySession) -> Text:
    """What the panel says before the first key."""
    if game.dash is not None:
        return Text("Arrows run. The ghosts step only while you hold Space.")
    if game.standing.for_medals:
        end = "they catch you" if game.settings.speed < 1 else "the net closes"
        return Text(f"How much can you eat before {end}? An arrow starts.", "bold")
    return Text("Press an arrow to start.")


def goal(game: PlaySession) -> Text:
    """What Pac-Man has to do, and how far he has got, a line for each part."""
    standing, limit = game.standing, game.settings.rounds
    if limit is not None:
        left = max(limit - game.state.round, 0)
        return task_line(f"Survive for {duration(game, left)}." if left else "Survive.", not left)
    if standing.for_medals:
        return _medal_chase(game)
    dots, slips = standing.dots_left, game.settings.slips
    tasks = [task_line(f"Eat every dot: {dots:,} to go." if dots else "Eat every dot.", not dots)]
    if slips:
        left = standing.slips_left
        nets = "a net." if slips == 1 else f"{slips} nets" + (f": {left} to go." if left else ".")
        tasks.append(task_line(f"Slip out of {nets}", not left))
    return Text("\n").join(tasks)


def task_line(words: str, done: bool) -> Text:
    """One part of a goal, with a mark that is filled once it is done."""
    return Text(f"● {words}", "good") if done else Text(f"○ {words}", "bright")


def percent(share: float) -> str:
    """A share as a percentage, rounded down so that no medal seems to be won before it is."""
    return f"{math.floor(100 * share + 1e-9)}%"


def _medal_chase(game: PlaySession) -> Text:
    standing = game.standing
    if standing.in_reach is None:
        return Text("Eat enough dots for a medal: bronze, silver or gold.", "bright")
    eaten = Text(f"You ate {percent(standing.share)} of the dots in reach.\n", "bright")
    if medal := standing.medal:
        eaten.append(f"{medal.capitalize()}! ", "bold good")
    ahead = [medal for medal, share in MEDALS.items() if standing.share < share]
    if ahead:
        eaten.append(f"{ahead[0].capitalize()} takes {percent(MEDALS[ahead[0]])}.", "muted")
    return eaten


def duration(game: PlaySession, rounds: int) -> str:
    """Some rounds as text: in seconds, rounded up, or at infinite speed (dash) in rounds."""
    settings = game.settings
    if game.dash is not None:
        return count(rounds, "round")
    return count(math.ceil(rounds * round_seconds(settings.speed, settings.level)), "second")


def commentary(game: PlaySession, shows_plan: bool) -> Text:
    """The caption during play: the most urgent advice or news at this moment."""
    dash = game.dash
    if dash is not None and not dash.running and (advice := _dash_advice(dash)):
        return advice
    if any(game.state.frightened):
        broken = "The net is broken! " if game.has_net else ""
        return Text(f"{broken}They are on the run. Eat them!", "bold good")
    if game.news:
        lit = " Now eat an energizer." if game.news.late and game.state.energizers else ""
        return Text(f"You slipped out of the net!{lit}", "bold good")
    return _plan(game) if shows_plan else Text()


def _plan(game: PlaySession) -> Text:
    standing = game.standing
    if (capture := standing.capture) is not None:
        seconds = capture.seconds and count(math.ceil(capture.seconds), "second")
        within = seconds or count(capture.rounds, "round")
        if game.intent.phase == "chasing":
            return Text(f"You cannot get away. A ghost catches you within {within}.", "bold bad")
        return Text(f"This net has no way out. It catches you within {within}.", "bold bad")
    if game.gap is not None:
        return _gap(game)
    if standing.slips_left and not standing.dots_left and not standing.for_medals:
        return Text("Every dot is eaten. Wait for a gap, and slip out through it.")
    return Text(_PHASES[game.intent.phase])


def _gap(game: PlaySession) -> Text:
    prize = game.match.prize
    if game.gap_is_closing:
        return Text("The green gap is closing. Get out now!", "bold warn")
    if prize.late and game.state.dark:
        return Text("Slip out through the green gap now, and an energizer lights up.", "good")
    if prize.late and prize.points and game.shows_points:
        return Text(f"Slip out through the green gap now for {prize.points:,} points.", "good")
    return Text("They cannot guard every exit. The green gap is your way out.")


def interlude(game: PlaySession) -> Text:
    """The caption while play is halted: before a life, after a capture, or after a win."""
    state = game.state
    if game.phase == "ready":
        return Text(f"Level {game.settings.level}. Get ready!" if game.endless else "Get ready!")
    if game.phase == "missed":
        return Text.assemble(
            "This run through ", ("the gap", "bold good"), " would have saved you."
        )
    if game.phase == "death":
        lives = "You have one life left." if state.lives == 1 else f"You have {state.lives} lives."
        return Text.assemble(("Caught! ", "bold bad"), lives if state.dying else "")
    return Text("Cleared!" if state.outcome == "cleared" else "You lasted!", "bold good")


def no_haven(game: PlaySession) -> str:
    """The message for when the hint has no safe tiles to mark, at infinite speed."""
    ghosts = game.settings.ghosts
    if ghosts >= game.facts.walking.upper:
        return f"Against {count(ghosts, 'ghost')} no tile of this board is safe."
    if ghosts >= game.facts.walking.lower:
        return f"No tile is proved safe against {count(ghosts, 'ghost')} here."
    return "There are safe tiles, but on this board they are too costly to work out."


def _dash_advice(dash: Dash) -> Text:
    step = dash.outlook
    if not step.refuges:
        return Text.assemble(("There is nowhere left to run.", "bold bad"), " Tap Space.")
    if dash.hinting and (advice := _safety_advice(dash)):
        return advice
    if step.caught:
        return Text("A ghost is about to step on you. Run!", "bold bad")
    if dash.held_up and step.lost:
        kept, lost = count(len(step.kept), "tile"), count(len(step.lost), "tile")
        choice = f"Their step leaves you {kept}, and cuts off {lost}. Run, or tap Space."
        return Text.assemble(("Pick a side. ", "bold warn"), choice)
    return Text()


def _safety_advice(dash: Dash) -> Text:
    here, caught = dash.match.state.pacman, dash.outlook.caught
    if dash.safe and here not in dash.safe:
        return Text.assemble(("Get onto a marked tile now.", "bold warn"), " Enter runs there.")
    if caught or not dash.haven:
        return Text()
    if not dash.safe:
        return Text("No tile in reach is proved safe any more.", "warn")
    wait = "Tap Space to let them cut off the rest." if dash.held_up else "Hold Space."
    return Text.assemble(("You are on a safe tile. ", "bold good"), wait)
