"""Pairs of generated maps, without a feature and with it. All that they add is in view."""

import random
import re
from typing import NamedTuple

from harness import ROOT


class Scene(NamedTuple):
    plain: str
    full: str
    view: list[str]
    flags: tuple[str, ...] = ()  # For the full one alone.


AHEAD = ["--directions", "1", "--rounds", "60"]


def shipped(name: str) -> str:
    return (ROOT / "maps" / f"{name}.sectors").read_text(encoding="utf-8")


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


ROOM = rooms(1).replace("light = 64", "light = 192")

# The eye is at the origin and looks east. A second room lies behind the wall at x = 1200.
YARD = """format = 1
[start]
at = [0, 0]
[vertices]
1 = [-64, -1300]
2 = [1200, -1300]
3 = [1200, 1300]
4 = [-64, 1300]
5 = [1600, -1300]
6 = [1600, 1300]
[[sector]]
id = 1
outline = [1, 2, 3, 4]
floor = { z = 0, material = "tile" }
ceiling = { z = 256, material = "plaster" }
material = "brick"
[[sector]]
id = 2
outline = [2, 5, 6, 3]
floor = { z = 0, material = "tile" }
ceiling = { z = 256, material = "plaster" }
material = "stone"
"""

# From 147 units away, a doorway of 110 by 110 covers a quarter of a 16:9 screen.
AT_THE_DOOR = ["--at", "1053,0,55"]
YARD_DOOR = '[[door]]\nsector = 1\nwall = [2, 3]\nwidth = 110\nheight = 110\nopen = 0.15\nstyle = "{}"\nframe = "{}"\n'


def scattered(count: int, keys: str) -> str:
    """Evenly over the ground in view, from 200 to 1,100 units away."""
    dice = random.Random(1)
    text = ""
    for _ in range(count):
        x = dice.uniform(200**2, 1100**2) ** 0.5
        y = dice.uniform(-0.9, 0.9) * x
        text += f"[[thing]]\nsector = 1\nat = [{x:.1f}, {y:.1f}]\nyaw = {dice.randrange(360)}\n{keys}\n"
    return text


OBJECTS = {
    "A split door, moving": Scene(YARD, YARD + YARD_DOOR.format("split", "rectangle"), [*AHEAD, *AT_THE_DOOR]),
    "An iris in a round frame, moving": Scene(YARD, YARD + YARD_DOOR.format("iris", "round"), [*AHEAD, "--at", "1070,0,55"]),
    "1,000 sprites, 48 by 40 units": Scene(YARD, YARD + scattered(1000, 'sprite = "fern"'), AHEAD),
    "50,000 triangles: 64 balls": Scene(YARD, YARD + scattered(64, 'mesh = "ball"\nscale = 2'), AHEAD),
}

FOUR = [(200, 180), (200, 460), (480, 180), (480, 460)]
DOOR = '[[door]]\nsector = 1\nwall = [3, 4]\nwidth = 128\nheight = 128\nopen = 0.4\n'
MESHES = ["crate", "barrel", "figure", "table", "ball", "crate", "column", "barrel", "figure", "crate"]
THINGS = "".join(
    f'[[thing]]\nat = [{170 + 42 * i}, {320 + (-1) ** i * (50 + 37 * (i % 4))}]\nmesh = "{mesh}"\nyaw = {40 * i}\n'
    for i, mesh in enumerate(MESHES)
)
BUSY = rooms(2) + DOOR + THINGS + lamps(FOUR, "orbit = 60\nspin = 50")
ROUND = ["--rounds", "3", "--no-things", "--shadows", "off"]
WALLED_OFF = rooms(4) + "[[side]]\nsector = 2\nwall = [5, 6]\nsolid = true\n"
FAR_LAMPS = lamps([(2300 + i % 10 * 20, 100 + i // 10 * 40) for i in range(100)], "dynamic = true")


def lit(text: str, view: list[str]) -> Scene:
    return Scene(without_lights(text), text, view)


LIGHTS = {
    "Lightmaps: a room with four lamps": lit(rooms(2) + lamps(FOUR), ["--at", "320,320", *ROUND]),
    "Lightmaps: `three-corners`": lit(shipped("three-corners"), ROUND),
    "Lightmaps: the gallery's hall": lit(shipped("gallery"), ROUND),
    "Four moving lights, a door and ten meshes: `map`": lit(BUSY, [*AHEAD, "--shadows", "map"]),
    "The same: `stencil`": lit(BUSY, [*AHEAD, "--shadows", "stencil"]),
    "The same: `off`": lit(BUSY, [*AHEAD, "--shadows", "off"]),
    "100 dynamic lights out of reach": lit(WALLED_OFF + FAR_LAMPS, AHEAD),
}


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


SETTLED = ["--directions", "1", "--rounds", "120"]
EFFECTS = {
    "20,000 glowing particles, 2 units across": Scene(ROOM, particles("size = 2\nglows = true"), SETTLED),
    "20,000 translucent particles, 2 units across": Scene(ROOM, particles("size = 2\nopacity = 0.6"), SETTLED),
    "The same, 6 units across": Scene(ROOM, particles("size = 6\nopacity = 0.6"), SETTLED),
    "1,000 bullet holes, 9 units across": Scene(ROOM, decals("bullet_hole", 9), SETTLED),
    "1,000 scorches, 32 units across": Scene(ROOM, decals("scorch", 32), SETTLED),
}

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


def toward(*view: str) -> list[str]:
    return [*AHEAD, "--no-things", *view]


FLOOR = toward("--pitch", "-4")
POOL = toward("--pitch", "-1")
BEAM = toward("--at", "280,320")
MIRROR = "[[side]]\nsector = 1\nwall = [3, 4]\nmirror = true\n"
SURFACES = {
    "A mirror over half of the picture": Scene(ROOM, ROOM + MIRROR, toward("--at", "305,320")),
    "Still water over half": Scene(ROOM, water("ripples = 0"), POOL),
    "Rippling water over half": Scene(ROOM, water("ripples = 1"), POOL),
    "Water with waves over half": Scene(ROOM, water("waves = 4"), POOL),
    "64 small moving lights": Scene(ROOM, ROOM + SMALL_LIGHTS, toward("--pitch", "-15")),
    "A normal map and shine over half, under a baked lamp": Scene(ROOM + LAMP, finished("relief = 1, shine = 1") + LAMP, FLOOR),
    "A sphere map over half": Scene(ROOM, finished("sphere = 'studio'"), FLOOR),
    "The plasma shader over half": Scene(ROOM, finished("shader = 'plasma'"), FLOOR),
    "Bilinear filtering": Scene(ROOM, "filter = 'bilinear'\n" + ROOM, toward()),
    "Anti-aliasing": Scene(ROOM, ROOM, toward("--yaw", "20"), ("--antialias",)),
    "A plain moving spot": Scene(ROOM, ROOM + SPOT + "spin = 0.01\n", BEAM),
    "That spot with a picture of bars": Scene(ROOM, ROOM + SPOT + "spin = 0.01\npicture = 'bars'\n", BEAM),
    "That spot through real bars, by a shadow map": Scene(SLATS, SLATS + SPOT + "spin = 0.01\norbit = 1\n", BEAM),
}
