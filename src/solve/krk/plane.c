#include "solve/krk/workspace.h"

#include <string.h>

static size_t cell_count(mntb_board board)
{
    return (size_t)workspace_bitmap_words(board) * 64;
}

static size_t mask_bytes(const set_shape *shape)
{
    return (size_t)shape->bands * shape->band_bytes;
}

size_t workspace_bytes(const set_shape *shape)
{
    return cell_count(shape->board) * (sizeof(pair_cell) + 2 * sizeof(uint32_t) + 3) +
           SPARE_SETS * shape->max_bytes;
}

static bool start_with_empty_set(set_list *list, const set_shape *shape)
{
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
    size_t cells = cell_count(shape->board);
    *work = (workspace){.shape = shape,
                        .kernel = kernel,
                        .slabs = slabs,
                        .writer = writer,
                        .stride = workspace_stride(shape->board),
                        .bitmap_words = workspace_bitmap_words(shape->board),
                        .vacant = aligned_alloc(VECTOR_BYTES, mask_bytes(shape)),
                        .cells = calloc(cells, sizeof *work->cells),
                        .lost_at = calloc(cells, sizeof *work->lost_at),
                        .losers = calloc(cells, sizeof *work->losers),
                        .off_board = calloc(cells / 64, sizeof *work->off_board),
                        .stage_room = calloc(stage_room_words(shape), sizeof *work->stage_room),
                        .builder = grid_builder_create(shape, kernel)};
    if (!work->cells || !work->lost_at || !work->losers || !marks_create(&work->listed, cells) ||
        !marks_create(&work->woken, cells) || !work->vacant || !work->off_board || !work->builder ||
        !work->stage_room || !rows_allocate(shape, &work->rows) ||
        !rows_allocate(shape, &work->spare_rows) || !start_with_empty_set(&work->lost, shape) ||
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
    free(work->cells);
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

void plane_free(king_plane *self, slab_pool *slabs)
{
    free(self->settled);
    slabs_give_back(slabs, &self->notes);
    slabs_give_back(slabs, &self->histories);
    mntb_buffer_free(&self->archive);
}

bool plane_make_fixed_sets(workspace *work, mntb_square black_king, set_list *fixed)
{
    king_pair alone = {black_king, black_king};
    rook_set *checks = work->spare[0], *complete = work->spare[1];
    work->kernel->checks(work->shape, alone, checks);
    work->kernel->complement(work->shape, alone, set_at(&work->lost, 0), complete);
    if (!set_list_grow(fixed, checks->bytes + complete->bytes))
        return false;
    memcpy(fixed->bytes, checks, checks->bytes);
    memcpy(fixed->bytes + checks->bytes, complete, complete->bytes);
    return true;
}

bool plane_step(king_plane *self, workspace *work, int level, const plane_view *own,
                const plane_view steps[MNTB_KING_STEPS], level_counts *counts, frontier *next)
{
    size_t bit =
        ((size_t)self->black_king.rank << work->shape->lane_shift) + (size_t)self->black_king.file;
    uint64_t *word = (uint64_t *)work->vacant + bit / 64;
    *word ^= UINT64_C(1) << bit % 64;
    bool done = start_with_empty_set(&work->lost, work->shape) &&
                step_black(self, work, level, steps, counts) &&
                step_white(self, work, level, own, counts);
    *word ^= UINT64_C(1) << bit % 64;
    *next = (frontier){work->next.bytes, work->next.size};
    return done;
}

bool hand_over(king_plane *self, workspace *work, uint32_t number, const history *past,
               const rook_set *present, int moves)
{
    king_pair kings = {king_square(work, number), self->black_king};
    if (past && past->has_archive &&
        !(past = history_restore(&self->archive, number, past, &work->restored_history)))
        return false;
    work->whole_history.size = 0;
    if (!history_extend(&work->whole_history, work->shape, work->kernel, past, present,
                        work->stage_room, moves))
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
    out->count = set->count;
    rows_from_set(shape, set, &work->rows);
    rows_reflect(shape, symmetry, &work->rows, &work->spare_rows);
    rows_to_set(shape, &work->rows, out);
}

bool frontier_reflect(workspace *work, mntb_symmetry symmetry, frontier *reflected)
{
    set_list *image = &work->lost;
    image->size = 0;
    for (frontier_index index = frontier_index_of(reflected); index.next != index.end;
         index.next++) {
        frontier_entry entry = *index.next;
        mntb_square king =
            mntb_reflect(work->shape->board, symmetry, king_square(work, entry.king));
        size_t place = entry.place & PAIR_FLAGS;
        if (place & PAIR_OPEN) {
            rook_set *out = set_list_reserve(image, work->shape->max_bytes);
            if (!out)
                return false;
            reflect_set(work, frontier_set(reflected, entry), symmetry, out);
            place |= image->size;
            image->size += out->bytes;
        }
        if (!frontier_index_add(&work->index, king_number(work->stride, king), place))
            return false;
    }
    bool sealed = frontier_seal(image, &work->index);
    *reflected = (frontier){image->bytes, image->size};
    return sealed;
}
