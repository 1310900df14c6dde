/* White kings, by their numbers, that are marked in any order and then taken in rising order.
 * A mark is two plain stores: setting bits would make each wait for the one before. */
#ifndef MNTB_RETROGRADE_KRK_MARKS_H
#define MNTB_RETROGRADE_KRK_MARKS_H

#include "codec/krk/bits.h"

#include <stdbool.h>

/* A group is 64 kings. After the last come a marked one, to end a search, and room for a word. */
typedef struct king_marks {
    uint8_t *kings, *groups;
} king_marks;

static inline void mark_king(king_marks marks, size_t king)
{
    marks.kings[king] = marks.groups[king / 64] = 1;
}

static inline void mark_three_kings(king_marks marks, size_t first)
{
    memset(marks.kings + first, 1, 3);
    marks.groups[first / 64] = marks.groups[(first + 2) / 64] = 1;
}

static inline uint64_t eight_marks(const uint8_t *marks)
{
    uint64_t word;
    memcpy(&word, marks, sizeof word);
    return mntb_little_endian(word);
}

/* The first group from `group` on that has a mark. */
static inline int next_marked_group(king_marks marks, int group)
{
    while (!eight_marks(marks.groups + group))
        group += 8;
    return group + __builtin_ctzll(eight_marks(marks.groups + group)) / 8;
}

/* Clears a group, and returns a bit for each of its marks. The product gathers eight of them. */
static inline uint64_t take_marks(king_marks marks, int group)
{
    uint8_t *kings = marks.kings + (size_t)group * 64;
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int first = 0; first < 64; first += 8)
        bits |= eight_marks(kings + first) * 0x0102040810204080 >> 56 << first;
    memset(kings, 0, 64);
    marks.groups[group] = 0;
    return bits;
}

#endif
