"""The source keeps to the layers that docs/architecture.md lists, and the library neither prints nor exits."""

import re
import unittest

from common import SOURCE

ARCHITECTURE = (SOURCE / "docs/architecture.md").read_text(encoding="utf-8")


def layers_of(top: str) -> list[str]:
    table = ARCHITECTURE.partition(f"| `{top}/` | Holds |")[2].partition("\n\n")[0]
    return re.findall(r"^\| `(\w+)/", table, re.M)


def sources_in(*folders: str) -> dict[str, str]:
    paths = [path for folder in folders for path in (SOURCE / folder).rglob("*.?pp")]
    assert paths, f"there is no source in {folders}"
    return {str(path.relative_to(SOURCE)): path.read_text(encoding="utf-8") for path in paths}


def matching(pattern: str, sources: dict[str, str]) -> set[str]:
    return {name for name, text in sources.items() if re.search(pattern, text, re.M)}


def folders_of(names: set[str]) -> set[str]:
    return {name.rpartition("/")[0] for name in names}


class LayeringTest(unittest.TestCase):
    def test_a_folder_includes_only_those_above_it(self):
        for top, prefix in (("engine", ""), ("editor", ""), ("engine/render", "render/")):
            layers = layers_of(top)
            self.assertCountEqual(layers, [path.name for path in (SOURCE / top).iterdir() if any(path.rglob("*.?pp"))])
            for place, layer in enumerate(layers):
                forbidden = "|".join([r"\.\.", *(prefix + later for later in layers[place + 1:])])
                self.assertEqual(matching(f'^#include "({forbidden})/', sources_in(f"{top}/{layer}")), set())

    def test_only_the_debug_views_include_the_whole_renderer(self):
        users = matching(r'^#include "render/\w+\.hpp"', sources_in("engine/render"))
        self.assertEqual(folders_of(users), {"engine/render", "engine/render/debug"})

    def test_simulation_and_sound_know_nothing_of_drawing(self):
        pattern = r'^#include "(render|raster|visibility|light)/'
        self.assertEqual(matching(pattern, sources_in("engine/sim", "engine/audio")), set())

    def test_drawing_knows_nothing_of_the_editable_map(self):
        stages = [f"render/{layer}" for layer in layers_of("engine/render") if layer != "debug"]
        folders = [f"engine/{name}" for name in ("visibility", "raster", "light", *stages)]
        self.assertEqual(matching(r'^#include "map/', sources_in(*folders)), set())

    def test_the_editor_includes_nothing_from_the_command(self):
        for name, text in sources_in("editor").items():
            for header in re.findall(r'^#include "(.*)"', text, re.M):
                self.assertTrue(any((SOURCE / top / header).exists() for top in ("editor", "engine")), f"{name}: {header}")

    def test_only_os_knows_the_operating_system(self):
        pattern = r"^#include <(sys/\w+|unistd|fcntl|dlfcn|link|spawn|sched|signal|poll|pthread|pwd|windows)\.h>"
        users = folders_of(matching(pattern, sources_in("engine", "editor", "tools")))
        self.assertEqual({folder.rpartition("/")[0] for folder in users}, {"engine/os"})

    def test_public_headers_include_no_private_ones(self):
        self.assertEqual(matching(r"^#include (?!<(lintel/\w+\.hpp|\w+)>)", sources_in("engine/include")), set())

    def test_sdl_stays_in_the_windows(self):
        users = matching(r"\b(SDL_|ImGui::)", sources_in("engine", "editor", "tools"))
        self.assertEqual(folders_of(users), {"engine/platform", "engine/platform/web", "editor/ui", "tools/bench"})

    def test_the_engine_neither_exits_nor_prints(self):
        pattern = r"\bstd::(exit|abort|terminate|cout|cerr|printf|puts)\b|\bfmt::print\b"
        self.assertEqual(matching(pattern, sources_in("engine")), set())
        self.assertTrue(matching(pattern, sources_in("tools")))

    def test_every_file_opens_with_a_comment(self):
        sources = sources_in("engine", "editor", "tools", "tests")
        self.assertEqual({name for name, text in sources.items() if not text.startswith("// ")}, set())


if __name__ == "__main__":
    unittest.main()
