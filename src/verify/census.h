/* Counts the positions afresh, to compare with the table's statistics. */
#ifndef MNTB_VERIFY_CENSUS_H
#define MNTB_VERIFY_CENSUS_H

#include "slice.h"

typedef struct census {
    uint64_t legal[2], drawn[2];
    int32_t length;                /* of the stored histogram */
    uint64_t *histogram, *classes; /* with one more entry, for all longer distances */
} census;

/* Free it even after a failure. */
bool verify_census_start(census *counts, int32_t length);
void verify_census_free(census *counts);

void verify_census_count(census *counts, mntb_board board, kings pair, int side_to_move,
                         const int32_t *slice);
void verify_census_add(census *total, const census *part);

mntb_status verify_census_compare(const census *counts, const mntb_statistics *stored,
                                  mntb_error *error);

#endif
