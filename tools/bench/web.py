#!/usr/bin/env python3
"""Measures the browser's runtime in headless Chromium beside the native build, on one thread at 1280x720.

Run `tools/ports.sh web` first.
"""

import json
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean
from types import SimpleNamespace
from typing import Any

from harness import ROOT, Harness, frame_ms, print_table

sys.path.append(str(ROOT / "tests/tools"))
from browser import Browser  # noqa: E402

WAD = Path("/usr/share/games/doom/freedoom2.wad")
SETTINGS = ["--size", "1280x720", "--threads", "1"]
MAPS = ("MAP01", "MAP02", "MAP07", "MAP15")
ROUNDS = 3

# A second copy of the program, with the export's files. It gives what `lintel bench` prints.
BENCH = """(async (words) => {
  const lines = [];
  const program = await makeLintel({ print: (line) => lines.push(line) });
  for (const name of ["game.zip", "freedoom2.wad", "game.replay"]) {
    program.FS.writeFile("/" + name, new Uint8Array(await (await fetch(name)).arrayBuffer()));
  }
  program._lintel_unpack();
  program.callMain(["bench", "--json", ...words]);
  return JSON.parse(lines.join(""));
})(%s)"""


def measure(harness: Harness, browser: Any) -> None:
    site, replay = harness.folder / "site", harness.maps / "replays/game.replay"
    harness.output("lintel", "export", harness.maps / "gallery.sectors", "--for", "web", "-o", site, "--zip")
    shutil.copy(WAD, site)
    shutil.copy(replay, site)
    browser.resize(1280, 720)
    browser.open("site/")
    first_frame = browser.wait_for("document.body.dataset.firstFrame")
    megabytes = site.with_suffix(".zip").stat().st_size / 1e6
    print(f"The gallery's archive is {megabytes:.2f} MB. Its first frame takes {first_frame} ms.\n")
    (site / "idle.html").write_text('<script src="lintel.js"></script>')
    browser.open("site/idle.html")
    browser.wait_for("!self.lintel && Boolean(self.makeLintel)")

    def in_browser(*words: str) -> Any:
        return browser.value_of(BENCH % json.dumps([*words, *SETTINGS]))

    def natively(*words: str | Path) -> Any:
        return json.loads(harness.output("lintel", "bench", "--json", *words, *SETTINGS))

    views = []
    for name in MAPS:
        view = ["--map", name, "--no-things", "--rounds", "4"]
        turns = [(natively(WAD, *view), in_browser("/freedoom2.wad", *view)) for _ in range(ROUNDS)]
        views.append([frame_ms(run["direction_ms"] for run in runs) for runs in zip(*turns)])
    game = [natively(harness.maps / "gallery.sectors", "--replay", replay), in_browser("/game", "--replay", "/game.replay")]
    rows = {"Plain Doom views": [geometric_mean(column) for column in zip(*views)],
            "The game: median": [run["median_ms"] for run in game],
            "The game: 99th percentile": [run["p99_ms"] for run in game]}
    print_table("In a browser", ["Frame", "Native, ms", "Chromium, ms", "Ratio"],
                ([name, f"{native:.2f}", f"{web:.2f}", f"{web / native:.2f}"] for name, (native, web) in rows.items()))


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = Browser(SimpleNamespace(folder=folder, env=os.environ, addCleanup=stack.callback), folder)
        measure(Harness(ROOT / "build/release/bin", folder, ROUNDS, ROOT / "maps"), browser)


if __name__ == "__main__":
    main()
