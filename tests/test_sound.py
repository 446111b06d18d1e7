"""The sounds, rendered to samples."""

import time
from itertools import combinations
from typing import get_args

import numpy as np
import psutil
import pytest

from pacman_tui import sound
from pacman_tui.game.events import EventKind
from pacman_tui.sound import RATE, Cue, Mixer, Speaker

EFFECTS = (*get_args(EventKind), "gap closing")


def rendered(cue, seconds=2, chunk=640):
    mixer = Mixer()
    mixer.cue(cue)
    return np.concatenate([mixer.render(chunk) for _ in range(seconds * RATE // chunk)]).astype(int)


def pitch(samples):
    spectrum = np.abs(np.fft.rfft(samples)) ** 2
    return np.average(np.fft.rfftfreq(len(samples), 1 / RATE), weights=spectrum)


@pytest.mark.parametrize("name", EFFECTS)
def test_each_effect_is_heard_and_then_ends(name):
    samples = rendered(Cue([name]))
    assert np.abs(samples).max() > 3000
    assert not samples[-RATE // 2 :].any()
    assert (samples == rendered(Cue([name]), chunk=100)).all(), "however it is cut up"


def test_the_effects_differ():
    sounds = [rendered(Cue([name])) for name in EFFECTS if name != "survived"]
    assert not any((one == other).all() for one, other in combinations(sounds, 2))


def test_the_siren_rises_as_the_territory_shrinks():
    pitches = [pitch(rendered(Cue(territory=share))) for share in (1, 0.75, 0.5, 0.25, 0.02)]
    assert pitches == sorted(set(pitches)) and pitches[-1] > 1.8 * pitches[0]


def test_the_siren_stops_with_the_net():
    mixer = Mixer()
    assert not any(mixer.render(RATE))
    mixer.cue(Cue(territory=0.5))
    assert any(mixer.render(100))
    mixer.cue(Cue())
    mixer.render(RATE)
    assert not any(mixer.render(RATE))


def test_everything_at_once_still_fits_in_16_bits():
    assert 10_000 < np.abs(rendered(Cue(EFFECTS, territory=0))).max() < 2**15


def test_with_no_library_no_process_is_started(monkeypatch):
    monkeypatch.setattr(sound, "installed", lambda: False)
    before, speaker = psutil.Process().children(), Speaker()
    speaker.cue(Cue(["dot"]))
    assert not speaker.works and psutil.Process().children() == before


def test_with_no_device_the_game_is_silent_and_the_terminal_is_clean(capfd, monkeypatch):
    monkeypatch.setattr(sound, "installed", lambda: True)
    speaker = Speaker(backend="AAUDIO")  # Android's
    speaker.cue(Cue(["dot"]))
    for _ in range(6000):
        if speaker.works:
            time.sleep(0.01)
    speaker.close()
    assert not speaker.works and capfd.readouterr() == ("", "")
