#!/bin/sh
# Builds everything with warnings as errors, and runs the tests, the explorer's in a browser too.
set -eu
cd "$(dirname "$0")/.."
. tools/scripts/packages.sh
# shellcheck disable=SC2086 # a list of words
need $test_packages
build build-test -DMNTB_BUILD_TESTS=ON -DMNTB_WERROR=ON

# The browsers spend much of their time waiting, so they run beside the other suites.
tests/explorer/browser.sh "$PWD/build-test" >build-test/browser.log 2>&1 &
browsers=$!
status=0
ctest --test-dir build-test --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)" || status=1
wait "$browsers" || status=1
cat build-test/browser.log
exit "$status"
