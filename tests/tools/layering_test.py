"""The source keeps to the layers that docs/architecture.md lists, and the library to its manners."""

import re
import unittest

from common import SOURCE

ARCHITECTURE = (SOURCE / "docs/architecture.md").read_text(encoding="utf-8")


def layers_of(top: str) -> list[str]:
    table = ARCHITECTURE.partition(f"| `{top}/` | Holds |")[2].partition("\n\n")[0]
    return re.findall(r"^\| `(\w+)/", table, re.M)


def sources_in(folder: str) -> dict[str, str]:
    return {str(path.relative_to(SOURCE)): path.read_text(encoding="utf-8") for path in (SOURCE / folder).rglob("*.?pp")}


def matching(pattern: str, sources: dict[str, str]) -> set[str]:
    return {name for name, text in sources.items() if re.search(pattern, text, re.M)}


class LayeringTest(unittest.TestCase):
    def test_a_folder_includes_only_those_above_it(self):
        for top in ("engine", "editor"):
            layers = layers_of(top)
            self.assertCountEqual(layers, [path.name for path in (SOURCE / top).iterdir() if path.is_dir()])
            for place, layer in enumerate(layers):
                forbidden = "|".join([r"\.\.", *layers[place + 1 :]])
                self.assertEqual(matching(f'^#include "({forbidden})/', sources_in(f"{top}/{layer}")), set())

    def test_public_headers_include_no_private_ones(self):
        self.assertEqual(matching(r"^#include (?!<(lintel/\w+\.hpp|\w+)>)", sources_in("engine/include")), set())

    def test_sdl_stays_in_the_windows(self):
        users = matching(r"\b(SDL_|ImGui::)", sources_in("engine") | sources_in("editor") | sources_in("tools"))
        self.assertEqual({name.rpartition("/")[0] for name in users}, {"engine/platform", "editor/ui"})

    def test_the_engine_neither_exits_nor_prints(self):
        pattern = r"\bstd::(exit|abort|terminate|cout|cerr|printf|puts)\b|\bfmt::print\b"
        self.assertEqual(matching(pattern, sources_in("engine")), set())
        self.assertTrue(matching(pattern, sources_in("tools")))


if __name__ == "__main__":
    unittest.main()
