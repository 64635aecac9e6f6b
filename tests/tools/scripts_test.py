"""Scripts and saved games through the command: the tutorial, saves in new processes, and errors."""

import json
import random
import re
import sys
import unittest

from common import IS_SANITIZED, SOURCE, Case
from tutorial import build_tutorial

SAMPLE = SOURCE / "tests/format-1/scripted/game.sectors"


def replay_of(steps):
    lines = ("[[step]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in step.items()) for step in steps)
    return "format = 1\n" + "".join(lines)


class ScriptsTest(Case):
    def write_replay(self, name, *steps):
        (self.folder / name).write_text(replay_of(steps))
        return name

    def test_the_tutorial_makes_its_game(self):
        game = build_tutorial(self)
        self.assertLess(len((game.parent / "game.lua").read_text().splitlines()), 300)
        self.assertEqual(self.lintel("check", game).stderr, "")
        ticks = self.ticks_of(game, SOURCE / "tests/tools/tutorial.replay", "--actors", "--audio", "all.wav")
        rat, crate = ([actor for tick in ticks for actor in tick["actors"] if actor["kind"] == kind] for kind in ("rat", "prop"))
        menus = [tick["menu"] for tick in ticks if "menu" in tick]
        self.assertEqual((menus[0]["title"], menus[-1]["text"]), ("Señora Ruiz", "You scored 7 points."))
        self.assertEqual((rat[0]["sector"], rat[-1]["sector"]), (2, 1))
        self.assertLessEqual(rat[-1]["health"], 0)
        self.assertLess(ticks[-1]["health"], 100)
        self.assertEqual((crate[0]["size"], crate[-1]["size"], crate[-1]["sector"]), (1, 0.5, 3))
        self.assertTrue(any(tick.get("checkpoint") for tick in ticks))
        self.assertIn(4, [tick["sector"] for tick in ticks])

        self.lintel("replay", game, self.write_replay("wait.replay", {"ticks": 90}), "--audio", "music.wav")
        self.assertGreater(len(set((self.folder / "music.wav").read_bytes()[-2000:])), 100)

    def test_a_new_game_takes_its_folders_name_as_text_and_replaces_nothing(self):
        name = 'Señor "x\\" ]] end'
        self.lintel("new", name)
        self.assertEqual(self.lintel("check", f"{name}/game.sectors").stderr, "")
        self.assertIn("game.sectors: ok", self.lintel("check", name).stdout)
        (self.folder / name / "game.lua").write_text("-- mine")
        self.assertIn("not an empty folder", self.lintel("new", name, status=1).stderr)
        self.assertEqual((self.folder / name / "game.lua").read_text(), "-- mine")

    def test_a_game_saved_at_any_tick_goes_on_alike_in_a_new_process(self):
        for seed, game in enumerate([SAMPLE, SOURCE / "maps/sentries.sectors", SAMPLE][:1 if IS_SANITIZED else 3]):
            dice = random.Random(seed)
            steps = []
            for _ in range(30):
                step = {key: dice.random() < 0.3 for key in ("fire", "alt_fire", "use", "jump", "weapon")}
                steps += [step | {"ticks": 1, "forward": dice.uniform(0, 1), "turn": dice.uniform(-5, 5)}] * 20
            cut = dice.randrange(1, len(steps))
            whole = self.ticks_of(game, self.write_replay("whole.replay", *steps), "--actors")
            first = self.ticks_of(game, self.write_replay("first.replay", *steps[:cut]), "--actors", "--save", "game.save")
            rest = self.ticks_of(game, self.write_replay("rest.replay", *steps[cut:]), "--actors", "--load", "game.save")
            self.assertEqual(first + rest, whole)
            self.assertEqual(self.hash_of(game, "--load", "game.save"), self.hash_of(game, "--replay", "first.replay"))
            self.assertEqual(self.hash_of(game, "--load", "game.save", "--replay", "rest.replay", "--hud"),
                             self.hash_of(game, "--replay", "whole.replay", "--hud"))

    def test_a_save_that_does_not_fit_is_refused_and_kept(self):
        wait = self.write_replay("wait.replay", {"ticks": 2})
        self.lintel("replay", SAMPLE, wait, "--save", "game.save")
        saved = (self.folder / "game.save").read_bytes()
        done = self.lintel("replay", SOURCE / "maps/doors.sectors", wait, "--load", "game.save", "--save", "game.save", status=1)
        self.assertRegex(done.stderr, 'game.save: error: .*saved in "game.sectors"')
        self.assertEqual((self.folder / "game.save").read_bytes(), saved)
        (self.folder / "notes.txt").write_text("mine")
        self.assertIn("not a saved game", self.lintel("replay", SAMPLE, wait, "--save", "notes.txt", status=2).stderr)

    def test_an_error_in_play_names_its_line_and_fails_each_command(self):
        self.lintel("new", "game")
        script, game = self.folder / "game/game.lua", "game/game.sectors"
        text = script.read_text()
        script.write_text(text + 'lintel.on("tick", function() print("said") return nothing.here end)\n')
        wait = self.write_replay("wait.replay", {"ticks": 2})
        for command in (["check", game], ["replay", game, wait], ["render", game, "--replay", wait, "-o", "out.png"]):
            self.assertRegex(self.lintel(*command, status=1).stderr, f"game.lua:{text.count(chr(10)) + 1}: error: .*'nothing'")
        self.assertFalse((self.folder / "out.png").exists())
        script.write_text(text + "if")
        self.assertEqual(len(self.lintel("check", game, status=1).stderr.splitlines()), 1)
        script.write_text(text + 'lintel.on("Tick", function() end) lintel.actor("imp", { helth = 3 })\n'
                          'lintel.on("start", function() print("a", "b\\n\\27") end)')
        self.assertRegex(self.lintel("replay", game, wait).stderr, r'(?s)mean "tick".*mean "health".*\na\tb\n\\u001[bB]\n')
        script.write_text(text + 'lintel.action("dash", { keys = "Shfit" })\n')
        self.assertIn('"Shfit" is not the name of a key', self.lintel("check", game, status=1).stderr)

    def test_the_reference_is_made_from_the_annotations(self):
        self.call(sys.executable, SOURCE / "tools/api_reference.py", "--check")

    def test_the_manuals_examples_run(self):
        self.lintel("new", "game")
        script = self.folder / "game/game.lua"
        text = script.read_text()
        examples = re.findall(r"```lua\n(.*?)```", (SOURCE / "docs/scripting.md").read_text(), re.S)
        self.assertGreater(len(examples), 3)
        script.write_text(text + "".join(f"do\n{example}end\n" for example in examples))
        busy = self.write_replay("busy.replay", {"ticks": 200, "fire": True, "actions": ["dash"]})
        self.assertEqual(self.lintel("replay", "game/game.sectors", busy, "--save", "game.save").stderr, "")


if __name__ == "__main__":
    unittest.main()
