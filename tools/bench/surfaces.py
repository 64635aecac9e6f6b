#!/usr/bin/env python3
"""Time mirrors, water, finishes and projectors against the same view plain, for docs/performance.md.

The scenes take turns, and a figure is the fastest seen.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from lights import ROOT, rooms

ROOM = rooms(1).replace("light = 64", "light = 192")
LAMP = "[[light]]\nat = [300, 320, 130]\nradius = 700\n"
SPOT = "[[light]]\nat = [200, 320, 100]\nradius = 1500\npitch = 0\ncone = 70\ndynamic = true\n"

# Blinds that a spot can shine through: a grate across the room, behind the eye.
SLATS = ROOM.replace("[[sector]]", "5 = [260, 0.5]\n6 = [260, 639.5]\n[[sector]]\nwalls = [[5, 6]]") + "".join(
    f"[[side]]\nsector = 1\nwall = {wall}\nsolid = false\ngrate = 'bars'\n" for wall in ([5, 6], [6, 5])
)


def water(keys: str) -> str:
    return ROOM + f"water = {{ z = 30, {keys} }}\n"


def finished(keys: str) -> str:
    """The floor, which is half of the picture."""
    return ROOM.replace('material = "tile"', 'material = "mine"') + f"[materials]\nmine = {{ base = 'tile', {keys} }}\n"


SMALL_LIGHTS = "".join(
    f"[[light]]\nat = [{110 + 70 * (i % 8)}, {320 + (i // 8 - 3.5) * (16 + 8 * (i % 8))}, 16]\n"
    "radius = 56\norbit = 8\nspin = 90\nshadows = false\n"
    for i in range(64)
)
FLOOR = ["--pitch", "-4"]
SCENES = {
    "A mirror over half of the picture": (ROOM, ROOM + "[[side]]\nsector = 1\nwall = [3, 4]\nmirror = true\n", ["--at", "305,320"]),
    "Still water over half of it": (ROOM, water("ripples = 0"), ["--pitch", "-1"]),
    "Rippling water over half of it": (ROOM, water("ripples = 1"), ["--pitch", "-1"]),
    "Water with waves over half of it": (ROOM, water("waves = 4"), ["--pitch", "-1"]),
    "64 small moving lights, all in view": (ROOM, ROOM + SMALL_LIGHTS, ["--pitch", "-15"]),
    "A normal map and shine over half of it, under a baked lamp": (ROOM + LAMP, finished("relief = 1, shine = 1") + LAMP, FLOOR),
    "A sphere map over half of it": (ROOM, finished("sphere = 'studio'"), FLOOR),
    "The plasma shader over half of it": (ROOM, finished("shader = 'plasma'"), FLOOR),
    "Bilinear filtering": (ROOM, "filter = 'bilinear'\n" + ROOM, []),
    "A plain moving spot": (ROOM, ROOM + SPOT + "spin = 0.01\n", ["--at", "280,320"]),
    "That spot with a picture of bars": (ROOM, ROOM + SPOT + "spin = 0.01\npicture = 'bars'\n", ["--at", "280,320"]),
    "That spot through real bars, by a shadow map": (SLATS, SLATS + SPOT + "spin = 0.01\norbit = 1\n", ["--at", "280,320"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lintel", default=str(ROOT / "build/release/bin/lintel"))
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:

        def frame_ms(text: str, view: list[str]) -> float:
            path = Path(folder) / "map.sectors"
            path.write_text(text, encoding="utf-8")
            words = [args.lintel, "bench", str(path), "--directions", "1", "--rounds", "60", "--threads", "2", "--no-things"]
            done = subprocess.run([*words, *view, "--json"], check=True, capture_output=True, text=True)
            return json.loads(done.stdout)["frame_ms"]

        print("| Scene | Plain, ms | With it, ms | Ratio |\n| --- | --- | --- | --- |")
        for name, (without, text, view) in SCENES.items():
            plain, full = map(min, zip(*((frame_ms(without, view), frame_ms(text, view)) for _ in range(args.rounds))))
            print(f"| {name} | {plain:.2f} | {full:.2f} | {full / plain:.2f} |", flush=True)


if __name__ == "__main__":
    main()
