"""Freedoom as a game: its import, and its title screen, menus and hot reload in a real window."""

import subprocess
import time
import tomllib
import unittest

from common import FREEDOOM, LINTEL, SOURCE, WindowCase

REPORTER = """
lintel.on("start", function() print(("started at skill %d"):format(lintel.level().skill)) end)
lintel.on("tick", function()
  if lintel.input.pressed("jump") then
    print(("WORD %d bullets, %s"):format(lintel.player.ammo.bullets, lintel.player.weapons.portal_gun and "gun" or "no gun"))
  end
end)
"""


class DoomTest(WindowCase):
    def play(self, *arguments):
        self.log = self.folder / "log.txt"
        self.program = self.start(LINTEL, "play", *arguments, "--size", "480x360", stdout=subprocess.DEVNULL,
                                  stderr=self.enterContext(self.log.open("w")))
        self.window = self.wait_for(lambda: self.find_window("Lintel"))
        self.call("xdotool", "windowfocus", "--sync", self.window)

    def press(self, *keys):
        self.call("xdotool", "key", "--delay", "200", *keys)

    def ask_until(self, answer):
        self.wait_for(lambda: self.press("space") or answer in self.log.read_text())

    def test_an_import_fights_as_its_wad_does(self):
        steps = (SOURCE / "maps/replays/freedoom1-e1m1.replay").read_text().split("[[step]]")[1:200]
        (self.folder / "fight.replay").write_text("[[step]]".join(["format = 1\n", *steps]))
        self.lintel("import", FREEDOOM, "-o", "e1m1.sectors")
        ticks = self.ticks_of(FREEDOOM, "fight.replay")
        self.assertTrue(any("hit" in tick for tick in ticks))
        self.assertEqual(self.ticks_of("e1m1.sectors", "fight.replay"), ticks)
        self.assertEqual(*(self.hash_of(level, "--replay", "fight.replay", "--hud") for level in (FREEDOOM, "e1m1.sectors")))

    def test_new_game_offers_episodes_and_skills_and_missing_music_is_named_once(self):
        self.env["LINTEL_SOUNDFONT"] = str(self.folder / "absent.sf2")
        self.play(FREEDOOM)
        self.press("Return", "Down", "Return", "Down", "Return")
        self.wait_for(lambda: self.press("F6") or list(self.folder.glob("state/lintel/saves/*/quick.save")))
        self.quit_game()
        self.assertEqual(self.log.read_text().count("no SoundFont"), 1)
        (self.folder / "wait.replay").write_text("format = 1\n[[step]]\nticks = 1\n")
        save = next(self.folder.glob("state/lintel/saves/*/quick.save"))
        loaded, fresh = (self.ticks_of(FREEDOOM, "wait.replay", "--actors", *more)[0]
                         for more in (["--load", save], ["--map", "E2M1", "--skill", 4]))
        self.assertEqual(*([actor["kind"] for actor in tick["actors"] if actor["health"]] for tick in (loaded, fresh)))

    def test_an_option_gives_the_portal_gun_and_a_reload_keeps_the_ammunition(self):
        self.lintel("import", FREEDOOM, "-o", "e1m1.sectors")
        level, script = self.folder / "e1m1.sectors", self.folder / "own.lua"
        level.write_text(level.read_text().replace('rules = "doom"', 'rules = "doom"\nscript = "own.lua"'))
        script.write_text(REPORTER + 'lintel.on("start", function() lintel.player.ammo.bullets = 77 end)')
        self.play(level, "--at=-160,304", "--no-monsters")
        self.ask_until("WORD 77 bullets, no gun")
        self.press("Escape", "Down", "Down", "Down", "Return", "Down", "Down", "Return", "Escape", "Escape")
        self.ask_until("WORD 77 bullets, gun")
        time.sleep(1)
        script.write_text(REPORTER.replace("WORD", "again"))
        self.ask_until("again 77 bullets, gun")
        self.quit_game()
        settings = tomllib.loads((self.folder / "config/lintel/settings.toml").read_text())
        self.assertEqual(list(settings["game_options"].values()), [["portal_gun"]])


if __name__ == "__main__":
    unittest.main()
