#!/usr/bin/env bash
# Installs what is missing, builds the fuzzer, and runs it under ASan and UBSan until a fault.
#
#   tools/fuzz.sh [MINUTES [TARGET...]]
#
# Targets: wad, udmf, pk3, definitions, map, replay, edits, bake, save and script; all of them, for 10 minutes each, by default.
# Inputs that are worth keeping go to build/fuzz/corpus/, and any that fails to build/fuzz/faults/.
set -euo pipefail
cd "$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")"
source tools/packages.sh

minutes=${1:-10}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(wad udmf pk3 definitions map replay edits bake save script)

install_missing "${build_packages[@]}" "${fuzz_packages[@]}"
cmake --preset fuzz
cmake --build --preset fuzz --parallel "$(nproc)"

for target in "${targets[@]}"; do
    longest=16384
    [[ $target != save ]] || longest=131072
    mkdir -p "build/fuzz/corpus/$target" build/fuzz/faults
    build/fuzz/bin/lintel_fuzz "--$target" "build/fuzz/corpus/$target" \
        -max_total_time=$((minutes * 60)) -max_len=$longest -timeout=200 -rss_limit_mb=2048 \
        -detect_leaks=0 -len_control=100 -entropic_scale_per_exec_time=1 \
        -artifact_prefix="build/fuzz/faults/$target-" -print_final_stats=1
done
