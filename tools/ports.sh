#!/usr/bin/env bash
# Installs what is missing, and builds and tests Lintel for other systems.
#
#   tools/ports.sh [web] [windows] [arm]
#
# With none named, it does all three. `lintel export` finds the runtimes for the first two. Debian has
# no builds of Lintel's libraries for those, so they are built from Debian's sources.
set -euo pipefail
cd "$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")"
source tools/packages.sh
source tools/ports/fetch.sh

build() {
    [[ -f build/$1/build.ninja ]] || cmake --preset "$1"
    cmake --build "build/$1" --parallel "$(nproc)" "${@:2}"
}

# install_runtime PORT COMPILER'S_LICENCE...
install_runtime() {
    local runtime=$PWD/build/release/lib/lintel/runtimes/$1 package
    rm -rf "$runtime"
    cmake --install "build/$1" --component runtime --prefix "$runtime"
    for package in "${port_sources[@]}"; do
        install -Dm644 "$ports/sources/$package/debian/copyright" "$runtime/licences/$package.txt"
    done
    cat "${@:2}" >"$runtime/licences/compiler.txt"
}

port_web() {
    fetch_sources
    fetch_emscripten
    build web
    install_runtime web "$EMSCRIPTEN_ROOT"/{LICENSE,system/lib/libc/musl/COPYRIGHT,system/lib/libcxx/LICENSE.TXT}
}

# The folder build/lintel-windows is an installation, to be copied to a Windows machine.
port_windows() {
    fetch_sources
    build windows
    install_runtime windows /usr/share/doc/{mingw-w64-common,gcc-mingw-w64-base}/copyright
    rm -rf build/lintel-windows
    install -D -t build/lintel-windows/bin build/windows/bin/lintel{,-edit}.exe
    (cd build/release && cp -rL --parents share lib/lintel ../lintel-windows)
    tools/ports/wine.sh cmd /c exit # Wine makes its folder now, before two tests try to at once.
}

port_arm() {
    fetch_arm_libraries
    build arm
}

(($# > 0)) || set -- web windows arm
packages=("${build_packages[@]}" "${test_packages[@]}")
for port in "$@"; do
    case $port in
    web) packages+=("${port_packages[@]}") ;;
    windows) packages+=("${port_packages[@]}" "${windows_packages[@]}") ;;
    arm) packages+=("${arm_packages[@]}") ;;
    *)
        echo "unknown port '$port'; the ports are web, windows and arm" >&2
        exit 2
        ;;
    esac
done
install_missing "${packages[@]}"

build release --target lintel_command
for port in "$@"; do
    "port_$port"
    ctest --test-dir "build/$port" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 7200
done
