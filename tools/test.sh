#!/bin/sh
# Builds everything with warnings as errors, and runs the tests, the explorer's in a browser too.
set -eu
cd "$(dirname "$0")/.."
. tools/scripts/packages.sh
# shellcheck disable=SC2086 # a list of words
need $test_packages
build build-test -DMNTB_BUILD_TESTS=ON -DMNTB_WERROR=ON

ctest --test-dir build-test --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)"
tests/explorer/browser.sh "$PWD/build-test"
