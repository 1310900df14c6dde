#include "probe/dense.h"

#include "probe/rook_slice.h"

/* Expanding one pair of kings costs about as much as this many probes of a block. */
enum {
    PROBES_FOR_EACH_PAIR = 16
};

void mntb_dense_reset(mntb_entry *entry)
{
    free(atomic_exchange(&entry->dense, NULL));
    int32_t area = mntb_area(entry->layout.board);
    bool small = area <= MNTB_DENSE_MAX_SQUARES;
    atomic_store(&entry->probes_until_dense,
                 small ? PROBES_FOR_EACH_PAIR * entry->layout.planes * area : 0);
}

static void map_squares(mntb_dense *dense, mntb_board board)
{
    mntb_symmetry symmetries = board.files == board.ranks ? MNTB_SYMMETRIES : MNTB_TRANSPOSE;
    for (int32_t index = 0; index < mntb_area(board); index++) {
        mntb_square square = mntb_square_of(board, index);
        mntb_symmetry home = mntb_symmetry_home(board, square);
        dense->symmetry[index] = (uint8_t)home;
        dense->plane[index] = (uint8_t)mntb_home_index(board, mntb_reflect(board, home, square));
        for (mntb_symmetry symmetry = 0; symmetry < symmetries; symmetry++)
            dense->reflected[symmetry][index] =
                (uint8_t)mntb_square_index(board, mntb_reflect(board, symmetry, square));
    }
}

static bool expand_plane(mntb_entry *entry, mntb_square black_king, int side_to_move,
                         uint8_t *codes)
{
    mntb_board board = entry->layout.board;
    int32_t area = mntb_area(board), plies[MNTB_DENSE_MAX_SQUARES], all_bits = 0;
    for (int32_t king = 0; king < area; king++, codes += area) {
        if (mntb_rook_slice(entry, board, mntb_square_of(board, king), black_king, side_to_move,
                            plies, NULL))
            return false;
        for (int32_t rook = 0; rook < area; rook++) {
            int32_t code = plies[rook] - MNTB_SLICE_ILLEGAL;
            all_bits |= code;
            codes[rook] = (uint8_t)code;
        }
    }
    return all_bits <= UINT8_MAX;
}

void mntb_dense_expand(mntb_entry *entry)
{
    mntb_board board = entry->layout.board;
    size_t area = (size_t)mntb_area(board), planes = 2 * (size_t)entry->layout.planes;
    size_t size = sizeof(mntb_dense) + planes * area * area;
    if (!mntb_cache_reserve(entry->cache, size))
        return;
    mntb_dense *dense = malloc(size);
    bool sound = dense != NULL;
    for (size_t plane = 0; sound && plane < planes; plane++)
        sound = expand_plane(entry, mntb_home_square(board, (int32_t)(plane / 2)), (int)(plane % 2),
                             dense->codes + plane * area * area);
    if (!sound) {
        free(dense);
        mntb_cache_unreserve(entry->cache, size);
        return;
    }
    dense->area = (uint32_t)area;
    map_squares(dense, board);
    atomic_store(&entry->dense, dense);
}
