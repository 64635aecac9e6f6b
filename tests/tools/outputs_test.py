"""No output replaces a file that the map reads, or a file of another kind."""

import os
import shutil
import unittest

from common import HALL, SOURCE, Case

ROOM = """format = 1
start.at = [8, 8]
vertices = { 1 = [0, 0], 2 = [64, 0], 3 = [0, 64] }
[[sector]]
id = 1
outline = [1, 2, 3]
floor = { z = 0, material = "#102030" }
ceiling = { z = 128, material = "#8090a0" }
material = "#a0a0a0"
"""
FILES = """
[[decal]]
at = [9, 9]
on = "floor"
material = "film"
[[thing]]
at = [30, 9]
mesh = "hut.obj"
[materials]
film = "film#.png"
unused = "frame.png"
[sounds]
beep = "beep.wav"
"""
EXIT = '[[trigger]]\nname = "out"\naction = "exit"\ntarget = "{}"\n'
PICTURES = ("film0.png", "film1.png", "frame.png", "skin.png")
SMALL = ("--size", "16x9")


class OutputsTest(Case):
    def setUp(self):
        """A map that has every kind of file, and leads by way of another to a copy of itself."""
        super().setUp()
        self.put("plain.sectors", ROOM)
        self.put("r.replay", "format = 1\n[[step]]\nticks = 2\n")
        self.lintel("render", "plain.sectors", *SMALL, "-o", "earlier.png")
        (self.folder / "far").mkdir()
        for home, next_map in (("", "middle"), ("far/", "../far/../map")):
            self.put(home + "map.sectors", ROOM + FILES + EXIT.format(next_map))
            self.put(home + "hut.obj", "mtllib hut.mtl\nusemtl a\nv 0 0 0\nv 9 0 0\nv 0 9 0\n"
                     "vt 0 0\nf 1/1 2/1 3/1\n")
            self.put(home + "hut.mtl", "newmtl a\nmap_Kd skin.png\n")
            self.put(home + "hut.obj.edits", "format = 1\n")
            shutil.copy(SOURCE / "tests/format-1/beep.wav", self.folder / home)
            for name in PICTURES:
                shutil.copy(self.folder / "earlier.png", self.folder / home / name)
        self.put("middle.sectors", ROOM + EXIT.format("far/map"))

    def put(self, name, text):
        (self.folder / name).write_text(text)

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def refuses(self, cause, *arguments):
        before = self.contents()
        with self.subTest(arguments):
            self.assertIn(cause, self.lintel(*arguments, status=2).stderr)
            self.assertEqual(self.contents(), before)

    def test_the_files_of_a_map_and_of_its_next_maps_are_refused(self):
        for home in ("", "far/"):
            for name in (*PICTURES, "hut.obj", "hut.mtl", "hut.obj.edits", "map.sectors"):
                self.refuses("is an input", "render", "map.sectors", "-o", home + name)
            self.refuses("is an input", "replay", "map.sectors", "r.replay",
                         "--audio", home + "beep.wav")
            self.refuses("is an input", "columns", "map.sectors", *SMALL, "-o", home or ".")
            self.refuses("is an input", "import", "map.sectors", "-o", home + "map.sectors")
        self.refuses("is an input", "play", "map.sectors", "--replay", "r.replay",
                     "--record", "r.replay")

    def test_other_spellings_of_an_input_are_refused(self):
        (self.folder / "soft.png").symlink_to("skin.png")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "skin.png", self.folder / "hard.png")
        for name in ("soft.png", "hard.png", "here/skin.png", "far/../skin.png"):
            self.refuses("is an input", "render", "map.sectors", "-o", name)
        self.refuses("is an input", "import", "map.sectors", "-o", "new/../middle.sectors")

    def test_a_file_of_another_kind_is_refused_whatever_its_name(self):
        self.put("notes.png", "My notes")
        self.put("settings.toml", "format = 1\nfov = 90\n")
        self.put("index.html", "<!doctype html><title>Mine</title>")
        self.put("base", "IWAD" + "\0" * 8)
        for name in ("notes.png", "middle.sectors", "beep.wav", "base"):
            self.refuses("not a PNG", "render", "plain.sectors", "-o", name)
        self.refuses("not a PFM", "render", "plain.sectors", "--depth", "earlier.png")
        self.refuses("not a WAV", "replay", "plain.sectors", "r.replay", "--audio", "earlier.png")
        self.refuses("not the page", "columns", "plain.sectors", *SMALL, "-o", ".")
        for name in ("r.replay", "earlier.png", "settings.toml", "hut.obj.edits"):
            self.refuses("not a sector file", "import", "plain.sectors", "-o", name)
        for name in ("middle.sectors", "settings.toml"):
            self.refuses("not a replay", "play", "plain.sectors", "--record", name)

    def test_two_outputs_cannot_share_a_file(self):
        (self.folder / "link").symlink_to("new")
        for depth in ("new", "./new", "link"):
            self.refuses("another output", "render", "plain.sectors", "-o", "new", "--depth", depth)
        self.lintel("render", "plain.sectors", *SMALL, "-o", os.devnull, "--depth", os.devnull)

    def test_an_earlier_output_or_an_empty_file_is_replaced(self):
        self.put("empty", "")
        for size in ("16x9", "20x9"):
            before = self.contents()
            self.lintel("render", "map.sectors", "--size", size, "-o", "empty", "--depth", "d")
            self.lintel("columns", "map.sectors", "--size", size, "-o", "out")
            self.lintel("replay", "map.sectors", "r.replay", "--audio", "out.wav")
            for name in ("empty", "d", "out/index.html", "out/columns.json", "out/frame.png"):
                path = self.folder / name
                self.assertNotEqual(path.read_bytes(), before.get(path))

    def test_import_keeps_what_it_replaces(self):
        self.put("out.sectors", "# By hand, and not finished.\n[[sector")
        self.lintel("import", "plain.sectors", "-o", "out.sectors")
        first = (self.folder / "out.sectors").read_text()
        self.lintel("import", HALL, "-o", "out.sectors")
        self.assertEqual((self.folder / "out.sectors.bak1").read_text(), first)
        for name in ("out.sectors.bak2", "out.sectors.original"):
            self.assertIn("By hand", (self.folder / name).read_text())

    def test_a_shipped_replay_names_its_map(self):
        replays = SOURCE / "maps/replays"
        self.assertEqual(self.lintel("replay", SOURCE / "maps/doors.sectors",
                                     replays / "doors.replay").stderr, "")
        self.assertIn('is for "gallery.sectors", not "plain.sectors"',
                      self.lintel("replay", "plain.sectors", replays / "game.replay").stderr)


if __name__ == "__main__":
    unittest.main()
