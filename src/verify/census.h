/* Counts the positions afresh, to compare with the table's statistics. */
#ifndef MNTB_VERIFY_CENSUS_H
#define MNTB_VERIFY_CENSUS_H

#include "placement.h"
#include "score.h"

/* Placements tell like men apart, so a position may be several. */
typedef struct tally {
    uint64_t placements;
    uint64_t fixed; /* once more for each symmetry but the identity that keeps the position */
} tally;

typedef struct census {
    int32_t length;    /* of the stored histograms */
    tally *tallies[2]; /* by side to move: ILLEGAL, DRAW, each distance, and all longer ones */
} census;

static inline tally *tally_of(const census *counts, int side_to_move, int32_t value)
{
    return &counts->tallies[side_to_move][lesser(value, counts->length) - ILLEGAL];
}

/* Free it even after a failure. */
bool verify_census_start(census *counts, int32_t length);
void verify_census_free(census *counts);
void verify_census_add(census *total, const census *part);

/* The legal positions with one side to move. */
uint64_t verify_census_legal(const census *counts, const placement *men, int side_to_move);

mntb_status verify_census_compare(const census *counts, const placement *men,
                                  const mntb_statistics *stored, bool dtz, mntb_error *error);

#endif
