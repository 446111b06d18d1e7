"""The campaign as a picture: one winding corridor of levels, or the table of their scores."""

from rich.text import Text

from pacman_tui.modes.campaign import LEVELS, STAGE, CampaignLevel, Progress
from pacman_tui.modes.names import ghost_tone
from pacman_tui.modes.outlook import show_speed
from pacman_tui.plural import count
from pacman_tui.storage.campaign import STARS, LevelRecord
from pacman_tui.ui.widgets.text import Lines, centred, clip

ROWS = len(LEVELS) // STAGE
_WIDEST_CELL = 12
_MARGIN = 12
_ROWS_FOR_ALL = 3 * ROWS + 8


def place_of(number: int) -> tuple[int, int]:
    """A level's column and row. The corridor turns back at the end of each row."""
    row, along = divmod(number - 1, STAGE)
    return STAGE - 1 - along if row % 2 else along, row


def level_at(column: int, row: int) -> CampaignLevel:
    return LEVELS[row * STAGE + (STAGE - 1 - column if row % 2 else column)]


def goal_lines(level: CampaignLevel, record: LevelRecord) -> list[Text]:
    return [
        Text.assemble(("★ ", "bold pacman"), goal)
        if star in record.stars
        else Text(f"☆ {goal}", "muted")
        for star, goal in level.goals.items()
    ]


def star_line(record: LevelRecord) -> Text:
    earned = len(record.stars)
    return Text.assemble(("★" * earned, "bold pacman"), ("☆" * (len(STARS) - earned), "faint"))


class LevelMap(Lines):
    def __init__(self) -> None:
        super().__init__()
        self.styles.height = "1fr"
        self._progress, self._level, self._scores = Progress({}), LEVELS[0], False

    def show(self, progress: Progress, level: CampaignLevel, scores: bool) -> None:
        self._progress, self._level, self._scores = progress, level, scores
        self.redraw_for(progress, level, scores)

    def draw(self, width: int, height: int) -> list[Text]:
        if self._scores:
            lines = self._table(height)
        else:
            rows = range(ROWS) if height >= _ROWS_FOR_ALL else [place_of(self._level.number)[1]]
            lines = [*self._corridor(width, list(rows)), Text(), *self._card(width)]
        return [Text()] * ((height - len(lines)) // 2) + [centred(line, width) for line in lines]

    def _corridor(self, width: int, rows: list[int]) -> list[Text]:
        cell = min((width - 3) // STAGE // 2 * 2, _WIDEST_CELL)
        inside, shut = cell * STAGE + 1, cell * (STAGE - 1) + 1
        labelled = width >= inside + 2 + _MARGIN

        def line(*parts: Text | tuple[str, str], label: str = "") -> Text:
            return Text.assemble((label.ljust(_MARGIN) if labelled else "", "muted"), *parts)

        side = ("│", "wall")
        lines = [line((f"┌{'─' * inside}┐", "wall"))]
        for row in rows:
            levels = [level_at(column, row) for column in range(STAGE)]
            stops = (self._stop(level, cell) for level in levels)
            stars = (centred(self._stars_of(level), cell) for level in levels)
            wall = f"│{' ' * cell}{'─' * shut}┤" if row % 2 else f"├{'─' * shut}{' ' * cell}│"
            lines += [
                line(side, *stops, (" │", "wall"), label=f"threshold {levels[0].threshold}"),
                line(side, (" ", "wall"), *stars, side),
                line((f"└{'─' * inside}┘" if row == rows[-1] else wall, "wall")),
            ]
        return lines

    def _stars_of(self, level: CampaignLevel) -> Text:
        return (
            star_line(self._progress.of(level)) if self._progress.is_open(level.number) else Text()
        )

    def _stop(self, level: CampaignLevel, cell: int) -> Text:
        """A level's number, among the dots that clearing it eats."""
        cleared, tone = self._progress.of(level).stars, "bad" if level.full_team else "wall"
        style = f"bold background on {tone}"
        if level is self._level:
            style = "bold background on pacman-body"
        elif not self._progress.is_open(level.number):
            style = "bad" if level.full_team else "muted"
        elif cleared:
            style = "bold bright"
        onward = "◄" if place_of(level.number)[1] % 2 else "►"
        sign = f"{onward} {level.number}" if level is self._level else str(level.number)
        dots, before = " " * cell if cleared else " ·" * (cell // 2), (cell - 4) // 2
        stop = Text.assemble(
            (dots[:before], "dot"), (f"{sign:^5}", style), (dots[before + 5 :], "dot")
        )
        return stop.on(click=f"pick({level.number})")

    def _card(self, width: int) -> list[Text]:
        level, record = self._level, self._progress.of(self._level)
        challenge = level.challenge
        best = f"   best {record.points:,}" if record.points else ""
        name = Text.assemble((f"{level.number}  {level.name}", "bold pacman"), (best, "muted"))
        short = "enough" if level.full_team else f"{level.threshold - challenge.ghosts} short"
        lives = f"{challenge.lives} lives" if challenge.lives > 1 else "1 life"
        team = Text.assemble(
            *(("● ", ghost_tone(ghost)) for ghost in range(challenge.ghosts)),
            (
                f" {count(challenge.ghosts, 'ghost')}, {short}",
                "bad" if level.full_team else "muted",
            ),
            (f" · speed {show_speed(challenge.speed)} · {lives}", "muted"),
        )
        goals = Text("    ").join(goal_lines(level, record))
        if not self._progress.is_open(level.number):
            goals = Text(f"Clear level {self._progress.next_level} first.", "warn")
        return [name, Text(level.line), team, Text(), clip(goals, width)]

    def _table(self, height: int) -> list[Text]:
        """As many levels as fit, around the one that is chosen, over the total."""
        progress, room = self._progress, max(height - 1, 1)
        first = min(max(self._level.number - room // 2, 0), max(len(LEVELS) - room, 0))
        lines = []
        for level in LEVELS[first : first + room]:
            record, chosen = progress.of(level), level is self._level
            tone = "bold pacman" if chosen else "text" if record.stars else "muted"
            name = f"{'►' if chosen else ' '}{level.number:>2}  {level.name:<18}"
            points = f"{record.points:>10,}" if record.points else " " * 10
            line = Text.assemble((name, tone), star_line(record), (points, tone))
            lines.append(line.on(click=f"pick({level.number})"))
        return [
            *lines,
            Text(f"     {'Total':<18}{progress.stars:>3}{progress.points:>10,}", "bold bright"),
        ]
