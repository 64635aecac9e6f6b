"""What every port must give exactly as the native build does."""

import json

from common import FREEDOOM, SOURCE

MAPS = SOURCE / "maps"


class SameResults:
    """For a Case whose `port` runs that build of `lintel`."""

    def test_every_shipped_map_has_one_picture(self):
        views = [[path, "--yaw", yaw] for yaw, path in enumerate(sorted(MAPS.rglob("*.sectors"))) if "prefab" not in path.name]
        views += [[FREEDOOM, "--map", "E1M2", "--hud"], [FREEDOOM.with_name("freedoom2.wad"), "--pitch", 20],
                  [MAPS / "shadows.sectors", "--shadows", "stencil", "--antialias", "--filter", "bilinear"]]
        for view in views:
            with self.subTest(view=view):
                frame = json.loads(self.port("render", "--size", "160x90", "--json", *view).stdout)
                self.assertEqual(frame["hash"], self.hash_of(*view))

    def assert_same_lines(self, *arguments):
        theirs, ours = (run(*arguments).stdout.splitlines() for run in (self.port, self.lintel))
        self.assertEqual(len(theirs), len(ours))
        for pair in zip(theirs, ours):
            self.assertEqual(*pair)

    def test_the_game_has_one_trace(self):
        self.assert_same_lines("replay", MAPS / "gallery.sectors", MAPS / "replays/game.replay")

    def test_a_doom_fight_has_one_trace_and_one_picture(self):
        fight = [FREEDOOM, MAPS / "replays/freedoom1-e1m1.replay"]
        self.assert_same_lines("replay", *fight)
        self.assert_same_lines("render", fight[0], "--replay", fight[1], "--hud", "--json", "--size", "160x90")

    def test_a_saved_game_goes_both_ways(self):
        replay = self.folder / "fight.replay"
        replay.write_text("format = 1\n[[step]]\nticks = 300\nforward = 1\nturn = -40\nfire = true\n")
        for level in (FREEDOOM, MAPS / "sentries.sectors"):
            for run in (self.port, self.lintel):
                run("replay", level, replay, "--save", "game.save")
                self.assert_same_lines("replay", level, replay, "--load", "game.save", "--actors")
