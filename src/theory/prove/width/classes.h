/* A value for every class of positions. Callers see it one slice at a time: both kings fixed on a
 * real board, and a row of values for each of its ranks. */
#ifndef MNTB_PROVE_WIDTH_CLASSES_H
#define MNTB_PROVE_WIDTH_CLASSES_H

#include "theory/prove/width/row.h"

typedef struct prove_table {
    prove_shape shape;
    prove_row *rows;
    uint64_t *changed; /* for each slice, the time of its last change */
} prove_table;

/* Where a frame's slices lie in a table, and which of their rows serves each rank. */
typedef struct prove_view {
    prove_table *table;
    size_t first_slice;
    int ranks;
    uint8_t row[PROVE_MAX_RANKS];
} prove_view;

typedef struct prove_king_files {
    int white, black;
} prove_king_files;

bool prove_table_create(prove_table *table, prove_shape shape, int value);
void prove_table_free(prove_table *table);

prove_view prove_view_of(prove_table *table, prove_frame frame);
prove_view prove_view_upside_down(prove_table *table, prove_frame frame);

static inline prove_king_files prove_files_of_pair(prove_shape shape, int pair)
{
    return (prove_king_files){pair / shape.files, pair % shape.files};
}

static inline bool prove_kings_touch(prove_frame frame, prove_king_files files)
{
    return abs(frame.white - frame.black) <= 1 && abs(files.white - files.black) <= 1;
}

static inline size_t prove_slice_number(const prove_view *view, prove_king_files files)
{
    prove_shape shape = view->table->shape;
    int pair = files.white * shape.files + files.black;
    bool mirrored = files.white >= prove_left_files(shape);
    return view->first_slice + (size_t)(mirrored ? shape.files * shape.files - 1 - pair : pair);
}

void prove_load(const prove_view *view, prove_king_files files, prove_row *slice);

/* Raises (or lowers) each class to the slice's value. Returns whether that changed anything.
 * White's king must be in the left half. */
bool prove_merge(const prove_view *view, prove_king_files files, const prove_row *slice,
                 bool raise);

/* Every frame that the cut-off lemma asks for, those with the fewest ranks ahead of White's king
 * first. The caller frees the array; NULL if there is no memory. */
prove_frame *prove_sample_frames(prove_shape shape, size_t *count);

#endif
