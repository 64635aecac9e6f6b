"""The WebAssembly build: its results under Node, and an exported game in Chromium."""

import shutil
import time
import unittest

from browser import Browser
from common import BUILD, FREEDOOM, SOURCE, Case
from same_results import MAPS, SameResults

NODE = SOURCE / "build/ports/emscripten/bin/node"
TITLE = '</title><script>self.isBroken = true</script> & "Rats"'
SCRIPT = f"""
lintel.game {{ id = "sample", title = [[{TITLE}]] }}
lintel.on("tick", function()
  if lintel.input.pressed("jump") then
    lintel.state.jumps = (lintel.state.jumps or 0) + 1
    print(("jump %d at %d"):format(lintel.state.jumps, (lintel.player.pos.x + 0.5) // 1))
    print(lintel.player.yaw == 0 and "facing east" or "turned")
    lintel.say("Press {{fire}}")
  end
end)
"""
ROOM = """format = 1
script = "game.lua"
start = { at = [32, 128] }
vertices = { 1 = [0, 0], 2 = [256, 0], 3 = [256, 256], 4 = [0, 256] }
light = [{ at = [128, 128] }]
[[sector]]
id = 1
outline = [1, 2, 3, 4]
material = "brick"
floor = { z = 0, material = "tile" }
ceiling = { z = 128, material = "tile" }
"""
FIRST_FRAME = "document.body.dataset.firstFrame"
LISTEN = """{
  const { audioContext, audio } = lintel.SDL2;
  const analyser = new AnalyserNode(audioContext, { fftSize: 32768 });
  audio.scriptProcessorNode.connect(analyser);
  self.loudest = () => {
    const samples = new Float32Array(analyser.fftSize);
    analyser.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
}"""
PLUG_IN = """{
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  const fixed = { id: "Standard Gamepad", index: 0, connected: true, mapping: "standard" };
  self.pad = { ...fixed, buttons, axes: [0, 0, 0, 0], get timestamp() { return performance.now(); } };
  navigator.getGamepads = () => [pad];
  dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pad }));
}"""
ENTER, SPACE, FORWARD, QUICK_SAVE = ("Enter", 13), ("Space", 32), ("KeyW", 87), ("F6", 117)


class NodeTest(SameResults, Case):
    def port(self, *arguments):
        self.env.setdefault("XDG_CACHE_HOME", str(BUILD / "cache"))
        runtime = BUILD / "lib/lintel/runtimes/web/lintel.js"
        return self.call("env", f"XDG_CACHE_HOME={SOURCE}/build/web/cache", NODE, SOURCE / "tests/ports/run_in_node.js",
                         runtime, *arguments)


class PageTest(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "game.lua").write_text(SCRIPT)
        (self.folder / "room.sectors").write_text(ROOM)
        self.lintel("export", "room.sectors", "--for", "web", "-o", "site/games/rats")
        self.browser = Browser(self, self.folder / "site")

    def open(self, path="games/rats/"):
        self.browser.open(path)
        self.browser.wait_for(FIRST_FRAME)

    def wait_for_print(self, line, window="self"):
        self.browser.wait_for(f"{window}.eval('printed').includes('{line}')")

    def wait_for_save(self, name):
        self.browser.wait_for(f"lintel.FS.analyzePath('/home/player/.local/state/lintel/saves/sample/{name}.save').exists")
        time.sleep(1)

    def play_save_and_continue(self, path):
        browser = self.browser
        self.open(path)
        browser.keep_picture("title")
        browser.press(*ENTER)
        browser.press(*FORWARD, seconds=2)
        browser.press(*SPACE)
        self.wait_for_print("jump 1 at 240")
        browser.press(*QUICK_SAVE)
        self.wait_for_save("quick")
        browser.keep_picture("playing")
        self.open(path)
        browser.press(*ENTER)
        browser.press(*SPACE)
        self.wait_for_print("jump 2 at 240")

    def test_it_plays_saves_and_continues_after_a_reload(self):
        self.play_save_and_continue("games/rats/")
        self.assertEqual(self.browser.value_of("[document.title, self.isBroken || false]"), [TITLE, False])
        self.browser.resize(700, 500)
        self.browser.wait_for("image.width === 700 && image.height === 500")

    def test_an_isolated_page_has_threads(self):
        shutil.copytree(self.folder / "site/games/rats", self.folder / "site/isolated")
        self.play_save_and_continue("isolated/")
        self.assertIn("worker", [target["type"] for target in self.browser.send("Target.getTargets")["targetInfos"]])

    def test_it_plays_in_a_frame(self):
        (self.folder / "site/outer.html").write_text('<iframe src="games/rats/" width="640" height="400"></iframe>')
        self.browser.open("outer.html")
        self.browser.wait_for(f"frames[0].{FIRST_FRAME}")
        self.browser.click(600, 380)
        self.browser.press(*ENTER)
        self.browser.press(*SPACE)
        self.wait_for_print("jump 1 at 32", "frames[0]")

    def test_it_pauses_and_saves_when_it_is_hidden(self):
        self.open()
        self.browser.press(*ENTER)
        self.browser.wait_for("holdsPointer")
        self.browser.value_of("Object.defineProperty(document, 'hidden', { value: true });"
                              "document.dispatchEvent(new Event('visibilitychange'))")
        self.browser.wait_for("!holdsPointer")
        self.wait_for_save("quit")

    def test_footsteps_are_heard(self):
        self.open()
        self.browser.press(*ENTER)
        self.browser.value_of(LISTEN)
        time.sleep(1.5)
        self.assertEqual(self.browser.value_of("loudest()"), 0)
        self.browser.send("Input.dispatchKeyEvent", type="rawKeyDown", code="KeyW", key="w", windowsVirtualKeyCode=87)
        self.browser.wait_for("loudest() > 0.005")

    def test_a_controller_plays(self):
        def hold(change, undo, seconds=0.3):
            for each in (change, undo):
                self.browser.value_of(each)
                time.sleep(seconds)

        press_a = ("pad.buttons[0] = { pressed: true, value: 1 }", "pad.buttons[0] = { pressed: false, value: 0 }")
        self.open()
        self.browser.value_of(PLUG_IN)
        time.sleep(0.5)
        hold(*press_a)
        self.browser.wait_for("holdsPointer")
        hold("pad.axes[1] = 0.01", "pad.axes[1] = 0")  # SDL takes a stick's first value for where it rests.
        hold("pad.axes[1] = -1", "pad.axes[1] = 0", seconds=2)
        hold(*press_a)
        self.wait_for_print("jump 1 at 240")

    def test_it_fills_the_screen_and_the_mouse_looks_until_it_is_let_go(self):
        browser = self.browser
        self.open()
        browser.click(960 - 30, 20)
        browser.wait_for("Boolean(document.fullscreenElement)")
        browser.press(*ENTER)
        browser.click(400, 300)
        browser.wait_for("document.pointerLockElement === canvas")
        for x in (420, 460, 500):
            browser.move(x, 300)
        browser.press(*SPACE)
        self.wait_for_print("turned")
        browser.value_of("document.exitPointerLock()")
        browser.wait_for("!holdsPointer")

    def test_the_games_own_key_fills_the_screen(self):
        browser = self.browser
        self.open()
        browser.press("F11", 122)
        browser.wait_for("page.isFullscreen()")
        browser.value_of("document.exitFullscreen()")
        browser.press(*ENTER)
        browser.press("F11", 122)
        browser.wait_for("page.isFullscreen()")
        browser.press(*SPACE)
        self.wait_for_print("jump 1 at 32")

    def test_a_phone_plays_by_touch(self):
        browser = self.browser
        browser.resize(844, 390, is_phone=True)
        self.open()
        browser.keep_picture("phone-title")
        for y in range(120, 300, 12):
            if not browser.value_of("holdsPointer"):
                browser.touch((90, y))
        browser.wait_for("!document.getElementById('touch').hidden")
        browser.touch((150, 280), (150, 200), seconds=2)
        browser.touch((844 - 50, 390 - 98))
        self.wait_for_print("jump 1 at 240")
        browser.keep_picture("phone")

    def test_a_dropped_file_is_played(self):
        for path, title in ((MAPS / "three-corners.sectors", "corners"), (FREEDOOM, "Outer Prison")):
            self.open()
            for kind in ("dragEnter", "dragOver", "drop"):
                self.browser.send("Input.dispatchDragEvent", type=kind, x=100, y=100,
                                  data={"items": [], "files": [str(path)], "dragOperationsMask": 1})
            self.browser.wait_for(f"{FIRST_FRAME} && /{title}/i.test(document.title)")
        self.browser.keep_picture("dropped")


if __name__ == "__main__":
    unittest.main()
