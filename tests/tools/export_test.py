"""`lintel export`: what it gathers, what it refuses, and that its copy plays alone."""

import json
import os
import shutil
import struct
import unittest
import zipfile

from common import BUILD, FREEDOOM, IS_SANITIZED, SOURCE, Case

SAMPLES = SOURCE / "tests/format-1"
ROOM = """format = 1
%s
start = { at = [32, 128] }
[vertices]
1 = [0, 0]
2 = [256, 0]
3 = [256, 256]
4 = [0, 256]
[[sector]]
id = 1
outline = [1, 2, 3, 4]
material = "%s"
floor = { z = 0, material = "tile" }
ceiling = { z = 128, material = "tile" }
"""
SCRIPT = """require("parts.more")
lintel.assets { sounds = { beep = "beep.wav" } }
local last = "secret"
-- lintel.exit("commented")
lintel.on("use", function() lintel.exit("levels/two") return last end)
"""


class ExportTest(Case):
    def setUp(self):
        super().setUp()
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")
        self.put("work/art/wall.png", (SAMPLES / "stripes.png").read_bytes())
        for name in ("beep.wav", "hut.obj", "hut.mtl", "stripes.png"):
            self.put(f"work/game/{name}", (SAMPLES / name).read_bytes())
        self.put("work/game/one.sectors", ROOM % ('script = "game.lua"\nmaterials = { wall = "../art/wall.png" }', "wall")
                 + '[[light]]\nat = [128, 128]\n[[thing]]\nat = [200, 128]\nmesh = "hut.obj"\n')
        self.put("work/game/game.lua", SCRIPT)
        self.put("work/game/parts/more.lua", "")
        for name in ("levels/two", "secret", "draft"):
            self.put(f"work/game/{name}.sectors", ROOM % ("", "brick"))
        self.put("work/game/diary.txt", "Private")

    def put(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def export(self, *options, target="source", status=0, level="work/game/one.sectors"):
        return self.lintel("export", level, "--for", target, "-o", "out", *options, status=status)

    def files_in(self, folder):
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes() for path in top.rglob("*") if path.is_file()}

    def test_it_has_all_that_is_in_reach_and_no_more(self):
        view = self.hash_of("work/game/one.sectors")
        self.export()
        own = {name.removeprefix("game/") for name in self.files_in("out") if name.startswith("game/")}
        self.assertEqual(own - {"game/stripes.png"}, {"art/wall.png", *(f"game/{name}" for name in (
            "one.sectors", "game.lua", "parts/more.lua", "beep.wav", "hut.obj", "hut.mtl",
            "levels/two.sectors", "secret.sectors"))})
        self.assertFalse([name for name, data in self.files_in("out").items() if self.folder.name.encode() in data])
        for name in ("work", "cache"):
            shutil.rmtree(self.folder / name)
        (self.folder / "out").rename(self.folder / "moved")
        self.assertEqual(self.hash_of("moved"), view)
        self.assertEqual(json.loads(self.lintel("bake", "moved", "--json").stdout)["status"], "cached")
        self.assertFalse((self.folder / "cache").exists())

    def test_a_script_that_works_its_exits_out_brings_every_map_beside_it(self):
        self.put("work/game/game.lua", 'lintel.on("use", function() lintel.exit("level" .. 2) end)')
        self.export()
        self.assertIn("game/game/draft.sectors", self.files_in("out"))

    def test_a_missing_file_is_named_and_nothing_is_written(self):
        for name in ("art/wall.png", "game/beep.wav", "game/hut.mtl", "game/levels/two.sectors", "game/parts/more.lua"):
            path = self.folder / "work" / name
            path.rename(self.folder / "aside")
            self.assertIn(path.stem, self.export(status=1).stderr)
            self.assertEqual([each.name for each in self.folder.glob("out*")], [])
            (self.folder / "aside").rename(path)

    def test_a_whole_path_is_brought_in_from_a_map_and_refused_from_a_script(self):
        picture = self.folder / "work/art/wall.png"
        self.put("work/game/one.sectors", ROOM % (f'materials = {{ wall = "{picture}" }}', "wall"))
        view = self.hash_of("work/game/one.sectors")
        self.export()
        self.assertFalse([name for name, data in self.files_in("out").items() if self.folder.name.encode() in data])
        self.put("work/game/one.sectors", ROOM % ('script = "game.lua"', "brick"))
        self.put("work/game/game.lua", f'lintel.assets {{ materials = {{ wall = "{picture}" }} }}')
        self.assertIn("wall.png", self.export(status=1).stderr)
        picture.unlink()
        self.assertEqual(self.hash_of("out"), view)

    def test_it_replaces_only_what_it_wrote(self):
        self.put("out/notes.txt", "Mine")
        self.assertIn("not an earlier export", self.export(status=2).stderr)
        shutil.rmtree(self.folder / "out")
        self.export()
        self.put("out/notes.txt", "Mine")
        self.put("work/game/game.lua", "")
        self.export()
        files = self.files_in("out")
        self.assertEqual(files["notes.txt"], b"Mine")
        self.assertFalse((self.folder / "out/game/game/levels").exists())
        self.assertIn("would be replaced", self.export(level="out", status=1).stderr)
        self.put("out/game/game/game.lua", "-- An hour's work")
        self.assertIn("game.lua", self.export(status=2).stderr)
        self.assertEqual(self.files_in("out"), files | {"game/game/game.lua": b"-- An hour's work"})

    def test_an_archive_has_the_same_files_at_its_top(self):
        self.export("--zip")
        first = (self.folder / "out.zip").read_bytes()
        with zipfile.ZipFile(self.folder / "out.zip") as archive:
            self.assertEqual({name: archive.read(name) for name in archive.namelist()}, self.files_in("out"))
        self.export("--zip")
        self.assertEqual((self.folder / "out.zip").read_bytes(), first)
        with zipfile.ZipFile(self.folder / "out.zip", "w") as archive:
            archive.writestr("photo.jpg", "Mine")
        self.export("--zip", status=2)

    def test_a_wad_brings_its_options_and_only_freedoom_goes_without_a_warning(self):
        self.assertEqual(self.export("--map", "E1M2", "--skill", 4, level=FREEDOOM).stderr, "")
        self.assertIn("licences/freedoom.txt", self.files_in("out"))
        self.assertEqual(self.hash_of("out", "--yaw=90"), self.hash_of(FREEDOOM, "--map", "E1M2", "--skill", 4, "--yaw=90"))
        data = FREEDOOM.read_bytes()
        directory = struct.unpack("<I", data[8:12])[0]
        self.put("other.wad", data[:directory] + data[directory:].replace(b"FREEDOOM", b"ANOTHER\0"))
        self.assertIn("not Freedoom", self.export(level="other.wad").stderr)

    def test_dooms_rules_bring_freedoom(self):
        self.put("work/game/one.sectors", ROOM % ('rules = "doom"', "brick"))
        self.export()
        self.assertIn("wads/freedoom2.wad", self.files_in("out"))

    @unittest.skipIf(IS_SANITIZED, "a sanitizer's program is not for handing on")
    def test_the_linux_export_plays_with_its_own_libraries(self):
        self.export("--zip", target="linux")
        frame = json.loads(self.call(self.folder / "out/play", "render", "--size", "160x90", "--json").stdout)
        self.assertEqual(frame["hash"], self.hash_of("work/game/one.sectors"))
        self.env["LD_DEBUG"] = "libs"
        self.assertRegex(self.call(self.folder / "out/play", "--version").stderr, r"calling init: \S*/out/runtime/lib/liblua")
        self.assertLessEqual({"licences/LICENSE", "licences/NOTICES.md", "licences/libsdl2-2.0-0.txt"}, set(self.files_in("out")))
        with zipfile.ZipFile(self.folder / "out.zip") as archive:
            self.assertTrue(archive.getinfo("play").external_attr >> 16 & os.X_OK)

    def test_a_runtime_that_is_not_built_names_its_command(self):
        if (BUILD / "lib/lintel/runtimes/windows").exists():
            self.skipTest("it has been built")
        self.assertIn("tools/ports.sh windows", self.export(target="windows", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
