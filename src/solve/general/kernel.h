/* The passes over one line of a set, for one instruction set. A word has a bit for each of 64
 * squares of Black's king, and a line has a word for each square of the fast man (shape.h).
 *
 * A line is padded to a whole number of LINE_UNIT words, and its padding holds no bits. */
#ifndef MNTB_SOLVE_GENERAL_KERNEL_H
#define MNTB_SOLVE_GENERAL_KERNEL_H

#include <mntb/mntb.h>
#include <stdbool.h>

enum {
    WORD_BITS = 64,
    LINE_UNIT = 8,
    TILE_LINES = 8,
    MOST_FIXED_MEN = MNTB_MAX_MEN - 2
};

/* A step of Black's king: it brings the words rotated left by `rotation`, under the mask. */
typedef struct king_source {
    const uint64_t *words;
    uint64_t mask;
    unsigned rotation;
} king_source;

/* A leap of the fast man: it brings the words of the same line from `offset` places on. The mask
 * is a line, with ones where the leap stays on the board. */
typedef struct leap_source {
    ptrdiff_t offset;
    const uint64_t *mask;
} leap_source;

/* A move of any other man: it brings the words of another line. The mask leaves out Black's king
 * on the squares passed over. The fast man blocks it if he stands on `passed`, the last of those
 * squares, or has blocked the move before it in the list. A ride's first step passes NO_SQUARE. */
typedef struct ride_source {
    const uint64_t *words;
    uint64_t mask;
    int32_t passed;
} ride_source;

enum {
    NO_SQUARE = -1
};

/* All the moves of one side from a line, but for the fast man's rides. */
typedef struct line_sources {
    const uint64_t **plain; /* moves that nothing can block */
    ride_source *rides;
    king_source *kings;
    const leap_source *leaps;
    const uint64_t *own; /* the line that the leaps read */
    size_t plain_count, ride_count, king_count, leap_count;
} line_sources;

/* The fast man's rides, for several lines at once. */
typedef struct ride_batch {
    const uint64_t *targets[TILE_LINES];
    uint64_t *reach[TILE_LINES];
    uint64_t layers[TILE_LINES];
    int32_t blockers[TILE_LINES][MNTB_MAX_MEN]; /* the other men's squares */
    size_t blocker_count;
} ride_batch;

/* Every ray, from its far end backward, each followed by the square `pitch`, which is off the
 * board. A man can ride from a square to each one that precedes it in its ray. */
typedef struct ray_list {
    uint16_t *squares;
    size_t length;
} ray_list;

/* A square of a ray. `reach` is set to `before` and what can be ridden to from here. Then the ride
 * is carried on with the square's own targets, and with what passes it under the mask `open`. */
typedef struct sweep_stop {
    const uint64_t *targets, *before;
    uint64_t *reach;
    uint64_t open;
    int32_t square;
} sweep_stop;

static inline size_t general_tile_words(size_t pitch)
{
    return 3 * (pitch + 1) * TILE_LINES;
}

/* Some of a line's words, up to 64 of them: those that are not zero, in order. */
typedef struct packed_words {
    uint64_t present;
    uint64_t words[WORD_BITS];
} packed_words;

/* The squares of a row that have one value. */
typedef struct value_group {
    uint64_t squares;
    int32_t value;
} value_group;

/* A pawn's move is ranked by its merit, which is greater for a quicker win and for a slower loss,
 * and 0 for a draw. */
enum {
    MATING_MERIT = INT16_MAX - 8,
    NO_MERIT = INT16_MIN /* of no move */
};

static inline int16_t merit_of_move(int16_t after)
{
    int16_t decided = (int16_t)(after & 1 ? after - MATING_MERIT : MATING_MERIT - after);
    int16_t undecided = after == MNTB_SLICE_DRAW ? 0 : NO_MERIT;
    return (int16_t)(after < 0 ? undecided : decided);
}

/* The mover's value, which counts the move. */
static inline int16_t value_of_merit(int16_t merit, int16_t lag)
{
    int16_t decided = (int16_t)(merit < 0 ? MATING_MERIT + merit + 1 : MATING_MERIT - merit + lag);
    int16_t undecided = merit ? MNTB_SLICE_ILLEGAL : MNTB_SLICE_DRAW;
    return (int16_t)(merit && merit != NO_MERIT ? decided : undecided);
}

/* Whatever reads or writes a row of values touches 64 of them, however short the row. */
typedef struct general_kernel {
    /* Sets `reach` to the positions from which one of the moves leads to a set bit. */
    void (*gather)(uint64_t *reach, size_t pitch, const line_sources *sources);
    /* Adds the same for the fast man's rides. `tile` is working space that starts as zeros. */
    void (*ride)(const ride_batch *batch, size_t pitch, ray_list rays, uint64_t *tile);
    /* Goes along the stops of a ray of the middle man's, from its far end. */
    void (*sweep)(const sweep_stop *stops, size_t count, size_t pitch);
    /* Sets `apart` to `without` & `vacant`, less the words of the squares. */
    void (*find_apart)(uint64_t *apart, const uint64_t *without, uint64_t vacant,
                       const int32_t squares[MOST_FIXED_MEN], size_t pitch);
    /* Takes out of `open` the positions that are in both `reach` and `mask`, or with `invert` all
     * the others, and leaves those in `reach`. False if there were none. */
    bool (*take)(uint64_t *open, uint64_t *reach, const uint64_t *mask, bool invert, size_t pitch);
    /* Packs words[i] & mask[i], for up to 64 words. Returns how many are left. */
    size_t (*pack)(const uint64_t *words, const uint64_t *mask, size_t count, packed_words *out);
    void (*fill)(int16_t *values, size_t count, int16_t value);
    /* Sets the values of the bits. Word i is of the row that starts at values + i * row_length.
     * Returns the number of words. */
    size_t (*paint)(int16_t *values, size_t row_length, const packed_words *bits, int16_t value);
    /* The number of bits in the words whose rows are marked with 1. */
    uint32_t (*count)(const packed_words *bits, const uint8_t *marks);
    /* Groups these squares of a row by value, and returns the number of groups. */
    size_t (*group)(const int16_t *values, uint64_t squares, value_group *groups);
    /* Raises each of `best` to the merit of a move that leads to the value in `after`. */
    void (*offer)(int16_t *best, const int16_t *after, size_t count);
    /* Turns merits into values. */
    void (*settle)(int16_t *best, size_t count, int16_t lag);
} general_kernel;

extern const general_kernel general_portable_kernel, general_avx2_kernel, general_avx512_kernel;

#endif
