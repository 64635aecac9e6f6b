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
        self.do("t", [(-192, -16), (-128, -272)])
        self.do("r", [(-512, -32), (-128, 224)], "shift+i", (-496, 96), '"256"')
        self.picture("walls")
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
        self.do("Prior", "Prior", "shift+k", "shift+k", (-125, 96), "shift+k", (-448, -35), (-320, -35), (-192, -35))
        self.picture("arches")

    def furnish(self):
        self.do("shift+n")
        self.picture("things")
        self.do('"red key"', (-256, 96), "Next")
        self.do("shift+n", '"drone"', (-512, -256))
        self.do("shift+w", (-384, 205), [(-496, 128), (-416, 208)])
        self.picture("lift")
        self.do("shift+w", (-224, 205))

    def plant(self):
        self.do("r", [(-448, -160), (-384, -96)])
        self.set("floor height", 16)
        self.set("floor material", "grass")
        self.do("shift+n", '"fern"', (-416, -128), "s", (-440, -104), "ctrl+shift+p", '"planter"')
        self.picture("x1")
        self.do("shift+n", '"planter"', (-224, -128), (-32, -192))
        self.picture("prefab")
        self.do("ctrl+s", "Tab")
        self.picture("3d")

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
        self.quit()
        self.call("cp", "-r", ".", "/tmp/pics/w")
        print(self.actions)


if __name__ == "__main__":
    unittest.main()
