/* Which cell of a table for one width speaks for a position. */
#ifndef MNTB_PROVE_CHECK_WIDTH_CELLS_H
#define MNTB_PROVE_CHECK_WIDTH_CELLS_H

#include "rules.h"

static inline int left_files(int files)
{
    return (files + 1) / 2;
}

static inline int fold(int gap, int threshold)
{
    return gap < threshold ? gap : threshold + ((gap - threshold) & 1);
}

/* Of the first `climbed` steps up a gap, those among its first or its last `reach`. */
static inline int rows_climbed(int climbed, int gap, int reach)
{
    climbed = smaller(larger(climbed, 0), gap);
    return smaller(climbed, reach) + larger(0, climbed - larger(reach, gap - reach));
}

/* More than a 32-bit size_t holds, for the greatest shapes that a header can give. */
static inline uint64_t table_cells(int files, proof_shape shape)
{
    return (uint64_t)left_files(files) * files * (2 * shape.kings + 3) * (shape.ends + 2) *
           (shape.ends + 2) * (6 * shape.reach + 1) * files;
}

static inline size_t cell_of(proof_position p, proof_shape shape)
{
    if (p.king.file >= left_files(p.files))
        p = mirrored(p);
    int low = smaller(p.king.rank, p.black.rank), high = larger(p.king.rank, p.black.rank);
    int above = p.ranks - 1 - high, between = fold(high - low, shape.kings);
    int lead = shape.kings + 1 + (p.black.rank < p.king.rank ? -between : between);
    int row = rows_climbed(p.rook.rank, low, shape.reach) +
              rows_climbed(p.rook.rank - low, high - low, shape.reach) +
              rows_climbed(p.rook.rank - high, above, shape.reach);

    size_t cell = (size_t)p.king.file * p.files + p.black.file;
    cell = cell * (2 * shape.kings + 3) + lead;
    cell = cell * (shape.ends + 2) + fold(above, shape.ends);
    cell = cell * (shape.ends + 2) + fold(low, shape.ends);
    cell = cell * (6 * shape.reach + 1) + row;
    return cell * p.files + p.rook.file;
}

#endif
