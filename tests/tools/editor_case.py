"""Works `lintel-edit` in a real window."""

import tomllib
from pathlib import Path

from common import BUILD, WindowCase

EDITOR = BUILD / "bin/lintel-edit"


class EditorCase(WindowCase):
    """The map's origin is in the middle of the window, at one pixel for each unit."""

    command: tuple = (EDITOR,)

    def edit(self, *options) -> None:
        self.open_window("Lintel editor", *self.command, "--size", "1280x800", "--center", "0,0", "--zoom", "1", *options)

    def send(self, *events) -> None:
        """Keys by name, and points of the map to click. They are sent faster than frames are drawn."""
        words = []
        for event in events:
            words += ["key", event] if isinstance(event, str) else [*self.move_to(*event), "click", 1]
        self.call("xdotool", *words)

    def move_to(self, x: int, y: int) -> list:
        return ["mousemove", "--window", self.window, 640 + x, 400 - y]

    def draw_room(self, low: tuple, high: tuple) -> None:
        self.call("xdotool", *self.move_to(*low), "mousedown", 1, *self.move_to(*high), "mouseup", 1)

    def read(self, path: Path | None) -> dict:
        return tomllib.loads(path.read_text()) if path and path.exists() else {}

    def quit(self) -> None:
        self.send("ctrl+q")
        self.assertEqual(self.program.wait(60), 0)
