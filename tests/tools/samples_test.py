"""A key that a reader gains needs a sample, so that later releases are held to it."""

import re
import tomllib
import unittest

from common import SOURCE

# Each kind of sample, and the sources that read it.
READERS = {
    "*.sectors": ["engine/map/parse_map.cpp", "engine/map/schema/*"],
    "*.edits": ["engine/map/mesh_edits.cpp"],
    "*.replay": ["engine/campaign/replay.cpp"],
    "settings.toml": ["engine/platform/settings.cpp"],
    "export.toml": ["engine/export/manifest.cpp"],
    "editor.toml": ["editor/storage/preferences.cpp"],
    "recent.toml": ["editor/storage/recent.cpp"],
    "origin.toml": ["editor/storage/recovery.cpp"],
}
KEY = re.compile(r'(?:\.optional\(|\.required\(|Axis\{|Button\{|key<[^>]+>\(\s*)"(\w+)"')


def sources_of(samples: str) -> set:
    return {path for pattern in READERS[samples] for path in SOURCE.glob(pattern)}


def keys_in(value) -> set[str]:
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


class SamplesTest(unittest.TestCase):
    def test_every_key_that_is_read_is_in_a_sample(self):
        for samples in READERS:
            with self.subTest(samples):
                read = {key for path in sources_of(samples) for key in KEY.findall(path.read_text())}
                shown = keys_in([tomllib.loads(path.read_text()) for path in SOURCE.glob(f"tests/format-*/**/{samples}")])
                self.assertTrue(read)
                self.assertEqual(read - shown, set())

    def test_every_reader_has_samples(self):
        sources = [path for folder in ("engine", "editor", "tools") for path in (SOURCE / folder).rglob("*.cpp")]
        readers = {path for path in sources if "::read_document(" in path.read_text()}
        known = set().union(*map(sources_of, READERS))
        self.assertEqual(readers - known, {SOURCE / "engine/core/toml_reader.cpp"})


if __name__ == "__main__":
    unittest.main()
