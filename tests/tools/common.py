"""What the tests of the built programs share."""

import json
import os
import re
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LINTEL_BUILD", SOURCE / "build/release"))
LINTEL = BUILD / "bin/lintel"
HALL = SOURCE / "maps/endless-hall.sectors"
FREEDOOM = Path("/usr/share/games/doom/freedoom1.wad")
CXX_FLAGS = re.search(r"^CMAKE_CXX_FLAGS:STRING=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]
CXX = re.search(r"^CMAKE_CXX_COMPILER:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]
IS_SANITIZED = "-fsanitize" in CXX_FLAGS


def png_size(path: Path) -> tuple[int, int]:
    return struct.unpack(">II", path.read_bytes()[16:24])


class Case(unittest.TestCase):
    """Each test has an empty folder to work in, and no display."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
        self.env = {key: value for key, value in os.environ.items() if key not in hidden}
        self.env["XDG_CONFIG_HOME"] = str(self.folder / "config")
        self.env["XDG_STATE_HOME"] = str(self.folder / "state")

    def call(self, *command, status: int = 0, timeout: int = 300) -> subprocess.CompletedProcess:
        words = [str(word) for word in command]
        done = subprocess.run(words, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=timeout)
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout[-2000:]}\n{done.stderr}")
        return done

    def lintel(self, *arguments, status: int = 0) -> subprocess.CompletedProcess:
        return self.call(LINTEL, *arguments, status=status)

    def hash_of(self, *arguments) -> str:
        return json.loads(self.lintel("render", "--size", "160x90", "--json", *arguments).stdout)["hash"]

    def ticks_of(self, *arguments) -> list[dict]:
        return [json.loads(line) for line in self.lintel("replay", *arguments).stdout.splitlines()]


class WindowCase(Case):
    """Each test has a display of its own."""

    def start(self, *command, **options) -> subprocess.Popen:
        process = subprocess.Popen([str(word) for word in command], cwd=self.folder, env=self.env, text=True, **options)
        self.enterContext(process)
        self.addCleanup(process.terminate)
        return process

    def setUp(self):
        super().setUp()
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset",
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()
        self.env["ASAN_OPTIONS"] = "detect_leaks=0"  # Xlib and the display drivers keep memory to the end.

    def open_window(self, title: str, *command) -> None:
        self.program = self.start(*command)
        self.window = self.wait_for(lambda: self.find_window(title))
        self.call("xdotool", "windowfocus", "--sync", self.window)

    def find_window(self, title: str) -> str:
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        look = lambda: subprocess.run(search, env=self.env, capture_output=True, text=True).stdout.strip()
        first = look()
        time.sleep(1 if first else 0)  # SDL may replace its first window when it makes the renderer.
        return first if first == look() else ""

    def screenshot(self) -> bytes:
        """The game's own, which has no HUD."""
        self.call("xdotool", "key", "F12")
        path = self.wait_for(lambda: next(self.folder.glob("lintel-*.png"), None))
        return path.rename(self.folder / "shot.png").read_bytes()

    def quit_game(self) -> None:
        self.call("xdotool", "key", "Escape", "q")
        self.assertEqual(self.program.wait(60), 0)

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            self.assertIsNone(self.program.poll(), "the program has ended")
            self.assertLess(time.monotonic(), deadline, "waited too long")
            time.sleep(0.05)
        return result
