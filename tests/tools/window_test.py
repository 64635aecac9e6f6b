"""`lintel play` in a real window under Xvfb, with real key and mouse events."""

import array
import signal
import subprocess
import time
import tomllib
import unittest

from common import HALL, LINTEL, WindowCase, png_size

SLOW_TO_BAKE = """format = 1
name = "Slow"
bake = { luxel = 1 }
start = { at = [32, 32] }
vertices = { 1 = [0, 0], 2 = [1024, 0], 3 = [1024, 1024], 4 = [0, 1024] }
[[sector]]
id = 1
outline = [1, 2, 3, 4]
floor = { z = 0, material = "tile" }
ceiling = { z = 256, material = "tile" }
material = "tile"
""" + "".join(f"[[light]]\nat = [{100 * i}, 500]\nradius = 2000\n" for i in range(1, 9))


class WindowTest(WindowCase):
    def play(self, *options) -> None:
        """Without the player's body, which shows down the hall and never keeps still."""
        self.open_window("Endless hall - Lintel", LINTEL, "play", HALL, "--size", "320x200", "--no-things", *options)

    def rendered(self, *options) -> bytes:
        self.lintel("render", HALL, "--size", "320x200", "--no-things", "-o", "render.png", *options)
        return (self.folder / "render.png").read_bytes()

    def test_a_recorded_walk_crosses_the_portal_and_replays_to_the_same_picture(self):
        self.play("--record", "walk.replay", "--at", "380,96")
        first = self.screenshot()
        self.call("xdotool", "keydown", "w", "sleep", "0.7", "keyup", "w")
        self.call("xdotool", "mousemove_relative", "30", "10", "sleep", "0.3", "mousemove_relative", "30", "10")
        time.sleep(0.5)
        last = self.screenshot()
        self.quit_game()
        ticks = self.ticks_of(HALL, "walk.replay")
        self.assertGreaterEqual(sum(tick["portals"] for tick in ticks), 1)
        self.assertTrue(270 < ticks[-1]["yaw"] < 360 and ticks[-1]["pitch"] < 0, ticks[-1])
        self.assertEqual(first, self.rendered("--at", "380,96"))
        self.assertNotEqual(first, last)
        self.assertEqual(last, self.rendered("--replay", "walk.replay"))

    def test_a_recording_survives_a_hang_up_and_a_kill_and_keeps_the_one_before(self):
        path, before = self.folder / "walk.replay", None
        for end in (signal.SIGHUP, signal.SIGKILL):
            self.play("--record", path)
            self.call("xdotool", "keydown", "w", "sleep", "0.3", "keyup", "w")
            self.wait_for(lambda: "forward" in path.read_text())
            self.program.send_signal(end)
            self.program.wait(60)
            self.assertEqual(self.lintel("replay", HALL, path).stderr, "")
            self.assertGreater(self.ticks_of(HALL, path)[-1]["pos"][0], 33)
            before = before or path.read_text()
        self.assertEqual((self.folder / "walk.replay.bak1").read_text(), before)
        self.assertIn('is for "endless-hall.sectors"', self.lintel("replay", HALL.with_stem("doors"), path).stderr)

    def test_a_hot_reload_is_recorded(self):
        path = self.folder / "hall.sectors"
        path.write_text(HALL.read_text())
        self.open_window("Endless hall - Lintel", LINTEL, "play", path, "--size", "160x100", "--record", "r.replay")
        path.write_text(HALL.read_text() + "# Saved again.\n")
        self.wait_for(lambda: "reload = true" in (self.folder / "r.replay").read_text())
        self.quit_game()
        self.assertEqual((self.folder / "r.replay").read_text().count("reload"), 1)
        self.assertEqual(self.lintel("replay", path, "r.replay").stderr, "")

    def test_a_recording_that_cannot_be_saved_is_printed(self):
        (self.folder / "full.replay").symlink_to("/dev/full")
        self.program = self.start(LINTEL, "play", HALL, "--size", "320x200", "--record", "full.replay",
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.call("xdotool", "windowfocus", "--sync", self.wait_for(lambda: self.find_window("Lintel")))
        self.call("xdotool", "key", "Escape", "q")
        self.assertEqual(tomllib.loads(self.program.communicate(timeout=60)[0])["format"], 1)
        self.assertEqual(self.program.returncode, 1)

    def test_a_replay_plays_back_in_the_window(self):
        (self.folder / "r.replay").write_text("format = 1\n[[step]]\nticks = 30\nforward = 1\nturn = 20\n")
        expected = self.rendered("--replay", "r.replay")
        self.play("--replay", "r.replay")
        self.wait_for(lambda: self.screenshot() == expected)
        self.quit_game()

    def test_the_automap_slow_motion_and_resizing_change_the_picture(self):
        self.play()
        plain = self.screenshot()
        for key in ("Tab", "F2"):
            self.call("xdotool", "key", key)
            self.assertNotEqual(self.screenshot(), plain)
            self.call("xdotool", "key", key)
            self.assertEqual(self.screenshot(), plain)
        self.call("xdotool", "windowsize", "--sync", self.window, "501", "333")
        self.wait_for(lambda: self.screenshot() and png_size(self.folder / "shot.png") == (501, 333))
        self.quit_game()

    def test_the_menu_saves_settings_and_keys_but_not_the_flags(self):
        self.play("--fov", "70")
        to_volume, to_keys = ["Escape", "Up", "Up", "Up", "Return"], ["Escape", "Down", "Return"]
        self.call("xdotool", "key", *to_volume, "Left", *to_keys, "Down", "Return", "i", "Escape", "q")
        self.assertEqual(self.program.wait(60), 0)
        saved = tomllib.loads((self.folder / "config/lintel/settings.toml").read_text())
        self.assertEqual((saved["volume"], saved["fov"], saved["keys"]["forward"]), (0.7, 90, ["I"]))

        self.play("--record", "walk.replay")
        self.call("xdotool", "keydown", "i", "sleep", "0.3", "keyup", "i")
        self.quit_game()
        self.assertIn("forward = 1", (self.folder / "walk.replay").read_text())

    def test_the_picture_settings_show_and_are_saved_and_render_ignores_them(self):
        plain, options = self.rendered(), ["Escape", "Up", "Up", "Up", "Return"]
        self.play()
        self.call("xdotool", "key", *options, *["Up"] * 3, "Right", "Up", "Up", "Right", "Right", "Escape", "Escape")
        self.assertEqual(self.screenshot(), self.rendered("--antialias", "--brightness", "1.2"))
        self.call("xdotool", "key", *options, "Up", "Up", *["Left"] * 10, "Escape", "Escape")
        self.assertNotEqual(self.screenshot(), self.rendered("--antialias", "--brightness", "1.2"))
        self.assertEqual(png_size(self.folder / "shot.png"), (320, 200))
        self.quit_game()
        saved = tomllib.loads((self.folder / "config/lintel/settings.toml").read_text())
        self.assertEqual((saved["brightness"], saved["antialias"], saved["render_scale"]), (1.2, True, 0.5))
        self.assertEqual(self.rendered(), plain)

    def test_the_window_opens_while_the_light_is_baked(self):
        path = self.folder / "slow.sectors"
        path.write_text(SLOW_TO_BAKE)
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")
        self.open_window("Slow - Lintel", LINTEL, "play", path, "--size", "320x200")
        self.program.send_signal(signal.SIGTERM)
        self.assertEqual(self.program.wait(60), 0)
        self.assertEqual(list(self.folder.glob("cache/lintel/*")), [])

    def test_a_click_fires_a_shot_that_the_sound_device_plays(self):
        self.env |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sound.raw"}
        self.play()

        def loudest() -> int:
            data = (self.folder / "sound.raw").read_bytes()
            return max(array.array("h", data[: len(data) // 2 * 2]), default=0)

        self.assertEqual(loudest(), 0)
        self.call("xdotool", "mousemove", "--window", self.window, "160", "100", "click", "1")
        self.wait_for(lambda: loudest() > 5000)
        self.quit_game()

    def test_a_saved_map_is_taken_up_and_a_broken_one_is_not(self):
        path, text = self.folder / "hall.sectors", HALL.read_text()
        path.write_text(text)
        self.open_window("Endless hall - Lintel", LINTEL, "play", path, "--size", "320x200", "--no-things")
        before = self.screenshot()
        path.write_text(text + "\n[[sector]\n")
        time.sleep(1)
        self.assertEqual(self.screenshot(), before)
        path.write_text(text.replace('name = "Endless hall"', 'name = "Mended"'))
        self.wait_for(lambda: self.find_window("Mended - Lintel"))
        self.quit_game()


if __name__ == "__main__":
    unittest.main()
