/* Reads slices of one table from its blocks, one after another. A reader often asks for a row's
 * symmetric images in turn. So the last row is kept, with its illegal positions marked and its
 * distances restored, and an image of it costs only a rearrangement. */
#ifndef MNTB_PROBE_SLICE_SERIES_H
#define MNTB_PROBE_SLICE_SERIES_H

#include "probe/abridged.h"

/* Start from zeros and the settings, and call mntb_end_series at the end. */
typedef struct mntb_slice_series {
    const mntb_legality *legality;
    mntb_cached_table *table;
    bool restores;  /* the table abridges, and the caller wants exact distances */
    bool keeps_row; /* there may be more than one slice */
    mntb_restorer restorer;
    int32_t *row; /* in the table's own order, or NULL */
    uint32_t block, first;
} mntb_slice_series;

/* As mntb_general_slice. The side to move and the lifted man are the same throughout a series. */
mntb_status mntb_next_slice(mntb_slice_series *series, const mntb_stored_position *stored,
                            int lifted, int32_t *plies, mntb_error *error);

void mntb_end_series(mntb_slice_series *series);

#endif
