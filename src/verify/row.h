/* Reads rows: the positions that differ only in the square of Black's king, who is lifted.
 *
 * A move is legal if the position after it is not marked ILLEGAL. That does not trust the table,
 * because the marks are themselves derived and compared. */
#ifndef MNTB_VERIFY_ROW_H
#define MNTB_VERIFY_ROW_H

#include "examiner.h"

/* Whether two men share a square. */
static inline bool is_crowded(const placement *men)
{
    bool crowded = false;
    for (int man = KINGS; man < men->count; man++)
        for (int other = 0; other < man; other++)
            crowded |= are_same(men->men[other].square, men->men[man].square);
    return crowded;
}

/* The table's values, for men that are not crowded. They last until the next row is read. */
int32_t *verify_read_row(examiner *self, const placement *men);

/* The same for the row's image under each symmetry of a set, one after another. */
const int32_t *verify_read_images(examiner *self, const placement *men, unsigned ways);

/* Scores the moves that leave the men so, with `victim` taken unless he is NOBODY. `men` still has
 * the mover to move. A white man that has arrived on the cell's own square takes the king. */
void verify_score_row(examiner *self, const placement *men, int victim, bool by_pawn,
                      score *scores);

#endif
