#!/bin/bash
# Loads a server of its own with wrk, on loopback, and samples its memory. Fails on any error reply.
# Usage: bench/serve.sh [BUILD_FOLDER [SECONDS [BOARD [SERVER_OPTION...]]]]      (build, 60, 8x8)
set -euo pipefail
build=${1:-build} seconds=${2:-60} board=${3:-8x8}
load=$(dirname "$0")/serve.lua

coproc SERVER { exec "$build/bin/mntb-serve" --port 0 "${@:4}"; }
server=$SERVER_PID
trap 'kill "$server"; wait' EXIT
read -r url <&"${SERVER[0]}"

# The reply is 202 until the board is solved.
reply=progress
while [[ $reply == *progress* ]]; do
    reply=$(curl -fsS --noproxy '*' "${url}api/board?board=$board")
done

sample_memory() {
    for _ in 1 2 3 4 5; do
        sleep "$(awk "BEGIN { print $seconds / 5.5 }")"
        awk '/^VmRSS/ { printf " %s", $2 }' "/proc/$server/status"
    done
}
exec {memory}< <(sample_memory)
report=$(wrk --threads 1 --connections 16 --duration "${seconds}s" --latency --script "$load" \
    "$url" -- "$board")
echo "$report"
echo "Resident KiB, at five even times:$(cat <&"$memory")"
awk '/^VmHWM/ { print "Peak KiB: " $2 }' "/proc/$server/status"
awk -v hertz="$(getconf CLK_TCK)" '{ print "Processor seconds: " ($14 + $15) / hertz }' \
    "/proc/$server/stat"
if grep -Eq 'Non-2xx|Socket errors' <<<"$report"; then
    echo "some requests failed" >&2
    exit 1
fi
