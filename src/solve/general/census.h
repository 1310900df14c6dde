/* Counting positions by value, from the rows that are stored. */
#ifndef MNTB_SOLVE_GENERAL_CENSUS_H
#define MNTB_SOLVE_GENERAL_CENSUS_H

#include "solve/general/shape.h"
#include "table/codec/general/statistics.h"

/* A value is plies, MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL. Each has a slot in an array. */
enum {
    PLY_SLOTS = MNTB_MAX_GENERAL_PLIES + 2 - MNTB_SLICE_ILLEGAL
};

static inline size_t slot_of(int value)
{
    return (size_t)(value - MNTB_SLICE_ILLEGAL);
}

/* Most classes of symmetric positions have a member for each symmetry, so only the shortfall of
 * the others is counted. */
typedef struct value_count {
    uint64_t classes, shortfall;
} value_count;

typedef struct general_census {
    value_count (*slots)[2]; /* by side to move */
} general_census;

bool general_census_init(general_census *census);
void general_census_free(general_census *census);

/* Counts positions that no symmetry keeps. As in a journal, they come first as draws, and again
 * when they are decided. */
static inline void general_census_add(general_census *census, int side_to_move, int32_t value,
                                      uint32_t count)
{
    census->slots[slot_of(value)][side_to_move].classes += count;
    if (value != MNTB_SLICE_DRAW)
        census->slots[slot_of(MNTB_SLICE_DRAW)][side_to_move].classes -= count;
}

/* Counts any other row. Its `stabiliser` is the set of symmetries that leave it as it is. */
void general_census_count_row(general_census *census, const general_shape *shape, int side_to_move,
                              const int16_t *values, unsigned stabiliser);

/* Moves the counts of values up to `greatest_value`. */
void general_census_merge(general_census *into, general_census *from, int32_t greatest_value);

/* Fills in all but the longest wins. Returns the arrays, which the caller frees, or NULL. */
uint64_t *general_census_report(const general_census *census, const mntb_general_layout *layout,
                                int32_t greatest_value, mntb_statistics *statistics);

#endif
