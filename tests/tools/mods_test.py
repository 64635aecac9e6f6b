"""`--file`, `--skill`, `check` and `import` on a mod."""

import json
import struct
import unittest
import zipfile

from common import SOURCE, Case

STRIPES = (SOURCE / "tests/format-1/stripes.png").read_bytes()


def wad_of(text):
    body = text.encode()
    names = ((b"MAP01", 0), (b"TEXTMAP", len(body)), (b"ENDMAP", 0))
    directory = b"".join(struct.pack("<II8s", 12, size, name) for name, size in names)
    return b"PWAD" + struct.pack("<II", len(names), 12 + len(body)) + body + directory


def room(*walls, things=""):
    """A room round a parabola, with a wall for each text of keys."""
    text = 'namespace = "zdoom"; thing { x = -64; y = 12; angle = 180; type = 1; }' + things
    text += 'sector { heightceiling = 128; texturefloor = "FLAT1"; textureceiling = "FLAT1"; lightlevel = 200; }'
    for i, (line, texture) in enumerate(walls):
        text += f'vertex {{ x = {-64 * i}; y = {8 * i * i}; }} sidedef {{ sector = 0; texturemiddle = "{texture}"; }}'
        text += f"linedef {{ v1 = {i}; v2 = {(i + 1) % len(walls)}; sidefront = {i}; {line} }}"
    return wad_of(text)


class ModsTest(Case):
    def setUp(self):
        super().setUp()
        barrel = "thing { x = -200; y = 150; type = 2035; single = true; skill4 = true; skill5 = true; }"
        walls = [("special = 80; playeruse = true;", "MINE"), ("special = 243; playeruse = true;", "MINE")]
        (self.folder / "map.wad").write_bytes(room(*walls, *[("", "MINE")] * 10, things=barrel))
        with zipfile.ZipFile(self.folder / "art.pk3", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("textures/mine.png", STRIPES)
            archive.writestr("DECORATE.txt", "actor A {}")

    def report_of(self, *arguments, status=0):
        return json.loads(self.lintel("check", "--json", *arguments, status=status).stdout)

    def test_check_gives_its_counts_as_json(self):
        self.assertEqual(self.report_of("map.wad")["missing_textures"], ["MINE"])
        report = self.report_of("map.wad", "--file", "art.pk3")
        self.assertEqual(report["missing_textures"], [])
        self.assertEqual(report["specials"], {"total": 2, "working": 1, "scripts": 1})
        self.assertEqual(report["unsupported"][:2], [{"feature": "ACS", "count": 1}, {"feature": "DECORATE", "count": 1}])
        self.assertFalse(self.report_of("map.wad", "--file", "absent.pk3", status=1)["ok"])

    def test_check_fits_a_screen_unless_it_is_verbose(self):
        walls = [(f"key{i} = 1; special = 156; arg0 = {i + 1};", f"GONE{i}") for i in range(60)]
        (self.folder / "noisy.wad").write_bytes(room(*walls))
        brief, whole = (self.lintel("check", "noisy.wad", *more) for more in ([], ["--verbose"]))
        self.assertLessEqual(len((brief.stdout + brief.stderr).splitlines()), 24)
        self.assertIn("--verbose", brief.stderr)
        for i in range(60):
            self.assertIn(f"GONE{i}", whole.stderr)
            self.assertIn(f"key{i}", whole.stderr)

    def test_an_import_needs_the_mod_no_more_and_has_every_skill(self):
        views = {skill: self.hash_of("map.wad", "--file", "art.pk3", "--yaw=135", "--skill", skill) for skill in "24"}
        self.assertNotEqual(views["2"], views["4"])
        self.lintel("import", "map.wad", "--file", "art.pk3", "-o", "own/map.sectors")
        (self.folder / "art.pk3").unlink()
        for skill, view in views.items():
            self.assertEqual(self.hash_of("own/map.sectors", "--yaw=135", "--skill", skill), view)

    def test_a_resource_is_never_written_over(self):
        (self.folder / "art.pk3").rename(self.folder / "art.png")
        self.lintel("render", "map.wad", "--file", "art.png", "-o", "art.png", status=2)


if __name__ == "__main__":
    unittest.main()
