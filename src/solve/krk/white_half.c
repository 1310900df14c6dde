#include "solve/krk/white_half.h"

#include "solve/krk/axis.h"

#include <string.h>

enum {
    CHECKS,
    ROOK_ORIGINS,
    FIRST_TRY
}; /* spare sets */

const rook_set *shielded_checks(workspace *work, king_pair kings)
{
    work->kernel->checks(work->shape, kings, work->spare[CHECKS]);
    return work->spare[CHECKS];
}

void add_targets_left_out(workspace *work, king_pair kings, const rook_set *targets, rook_set *won)
{
    const rook_set *sets[UNITED_SETS];
    work->kernel->rook_origins(work->shape, kings, targets, work->spare[ROOK_ORIGINS]);
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        sets[i] = work->spare[ROOK_ORIGINS];
    sets[WON_BEFORE] = memcpy(work->spare[FIRST_TRY], won, won->bytes);
    sets[ROOK_TARGETS] = set_at(&work->lost, 0);
    work->kernel->unite(work->shape, kings, work->vacant, sets, won);
}

void note_gain(const white_half *half, king_pair kings, const rook_set *before, const rook_set *won)
{
    const set_shape *shape = half->work->shape;
    if (half->on_axis)
        half->counts->on_axis[MNTB_WHITE] += axis_count(shape, half->work->kernel, kings, won) -
                                             axis_count(shape, half->work->kernel, kings, before);
    if (half->self->longest_moves < half->moves) {
        half->self->longest_moves = half->moves;
        half->self->longest =
            (mntb_krk){kings.white, set_first_gain(shape, before, won), kings.black};
    }
}

bool record_pair(white_half *half, uint32_t number, const rook_set *open, unsigned flags)
{
    workspace *work = half->work;
    const history *past = open ? (const history *)half->next_history : NULL;
    if (past)
        half->next_history += past->bytes;
    if (flags & PAIR_COMPLETE)
        return hand_over(half->self, work, number, past, open, half->moves);
    mntb_buffer *list = &work->histories;
    if (past && !(flags & PAIR_CHANGED)) {
        mntb_buffer_append(list, past, past->bytes);
        return !list->failed;
    }
    size_t at = list->size;
    return history_extend(list, work->shape, work->kernel, past, open, work->stage_room,
                          half->moves) &&
           history_archive_if_long(list, (history *)(list->bytes + at), number,
                                   &half->self->archive);
}

static void forget_lost_sets(workspace *work)
{
    for (uint32_t i = 0; i < work->loser_count; i++)
        work->lost_at[work->losers[i]] = 0;
    work->loser_count = 0;
}

bool find_wins(king_plane *self, workspace *work, int level, const plane_view *own,
               level_counts *counts)
{
    bool on_axis = work->writer && axis_may_cross(work->shape->board, self->black_king);
    uint32_t whole = (uint32_t)mntb_area(work->shape->board) - 2;
    white_half half = {self, work, *own, level + 1, on_axis, whole, counts, self->histories.bytes};
    work->next.size = work->histories.size = 0;
    if (!work->kernel->visit_white_pairs(&half))
        return false;
    forget_lost_sets(work);
    return frontier_seal(&work->next, &work->index) &&
           slabs_keep(work->slabs, &self->histories, work->histories.bytes, work->histories.size);
}
