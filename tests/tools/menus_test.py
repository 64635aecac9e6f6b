"""A scripted game in a real window: its title screen, dialogue, saves, keys and hot reload."""

import subprocess
import time
import tomllib
import unittest

from common import LINTEL, WindowCase
from tutorial import build_tutorial

REPORTER = """
lintel.action("dash", { keys = "V" })
local dashes = 0
lintel.on("answer", function(choice) print("chose " .. choice) end)
lintel.on("tick", function()
  if lintel.input.pressed("dash") then
    dashes = dashes + 1
    print("dash " .. dashes)
  elseif lintel.input.pressed("jump") then
    lintel.menu { items = { "left", "right" }, done = "answer" }
    print("asked")
  end
end)
"""


class MenusTest(WindowCase):
    def setUp(self):
        super().setUp()
        self.game = build_tutorial(self)
        self.script = self.game.parent / "game.lua"
        self.text = self.script.read_text() + REPORTER
        self.script.write_text(self.text)
        self.log = self.folder / "log.txt"

    def play(self, *options, title="Rats"):
        self.program = self.start(LINTEL, "play", self.game, "--size", "480x360", *options, stdout=subprocess.DEVNULL,
                                  stderr=self.enterContext(self.log.open("w")))
        self.window = self.wait_for(lambda: self.find_window(title))
        self.call("xdotool", "windowfocus", "--sync", self.window)

    def press(self, *keys, until):
        """Waits for one more of a line in the log."""
        count = self.log.read_text().count(until)
        self.call("xdotool", "key", "--delay", "150", *keys)
        self.wait_for(lambda: self.log.read_text().count(until) > count)

    def saves(self):
        return sorted(path.name for path in self.folder.glob("state/lintel/saves/rats-*/**/*.save"))

    def test_quick_saves_slots_and_continue(self):
        self.play()
        self.press("v", "Return", "v", until="dash 1")
        self.call("xdotool", "key", "F6")
        self.wait_for(lambda: self.saves() == ["quick.save"])
        self.press("v", until="dash 2")
        self.press("F9", "v", until="dash 2")
        self.call("xdotool", "key", "Escape", "Down", "Return", "Down", "Return")
        self.wait_for(lambda: self.saves() == ["quick.save", "slot-2.save"])
        self.press("v", until="dash 3")
        self.quit_game()

        self.play()
        self.press("Return", "v", until="dash 4")
        self.press("Escape", "Down", "Down", "Down", "Return", "v", until="dash 1")
        self.quit_game()

        self.game.write_text(self.game.read_text().replace("light = 110", "light = 111"))
        self.play()
        self.press("Down", "Return", "Return", until="does not fit its map")
        self.call("xdotool", "key", "--delay", "150", "Escape", "Up", "Return", "F6")
        self.wait_for(lambda: self.saves() == ["earlier.save", "quick.save", "quick.save", "quit.save", "slot-2.save"])
        self.quit_game()

    def test_a_new_game_keeps_the_one_before_it(self):
        self.play()
        self.press("v", "Return", "v", until="dash 1")
        self.press("v", until="dash 2")
        self.quit_game()
        self.play("--record", "run.replay")
        self.press("Return", "v", until="dash 1")
        self.quit_game()
        self.play()
        self.press("Down", "Down", "Return", "Down", "Return", "v", until="dash 3")
        self.quit_game()

    def test_a_games_menu_and_its_rebound_action_are_recorded(self):
        self.play("--at", "400,60", "--record", "run.replay")
        self.press("space", until="asked")
        self.press("Down", "e", until="chose right")
        self.press("space", until="asked")
        self.call("xdotool", "sleep", "0.3", "mousemove", "--window", self.window, "240", "170", "sleep", "0.3", "click", "1")
        self.wait_for(lambda: "chose left" in self.log.read_text())
        self.call("xdotool", "key", "Escape", "Up", "Up", "Up", "Return", *["Down"] * 17)
        self.call("xdotool", "key", "--delay", "400", "Return", "g", "Escape", "Escape", "sleep", "1")
        self.press("g", until="dash 1")
        self.quit_game()
        keys = tomllib.loads((self.folder / "config/lintel/settings.toml").read_text())["game_keys"]
        self.assertEqual(list(keys.values()), [{"dash": ["G"]}])
        printed = self.lintel("replay", self.game, "run.replay").stderr.splitlines()
        self.assertEqual(printed, ["asked", "chose right", "asked", "chose left", "dash 1"])

    def test_a_broken_script_waits_to_be_mended_and_keeps_its_state(self):
        self.script.write_text(self.text + "if")
        self.play("--at", "400,60", title="game - Lintel")
        self.script.write_text(self.text.replace('print("asked")', "missing()"))
        self.wait_for(lambda: self.find_window("Rats"))
        self.press("v", until="dash 1")
        self.press("space", until="'missing'")
        self.script.write_text(self.text.replace('"dash " ..', '"mended " ..'))
        time.sleep(1)
        self.wait_for(lambda: self.call("xdotool", "key", "e", "v") and "mended" in self.log.read_text())
        self.assertIn("mended 2", self.log.read_text())
        self.assertNotIn("mended 1", self.log.read_text())
        self.quit_game()


if __name__ == "__main__":
    unittest.main()
