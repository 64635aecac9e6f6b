#!/usr/bin/env bash
# Installs what is missing, and builds and tests the runtimes that `lintel export` needs for other systems.
#
#   tools/ports.sh [web] [windows]
#
# With none named, it does both. Debian has no builds of Lintel's libraries for them, so it fetches
# Debian's sources of those. For the browser it takes Emscripten from conda-forge, with micromamba.
set -euo pipefail
cd "$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")"
source tools/packages.sh

ports=$PWD/build/ports
emscripten_version=4.0.9
export EMSCRIPTEN_ROOT=$ports/emscripten/lib/emscripten-$emscripten_version

# apt has lists of its own here, so this needs no sudo and changes nothing outside the build folder.
fetch_sources() {
    local package missing=()
    for package in "${port_sources[@]}"; do
        [[ -d $ports/sources/$package ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    mkdir -p "$ports/apt/lists/partial" "$ports/apt/archives" "$ports/sources"
    echo "deb-src http://deb.debian.org/debian bookworm main" >"$ports/apt/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$ports/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$ports/apt/lists" -o "Dir::Cache=$ports/apt" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    cd "$ports/apt/archives"

    # apt checks each file against Debian's signed list. Some mirrors lack the authors' own signatures.
    "${apt[@]}" source --print-uris "${missing[@]}" | grep "^'" | while read -r address name _ hash; do
        [[ $name == *.asc ]] || /usr/lib/apt/apt-helper -qq -o "APT::Sandbox::User=$(id -un)" \
            download-file "${address//\'/}" "$name" "$hash"
    done
    for package in "${missing[@]}"; do
        rm -rf unpacked
        dpkg-source --no-check --no-copy -x "$package"_*.dsc unpacked >/dev/null
        mv unpacked "$ports/sources/$package"
    done
    cd - >/dev/null
}

fetch_emscripten() {
    [[ ! -d $EMSCRIPTEN_ROOT ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "The browser's runtime needs Emscripten $emscripten_version. Install micromamba, which fetches it." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$ports/emscripten" --channel conda-forge "emscripten=$emscripten_version"
}

build_runtime() {
    local runtime=$PWD/build/release/lib/lintel/runtimes/$1 package
    cmake --preset "$1"
    cmake --build "build/$1" --parallel "$(nproc)"
    rm -rf "$runtime"
    cmake --install "build/$1" --component runtime --prefix "$runtime"
    for package in "${port_sources[@]}"; do
        install -Dm644 "$ports/sources/$package/debian/copyright" "$runtime/licences/$package.txt"
    done
    if [[ $1 == web ]]; then
        install -Dm644 "$EMSCRIPTEN_ROOT/LICENSE" "$runtime/licences/emscripten.txt"
    else
        install -Dm644 /usr/share/doc/mingw-w64-common/copyright "$runtime/licences/mingw-w64.txt"
    fi
}

(($# > 0)) || set -- web windows
packages=("${build_packages[@]}" "${test_packages[@]}" "${port_packages[@]}")
for port in "$@"; do
    case $port in
    web) ;;
    windows) packages+=("${windows_packages[@]}") ;;
    *)
        echo "unknown port '$port'; the ports are web and windows" >&2
        exit 2
        ;;
    esac
done
install_missing "${packages[@]}"
fetch_sources

[[ -f build/release/build.ninja ]] || cmake --preset release
cmake --build --preset release --target lintel_command
for port in "$@"; do
    [[ $port != web ]] || fetch_emscripten
    build_runtime "$port"
    PYTHONPATH=tests/tools python3 -B "tests/ports/${port}_test.py"
done
