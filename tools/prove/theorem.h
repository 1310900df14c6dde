/* Prints a checked theorem. Both programs use this, so it depends on the checker alone. */
#ifndef MNTB_TOOLS_PROVE_THEOREM_H
#define MNTB_TOOLS_PROVE_THEOREM_H

#include "../../src/theory/prove/check/check.h"

/* U(files, n) for n from `first` on, as the solver found it. */
typedef struct solved_boards {
    int first, count;
    const int *moves;
} solved_boards;

/* `format` is "text", "tsv" or "json". `shorter` may be NULL. */
void print_theorem(const proof_theorem *theorem, const solved_boards *shorter, const char *format);

#endif
