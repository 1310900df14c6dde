#!/bin/sh
# Usage: manual.sh BIN PAGE. Writes the manual page from the --help of the programs in BIN.
set -eu
bin=$1
page=$2
here=$(dirname "$0")

to_roff() {
    awk -v title="$1" -f "$here/help_to_roff.awk"
}

# A command whose libraries were missing is not built, and has only its summary.
describe_commands() {
    "$bin/mntb" --help | sed -n '/^Commands:/,/^$/s/^  //p' | while read -r name summary; do
        help=$(PATH=$bin "$bin/mntb" "$name" --help 2>/dev/null) ||
            help="Not in this build: $summary."
        printf '%s\n' "$help" | to_roff "mntb $name"
    done
    for name in mntb-mpi mntb-puzzles; do
        if [ -x "$bin/$name" ] && help=$("$bin/$name" --help </dev/null); then
            printf '%s\n' "$help" | to_roff "$name"
        fi
    done
}

version=$("$bin/mntb" --version)
{
    sed -e "s/@VERSION@/$version/" -e '/^@COMMANDS@$/,$d' "$here/mntb.1.in"
    describe_commands
    sed '1,/^@COMMANDS@$/d' "$here/mntb.1.in"
} >"$page.tmp"
mv "$page.tmp" "$page"
