/* The loop of White's half of a level (see white_half.h and kernel_form.h). */
#ifndef MNTB_SOLVE_KRK_KERNEL_WHITE_H
#define MNTB_SOLVE_KRK_KERNEL_WHITE_H

#include "solve/krk/kernel_union.h"
#include "solve/krk/white_half.h"

/* Lost sets that have not changed are empty here: the won set has taken them in already. */
INLINE void find_won(form f, workspace *work, uint32_t number, king_pair kings,
                     const rook_set *before, rook_set *won)
{
    const uint32_t *lost_at = &work->lost_at[number];
    const rook_set *sets[UNITED_SETS];
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        mntb_square offset = mntb_king_step(mntb_square_at(0, 0), i);
        sets[i] = set_at(&work->lost, lost_at[offset.rank * (ptrdiff_t)work->stride + offset.file]);
    }
    sets[WON_BEFORE] = before;
    sets[ROOK_TARGETS] = set_at(&work->lost, *lost_at);
    if (!write_union(f, kings, work->vacant, sets, won))
        add_targets_left_out(work, kings, sets[ROOK_TARGETS], won);
}

/* Puts the pair's set at the end of the next frontier, and returns its flags there, or 0 if it is
 * still untouched. `open` is its present set, or NULL. */
INLINE unsigned visit_white_pair(form f, const white_half *half, uint32_t number,
                                 const rook_set *open, bool woken, rook_set *won)
{
    if (!woken) {
        memcpy(won, open, open->bytes);
        return PAIR_OPEN;
    }
    workspace *work = half->work;
    king_pair kings = {king_square(work, number), half->self->black_king};
    const rook_set *before = open ? open : half->own.untouched;
    if ((kings.white.file == kings.black.file || kings.white.rank == kings.black.rank) && !open)
        before = shielded_checks(work, kings);
    find_won(f, work, number, kings, before, won);
    if (won->count == before->count)
        return open ? PAIR_OPEN : 0;
    half->counts->positions[MNTB_WHITE] += won->count - before->count;
    if (half->on_axis || half->self->longest_moves < half->moves)
        note_gain(half, kings, before, won);
    return PAIR_CHANGED | (won->count == half->whole ? PAIR_COMPLETE : PAIR_OPEN);
}

/* `entry` is the group's first in the plane's own frontier. */
INLINE bool visit_white_group(form f, white_half *half, int group, uint64_t woken, uint64_t open,
                              const frontier_entry *entry)
{
    workspace *work = half->work;
    size_t count = (size_t)__builtin_popcountll(woken | open);
    frontier_entry *made = mntb_buffer_reserve(&work->index, count * sizeof *made);
    if (!made || !set_list_reserve(&work->next, count * f.shape->max_bytes))
        return false;
    uint64_t completed = 0;
    for (uint64_t left = woken | open; left; left &= left - 1) {
        uint64_t bit = left & -left;
        uint32_t number = (uint32_t)(64 * group + __builtin_ctzll(left));
        while (entry->king < number)
            entry++;
        const rook_set *present = open & bit ? frontier_set(half->own.open, *entry++) : NULL;
        rook_set *won = set_at(&work->next, work->next.size);
        unsigned flags = visit_white_pair(f, half, number, present, woken & bit, won);
        if (!flags)
            continue;
        if (work->writer && !record_pair(half, number, present, flags))
            return false;
        uint64_t if_open = (uint64_t)(flags & PAIR_COMPLETE) - 1;
        completed |= bit & ~if_open;
        *made++ = (frontier_entry){number, (uint32_t)(work->next.size & if_open) | flags};
        work->next.size += won->bytes & if_open;
    }
    work->index.size = (size_t)((uint8_t *)made - work->index.bytes);
    half->self->settled[group] |= completed;
    half->counts->completed_pairs += (uint64_t)__builtin_popcountll(completed);
    return true;
}

/* A plane's own frontier is in order of the kings' numbers, so it is read in step. */
INLINE bool visit_white_pairs(form f, white_half *half)
{
    workspace *work = half->work;
    const frontier_entry *entry = frontier_index_of(half->own.open).next;
    for (int group = 0;; group++) {
        group = next_marked_group(work->woken, group);
        if (entry->king / 64 < (uint32_t)group)
            group = (int)(entry->king / 64);
        if (group == work->bitmap_words)
            return true;
        const frontier_entry *first = entry;
        uint64_t listed = 0, unsettled = ~half->self->settled[group];
        for (; entry->king / 64 == (uint32_t)group; entry++)
            listed |= UINT64_C(1) << entry->king % 64;
        uint64_t woken = take_marks(work->woken, group);
        if (!visit_white_group(f, half, group, woken & unsettled, listed & unsettled, first))
            return false;
    }
}

#endif
