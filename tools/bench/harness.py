"""Running `lintel`, and printing tables.

Shared machines slow down for seconds at a time. So whatever is compared takes turns, round after
round, and a figure is the mean over the directions of the fastest frame seen in each.
"""

import json
import os
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).resolve().parents[2]

Call = Sequence[str | Path | int]


def frame_ms(turns: Iterable[list[float]]) -> float:
    return mean(min(repeats) for repeats in zip(*turns))


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"## {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|")
    print(flush=True)


@dataclass
class Harness:
    programs: Path
    folder: Path  # For generated maps, and their bakes.
    rounds: int
    maps: Path

    def output(self, program: str, *words) -> str:
        command = [self.programs / program, *map(str, words)]
        env = os.environ | {"XDG_CACHE_HOME": str(self.folder)}
        done = subprocess.run(command, capture_output=True, text=True, env=env)
        if done.returncode != 0:
            raise SystemExit(f"{command} failed:\n{done.stderr}")
        return done.stdout

    def run(self, *words) -> dict:
        """On two threads, unless the words say otherwise."""
        return json.loads(self.output("lintel", words[0], "--threads", 2, "--json", *words[1:]))

    def take_turns(self, *calls: Call) -> list[list[dict]]:
        """For each call of `lintel bench`, its result in each round."""
        return list(map(list, zip(*([self.run("bench", *call) for call in calls] for _ in range(self.rounds)))))

    def compare(self, *calls: Call) -> list[float]:
        return [frame_ms(run["direction_ms"] for run in runs) for runs in self.take_turns(*calls)]

    def write_map(self, text: str) -> Path:
        path = self.folder / f"{hash(text):x}.sectors"
        path.write_text(text, encoding="utf-8")
        return path
