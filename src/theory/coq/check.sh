#!/bin/sh
# Checks the formal proof, and prints its theorems and what they assume. It installs Coq if need be.
# With --quick it checks every lemma, but runs only the certificate's part for three files.
set -eu
case "$*" in
--quick) boards="3x3 3x4 3x7 4x4 4x5" ;;
"") boards="3x3 3x4 3x7 4x4 4x5 5x5 6x6 8x8" ;;
*) echo "Usage: $0 [--quick]" >&2 && exit 2 ;;
esac
cd "$(dirname "$0")/../../.."
. tools/scripts/packages.sh
need coq python3 zstd

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
trap 'exit 1' HUP INT TERM
cp src/theory/coq/*.v "$work"
python3 src/theory/coq/export.py tables/KRvK-mxn.proof "$work" "$@"

# Coq solves the small boards by its own rules, and must find the values that mntb did.
{
    echo "From KRK Require Import Solve."
    for board in $boards; do
        m=${board%x*} n=${board#*x}
        moves=$(awk "\$1 == $m && \$2 == $n { print \$3 }" tables/longest-up-to-64.tsv)
        echo "Theorem board_$board : longest_mate $m $n $moves."
        echo "Proof. apply is_longest_sound. vm_cast_no_check (eq_refl true). Qed."
        echo "Check board_$board. Print Assumptions board_$board."
    done
} >"$work/SmallBoards.v"

# Checks the files side by side.
check() {
    echo "After $(($(date +%s) - start)) s: checking $*" >&2
    printf '%s.v\n' "$@" | xargs -n 1 -P 2 coqc -Q . KRK >>printed
}

cd "$work"
start=$(date +%s)
for name in Rules Axes Play Cells Tables Chase Walk Plane Games Defence Solve Bounds Clamp Unpack \
    SmallBoards NarrowTables ThreeFiles; do
    check "$name"
done
if [ $# -eq 0 ]; then
    check WhiteTables BlackTables
    check WhiteChecked BlackChecked
    check AllBoards
fi
cat printed

# Coq lists its built-in integers and arrays as axioms. Anything else there would be a gap.
assumed=$(sed -n '/^Axioms:/,$p' printed | grep -o '^[^ ]\+' | sort -u)
gaps=$(echo "$assumed" | grep -Evx -e 'Axioms:|all_boards|narrow_boards|conjecture_is_false' \
    -e 'PrimInt63\.(int|add|sub|mul|lsl|lsr|land|lor|eqb)' \
    -e 'PArray\.(array|make|get|set|length)' || true)
if [ -z "$assumed" ] || [ -n "$gaps" ]; then
    echo "The theorems assume more than Coq's integers and arrays: $gaps" >&2
    exit 1
fi
echo "Proved, assuming only Coq's built-in integers and arrays."
