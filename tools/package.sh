#!/usr/bin/env bash
# Installs what is missing, builds, and writes build/release/lintel_VERSION_ARCH.deb.
set -euo pipefail
cd "$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")"
source tools/packages.sh

install_missing "${build_packages[@]}" "${deb_packages[@]}"
cmake --preset release
cmake --build --preset release --parallel "$(nproc)" --target lintel_command lintel_editor
cpack --config build/release/CPackConfig.cmake
