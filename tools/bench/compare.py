#!/usr/bin/env python3
"""Time Lintel beside dsda-doom in one run, and print the tables of docs/performance.md.

Both draw the same 32 directions from each view, at the same size and field of view. A figure is
the mean over those directions of the fastest frame seen. Shared machines slow down for seconds at
a time, so the programs take turns, round after round.

Needs a release build, and Debian's dsda-doom, freedoom, freedm and gcc.
"""

import argparse
import json
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean, mean

import dsda_peer
from lights import without_lights

HERE = Path(__file__).resolve().parent
DIRECTIONS = 32
PEER_VIEW = ["--fov", "106.26", "--pixel-aspect", "1.2", "--no-things"]
SETTINGS = {
    "1 thread": ["--threads", "1"],
    "2 threads": ["--threads", "2"],
    "30 up": ["--threads", "2", "--pitch", "30"],
    "30 down": ["--threads", "2", "--pitch", "-30"],
}


def bench(args: argparse.Namespace, *options: str) -> dict:
    command = [args.lintel, "bench", *options, "--size", args.size, "--simd", args.simd]
    command += ["--rounds", "2", "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def frame_ms(turns: list[list[float]]) -> float:
    return mean(min(repeats) for repeats in zip(*turns))


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|")
    print()


def compare_with_peer(args: argparse.Namespace) -> None:
    views = dsda_peer.read_views(args)
    turns = {view: {name: [] for name in ["peer", *SETTINGS]} for view in views}
    runs = []
    with ExitStack() as stack:
        games = {view: dsda_peer.Game(stack, view, args.size) for view in views}
        for _ in range(args.rounds):
            for view, game in games.items():
                turns[view]["peer"] += [game.turn(DIRECTIONS)[1::2] for _ in range(2)]
                place = [str(dsda_peer.WAD_DIR / view.wad), "--map", view.map, "--yaw", "0"]
                place += ["--at", f"{view.x},{view.y}", *PEER_VIEW]
                for name, options in SETTINGS.items():
                    runs.append(bench(args, *place, *options))
                    turns[view][name].append(runs[-1]["direction_ms"])

    times = {f"{view.wad} {view.map}": [frame_ms(seen) for seen in turns[view].values()] for view in views}
    times["geometric mean"] = [geometric_mean(column) for column in zip(*times.values())]
    print_table(
        ["View", "dsda-doom, ms", "1 thread, ms", "2 threads, ms", "30° up", "30° down"],
        [
            [name, f"{peer:.2f}", f"{one:.2f} ({peer / one:.2f}x)", f"{two:.2f} ({peer / two:.2f}x)"]
            + [f"{up / two:.2f}", f"{down / two:.2f}"]
            for name, (peer, one, two, up, down) in times.items()
        ],
    )
    print(f"Most memory in any of those runs: {max(run['peak_mb'] for run in runs):.0f} MB.\n")


def compare_hallway(args: argparse.Namespace) -> None:
    """Looking down the endless hallway without its lamps, empty and with the player's body in it, against a plain room."""
    unlit = tempfile.NamedTemporaryFile("w", suffix=".sectors", encoding="utf-8")
    print(without_lights((HERE.parents[1] / "maps/endless-hall.sectors").read_text("utf-8")), file=unlit, flush=True)
    hallway = [unlit.name, "--directions", "1"]
    places = [[str(HERE / "plain-room.sectors")], [*hallway, "--no-things"], hallway]
    rows = []
    for threads in "12":
        turns = [[bench(args, *place, "--threads", threads) for place in places] for _ in range(4 * args.rounds)]
        plain, *endless = (frame_ms([run["direction_ms"] for run in runs]) for runs in zip(*turns))
        depth = str(turns[0][1]["deepest_portal"])
        rows.append([threads, depth, f"{plain:.2f}", *(f"{ms:.2f} ({ms / plain:.2f}x)" for ms in endless)])
    print_table(["Threads", "Portals deep", "Plain room, ms", "Hallway, ms", "With your body, ms"], rows)


def compare_instruction_sets(args: argparse.Namespace) -> None:
    """Each should be faster than the next."""
    usage = subprocess.run([args.lintel, "bench", "--help"], check=True, capture_output=True, text=True).stdout
    sets = usage.split("best, baseline, ")[1].splitlines()[0].split(", ")
    place = [str(dsda_peer.WAD_DIR / "freedoom2.wad"), "--map", "MAP12", "--threads", "1"]
    each = [argparse.Namespace(**vars(args) | {"simd": name}) for name in sets]
    rounds = [[bench(one, *place)["direction_ms"] for one in each] for _ in range(3)]
    print_table(sets, [[f"{frame_ms(turns):.2f}" for turns in zip(*rounds)]])


def time_loads(args: argparse.Namespace) -> None:
    """Every Freedoom map, from the file to a world with all its textures."""
    episodes = [f"E{episode}M{number}" for episode in range(1, 5) for number in range(1, 10)]
    numbered = [f"MAP{number:02}" for number in range(1, 33)]
    maps = {"freedoom1.wad": episodes, "freedoom2.wad": numbered, "freedm.wad": numbered}
    loads = sorted(
        (bench(args, str(dsda_peer.WAD_DIR / wad), "--map", name, "--directions", "1")["load_ms"], wad, name)
        for wad, names in maps.items()
        for name in names
    )
    (median, *_), (slowest, wad, name) = loads[len(loads) // 2], loads[-1]
    print(f"Loading {len(loads)} maps: median {median:.0f} ms, slowest {slowest:.0f} ms ({wad} {name}).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lintel", default=str(HERE.parents[1] / "build/release/bin/lintel"))
    parser.add_argument("--views", type=Path, default=HERE / "views.tsv")
    parser.add_argument("--size", default="1920x1080", metavar="WxH")
    parser.add_argument("--simd", default="best")
    parser.add_argument("--rounds", type=int, default=10)
    parser.set_defaults(at=None)
    args = parser.parse_args()
    compare_with_peer(args)
    compare_hallway(args)
    compare_instruction_sets(args)
    time_loads(args)


if __name__ == "__main__":
    main()
