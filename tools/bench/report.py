#!/usr/bin/env python3
"""Measure Lintel beside dsda-doom in one run, and print the tables of docs/performance.md.

Needs a release build, and Debian's dsda-doom, freedoom, freedm and gcc.
"""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean, mean

import dsda_peer
import scenes
import storeys
from actors import actors, monsters
from dsda_peer import WAD_DIR, View
from harness import ROOT, Call, Harness, frame_ms, print_table
from tiled_map import tiled

HERE = Path(__file__).resolve().parent
FULL_HD = "1920x1080"
DIRECTIONS = 32
ONE_THREAD = ["--threads", 1]
VIEWS, OTHER_VIEWS = (dsda_peer.read_views(argparse.Namespace(at=None, views=HERE / name))
                      for name in ("views.tsv", "other-views.tsv"))
HEAVIEST = VIEWS[-1]
MIDDLING = VIEWS[len(VIEWS) // 2]
LIT_MAPS = ("gallery", "doors", "surfaces", "shadows", "water", "sentries", "three-corners",
            "game/cloister", "game/cistern", "game/lighthouse", "game/headland")


def standing_at(view: View, has_things: bool = False) -> Call:
    return [WAD_DIR / view.wad, "--map", view.map, f"--at={view.x},{view.y}", "--yaw", 0,
            "--fov", "106.26", "--pixel-aspect", "1.2", *([] if has_things else ["--no-things"]), "--rounds", 2]


def turns_beside_peer(harness: Harness, size: str, calls: dict[View, list[Call]], has_things: bool = False) -> list[list[list]]:
    """For each view, dsda-doom's turns and then each call's. A round takes in all the views."""
    turns = {view: [[] for _ in range(1 + len(own))] for view, own in calls.items()}
    with ExitStack() as stack:
        games = {view: dsda_peer.Game(stack, view, size, has_things) for view in calls}
        for _ in range(harness.rounds):
            for view, (doom, *ours) in turns.items():
                doom += [games[view].turn(DIRECTIONS)[1::2] for _ in range(2)]
                for seen, call in zip(ours, calls[view]):
                    seen.append(harness.run("bench", *call, "--size", size)["direction_ms"])
    return list(turns.values())


def over_views(harness: Harness, views: list[View], size: str, *settings: Call, has_things: bool = False) -> dict[str, list[float]]:
    calls = {view: [[*standing_at(view, has_things), *each] for each in settings] for view in views}
    rows = [list(map(frame_ms, row)) for row in turns_beside_peer(harness, size, calls, has_things)]
    times = {f"{view.wad} {view.map}": row for view, row in zip(views, rows)}
    return times | {"geometric mean": [geometric_mean(column) for column in zip(*rows)]}


def speedups(times: list[float]) -> list[str]:
    return [f"{times[0]:.2f}", *(f"{ms:.2f} ({times[0] / ms:.2f}x)" for ms in times[1:])]


def peer(harness: Harness) -> None:
    for title, views in (("Against dsda-doom", VIEWS), ("Other views", OTHER_VIEWS)):
        times = over_views(harness, views, FULL_HD, ONE_THREAD, [])
        print_table(title, ["View", "dsda-doom, ms", "1 thread, ms", "2 threads, ms"],
                    ([name, *speedups(row)] for name, row in times.items()))


def things(harness: Harness) -> None:
    times = over_views(harness, OTHER_VIEWS, FULL_HD, ONE_THREAD, [], has_things=True)
    print_table("Other views, with things", ["dsda-doom, ms", "1 thread, ms", "2 threads, ms"], [speedups(times["geometric mean"])])


def instruction_sets(harness: Harness) -> None:
    sets = harness.output("lintel", "bench", "--help").split("best, baseline, ")[1].splitlines()[0].split(", ")
    times = over_views(harness, VIEWS, FULL_HD, *(["--simd", name] for name in sets))
    print_table("Instruction sets, on two threads", ["dsda-doom, ms", *sets], [speedups(times["geometric mean"])])


def sizes(harness: Harness) -> None:
    small = over_views(harness, VIEWS, "640x360", ONE_THREAD)
    worst = min(small, key=lambda name: small[name][0] / small[name][1])
    print_table("640x360, on one thread", ["View", "dsda-doom, ms", "Lintel, ms"],
                ([name, *speedups(small[name])] for name in ("geometric mean", worst)))
    pairs = [harness.compare(standing_at(view), [*standing_at(view), "--size", "3840x2160"]) for view in VIEWS]
    usual, large = map(geometric_mean, zip(*pairs))
    print(f"3840x2160 takes {large:.2f} ms on two threads, {large / usual:.2f} times as long as {FULL_HD}.\n")


def pitch(harness: Harness) -> None:
    angles = (-90, -60, -30, 30, 60, 90)
    times = [harness.compare(*([*standing_at(view), f"--pitch={angle}"] for angle in (0, *angles))) for view in VIEWS]
    ratios = list(zip(*([ms / level for ms in tilted] for level, *tilted in times)))
    print_table("Pitch, against a level view", ["", *(f"{angle}°" for angle in angles)],
                ([name, *(f"{pick(each):.2f}" for each in ratios)] for name, pick in (("Geometric mean", geometric_mean), ("Worst view", max))))


def stages(harness: Harness) -> None:
    cores = 16
    groups = {"The twelve views": [standing_at(view) for view in VIEWS], HEAVIEST.map: [standing_at(HEAVIEST)]}
    groups |= {f"`{name}`": [[ROOT / f"maps/{name}.sectors", "--rounds", 2]] for name in ("gallery", "shadows", "water")}
    columns = []
    for calls in groups.values():
        alone, split = ([min(runs, key=lambda run: run["frame_ms"])
                         for runs in harness.take_turns(*([*call, "--stages", "--threads", threads] for call in calls))]
                        for threads in (1, cores))
        ms = {stage: mean(run["stage_ms"][stage] for run in alone) for stage in alone[0]["stage_ms"]}
        total = sum(ms.values())
        columns.append({stage: f"{time:.2f}" for stage, time in ms.items()} | {
            "All": f"{total:.2f}",
            "Against a plain fill": f"{total / min(run['fill_ms'] for run in alone):.1f}x",
            "Serial share": f"{ms['serial'] / total:.1%}",
            f"Speed on {cores} cores, worked out": f"{total / mean(run['shared_out_ms'] for run in split):.1f}x"})
    print_table("Stages, in ms on one thread", ["", *groups], ([row, *(column[row] for column in columns)] for row in columns[0]))


def large_maps(harness: Harness) -> None:
    wad, *view = standing_at(HEAVIEST)
    calls = {HEAVIEST.map: [wad, *view]}
    for name, copies in (("As UDMF", 1), ("Ten copies, as UDMF", 10)):
        path = harness.folder / f"{copies}.wad"
        path.write_bytes(tiled(wad, HEAVIEST.map, copies))
        calls[name] = [path, "--iwad", wad, *view]
    figures = [(frame_ms(run["direction_ms"] for run in runs), *(min(run[key] for run in runs) for key in ("load_ms", "peak_mb")))
               for runs in harness.take_turns(*calls.values())]
    print_table("Large maps", ["Map", "Frame, ms", "Load, ms", "Memory, MB"],
                ([name, *(f"{value:.{places}f} ({value / first:.2f}x)" for value, first, places in zip(row, figures[0], (2, 0, 0)))]
                 for name, row in zip(calls, figures)))

    episodes = [f"E{episode}M{number}" for episode in range(1, 5) for number in range(1, 10)]
    numbered = [f"MAP{number:02}" for number in range(1, 33)]
    loads = sorted(harness.run("bench", WAD_DIR / wad, "--map", name, "--directions", 1, "--rounds", 1)["load_ms"]
                   for wad, names in (("freedoom1.wad", episodes), ("freedoom2.wad", numbered), ("freedm.wad", numbered))
                   for name in names)
    print(f"Freedoom's {len(loads)} maps load in a median of {loads[len(loads) // 2]:.0f} ms, and the slowest in {loads[-1]:.0f} ms.\n")


def lit(harness: Harness) -> None:
    """From each start, with everything on, against dsda-doom at a view of middling cost."""
    calls = [[harness.maps / f"{name}.sectors", "--rounds", 3] for name in LIT_MAPS]
    [[doom_turns, *turns]] = turns_beside_peer(harness, FULL_HD, {MIDDLING: calls})
    doom, times = frame_ms(doom_turns), list(map(frame_ms, turns))
    stages = [min((run["stage_ms"] for run in runs), key=lambda ms: sum(ms.values()))
              for runs in harness.take_turns(*([*call, "--stages"] for call in calls))]
    rows = [[f"`{name}`", f"{ms:.2f}", f"{ms / doom:.2f}", f"{max(map(min, zip(*own))) / doom:.2f}",
             f"{stage['serial'] / sum(stage.values()):.1%}"] for name, ms, own, stage in zip(LIT_MAPS, times, turns, stages)]
    print_table("Lit maps", ["Map", "ms", f"dsda-doom's frames ({doom:.2f} ms)", "Slowest direction", "Serial share"],
                [*rows, ["geometric mean", f"{geometric_mean(times):.2f}", f"{geometric_mean(times) / doom:.2f}", "", ""]])


def replay(harness: Harness) -> None:
    """Each tick's time is the lesser of two runs."""
    turns, runs = [], []
    with ExitStack() as stack:
        game = dsda_peer.Game(stack, MIDDLING, FULL_HD)
        for _ in range(2):
            runs.append(harness.run("bench", harness.maps / "gallery.sectors", "--replay", harness.maps / "replays/game.replay"))
            turns += [game.turn(DIRECTIONS)[1::2] for _ in range(harness.rounds)]
    doom = frame_ms(turns)
    ticks, cold = (sorted(map(min, zip(*(run[key] for run in runs)))) for key in ("tick_ms", "cold_ms"))
    figures = {"Median": ticks[len(ticks) // 2], "99th percentile": ticks[len(ticks) * 99 // 100], "Slowest": ticks[-1],
               "First after a teleport or an exit: median": cold[len(cold) // 2], "The same: slowest": cold[-1]}
    print_table(f"The game's {len(ticks):,} ticks", ["Frame", "ms", f"dsda-doom's frames ({doom:.2f} ms)"],
                ([name, f"{ms:.2f}", f"{ms / doom:.2f}"] for name, ms in figures.items()))
    print(f"The light cache holds at most {runs[0]['cache_mb']:.0f} MB, and the process {runs[0]['peak_mb']:.0f} MB.\n")


def deep_portals(harness: Harness) -> None:
    hallway = [harness.write_map(scenes.without_lights(scenes.shipped("endless-hall"))), *scenes.AHEAD]
    places = [[HERE / "plain-room.sectors", "--rounds", 2], [*hallway, "--no-things"], hallway]
    depth = harness.run("bench", *hallway)["deepest_portal"]
    times = {threads: harness.compare(*([*place, "--threads", threads] for place in places)) for threads in "12"}
    print_table(f"{depth} portals deep", ["Threads", "Plain room, ms", "Hallway, ms", "With your body, ms"],
                ([threads, f"{plain:.2f}", *(f"{ms:.2f} ({ms / plain:.2f}x)" for ms in deep)] for threads, (plain, *deep) in times.items()))


def features(harness: Harness) -> None:
    def row(name: str, scene: scenes.Scene) -> list[str]:
        plain, full = harness.compare([harness.write_map(scene.plain), *scene.view],
                                      [harness.write_map(scene.full), *scene.view, *scene.flags])
        return [name, f"{plain:.2f}", f"{full:.2f}", f"{full / plain:.2f}"]

    groups = {"Objects": scenes.OBJECTS, "Lights": scenes.LIGHTS, "Particles and decals": scenes.EFFECTS, "Surfaces": scenes.SURFACES,
              "Storeys": storeys.STOREYS}
    for title, group in groups.items():
        print_table(title, ["Scene", "Without, ms", "With, ms", "Ratio"], (row(*item) for item in group.items()))


def slabs(harness: Harness) -> None:
    counts = (0, 2_000, 20_000)
    paths = [harness.write_map(storeys.bridges(count)) for count in counts]
    loads = [min(run["load_ms"] for run in runs)
             for runs in harness.take_turns(*([path, "--directions", 1, "--rounds", 1] for path in paths))]
    print_table("Loading slabs", ["Bridges", "Load, ms", "Above an empty map's"],
                ([f"{count:,}", f"{ms:.0f}", f"{ms - loads[0]:.0f}"] for count, ms in zip(counts, loads)))


def bakes(harness: Harness) -> None:
    paths = {f"`{name}`": ROOT / f"maps/{name}.sectors" for name in ("gallery", "shadows", "game/lighthouse")}
    for count in (4, 16, 64):
        lamps = scenes.lamps([(640 * i + 320, 320) for i in range(count)])
        paths[f"{count} rooms in a row"] = harness.write_map(scenes.rooms(count) + lamps)
    best = {name: min((harness.run("bake", path, "--force") for _ in range(2)), key=lambda bake: bake["seconds"])
            for name, path in paths.items()}
    print_table("Bakes", ["Map", "Luxels", "Seconds", "Microseconds a luxel"],
                ([name, f"{bake['luxels']:,}", f"{bake['seconds']:.2f}", f"{1e6 * bake['seconds'] / bake['luxels']:.1f}"]
                 for name, bake in best.items()))


def editor(harness: Harness) -> None:
    print("## The editor\n")
    print(harness.output("lintel-edit-bench", WAD_DIR / HEAVIEST.wad, HEAVIEST.map))
    print(harness.output("lintel-edit-bench"))


SECTIONS = {section.__name__: section for section in
            (peer, things, lit, replay, instruction_sets, sizes, pitch, stages, large_maps, deep_portals, features, slabs, bakes,
             actors, monsters, editor)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"some of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--programs", type=Path, default=ROOT / "build/release/bin", help="the folder that has lintel")
    parser.add_argument("--maps", type=Path, default=ROOT / "maps", help="the folder of maps for lit and replay")
    parser.add_argument("--rounds", type=int, default=8)
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}; they are {', '.join(SECTIONS)}")
    needs_peer = set(args.sections or SECTIONS) - {"actors", "monsters"}
    if (needs_peer and not Path(dsda_peer.GAME).exists()) or not (args.programs / "lintel").exists():
        parser.error(f"this needs {dsda_peer.GAME} (apt install dsda-doom) and {args.programs / 'lintel'} (tools/test.sh)")
    with tempfile.TemporaryDirectory() as folder:
        for name in args.sections or SECTIONS:
            SECTIONS[name](Harness(args.programs, Path(folder), args.rounds, args.maps))


if __name__ == "__main__":
    main()
