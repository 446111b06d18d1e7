"""The tour's duels: dodging one ghost too few among the zones, and facing enough of them."""

from dataclasses import replace

from rich.text import Text, TextType

from pacman_tui.modes.duel import Duel
from pacman_tui.modes.names import listed, zone_sign, zone_tone
from pacman_tui.modes.scene import Scene
from pacman_tui.modes.turns import captions
from pacman_tui.modes.turns.activity import Status
from pacman_tui.modes.turns.inputs import RunInput
from pacman_tui.strategy.facts import BoardFacts


class Dodge(Duel):
    """A duel with the zones drawn, and a word on whether Pac-Man is in the haven."""

    def __init__(self, facts: BoardFacts, rounds: int | None = None) -> None:
        super().__init__(facts, facts.threshold("flying").lower - 1, "pacman", rounds)
        assert self.haven is not None
        self.zones = self.haven.zones

    @property
    def contacts(self) -> list[int]:
        """For each zone, how many others it touches."""
        around = ({n for tile in zone for n in self.board.neighbours[tile]} for zone in self.zones)
        return [
            sum(other is not zone and not near.isdisjoint(other) for other in self.zones)
            for zone, near in zip(self.zones, around, strict=True)
        ]

    def scene(self) -> Scene:
        scene = super().scene()
        overlay = replace(scene.overlay, intent=None, labels={}, zones=self.zones, parts={})
        return replace(scene, overlay=overlay)

    def commentary(self) -> TextType:
        entry, state = self.input, self.state
        if not isinstance(entry, RunInput) or self.haven is None:
            return captions.ending(state)
        safe = self.haven.safe_tiles(state)
        if entry.spot in safe:
            return Text.assemble(("Safe here. ", "bold good"), "Enter lets them land.")
        if not safe:
            return Text.assemble(("No safe zone is in reach. ", "warn"), "Undo takes you back.")
        free = [
            Text(zone_sign(index), f"bold background on {zone_tone(index)}")
            for index, zone in enumerate(self.zones)
            if zone <= safe
        ]
        alarm = "A ghost lands here! " if entry.spot in entry.landings else "Not proved safe here. "
        return Text.assemble((alarm, "bold warn"), "Run to zone ", listed(free, "or"), ".")

    def diagram(self) -> TextType:
        return ""

    def legend(self) -> tuple[str, ...]:
        return ("zone", "landing", "haven") if self.safe else ("zone", "landing")


class LastStand(Duel):
    """A duel against the threshold's team. Being caught is the lesson."""

    def __init__(self, facts: BoardFacts) -> None:
        super().__init__(facts, facts.threshold("flying").upper, "pacman")

    @property
    def status(self) -> Status:
        return "won" if self.state.halted else "open"

    def commentary(self) -> TextType:
        if isinstance(self.input, RunInput):
            return captions.prospect(self.input)
        return f"Caught in round {self.state.round}."

    def diagram(self) -> TextType:
        return ""
