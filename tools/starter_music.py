#!/usr/bin/env python3
"""Composes maps/starter/music.ogg: eight bars that loop. It needs oggenc, from vorbis-tools."""

import array
import math
import subprocess
from pathlib import Path

RATE = 32000
BEAT = 0.625  # Seconds.
FRAMES = round(8 * 4 * BEAT * RATE)

# By MIDI's numbers. Each bar has a chord, and up to four notes of the tune.
CHORDS = [(45, 52, 60), (41, 48, 57), (48, 55, 64), (43, 50, 59), (45, 52, 60), (38, 45, 53), (40, 47, 56), (40, 47, 59)]
TUNE = [(76, 0, 72, 71), (69, 0, 0, 72), (76, 79, 76, 72), (74, 0, 0, 0),
        (76, 0, 81, 79), (77, 76, 74, 69), (71, 0, 68, 71), (76, 0, 0, 0)]


def pluck(mix: list[float], note: int, beat: float, seconds: float, volume: float, pan: float) -> None:
    """What rings past the end wraps round to the start, so the loop has no seam."""
    step = 2 * math.pi * 440 * 2 ** ((note - 69) / 12) / RATE
    first = round(beat * BEAT * RATE)
    for i in range(round(seconds * RATE)):
        fall = 1 - i / (seconds * RATE)
        wave = math.sin(step * i) + 0.4 * fall ** 3 * math.sin(2 * step * i) + 0.15 * fall ** 6 * math.sin(3 * step * i)
        sample = wave * volume * fall ** 3 * min(i / 160, 1)
        at = 2 * ((first + i) % FRAMES)
        mix[at] += sample * (1 - pan)
        mix[at + 1] += sample * pan


def main() -> None:
    mix = [0.0] * (2 * FRAMES)
    for bar, (chord, tune) in enumerate(zip(CHORDS, TUNE)):
        pluck(mix, chord[0], 4 * bar, 3.5, 0.30, 0.5)
        for eighth, voice in enumerate((1, 2, 1, 0, 2, 1, 2)):
            pluck(mix, chord[voice] + 12 * (voice == 0), 4 * bar + (eighth + 1) / 2, 1.2, 0.11, 0.25 + 0.25 * voice)
        for beat, note in enumerate(tune):
            if note:
                pluck(mix, note, 4 * bar + beat, 2.2, 0.16, 0.4)
                pluck(mix, note, 4 * bar + beat + 0.75, 2.2, 0.04, 0.9)
    output = Path(__file__).resolve().parents[1] / "maps/starter/music.ogg"
    subprocess.run(["oggenc", "--quiet", "--raw", f"--raw-rate={RATE}", "--quality=0", "--serial=1", "-o", str(output), "-"],
                   input=array.array("h", (round(sample * 32767) for sample in mix)).tobytes(), check=True)


if __name__ == "__main__":
    main()
