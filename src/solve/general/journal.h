/* What has been found of one page, with one side to move: first its legal positions, as draws, and
 * then each step's new wins or losses. Only words that have a bit are written down, so a journal
 * grows with what changes, and no array of all the values ever exists. */
#ifndef MNTB_SOLVE_GENERAL_JOURNAL_H
#define MNTB_SOLVE_GENERAL_JOURNAL_H

#include "solve/general/store.h"
#include "solve/general/worker.h"

/* Up to 64 words of a line. Only as many of the packed words are stored as are present. */
typedef struct line_entry {
    uint32_t first_row; /* the stack's number times the area, plus the first word's number */
    int16_t layer, value;
    packed_words bits;
} line_entry;

static inline size_t entry_size(size_t words)
{
    return offsetof(line_entry, bits.words) + words * sizeof(uint64_t);
}

/* Appends the entries of a line's words & mask. */
void put_line_entries(const general_shape *shape, mntb_buffer *out, size_t stack, int32_t layer,
                      int32_t value, const uint64_t *words, const uint64_t *mask);

enum {
    JOURNAL_CHUNK_BYTES = 1 << 14
};

/* All zeros is an empty journal. */
typedef struct journal {
    mntb_buffer chunks; /* of whole entries */
    mntb_buffer tail;   /* the entries since */
} journal;

/* Moves the tail to the store if it is full, or with `last` if it has anything. */
void journal_settle(journal *self, general_worker *worker, chunk_store *store, bool last);

/* Sets the worker's page from a journal whose tail is empty. With a horizon, values are cut down to
 * their results, as they are past a zeroing move; 0 leaves them whole. Unless `stabilisers` is
 * NULL, the rows that only the identity keeps are added to the worker's census of that side. */
void journal_paint(const journal *self, general_worker *worker, chunk_store *store, int32_t horizon,
                   const uint8_t *stabilisers, int side);

/* Appends all its entries. */
void journal_copy(const journal *self, general_worker *worker, chunk_store *store,
                  mntb_buffer *out);

void journal_free(journal *self, chunk_store *store);

#endif
