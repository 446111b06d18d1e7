"""The text and task of each step of the tour (the tutorial). Tests check the numbers it states."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from pacman_tui.modes.activity import Activity
from pacman_tui.modes.learn.games import Chase, Descent, Dodge, LastStand, Race
from pacman_tui.modes.learn.yard import Cut, Mend, Sketch
from pacman_tui.strategy.facts import BoardFacts

TourBoard = Literal["corridor", "ring", "yard", "classic-small", "classic"]


class Step(NamedTuple):
    """One step of the tour. In its texts, words between *asterisks* are shown in bold."""

    title: str
    board: TourBoard
    begin: Callable[[BoardFacts], Activity]
    story: str
    goal: str
    moral: str
    """Shown once the goal is met. In a `Dodge`, {reason} becomes why Pac-Man always escapes."""


STEPS = (
    Step(
        "A corridor",
        "corridor",
        partial(Chase, ghosts=1),
        "How many ghosts does it take to catch a Pac-Man who is *infinitely fast* and never makes"
        " a mistake?\n\nYou are the ghost. For each step you take, he runs as far as he likes, but"
        " never through you.",
        "Walk at him with the arrow keys.",
        "All that speed was no use: he had no way round you.\n\nThe part of the board that he can"
        " reach is his *territory*. Each step towards him took a tile from it.",
    ),
    Step(
        "A ring",
        "ring",
        partial(Chase, ghosts=1),
        "Now the corridor runs round a pillar. Keep an eye on his territory.",
        "Chase him for one whole lap.",
        "Each tile that you took in front, you gave back behind. He can keep this up *forever*."
        "\n\nIt is the loops in a maze that save him.",
    ),
    Step(
        "A guard",
        "ring",
        partial(Chase, ghosts=2),
        "Now you have two ghosts. The arrows move one of them, and Tab changes which.\n\nA ghost"
        " does not have to move to be useful.",
        "Catch him.",
        "A ghost that stands in his way is a *guard*. One guarded, and the other closed in.\n\nThe"
        " fewest ghosts that are sure to catch him is a board's *threshold*. What is it in a maze?",
    ),
    Step(
        "A maze is a graph",
        "yard",
        Sketch,
        "To someone infinitely fast, no corridor is long. All that matters is which *junctions* it"
        " joins. Be Pac-Man, and map this yard.",
        "Eat the dots in every corridor.",
        "That is the yard's *graph*: 8 junctions, and an edge for each of its 12 corridors. The"
        " ghosts make their whole plan on it.",
    ),
    Step(
        "A bag is a cut",
        "yard",
        Cut,
        "A guard on a junction shuts every corridor that meets there.\n\nPac-Man wants the"
        " energizer on the right, and will take any way that you leave open.",
        "Cut him off with three ghosts.",
        "A set of junctions that ghosts hold together is a *bag*. Yours cuts the yard apart, and no"
        " speed gets him across.\n\nTo catch him you need a plan that goes from bag to bag and"
        " never lets him out.",
    ),
    Step(
        "The first rule",
        "yard",
        partial(Mend, rule=1),
        "The plan is a *tree*: bags joined by lines, with no loop. Such a *tree decomposition* has"
        " three rules.\n*1. Every junction is in a bag.*",
        "Find the junction that is left out, and put it in the blank.",
        "Mended. No ghost would ever have come to that junction, and he could have sat there all"
        " day.",
    ),
    Step(
        "The second rule",
        "yard",
        partial(Mend, rule=2),
        "*2. Every corridor has both its ends in one bag.*\nThe marked corridor has not.",
        "Fill the blank so that a bag holds both its ends.",
        "Mended. A corridor is a trap only when both its ends are shut at once. Otherwise he just"
        " leaves by the other.",
    ),
    Step(
        "The third rule",
        "yard",
        partial(Mend, rule=3),
        "*3. The bags that hold a junction are joined up in the tree.*\nMove the cursor to light"
        " them up.",
        "Find the junction whose bags are apart, and join them.",
        "Mended. On the way from one of those bags to the other, that junction would have lost its"
        " guard, and he could have slipped out there.",
    ),
    Step(
        "Down the tree",
        "yard",
        Descent,
        "From now on ghosts *fly*. They say where they will land, he runs, and they land. A ghost"
        " in the air blocks nothing.",
        "Go from bag to bag, always to his side, and catch him.",
        "Each bag has four junctions. Three ghosts stood guard while the fourth closed in, so *four"
        " are enough* in the yard.\n\nWould fewer do? To prove that they would not, Pac-Man needs a"
        " plan of his own.",
    ),
    Step(
        "One ghost, one pillar",
        "yard",
        partial(Dodge, ghosts=1),
        "You are Pac-Man, and infinitely fast. Against one ghost you need only the lit corridor"
        " round one pillar.\n\nThe cross shows where the ghost will land.",
        "Stay beside the pillar, and dodge three times.",
        "{reason}\n\nA plan that always has a safe place for you is a *haven*. It proves that the"
        " ghosts are too few.",
    ),
    Step(
        "Two ghosts, three zones",
        "yard",
        partial(Dodge, ghosts=2),
        "Against two, cut that loop into three *zones*. Zones that touch are *neighbours*. A zone"
        " with no ghost in it is *free*.",
        "Run to a zone that will be free.",
        "{reason}\n\nHe can do that *forever*. On the ring two were enough, as a walking ghost"
        " blocks his way even while it moves.",
    ),
    Step(
        "Three ghosts, four zones",
        "yard",
        partial(Dodge, ghosts=3),
        "Against three, you need zones that each have *three neighbours*.",
        "Run to a zone that will be free.",
        "{reason}\n\nSo in the yard *three are too few*, and you saw that four are enough.",
    ),
    Step(
        "Four ghosts, six zones",
        "classic",
        partial(Dodge, ghosts=4),
        "The arcade's maze has room for six zones with *four neighbours* each. A tunnel joins its"
        " two sides.",
        "Run to a zone that will be free.",
        "{reason}\n\nHe is infinitely fast, so he always gets there in time. *No four ghosts ever"
        " catch him here.*",
    ),
    Step(
        "Five ghosts",
        "classic",
        LastStand,
        "A fifth ghost could fill that last neighbour. And this maze has a tree whose bags hold at"
        " most five junctions.",
        "Last as long as you can.",
        "Four stood guard while a fifth closed in, so *five cannot miss*. Walking ghosts need five"
        " here too.\n\nA maze has many trees. The best has the smallest bags, and its largest"
        " bag *minus one* is the *treewidth*: here 5 - 1 = 4.\n\nSo *treewidth 4 takes five"
        " ghosts*: four guards, and one to move. Some accounts leave out the minus one, and call"
        " this maze's treewidth 5.",
    ),
    Step(
        "Too slow",
        "yard",
        partial(Race, speed=1),
        "Are too few ghosts harmless? Only if you are fast enough.\n\nTwo walking ghosts never"
        " catch an infinitely fast Pac-Man in the yard. But now you take one step to their one.",
        "Last as long as you can.",
        "Do not blame yourself. The computer has tried every way to play, and at *speed 1* they"
        " win wherever you start.\n\nA haven is no help if you cannot get to it in time.",
    ),
    Step(
        "Fast enough",
        "yard",
        partial(Race, speed=2),
        "The same two ghosts, but you take *two steps* to their one. This game is solved too, and"
        " now you can escape forever.",
        "Last 20 rounds.",
        "The faster he is, the more ghosts it can take, but never more than *treewidth + 1*.\n\nA"
        " tree of bags shows that a team is enough. A haven shows that a team is too small.\n\n"
        "That is the tour. Next is the ladder: the same idea, in real time.",
    ),
)
