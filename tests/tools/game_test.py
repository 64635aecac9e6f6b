"""The game in maps/game: a replay wins it, and its puzzles cannot be solved without their tricks."""

import re
import shutil
import unittest

from common import SOURCE, Case

MAPS = SOURCE / "maps"
REPLAY = MAPS / "replays/game.replay"
LEVELS = ("cloister", "cistern", "lighthouse", "headland")
TABLE = re.compile(r"^\[\[\w+\]\]\n(?:[^#\n].*\n)+", re.MULTILINE)
MATERIAL = re.compile(r'\b(material|lower|upper|grate|trim|sprite|base) = "(?!sky"|none")\w+"')

# Each level's triggers, in the order in which the replay first fires them.
STORY = {
    "cloister": "welcome lap spring summer autumn winter_gate red_key library shrunk green_key down".split(),
    "cistern": "welcome drain blue_key baths red yellow green fourth violet grotto grown onward".split(),
    "lighthouse": """welcome gun red_key first_dial second_dial third_dial stairs window lap top lamp_key onward""".split(),
    "headland": """welcome doubled weighed bridge_room raise upstairs amber violet green green_key shore finale""".split(),
}

# A level, a line of the table to take out of it, and the first trigger that the walk then needs it for.
TRICKS = (
    ("cloister", "a = { sector = 31, wall = [163, 164] }", "spring"),  # What lies behind you in the hall
    ("cloister", "a = { sector = 40, wall = [202, 199] }", "shrunk"),
    ("cistern", "a = { sector = 7, wall = [31, 32] }", "blue_key"),  # The drain
    ("cistern", "a = { sector = 30, wall = [123, 124] }", "fourth"),
    ("cistern", "a = { sector = 38, wall = [166, 163] }", "grown"),
    ("lighthouse", 'kind = "portal_gun"', "gun"),
    ("lighthouse", "a = { sector = 55, wall = [207, 208] }", "top"),  # The barred window
    ("headland", "scale = true", "doubled"),  # The tunnel
    ("headland", 'tag = "bridge"', "raise"),
    ("headland", "a = { sector = 24, floor = [110, 111] }", "shore"),  # From the bottom floor to the top
)


def without(text: str, line: str) -> str:
    return TABLE.sub(lambda table: "" if line in table[0].splitlines() else table[0], text)


def story_of(ticks: list[dict]) -> list[str]:
    return list(dict.fromkeys(name for tick in ticks for name in tick.get("fired", [])))


class GameTest(Case):
    def setUp(self):
        """Copies the maps without textures and particles, which take most of the time and move no body."""
        super().setUp()
        shutil.copytree(MAPS / "game", self.folder / "game")
        shutil.copy(MAPS / "gallery.lua", self.folder)
        for name in ("gallery", *(f"game/{level}" for level in LEVELS)):
            text = without((MAPS / f"{name}.sectors").read_text(), "[[emitter]]")
            (self.folder / f"{name}.sectors").write_text(MATERIAL.sub(r'\1 = "#808080"', text))

    def play(self, level: str, replay: str, missing: str = "") -> list[dict]:
        text = (self.folder / f"game/{level}.sectors").read_text()
        (self.folder / "game/changed.sectors").write_text(without(text, missing))
        (self.folder / "part.replay").write_text("format = 1\n" + replay)
        return self.ticks_of("game/changed.sectors", "part.replay")

    def test_every_level_is_clean_and_a_seam_is_reported(self):
        for level in LEVELS:
            self.assertEqual(self.lintel("check", MAPS / f"game/{level}.sectors").stderr, "")
        (self.folder / "seam.sectors").write_text((MAPS / "black-pillar.sectors").read_text().replace("seam = true", ""))
        self.assertRegex(self.lintel("check", "seam.sectors").stderr,
                         r"seam.sectors:\d+: warning: seam from sector 10 to 1: the ceiling is lights and then wood_dark")

    def test_the_replay_goes_from_the_gallery_through_four_levels_and_back(self):
        ticks = self.ticks_of("gallery.sectors", REPLAY)
        exits = [tick for tick in ticks if "exit" in tick]
        self.assertEqual([tick["exit"] for tick in exits], ["game/cloister", "cistern", "lighthouse", "headland", "../gallery"])
        for level, first, last in zip(LEVELS, exits, exits[1:]):
            self.assertEqual(story_of(ticks[first["tick"]:last["tick"]]), STORY[level])
        self.assertGreater(min(tick["health"] for tick in ticks), 0)
        self.assertEqual(ticks[-1]["pos"], ticks[0]["pos"])
        finale = [tick for tick in ticks if "finale" in tick.get("fired", [])]
        self.assertEqual(finale[0]["health"], finale[-1]["health"])

    def test_the_same_walk_fails_without_each_trick(self):
        _, *walks = re.split(r"# The (?:Cloister|Cistern|Lighthouse|Headland):.*", REPLAY.read_text())
        parts = dict(zip(LEVELS, walks, strict=True))
        for level, line, lost in TRICKS:
            with self.subTest(line):
                story = story_of(self.play(level, parts[level], missing=line))
                before = STORY[level][:STORY[level].index(lost)]
                self.assertEqual(story[:len(before)], before)
                self.assertNotIn(STORY[level][-1], story)

    def test_running_jumping_and_crouching_are_no_way_round(self):
        for level, at, yaw, how, stopped_in in (
            ("cloister", [3360, 560], 90, "crouch", 36),  # The mouse hole
            ("cistern", [0, 384], 0, "jump", 2),  # The balcony
            ("cistern", [0, 3300], 90, "jump", 33),  # The giant's stairs
            ("lighthouse", [-272, 400], 90, "jump", 2),  # The ledge with the red key
            ("headland", [150, 680], 90, "jump", 9),  # The ditch
        ):
            with self.subTest(level=level, at=at):
                steps = f"[[step]]\nticks = 180\nforward = 1\nrun = true\n{how} = true\n"
                ticks = self.play(level, f"[start]\nat = {at}\nyaw = {yaw}\n{steps}")
                self.assertEqual(ticks[-1]["sector"], stopped_in)
                self.assertEqual(ticks[-1]["pos"][:2], ticks[-30]["pos"][:2])

    def test_the_gallerys_portal_gun_does_not_go_into_the_game(self):
        steps = "[[step]]\nticks = 30\nturn = 180\nweapon = true\n[[step]]\nticks = 1\nalt_fire = true\n"
        for before, has_gun in (("format = 1\n[start]\nat = [0, 0]\nyaw = 20\n", True), (REPLAY.read_text().partition("# The Cloister:")[0], False)):
            (self.folder / "shot.replay").write_text(before + steps)
            self.assertEqual("hit" in self.ticks_of("gallery.sectors", "shot.replay")[-1], has_gun)


if __name__ == "__main__":
    unittest.main()
