"""The game's sounds: made from sine waves here, and played by `miniaudio` if it is installed.

They play in a process of their own. Audio drivers print their troubles on the terminal, and mixing
must neither wait for a frame nor hold one up.
"""

import math
import threading
from array import array
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from operator import add
from queue import SimpleQueue
from typing import NamedTuple

from pacman_tui.worker import Worker, ask_parent, packed

RATE = 16_000
"""Samples a second, of 16 bits, in one channel."""
_VOLUME = 5_000
_MOST_AT_ONCE = 4
"""The most effects mixed at once. With the background siren, they still fit in 16 bits."""
_FADE = RATE // 250
_SIREN_STEPS = 12
_BUFFER_MS = 40

Glide = tuple[float, float, float]
"""A sliding note: its first pitch and its last, in hertz, and its length in seconds."""


def _notes(seconds: float, *pitches: float) -> list[Glide]:
    return [(pitch, pitch, seconds) for pitch in pitches]


_EFFECTS: dict[str, list[Glide]] = {
    "dot": [(440, 260, 0.045), (260, 400, 0.045)],
    "gap closing": _notes(0.07, 1320),
    "escape": _notes(0.06, 523, 659, 784, 1047),
    "lit": [*_notes(0.24, 0), *_notes(0.08, 1319, 1568, 2093)],
    "energizer": [(180, 720, 0.14)] * 3,
    "ghost": [(300, 1500, 0.28)],
    "fruit": [(700, 350, 0.09), (350, 900, 0.12)],
    "extra life": _notes(0.08, 1175, 0, 1175, 0, 1175),
    "capture": [*((pitch, pitch * 0.8, 0.13) for pitch in range(760, 300, -70)), (260, 70, 0.3)],
    "cleared": [*_notes(0.11, 523, 659, 784, 659, 784), *_notes(0.4, 1047)],
}
_EFFECTS["survived"] = _EFFECTS["cleared"]


class Cue(NamedTuple):
    """A request for sound: the effects to start now, and the state of the background siren."""

    effects: Sequence[str] = ()
    """The names of the effects to start, which are keys of `_EFFECTS`."""
    territory: float | None = None
    """The share of the board left to Pac-Man: the less, the higher the siren. None stops it."""


def _wave(pitches: Iterable[float], volume: float) -> list[int]:
    """A waveform with a sample for each of ``pitches``: a sine, plus a third harmonic for bite."""
    samples, phase = [], 0.0
    for pitch in pitches:
        phase += math.tau * pitch / RATE
        samples.append(volume * (math.sin(phase) + math.sin(3 * phase) / 4) if pitch else 0)
    last = len(samples) - 1
    return [int(it * min(i, last - i, _FADE) / _FADE) for i, it in enumerate(samples)]


@cache
def _effect(name: str) -> list[int]:
    samples = []
    for start, end, seconds in _EFFECTS[name]:
        length = int(seconds * RATE)
        samples += _wave((start + (end - start) * i / length for i in range(length)), _VOLUME)
    return samples


@cache
def _siren(step: int) -> list[int]:
    """The samples of one wail of the siren. Each ``step`` up is higher, quicker and louder."""
    pitch, length = 220 * 2 ** (step / 12), int(RATE * (0.6 - 0.025 * step))
    wail = (pitch * (1 + 0.3 * math.sin(math.pi * i / length)) for i in range(length))
    return _wave(wail, _VOLUME * (0.2 + 0.02 * step))


class Mixer:
    """Turns cues into samples. One thread may `cue` it while another has it `render`."""

    def __init__(self) -> None:
        self._cues: SimpleQueue[Cue] = SimpleQueue()
        self._playing: dict[str, list[int]] = {}
        """The unplayed samples of each effect, by name. An effect cued again starts afresh."""
        self._territory: float | None = None
        self._wail: list[int] = []

    def cue(self, cue: Cue) -> None:
        self._cues.put(cue)

    def render(self, length: int) -> "array[int]":
        """The next ``length`` samples of the effects and the siren, mixed together."""
        while not self._cues.empty():
            effects, self._territory = self._cues.get()
            self._playing |= {name: _effect(name) for name in effects}
        mixed = self._next_of_siren(length)
        for samples in list(self._playing.values())[-_MOST_AT_ONCE:]:
            mixed[: len(samples)] = map(add, mixed, samples)
        left = self._playing.items()
        self._playing = {name: samples[length:] for name, samples in left if len(samples) > length}
        return array("h", mixed)

    def _next_of_siren(self, length: int) -> list[int]:
        """The siren's next ``length`` samples. Each wail plays to its end, to avoid clicks."""
        while self._territory is not None and len(self._wail) < length:
            self._wail = self._wail + _siren(round((1 - self._territory) * _SIREN_STEPS))
        samples, self._wail = self._wail[:length], self._wail[length:]
        return samples + [0] * (length - len(samples))


def play(backend: str | None = None) -> None:
    """Run in the sound process: play the parent process's cues for ever.

    ``backend`` names one of miniaudio's audio backends, to use in place of the default.
    """
    import miniaudio

    def stream() -> Generator["array[int]", int, None]:
        length = yield array("h")
        while True:
            length = yield mixer.render(length)

    mixer, source = Mixer(), stream()
    next(source)
    backends = [miniaudio.Backend[backend]] if backend else None
    with miniaudio.PlaybackDevice(
        nchannels=1, sample_rate=RATE, buffersize_msec=_BUFFER_MS, backends=backends
    ) as device:
        device.start(source)
        while True:
            mixer.cue(ask_parent())


def installed() -> bool:
    return find_spec("miniaudio") is not None


class Speaker:
    """Passes cues to the process that plays them. With no library or no device it drops them."""

    def __init__(self, backend: str | None = None) -> None:
        self.works = installed()
        """False once it is known that nothing can be heard."""
        self._backend = backend
        self._cues: SimpleQueue[Cue] = SimpleQueue()
        self._worker: Worker | None = None
        self._last = Cue()

    def cue(self, cue: Cue | None) -> None:
        """Play ``cue``; None stops the siren. The first audible cue starts the sound process."""
        cue = cue or Cue()
        if not self.works or (not cue.effects and cue.territory == self._last.territory):
            return
        self._last = cue
        self._cues.put(cue)
        if self._worker is None:
            self._worker = Worker(background=True)
            threading.Thread(target=self._serve, args=[self._worker], daemon=True).start()

    def close(self) -> None:
        if self._worker is not None:
            self._worker.close()
            self._cues.put(Cue())  # wakes the thread, which then finds the process gone

    def _serve(self, worker: Worker) -> None:
        with suppress(Exception):  # whatever goes wrong with sound, the game goes on
            worker.send(packed(play, self._backend))
            list(worker.results(answer=self._cues.get))
        worker.kill()
        self.works = False
