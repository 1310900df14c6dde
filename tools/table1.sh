#!/bin/sh
# Builds mntb, generates the tables of the paper's Table 1, and prints Table 1 from them.
set -eu
cd "$(dirname "$0")/.."
. tools/scripts/packages.sh
# shellcheck disable=SC2086 # a list of words
need $build_packages
build build

build/bin/mntb generate 3..5x3..13 6..8x6..8
build/bin/mntb check table1
