#include "solve/krk/workspace.h"

#include <string.h>

static size_t king_count(mntb_board board)
{
    return (size_t)workspace_bitmap_words(board) * 64;
}

static size_t mask_bytes(const set_shape *shape)
{
    return (size_t)shape->bands * shape->band_bytes;
}

size_t workspace_bytes(const set_shape *shape)
{
    return king_count(shape->board) * (sizeof(pair_inputs) + 2 * sizeof(uint32_t) + 3) +
           SPARE_SETS * shape->max_bytes;
}

bool workspace_clear_lost(workspace *work)
{
    set_list *list = &work->lost;
    const set_shape *shape = work->shape;
    list->size = 0;
    rook_set *empty = set_list_reserve(list, shape->max_bytes);
    if (!empty)
        return false;
    set_make_empty(shape, empty);
    list->size = empty->bytes;
    return true;
}

static void mark_frame(workspace *work)
{
    mntb_board board = work->shape->board;
    for (int file = -1; file <= board.files; file++) {
        bitmap_set(work->off_board, king_number(work->stride, mntb_square_at(file, -1)));
        bitmap_set(work->off_board, king_number(work->stride, mntb_square_at(file, board.ranks)));
    }
    for (int rank = 0; rank < board.ranks; rank++) {
        bitmap_set(work->off_board, king_number(work->stride, mntb_square_at(-1, rank)));
        bitmap_set(work->off_board, king_number(work->stride, mntb_square_at(board.files, rank)));
    }
}

workspace *workspace_create(const set_shape *shape, const solve_kernel *kernel, slab_pool *slabs,
                            mntb_writer *writer)
{
    workspace *work = malloc(sizeof *work);
    if (!work)
        return NULL;
    size_t kings = king_count(shape->board);
    *work = (workspace){.shape = shape,
                        .kernel = kernel,
                        .slabs = slabs,
                        .writer = writer,
                        .stride = workspace_stride(shape->board),
                        .bitmap_words = workspace_bitmap_words(shape->board),
                        .vacant = aligned_alloc(VECTOR_BYTES, mask_bytes(shape)),
                        .inputs = calloc(kings, sizeof *work->inputs),
                        .lost_at = calloc(kings, sizeof *work->lost_at),
                        .losers = calloc(kings, sizeof *work->losers),
                        .off_board = calloc(kings / 64, sizeof *work->off_board),
                        .stage_room = calloc(stage_room_words(shape), sizeof *work->stage_room),
                        .builder = grid_builder_create(shape, kernel)};
    if (!work->inputs || !work->lost_at || !work->losers || !marks_create(&work->listed, kings) ||
        !marks_create(&work->woken, kings) || !work->vacant || !work->off_board || !work->builder ||
        !work->stage_room || !rows_allocate(shape, &work->rows) ||
        !rows_allocate(shape, &work->spare_rows) || !workspace_clear_lost(work) ||
        !set_list_grow(&work->spare_room, SPARE_SETS * shape->max_bytes)) {
        workspace_destroy(work);
        return NULL;
    }
    mark_frame(work);
    memcpy(work->vacant, shape->board_mask, mask_bytes(shape));
    work->stride_reciprocal = (UINT64_C(1) << RECIPROCAL_BITS) / (uint64_t)work->stride + 1;
    for (size_t i = 0; i < SPARE_SETS; i++)
        work->spare[i] = set_at(&work->spare_room, i * shape->max_bytes);
    return work;
}

void workspace_destroy(workspace *work)
{
    if (!work)
        return;
    free(work->inputs);
    free(work->lost_at);
    free(work->losers);
    marks_free(&work->listed);
    marks_free(&work->woken);
    free(work->vacant);
    free(work->off_board);
    set_list_free(&work->lost);
    set_list_free(&work->next);
    set_list_free(&work->spare_room);
    mntb_buffer_free(&work->index);
    mntb_buffer_free(&work->restored_history);
    mntb_buffer_free(&work->whole_history);
    mntb_buffer_free(&work->notes);
    mntb_buffer_free(&work->histories);
    rows_free(&work->rows);
    rows_free(&work->spare_rows);
    free(work->stage_room);
    grid_builder_destroy(work->builder);
    free(work);
}
