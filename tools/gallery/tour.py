#!/usr/bin/env python3
"""Draws docs/images/tour.gif: round the black pillar, down the stairs inside it, and out where it began.

Needs lintel, ImageMagick's convert and gifsicle on the PATH.
"""

import math
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FRAMES, CENTISECONDS = 75, 8
EYE = 41


def ease(t: float) -> float:
    t = min(max(t, 0), 1)
    return t * t * (3 - 2 * t)


def view(t: float) -> tuple[float, float, float, float]:
    """The eye's x, y, z and yaw, as t goes from 0 to 1. At both ends it is in the west door."""
    if t < 0.78:  # A spiral that faces the pillar, from the west door round to its north face
        u = t / 0.78
        angle = 180 + 270 * ease((u - 0.04) / 0.84)
        radius = 32 + 190 * (1 - max(0, (u - 0.8) / 0.2) ** 2) + 161 * max(0, 1 - u / 0.25) ** 2
        return radius * math.cos(math.radians(angle)), radius * math.sin(math.radians(angle)), EYE, angle + 180
    x = 513 + 382 * (t - 0.78) / 0.22  # The stairs, which lie east of the room
    return x, 0, EYE - 112 * ease((x - 528) / 288), 0


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        frames = [f"{folder}/{number}.png" for number in range(FRAMES)]
        for number, frame in enumerate(frames):
            x, y, z, yaw = view((number / FRAMES + 0.56) % 1)  # The first frame looks into the pillar.
            subprocess.run(["lintel", "render", ROOT / "maps/black-pillar.sectors", f"--at={x:.2f},{y:.2f},{z:.2f}",
                            f"--yaw={yaw % 360}", "--size=1120x630", "--filter=bilinear", "-o", frame], check=True)
            subprocess.run(["convert", frame, "-scale", "50%", frame], check=True)
        raw = f"{folder}/raw.gif"
        subprocess.run(["convert", "-delay", str(CENTISECONDS), "-loop", "0", *frames, "+dither", raw], check=True)
        subprocess.run(["gifsicle", "-w", "-O3", "--lossy=65", raw, "-o", ROOT / "docs/images/tour.gif"], check=True)


if __name__ == "__main__":
    main()
