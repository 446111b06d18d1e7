"""What the tour says and asks, step by step. Every number in it is read from the game in hand."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.text import Text

from pacman_tui.modes.learn import yard
from pacman_tui.modes.learn.descent import Descent
from pacman_tui.modes.learn.dodging import Dodge, LastStand
from pacman_tui.modes.learn.material import RACE_GHOSTS, TourBoard, escape_speed
from pacman_tui.modes.learn.picking import Cut, Mend
from pacman_tui.modes.learn.sketch import Sketch
from pacman_tui.modes.learn.walking import Chase, Race
from pacman_tui.modes.turns.activity import Activity
from pacman_tui.plural import count
from pacman_tui.strategy.facts import BoardFacts

_HAVEN_ROUNDS = 6
_RACE_ROUNDS = 20


@dataclass(frozen=True)
class TourContext:
    activity: Activity
    story: str
    goal: str
    moral: Callable[[], str]
    """Told once the goal is met, so it can speak of what happened."""


@dataclass(frozen=True)
class Step:
    title: str
    place: TourBoard
    begin: Callable[[BoardFacts], TourContext]


def emphasised(text: str) -> Text:
    """What stands between stars is a new word, or the point."""
    parts = enumerate(text.split("*"))
    return Text.assemble(*((part, "bold pacman") if odd % 2 else part for odd, part in parts))


def _corridor(facts: BoardFacts) -> TourContext:
    ghosts = facts.threshold("walking").upper
    return TourContext(
        Chase(facts, ghosts),
        "How many ghosts does it take to catch a Pac-Man who is *infinitely fast* and never makes"
        " a mistake?\n\nYou are the ghost. For each step you take he runs as far as he likes, but"
        " never through you.",
        "Walk at him with the arrow keys.",
        lambda: (
            "All that speed was no use: he had no way round you.\n\nThe part of the board that he"
            " can reach is his *territory*. Each step towards him took a tile from it.\n\n"
            f"A corridor takes *{count(ghosts, 'ghost')}*."
        ),
    )


def _ring_alone(facts: BoardFacts) -> TourContext:
    chase = Chase(facts, facts.threshold("walking").lower - 1)
    return TourContext(
        chase,
        "Now the corridor's ends are joined into a ring.\n\nSame ghost, same Pac-Man. Keep an eye"
        " on his territory.",
        f"Chase him for {chase.engine.settings.rounds} steps, or catch him if you can.",
        lambda: (
            "Each tile that you took in front, you gave back behind. His territory never shrank,"
            " and he can keep this up *forever*.\n\nIt is the loops in a maze that save him."
        ),
    )


def _ring_guarded(facts: BoardFacts) -> TourContext:
    ghosts = facts.threshold("walking").upper
    return TourContext(
        Chase(facts, ghosts),
        f"Here is help: you now have {count(ghosts, 'ghost')}, on one tile. The arrows move one of"
        " them, and Tab changes which.\n\nA ghost does not have to move to be useful.",
        "Catch him.",
        lambda: (
            "A ghost that stands still is a *guard*. One guard turns the ring back into a corridor."
            f"\n\nThe fewest ghosts that are sure to catch him is a board's *threshold*. On foot,"
            f" the ring's is {ghosts}. What about a real maze?"
        ),
    )


def _graph(facts: BoardFacts) -> TourContext:
    graph = facts.analysis.junctions
    return TourContext(
        Sketch(facts),
        "To someone infinitely fast, no corridor is long. All that matters is which *junctions* it"
        " joins. Be Pac-Man, and map this yard.",
        "Eat the dots in every corridor.",
        lambda: (
            f"That is the yard's *graph*: {len(facts.board.tiles)} tiles boiled down to"
            f" {len(graph.vertices)} junctions and {len(graph.corridors)} edges. The ghosts make"
            " their whole plan on it."
        ),
    )


def _cut(facts: BoardFacts) -> TourContext:
    cut = Cut(facts)
    return TourContext(
        cut,
        "Back to the ghosts. A guard on a junction shuts every corridor that meets there.\n\n"
        "Pac-Man wants the energizer on the right, and will take any way that you leave open.",
        f"Cut him off from it with {count(cut.ghosts, 'ghost')}.",
        lambda: (
            "A set of junctions that ghosts hold together is a *bag*. Yours cuts the yard apart,"
            " and no speed gets him across.\n\nBut he is not caught. For that you need a plan that"
            " goes from bag to bag and never lets him out."
        ),
    )


def _first_rule(facts: BoardFacts) -> TourContext:
    return TourContext(
        Mend(facts, 1),
        "The plan is a tree of bags: a *tree decomposition*. It has three rules.\n*1. Every"
        " junction is in some bag.*",
        "Find the junction that is left out, and put it in the blank.",
        lambda: (
            "Mended. No ghost would ever have come to that junction, and he could have sat there"
            " all day."
        ),
    )


def _second_rule(facts: BoardFacts) -> TourContext:
    return TourContext(
        Mend(facts, 2),
        "*2. Every corridor has both its ends in some bag.*\nThe marked one has not.",
        "Fill the blank so that a bag holds both its ends.",
        lambda: (
            "Mended. A corridor is a trap only when both its ends are shut at once. Otherwise he"
            " just leaves by the other."
        ),
    )


def _third_rule(facts: BoardFacts) -> TourContext:
    return TourContext(
        Mend(facts, 3),
        "*3. The bags that hold a junction are joined up in the tree.*\nMove the cursor to light"
        " them up.",
        "Find the junction whose bags are apart, and join them.",
        lambda: (
            "Mended. Its guard would have left and come back later, and he would have slipped out"
            " in between."
        ),
    )


def _descent(facts: BoardFacts) -> TourContext:
    largest = max(map(len, yard.BAGS))
    return TourContext(
        Descent(facts),
        "From here on ghosts *fly*: they say where they will land, he runs, and they land. Only"
        " those that stay put block him.",
        "Go from bag to bag, always to his side, and catch him.",
        lambda: (
            f"No bag holds more than {largest}, so *{largest} ghosts are enough*.\n\nTake the tree"
            " whose largest bag is smallest: that size, minus one, is the maze's *treewidth*. Is"
            " ours that tree, or would fewer ghosts do?"
        ),
    )


def _haven(facts: BoardFacts) -> TourContext:
    dodge = Dodge(facts, _HAVEN_ROUNDS)
    ghosts, zones = dodge.engine.settings.ghosts, len(dodge.zones)
    enough = facts.threshold("flying")
    return TourContext(
        dodge,
        f"A tree proves *enough*. To prove that {ghosts} are too few takes a plan for Pac-Man, so"
        f" be him.\n\nThe yard is painted in {zones} *zones*, and each touches the other"
        f" {min(dodge.contacts)}. Run to one in which no ghost stays or lands.",
        f"Dodge {count(ghosts, 'ghost')} for {_HAVEN_ROUNDS} rounds.",
        lambda: (
            f"{ghosts} ghosts cannot fill {zones} zones, and the free one is always next door. A"
            " rule that always has a safe place for you is a *haven*.\n\n"
            f"So {ghosts} are too few and {enough} are enough: the yard's"
            f" flying threshold is {enough}, its treewidth {facts.analysis.treewidth}."
        ),
    )


def _classic_too_few(facts: BoardFacts) -> TourContext:
    dodge = Dodge(facts)
    ghosts, rounds = dodge.engine.settings.ghosts, dodge.engine.settings.rounds
    return TourContext(
        dodge,
        f"The arcade's own maze, and {count(ghosts, 'ghost')}. It has a haven too, on"
        f" {len(dodge.zones)} zones.\n\nEach round they try to fence you in. See where they will"
        " land, and be outside the fence when they do.",
        f"Dodge them for {rounds} rounds.",
        lambda: (
            f"Every zone touches at least {min(dodge.contacts)} others. To block all of a zone's"
            f" neighbours takes all {ghosts} ghosts, and leaves none to come in after you. The"
            " moment one lifts off, it opens a door.\n\nIt never ends: an infinitely fast Pac-Man"
            f" *dodges {ghosts} forever*."
        ),
    )


def _classic_enough(facts: BoardFacts) -> TourContext:
    stand = LastStand(facts)
    ghosts, width = stand.engine.settings.ghosts, facts.analysis.treewidth
    bound = facts.bound("flying", ghosts)
    return TourContext(
        stand,
        f"One more ghost. This maze has a tree whose bags hold at most {ghosts}, and they promise"
        f" to have you by round {bound}.",
        "Last as long as you can.",
        lambda: (
            "No way out was ever left open, for there was always a spare ghost to send in."
            f" Treewidth {width}, plus one: *{ghosts} cannot miss*. Some mazes take one fewer"
            f" on foot; this one takes {facts.threshold('walking')}."
        ),
    )


def _slow(facts: BoardFacts) -> TourContext:
    race = Race(facts, RACE_GHOSTS, 1, _RACE_ROUNDS)
    return TourContext(
        race,
        "So are too few ghosts harmless? Only if you are fast enough.\n\nBack in the yard,"
        f" {RACE_GHOSTS} walking ghosts could never catch an infinitely fast Pac-Man. But you now"
        " take one step to their one.",
        "Last as long as you can.",
        lambda: (
            "Do not blame yourself: every position of this game has been solved, and at *speed 1*"
            " they win from all of them.\n\nA haven is no help if you cannot get to it in time."
        ),
    )


def _fast(facts: BoardFacts) -> TourContext:
    speed = escape_speed(facts)
    race = Race(facts, RACE_GHOSTS, speed, _RACE_ROUNDS)
    return TourContext(
        race,
        f"The same {RACE_GHOSTS} ghosts, but you take *{speed} steps* to their one. This game is"
        " solved too, and now you can escape forever.\n\nSpace ends a round early.",
        f"Last {_RACE_ROUNDS} rounds.",
        lambda: (
            "The faster he is, the more ghosts it can take, but never more than *treewidth + 1*."
            " A tree shows when ghosts are enough; a haven shows when they are not.\n\nThat is the"
            " tour. Next is the ladder: the same idea, in real time."
        ),
    )


STEPS = (
    Step("A corridor", "corridor", _corridor),
    Step("A ring", "ring", _ring_alone),
    Step("A guard", "ring", _ring_guarded),
    Step("A maze is a graph", "yard", _graph),
    Step("A bag is a cut", "yard", _cut),
    Step("The first rule", "yard", _first_rule),
    Step("The second rule", "yard", _second_rule),
    Step("The third rule", "yard", _third_rule),
    Step("Down the tree", "yard", _descent),
    Step("The haven", "yard", _haven),
    Step("Classic: one too few", "classic", _classic_too_few),
    Step("Classic: enough", "classic", _classic_enough),
    Step("Too slow", "yard", _slow),
    Step("Fast enough", "yard", _fast),
)
