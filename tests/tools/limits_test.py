"""Past a limit comes a refusal that names it, in 2 GB of memory. A kill during a save loses nothing."""

import os
import resource
import signal
import struct
import subprocess
import unittest
import wave
import zlib

from common import HALL, IS_SANITIZED, LINTEL, Case

GIB = 1 << 30

ROOM = """format = 1
start.at = [8, 8]
vertices = { 1 = [0, 0], 2 = [64, 0], 3 = [0, 64] }
[[sector]]
id = 1
outline = [1, 2, 3]
floor = { z = 0, material = "#102030" }
ceiling = { z = 128, material = "#8090a0" }
material = "#a0a0a0"
"""
TRIANGLE = "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n"


def black_png(width: int, height: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = zlib.compress(bytes(((width + 7) // 8 + 1) * height))
    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def room_showing(*materials: str) -> str:
    names = "".join(f"m{i} = {material}\n" for i, material in enumerate(materials))
    decals = "".join(f'[[decal]]\nat = [9, 9]\non = "floor"\nmaterial = "m{i}"\n' for i in range(len(materials)))
    return f"{ROOM}[materials]\n{names}{decals}"


def wad_of(*lumps: tuple[str, bytes]) -> bytes:
    body = directory = b""
    for name, data in lumps:
        directory += struct.pack("<II8s", 12 + len(body), len(data), name.encode())
        body += data
    return b"IWAD" + struct.pack("<II", len(lumps), 12 + len(body)) + body + directory


def text_wad(text: str, *lumps: tuple[str, bytes]) -> bytes:
    return wad_of(("MAP01", b""), ("TEXTMAP", text.encode()), ("ENDMAP", b""), *lumps)


def doom_room(*textures: str) -> str:
    """With a wall for each texture, round a parabola."""
    return "sector { heightceiling = 64; }" + "".join(
        f'vertex {{ x = {-64 * i}; y = {8 * i * i}; }} sidedef {{ sector = 0; texturemiddle = "{texture}"; }}'
        f"linedef {{ v1 = {i}; v2 = {(i + 1) % len(textures)}; sidefront = {i}; }}" for i, texture in enumerate(textures))


def empty_patch(side: int) -> bytes:
    return struct.pack("<4H", side, side, 0, 0) + struct.pack("<I", 8 + 4 * side) * side + b"\xff"


class LimitsTest(Case):
    def put(self, name: str, content: str | bytes, size: int | None = None) -> str:
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        if size is not None:
            os.truncate(self.folder / name, size)
        return name

    def refuses(self, cause: str, *arguments, status: int = 1) -> str:
        cap = [] if IS_SANITIZED else ["prlimit", "--as=2000000000"]  # AddressSanitizer reserves terabytes.
        errors = self.call(*cap, LINTEL, *arguments, status=status).stderr
        self.assertIn(cause, errors[-2000:])
        return errors

    def refuses_map(self, cause: str, content: str | bytes) -> str:
        return self.refuses(cause, "check", self.put("a.wad" if isinstance(content, bytes) else "a.sectors", content))

    def test_files_that_are_too_large(self):
        self.refuses("64 MiB", "check", self.put("a.sectors", "", 4 * GIB))
        self.refuses("64 MiB", "replay", HALL, self.put("a.replay", "", 4 * GIB))
        self.refuses("not a WAD", "check", self.put("a.wad", "", 4 * GIB))
        self.refuses_map("256 MiB", room_showing(f'"{self.put("a.png", "", 4 * GIB)}"'))
        self.refuses_map("1024 MiB", ROOM + f'[[thing]]\nat = [9, 9]\nmesh = "{self.put("a.obj", "", 4 * GIB)}"')
        self.put("a.obj", TRIANGLE)
        self.put("a.obj.edits", "", 4 * GIB)
        self.refuses("64 MiB", "check", "a.sectors")

    def test_text_that_is_too_dense_or_too_deep(self):
        self.refuses_map("16000000 keys and values", "format = 1\n" + "a.a.a.a.a.a.a.a=1\n" * 1_000_001)
        self.refuses_map("depth of 256", "format = 1\nx = " + "[{a=" * 100_000)

    def test_a_flood_of_faults_is_cut_short_and_an_error_still_shows(self):
        errors = self.refuses_map("10000 messages", "format = 1\nthing = [" + "{}," * 30_000 + "]")
        self.assertLess(errors.count("\n"), 10_005)
        warnings = "".join(f"k{i} = 1\n" for i in range(11_000))
        self.refuses_map("outside every sector", ROOM.replace("[8, 8]", "[-8, 8]") + warnings)

    def test_pictures_and_frames_that_are_too_large(self):
        self.refuses_map("8192 a side", room_showing(f'"{self.put("a.png", black_png(8193, 1))}"'))
        self.refuses_map("six squares", room_showing('{ base = "#000000", cube = [' + '"#000000",' * 7 + "] }"))
        self.refuses("16384", "render", HALL, "--json", "--size", "16385x1", status=2)

    def test_wads_with_too_many_parts(self):
        self.refuses("limit is 1000000", "check", self.put("a.wad", b"IWAD" + struct.pack("<II", 1_000_001, 12), 1 << 24))
        self.refuses_map("VERTEXES has 1000001", wad_of(("MAP01", b""), ("THINGS", b""), ("VERTEXES", bytes(4_000_004))))
        self.refuses_map("1024 keys", text_wad("sector {" + "a = 1;" * 1025 + "}"))
        self.refuses_map("65536 bytes", text_wad(f'a = "{"a" * 65537}";'))

    def test_a_pipe_that_a_map_names_is_not_waited_for(self):
        os.mkfifo(self.folder / "pipe.sectors")
        self.put("a.obj", TRIANGLE)
        self.put("b.obj", "mtllib pipe.sectors\n" + TRIANGLE)
        thing = '[[thing]]\nat = [9, 9]\nmesh = "m"\n[models]\n'
        self.refuses_map("not an ordinary file", ROOM + thing + 'm = { file = "a.obj", edits = "pipe.sectors" }')
        self.refuses_map("not an ordinary file", ROOM + thing + 'm = "b.obj"')
        self.put("a.sectors", ROOM + '[[thing]]\nat = [9, 9]\nkind = "key"\nkey = "red"\nfires = "out"\n'
                 '[[trigger]]\nname = "out"\naction = "exit"\ntarget = "pipe"')
        self.put("a.replay", "format = 1\n[[step]]\nticks = 5")
        self.refuses("not an ordinary file", "replay", "a.sectors", "a.replay")

    @unittest.skipIf(IS_SANITIZED, "it fills a gigabyte")
    def test_small_files_that_stand_for_too_much(self):
        self.refuses_map("268435456 texels", room_showing(*[f'"{self.put("a.png", black_png(8192, 8192))}"'] * 500))
        with wave.open(str(self.folder / "a.wav"), "wb") as sound:
            sound.setparams((1, 1, 48000, 0, "NONE", ""))
            sound.writeframes(bytes(1 << 24))
        self.refuses_map("134217728 samples", ROOM + "[sounds]\n" + "".join(f's{i} = "a.wav"\n' for i in range(500)))
        self.refuses_map("1000000 thing blocks", text_wad("thing{}" * 1_000_001))

        names = [f"T{i}" for i in range(40)]
        whole = [(name, empty_patch(8192)) for name in names]
        self.refuses_map("268435456 texels", text_wad(doom_room(*names), ("TX_START", b""), *whole))
        composite = struct.pack("<II8sIHHIH", 1, 8, b"A", 0, 8, 8, 0, 60_000) + bytes(600_000)
        self.refuses_map("536870912 pixels", text_wad(doom_room(*"AAA"), ("PNAMES", struct.pack("<I8s", 1, b"P")),
                                                      ("P", empty_patch(1024)), ("TEXTURE1", composite)))

    def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file(self):
        def be_killed_after_100_bytes():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.put("a.sectors", ROOM)
        done = subprocess.run([LINTEL, "import", HALL, "-o", "a.sectors"], cwd=self.folder, env=self.env,
                              preexec_fn=be_killed_after_100_bytes)
        self.assertEqual(done.returncode, -signal.SIGXFSZ)
        self.assertEqual((self.folder / "a.sectors").read_text(), ROOM)


if __name__ == "__main__":
    unittest.main()
