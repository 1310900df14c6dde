#!/bin/sh
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
# Runs libFuzzer on position, file and table for a minute each. Needs Debian's clang,
# libclang-rt-dev and libomp-dev. Keep what it finds in tests/fuzz/inputs/TARGET/.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:-60}
if [ $# -gt 1 ]; then shift; else set -- position file table; fi

cmake -S . -B build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo \
    -DMNTB_BUILD_TESTS=ON -DMNTB_SANITIZE=fuzzer-no-link,address,undefined
out=build-fuzz/tests/fuzz
for target in "$@"; do
    cmake --build build-fuzz --target "fuzz_$target"
    mkdir -p "$out/$target"
    if [ -d "tests/fuzz/inputs/$target" ]; then
        cp "tests/fuzz/inputs/$target"/* "$out/$target"
    fi
    if [ "$target" = position ]; then
        awk -F '\t' -v to="$out/position/form-" '!/^#/ { printf "%s", $1 > (to NR); close(to NR) }' \
            tests/notation/forms.tsv
    fi
    "$out/fuzz_$target" -max_total_time="$seconds" -timeout=10 -artifact_prefix="$out/" \
        "$out/$target"
done
