#include "solve/krk/plane.h"

#include <string.h>

size_t plane_settled_bytes(mntb_board board)
{
    return (size_t)workspace_bitmap_words(board) * sizeof(uint64_t);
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
