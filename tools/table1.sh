#!/bin/sh
# Builds mntb, generates the tables of the paper's Table 1, and prints Table 1 from them.
# It builds in $MNTB_BUILD, or else in build.
set -eu
cd "$(dirname "$0")/.."
. tools/scripts/packages.sh
# shellcheck disable=SC2086 # a list of words
need $build_packages
build "${MNTB_BUILD:=build}"

"$MNTB_BUILD/bin/mntb" generate 3..5x3..13 6..8x6..8
"$MNTB_BUILD/bin/mntb" check table1
