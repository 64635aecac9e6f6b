#!/usr/bin/env python3
"""Draws docs/images/tour.gif: the long tunnel, the garden of four seasons, and the endless pit.

Needs lintel, ImageMagick's convert and gifsicle on the PATH.
"""

import math
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CENTISECONDS = 8

View = tuple[float, float, float, float, float]  # The eye's x, y, z, yaw and pitch.


def round_about(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def tunnel(t: float) -> View:
    """From beside the short building to a look down the tunnel."""
    angle = -90 + 85 * (1 - t) ** 2
    return *round_about(0, 0, 250 - 130 * t ** 3, angle), 48, angle + 180, 3


def seasons(t: float) -> View:
    """Twice round the tower. Each half turn is in a sector of its own, 1,280 east of the last."""
    angle = 181 + 718 * t
    return *round_about(1280 * int((angle - 180) / 180), 2048, 245, angle), 48, angle + 112, 6


def pit(t: float) -> View:
    """One lap is 240 high, and turns by a quarter."""
    laps, fallen = divmod(t * (1 + t), 1)
    return *round_about(0, 0, 50, 225 + 90 * laps), 190 - 236 * fallen, 45 + 90 * laps, -20 - 45 * t


SHOTS = [("long-tunnel", tunnel, 28), ("game/cloister", seasons, 56), ("endless-pit", pit, 22)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        frames: list[str] = []
        for name, shot, count in SHOTS:
            for number in range(count):
                x, y, z, yaw, pitch = shot(number / count)
                frames.append(f"{folder}/{len(frames)}.png")
                subprocess.run(["lintel", "render", ROOT / f"maps/{name}.sectors", f"--at={x:.2f},{y:.2f},{z:.2f}",
                                f"--yaw={yaw % 360}", f"--pitch={pitch}", "--size=1120x630", "--filter=bilinear",
                                "-o", frames[-1]], check=True)
                subprocess.run(["convert", frames[-1], "-scale", "50%", frames[-1]], check=True)
        raw = f"{folder}/raw.gif"
        subprocess.run(["convert", "-delay", str(CENTISECONDS), "-loop", "0", *frames, "+dither", raw], check=True)
        subprocess.run(["gifsicle", "-w", "-O3", "--lossy=65", raw, "-o", ROOT / "docs/images/tour.gif"], check=True)


if __name__ == "__main__":
    main()
