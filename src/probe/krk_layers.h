/* How a value of KRvK comes from its table, which holds only positions with White to move.
 *
 * The table has a slice, over the rook's squares, for each pair of kings. With White to move the
 * answer is in the pair's own slice. With Black to move it is the best for him of up to eight, one
 * for each step of his king. Each slice that is read is a "layer", and its "worth" at a square is
 * how good that is for Black, so the greatest worth decides. White owns the rook, and the board may
 * lie either way. */
#ifndef MNTB_PROBE_KRK_LAYERS_H
#define MNTB_PROBE_KRK_LAYERS_H

#include "chess/krk.h"
#include "probe/cached_table.h"
#include "table/codec/krk/block.h"

typedef struct mntb_layer {
    const mntb_block *block;
    uint32_t number; /* of its slice there */
    mntb_slice slice;
    mntb_symmetry symmetry; /* takes the rook's square to the slice */
    mntb_square black_king;
} mntb_layer;

typedef struct mntb_layers {
    int count, slot_count;
    mntb_layer layers[MNTB_KING_STEPS];
    mntb_slot *slots[MNTB_KING_STEPS];
} mntb_layers;

/* The kings are on the board and apart; the rook's square is not read. The blocks stay in the
 * cache until the layers are released, which they need after a failure too. */
mntb_status mntb_find_layers(mntb_cached_table *table, mntb_board board, mntb_krk kings,
                             int side_to_move, mntb_layers *layers, mntb_error *error);

static inline void mntb_release_layers(const mntb_layers *layers)
{
    for (int i = 0; i < layers->slot_count; i++)
        mntb_slot_leave(layers->slots[i]);
}

/* A worth is White's moves to mate, MNTB_NO_WIN or this, so that Black prefers the greater. */
enum {
    MNTB_NO_POSITION = 0
};

/* `krk` has the layer's black king. If he stands on the rook, he has taken it. The worth is simply
 * the moves wherever the rook is on neither his file nor his rank. */
static inline int32_t mntb_layer_worth(mntb_krk krk, int32_t moves)
{
    if (mntb_same_square(krk.rook, krk.black_king))
        return MNTB_NO_WIN;
    return mntb_krk_in_check(krk) ? MNTB_NO_POSITION : moves;
}

/* Of a position whose three squares differ, from the greatest worth of its layers. */
static inline int32_t mntb_plies_of_worth(mntb_krk krk, int side_to_move, int32_t worth)
{
    if (worth != MNTB_NO_POSITION)
        return worth == MNTB_NO_WIN ? MNTB_SLICE_DRAW : 2 * worth - (side_to_move == MNTB_WHITE);
    if (side_to_move == MNTB_WHITE)
        return MNTB_SLICE_ILLEGAL;
    return mntb_krk_in_check(krk) ? 0 : MNTB_SLICE_DRAW;
}

/* Plies, or MNTB_SLICE_DRAW, of a legal position. */
mntb_status mntb_krk_plies(mntb_cached_table *table, mntb_board board, mntb_krk krk,
                           int side_to_move, int32_t *plies, mntb_error *error);

#endif
