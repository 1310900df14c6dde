/* Black's king sweeps along one row. Most other men sweep across rows, at a fixed stride. Only
 * where the lifted man takes part in choosing the symmetry must each square be located anew. */
#include "probe/general_sweep.h"

#include "codec/general/block.h"
#include "codec/general/locate.h"

/* Holds one block at a time. */
typedef struct block_reader {
    mntb_cached_table *table;
    uint32_t number;
    const mntb_general_block *block; /* NULL if it holds none */
    mntb_status status;
    mntb_error *error;
} block_reader;

static void release(block_reader *reader)
{
    if (reader->block)
        mntb_slot_leave(&reader->table->slots[reader->number]);
    reader->block = NULL;
}

static inline bool turn_to(block_reader *reader, uint32_t number)
{
    if (reader->block && number == reader->number)
        return true;
    release(reader);
    if ((reader->status = mntb_hold_block(reader->table, number, reader->error)))
        return false;
    reader->number = number;
    reader->block = reader->table->slots[number].decoded.block;
    return true;
}

static void sweep_row(block_reader *reader, mntb_general_row row, int32_t area,
                      int32_t *restrict plies)
{
    if (!turn_to(reader, row.block))
        return;
    const mntb_general_block *block = reader->block;
    for (int32_t square = 0; square < area; square++)
        plies[square] = mntb_general_plies(block, row.first + row.images[square]);
}

/* The rows between one square of a man and the next; 0 if it is not always the same. */
static uint64_t stride_of(const mntb_general_layout *layout, int man)
{
    if (layout->first_alike[man] != man ||
        (man + 1 < layout->ending.material.men && layout->first_alike[man + 1] == man))
        return 0;
    uint64_t stride = 1;
    for (int i = layout->dimension_count; i--; stride *= (uint64_t)layout->area)
        if (layout->dimensions[i] == man)
            return stride;
    return 0;
}

/* The symmetry that the men before this one decide on, or -1 if they leave it open. `first` becomes
 * the row that has him on the first square after it. */
static int find_symmetry(const mntb_general_layout *layout, const int32_t *squares, int man,
                         uint64_t stride, mntb_stored_row *first)
{
    uint64_t span = stride * (uint64_t)layout->area;
    mntb_stored_row stored = mntb_find_stored_row(layout, squares);
    int chosen = __builtin_ctz(stored.symmetries);
    unsigned rivals = layout->ways_home[squares[0]] & ~(1U << chosen);
    if (rivals) {
        mntb_stored_row own = mntb_row_under(layout, squares, (mntb_symmetry)chosen);
        for (; rivals; rivals &= rivals - 1) {
            mntb_stored_row rival =
                mntb_row_under(layout, squares, (mntb_symmetry)__builtin_ctz(rivals));
            if (rival.sector == own.sector && rival.row / span == own.row / span)
                return -1;
        }
    }
    *first = stored;
    first->row -= stride * mntb_general_images(layout, (mntb_symmetry)chosen)[squares[man]];
    return chosen;
}

static mntb_symmetry inverse_of(mntb_symmetry symmetry)
{
    bool turns = symmetry == (MNTB_TRANSPOSE | MNTB_MIRROR_FILES) ||
                 symmetry == (MNTB_TRANSPOSE | MNTB_MIRROR_RANKS);
    return turns ? symmetry ^ (MNTB_MIRROR_FILES | MNTB_MIRROR_RANKS) : symmetry;
}

/* Goes through the squares in the table's order, so that each block comes once. */
static bool sweep_by_stride(block_reader *reader, const int32_t *squares, int side_to_move, int man,
                            int32_t *restrict plies)
{
    const mntb_general_layout *layout = reader->table->layout;
    uint64_t stride = stride_of(layout, man);
    mntb_stored_row first;
    int symmetry = stride ? find_symmetry(layout, squares, man, stride, &first) : -1;
    if (symmetry < 0)
        return false;
    const uint16_t *origins = mntb_general_images(layout, inverse_of((mntb_symmetry)symmetry));
    uint32_t king =
        mntb_general_images(layout, (mntb_symmetry)symmetry)[squares[layout->black_king]];
    uint32_t area = (uint32_t)layout->area, rows = mntb_rows_in_block(layout, 0);
    for (uint32_t square = 0; square < area;) {
        uint64_t row = first.row + stride * square;
        if (!turn_to(reader, mntb_general_block_number(layout, first.sector, side_to_move,
                                                       (uint32_t)(row / rows))))
            break;
        const mntb_general_block *block = reader->block;
        for (row %= rows; row < rows && square < area; row += stride)
            plies[origins[square++]] = mntb_general_plies(block, (uint32_t)row * area + king);
    }
    return true;
}

static void sweep_square_by_square(block_reader *reader, int32_t *squares, int side_to_move,
                                   int man, int32_t *restrict plies)
{
    const mntb_general_layout *layout = reader->table->layout;
    for (squares[man] = 0; squares[man] < layout->area; squares[man]++) {
        mntb_general_row row = mntb_general_locate(layout, squares, side_to_move);
        if (!turn_to(reader, row.block))
            return;
        plies[squares[man]] =
            mntb_general_plies(reader->block, row.first + row.images[squares[layout->black_king]]);
    }
}

mntb_status mntb_sweep(mntb_cached_table *table, const mntb_placement *placement, int lifted,
                       int32_t *plies, mntb_error *error)
{
    const mntb_general_layout *layout = table->layout;
    int32_t squares[MNTB_MAX_MEN] = {0};
    for (int man = 0; man < layout->ending.material.men; man++)
        squares[man] = (int32_t)mntb_point_index(layout->ending.board, placement->men[man]);
    block_reader reader = {.table = table, .error = error};
    int side = placement->side_to_move;
    if (lifted == layout->black_king)
        sweep_row(&reader, mntb_general_locate(layout, squares, side), layout->area, plies);
    else if (!sweep_by_stride(&reader, squares, side, lifted, plies))
        sweep_square_by_square(&reader, squares, side, lifted, plies);
    release(&reader);
    return reader.status;
}
