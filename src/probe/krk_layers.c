#include "probe/krk_layers.h"

#include "table/codec/krk/layout.h"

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
    mntb_layer *layer = &layers->layers[layers->count++];
    layer->block = slot->decoded.block;
    layer->number = place.slice;
    layer->symmetry = symmetry;
    layer->black_king = black_king;
    __builtin_prefetch(layer->block->bytes + place.slice * layer->block->record_bits / 8);
    return MNTB_OK;
}

/* On a large table each slice is a chain of reads from main memory. Taking all the layers through
 * a link at a time lets their waits overlap. */
static void find_slices(mntb_layers *layers)
{
    for (mntb_layer *layer = layers->layers; layer < layers->layers + layers->count; layer++) {
        layer->slice = mntb_slice_of(layer->block, layer->number);
        __builtin_prefetch(layer->slice.files.bytes);
        __builtin_prefetch(layer->slice.ranks.bytes);
        __builtin_prefetch(layer->slice.cells +
                           layer->slice.ranks.count * layer->slice.row_bits / 8);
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
    find_slices(layers);
    return status;
}

mntb_status mntb_krk_plies(mntb_cached_table *table, mntb_board board, mntb_krk krk,
                           int side_to_move, int32_t *plies, mntb_error *error)
{
    mntb_layers layers;
    mntb_status status = mntb_find_layers(table, board, krk, side_to_move, &layers, error);
    int32_t best = MNTB_NO_POSITION;
    for (const mntb_layer *layer = layers.layers; layer < layers.layers + layers.count; layer++) {
        int32_t moves =
            mntb_slice_moves(&layer->slice, mntb_reflect(board, layer->symmetry, krk.rook));
        int32_t worth =
            mntb_layer_worth((mntb_krk){krk.white_king, krk.rook, layer->black_king}, moves);
        best = worth > best ? worth : best;
    }
    mntb_release_layers(&layers);
    *plies = mntb_plies_of_worth(krk, side_to_move, best);
    return status;
}
