/* The values of one rank's rook squares, as a vector. */
#ifndef MNTB_PROVE_WIDTH_ROW_H
#define MNTB_PROVE_WIDTH_ROW_H

#include "theory/prove/width/shape.h"

#include <stdint.h>

typedef int8_t prove_row __attribute__((vector_size(PROVE_MAX_FILES)));

/* Ordinary values lie between VALUE_UNKNOWN and VALUE_NEVER. White prefers small ones. */
enum {
    VALUE_ILLEGAL = -110, /* with Black to move, it means mated */
    VALUE_UNKNOWN = -100, /* no lower bound */
    VALUE_NEVER = 100     /* no upper bound; also any square that White cannot use */
};

static inline prove_row row_of(int value)
{
    return (prove_row){0} + (int8_t)value;
}

static inline prove_row row_choose(prove_row mask, prove_row if_set, prove_row if_clear)
{
    return (if_set & mask) | (if_clear & ~mask);
}

static inline prove_row row_min(prove_row a, prove_row b)
{
    return row_choose(a < b, a, b);
}

static inline prove_row row_max(prove_row a, prove_row b)
{
    return row_choose(a > b, a, b);
}

static inline bool row_any(prove_row mask)
{
    return (uint64_t)mask != 0;
}

static inline prove_row row_files(void)
{
    return (prove_row){0, 1, 2, 3, 4, 5, 6, 7};
}

static inline prove_row row_rotate(prove_row row, int files)
{
    uint64_t bits = (uint64_t)row;
    return (prove_row)(bits << 8 * files | bits >> (64 - 8 * files));
}

/* For each file, the least value on the seven others. */
static inline prove_row row_min_of_others(prove_row row)
{
    prove_row one = row_rotate(row, 1);
    prove_row two = row_min(one, row_rotate(one, 1));
    prove_row four = row_min(two, row_rotate(two, 2));
    return row_min(four, row_rotate(four, 3));
}

static inline prove_row row_mirror(prove_row row, int files)
{
    prove_row mirrored = row;
    for (int file = 0; file < files; file++)
        mirrored[file] = row[files - 1 - file];
    return mirrored;
}

#endif
