/* Sets of rook squares, for one pair of kings.
 *
 * A rank is a lane of bits, and a band is as many lanes as fill a 256-bit vector (past 256 files,
 * one lane of several vectors). A set keeps each run of equal bands once, with a bit mask of the
 * bands that start a run. So band b of a set is run number popcount(cuts up to b), and sets are
 * combined without searching. A set has few runs on any board, but the code allows any number.
 *
 * On a board of very few bands the kings alone cut nearly all of them, so there every band starts a
 * run. Such a set is *dense*: it is a plain bitboard, and needs no counting of cuts. */
#ifndef MNTB_SOLVE_KRK_SET_H
#define MNTB_SOLVE_KRK_SET_H

#include "chess/board.h"

enum {
    VECTOR_BITS = 256,
    VECTOR_BYTES = VECTOR_BITS / 8,
    MAX_LANE_BITS = 1024,
    MAX_BAND_VECTORS = MAX_LANE_BITS / VECTOR_BITS,
    MAX_ROW_WORDS = MAX_LANE_BITS / 64,
    MAX_DENSE_BANDS = 4
};

_Static_assert(MNTB_MAX_SQUARES <= MAX_LANE_BITS * MAX_LANE_BITS, "the smaller side fits a lane");

/* The runs follow, aligned for vectors. Bits off the board and under the kings are clear. */
typedef struct rook_set {
    uint32_t count; /* of squares */
    uint32_t bytes; /* of the whole set */
    uint64_t cuts[];
} rook_set;

/* What all sets on one board have in common. */
typedef struct set_shape {
    mntb_board board; /* upright */
    int lane_bits, lane_shift;
    int band_shift; /* a rank's band is rank >> band_shift */
    int bands, band_vectors, cut_words;
    bool dense;
    int row_words; /* 64-bit words that hold a lane */
    size_t header_bytes, band_bytes, max_bytes;
    uint64_t lane_starts; /* the first bit of each lane in a word */
    uint64_t cut_at_end;  /* in the last word, if the last band is partly off the board */
    uint8_t *file_masks;  /* a band for each file */
    uint8_t *board_mask;  /* all the bands */
} set_shape;

static inline size_t in_whole_vectors(size_t bytes)
{
    return (bytes + VECTOR_BYTES - 1) / VECTOR_BYTES * VECTOR_BYTES;
}

static inline size_t set_header_bytes(int cut_words)
{
    return in_whole_vectors(sizeof(rook_set) + (size_t)cut_words * sizeof(uint64_t));
}

/* Fills in everything but the masks. */
set_shape set_shape_of(mntb_board board);
bool set_shape_make_masks(set_shape *shape);
void set_shape_free(set_shape *shape);

/* `set` has room for any set. */
void set_make_empty(const set_shape *shape, rook_set *set);

bool set_contains(const set_shape *shape, const rook_set *set, mntb_square square);

/* The first square of `larger` that is not in its proper subset `smaller`. */
mntb_square set_first_gain(const set_shape *shape, const rook_set *smaller, const rook_set *larger);

/* Sets laid end to end. Growing moves them. */
typedef struct set_list {
    uint8_t *bytes;
    size_t size, capacity;
} set_list;

bool set_list_grow(set_list *list, size_t capacity);
void set_list_free(set_list *list);

static inline rook_set *set_at(const set_list *list, size_t offset)
{
    return (rook_set *)(list->bytes + offset);
}

/* Room for more bytes, or NULL. Adding to the list's size keeps what is put there. */
static inline rook_set *set_list_reserve(set_list *list, size_t bytes)
{
    size_t needed = list->size + bytes;
    if (needed >= list->capacity && !set_list_grow(list, needed + list->size / 2 + 1))
        return NULL;
    return set_at(list, list->size);
}

#endif
