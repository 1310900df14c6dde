#include "retrograde/krk/workspace.h"

#include <string.h>

static size_t cell_count(mntb_board board)
{
    return (size_t)workspace_bitmap_words(board) * 64;
}

size_t workspace_bytes(const set_shape *shape)
{
    return cell_count(shape->board) * (sizeof(pair_cell) + sizeof(uint32_t) + 1) +
           SPARE_SETS * shape->max_bytes;
}

static bool add_empty_set(set_list *list, const set_shape *shape)
{
    rook_set *empty = set_list_reserve(list, shape);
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

workspace *workspace_create(const set_shape *shape, const solve_kernel *kernel, mntb_writer *writer)
{
    workspace *work = malloc(sizeof *work);
    if (!work)
        return NULL;
    size_t cells = cell_count(shape->board);
    *work = (workspace){.shape = shape,
                        .kernel = kernel,
                        .writer = writer,
                        .stride = workspace_stride(shape->board),
                        .bitmap_words = workspace_bitmap_words(shape->board),
                        .cells = calloc(cells, sizeof *work->cells),
                        .lost_at = calloc(cells, sizeof *work->lost_at),
                        .listed = calloc(cells / 64, sizeof *work->listed),
                        .woken = calloc(cells / 64 + 1, sizeof *work->woken),
                        .off_board = calloc(cells / 64, sizeof *work->off_board),
                        .builder = grid_builder_create(shape, kernel)};
    if (!work->cells || !work->lost_at || !work->listed || !work->woken || !work->off_board ||
        !work->builder || !rows_allocate(shape, &work->rows) ||
        !rows_allocate(shape, &work->spare_rows) || !add_empty_set(&work->lost, shape) ||
        !set_list_grow(&work->spare_room, SPARE_SETS * shape->max_bytes)) {
        workspace_destroy(work);
        return NULL;
    }
    mark_frame(work);
    work->stride_reciprocal = (UINT64_C(1) << RECIPROCAL_BITS) / (uint64_t)work->stride + 1;
    for (size_t i = 0; i < SPARE_SETS; i++)
        work->spare[i] = set_at(&work->spare_room, i * shape->max_bytes);
    return work;
}

void workspace_destroy(workspace *work)
{
    if (!work)
        return;
    free(work->cells);
    free(work->lost_at);
    free(work->listed);
    free(work->woken);
    free(work->off_board);
    set_list_free(&work->lost);
    set_list_free(&work->next);
    set_list_free(&work->reflected);
    set_list_free(&work->spare_room);
    mntb_buffer_free(&work->index);
    mntb_buffer_free(&work->restored_history);
    mntb_buffer_free(&work->whole_history);
    mntb_buffer_free(&work->notes);
    mntb_buffer_free(&work->histories);
    rows_free(&work->rows);
    rows_free(&work->spare_rows);
    grid_builder_destroy(work->builder);
    free(work);
}

size_t plane_settled_bytes(mntb_board board)
{
    return cell_count(board) / 8;
}

bool plane_init(king_plane *self, const workspace *work, mntb_square black_king)
{
    size_t size = plane_settled_bytes(work->shape->board);
    *self = (king_plane){.black_king = black_king, .settled = malloc(size)};
    if (!self->settled)
        return false;
    memcpy(self->settled, work->off_board, size);
    int stride = work->stride;
    bitmap_set(self->settled, king_number(stride, black_king));
    for (int step = 0; step < MNTB_KING_STEPS; step++)
        bitmap_set(self->settled, king_number(stride, mntb_king_step(black_king, step)));
    return true;
}

void plane_free(king_plane *self)
{
    free(self->settled);
    mntb_buffer_free(&self->notes);
    mntb_buffer_free(&self->histories);
    mntb_buffer_free(&self->archive);
}

bool keep_copy(mntb_buffer *kept, const mntb_buffer *made)
{
    if (made->size > kept->capacity || made->size < kept->capacity / 4 * 3) {
        mntb_buffer_free(kept);
        size_t capacity = round_capacity(made->size + made->size / 32);
        if (capacity && !(kept->bytes = malloc(capacity)))
            return false;
        kept->capacity = capacity;
    }
    kept->size = made->size;
    if (made->size)
        memcpy(kept->bytes, made->bytes, made->size);
    return !made->failed;
}

const frontier *plane_step(king_plane *self, workspace *work, int level, const plane_view *own,
                           const plane_view steps[MNTB_KING_STEPS], level_counts *counts)
{
    bool done =
        step_black(self, work, level, steps, counts) && step_white(self, work, level, own, counts);
    return done ? &work->next : NULL;
}

bool hand_over(king_plane *self, workspace *work, uint32_t number, const history *past,
               const rook_set *present, int moves)
{
    king_pair kings = {king_square(work, number), self->black_king};
    if (past && past->has_archive &&
        !(past = history_restore(&self->archive, number, past, &work->restored_history)))
        return false;
    if (past)
        rows_from_set(work->shape, present, &work->rows);
    work->whole_history.size = 0;
    if (!history_extend(&work->whole_history, work->shape, past, &work->rows, moves))
        return false;
    const mntb_grid *grid =
        history_to_grid(work->builder, (const history *)work->whole_history.bytes, kings);
    return grid && mntb_writer_add(work->writer, kings.white, kings.black, grid);
}

bool plane_finish(king_plane *self, workspace *work, const frontier *open)
{
    size_t history_at = 0;
    for (frontier_index index = frontier_index_of(open); index.next != index.end; index.next++) {
        if (!work->writer || !(index.next->place & PAIR_OPEN))
            continue;
        const history *past = (const history *)(self->histories.bytes + history_at);
        history_at += past->bytes;
        if (!hand_over(self, work, index.next->king, past, frontier_set(open, *index.next), 0))
            return false;
    }
    return true;
}

static void reflect_set(workspace *work, const rook_set *set, mntb_symmetry symmetry, rook_set *out)
{
    const set_shape *shape = work->shape;
    if (work->kernel->reflect(shape, symmetry, set, out))
        return;
    *out = *set;
    rows_from_set(shape, set, &work->rows);
    rows_reflect(shape, symmetry, &work->rows, &work->spare_rows);
    rows_to_set(shape, &work->rows, out);
}

const frontier *frontier_reflect(workspace *work, const frontier *original, mntb_symmetry symmetry)
{
    frontier *image = &work->reflected;
    image->size = 0;
    for (frontier_index index = frontier_index_of(original); index.next != index.end;
         index.next++) {
        frontier_entry entry = *index.next;
        mntb_square king =
            mntb_reflect(work->shape->board, symmetry, king_square(work, entry.king));
        size_t place = entry.place & PAIR_FLAGS;
        if (place & PAIR_OPEN) {
            rook_set *out = set_list_reserve(image, work->shape);
            if (!out)
                return NULL;
            reflect_set(work, frontier_set(original, entry), symmetry, out);
            place |= image->size;
            image->size += out->bytes;
        }
        if (!frontier_index_add(&work->index, king_number(work->stride, king), place))
            return NULL;
    }
    return frontier_seal(image, &work->index) ? image : NULL;
}
