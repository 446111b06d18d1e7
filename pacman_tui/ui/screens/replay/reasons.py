"""What a recording does not hold, worked out again in a background process."""

from typing import NamedTuple

from pacman_tui.modes.outlook import verdict
from pacman_tui.players.recording import Level
from pacman_tui.storage.playback import recover_intents
from pacman_tui.strategy.intent import Intent
from pacman_tui.strategy.study import Study
from pacman_tui.treewidth.bounds import Bounds


class Reasons(NamedTuple):
    intents: tuple[Intent, ...] | None
    """The hunter's in each round, if today's hunter makes the recorded moves."""
    threshold: Bounds | None
    outlook: str


def reasons_for(level: Level, study: Study | None) -> Reasons:
    study = study or Study(level.board)
    outlook = verdict(study, level.settings, level.hunter).outlook
    return Reasons(recover_intents(level, study), study.threshold(level.settings.rules), outlook)
