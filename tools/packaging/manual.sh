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
}

# The programs that are not reached through a command of mntb.
describe_programs() {
    for program in "$bin"/mntb-*; do
        name=${program##*/}
        if [ -x "$program" ] && ! "$bin/mntb" --help | grep -q "^  ${name#mntb-} "; then
            "$program" --help </dev/null | to_roff "$name"
        fi
    done
}

version=$("$bin/mntb" --version)
{
    sed -e "s/@VERSION@/$version/" -e '/^@COMMANDS@$/,$d' "$here/mntb.1.in"
    describe_commands
    describe_programs
    sed '1,/^@COMMANDS@$/d' "$here/mntb.1.in"
} >"$page.tmp"
mv "$page.tmp" "$page"
