/* The passes over sets of positions, for one instruction set. A word has a bit for each of 64
 * squares of Black's king; shape.h says how the words are arranged. */
#ifndef MNTB_SOLVE_GENERAL_KERNEL_H
#define MNTB_SOLVE_GENERAL_KERNEL_H

#include <mntb/mntb.h>

/* Words that a king's step brings from elsewhere: (word << left >> right) & mask. */
typedef struct shifted_words {
    const uint64_t *words;
    int left, right;
    uint64_t mask;
} shifted_words;

/* A man's moves, as lists of squares. The number `area` stands for a square off the board. */
typedef struct general_route {
    int32_t area;
    int leap_count;
    uint16_t *leaps; /* for each square, where each leap lands */
    /* Every ray, from its far end backward, with the square off the board between them. A man can
     * ride from a square to each one that precedes it in its ray. */
    uint16_t *rays;
    size_t ray_length;
} general_route;

enum {
    WORD_BITS = 64,
    TILE_LINES = 8
};

/* The words of working space that `moves` needs. */
static inline size_t general_tile_words(int32_t area)
{
    return (size_t)3 * TILE_LINES * ((size_t)area + 1);
}

/* `count` words, in which a step of `stride` moves one man to his next square. */
typedef struct general_lines {
    const uint64_t *targets;
    const uint64_t *apart; /* where no two men share a square, which is where a ride may pass */
    size_t count, stride;
} general_lines;

/* The bits of words[row] & mask[row], for each row of a list. */
typedef struct changed_words {
    const uint64_t *words, *mask;
    const uint32_t *rows;
    size_t count;
} changed_words;

typedef struct general_kernel {
    /* Sets `reach` to the union of the terms. */
    void (*unite)(uint64_t *reach, size_t count, const shifted_words *terms, int term_count);
    /* Adds the positions from which the man can move into the targets. */
    void (*moves)(uint64_t *reach, general_lines lines, const general_route *route, uint64_t *tile);
    /* Moves from `open` to `taken` the positions that are in both `reach` and `apart`, or with
     * `invert` all the others. Lists the words that this changes, and returns their number.
     * `taken` may be `reach`. */
    size_t (*take)(uint64_t *open, uint64_t *taken, const uint64_t *reach, const uint64_t *apart,
                   int invert, size_t count, uint32_t *changed);
    /* Sets the values of a row's bits. It touches 64 values in each row, whatever the board. */
    void (*paint)(int16_t *values, size_t row_length, changed_words bits, int16_t value);
} general_kernel;

extern const general_kernel general_portable_kernel, general_avx2_kernel;

#endif
