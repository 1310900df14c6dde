/* A move is legal if the position after it is not marked ILLEGAL. That does not trust the table,
 * because the marks are themselves derived and compared. */
#include "slab.h"

#include "sweep.h"

/* An earlier man on the same square, Black's king apart, or NOBODY. */
static inline int companion_of(const placement *men, int man)
{
    for (int other = 0; other < man; other++)
        if (other != MNTB_BLACK && are_same(men->men[other].square, men->men[man].square))
            return other;
    return NOBODY;
}

bool verify_is_crowded(const placement *men)
{
    for (int man = KINGS; man < men->count; man++)
        if (companion_of(men, man) != NOBODY)
            return true;
    return false;
}

bool verify_row_exists(const placement *men)
{
    for (int man = KINGS; man < men->count; man++) {
        mntb_piece piece = men->men[man];
        if (piece.kind == MNTB_PAWN &&
            !verify_pawn_may_stand(men, own_rank(men, piece, piece.square.rank)))
            return false;
    }
    return !verify_is_crowded(men);
}

void verify_read_row(examiner *self, const placement *men, int32_t *row)
{
    int area = area_of(men->board);
    if (men->count == KINGS) {
        for (int square = 0; square < area; square++)
            row[square] = are_apart(square_of(men->board, square), men->men[MNTB_WHITE].square)
                              ? DRAW
                              : ILLEGAL;
    } else if (self->error.status || !verify_row_exists(men) ||
               (self->dtz ? mntb_probe_dtz_slice : mntb_probe_slice)(
                   self->tablebase, position_to_read(self, men), MNTB_BLACK, row, (size_t)area,
                   &self->error) != MNTB_OK) {
        fill(row, (size_t)area, ILLEGAL);
    }
}

void verify_read_successors(examiner *self, const placement *after, bool by_pawn, int32_t *row)
{
    verify_read_row(self, after, row);
    if (self->dtz)
        verify_apply_zeroing(self->dtz, after, by_pawn, row, (size_t)area_of(after->board));
}

/* A man of the waiting side that shares its square with an enemy, Black's king apart. */
static int victim_in(const placement *men)
{
    for (int man = KINGS; man < men->count; man++) {
        int other = companion_of(men, man);
        if (other != NOBODY && men->men[other].colour != men->men[man].colour)
            return men->men[man].colour == men->side_to_move ? other : man;
    }
    return NOBODY;
}

static void read_after(examiner *self, const placement *men, int victim, bool by_pawn, int32_t *row)
{
    placement after = victim == NOBODY ? *men : verify_without(*men, victim);
    after.side_to_move = !men->side_to_move;
    verify_read_successors(self, &after, by_pawn, row);
}

void verify_read_arrivals(examiner *self, const placement *men, bool by_pawn, int32_t *row,
                          int32_t *spare)
{
    size_t area = (size_t)area_of(men->board);
    int victim = victim_in(men);
    if (victim == MNTB_WHITE) {
        fill(row, area, TAKES_THE_KING);
        return;
    }
    read_after(self, men, victim, by_pawn, row);
    verify_score(row, row, area);
    for (int man = 0; man < men->count; man++) {
        int square = index_of(men->board, men->men[man].square);
        if (men->men[man].colour == MNTB_BLACK)
            continue;
        if (men->side_to_move == MNTB_WHITE || man == MNTB_WHITE) {
            row[square] = TAKES_THE_KING;
        } else if (victim == NOBODY) {
            read_after(self, men, man, by_pawn, spare);
            row[square] = score_of(spare[square]);
        }
    }
}
