"""Game modules, built with the compiler as a user would build them."""

import shutil
import unittest

from common import BUILD, HALL, LINTEL, SOURCE, WindowCase

COUNTER = """
#include <lintel/game.hpp>
#include <cstdio>

struct Counter {
    long ticks = 0;
    %s
    void tick(lintel::Game& game) {
        std::FILE* log = std::fopen("log.txt", "a");
        std::fprintf(log, "%%s %%ld %%d\\n", %s, ++ticks, game.ticks());
        std::fclose(log);
    }
};
LINTEL_GAME(Counter);
"""

TINT = """
#include <lintel/shader.hpp>
#include <cstdio>

static constexpr unsigned color = %s;

static void tint(lintel::SurfaceBlock& block) noexcept {
    [[maybe_unused]] static const bool is_logged = [] {
        std::FILE* log = std::fopen("log.txt", "a");
        std::fprintf(log, "%%#x\\n", color);
        return std::fclose(log) == 0;
    }();
    block.color.fill(color);
}
LINTEL_SHADERS({"tint", tint});
"""

TINTED = """
format = 1
name = "Tinted"
start = { at = [32, 32] }
materials = { mine = { base = "tile", shader = "tint" } }
vertices = { 1 = [0, 0], 2 = [256, 0], 3 = [0, 256] }

[[sector]]
id = 1
outline = [1, 2, 3]
floor = { z = 0, material = "tile" }
ceiling = { z = 128, material = "tile" }
material = "mine"
"""


class ModuleTest(WindowCase):
    def build(self, source: str, *options) -> None:
        (self.folder / "game.cpp").write_text(source)
        self.call(shutil.which("c++"), "-std=c++20", "-shared", "-fPIC", "-I", SOURCE / "engine/include",
                  "game.cpp", "-o", "game.so", *options)

    def log(self) -> list[list[str]]:
        path = self.folder / "log.txt"
        return [line.split() for line in path.read_text().split("\n")[:-1]] if path.exists() else []

    def test_a_rebuilt_module_behaves_anew_with_its_old_state(self):
        self.build(COUNTER % ("", '"old"'))
        self.open_window("Endless hall - Lintel", LINTEL, "play", HALL, "--size", "160x100", "--game", "game.so")
        self.wait_for(self.log)

        library = self.folder / "game.so"
        library.write_bytes(library.read_bytes()[:3000])  # As a linker that was stopped would leave it.
        lines = len(self.log())
        self.wait_for(lambda: len(self.log()) > lines + 40)

        for word in ("new", "newer"):
            self.build(COUNTER % ("long added = 7;", f'added == 7 ? "{word}" : "lost"'))
            self.wait_for(lambda: self.log()[-1][0] == word)
        self.quit_game()
        self.assertEqual([line[1:] for line in self.log()], [[str(i + 1)] * 2 for i in range(len(self.log()))])
        self.assertEqual({line[0] for line in self.log()}, {"old", "new", "newer"})

    def test_a_module_may_link_the_shared_library(self):
        self.build(COUNTER % ("", "to_string(lintel::Message{}).c_str()"), "--include", "lintel/message.hpp",
                   "-L", BUILD / "lib", "-llintel")
        self.assertIn("liblintel.so", self.call("ldd", "game.so").stdout)
        self.assertEqual("", self.lintel("check", HALL, "--game", "game.so").stderr)

    def test_a_rebuilt_shader_shows_in_the_window(self):
        (self.folder / "m.sectors").write_text(TINTED)
        self.assertIn('no surface shader "tint"', self.lintel("check", "m.sectors").stderr)
        self.build(TINT % "0x102030")
        self.assertEqual("", self.lintel("check", "m.sectors", "--game", "game.so").stderr)
        self.open_window("Tinted - Lintel", LINTEL, "play", "m.sectors", "--size", "160x100", "--game", "game.so")
        self.wait_for(lambda: ["0x102030"] in self.log())
        self.build(TINT % "0x405060")
        self.wait_for(lambda: ["0x405060"] in self.log())
        self.quit_game()

    def test_the_example_shaders_change_the_picture(self):
        room = SOURCE / "tools/example/shaders.sectors"
        with_them = self.lintel("render", room, "--json", "--game", BUILD / "lib/shaders.so")
        self.assertEqual("", with_them.stderr)
        self.assertNotEqual(with_them.stdout, self.lintel("render", room, "--json").stdout)

    def test_what_is_no_module_is_refused_by_name(self):
        (self.folder / "r.replay").write_text("format = 1\n[[step]]\nticks = 2\n")
        self.build("int nothing;")
        for file, cause in (("game.so", "no LINTEL_GAME"), ("game.cpp", "shared library"), ("gone.so", "No such file")):
            error = self.lintel("replay", HALL, "r.replay", "--game", file, status=1).stderr
            self.assertIn(file, error)
            self.assertIn(cause, error)

    def test_the_example_sends_drones(self):
        (self.folder / "r.replay").write_text("format = 1\n[start]\nat = [192, 600]\n[[step]]\nticks = 420\n")
        sentries = SOURCE / "maps/sentries.sectors"
        plain = self.ticks_of(sentries, "r.replay")
        waves = self.ticks_of(sentries, "r.replay", "--game", BUILD / "lib/waves.so")
        self.assertEqual(plain[:179], waves[:179])
        self.assertNotEqual(plain, waves)


if __name__ == "__main__":
    unittest.main()
