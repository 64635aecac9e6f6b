"""The `lintel` command, as a script would use it."""

import json
import math
import shutil
import struct
import sys
import unittest
import wave
from pathlib import Path

from common import FREEDOOM, HALL, IS_SANITIZED, LINTEL, SOURCE, Case, png_size

WRAPPED = """format = 1
start = { at = [10, 12] }
vertices = { 1 = [0, 0], 2 = [64, 0], 3 = [64, 64], 4 = [0, 64] }
portal = [{ a = { sector = 1, wall = [1, 2] }, b = { sector = 1, wall = [3, 4] } },
          { a = { sector = 1, wall = [2, 3] }, b = { sector = 1, wall = [4, 1] } }]
light = [{ at = [32, 32], radius = 4096 }]
[[sector]]
id = 1
outline = [1, 2, 3, 4]
floor = { z = 0, material = "tile" }
ceiling = { z = 128, material = "plaster" }
material = "brick"
"""


class CommandTest(Case):
    def test_every_shipped_map_is_clean_and_the_gallery_is_current(self):
        for path in (SOURCE / "maps").glob("*.sectors"):
            self.assertEqual(self.lintel("check", path).stderr, "")
        self.call(sys.executable, SOURCE / "tools/gallery/make.py", "--check")

    def test_a_bad_file_exits_1_and_a_warning_exits_0(self):
        (self.folder / "bad.sectors").write_text(HALL.read_text().replace("z = 160", "z = nan"))
        self.assertRegex(self.lintel("check", "bad.sectors", status=1).stderr, r"bad.sectors:\d+: error: sector 1")
        (self.folder / "odd.sectors").write_text(HALL.read_text().replace("light =", "lite ="))
        self.assertIn('did you mean "light"', self.lintel("check", "odd.sectors").stderr)
        self.assertIn("No such file", self.lintel("check", "absent.sectors", status=1).stderr)
        self.assertIn("E4M9", self.lintel("check", FREEDOOM, "--map", "MAP01", status=1).stderr)
        self.assertIn("no/x.png", self.lintel("render", HALL, "-o", "no/x.png", status=1).stderr)

    def test_check_says_what_a_loop_of_portals_leaves_out(self):
        (self.folder / "wrapped.sectors").write_text(WRAPPED)
        said = self.lintel("check", "wrapped.sectors").stderr
        self.assertRegex(said, r"wrapped.sectors:\d+: warning: this light goes round a loop")
        self.assertRegex(said, r"note: From the start, .* left out: views")

    def test_check_warns_of_broken_definitions_that_nothing_uses(self):
        spare = '\n[materials]\na = { base = "brik" }\nb = "gone.png"\nfine = { base = "brick" }\n[models]\nm = "gone.glb"\n'
        (self.folder / "spare.sectors").write_text(HALL.read_text() + spare)
        done = self.lintel("check", "spare.sectors")
        self.assertIn("3 warnings", done.stdout)
        for name in ("brik", "gone.png", "gone.glb"):
            self.assertRegex(done.stderr, rf"spare.sectors:\d+: warning: .*{name}.*nothing uses it")

    def test_import_keeps_comments(self):
        (self.folder / "a.sectors").write_text(HALL.read_text().replace("[[portal]]", "# The loop\n[[portal]]"))
        self.lintel("import", "a.sectors", "-o", "b.sectors")
        self.assertIn("# The loop\n[[portal]]", (self.folder / "b.sectors").read_text())

    def test_a_bad_call_exits_2_and_writes_nothing(self):
        for option in ("--size=0x5", "--size=big", "--at=1", "--at=-900,0", "--yaw=nan", "--pitch=91", "--fov=180",
                       "--threads=0", "--simd=mmx", "--sector=77", "--map=E1M1", "--shadows=soft", "--bogus"):
            with self.subTest(option):
                self.assertTrue(self.lintel("render", HALL, "-o", "x.png", option, status=2).stderr)
        self.lintel(status=2)
        self.lintel("render", HALL, status=2)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_an_input_is_never_written_over(self):
        shutil.copy(HALL, self.folder / "hall.sectors")
        self.lintel("render", "hall.sectors", "-o", "./hall.sectors", status=2)
        self.assertEqual((self.folder / "hall.sectors").read_bytes(), HALL.read_bytes())

    def test_render_writes_a_png_and_depth_from_the_bottom_row_up(self):
        self.lintel("render", SOURCE / "maps/long-tunnel.sectors", "--at", "-250,-300,50", "--yaw", "90",
                    "--size", "40x20", "-o", "f.png", "--depth", "f.pfm")
        self.assertEqual(png_size(self.folder / "f.png"), (40, 20))
        kind, size, scale, data = (self.folder / "f.pfm").read_bytes().split(b"\n", 3)
        self.assertEqual((kind, size, float(scale)), (b"Pf", b"40 20", -1))
        depth = struct.unpack("<800f", data)
        self.assertAlmostEqual(depth[20], 50 * 20 / 9.5, places=3)
        self.assertEqual(depth[-20], math.inf)

    def test_the_hash_follows_the_view_and_not_the_machine(self):
        usual = self.hash_of(HALL)
        self.assertEqual(self.hash_of(HALL, "--threads", "7", "--simd", "baseline"), usual)
        for option in ("--yaw=1", "--pitch=-1", "--fov=91", "--pixel-aspect=1.2", "--at=33,96"):
            self.assertNotEqual(self.hash_of(HALL, option), usual)

    def test_an_imported_map_draws_like_its_wad_and_imports_to_the_same_bytes(self):
        self.lintel("import", FREEDOOM, "--map", "e1m1", "-o", "new/a.sectors")
        self.assertEqual(self.hash_of("new/a.sectors"), self.hash_of(FREEDOOM))
        self.lintel("import", "new/a.sectors", "-o", "new/b.sectors")
        self.assertEqual((self.folder / "new/a.sectors").read_text(), (self.folder / "new/b.sectors").read_text())

    def test_a_sector_file_takes_its_images_along(self):
        original = SOURCE / "tests/format-1/every-key.sectors"
        self.lintel("import", original, "-o", "a/copy.sectors")
        (self.folder / "a").rename(self.folder / "b")
        self.assertTrue((self.folder / "b/copy_images/stripes.png").is_file())
        self.assertEqual(self.hash_of("b/copy.sectors"), self.hash_of(original))

    def test_a_replay_gives_its_hits_its_camera_and_its_sound(self):
        (self.folder / "r.replay").write_text(
            "format = 1\n[[step]]\nticks = 30\nturn = 90\n[[step]]\nticks = 30\nfire = true\n")
        ticks = self.ticks_of(HALL, "r.replay", "--camera", "Third", "--audio", "out.wav")
        self.assertEqual([tick["tick"] for tick in ticks if "hit" in tick], [31, 46])
        self.assertAlmostEqual(ticks[30]["hit"]["pos"][2], 41)
        self.assertLess(ticks[-1]["camera"]["pos"][1], ticks[-1]["pos"][1] - 50)
        with wave.open(str(self.folder / "out.wav")) as sound:
            self.assertEqual(sound.getparams()[:4], (2, 2, 48000, 48000))
            self.assertFalse(any(sound.readframes(24000)))
            self.assertTrue(any(sound.readframes(800)))
        self.assertIn("first, third, cutaway", self.lintel("replay", HALL, "r.replay", "--camera", "fourth", status=2).stderr)

    def test_a_replay_prints_each_tick_and_render_draws_its_last(self):
        (self.folder / "r.replay").write_text("format = 1\n[[step]]\nticks = 80\nforward = 1\n")
        ticks = self.ticks_of(HALL, "r.replay")
        self.assertEqual([tick["tick"] for tick in ticks], list(range(1, 81)))
        self.assertEqual(ticks[-1]["pos"], [48, 96, 0])
        self.assertEqual(ticks[-1]["camera"], {"sector": 1, "pos": [48, 96, 41]})
        self.assertEqual(self.hash_of(HALL, "--no-things", "--replay", "r.replay"),
                         self.hash_of(HALL, "--no-things", "--at", "48,96"))

    def test_bake_fills_the_cache_and_mends_it(self):
        self.env["XDG_CACHE_HOME"] = str(self.folder)

        def bake(*options):
            return json.loads(self.lintel("bake", HALL, "--json", *options).stdout)

        first = bake("--threads", "1")
        cached = Path(first["file"])
        whole = cached.read_bytes()
        self.assertEqual((first["status"], cached.parent), ("baked", self.folder / "lintel"))
        self.assertEqual(bake()["status"], "cached")
        cached.write_bytes(whole[:-9])
        self.assertEqual(bake("--threads", "3")["status"], "rebuilt")
        self.assertEqual(cached.read_bytes(), whole)
        self.assertIn("Baking light: 100%", self.lintel("bake", HALL, "--force").stderr)
        self.assertIn("nothing to bake", self.lintel("bake", FREEDOOM).stdout)

    def test_each_way_to_cast_shadows_and_the_lighting_view_have_their_own_picture(self):
        options = ("--shadows=off", "--shadows=stencil", "--shadows=map", "--view=lighting")
        hashes = {self.hash_of(SOURCE / "maps/shadows.sectors", option) for option in options}
        self.assertEqual(len(hashes), len(options))

    def test_bench_reports_its_figures(self):
        figures = json.loads(self.lintel("bench", HALL, "--size", "64x40", "--rounds", "3", "--json").stdout)
        self.assertEqual(len(figures["direction_ms"]), 32)
        self.assertAlmostEqual(figures["frame_ms"], sum(figures["direction_ms"]) / 32, places=3)
        self.assertLessEqual(figures["median_ms"], figures["p99_ms"])

    def test_bench_draws_each_tick_of_a_replay_once_within_the_cache_cap(self):
        (self.folder / "r.replay").write_text("format = 1\n[[step]]\nticks = 12\nforward = 1\nturn = 5\n")
        call = ["bench", SOURCE / "maps/sentries.sectors", "--replay", "r.replay", "--size", "160x90", "--json"]
        figures = json.loads(self.lintel(*call).stdout)
        self.assertEqual(len(figures["tick_ms"]), 12)
        self.assertEqual(figures["cold_ms"], figures["tick_ms"][:1])
        self.assertEqual(figures["p99_ms"], max(figures["tick_ms"]))
        self.assertGreater(figures["cache_mb"], 0)
        self.assertEqual(json.loads(self.lintel(*call, "--cache", "0").stdout)["cache_mb"], 0)

    def test_bench_divides_a_frame_into_stages_and_shares_them_out(self):
        def stages(path, threads):
            options = ["--size", "320x200", "--rounds", "1", "--directions", "2", "--stages", "--threads", threads]
            return json.loads(self.lintel("bench", path, *options, "--json").stdout)

        alone, shared = stages(FREEDOOM, 1), stages(HALL, 4)
        self.assertAlmostEqual(sum(alone["stage_ms"].values()), alone["frame_ms"], places=2)
        self.assertAlmostEqual(alone["shared_out_ms"], alone["frame_ms"], places=3)
        self.assertEqual(alone["stage_ms"]["light"], 0)
        self.assertGreater(shared["stage_ms"]["light"], 0)
        self.assertTrue(shared["frame_ms"] / 4 < shared["shared_out_ms"] < shared["frame_ms"])

    @unittest.skipIf(IS_SANITIZED, "it is slow, and runs nothing that other tests do not")
    def test_the_examples_in_the_help_run(self):
        (self.folder / "maps").symlink_to(SOURCE / "maps")
        for command in ("check", "import", "bake", "render", "columns", "replay", "bench"):
            example = self.lintel(command, "--help").stdout.partition("Examples:\n")[2].splitlines()[0].split()
            self.assertEqual(example[:2], ["lintel", command])
            self.lintel(*example[1:], *(["--size", "64x40"] if command in ("render", "columns", "bench") else []))

    def test_play_without_a_display_names_the_commands_that_need_none(self):
        self.assertIn("render, columns", self.lintel("play", HALL, status=1).stderr)
        self.assertIn("lintel check", self.call(LINTEL.with_name("lintel-edit"), status=1).stderr)


if __name__ == "__main__":
    unittest.main()
