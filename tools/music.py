#!/usr/bin/env python3
"""Composes the music in maps/: pieces that loop. It needs oggenc, from vorbis-tools."""

import array
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

MAPS = Path(__file__).resolve().parents[1] / "maps"


@dataclass
class Piece:
    """Notes have MIDI's numbers. Each bar has a chord, and a note of the tune or a rest for each beat."""

    file: str
    rate: int
    beat: float  # Seconds.
    chords: list[tuple[int, int, int]]
    tune: list[tuple[int, ...]]
    picking: tuple[int, ...]  # Which of the chord's notes is played on each half beat after the first.


PIECES = [
    Piece("starter/music.ogg", 32000, 0.625,
          [(45, 52, 60), (41, 48, 57), (48, 55, 64), (43, 50, 59), (45, 52, 60), (38, 45, 53), (40, 47, 56), (40, 47, 59)],
          [(76, 0, 72, 71), (69, 0, 0, 72), (76, 79, 76, 72), (74, 0, 0, 0),
           (76, 0, 81, 79), (77, 76, 74, 69), (71, 0, 68, 71), (76, 0, 0, 0)],
          (1, 2, 1, 0, 2, 1, 2)),
    Piece("game/music/garden.ogg", 16000, 0.7,
          [(50, 57, 66), (47, 54, 62), (43, 50, 59), (45, 52, 61), (50, 57, 66), (42, 49, 57), (43, 50, 59), (45, 52, 61),
           (47, 54, 62), (43, 50, 59), (50, 57, 66), (45, 52, 61), (40, 47, 55), (43, 50, 59), (45, 52, 62), (45, 52, 61)],
          [(78, 0, 81), (78, 76, 74), (71, 0, 74), (76, 0, 0), (78, 0, 81), (85, 0, 81), (83, 81, 79), (76, 0, 0),
           (74, 78, 83), (83, 0, 79), (81, 78, 74), (76, 0, 73), (71, 76, 79), (79, 78, 74), (76, 0, 0), (0, 0, 0)],
          (1, 2, 0, 2, 1)),
    Piece("game/music/depths.ogg", 16000, 0.95,
          [(38, 45, 53), (34, 41, 50), (43, 50, 58), (45, 52, 61), (38, 45, 53), (36, 43, 52), (34, 41, 50), (33, 40, 49)],
          [(0, 69, 74, 76), (77, 0, 0, 0), (0, 74, 70, 67), (69, 0, 0, 0),
           (0, 77, 81, 77), (76, 0, 72, 0), (74, 0, 70, 74), (73, 0, 0, 0)],
          (1, 0, 2, 0, 1, 2, 0)),
]


def pluck(piece: Piece, mix: list[float], note: int, beat: float, seconds: float, volume: float, pan: float) -> None:
    """What rings past the end wraps round to the start, so the loop has no seam."""
    step = 2 * math.pi * 440 * 2 ** ((note - 69) / 12) / piece.rate
    first = round(beat * piece.beat * piece.rate)
    for i in range(round(seconds * piece.rate)):
        fall = 1 - i / (seconds * piece.rate)
        wave = math.sin(step * i) + 0.4 * fall ** 3 * math.sin(2 * step * i) + 0.15 * fall ** 6 * math.sin(3 * step * i)
        sample = wave * volume * fall ** 3 * min(200 * i / piece.rate, 1)
        at = 2 * (first + i) % len(mix)
        mix[at] += sample * (1 - pan)
        mix[at + 1] += sample * pan


def compose(piece: Piece) -> bytes:
    beats = len(piece.tune[0])
    mix = [0.0] * (2 * round(len(piece.chords) * beats * piece.beat * piece.rate))
    for bar, (chord, tune) in enumerate(zip(piece.chords, piece.tune, strict=True)):
        pluck(piece, mix, chord[0], beats * bar, 3.5, 0.30, 0.5)
        for half, voice in enumerate(piece.picking, start=1):
            pluck(piece, mix, chord[voice] + 12 * (voice == 0), beats * bar + half / 2, 1.2, 0.11, 0.25 + 0.25 * voice)
        for beat, note in enumerate(tune):
            if note:
                pluck(piece, mix, note, beats * bar + beat, 2.2, 0.16, 0.4)
                pluck(piece, mix, note, beats * bar + beat + 0.75, 2.2, 0.04, 0.9)
    return array.array("h", (round(sample * 32767) for sample in mix)).tobytes()


def main() -> None:
    for piece in PIECES:
        subprocess.run(["oggenc", "--quiet", "--raw", f"--raw-rate={piece.rate}", "--quality=0", "--serial=1",
                        "-o", str(MAPS / piece.file), "-"], input=compose(piece), check=True)


if __name__ == "__main__":
    main()
