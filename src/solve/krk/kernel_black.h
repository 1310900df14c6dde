/* The loop of Black's half of a level (see black_half.h and kernel_form.h). */
#ifndef MNTB_SOLVE_KRK_KERNEL_BLACK_H
#define MNTB_SOLVE_KRK_KERNEL_BLACK_H

#include "solve/krk/black_half.h"
#include "solve/krk/kernel_sets.h"

/* Only a check stops a step to an untouched pair. Away from White's king, one rook checks on all
 * such steps, and is not taken, only if they lie on one line. */
INLINE bool lie_on_one_line(uint64_t steps)
{
    bool found = false;
    for (int line = 0; line < 3; line++)
        found |= !(steps & ~STEPS_TO_FILE[line].all) | !(steps & ~STEPS_TO_RANK[line].all);
    return found;
}

/* Eight frontiers are more streams than a processor follows well. Each is read from start to end,
 * so the next pairs' sets lie just ahead. */
INLINE void prefetch_next_sets(const rook_set *const *sets)
{
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++)
#pragma GCC unroll 4
        for (uintptr_t line = 6; line < 10; line++)
            __builtin_prefetch((const uint8_t *)sets[i] + 64 * line);
}

/* False if the set is empty. */
INLINE bool find_lost(form f, const black_half *half, uint32_t number, uint64_t allowed, bool near,
                      rook_set *lost)
{
    const workspace *work = half->work;
    const pair_inputs *pair = &work->inputs[number];
    uint64_t untouched = untouched_steps(allowed, pair->flags.all);
    bool needs_care = near || !(pair->flags.all & EVERY_STEP * PAIR_OPEN);
    if (untouched && !near) {
        if (!lie_on_one_line(untouched))
            return false;
        needs_care |= (untouched & steps_in_line_with((king_pair){king_square(work, number),
                                                                  half->black_king})) != 0;
    }
    if (needs_care) {
        find_lost_with_care(half, number, allowed, lost);
        return true;
    }
    const rook_set *won[MNTB_KING_STEPS];
    find_steps_sets(half, pair, won);
    if (!f.dense_bands) /* small boards stay in the cache */
        prefetch_next_sets(won);
    write_intersection(f, (king_pair){.black = half->black_king}, work->vacant, true, won, lost);
    return true;
}

INLINE void publish_loss(workspace *work, uint32_t number, uint32_t bytes)
{
    mark_set woken = work->woken;
    uint32_t stride = (uint32_t)work->stride;
    work->lost_at[number] = (uint32_t)work->lost.size;
    work->lost.size += bytes;
    work->losers[work->loser_count++] = number;
    mark_three(woken, number - stride - 1);
    mark_three(woken, number - 1);
    mark_three(woken, number + stride - 1);
}

/* Writes the pair's note, and returns whether to keep it. */
INLINE bool visit_black_pair(form f, const black_half *half, uint32_t number, bool wanted,
                             lost_note *note)
{
    workspace *work = half->work;
    pair_inputs *pair = &work->inputs[number];
    uint64_t complete = pair->flags.all & EVERY_STEP * PAIR_COMPLETE, allowed = half->on_board.all;
    bool near = false;
    if (number - half->first_near <= half->near_span) {
        king_pair kings = {king_square(work, number), half->black_king};
        if (mntb_touch(kings.white, kings.black))
            return false;
        if ((near = are_near(kings)))
            allowed = allowed_steps(half, kings.white);
    }
    if (complete == allowed && !(wanted | near | half->on_axis)) {
        half->counts->positions[MNTB_BLACK] += half->all_but_captures - pair->count;
        return false;
    }

    /* Lost sets only grow, so the count tells whether one has changed. */
    rook_set *lost = set_at(&work->lost, work->lost.size);
    if (pair->flags.all & EVERY_STEP * PAIR_CHANGED &&
        find_lost(f, half, number, allowed, near, lost) && lost->count != pair->count) {
        half->counts->positions[MNTB_BLACK] += lost->count - pair->count;
        pair->count = lost->count;
        if (half->on_axis)
            pair->on_axis = count_lost_on_axis(half, number, lost);
        if (wanted)
            publish_loss(work, number, lost->bytes);
    }
    *note = (lost_note){number, pair->count, pair->on_axis, {0}};
    memcpy(note->complete_steps, &complete, sizeof complete);
    return ((allowed & ~complete) != 0) & ((pair->count | complete) != 0);
}

/* The kings of a group that are beside a pair that a loss can still help. */
INLINE uint64_t wanted_in(const black_half *half, int group)
{
    uint64_t settled = UINT64_MAX;
    int last = half->work->bitmap_words - 1;
    for (int rank = -1; rank <= 1; rank++) {
        int first = 64 * group + rank * half->work->stride - 1, word = first >> 6, bit = first & 63;
        uint64_t words[3];
        for (int i = 0; i < 3; i++)
            words[i] =
                (unsigned)(word + i) > (unsigned)last ? UINT64_MAX : half->self->settled[word + i];
        uint64_t low = words[0] >> bit | words[1] << 1 << (63 - bit),
                 high = words[1] >> bit | words[2] << 1 << (63 - bit);
        settled &= low & (low >> 1 | high << 63) & (low >> 2 | high << 62);
    }
    return ~settled;
}

INLINE bool visit_black_pairs(form f, const black_half *half)
{
    workspace *work = half->work;
    for (int group = 0; (group = next_marked_group(work->listed, group)) < work->bitmap_words;) {
        uint64_t listed = take_marks(work->listed, group), wanted = wanted_in(half, group);
        size_t count = (size_t)__builtin_popcountll(listed);
        lost_note *note = mntb_buffer_reserve(&work->notes, count * sizeof *note);
        if (!note || !set_list_reserve(&work->lost, count * f.shape->max_bytes))
            return false;
        /* Without a table to count for, the other losses do not matter. */
        uint64_t visited = work->writer ? listed : listed & wanted;
        for (uint64_t left = visited; left; left &= left - 1) {
            uint32_t number = (uint32_t)(64 * group + __builtin_ctzll(left));
            note += visit_black_pair(f, half, number, wanted >> number % 64 & 1, note);
            work->inputs[number] = (pair_inputs){0};
        }
        for (uint64_t left = listed ^ visited; left; left &= left - 1)
            work->inputs[64 * group + __builtin_ctzll(left)] = (pair_inputs){0};
        work->notes.size = (size_t)((uint8_t *)note - work->notes.bytes);
    }
    return true;
}

#endif
