/* Positions are read in rows and derived in slabs. A row has a cell for each square of Black's
 * king, which is what tables read fastest. A slab has a row for each placement of the men from
 * `first` on, the last of them changing fastest. The men before those, and White's king, stand
 * still. */
#ifndef MNTB_VERIFY_SLAB_H
#define MNTB_VERIFY_SLAB_H

#include "examiner.h"

/* The cells from one square of a man to the next. */
static inline size_t run_of(const placement *men, int man)
{
    size_t run = 1;
    for (; man != MNTB_BLACK && man < men->count; man++)
        run *= (size_t)area_of(men->board);
    return run;
}

static inline size_t slab_size(const placement *men, int first)
{
    return run_of(men, first) * (size_t)area_of(men->board);
}

/* Steps the men from `first` on to their next row. After the last, false, and back to the first. */
static inline bool next_row(placement *men, int first)
{
    for (int man = men->count - 1; man >= first; man--) {
        mntb_square *square = &men->men[man].square;
        if (++square->file < men->board.files)
            return true;
        square->file = 0;
        if (++square->rank < men->board.ranks)
            return true;
        square->rank = 0;
    }
    return false;
}

static inline void fill(int32_t *cells, size_t count, int32_t value)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = value;
}

/* Whether two men share a square, Black's king apart. */
bool verify_is_crowded(const placement *men);

/* Whether tables have the row: it is not crowded, and its pawns are on ranks where they may be. */
bool verify_row_exists(const placement *men);

/* The table's values, or ILLEGAL throughout if the row does not exist. */
void verify_read_row(examiner *self, const placement *men, int32_t *row);

/* The same for positions that a move leads to, with what the move does to the clock. */
void verify_read_successors(examiner *self, const placement *after, bool by_pawn, int32_t *row);

/* For each cell of the row, the score of a move that ends there, by the side that `men` has to
 * move. Where one of its men shares a square with an enemy, the move is that capture. `spare` is
 * a scratch row. */
void verify_read_arrivals(examiner *self, const placement *men, bool by_pawn, int32_t *row,
                          int32_t *spare);

#endif
