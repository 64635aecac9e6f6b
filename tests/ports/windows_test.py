"""The Windows build, under Wine."""

import json
import shutil
import subprocess
import unittest

from common import SOURCE, Case, WindowCase
from editor_case import EditorCase
from same_results import MAPS, SameResults

WINE = SOURCE / "tools/ports/wine.sh"
PROGRAMS = SOURCE / "build/lintel-windows/bin"
USER = SOURCE / "build/ports/wine/drive_c/users"


class WineTest(SameResults, Case):
    def port(self, *arguments):
        return self.call(WINE, PROGRAMS / "lintel.exe", *arguments)

    def test_an_export_plays_from_a_folder_with_any_letters(self):
        self.lintel("export", MAPS / "water.sectors", "--for", "windows", "-o", "out")
        game = shutil.move(self.folder / "out", self.folder / "Игра 水")
        frame = self.call(WINE, game / "play.exe", "render", "--size", "160x90", "--json", "-o", "вид.png")
        self.assertEqual(json.loads(frame.stdout)["hash"], self.hash_of(MAPS / "water.sectors"))
        self.assertTrue((self.folder / "вид.png").exists())

    def test_it_exports_a_game_that_linux_plays(self):
        self.port("new", "моя игра")
        self.port("export", "моя игра/game.sectors", "--for", "source", "-o", "out", "--zip")
        self.assertEqual(self.hash_of("out"), self.hash_of("моя игра/game.sectors"))
        self.assertTrue((self.folder / "out.zip").exists())


class OwnDisplay:
    """Wine's servers keep to the display on which they started."""

    def setUp(self):
        super().setUp()
        self.stop_wine()
        self.addCleanup(self.stop_wine)

    def stop_wine(self):
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.env | {"WINEPREFIX": str(SOURCE / "build/ports/wine")})


class GameTest(OwnDisplay, WindowCase):
    def test_an_export_plays_in_a_window_and_saves_in_the_users_folder(self):
        def saves():
            return list(USER.glob("*/AppData/*/Lintel/saves/*/quick.save"))

        for path in saves():
            path.unlink()
        self.lintel("export", MAPS / "sentries.sectors", "--for", "windows", "-o", "out")
        self.open_window("Sentries", WINE, "out/play.exe")
        self.call("xdotool", "key", "F6")
        [save] = self.wait_for(saves)
        self.quit_game()
        (self.folder / "wait.replay").write_text("format = 1\n[[step]]\nticks = 1\n")
        self.assertEqual(len(self.ticks_of(MAPS / "sentries.sectors", "wait.replay", "--load", save)), 1)


class EditorTest(OwnDisplay, EditorCase):
    command = (WINE, PROGRAMS / "lintel-edit.exe")

    def test_two_rooms_are_drawn_connected_and_saved(self):
        self.edit("две комнаты.sectors")
        self.draw_room((-512, -128), (-256, 128))
        self.draw_room((-128, -128), (128, 128))
        self.send("p", (-261, 0), (0, -123), "ctrl+s")
        self.quit()
        saved = self.read(self.folder / "две комнаты.sectors")
        self.assertEqual([len(saved["sector"]), len(saved["portal"])], [2, 1])
        self.lintel("check", "две комнаты.sectors")


if __name__ == "__main__":
    unittest.main()
