#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test.
#
#   tools/test.sh [STAGE...]
#
# Stages: release (the default), sanitize (Clang, with ASan and UBSan), threads (Clang, with
# ThreadSanitizer), lint (clang-format, clang-tidy, flake8, mypy, luacheck and eslint).
set -euo pipefail
cd "$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")"
source tools/packages.sh

# Kernels are slow to build, so all but the release build have only this machine's best and the baseline.
lesser_targets="HWY_SSSE3;HWY_SSE4;$(grep -qw avx512bw /proc/cpuinfo && echo HWY_AVX2 || echo HWY_AVX3)"

build_and_test() {
    local left_out=$lesser_targets
    [[ $1 != release ]] || left_out=
    cmake --preset "$1" -DLINTEL_WERROR=ON -DLINTEL_LEFT_OUT_TARGETS="$left_out"
    cmake --build --preset "$1" --parallel "$(nproc)"
    ctest --preset "$1" --parallel "$(nproc)" --no-tests=error
}

lint() {
    cmake --preset lint -DLINTEL_WERROR=ON -DLINTEL_LEFT_OUT_TARGETS="$lesser_targets"
    flake8
    mypy --strict --cache-dir build/lint/mypy tools/*.py
    MYPYPATH=tools/bench:tests/tools mypy --strict --allow-untyped-calls --follow-imports=silent --cache-dir build/lint/mypy \
        tools/bench/{actors,web}.py
    luacheck --quiet maps tests tools
    NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix engine/render/debug/page tools/ports tests/ports
    find engine editor tools tests -name '*.[ch]pp' -print0 | xargs -0 clang-format-19 --dry-run --Werror
    nice -n 19 run-clang-tidy-22 -p build/lint -config-file .clang-tidy -j "$(nproc)" -quiet 2>&1 |
        grep -v -e '^$' -e 'warnings generated' -e '^\[.*clang-tidy'
}

packages=("${build_packages[@]}")
builds=()
wants_lint=false
for stage in "${@:-release}"; do
    case $stage in
    release | sanitize | threads)
        packages+=("${test_packages[@]}")
        [[ $stage == release ]] || packages+=("${clang_packages[@]}")
        builds+=("$stage")
        ;;
    lint)
        packages+=("${lint_packages[@]}" "${clang_packages[@]}")
        wants_lint=true
        ;;
    *)
        echo "unknown stage '$stage'; the stages are release, sanitize, threads and lint" >&2
        exit 2
        ;;
    esac
done
install_missing "${packages[@]}"

# The linters take whatever time the builds and the tests leave idle.
if $wants_lint; then
    lint &
    linting=$!
    trap 'wait' EXIT
fi
for stage in "${builds[@]}"; do
    build_and_test "$stage"
done
if $wants_lint; then
    wait "$linting"
fi
