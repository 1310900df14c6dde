/* The plain solver of KRK for tests, which hold positions in the library's struct. */
#ifndef MNTB_SUPPORT_PLAIN_PLIES_H
#define MNTB_SUPPORT_PLAIN_PLIES_H

#include "chess/krk.h"
#include "plain/krk.h"

static inline int32_t plain_plies(const plain_table *table, mntb_krk position, int side_to_move)
{
    plain_krk squares = {position.white_king, position.rook, position.black_king};
    return plain_krk_plies(table, squares, side_to_move);
}

#endif
