/* A small board's table, expanded to one byte a position for both sides to move.
 *
 * It is made once the table has been probed often enough to repay the work, and is never evicted,
 * so reading it writes nothing that threads share. */
#ifndef MNTB_PROBE_DENSE_H
#define MNTB_PROBE_DENSE_H

#include "chess/krk.h"
#include "probe/tablebase.h"

enum {
    MNTB_DENSE_MAX_SQUARES = 256
};

typedef struct mntb_dense {
    uint32_t area;
    /* Squares are numbered on the upright board. These two go by the black king's square. */
    uint8_t plane[MNTB_DENSE_MAX_SQUARES];
    uint8_t symmetry[MNTB_DENSE_MAX_SQUARES];
    uint8_t reflected[MNTB_SYMMETRIES][MNTB_DENSE_MAX_SQUARES];
    /* Plies less MNTB_SLICE_ILLEGAL, by plane, side to move, white king and rook. */
    uint8_t codes[];
} mntb_dense;

/* Frees the expansion, if any, and starts counting probes again. There must be no readers. */
void mntb_dense_reset(mntb_entry *entry);

/* If memory is short or a block is damaged, the table just stays as it is. */
void mntb_dense_expand(mntb_entry *entry);

static inline void mntb_dense_count_probe(mntb_entry *entry)
{
    if (atomic_load_explicit(&entry->probes_until_dense, memory_order_relaxed) > 0 &&
        atomic_fetch_sub_explicit(&entry->probes_until_dense, 1, memory_order_relaxed) == 1)
        mntb_dense_expand(entry);
}

/* Plies, MNTB_SLICE_DRAW or MNTB_SLICE_ILLEGAL. The board may be either way up. */
static inline int32_t mntb_dense_plies(const mntb_dense *dense, mntb_board board, mntb_krk krk,
                                       int side_to_move)
{
    if (board.files > board.ranks) {
        board = mntb_upright(board);
        krk = (mntb_krk){mntb_transposed(krk.white_king), mntb_transposed(krk.rook),
                         mntb_transposed(krk.black_king)};
    }
    int32_t white_king = mntb_square_index(board, krk.white_king);
    int32_t black_king = mntb_square_index(board, krk.black_king);
    int32_t rook = mntb_square_index(board, krk.rook);

    const uint8_t *reflected = dense->reflected[dense->symmetry[black_king]];
    uint32_t plane = 2U * dense->plane[black_king] + (uint32_t)side_to_move;
    uint32_t index = (plane * dense->area + reflected[white_king]) * dense->area + reflected[rook];
    return dense->codes[index] + MNTB_SLICE_ILLEGAL;
}

#endif
