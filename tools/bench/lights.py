#!/usr/bin/env python3
"""Time lights against the same view unlit, and time bakes, for the tables of docs/performance.md.

The scenes take turns, and a figure is the fastest seen.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def rooms(count: int) -> str:
    """A row of rooms, each 640 square, that open into each other."""
    text = "format = 1\n[start]\nat = [24, 320]\n[vertices]\n"
    text += "".join(f"{2 * i + 1} = [{640 * i}, 0]\n{2 * i + 2} = [{640 * i}, 640]\n" for i in range(count + 1))
    for i in range(count):
        text += f"[[sector]]\nid = {i + 1}\noutline = {[2 * i + 1, 2 * i + 3, 2 * i + 4, 2 * i + 2]}\nlight = 64\n"
        text += 'floor = { z = 0, material = "tile" }\nceiling = { z = 192, material = "plaster" }\nmaterial = "brick"\n'
    return text


def lamps(places: list[tuple[int, int]], keys: str = "") -> str:
    return "".join(f"[[light]]\nat = [{x}, {y}, 130]\nradius = 600\nbrightness = 0.4\n{keys}\n" for x, y in places)


def without_lights(text: str) -> str:
    return re.sub(r"\[\[light\]\]\n(?:[^\[\n].*\n)*", "", text)


FOUR = [(200, 180), (200, 460), (480, 180), (480, 460)]
DOOR = '[[door]]\nsector = 1\nwall = [3, 4]\nwidth = 128\nheight = 128\nopen = 0.4\n'
MESHES = ["crate", "barrel", "figure", "table", "ball", "crate", "column", "barrel", "figure", "crate"]
THINGS = "".join(
    f'[[thing]]\nat = [{170 + 42 * i}, {320 + (-1) ** i * (50 + 37 * (i % 4))}]\nmesh = "{mesh}"\nyaw = {40 * i}\n'
    for i, mesh in enumerate(MESHES)
)
BUSY = rooms(2) + DOOR + THINGS + lamps(FOUR, "orbit = 60\nspin = 50")
AHEAD = ["--directions", "1", "--rounds", "60"]
ROUND = ["--rounds", "3", "--no-things", "--shadows", "off"]


def scenes() -> dict[str, tuple[str, list[str]]]:
    def shipped(name: str) -> str:
        return (ROOT / "maps" / f"{name}.sectors").read_text(encoding="utf-8")

    far = lamps([(2300 + i % 10 * 20, 100 + i // 10 * 40) for i in range(100)], "dynamic = true")
    wall = "[[side]]\nsector = 2\nwall = [5, 6]\nsolid = true\n"
    return {
        "Lightmaps: a room with four lamps": (rooms(2) + lamps(FOUR), ["--at", "320,320", *ROUND]),
        "Lightmaps: `three-corners`": (shipped("three-corners"), ROUND),
        "Lightmaps: the gallery's hall": (shipped("gallery"), ROUND),
        "Four moving lights, a door and ten meshes: `map`": (BUSY, [*AHEAD, "--shadows", "map"]),
        "The same: `stencil`": (BUSY, [*AHEAD, "--shadows", "stencil"]),
        "The same: `off`": (BUSY, [*AHEAD, "--shadows", "off"]),
        "`shadows`, with all its lights and things": (shipped("shadows"), ["--rounds", "3"]),
        "100 dynamic lights out of reach": (rooms(4) + wall + far, AHEAD),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lintel", default=str(ROOT / "build/release/bin/lintel"))
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:

        def run(command: str, text: str, *options: str) -> dict:
            path = Path(folder) / "map.sectors"
            path.write_text(text, encoding="utf-8")
            words = [args.lintel, command, str(path), *options, "--threads", "2", "--json"]
            env = os.environ | {"XDG_CACHE_HOME": folder}
            return json.loads(subprocess.run(words, check=True, capture_output=True, text=True, env=env).stdout)

        print("| Scene | Unlit, ms | Lit, ms | Ratio |\n| --- | --- | --- | --- |")
        for name, (text, view) in scenes().items():
            pair = (without_lights(text), text)
            turns = ([run("bench", each, *view)["frame_ms"] for each in pair] for _ in range(args.rounds))
            unlit, lit = map(min, zip(*turns))
            print(f"| {name} | {unlit:.2f} | {lit:.2f} | {lit / unlit:.2f} |", flush=True)

        print("\n| Bake | Luxels | Seconds | Microseconds a luxel |\n| --- | --- | --- | --- |")
        maps = {f"`{path.stem}`": path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("maps/*.sectors"))}
        maps |= {f"{n} rooms in a row": rooms(n) + lamps([(640 * i + 320, 320) for i in range(n)]) for n in (4, 16, 64)}
        for name, text in maps.items():
            bake = min((run("bake", text, "--force") for _ in range(2)), key=lambda result: result["seconds"])
            print(f"| {name} | {bake['luxels']:,} | {bake['seconds']:.2f} | {1e6 * bake['seconds'] / bake['luxels']:.1f} |")


if __name__ == "__main__":
    main()
