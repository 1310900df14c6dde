/* White's half of a step: he wins wherever his king or his rook can move into a lost set. */
#include "solve/axis.h"
#include "solve/workspace.h"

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
} white_step;

static void list_open_pairs(const white_step *step)
{
    workspace *work = step->work;
    const front *open = step->own->open;
    uint32_t history_at = 0;
    for (size_t at = 0; at < open->size; at += set_at(open, at)->bytes) {
        const rook_set *set = set_at(open, at);
        if (set->complete)
            continue;
        uint32_t number = king_number(work->stride, set->white_king);
        bitmap_set(work->listed, number);
        work->cells[number].own_set = (uint32_t)at + 1;
        if (work->receive) {
            work->cells[number].history = history_at + 1;
            history_at += ((const history *)(step->self->histories.bytes + history_at))->bytes;
        }
    }
}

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

static bool record(const white_step *step, king_pair kings, uint32_t history_place,
                   const rook_set *won)
{
    workspace *work = step->work;
    const history *past =
        history_place ? (const history *)(step->self->histories.bytes + history_place - 1) : NULL;
    if (won->complete) {
        const mntb_grid *grid = history_to_grid(work->builder, past, step->moves);
        return grid && work->receive(work->context, kings, grid);
    }
    if (!won->changed) {
        mntb_buffer_append(&work->histories, past, past->bytes);
        return !work->histories.failed;
    }
    rows_from_set(work->shape, won, &work->rows);
    return history_extend(&work->histories, work->shape, past, step->moves, &work->rows);
}

static bool visit_pair(const white_step *step, uint32_t number, bool woken)
{
    workspace *work = step->work;
    pair_cell *cell = &work->cells[number];
    uint32_t set_place = cell->own_set, history_place = cell->history;
    cell->own_set = cell->history = 0;

    king_pair kings = {.black = step->self->black_king};
    const rook_set *before;
    if (set_place) {
        before = set_at(step->own->open, set_place - 1);
        kings.white = before->white_king;
    } else {
        uint32_t stride = (uint32_t)work->stride;
        kings.white = mntb_square_at((int)(number % stride) - 1, (int)(number / stride) - 1);
        before = untouched_set(step, kings);
    }

    rook_set *won = set_list_reserve(&work->next, work->shape);
    if (!won)
        return false;
    if (woken)
        find_won(work, number, kings, before, won);
    else
        memcpy(won, before, before->bytes);
    won->changed = won->count != before->count;
    won->complete = won->count == (uint32_t)mntb_area(work->shape->board) - 2;
    if (won->changed)
        count_gain(step, kings, before, won);
    else if (!set_place)
        return true;

    if (work->receive && !record(step, kings, history_place, won))
        return false;
    step->self->settled[number / 64] |= (uint64_t)won->complete << number % 64;
    step->counts->completed_pairs += won->complete;
    won->bytes = won->complete ? (uint32_t)work->shape->header_bytes : won->bytes;
    work->next.size += won->bytes;
    return true;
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
    bool on_axis = work->receive && axis_may_cross(work->shape->board, self->black_king);
    white_step step = {self, work, own, level + 1, on_axis, counts};
    list_open_pairs(&step);
    work->next.size = work->histories.size = 0;
    for (int word = 0; word < work->bitmap_words; word++) {
        if (!(work->woken[word] | work->listed[word]))
            continue;
        uint64_t woken = work->woken[word] & ~self->settled[word];
        for (uint64_t left = woken | work->listed[word]; left; left &= left - 1)
            if (!visit_pair(&step, (uint32_t)(64 * word + __builtin_ctzll(left)),
                            woken & left & -left))
                return false;
        work->woken[word] = work->listed[word] = 0;
    }
    forget_lost_sets(work);
    return keep_copy(&self->histories, &work->histories);
}
