"""What a stranger gets: an installation that has moved, the Debian package, and the library by both routes."""

import os
import re
import shutil
import unittest

from common import BUILD, CXX, CXX_FLAGS, HALL, IS_SANITIZED, LINTEL, SOURCE, Case, WindowCase, png_size


def check_user_project(case: Case, hall, *settings: str, build: str = "user") -> None:
    case.call("cmake", "-S", SOURCE / "tests/install", "-B", build, "-G", "Ninja", *settings)
    case.call("cmake", "--build", build, "--parallel", len(os.sched_getaffinity(0)), timeout=1200)
    case.assertEqual(case.call(f"{build}/user", hall).stdout, "The floor is 41 below the eye.\n")
    case.assertIn("No such file", case.call(f"{build}/user", "absent.sectors", status=1).stderr)


class InstallTest(Case):
    def test_find_package_gives_a_working_engine(self):
        self.call("cmake", "--install", BUILD, "--prefix", "first")
        home = (self.folder / "first").rename(self.folder / "second")
        hall = home / "share/lintel/maps/endless-hall.sectors"
        check_user_project(self, hall, f"-DCMAKE_PREFIX_PATH={home}", f"-DCMAKE_CXX_FLAGS={CXX_FLAGS}",
                           f"-DCMAKE_CXX_COMPILER={CXX}")
        self.call(home / "bin/lintel", "check", hall)
        self.assertIn(str(hall.parent), self.call(home / "bin/lintel", "--help").stdout)
        for header in (home / "include/lintel").iterdir():
            self.call("c++", "-std=c++20", "-fsyntax-only", "-I", home / "include", "--include", header, "-xc++", "/dev/null")

    def test_the_shared_library_exports_its_api_alone(self):
        library = BUILD / "lib/liblintel.so"
        exported = self.call("nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols", library).stdout
        names = {re.match(r"[^(\[]*", line)[0] for line in exported.splitlines()}
        api = "to_string Level::load Level::start Renderer::Renderer Renderer::~Renderer Renderer::operator= Renderer::draw"
        api += " Level::parse Level::move Level::cast Renderer::refusal"
        api += "".join(f" Simulation::{name}" for name in "Simulation ~Simulation operator= step camera access save load".split())
        self.assertEqual(names, {f"lintel::{name}" for name in api.split()})

    @unittest.skipIf(IS_SANITIZED, "it makes a build of its own")
    def test_fetch_content_gives_a_static_engine_without_sdl_that_can_be_installed(self):
        origin = self.folder / "origin"
        for name in ("engine", "maps/scripts"):
            shutil.copytree(SOURCE / name, origin / name)
        for name in ("CMakeLists.txt", "LICENSE", "NOTICES.md"):
            shutil.copy(SOURCE / name, origin)
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgSign=false"]
        for command in ("init --initial-branch main", "add .", "commit --message Lintel"):
            self.call(*git, *command.split())
        # Unoptimised, in few units, and with one instruction set where there would be five.
        quickly = ("-DCMAKE_CXX_FLAGS=-DHWY_COMPILE_ONLY_SCALAR", "-DLINTEL_UNIT_BYTES=1000000")
        check_user_project(self, HALL, f"-DLINTEL_URL={origin.as_uri()}", "-DLINTEL_SHARED=OFF",
                           "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON", *quickly)
        self.assertNotIn("liblintel", self.call("ldd", "user/user").stdout)

        self.call("cmake", "--install", "user", "--prefix", "home")
        check_user_project(self, HALL, f"-DCMAKE_PREFIX_PATH={self.folder / 'home'}", build="second")


@unittest.skipIf(IS_SANITIZED or not shutil.which("dpkg-deb"), "only a plain build on Debian is packaged")
class PackageTest(WindowCase):
    def test_the_package_plays_the_gallery_with_no_build_folder(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        [package] = self.folder.glob("lintel_*.deb")
        self.call("dpkg-deb", "--extract", package, "root")
        home = self.folder / "root/usr"

        depends = self.call("dpkg-deb", "--field", package, "Depends").stdout
        for needed in ("libsdl2", "libassimp", "libhwy", "libsndfile", "libstdc++", "fonts-dejavu-core"):
            self.assertIn(needed, depends)
        self.call("desktop-file-validate", *(home / f"share/applications/{name}.desktop" for name in ("lintel", "lintel-edit")))
        for path in home.rglob("*"):
            self.assertTrue(path.resolve().is_relative_to(home), path)
        documents = home / "share/doc/lintel"
        self.assertIn("The Lintel authors", (documents / "LICENSE").read_text())
        credited = re.findall(r"^\| \w", (documents / "NOTICES.md").read_text(encoding="utf-8"), re.M)[1:]
        self.assertEqual(len(list((documents / "notices").iterdir())), len(credited))
        for name in ("lintel", "lintel-edit"):
            self.assertRegex(self.call(home / "bin" / name, "--version").stdout, rf"^{name} \d+\.\d+\.\d+$")
            self.assertIn(str(home), re.search("liblintel.*", self.call("ldd", home / "bin" / name).stdout)[0])
            self.assertNotIn(bytes(BUILD), (home / "bin" / name).read_bytes())

        self.open_window("Lintel", home / "bin/lintel", "play", "--size", "320x200")
        self.call("xdotool", "key", "Return", "sleep", 1)  # New game
        played = self.screenshot()
        self.quit_game()
        self.assertEqual(png_size(self.folder / "shot.png"), (320, 200))
        self.assertGreater(len(played), 20_000, "the picture is all but blank")


if __name__ == "__main__":
    unittest.main()
