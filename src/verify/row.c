#include "row.h"

int32_t *verify_read_row(examiner *self, const placement *men)
{
    int area = area_of(men->board);
    if (men->count == KINGS) {
        for (int square = 0; square < area; square++)
            self->rows[square] =
                are_apart(square_of(men->board, square), men->men[MNTB_WHITE].square) ? DRAW
                                                                                      : ILLEGAL;
    } else if (!self->error.status) {
        (self->dtz ? mntb_probe_dtz_slice
                   : mntb_probe_slice)(self->tablebase, position_to_read(self, men), MNTB_BLACK,
                                       self->rows, (size_t)area, &self->error);
    }
    return self->rows;
}

const int32_t *verify_read_images(examiner *self, const placement *men, unsigned ways)
{
    mntb_square squares[SYMMETRIES * MNTB_MAX_MEN], *next = squares;
    for (int symmetry = 0; ways >> symmetry; symmetry++)
        for (int man = 0; is_in(ways, symmetry) && man < men->count; man++)
            *next++ = image_of(men->board, symmetry, men->men[man].square);
    if (!self->error.status)
        (self->dtz ? mntb_probe_dtz_slices
                   : mntb_probe_slices)(self->tablebase, position_to_read(self, men), MNTB_BLACK,
                                        squares, (size_t)order_of(ways), self->rows, &self->error);
    return self->rows;
}

VECTORISED void verify_score_row(examiner *self, const placement *men, int victim, bool by_pawn,
                                 score *restrict scores)
{
    size_t area = (size_t)area_of(men->board);
    if (victim == MNTB_WHITE) {
        fill(scores, area, TAKES_THE_KING);
        return;
    }
    placement after = victim == NOBODY ? *men : verify_without(*men, victim);
    after.side_to_move = !men->side_to_move;
    if (is_crowded(&after)) {
        fill(scores, area, NO_MOVE);
        return;
    }
    int32_t *values = verify_read_row(self, &after);
    if (self->dtz)
        verify_apply_zeroing(self->dtz, &after, by_pawn, values, area);
    for (size_t i = 0; i < area; i++)
        scores[i] = score_of(values[i]);
    for (int man = 0; men->side_to_move == MNTB_WHITE && man < men->count; man++)
        if (is_to_move(men, man))
            scores[index_of(men->board, men->men[man].square)] = TAKES_THE_KING;
}
