/* White's half of a step: he wins wherever his king or his rook can move into a lost set. */
#include "retrograde/krk/axis.h"
#include "retrograde/krk/workspace.h"

#include <string.h>

enum {
    CHECKS,
    ROOK_ORIGINS
}; /* spare sets */

typedef struct white_step {
    king_plane *self;
    workspace *work;
    const plane_view *own;
    int moves;
    bool on_axis;
    level_counts *counts;
    const uint8_t *next_history;
} white_step;

static const rook_set *untouched_set(const white_step *step, king_pair kings)
{
    workspace *work = step->work;
    if (kings.white.file != kings.black.file && kings.white.rank != kings.black.rank)
        return step->own->untouched;
    work->kernel->checks(work->shape, kings, work->spare[CHECKS]);
    return work->spare[CHECKS];
}

/* Lost sets that have not changed are empty here: the won set has taken them in already. */
static void find_won(workspace *work, uint32_t number, king_pair kings, const rook_set *before,
                     rook_set *won)
{
    const uint32_t *lost_at = &work->lost_at[number];
    const rook_set *sets[MNTB_KING_STEPS + 2];
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        mntb_square offset = mntb_king_step(mntb_square_at(0, 0), i);
        sets[i] = set_at(&work->lost, lost_at[offset.rank * work->stride + offset.file]);
    }
    const rook_set *by_rook = set_at(&work->lost, *lost_at);
    if (*lost_at) {
        work->kernel->rook_origins(work->shape, kings, by_rook, work->spare[ROOK_ORIGINS]);
        by_rook = work->spare[ROOK_ORIGINS];
    }
    sets[MNTB_KING_STEPS] = by_rook;
    sets[MNTB_KING_STEPS + 1] = before;
    work->kernel->unite(work->shape, kings, sets, won);
}

static void count_gain(const white_step *step, king_pair kings, const rook_set *before,
                       const rook_set *won)
{
    const set_shape *shape = step->work->shape;
    step->counts->positions[MNTB_WHITE] += won->count - before->count;
    if (step->on_axis)
        step->counts->on_axis[MNTB_WHITE] +=
            axis_count(shape, kings, won) - axis_count(shape, kings, before);
    if (step->self->longest_moves < step->moves) {
        step->self->longest_moves = step->moves;
        step->self->longest =
            (mntb_krk){kings.white, set_first_gain(shape, before, won), kings.black};
    }
}

static bool record(const white_step *step, uint32_t number, const history *past,
                   const rook_set *before, unsigned flags)
{
    workspace *work = step->work;
    if (flags & PAIR_COMPLETE)
        return hand_over(step->self, work, number, past, before, step->moves);
    if (past && !(flags & PAIR_CHANGED)) {
        mntb_buffer_append(&work->histories, past, past->bytes);
        return !work->histories.failed;
    }
    if (past)
        rows_from_set(work->shape, before, &work->rows);
    mntb_buffer *list = &work->histories;
    size_t at = list->size;
    return history_extend(list, work->shape, past, &work->rows, step->moves) &&
           history_archive_if_long(list, (history *)(list->bytes + at), number,
                                   &step->self->archive);
}

/* `open` is the pair's set in the frontier, or NULL if it is untouched. */
static bool visit_pair(white_step *step, uint32_t number, const rook_set *open, bool woken)
{
    workspace *work = step->work;
    king_pair kings = {king_square(work, number), step->self->black_king};
    const rook_set *before = open ? open : untouched_set(step, kings);
    rook_set *won = set_list_reserve(&work->next, work->shape);
    if (!won)
        return false;
    if (woken)
        find_won(work, number, kings, before, won);
    else
        memcpy(won, before, before->bytes);
    bool changed = won->count != before->count;
    bool complete = won->count == (uint32_t)mntb_area(work->shape->board) - 2;
    if (changed)
        count_gain(step, kings, before, won);
    else if (!open)
        return true;

    unsigned flags = changed * PAIR_CHANGED + (complete ? PAIR_COMPLETE : PAIR_OPEN);
    if (work->writer) {
        const history *past = open ? (const history *)step->next_history : NULL;
        if (past)
            step->next_history += past->bytes;
        if (!record(step, number, past, before, flags))
            return false;
    }
    step->self->settled[number / 64] |= (uint64_t)complete << number % 64;
    step->counts->completed_pairs += complete;
    size_t offset = work->next.size, if_open = (size_t)complete - 1;
    work->next.size += won->bytes & if_open;
    return frontier_index_add(&work->index, number, (offset & if_open) | flags);
}

static void forget_lost_sets(workspace *work)
{
    size_t after_empty = set_at(&work->lost, 0)->bytes;
    for (size_t at = after_empty; at < work->lost.size; at += set_at(&work->lost, at)->bytes)
        work->lost_at[king_number(work->stride, set_at(&work->lost, at)->white_king)] = 0;
    work->lost.size = after_empty;
}

bool step_white(king_plane *self, workspace *work, int level, const plane_view *own,
                level_counts *counts)
{
    bool on_axis = work->writer && axis_may_cross(work->shape->board, self->black_king);
    white_step step = {self, work, own, level + 1, on_axis, counts, self->histories.bytes};
    frontier_index index = frontier_index_of(own->open);
    for (const frontier_entry *entry = index.next; entry != index.end; entry++)
        bitmap_set(work->listed, entry->king);

    /* A plane's own frontier is in order of the kings' numbers, so it is read in step. */
    work->next.size = work->histories.size = 0;
    for (int word = 0; word < work->bitmap_words; word++) {
        uint64_t woken = work->woken[word], listed = work->listed[word];
        if (!(woken | listed))
            continue;
        work->woken[word] = work->listed[word] = 0;
        woken &= ~self->settled[word];
        for (uint64_t left = woken | listed; left; left &= left - 1) {
            uint64_t bit = left & -left;
            if (listed & bit && index.next++->place & PAIR_COMPLETE)
                continue;
            const rook_set *open = listed & bit ? frontier_set(own->open, index.next[-1]) : NULL;
            if (!visit_pair(&step, (uint32_t)(64 * word + __builtin_ctzll(left)), open,
                            woken & bit))
                return false;
        }
    }
    forget_lost_sets(work);
    return frontier_seal(&work->next, &work->index) &&
           keep_copy(&self->histories, &work->histories);
}
