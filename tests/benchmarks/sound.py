"""What sound costs: a busy game's cues, played in real time on the audio library's null device."""

import sys
import time

import psutil

from pacman_tui.sound import Cue, Speaker


def used(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def play(speaker, seconds):
    """A dot at every step, a net that closes every ten seconds, and a slip out of each."""
    for step in range(int(8 * seconds)):
        effects = ["dot", *["gap closing"] * (step % 8 == 0), *["escape", "lit"] * (step % 80 == 0)]
        speaker.cue(Cue(effects, territory=1 - step % 80 / 80))
        time.sleep(1 / 8)


def main():
    seconds, speaker = 0.5 if "--tiny" in sys.argv else 60, Speaker(backend="NULL")
    play(speaker, 1)
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    before = used(processes)
    play(speaker, seconds)
    share, works = (used(processes) - before) / seconds, speaker.works
    speaker.close()
    assert works, "nothing was played: install the `sound` extra"
    print(f"sound takes {share:.1%} of a core, in both processes together (target: at most 2%)")


if __name__ == "__main__":
    main()
