/* The slices that wait for the rest of their block. On a large board they are a good part of the
 * solver's memory, so numbers are bytes where they fit, and slices share their matrices. */
#ifndef MNTB_TABLE_CODEC_KRK_PENDING_H
#define MNTB_TABLE_CODEC_KRK_PENDING_H

#include "base/bytes.h"
#include "table/codec/krk/grid.h"

#include <pthread.h>

typedef struct mntb_record {
    uint16_t slice;  /* its number in the block */
    uint16_t matrix; /* equal numbers mean equal matrices, though not the reverse */
    uint16_t columns, rows, base;
    uint8_t start_bytes;
    uint8_t cell_bytes; /* 0 if another record has the cells */
    uint8_t bytes[];    /* the columns' starts, the rows' starts, and the cells */
} mntb_record;

/* Chunks that blocks have finished with, for any thread to use again. */
typedef struct mntb_spare_chunks {
    pthread_mutex_t lock;
    struct mntb_chunk *first;
} mntb_spare_chunks;

void mntb_spare_chunks_free(mntb_spare_chunks *spare);

/* Empty if all but `spare` is zeros. */
typedef struct mntb_pending {
    mntb_spare_chunks *spare; /* or NULL */
    struct mntb_chunk *chunks;
    const mntb_record **recent; /* by a hash of their cells */
    uint32_t matrices;
} mntb_pending;

/* Calls that return bool are false when memory has run out. */
bool mntb_pending_add(mntb_pending *pending, uint32_t slice, const mntb_grid *grid);
void mntb_pending_free(mntb_pending *pending);

/* Puts each record at its slice's number, and those that have cells at their matrix's. */
void mntb_pending_list(const mntb_pending *pending, const mntb_record **by_slice,
                       const mntb_record **by_matrix);

/* The components are the columns' starts, the rows' starts and the base. */
void mntb_record_components(const mntb_record *record, uint16_t *components);
void mntb_record_cells(const mntb_record *record, uint16_t *cells);

/* For checkpoints, which the same build reads back under a checksum. */
void mntb_pending_save(const mntb_pending *pending, mntb_buffer *out);
bool mntb_pending_load(mntb_pending *pending, mntb_cursor *in);

#endif
