"""What a tick costs with crowds of actors, and with none."""

import math
import random

from dsda_peer import WAD_DIR
from harness import Call, Harness, frame_ms, print_table

TICKS = 600
RAT = """lintel.actor("rat", {
  mesh = "ball", radius = 12, height = 24, health = 30,
  tick = function(self) self:chase(lintel.player, 150) end,
  touch = function(self, other) other:damage(1, self) end,
})
lintel.kinds.player.invulnerable = true
"""
WAKE_ALL = """lintel.kinds.player.invulnerable = true
lintel.on("start", function()
  for _, actor in ipairs(lintel.find()) do
    actor.has_heard, actor.ambush = true, false
  end
end)
"""


def hall(kind: str, count: int, pillars: int = 0, head: str = 'script = "rat.lua"') -> str:
    """A square with room for each actor to have 128 by 128 units. A portal joins its east side to its west."""
    side = 128 * max(math.ceil(math.sqrt(count)), 4)
    squares = [(0.0, 0.0, float(side))]
    squares += [(side * (i + 0.3) / pillars, side * (j + 0.3) / pillars, 96) for i in range(pillars) for j in range(pillars)]
    corners = [(x + size * i, y + size * j) for x, y, size in squares for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
    loops = [list(range(4 * i + 1, 4 * i + 5)) for i in range(len(squares))]
    text = f"format = 1\n{head}\nstart = {{ at = [{side / 8}, {side / 2}] }}\n[vertices]\n"
    text += "".join(f"{i + 1} = [{x}, {y}]\n" for i, (x, y) in enumerate(corners))
    text += (f'[[sector]]\nid = 1\noutline = {loops[0]}\nholes = {loops[1:]}\nmaterial = "brick"\n'
             'floor = { z = 0, material = "tile" }\nceiling = { z = 128, material = "tile" }\n'
             "[[portal]]\na = { sector = 1, wall = [2, 3] }\nb = { sector = 1, wall = [1, 4] }\n")
    cells = [(x + 32, y + 32) for x in range(0, side, 64) for y in range(0, side, 64)
             if not any(left - 16 < x + 32 < left + 112 and low - 16 < y + 32 < low + 112 for left, low, _ in squares[1:])]
    return text + "".join(f'[[thing]]\nkind = "{kind}"\nat = [{x}, {y}]\n' for x, y in random.Random(1).sample(cells, count))


def actors(harness: Harness) -> None:
    (harness.folder / "rat.lua").write_text(RAT)
    (harness.folder / "empty.lua").write_text("")
    replay = harness.folder / "circle.replay"
    replay.write_text(f"format = 1\n[[step]]\nticks = {TICKS}\nforward = 1\nturn = 720\n")
    scenes = {
        "An empty script, with no rules": hall("", 0, head='script = "empty.lua"\nrules = "none"'),
        "An empty script, with the standard rules": hall("", 0, head='script = "empty.lua"'),
        "1,000 chasing": hall("rat", 1_000),
        "10,000 chasing": hall("rat", 10_000),
        "1,000 chasing, among 64 pillars": hall("rat", 1_000, 8),
        "10,000 chasing, among 64 pillars": hall("rat", 10_000, 8),
        "1,000 drones": hall("drone", 1_000),
        "10,000 props at rest": hall("prop", 10_000),
    }
    calls: list[Call] = [[harness.write_map(text), "--replay", replay, "--size", "16x9", "--no-things"]
                         for text in scenes.values()]
    print_table("Actors", ["Scene", "A tick, ms", "99th percentile, ms"],
                ([name, *(f"{min(run[key] for run in runs):.3f}" for key in ("simulation_ms", "simulation_p99_ms"))]
                 for name, runs in zip(scenes, harness.take_turns(*calls))))


def monsters(harness: Harness) -> None:
    (harness.folder / "wake.lua").write_text(WAKE_ALL)
    level = harness.folder / "map12.sectors"
    harness.output("lintel", "import", WAD_DIR / "freedoom2.wad", "--map", "MAP12", "-o", level)
    level.write_text(level.read_text().replace('rules = "doom"', 'rules = "doom"\nscript = "wake.lua"'))
    replay = harness.folder / "turn.replay"
    replay.write_text(f"format = 1\nskill = 4\n[[step]]\nticks = {2 * TICKS}\nturn = 1440\n")
    rows = []
    places: dict[str, Call] = {"The start": [], "The heaviest view": ["--at=-1832,-544"]}
    for name, place in places.items():
        call: Call = [level, "--replay", replay, "--threads", 1, *place]
        full, bare = harness.take_turns(call, [*call, "--no-things"])
        with_things, without = (frame_ms(run["tick_ms"] for run in runs) for runs in (full, bare))
        rows.append([name, *(f"{min(run[key] for run in full):.2f}" for key in ("simulation_ms", "simulation_p99_ms")),
                     f"{with_things:.2f}", f"{without:.2f}", f"{with_things / without:.2f}"])
    print_table("Monsters", ["Where", "A tick, ms", "99th percentile, ms", "A frame, ms", "Without things, ms", "Ratio"], rows)
