"""The Windows build, under Wine."""

import json
import shutil
import subprocess
import unittest

from common import SOURCE, Case
from same_results import MAPS, SameResults

PORT = SOURCE / "build/windows"


class WineTest(SameResults, Case):
    def wine(self, *command):
        """Wine's servers outlive the program and would hold a pipe open, so its output goes to a file."""
        env = self.env | {"WINEPREFIX": str(PORT / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
                          "LC_ALL": "C.UTF-8"}
        with open(self.folder / "output", "w+") as output, open(self.folder / "errors", "w+") as errors:
            done = subprocess.run(["wine", *map(str, command)], cwd=self.folder, env=env, stdin=subprocess.DEVNULL,
                                  stdout=output, stderr=errors, timeout=120)
        done.stdout = (self.folder / "output").read_text()
        self.assertEqual(done.returncode, 0, (self.folder / "errors").read_text())
        return done

    def port(self, *arguments):
        return self.wine(PORT / "bin/lintel.exe", *arguments)

    def export_plays_in(self, folder, picture):
        self.lintel("export", MAPS / "water.sectors", "--for", "windows", "-o", "out")
        shutil.move(self.folder / "out", self.folder / folder)
        frame = self.wine(self.folder / folder / "play.exe", "render", "--size", "160x90", "--json", "-o", picture)
        self.assertEqual(json.loads(frame.stdout)["hash"], self.hash_of(MAPS / "water.sectors"))
        self.assertTrue((self.folder / picture).exists())

    def test_an_export_plays(self):
        self.export_plays_in("My game", "view.png")

    @unittest.expectedFailure  # This compiler's std::filesystem::path does not read a string as UTF-8.
    def test_an_export_plays_from_a_folder_with_any_letters(self):
        self.export_plays_in("Игра 水", "вид.png")


if __name__ == "__main__":
    unittest.main()
