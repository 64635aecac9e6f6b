# shellcheck shell=bash
# Sourced by the other scripts: what Lintel needs from Debian 12 or 13, and how to get it.

library_packages=(libfast-float-dev libsdl2-dev libfmt-dev libhwy-dev libstb-dev
    libtomlplusplus-dev libxxhash-dev libcli11-dev zlib1g-dev libassimp-dev
    nlohmann-json3-dev libdraco-dev libjpeg-dev libexif-dev libwebp-dev libzip-dev
    libfreetype-dev liblua5.4-dev libsndfile1-dev libimgui-dev doctest-dev)
build_packages=(g++ cmake ninja-build ccache pkgconf python3 fonts-dejavu-core "${library_packages[@]}")
deb_packages=(dpkg-dev file)
test_packages=("${deb_packages[@]}" freedoom freedm xvfb xdotool chromium git desktop-file-utils
    libfluidsynth3 timgm6mb-soundfont)
lint_packages=(clang-format-19 clang-tidy-22 libc++-19-dev flake8 mypy lua-check eslint)
clang_packages=(clang-19 libclang-rt-19-dev)
fuzz_packages=("${clang_packages[@]}" llvm-19)
port_packages=(libutfcpp-dev)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)
arm_packages=(g++-aarch64-linux-gnu qemu-user)

# The source packages that tools/ports.sh builds for other systems.
port_sources=(assimp draco flac fmtlib freetype highway imgui libexif libjpeg-turbo libogg libsdl2 libsndfile
    libvorbis libwebp libzip lua5.4 mpg123 opus xxhash zlib)

# Installs those of its arguments that are missing, and uses sudo only then.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. Carrying on, in the hope that these are installed: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}
