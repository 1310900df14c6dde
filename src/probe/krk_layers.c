#include "probe/krk_layers.h"

#include "codec/krk/layout.h"

static mntb_status add_layer(mntb_cached_table *table, mntb_board board, mntb_square white_king,
                             mntb_square black_king, mntb_layers *layers, mntb_error *error)
{
    mntb_symmetry symmetry =
        mntb_symmetry_home(board, black_king) | (board.files > board.ranks ? MNTB_TRANSPOSE : 0);
    mntb_place place = mntb_locate(table->layout, mntb_reflect(board, symmetry, white_king),
                                   mntb_reflect(board, symmetry, black_king));
    mntb_slot *slot = &table->slots[place.block];
    if (!layers->slot_count || slot != layers->slots[layers->slot_count - 1]) {
        mntb_status status = mntb_hold_block(table, place.block, error);
        if (status)
            return status;
        layers->slots[layers->slot_count++] = slot;
    }
    const mntb_block *block = slot->decoded.block;
    __builtin_prefetch(block);
    __builtin_prefetch(&block->slices[place.slice]);
    layers->layers[layers->count++] =
        (mntb_layer){block, &block->slices[place.slice], symmetry, black_king};
    return MNTB_OK;
}

/* On a large table each slice is two reads from main memory, the second found by the first. This
 * starts all the second reads, so that their waits overlap. */
static void prefetch_matrices(const mntb_layers *layers)
{
    for (int i = 0; i < layers->count; i++) {
        const mntb_slice *slice = layers->layers[i].slice;
        const uint16_t *words = mntb_block_words(layers->layers[i].block);
        __builtin_prefetch(words + slice->starts);
        __builtin_prefetch(words + slice->cells);
        __builtin_prefetch(words + slice->cells + (size_t)slice->columns * slice->rows - 1);
    }
}

mntb_status mntb_find_layers(mntb_cached_table *table, mntb_board board, mntb_krk kings,
                             int side_to_move, mntb_layers *layers, mntb_error *error)
{
    layers->count = layers->slot_count = 0;
    mntb_status status = MNTB_OK;
    int steps = side_to_move == MNTB_WHITE ? 1 : MNTB_KING_STEPS;
    for (int step = 0; step < steps && !status; step++) {
        mntb_square king = steps == 1 ? kings.black_king : mntb_king_step(kings.black_king, step);
        if (mntb_on_board(board, king) && !mntb_touch(king, kings.white_king))
            status = add_layer(table, board, kings.white_king, king, layers, error);
    }
    prefetch_matrices(layers);
    return status;
}

mntb_status mntb_krk_plies(mntb_cached_table *table, mntb_board board, mntb_krk krk,
                           int side_to_move, int32_t *plies, mntb_error *error)
{
    mntb_layers layers;
    mntb_status status = mntb_find_layers(table, board, krk, side_to_move, &layers, error);
    int32_t best = MNTB_NO_POSITION;
    for (const mntb_layer *layer = layers.layers; layer < layers.layers + layers.count; layer++) {
        int32_t moves = mntb_slice_moves(layer->block, layer->slice,
                                         mntb_reflect(board, layer->symmetry, krk.rook));
        int32_t worth =
            mntb_layer_worth((mntb_krk){krk.white_king, krk.rook, layer->black_king}, moves);
        best = worth > best ? worth : best;
    }
    mntb_release_layers(&layers);
    *plies = mntb_plies_of_worth(krk, side_to_move, best);
    return status;
}
