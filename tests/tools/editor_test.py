"""`lintel-edit` in a real window under Xvfb, with real key and mouse events."""

import unittest
from pathlib import Path

from common import SOURCE
from editor_case import EDITOR, EditorCase

ROOM = """format = 1
start = { at = [0, 0], yaw = 0 }
vertices = { 1 = [-64, -128], 2 = [256, -128], 3 = [256, 128], 4 = [-64, 128] }
[[sector]]
id = 1
outline = [1, 2, 3, 4]
floor = { z = 0, material = "tile" }
ceiling = { z = 128, material = "plaster" }
material = "brick"
light = 200
"""

ROOM_WITH_A_WEDGE = ROOM + """[models]
wedge = { file = "wedge.obj", up = "z" }
[[thing]]
at = [100, 0, 9]
mesh = "wedge"
"""


class EditorTest(EditorCase):
    def test_two_rooms_are_drawn_connected_saved_and_walked_through(self):
        self.edit()
        self.draw_room((-512, -128), (-256, 128))
        self.draw_room((-128, -128), (128, 128))
        self.send("p", (-261, 0), (0, -123), "ctrl+s")
        self.call("xdotool", "type", "two rooms")
        self.send("Return")
        self.quit()

        (self.folder / "walk.replay").write_text("format = 1\n[[step]]\nticks = 60\nforward = 1\n")
        ticks = self.ticks_of("two rooms.sectors", "walk.replay")
        self.assertEqual([ticks[0]["sector"], ticks[-1]["sector"]], [1, 2])
        self.assertAlmostEqual(ticks[-1]["yaw"], 90)

    def test_a_slab_and_an_endless_pit_are_made_under_an_open_section_view(self):
        (self.folder / "map.sectors").write_text(ROOM)
        self.edit("map.sectors")
        self.send("z")
        self.draw_room((-128, 64), (320, 64))
        self.send("s", (128, 32), "shift+b", "p", (32, 64), (192, 64), "ctrl+s")
        self.quit()
        saved = self.read(self.folder / "map.sectors")
        self.assertEqual([(slab["bottom"]["z"], slab["top"]["z"]) for slab in saved["slab"]], [(56, 72)])
        [portal] = saved["portal"]
        self.assertEqual(portal["a"]["floor"], portal["b"]["ceiling"])

    def test_work_is_recovered_after_a_kill_in_the_middle_of_a_drag(self):
        self.edit("map.sectors")
        self.draw_room((-512, -128), (-256, 128))
        self.send("ctrl+s")
        self.draw_room((-128, -128), (128, 128))
        self.send("s")
        self.call("xdotool", *self.move_to(0, 0), "mousedown", 1, *self.move_to(64, 64))
        autosave = lambda: self.read(next(self.folder.glob("state/lintel/recovery/*/map.sectors"), None))
        self.wait_for(lambda: len(autosave().get("sector", [])) == 2)
        self.program.kill()
        self.program.wait()
        self.call("xdotool", "mouseup", 1)
        self.assertEqual(len(self.read(self.folder / "map.sectors")["sector"]), 1)

        self.edit("map.sectors")
        self.send("Return", "ctrl+s")
        self.quit()
        self.assertIn([128, 128], self.read(self.folder / "map.sectors")["vertices"].values())
        self.assertEqual(list(self.folder.glob("state/lintel/recovery/*")), [])

    def test_a_field_that_differs_among_the_selection_is_emptied_by_backspace_and_not_by_escape(self):
        (self.folder / "map.sectors").write_text(ROOM + 'tag = "one"\n')
        for last_key, tags in (("Escape", ["one"]), ("Return", [])):
            self.edit("map.sectors")
            if last_key == "Escape":
                self.send("r")
                self.draw_room((-512, -128), (-256, 128))
            self.send("s", "ctrl+a", "ctrl+p")
            self.call("xdotool", "type", "set tags")
            self.send("Return", "BackSpace", last_key, "ctrl+s")
            self.quit()
            self.assertEqual([sector["tag"] for sector in self.read(self.folder / "map.sectors")["sector"] if "tag" in sector], tags)

    def test_every_window_opens_a_key_is_rebound_and_the_browser_paints(self):
        (self.folder / "map.sectors").write_text(ROOM)
        self.edit("map.sectors")
        self.send("F4", "ctrl+f", "Escape", "shift+n", "Escape", "F1", (-250, 272))
        self.call("xdotool", "type", "stairs")
        self.send((-50, 228), "F11", "Escape", "s", (64, 64), "m")
        self.call("xdotool", "type", "wood")
        self.send("Return", "m", (-166, -353))
        self.call("xdotool", "type", "stone")
        self.send("Return", "ctrl+s")
        self.quit()
        self.assertEqual(self.read(self.folder / "config/lintel/editor.toml")["keys"], {"stairs": ["F11"]})
        [sector] = self.read(self.folder / "map.sectors")["sector"]
        self.assertEqual((sector["floor"]["material"], sector["material"]), ("wood", "stone"))

    def test_picking_stays_true_when_the_interface_is_scaled(self):
        for scale in ("1.25", "2"):
            self.edit(f"{scale}.sectors", "--ui-scale", scale)
            self.draw_room((-512, -128), (-256, 128))
            self.send("p", (-261, 0), (-384, 123), "ctrl+s")
            self.quit()
            saved = self.read(self.folder / f"{scale}.sectors")
            ends = [sorted(saved["vertices"][str(vertex)] for vertex in saved["portal"][0][end]["wall"]) for end in "ab"]
            self.assertEqual(ends, [[[-256, -128], [-256, 128]], [[-512, 128], [-256, 128]]])

    def test_f5_plays_unsaved_changes_from_the_cursor_takes_an_exit_and_is_left_as_it_says(self):
        (self.folder / "next.sectors").write_text(ROOM)
        exit_on_use = 'fires = "out"\n[[trigger]]\nname = "out"\naction = "exit"\ntarget = "next"\n'
        saved = ROOM + "[[side]]\nsector = 1\nwall = [2, 3]\n" + exit_on_use
        (self.folder / "map.sectors").write_text(saved)
        self.edit("map.sectors")
        self.send("r")
        self.draw_room((128, -64), (224, 64))
        self.call("xdotool", *self.move_to(200, 40), "key", "F5")
        game = self.wait_for(lambda: self.find_window("^map - Lintel$"))
        process = self.call("xdotool", "getwindowpid", game).stdout.strip()
        # Only the unsaved map has a sector 2, and the exit is out of reach from the start.
        self.assertIn("--sector=2", Path(f"/proc/{process}/cmdline").read_text())
        self.call("xdotool", "windowfocus", "--sync", game, "key", "e")
        self.wait_for(lambda: self.find_window("^next - Lintel$"))
        self.call("xdotool", "key", "Escape", "q")
        self.wait_for(lambda: not self.find_window("^next - Lintel$"))
        self.assertEqual((self.folder / "map.sectors").read_text(), saved)

    def test_check_warns_as_the_list_does_even_beside_an_error(self):
        faults = (
            '[[side]]\nsector = 1\nwall = [2, 3]\nfires = "go"\n'
            '[[trigger]]\nname = "go"\naction = "floor"\nby = 8\nkey = "blue"\n'
            '[[trigger]]\nname = "go"\naction = "exit"\ntarget = "next"\n'
        )
        for error, status in (("", 0), ('[[thing]]\nat = [9, 9]\nmesh = "lost.obj"\n', 1)):
            (self.folder / "map.sectors").write_text(ROOM + faults + error)
            said = self.lintel("check", "map.sectors", status=status).stderr
            for words in ("no sector to act on", 'no thing is the key "blue"', "to exit to"):
                self.assertIn(words, said)

    def test_a_vertex_is_dragged_with_the_gizmo_undone_redone_saved_and_rendered(self):
        source = (SOURCE / "tests/format-1/wedge.obj").read_bytes()
        (self.folder / "wedge.obj").write_bytes(source)
        (self.folder / "map.sectors").write_text(ROOM_WITH_A_WEDGE)
        before = self.hash_of("map.sectors")
        edits = self.folder / "wedge.obj.edits"
        saved = lambda: self.read(edits).get("action", [])

        # The wedge's tip is straight ahead, in the middle of the 3D view. Its gizmo's z arm goes up from there.
        self.edit("map.sectors")
        self.send("Tab", (0, -90), "e", "F9", (0, -32))
        self.call("xdotool", *self.move_to(0, 20), "mousedown", 1, *self.move_to(0, 50), *self.move_to(0, 84), "mouseup", 1)
        self.send("ctrl+s")
        self.wait_for(saved)
        self.send("ctrl+z", "ctrl+s")
        self.wait_for(lambda: not saved())
        self.assertEqual(self.hash_of("map.sectors"), before)
        self.send("ctrl+y", "ctrl+s")
        self.quit()

        [action] = saved()
        self.assertEqual((action["do"], action["vertices"], action["by"]), ("move", [[0, 0, 32]], [0, 0, 10]))
        self.assertNotEqual(self.hash_of("map.sectors"), before)
        self.assertEqual((self.folder / "wedge.obj").read_bytes(), source)

    def test_a_file_that_cannot_be_read_and_a_missing_display_are_named(self):
        (self.folder / "bad.sectors").write_text("format = 1\n[vertices\n")
        self.assertIn("bad.sectors:2: error", self.call(EDITOR, "bad.sectors", status=1).stderr)
        self.assertIn("--zoom", self.call(EDITOR, "--zoom", "0", status=2).stderr)
        del self.env["DISPLAY"]
        self.assertIn("cannot open a window", self.call(EDITOR, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
