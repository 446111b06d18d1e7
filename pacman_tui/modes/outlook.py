"""The screens' wording for whether the ghosts are enough, and for bots, speeds and scores.

Every mode takes them from here. They say only what is proved of the ghosts that are in play.
A board's threshold is the fewest ghosts that catch an infinitely fast Pac-Man.
"""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from pacman_tui.game.settings import Rules, Settings, format_speed
from pacman_tui.modes.defaults import HUNTER
from pacman_tui.modes.page import Odds, Words
from pacman_tui.players.roster import hunter_class
from pacman_tui.plural import count

if TYPE_CHECKING:
    from pacman_tui.storage.scores import Score
    from pacman_tui.strategy.facts import BoardFacts
    from pacman_tui.treewidth.bounds import Bounds


_SCORES_SHOWN = 3
_HUNTER_NAMES = {
    "tree": "bag by bag",
    "bags": "quick net",
    "arcade": "as in 1980",
    "chase": "chasers",
    "random": "wanderers",
    "optimal": "perfect play",
}
_PACMAN_NAMES = {
    "perfect": "flawless",
    "evader": "careful",
    "random": "wandering",
    "guide": "gap seeker",
    "bfs": "nearest dot",
    "dfs": "depth first",
    "longest": "longest way",
    "tour": "planned tour",
    "optimal": "perfect play",
}


def show_hunter(name: str) -> str:
    """How the ghosts play, in a word or three. A user's own hunter goes by its file."""
    return _HUNTER_NAMES.get(name) or os.path.basename(name)


def show_pacman(name: str) -> str:
    """How a Pac-Man bot plays, in a word or two. A user's own goes by its file."""
    return _PACMAN_NAMES.get(name) or os.path.basename(name)


def show_speed(speed: float) -> str:
    """A speed as the screens give it: 4/3 stays so, but the arcade's 76/71 reads 1.07."""
    exact = format_speed(speed).replace("inf", "infinite")
    return f"{speed:.2f}" if len(exact.partition("/")[2]) > 1 else exact


def odds(facts: BoardFacts, settings: Settings, hunter: str = HUNTER, brief: bool = False) -> Odds:
    """The panel section that compares the ghosts with the threshold. ``brief`` omits its text."""
    threshold, treewidth = facts.threshold(settings.rules), facts.analysis.treewidth
    if brief:
        return Odds(settings.ghosts, threshold, "")
    verdict = f"{board_takes(threshold, treewidth)} {_team(facts, settings, hunter)}"
    note = _sliding_note(facts, settings.rules)
    return Odds(settings.ghosts, threshold, verdict, note)


def board_takes(threshold: Bounds, treewidth: Bounds) -> str:
    """The sentence that gives a board's threshold."""
    team = count(threshold.upper, "ghost") if threshold.exact else f"{threshold} ghosts"
    start = f"Treewidth {treewidth}: a" if treewidth.exact else "A"
    return f"{start} net with no gap takes {team}."


def _team(facts: BoardFacts, settings: Settings, hunter: str) -> str:
    """A sentence on what the ghosts can do. ``hunter`` names their bot, or is empty if unknown."""
    ghosts, threshold = settings.ghosts, facts.threshold(settings.rules)
    these = "This is 1" if ghosts == 1 else f"These are {ghosts}"
    kind = hunter_class(hunter) if hunter else None
    if ghosts >= threshold.upper and kind and kind.promises_capture:
        if settings.goal == "clear" and not kind.walks_tree:
            return f"{these}: only an energizer can save Pac-Man."
        return f"{these}, so Pac-Man cannot get away."
    if ghosts < threshold.lower and settings.speed == math.inf:
        return f"{these}, so from a safe start Pac-Man can escape forever."
    if kind is None:
        return f"{these}."
    if not kind.has_net:
        return f"{these}, with no net at all."
    if settings.speed < 1 and kind.walks_tree:
        return f"{these}, and Pac-Man is too slow for a net to be needed."
    if ghosts >= threshold.lower:
        return f"{these}, and no such net is known for so few."
    return f"{these}, so the net has a gap."


def _sliding_note(facts: BoardFacts, rules: Rules) -> str:
    """A sentence on why walking ghosts can be one fewer than flying ones, or "" if unproved."""
    flying, walking = facts.threshold("flying"), facts.threshold("walking")
    if facts.board.names or not (flying.exact and walking.upper < flying.lower):
        return ""
    if rules == "flying":
        return "On foot one ghost fewer would do: a guard can slide along a corridor."
    return "A guard can slide along a corridor here, which saves one ghost."


def high_scores(
    scores: Sequence[Score], earlier: Sequence[Score], rank: int | None = None
) -> Words | None:
    """The top few scores, the one at ``rank``, and the ``earlier`` ones from older releases."""
    lines = []
    for place, score in enumerate(scores, 1):
        if place <= _SCORES_SHOWN or place == rank:
            lines.append(_score_line(place, score, "bold pacman" if place == rank else "text"))
    if earlier:
        lines.append(Text("Under the earlier rules:", "muted"))
        lines += [_score_line(place, score, "muted") for place, score in enumerate(earlier, 1)]
    return Words(Text("\n").join(lines), "High scores") if lines else None


def _score_line(place: int, score: Score, style: str) -> Text:
    return Text(f"{place:>2} {score.points:>9,}  level {score.level:<2} {score.date}", style)
