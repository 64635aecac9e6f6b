"""Follows docs/making-a-game.md."""

import re

from common import SOURCE


def build_tutorial(case):
    """Gives the map's path."""
    case.lintel("new", "rats")
    manual = (SOURCE / "docs/making-a-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"```\w+\n(?:--|#) (game\.\w+)\n(.*?)```", manual, re.S):
        with (case.folder / "rats" / name).open("a", encoding="utf-8") as file:
            file.write("\n" + text)
    return case.folder / "rats/game.sectors"
