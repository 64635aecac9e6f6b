"""The build for 64-bit ARM, under qemu."""

import json
import unittest

from common import HALL, SOURCE, Case
from same_results import SameResults


class QemuTest(SameResults, Case):
    def port(self, *arguments):
        return self.call("env", f"XDG_CACHE_HOME={SOURCE}/build/arm/cache", "qemu-aarch64", "-cpu", "cortex-a72",
                         "-L", SOURCE / "build/ports/arm", SOURCE / "build/arm/bin/lintel", *arguments, timeout=3000)

    def test_it_draws_with_neon(self):
        frame = self.port("render", HALL, "--size", "160x90", "--json", "--simd", "neon")
        self.assertEqual(json.loads(frame.stdout)["hash"], self.hash_of(HALL))


if __name__ == "__main__":
    unittest.main()
