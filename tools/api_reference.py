#!/usr/bin/env python3
"""Makes docs/api.md from the annotations for the Lua language server. With --check, it only compares."""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
ANNOTATIONS = SOURCE / "maps/scripts/annotations/lintel.lua"
REFERENCE = SOURCE / "docs/api.md"
HEAD = """# The game API

Everything that a [script](scripting.md) can call. A `?` marks what may be left out, or be nil.
`tools/api_reference.py` makes this page from [the annotations](../maps/scripts/annotations/lintel.lua).
"""


def split_type(text: str) -> tuple[str, str]:
    """A type ends at the first space that is outside brackets, and not before a function's result."""
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter in "({<") - (letter in ")}>")
        if letter == " " and depth == 0 and text[at - 1] != ":":
            return text[:at], text[at + 1:]
    return text, ""


def tagged(block: list[str], tag: str) -> list[str]:
    return [line.removeprefix(f"@{tag} ") for line in block if line.startswith(f"@{tag} ")]


def named(block: list[str], tag: str) -> list[tuple[str, str, str]]:
    return [(name, *split_type(rest)) for name, _, rest in (line.partition(" ") for line in tagged(block, tag))]


def prose(block: list[str]) -> list[str]:
    lines = [line for line in block if not line.startswith("@")]
    return ["\n".join(lines)] if lines else []


def describe_class(block: list[str]) -> list[str]:
    name, _, base = tagged(block, "class")[0].partition(": ")
    rows = [f"| `{field}` | `{kind}` | {text} |".replace(kind, kind.replace("|", r"\|"), 1)
            for field, kind, text in named(block, "field") if not field.startswith("[")]
    heading = f"### `{name}`" + (f", with all of `{base}`" if base else "")
    return [heading, *prose(block), *(["\n".join(["| Field | Type | |", "|---|---|---|", *rows])] if rows else [])]


def describe_function(name: str, block: list[str]) -> list[str]:
    parameters = named(block, "param")
    results = ", ".join(tagged(block, "return"))
    signature = ", ".join(f"{parameter}: {kind}" for parameter, kind, _ in parameters)
    notes = [f"`{parameter.rstrip('?')}`: {text}" for parameter, _, text in parameters if text]
    lines = [f"- **`{name}`**`({signature})`" + (f" → `{results}`" if results else "")]
    text = "\n".join(prose(block) + notes)
    return [" \\\n  ".join(lines + ([text.replace("\n", "\n  ")] if text else []))]


def reference_of(annotations: str) -> str:
    parts = [HEAD.strip()]
    for paragraph in annotations.strip().split("\n\n")[1:]:
        lines = paragraph.split("\n")
        block = [line[3:] for line in lines if line.startswith("---")]
        if lines[0].startswith("--# "):
            parts += ["## " + lines[0][4:], *prose([line[3:] for line in lines[1:]])]
        elif tagged(block, "class"):
            parts += describe_class(block)
        elif function := re.match(r"function ([\w.:]+)\(", lines[-1]):
            parts += describe_function(function[1], block)
    return "\n\n".join(parts) + "\n"


def main() -> int:
    reference = reference_of(ANNOTATIONS.read_text(encoding="utf-8"))
    if "--check" not in sys.argv:
        REFERENCE.write_text(reference, encoding="utf-8")
    elif REFERENCE.read_text(encoding="utf-8") != reference:
        print("docs/api.md is out of date; run tools/api_reference.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
