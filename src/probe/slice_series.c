#include "probe/slice_series.h"

#include "probe/general_slice.h"
#include "table/codec/general/locate.h"

static mntb_status read_afresh(mntb_slice_series *series, const mntb_stored_position *stored,
                               int lifted, int32_t *plies, mntb_error *error)
{
    mntb_status status =
        mntb_general_slice(series->legality, series->table, stored, lifted, plies, error);
    if (status || !series->restores || stored->side_to_move != MNTB_BLACK)
        return status;
    return mntb_restore_slice(&series->restorer, series->legality, series->table, stored, lifted,
                              plies, error);
}

/* False if a pawn is on a rank where none can stand, since that row belongs to other positions. */
static bool find_row(const mntb_slice_series *series, const mntb_stored_position *stored,
                     mntb_general_row *row)
{
    const mntb_general_layout *layout = series->table->layout;
    int32_t squares[MNTB_MAX_MEN] = {0};
    bool exists = true;
    for (int man = 0; man < layout->ending.material.men; man++) {
        squares[man] = (int32_t)mntb_point_index(layout->ending.board, stored->men[man]);
        exists &= mntb_may_stand(series->legality, man, stored->men[man] >> 16);
    }
    *row = mntb_general_locate(layout, squares, stored->side_to_move);
    return exists;
}

mntb_status mntb_next_slice(mntb_slice_series *series, const mntb_stored_position *stored,
                            int lifted, int32_t *restrict plies, mntb_error *error)
{
    const mntb_general_layout *layout = series->table->layout;
    size_t area = (size_t)layout->area;
    mntb_general_row row;
    if (!series->keeps_row || lifted != layout->black_king || !find_row(series, stored, &row))
        return read_afresh(series, stored, lifted, plies, error);
    if (series->row && series->block == row.block && series->first == row.first) {
        const int32_t *kept = series->row;
#pragma GCC unroll 8
        for (size_t square = 0; square < area; square++)
            plies[square] = kept[row.images[square]];
        return MNTB_OK;
    }
    mntb_status status = read_afresh(series, stored, lifted, plies, error);
    /* Without the memory, every slice is read afresh. */
    if (status || (!series->row && !(series->row = malloc(area * sizeof *series->row))))
        return status;
    series->block = row.block;
    series->first = row.first;
    int32_t *restrict kept = series->row;
#pragma GCC unroll 8
    for (size_t square = 0; square < area; square++)
        kept[row.images[square]] = plies[square];
    return MNTB_OK;
}

void mntb_end_series(mntb_slice_series *series)
{
    free(series->restorer.keys);
    free(series->row);
}
