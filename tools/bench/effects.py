#!/usr/bin/env python3
"""Time particles and decals against the same view without them, for docs/performance.md.

The scenes take turns, and a figure is the fastest seen. A frame includes its particles' tick.
"""

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path

from lights import ROOT, rooms

ROOM = rooms(1).replace("light = 64", "light = 192")


def particles(keys: str) -> str:
    """20,000 alive at once, all in view. They fall, and bounce on the floor and the walls."""
    return ROOM + (
        "[[emitter]]\nat = [420, 320, 70]\nrate = 10000\nlife = 2\nshape = 'ball'\nradius = 60\nspread = 180\n"
        f"speed = [30, 130]\ngravity = 100\nbounce = 0.6\ncolor = '#ffb060'\n{keys}\n"
    )


def decals(material: str, size: int) -> str:
    """1,000, all in view: half on the far wall, and the rest on the floor and the ceiling."""
    chance = random.Random(1).uniform
    text = ROOM
    for i in range(1000):
        on = ("wall", "floor", "wall", "ceiling")[i % 4]
        at = [639, chance(20, 620), chance(10, 180)] if on == "wall" else [chance(320, 620), chance(40, 600)]
        text += f"[[decal]]\nat = {at}\non = '{on}'\nmaterial = '{material}'\nsize = {size}\nyaw = {chance(0, 360)}\n"
    return text


SCENES = {
    "20,000 glowing particles, 2 units across": particles("size = 2\nglows = true"),
    "20,000 translucent particles, 2 units across": particles("size = 2\nopacity = 0.6"),
    "20,000 translucent particles, 6 units across": particles("size = 6\nopacity = 0.6"),
    "1,000 bullet holes, 9 units across": decals("bullet_hole", 9),
    "1,000 scorches, 32 units across": decals("scorch", 32),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lintel", default=str(ROOT / "build/release/bin/lintel"))
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:

        def frame_ms(text: str) -> float:
            path = Path(folder) / "map.sectors"
            path.write_text(text, encoding="utf-8")
            words = [args.lintel, "bench", str(path), "--directions", "1", "--rounds", "120", "--threads", "2", "--json"]
            return json.loads(subprocess.run(words, check=True, capture_output=True, text=True).stdout)["frame_ms"]

        print("| Scene | Plain, ms | With them, ms | Plain frames added |\n| --- | --- | --- | --- |")
        for name, text in SCENES.items():
            plain, full = map(min, zip(*((frame_ms(ROOM), frame_ms(text)) for _ in range(args.rounds))))
            print(f"| {name} | {plain:.2f} | {full:.2f} | {full / plain - 1:.2f} |", flush=True)


if __name__ == "__main__":
    main()
