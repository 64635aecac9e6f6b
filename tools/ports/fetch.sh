# shellcheck shell=bash
# Sourced by tools/ports.sh: fetches what the ports are built from into build/ports.

ports=$PWD/build/ports
emscripten_version=4.0.9
export EMSCRIPTEN_ROOT=$ports/emscripten/lib/emscripten-$emscripten_version

# own_apt KIND ARGUMENT... is apt-get for Debian 12's `deb-src`, or for its `deb` on ARM. It has lists
# of its own, so it needs no sudo and changes nothing outside the build folder.
own_apt() {
    local home=$ports/apt-$1
    mkdir -p "$home/lists/partial" "$home/archives/partial"
    touch "$home/status"
    echo "$1 http://deb.debian.org/debian bookworm main" >"$home/sources.list"
    apt-get -qq -o "Dir::Etc::SourceList=$home/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$home/lists" -o "Dir::State::status=$home/status" -o "Dir::Cache=$home" \
        -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

fetch_sources() {
    local package missing=()
    for package in "${port_sources[@]}"; do
        [[ -d $ports/sources/$package ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    own_apt deb-src update
    mkdir -p "$ports/sources"
    cd "$ports/apt-deb-src/archives"

    # apt checks each file against Debian's signed list. Some mirrors lack the authors' own signatures.
    own_apt deb-src source --print-uris "${missing[@]}" | grep "^'" | while read -r address name _ hash; do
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

fetch_arm_libraries() {
    [[ ! -d $ports/arm ]] || return 0
    local root=$ports/arm-unpacking file
    own_apt deb update
    own_apt deb install --yes --download-only --no-install-recommends "${library_packages[@]}" libfluidsynth3
    rm -rf "$root"
    for file in "$ports"/apt-deb/archives/*.deb; do
        dpkg-deb --extract "$file" "$root"
    done
    find "$root" -type l -lname '/*' | while read -r file; do
        ln -sfnr "$root$(readlink "$file")" "$file"
    done
    mv "$root" "$ports/arm"
}

# from_conda FOLDER PACKAGE
from_conda() {
    [[ ! -d $ports/$1 ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "The browser's runtime needs $2, from conda-forge. Install micromamba, which fetches it." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$ports/$1" --channel conda-forge "$2"
}

# The Binaryen that comes with this Emscripten cannot read what it builds.
fetch_emscripten() {
    from_conda emscripten "emscripten=$emscripten_version"
    from_conda binaryen binaryen=121
}
