#!/bin/sh
# Usage: run.sh BUILD COMMAND... Runs shared_handle on tables that this machine's mntb wrote.
set -eu
mntb=$1/bin/mntb
shift
tables=$(mktemp -d)
trap 'rm -rf "$tables"' EXIT
"$mntb" generate 8x8 5x7 3x40 11x12 --dir "$tables" >/dev/null
"$mntb" generate 4x5 --material KRvKP --rule 3 --dir "$tables" >/dev/null
"$@" "$tables"
