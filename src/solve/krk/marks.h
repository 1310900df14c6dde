/* Numbers, of kings or of lines, that are marked in any order and then taken in rising order.
 * A mark is two plain stores: setting bits would make each wait for the one before. */
#ifndef MNTB_SOLVE_KRK_MARKS_H
#define MNTB_SOLVE_KRK_MARKS_H

#include "table/codec/krk/bits.h"

#include <stdbool.h>
#include <stdlib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    MARKED = 0x80
};

/* A group is 64 numbers. After the last come a marked one, to end a search, and room for a word. */
typedef struct mark_set {
    uint8_t *numbers, *groups;
    int group_count;
} mark_set;

static inline bool marks_create(mark_set *marks, size_t numbers)
{
    size_t groups = (numbers + 63) / 64;
    if (!(marks->numbers = calloc(65 * groups + sizeof(uint64_t), 1)))
        return false;
    marks->groups = marks->numbers + 64 * groups;
    marks->groups[groups] = MARKED;
    marks->group_count = (int)groups;
    return true;
}

static inline void marks_free(mark_set *marks)
{
    free(marks->numbers);
}

static inline void mark(mark_set marks, size_t number)
{
    marks.numbers[number] = marks.groups[number / 64] = MARKED;
}

static inline void mark_three(mark_set marks, size_t first)
{
    memset(marks.numbers + first, MARKED, 3);
    marks.groups[first / 64] = marks.groups[(first + 2) / 64] = MARKED;
}

static inline uint64_t eight_marks(const uint8_t *marks)
{
    uint64_t word;
    memcpy(&word, marks, sizeof word);
    return mntb_little_endian(word);
}

/* A bit for each mark. A product gathers eight. */
static inline uint64_t sixteen_bits(const uint8_t *marks)
{
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8(_mm_loadu_si128((const void *)marks));
#else
    uint64_t gather = 0x0002040810204081;
    return eight_marks(marks) * gather >> 56 | eight_marks(marks + 8) * gather >> 56 << 8;
#endif
}

/* The first group from `group` on that has a mark. */
static inline int next_marked_group(mark_set marks, int group)
{
    while (!eight_marks(marks.groups + group))
        group += 8;
    return group + __builtin_ctzll(eight_marks(marks.groups + group)) / 8;
}

/* Clears a group, and returns a bit for each of its marks. */
static inline uint64_t take_marks(mark_set marks, int group)
{
    uint8_t *numbers = marks.numbers + (size_t)group * 64;
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (int first = 0; first < 64; first += 16)
        bits |= sixteen_bits(numbers + first) << first;
    memset(numbers, 0, 64);
    marks.groups[group] = 0;
    return bits;
}

#endif
