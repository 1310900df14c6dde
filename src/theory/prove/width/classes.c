#include "theory/prove/width/classes.h"

#include <string.h>

bool prove_table_create(prove_table *table, prove_shape shape, int value)
{
    size_t size = prove_slices(shape) * (size_t)prove_rook_rows(shape) * sizeof(prove_row);
    *table = (prove_table){shape, malloc(size), calloc(prove_slices(shape), sizeof(uint64_t))};
    if (!table->rows || !table->changed) {
        prove_table_free(table);
        return false;
    }
    memset(table->rows, value, size);
    return true;
}

void prove_table_free(prove_table *table)
{
    free(table->rows);
    free(table->changed);
    *table = (prove_table){0};
}

prove_view prove_view_of(prove_table *table, prove_frame frame)
{
    prove_shape shape = table->shape;
    size_t first = (size_t)prove_frame_class(shape, frame) * (size_t)prove_file_pairs(shape);
    prove_view view = {table, first, frame.ranks, {0}};
    prove_gaps gaps = prove_gaps_of(frame);
    int lengths[] = {gaps.below, gaps.between, gaps.above}, rank = 0, row = 0;
    for (int gap = 0; gap < 3; gap++)
        for (int step = 1; step <= lengths[gap]; step++) {
            row += step <= shape.reach || lengths[gap] - step < shape.reach;
            view.row[++rank] = (uint8_t)row;
        }
    return view;
}

prove_view prove_view_upside_down(prove_table *table, prove_frame frame)
{
    int top = frame.ranks - 1;
    prove_view turned =
        prove_view_of(table, (prove_frame){frame.ranks, top - frame.white, top - frame.black});
    prove_view view = turned;
    for (int rank = 0; rank <= top; rank++)
        view.row[rank] = turned.row[top - rank];
    return view;
}

static prove_row *stored_rows(const prove_view *view, prove_king_files files)
{
    size_t rows = (size_t)prove_rook_rows(view->table->shape);
    return view->table->rows + prove_slice_number(view, files) * rows;
}

void prove_load(const prove_view *view, prove_king_files files, prove_row *slice)
{
    prove_shape shape = view->table->shape;
    const prove_row *stored = stored_rows(view, files);
    int ranks = view->ranks;
    for (int rank = 0; rank < ranks; rank++)
        slice[rank] = stored[view->row[rank]];
    if (files.white >= prove_left_files(shape))
        for (int rank = 0; rank < ranks; rank++)
            slice[rank] = row_mirror(slice[rank], shape.files);
}

bool prove_merge(const prove_view *view, prove_king_files files, const prove_row *slice, bool raise)
{
    prove_row *stored = stored_rows(view, files), changes = {0};
    for (int rank = 0, ranks = view->ranks; rank < ranks; rank++) {
        prove_row *row = &stored[view->row[rank]];
        prove_row merged = raise ? row_max(*row, slice[rank]) : row_min(*row, slice[rank]);
        changes |= merged ^ *row;
        *row = merged;
    }
    return row_any(changes);
}

prove_frame *prove_sample_frames(prove_shape shape, size_t *count)
{
    int end = shape.ends + PROVE_SAMPLE_MARGIN, apart = shape.kings + PROVE_SAMPLE_MARGIN;
    prove_frame *frames = calloc((size_t)(2 * apart + 1) * (end + 1) * (end + 1), sizeof *frames);
    *count = 0;
    for (int ahead = 0; frames && ahead <= apart + end; ahead++)
        for (int lead = -apart; lead <= apart; lead++) {
            int above = ahead - prove_max(lead, 0);
            for (int below = end; below >= 0 && above >= 0 && above <= end; below--) {
                int white = below + prove_max(-lead, 0);
                frames[(*count)++] = (prove_frame){white + ahead + 1, white, white + lead};
            }
        }
    return frames;
}
