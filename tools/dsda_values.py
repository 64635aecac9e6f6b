#!/usr/bin/env python3
"""Make tests/doom/dsda_values.tsv: what dsda-doom does in each of the test's small maps.

It needs Debian's dsda-doom 0.25 (x86-64), zdbsp and freedoom, and a build of lintel_tests.
"""

import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

GAME = "/usr/games/dsda-doom"
IWAD = "/usr/share/games/doom/freedoom2.wad"
MOVER_TICS = (8, 24, 60, 130, 200, 340, 385, 520)
BODY_TICS = (20, 50, 85, 150, 240)
SECOND_USE = 360
HEADER = """\
# What dsda-doom 0.25 does in the maps of dsda_cases.cpp. tools/dsda_values.py makes this file.
# After each name come samples: a tic, and then the values that dsda_test.cpp lists.
"""

# It takes over once the level runs, and prints a line for each tic. The offsets are those of this
# version's structures.
PROBE = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GAME(type, name) ((type)dlsym(RTLD_DEFAULT, name))
typedef int **(*Locate)(int, int);
enum { FLOOR_PICTURE = 134, CEILING_PICTURE, LIGHT, ANGLE = 20, HEALTH = 49 };

static int *sector_at(int x) { return *GAME(Locate, "R_PointInSubsector")(x << 16, 64 << 16); }

static int picture(short number) {
    const char *names[] = {"FLAT1", "FLAT10", "FLAT14"};
    int i = 0;
    while (i < 3 && GAME(int (*)(const char *), "R_FlatNumForName")(names[i]) != number) i++;
    return i;
}

int SDL_LowerBlit(void *a, void *b, void *c, void *d) {
    if (*GAME(int *, "leveltime") < 1) return 0;
    char *player = GAME(char *, "players");
    const char *deed = getenv("DEED");
    int *body = *(int **)player;
    memset(GAME(void *, "rng"), atoi(getenv("SEED")), 256);
    for (int tic = -20; tic < 700; tic++) {
        int *sector = sector_at(320);
        short *shorts = (short *)sector;
        if (!strcmp(deed, "nothing"))
            printf("@ %d %g %g %g %g %d\n", *GAME(int *, "leveltime"), body[12] / 65536.0,
                   body[13] / 65536.0, body[14] / 65536.0, body[ANGLE] / 11930464.7, body[HEALTH] > 0 ? body[HEALTH] : 0);
        else if (tic >= 0)
            printf("@ %d %g %g %d %d %d %g %g\n", tic, sector[2] / 65536.0, sector[3] / 65536.0,
                   shorts[LIGHT], picture(shorts[FLOOR_PICTURE]), picture(shorts[CEILING_PICTURE]),
                   sector_at(448)[2] / 65536.0, sector_at(576)[2] / 65536.0);
        player[12] = !strcmp(deed, "walk") && tic >= 0 && tic < 8 ? 25 : 0;
        player[16] = !strcmp(deed, "shoot") && tic == 0 ? 1 : 0;
        player[16] |= !strcmp(deed, "use") && (tic == 0 || tic == SECOND_USE) ? 2 : 0;
        GAME(void (*)(void), "P_Ticker")();
    }
    fflush(stdout);
    _exit(0);
}
"""


def history_of(wad: Path, probe: Path, seed: int) -> dict[int, list[str]]:
    """The values at each tic. After a walk or a shot, the tics count from the last before a change."""
    deed = wad.suffixes[-2][1:]
    home = wad.with_suffix("")
    home.mkdir(exist_ok=True)
    subprocess.run(["zdbsp", "-o", home / "map.wad", wad], check=True, capture_output=True)
    command = [GAME, "-iwad", IWAD, "-file", "map.wad", "-warp", "1", "-skill", "3", "-vidmode", "sw"]
    env = {"HOME": str(home), "LD_PRELOAD": str(probe), "DEED": deed, "SEED": str(seed)}
    env |= {"SDL_VIDEODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}
    done = subprocess.run([*command, "-geom", "320x200w", "-nosound", "-noautoload", "-no_message_box"], cwd=home, env=env,
                          capture_output=True, text=True, errors="replace", timeout=60, check=False)
    if done.returncode != 0:
        raise SystemExit(f"dsda-doom failed on {wad.name}: {done.stderr[-400:]}")
    rows = [line.split()[1:] for line in done.stdout.splitlines() if line.startswith("@")]
    changes = [i for i, row in enumerate(rows[:60]) if row[1:] != rows[0][1:]]
    start = changes[0] - 1 if changes and deed in ("walk", "shoot") else 0
    return {int(row[0]) - start: row[1:] for row in rows}


def row_of(wad: Path, probe: Path) -> str:
    """Doom starts a perpetual lift up or down by chance. Lintel's go down, so that run is the one kept."""
    for seed in range(1, 20):
        history = history_of(wad, probe, seed)
        if "endless" not in wad.name or float(history[MOVER_TICS[0]][0]) <= 0:
            break
    tics = BODY_TICS if wad.name.endswith(".nothing.wad") else MOVER_TICS
    return "\t".join([wad.name.split(".")[0], *(" ".join([str(tic), *history[tic]]) for tic in tics)])


def main() -> None:
    root = Path(__file__).resolve().parent.parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", type=Path, default=root / "build/release/bin/lintel_tests")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([args.tests, "--test-case=write the maps for*"],
                       env={**os.environ, "LINTEL_DSDA_MAPS": folder}, check=True)
        probe = Path(folder, "probe.so")
        subprocess.run(["cc", "-shared", "-fPIC", f"-DSECOND_USE={SECOND_USE}", "-xc", "-", "-o", probe],
                       input=PROBE, text=True, check=True)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            rows = list(pool.map(lambda wad: row_of(wad, probe), sorted(Path(folder).glob("*.wad"))))
    (root / "tests/doom/dsda_values.tsv").write_text(HEADER + "\n".join(rows) + "\n")


if __name__ == "__main__":
    main()
