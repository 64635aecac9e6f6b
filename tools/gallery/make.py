#!/usr/bin/env python3
"""Build maps/gallery.sectors from hall.sectors and the exhibits in maps/.

Each exhibit is copied in with its ids and coordinates shifted. A portal joins the first wall of
its porch (sector 99) to the first wall of its doorway in the hall (sectors 101 onward). If it
has a sector 98, the doorway leads in by the first wall of that, and the porch only leads out.
The hall's sun serves for all, so the exhibits' own are left out.

With --check, write nothing and fail if the gallery is out of date.
"""

import json
import math
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
MAPS = HERE.parents[1] / "maps"
EXHIBITS = [
    "three-corners",
    "five-turns",
    "endless-stairs",
    "black-pillar",
    "endless-hall",
    "three-rooms",
    "long-tunnel",
    "shrinking-tunnel",
    "rooms-over-rooms",
    "doors",
    "shadows",
    "surfaces",
    "water",
    "house",
    "endless-pit",
    "endless-tower",
]
ENTRANCE = 98
PORCH = 99
FIRST_DOORWAY = 101
IDS_APART = 1000
UNITS_APART = 2048
MATERIAL_KEYS = {"material", "upper", "middle", "lower", "trim", "grate"}
OBJECT_KINDS = ("sector", "slab", "side", "portal", "shaped_portal", "door", "thing", "light", "marker")


def load(path: Path) -> dict:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def moved(exhibit: dict, number: int) -> dict:
    """The exhibit with ids, places and material names that no other has."""
    ids = number * IDS_APART
    names = {name: f"{name}_{number}" for name in exhibit.get("materials", {})}

    def place(point: list) -> list:
        return [point[0] + number * UNITS_APART, *point[1:]]

    def convert(key: str, value):
        if isinstance(value, dict):
            return {inner: convert(inner, item) for inner, item in value.items()}
        if key in ("origin", "pivot", "at"):
            return place(value)
        if isinstance(value, list):
            return [convert(key, item) for item in value]
        if key in ("id", "sector", "group", "outline", "holes", "walls", "wall", "floor", "ceiling", "trigger"):
            return value + ids
        return names.get(value, value) if key in MATERIAL_KEYS else value

    for sector in exhibit["sector"]:
        sector.setdefault("origin", [0, 0])
    result = {kind: convert(kind, exhibit.get(kind, [])) for kind in OBJECT_KINDS}
    result["light"] = [light for light in result["light"] if light.get("kind") != "sun"]
    result["vertices"] = {int(key) + ids: place(at) for key, at in exhibit["vertices"].items()}
    result["materials"] = {names[name]: value for name, value in exhibit.get("materials", {}).items()}
    return result


def first_wall(gallery: dict, sector_id: int) -> dict | None:
    sector = next((sector for sector in gallery["sector"] if sector["id"] == sector_id), None)
    return sector and {"sector": sector_id, "wall": sector["outline"][:2]}


def line_up(gallery: dict, sector_id: int, is_porch: bool) -> None:
    """Starts a porch's or a doorway's textures at its portal, so that they run on through it."""
    sector = next(sector for sector in gallery["sector"] if sector["id"] == sector_id)
    places = {int(key): at for key, at in gallery["vertices"].items()}
    first, second, third = (places[vertex] for vertex in sector["outline"][:3])
    start, end = (first, second) if is_porch else (second, first)
    sector |= {"origin": start, "north": round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))}
    gallery["side"].append({"sector": sector_id, "wall": sector["outline"][1:3], "offset": [-round(math.dist(second, third)), 0]})


def assemble() -> dict:
    gallery = load(HERE / "hall.sectors")
    gallery |= {kind: [] for kind in OBJECT_KINDS if kind not in gallery}
    for number, name in enumerate(EXHIBITS, start=1):
        for kind, items in moved(load(MAPS / f"{name}.sectors"), number).items():
            gallery[kind] = gallery[kind] | items if isinstance(items, dict) else gallery[kind] + items
        doorway = first_wall(gallery, FIRST_DOORWAY + number - 1)
        porch = first_wall(gallery, number * IDS_APART + PORCH)
        if entrance := first_wall(gallery, number * IDS_APART + ENTRANCE):
            gallery["portal"].append({"a": doorway, "b": entrance, "one_way": True})
        gallery["portal"].append({"a": porch, "b": doorway, "one_way": entrance is not None})
        line_up(gallery, FIRST_DOORWAY + number - 1, False)
        line_up(gallery, number * IDS_APART + PORCH, True)
    return gallery


def assignments(table: dict) -> list[str]:
    def toml(value) -> str:
        return f"{{ {', '.join(assignments(value))} }}" if isinstance(value, dict) else json.dumps(value)

    return [f"{key} = {toml(value)}" for key, value in table.items()]


def format_map(document: dict) -> str:
    lines = ["# Made by tools/gallery/make.py. Edit the exhibits or the hall, and run it again."]
    for key, value in document.items():
        if isinstance(value, dict):
            lines += ["", f"[{key}]", *assignments(value)]
        elif isinstance(value, list):
            for table in value:
                lines += ["", f"[[{key}]]", *assignments(table)]
        else:
            lines += assignments({key: value})
    return "\n".join(lines) + "\n"


def main() -> None:
    path = MAPS / "gallery.sectors"
    text = format_map(assemble())
    if "--check" not in sys.argv[1:]:
        path.write_text(text, encoding="utf-8")
    elif path.read_text(encoding="utf-8") != text:
        sys.exit(f"{path} is out of date; run {Path(__file__).resolve()}")


if __name__ == "__main__":
    main()
