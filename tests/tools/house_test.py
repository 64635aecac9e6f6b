"""Builds the house of docs/editor.md with real key and mouse events, and plays it through.

With LINTEL_PICTURES=DIR, it also takes that page's screenshots, using ImageMagick.
"""

import math
import os
import random
import struct
import time
import unittest
import zlib

from editor_case import EditorCase

STRIDE = 5  # How far a player walks in a tick.


def tiles(size, color, joint):
    """A picture of staggered tiles, 64 pixels square, as a PNG."""
    chance = random.Random(1)
    shades = [chance.uniform(0.85, 1.05) for _ in range(256)]
    pixels = bytearray()
    for y in range(64):
        row = y // size[1]
        pixels.append(0)
        for x in range(row % 2 * size[0] // 2, row % 2 * size[0] // 2 + 64):
            is_joint = x % size[0] == 0 or y % size[1] == 0
            shade = joint if is_joint else shades[row * 16 + x % 64 // size[0]] * chance.uniform(0.96, 1)
            pixels += bytes(int(part * shade) for part in color)
    chunks = b"IHDR" + struct.pack(">IIBBBBB", 64, 64, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(pixels), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)


class HouseTest(EditorCase):
    actions = 0

    def do(self, *actions):
        """Each is a key, a click, a drag between two points, or words in quotes that are typed and entered."""
        for action in actions:
            self.actions += 1
            if isinstance(action, list):
                self.draw_room(*action)
            elif isinstance(action, str) and action.startswith('"'):
                self.call("xdotool", "type", action.strip('"'))
                self.send("Return")
            else:
                self.send(action)

    def set(self, field, value):
        self.do("ctrl+p", f'"set {field}"', f'"{value}"')

    def picture(self, name):
        if folder := os.environ.get("LINTEL_PICTURES"):
            time.sleep(2)
            self.call("import", "-window", self.window, "-quality", 88, f"{folder}/editor-{name}.jpg")

    def build_shell(self):
        self.do("F10", [(-576, -320), (192, 288)])
        self.set("ceiling material", "sky")
        self.set("ceiling height", 256)
        self.do("ctrl+t", '"art"')
        self.set("floor material", "cobbles")
        self.set("wall material", "limestone")
        self.set("light", 150)
        self.do("t", [(-192, -16), (128, -288)])
        self.set("yaw", 135)
        self.do("b", "ctrl+p", '"sun"', [(64, -256), (0, -128)])
        self.do("r", [(-512, -32), (-128, 224)], "shift+i", (-496, 96), '"256"')
        self.do("r", [(-128, 32), (-32, 160)], "shift+b", "s", (-320, 96))
        self.set("floor material", "wood")
        self.do("shift+b", [(-608, -48), (-112, 256)], "shift+r", "Return")

    def build_stair(self):
        before = self.actions
        self.do("w", "w", [(128, -64), (-32, 96)])
        self.assertLess(self.actions - before, 6)
        self.picture("stair")

    def cut_openings(self):
        self.do("shift+k", "shift+k", (-448, -35), (-192, -35), "shift+k", (-320, -35))
        self.do("k", "ctrl+p", '"red"', (-320, -35))
        self.do("Prior", "Prior", "shift+k", "shift+k", (-125, 128), "shift+k", (-448, -35), (-192, -35))

    def furnish(self):
        self.do("shift+n")
        self.picture("things")
        self.do('"red key"', (-256, 128), "Next", "shift+n", '"drone"', (-544, -288))
        before = self.actions
        self.do("shift+w", (-384, 205), [(-496, 128), (-416, 208)])
        self.assertLessEqual(self.actions - before, 4)
        self.do("shift+w", (-456, 125))

    def plant(self):
        self.do("r", [(-448, -160), (-384, -96)])
        self.set("floor height", 16)
        self.set("floor material", "grass")
        self.do("shift+n", '"fern"', (-416, -128), "s", (-440, -104), "ctrl+shift+p", '"planter"')
        self.do((-224, -128), (-64, -128), "s", (-64, -104))

    def step(self, ticks, **keys):
        """Adds to the replay, and plays it all again."""
        self.replay += f"[[step]]\nticks = {ticks}\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())
        (self.folder / "tour.replay").write_text(self.replay)
        self.ticks = self.ticks_of("house.sectors", "tour.replay")

    def walk(self, *points):
        for x, y in points:
            now = self.ticks[-1]
            east, north = x - now["pos"][0], y - now["pos"][1]
            turn = (math.degrees(math.atan2(north, east)) - now["yaw"] + 180) % 360 - 180
            self.replay += f"[[step]]\nticks = 1\nturn = {turn}\n"
            self.replay += f"[[step]]\nticks = {round(math.hypot(east, north) / STRIDE)}\nforward = 1\n"
            self.step(20)

    def use(self, wait):
        self.replay += "[[step]]\nticks = 1\nuse = true\n"
        self.step(wait)

    def assert_at(self, x, y, z):
        self.assertLess(math.dist(self.ticks[-1]["pos"], (x, y, z)), 24, self.ticks[-1])

    def play(self):
        self.replay = "format = 1\n"
        self.step(1)
        self.walk((-320, -208), (-320, -64))
        self.use(60)
        self.walk((-320, 64))
        self.assert_at(-320, -48, 0)  # The door is locked.
        self.walk((-320, -208), (128, -208), (128, -64), (106, 16), (48, 74), (-80, 128), (-256, 128))
        self.assert_at(-256, 128, 136)
        self.walk((-80, 128), (-80, -64), (-320, -64), (-320, -52))
        self.use(60)
        self.walk((-320, 64), (-384, 128), (-384, 176))
        self.use(60)
        self.walk((-456, 168))
        self.assert_at(-456, 168, 0)
        self.step(240)
        self.assert_at(-456, 168, 136)
        self.walk((-256, 128), (-80, 128), (-80, -64), (-320, -64), (-320, -52))
        self.use(60)
        self.walk((-320, 32), (-456, 32), (-456, 96))
        self.use(1)
        self.assertIn(["exit"], [tick.get("fired") for tick in self.ticks])
        self.assertTrue(0 < min(tick["health"] for tick in self.ticks) < 100)

    def test_the_house_is_built_in_under_150_actions_and_played_through(self):
        (self.folder / "art").mkdir()
        for name, look in (("cobbles", ((16, 8), (150, 146, 138), 0.55)), ("clay", ((8, 16), (176, 84, 56), 0.6)),
                           ("limestone", ((32, 16), (226, 212, 180), 0.8))):
            (self.folder / f"art/{name}.png").write_bytes(tiles(*look))
        self.edit("house.sectors")
        self.build_shell()
        self.build_stair()
        self.cut_openings()
        self.furnish()
        self.plant()
        self.picture("plan")
        self.do("ctrl+s", "Escape")
        self.call("xdotool", *self.move_to(96, -300), "key", "c", "Tab")
        self.do([(0, 250), (-130, 290)])
        self.picture("3d")
        self.quit()

        self.assertLess(self.actions, 150)
        self.assertIn("0 warnings", self.lintel("check", "house.sectors").stdout)
        house = self.read(self.folder / "house.sectors")
        self.assertEqual([group["link"] for group in house["editor_group"]], ["planter"] * 3)
        self.assertEqual(sorted(house["materials"]), ["clay", "cobbles", "limestone"])
        self.assertEqual(len({tuple(slab["top"]["slope"]) for slab in house["slab"] if "slope" in slab["top"]}), 2)
        arch_stones = [slab for slab in house["slab"] if "slope" in slab["bottom"] and slab["bottom"]["z"] < 256]
        self.assertEqual(len(arch_stones), 5 * 8)
        self.play()


if __name__ == "__main__":
    unittest.main()
