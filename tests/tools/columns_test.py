"""`lintel columns`: its files, and its page in headless Chromium."""

import json
import re
import struct
import time
import unittest
import zlib

from browser import Browser
from common import HALL, SOURCE, Case, png_size

NAME = "</script><b>"
MAPS = SOURCE / "maps"

# A view, a pixel in it, and what must be said of that.
VIEWS = (
    (["doors.sectors"], (20, 45), "^object door 2, wood\nbehind wall of sector 1, brick_pale\n"),
    (["endless-tower.sectors", "--at", "0,0", "--pitch", 90], (90, 50), "^span ceiling of .* through 4 portals"),
    (["endless-pit.sectors", "--at", "0,0,60", "--pitch=-70"], (80, 65), "^span floor of sector 2, .* through 4 portals"),
    (["surfaces.sectors", "--at", "128,440", "--yaw", 90], (80, 45), r"^object the player.* through 1 portal"),  # A mirror
    (["shrinking-tunnel.sectors", "--at", "640,300", "--yaw", 90], (80, 45), "^span .* through 1 portal"),
)


class ColumnsTest(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "m.sectors").write_text(HALL.read_text().replace('"Endless hall"', json.dumps(NAME)))
        self.lintel("columns", "m.sectors", "--size", "160x90", "-o", "out")
        self.out = self.folder / "out"

    def test_the_spans_of_each_column_tile_it(self):
        document = json.loads((self.out / "columns.json").read_text())
        self.assertEqual((document["map"], len(document["columns"])), (NAME, 160))
        for column in document["columns"]:
            spans = [span for link in column["chain"] for span in link["spans"]]
            rows = [row for span in spans for row in range(span["top"], span["bottom"])]
            self.assertEqual(sorted(rows), list(range(90)))
        for name in ("frame", "sector", "portal-depth", "visplane", "draw-order", "row-spans", "overdraw"):
            self.assertEqual(png_size(self.out / f"{name}.png"), (160, 90))

    def test_the_animation_is_a_well_formed_apng(self):
        data, kinds, numbers = (self.out / "animation.png").read_bytes()[8:], [], []
        while data:
            (size,) = struct.unpack(">I", data[:4])
            body, (check,) = data[4 : 8 + size], struct.unpack(">I", data[8 + size : 12 + size])
            self.assertEqual(zlib.crc32(body), check)
            kinds.append(body[:4])
            if body[:4] in (b"acTL", b"fcTL", b"fdAT"):
                numbers += struct.unpack(">I", body[4:8])
            data = data[12 + size :]
        self.assertEqual(kinds[:4], [b"IHDR", b"acTL", b"fcTL", b"IDAT"])
        self.assertEqual(numbers, [kinds.count(b"fcTL"), *range(len(numbers) - 1)])

    def test_one_column_prints_as_text(self):
        text = self.lintel("columns", HALL, "--size", "160x90", "--column", "80").stdout
        self.assertIn("sector 1 from the eye: window [0, 90)", text)
        self.assertIn("through portal 1: turn 0, scale 1, offset (-384, 0, 0)", text)
        self.lintel("columns", HALL, "--size", "160x90", "--column", "160", status=2)

    def test_a_pixel_must_be_in_the_picture(self):
        self.assertIn("160x90", self.lintel("columns", HALL, "--size", "160x90", "--pixel", "3,90", status=2).stderr)


class PageTest(Case):
    def setUp(self):
        super().setUp()
        self.browser = Browser(self, self.folder)
        self.browser.resize(1280, 800)

    def open(self, *view):
        self.view = (*view, "--size", "160x90")
        self.lintel("columns", *self.view, "-o", "out")
        (self.folder / "out/index.html").rename(self.folder / "alone.html")
        self.browser.open(f"alone.html?{time.monotonic()}")
        self.browser.wait_for("document.body.dataset.ready")

    def box_of(self, name):
        return self.browser.value_of(f"byId('{name}').getBoundingClientRect().toJSON()")

    def text_of(self, name):
        return self.browser.value_of(f"byId('{name}').textContent")

    def click(self, name, across=0.5):
        box = self.box_of(name)
        self.browser.click(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)

    def point_at(self, x, y):
        """Gives the pixel's lines, having checked them against --pixel, the table and the plan."""
        box = self.box_of("stage")
        self.browser.move(box["x"] + box["width"] * (x + 0.5) / 160, box["y"] + box["height"] * (y + 0.5) / 90)
        self.browser.wait_for(f"byId('pixel-heading').textContent.startsWith('Pixel {x},{y} ')")
        heading, *printed = self.lintel("columns", *self.view, "--pixel", f"{x},{y}").stdout.split("\n\n")[0].splitlines()
        lines = self.browser.value_of("[...byId('causes').rows].map((row) => [...row.cells].map((cell) => cell.textContent))")
        self.assertEqual(lines, [line.split(maxsplit=1) for line in printed])
        self.assertEqual(heading.split(", in")[0], self.text_of("pixel-heading").lower())
        self.assertTrue(self.text_of("heading").startswith(f"Column {heading.split()[-1]} of"))

        span = next(text for kind, text in lines if kind in ("span", "behind"))
        part, top, bottom = re.match(r"(\w+) (\d+)–(\d+)", self.browser.value_of("document.querySelector('.chosen').textContent")).groups()
        self.assertTrue(span.startswith(part) and int(top) <= y < int(bottom), (span, part, top, bottom))
        portals = re.search(r"through (\d+) portal", span)
        self.assertIn(f"crosses {portals[1] if portals else 0} portal", self.text_of("heading"))
        self.assertEqual(self.pink_pixels() > 0, bool(portals))
        return "\n".join(" ".join(line) for line in lines)

    def colours_of(self, name):
        return f"new Uint32Array(byId('{name}').getContext('2d').getImageData(0, 0, byId('{name}').width, byId('{name}').height).data.buffer)"

    def pink_pixels(self):
        return self.browser.value_of(self.colours_of("plan") + ".filter((colour) => colour === 0xffc76eff).length")

    def test_a_name_stays_text_and_a_long_chain_fits_the_screen(self):
        (self.folder / "m.sectors").write_text(HALL.read_text().replace('"Endless hall"', json.dumps(NAME)))
        self.open("m.sectors")
        self.assertEqual([self.text_of("name"), self.browser.value_of("document.querySelectorAll('b').length")], [NAME, 0])
        self.point_at(80, 45)
        links = len(json.loads((self.folder / "out/columns.json").read_text())["columns"][80]["chain"])
        self.assertGreater(links, 24)
        self.assertEqual(self.text_of("windows-caption"), f"Windows: {links}")
        self.assertLessEqual(self.box_of("chain")["bottom"], 800)
        self.assertEqual(self.browser.value_of("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"), [1280, 800])

    def test_the_plan_marks_the_portals_that_the_ray_crosses_and_zooms(self):
        self.open(MAPS / "three-corners.sectors", "--yaw", 215, "--no-things")
        self.assertNotIn("portal", self.point_at(150, 45))
        self.assertIn("through 1 portal", self.point_at(65, 45))
        plan = lambda: self.browser.value_of("byId('plan').toDataURL()")
        fitted = plan()
        self.click("zoom-in")
        self.assertNotEqual(plan(), fitted)
        self.click("zoom-fit")
        self.assertEqual(plan(), fitted)

    def test_the_replay_says_what_it_shows_and_leaves_the_arrow_keys_working(self):
        self.open(MAPS / "doors.sectors")
        finished = self.browser.value_of("byId('picture').toDataURL()")
        self.click("slider", 0.05)
        self.assertIn("Visibility", self.text_of("caption"))
        self.assertGreater(self.browser.value_of(f"new Set({self.colours_of('picture')}).size"), 1)
        captions = set()
        for tenth in range(1, 10):
            self.click("slider", tenth / 10 + 0.05)
            captions.add(re.search(r"\. (\w+)", self.text_of("caption"))[1])
        self.assertLessEqual({"Light", "Span", "Objects"}, captions)
        self.browser.press("ArrowRight", 39)
        self.assertRegex(self.text_of("heading"), "^Column 81 of")
        self.click("pictures", 0.02)
        self.assertEqual(self.browser.value_of("byId('picture').toDataURL()"), finished)

    def test_each_kind_of_view_is_explained(self):
        for view, pixel, expected in VIEWS:
            with self.subTest(view=view):
                self.open(MAPS / view[0], *view[1:])
                self.assertRegex(self.point_at(*pixel), expected)
                for corner in ((0, 0), (159, 89)):
                    self.point_at(*corner)


if __name__ == "__main__":
    unittest.main()
