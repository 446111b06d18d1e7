"""The campaign's level chooser: a map of one winding corridor of levels, or a score table.

Each level has three stars to win. The "earlier rules" are those of an older release.
"""

from collections.abc import Sequence

from rich.text import Text

from pacman_tui.maze.board import Direction
from pacman_tui.modes.board_mode import BoardLoader
from pacman_tui.modes.campaign.levels import LEVELS, STAGE, CampaignLevel, Progress
from pacman_tui.modes.defaults import resolve
from pacman_tui.modes.keys import STEERING, Key, toggle
from pacman_tui.modes.mode import Host, Mode
from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.options import CampaignOptions
from pacman_tui.modes.outlook import show_speed
from pacman_tui.modes.page import Drawing, Page, Window, centred, link
from pacman_tui.plural import count
from pacman_tui.storage.progress import STARS, LevelRecord

ROWS = len(LEVELS) // STAGE
_WIDEST_CELL = 12
_MARGIN = 12
_ROWS_FOR_ALL = 3 * ROWS + 8


def place_of(number: int) -> tuple[int, int]:
    """A level's column and row on the map. The corridor turns back at the end of each row."""
    row, along = divmod(number - 1, STAGE)
    return STAGE - 1 - along if row % 2 else along, row


def level_at(column: int, row: int) -> CampaignLevel:
    return LEVELS[row * STAGE + (STAGE - 1 - column if row % 2 else column)]


def goal_lines(level: CampaignLevel, record: LevelRecord) -> list[Text]:
    """A line for each of the level's stars: its goal, marked if ``record`` has won that star."""
    return [
        Text.assemble(("* ", "bold pacman"), goal)
        if star in record.stars
        else Text(f"○ {goal}", "muted")
        for star, goal in level.goals.items()
    ]


def star_line(record: LevelRecord, shown: int = 0) -> Text:
    """A level's three stars: bright for those won in ``record``, and rings for those not won.

    ``shown`` counts stars won under the earlier rules too. Any beyond ``record``'s are dim.
    """
    earned = len(record.stars)
    return Text.assemble(
        ("*" * earned, "bold pacman"),
        ("*" * (shown - earned), "muted"),
        ("○" * (len(STARS) - max(earned, shown)), "faint"),
    )


class MapMode(Mode):
    """The screen on which a level is chosen."""

    layout = "wide"
    help = (
        "A slip is a run out through the gap in a net. It is late if the net has moved on by two"
        " bags, and holds at most two thirds of the board. The dots in reach are those that the net"
        " lets you get to in one life or another. Stars add up from game to game."
    )

    def __init__(self, options: CampaignOptions, host: Host) -> None:
        super().__init__(options, host)
        self._progress, self.shows_scores = Progress.read(host.storage), False
        self.level = LEVELS[(options.at or self._progress.next_level) - 1]
        self._scout = BoardLoader(host)

    def start(self) -> None:
        self.host.later(self._make_ready)

    def keys(self) -> list[Key]:
        other = "map" if self.shows_scores else "scores"
        return [
            Key("Enter, Space", self._play, "Play this level", "play"),
            Key(STEERING, self._move, "Choose a level", "choose"),
            Key("Tab", toggle(self, "shows_scores"), "The score table, or the map", other),
            self.back_key(),
        ]

    def page(self, window: Window) -> Page:
        progress = self._progress
        tally = Text.assemble(
            (str(progress.stars), "bold pacman"),
            (f" of {len(STARS) * len(LEVELS)} stars  Score ", "muted"),
            (f"{progress.points:,}", "bold bright"),
        )
        return Page(Text("CAMPAIGN", "bold pacman"), tally, [Drawing(self._draw)])

    def follow(self, target: int) -> None:
        """Choose the level with this number. If it is chosen already, play it."""
        if target == self.level.number:
            self._play()
        else:
            self.level = LEVELS[target - 1]
            self._make_ready()

    def _make_ready(self) -> None:
        """Have the chosen level's board made now, so that Enter waits for nothing."""
        if self._progress.is_open(self.level.number):
            options = self.level.challenge.options
            self._scout.load(options.spec, resolve(options).needs)

    def _move(self, direction: Direction) -> None:
        (across, down), (column, row) = direction.value, place_of(self.level.number)
        number = self.level.number + (down if self.shows_scores else -across if row % 2 else across)
        if down and not self.shows_scores and 0 <= row + down < ROWS:
            number = level_at(column, row + down).number
        if number != self.level.number and 1 <= number <= len(LEVELS):
            self.follow(number)

    def _play(self) -> None:
        if self._progress.is_open(self.level.number):
            self.host.open(CampaignOptions(self.level.number))

    def _draw(self, width: int, height: int) -> list[Text]:
        if self.shows_scores:
            lines = self._table(height)
        else:
            rows = range(ROWS) if height >= _ROWS_FOR_ALL else [place_of(self.level.number)[1]]
            lines = [*self._corridor(width, list(rows)), Text(), *self._card()]
        return [Text()] * ((height - len(lines)) // 2) + [centred(line, width) for line in lines]

    def _corridor(self, width: int, rows: list[int]) -> list[Text]:
        cell = min((width - 3) // STAGE // 2 * 2, _WIDEST_CELL)
        inside, shut = cell * STAGE + 1, cell * (STAGE - 1) + 1
        labelled = width >= inside + 2 + _MARGIN

        def line(*parts: Text | tuple[str, str], label: str = "") -> Text:
            return Text.assemble((label.ljust(_MARGIN) if labelled else "", "muted"), *parts)

        side = ("█", "wall")
        lines = [line(("▄" * (inside + 2), "wall"))]
        for row in rows:
            levels = [level_at(column, row) for column in range(STAGE)]
            stops = (self._stop(level, cell) for level in levels)
            stars = (centred(self._stars_of(level), cell) for level in levels)
            wall = f"█{' ' * cell}{'▀' * shut}█" if row % 2 else f"█{'▀' * shut}{' ' * cell}█"
            lines += [
                line(side, *stops, (" █", "wall"), label=f"threshold {levels[0].threshold}"),
                line(side, (" ", "wall"), *stars, side),
                line(("▀" * (inside + 2) if row == rows[-1] else wall, "wall")),
            ]
        return lines

    def _stars_of(self, level: CampaignLevel) -> Text:
        progress = self._progress
        stars = star_line(progress.of(level), progress.stars_of(level))
        return stars if progress.is_open(level.number) else Text()

    def _stop(self, level: CampaignLevel, cell: int) -> Text:
        """A level's clickable number, ``cell`` columns wide, among dots until it has won a star."""
        cleared, tone = self._progress.stars_of(level), "bad" if level.full_team else "wall"
        style = f"bold background on {tone}"
        if level is self.level:
            style = "bold background on pacman-body"
        elif not self._progress.is_open(level.number):
            style = "bad" if level.full_team else "muted"
        elif cleared:
            style = "bold bright"
        onward = "◄" if place_of(level.number)[1] % 2 else "►"
        sign = f"{onward} {level.number}" if level is self.level else str(level.number)
        dots, before = " " * cell if cleared else " ·" * (cell // 2), (cell - 4) // 2
        stop = Text.assemble(
            (dots[:before], "dot"), (f"{sign:^5}", style), (dots[before + 5 :], "dot")
        )
        return link(stop, level.number)

    def _card(self) -> list[Text]:
        """The lines under the map about the chosen level: its name, ghosts, lives and goals."""
        level, record = self.level, self._progress.of(self.level)
        challenge = level.challenge
        best = f"   best {record.points:,}" if record.points else ""
        name = Text.assemble((f"{level.number}  {level.name}", "bold pacman"), (best, "muted"))
        odds = "just enough" if level.full_team else "one too few"
        lives = f"{challenge.lives} lives" if challenge.lives > 1 else "1 life"
        team = Text.assemble(
            *(("● ", ghost_tone(ghost)) for ghost in range(challenge.ghosts)),
            (f" {challenge.ghosts} ghosts are {odds}.", "bad" if level.full_team else "muted"),
            (f" You have {lives}, at speed {show_speed(challenge.speed)}.", "muted"),
        )
        goals = Text("    ").join(goal_lines(level, record))
        if not self._progress.is_open(level.number):
            goals = Text(f"Win a star on level {self._progress.next_level} first.", "warn")
        before = Text(style="muted")
        if (earlier := self._progress.earlier_of(level)).stars:
            won = f"{count(len(earlier.stars), 'star')} and {count(earlier.points, 'point')}"
            before.append(f"Under the earlier rules you won {won}.")
        return [name, Text(level.line), team, before, goals]

    def _table(self, height: int) -> list[Text]:
        """The score table: the levels near the chosen one that fit in ``height``, and a total."""
        progress, room = self._progress, max(height - 1, 1)
        first = min(max(self.level.number - room // 2, 0), max(len(LEVELS) - room, 0))
        lines = []
        for level in LEVELS[first : first + room]:
            record, chosen = progress.of(level), level is self.level
            tone = "bold pacman" if chosen else "text" if record.stars else "muted"
            name = f"{'►' if chosen else ' '}{level.number:>2}  {level.name:<18}"
            stars = star_line(record, progress.stars_of(level))
            line = Text.assemble((name, tone), stars, (_column(record.points), tone))
            lines.append(link(line + self._earlier_points([level]), level.number))
        total = Text(f"     {'Total':<18}{progress.stars:>3}{progress.points:>10,}", "bold bright")
        return [*lines, total + self._earlier_points(LEVELS)]

    def _earlier_points(self, levels: Sequence[CampaignLevel]) -> Text:
        """The score table's last column: any points on ``levels`` under the earlier rules."""
        points = sum(self._progress.earlier_of(level).points for level in levels)
        words = _column(points) + (" under the earlier rules" if points else "")
        return Text(words.ljust(34) if self._progress.earlier else "", "muted")


def _column(points: int) -> str:
    return f"{points:>10,}" if points else " " * 10
