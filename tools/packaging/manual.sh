#!/bin/sh
# Usage: manual.sh BIN FOLDER. Has help2man write a manual page for each command and program in BIN.
set -eu
PATH=$1:$PATH
here=$(cd "$(dirname "$0")" && pwd)
rm -rf "$2"
mkdir "$2"
cd "$2"
version=$(mntb --version)

# page NAME SUMMARY COMMAND [OPTION...]. sed words the help as help2man expects it.
page() {
    name=$1 summary=$2 command=$3
    shift 3
    help2man --no-info --locale=C.UTF-8 --name="$summary" --source="$version" --version-string=' ' \
        --help-option="--help | sed 's/^       mntb/  or:  mntb/; s/^Example:/Examples:/; /^Examples:/,\$G'" \
        --output="$name.1" "$@" "$command"
}

page mntb "endgame tablebases for every chessboard" mntb --include="$here/mntb.h2m"

# A command whose libraries were missing is not built, and has no page.
mntb --help | sed -n '/^Commands:/,/^$/s/^  //p' | while read -r name summary; do
    if mntb "$name" --help >/dev/null 2>&1; then
        page "mntb-$name" "$summary" "mntb $name"
    fi
done

for program in "$1"/mntb-*; do
    name=${program##*/}
    [ -e "$name.1" ] || page "$name" "a program of mntb" "$name" </dev/null
done
