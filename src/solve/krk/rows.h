/* A set as runs of equal ranks: slower to combine than bands, but smaller, and easy to reflect. */
#ifndef MNTB_SOLVE_KRK_ROWS_H
#define MNTB_SOLVE_KRK_ROWS_H

#include "chess/symmetry.h"
#include "solve/krk/set.h"

typedef struct rook_rows {
    int count;
    uint16_t *starts; /* each run's first rank, and then the number of ranks */
    uint64_t *bits;   /* row_words for each run */
} rook_rows;

/* Makes room for any set. */
bool rows_allocate(const set_shape *shape, rook_rows *rows);
void rows_free(rook_rows *rows);

void rows_from_set(const set_shape *shape, const rook_set *set, rook_rows *rows);

/* Writes the cuts, the runs and the size, and leaves the rest of the header. */
void rows_to_set(const set_shape *shape, const rook_rows *rows, rook_set *set);

/* `spare` is overwritten, and may change places with `rows`. */
void rows_reflect(const set_shape *shape, mntb_symmetry symmetry, rook_rows *rows,
                  rook_rows *spare);

#endif
