/* Reads the blocks with one man on each square in turn, without locating each position afresh.
 * Black's king goes along one row. Another man changes only his own term of the sum that names a
 * row (layout.h), and most often crosses the rows at a fixed stride. Only a man who has a like one
 * needs the full search, since the two may change places. */
#include "probe/general_slice.h"
#include "table/codec/general/block.h"
#include "table/codec/general/locate.h"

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

static void sweep_row(block_reader *reader, mntb_general_row row, int32_t *restrict plies)
{
    if (!turn_to(reader, row.block))
        return;
    const mntb_general_layout *layout = reader->table->layout;
    const mntb_general_block *block = reader->block;
    uint32_t area = (uint32_t)layout->area;
    const uint8_t *restrict codes = block->codes + row.first;
    if (!block->wide && row.images == layout->images) /* the compiler makes vectors of this */
        for (size_t square = 0; square < area; square++)
            plies[square] = mntb_plies_of_code(codes[square]);
    else if (!block->wide)
#pragma GCC unroll 8
        for (size_t square = 0; square < area; square++)
            plies[square] = mntb_plies_of_code(codes[row.images[square]]);
    else
        for (uint32_t square = 0; square < area; square++)
            plies[square] = mntb_general_plies(block, row.first + row.images[square]);
}

static bool has_a_like_man(const mntb_general_layout *layout, int man)
{
    return layout->first_alike[man] != man ||
           (man + 1 < layout->ending.material.men && layout->first_alike[man + 1] == man);
}

/* For each symmetry in the set, the sum of all but one man, who has no like. */
static void sum_the_others(const mntb_general_layout *layout, const int32_t *squares, int man,
                           unsigned symmetries, uint64_t sums[MNTB_SYMMETRIES])
{
    const uint64_t *terms = layout->terms + (ptrdiff_t)man * layout->area;
    for (; symmetries; symmetries &= symmetries - 1) {
        mntb_symmetry way = (mntb_symmetry)__builtin_ctz(symmetries);
        sums[way] = mntb_sum_under(layout, squares, layout->ending.material.men, way) -
                    terms[mntb_general_images(layout, way)[squares[man]]];
    }
}

static mntb_symmetry inverse_of(mntb_symmetry symmetry)
{
    bool turns = symmetry == (MNTB_TRANSPOSE | MNTB_MIRROR_FILES) ||
                 symmetry == (MNTB_TRANSPOSE | MNTB_MIRROR_RANKS);
    return turns ? symmetry ^ (MNTB_MIRROR_FILES | MNTB_MIRROR_RANKS) : symmetry;
}

/* Goes through the squares in the table's order, so that each block comes once. */
static void sweep_by_stride(block_reader *reader, uint64_t sum, uint64_t stride, int32_t black_king,
                            int side_to_move, int32_t *restrict plies)
{
    const mntb_general_layout *layout = reader->table->layout;
    const uint16_t *origins = mntb_general_images(layout, inverse_of(sum % MNTB_SYMMETRIES));
    uint32_t area = (uint32_t)layout->area;
    uint64_t step = (stride >> MNTB_ROW_SHIFT) * area;
    for (uint32_t square = 0; square < area;) {
        mntb_general_row row = mntb_row_at_sum(layout, sum + stride * square, side_to_move);
        if (!turn_to(reader, row.block))
            return;
        const mntb_general_block *block = reader->block;
        for (uint64_t number = row.first + row.images[black_king];
             number < block->count && square < area; number += step)
            plies[origins[square++]] = mntb_general_plies(block, (uint32_t)number);
    }
}

/* The symmetry whose sum stays the least although the man adds up to `most` to it, or -1. */
static int sole_way(const uint64_t *sums, unsigned ways, uint64_t most)
{
    int best = __builtin_ctz(ways);
    for (unsigned rest = ways; rest; rest &= rest - 1)
        best = sums[__builtin_ctz(rest)] < sums[best] ? __builtin_ctz(rest) : best;
    for (unsigned rest = ways & ~(1U << best); rest; rest &= rest - 1)
        if (sums[__builtin_ctz(rest)] - sums[best] <= most)
            return -1;
    return best;
}

static inline bool read_value(block_reader *reader, mntb_general_row row, int32_t black_king,
                              int32_t *plies)
{
    if (!turn_to(reader, row.block))
        return false;
    *plies = mntb_general_plies(reader->block, row.first + row.images[black_king]);
    return true;
}

static void sweep_by_terms(block_reader *reader, const int32_t *squares, int side_to_move, int man,
                           int32_t *restrict plies)
{
    const mntb_general_layout *layout = reader->table->layout;
    const uint64_t *terms = layout->terms + (ptrdiff_t)man * layout->area;
    int32_t black_king = squares[layout->black_king];
    bool chooses_the_way = man == 0 && !layout->pawn_count;
    unsigned ways = chooses_the_way ? layout->symmetries : layout->ways_home[squares[0]];
    uint64_t sums[MNTB_SYMMETRIES] = {0};
    sum_the_others(layout, squares, man, ways, sums);

    bool has_stride =
        !chooses_the_way && layout->ending.material.kinds[man] != MNTB_PAWN && layout->area > 1;
    int sole = has_stride ? sole_way(sums, ways, terms[layout->area - 1]) : -1;
    if (sole >= 0) {
        sweep_by_stride(reader, sums[sole], terms[1], black_king, side_to_move, plies);
        return;
    }
    for (int32_t square = 0; square < layout->area; square++) {
        uint64_t least = UINT64_MAX;
        for (unsigned rest = chooses_the_way ? layout->ways_home[square] : ways; rest;
             rest &= rest - 1) {
            mntb_symmetry way = (mntb_symmetry)__builtin_ctz(rest);
            uint64_t sum = sums[way] + terms[mntb_general_images(layout, way)[square]];
            least = sum < least ? sum : least;
        }
        if (!read_value(reader, mntb_row_at_sum(layout, least, side_to_move), black_king,
                        &plies[square]))
            return;
    }
}

static void sweep_square_by_square(block_reader *reader, int32_t *squares, int side_to_move,
                                   int man, int32_t *restrict plies)
{
    const mntb_general_layout *layout = reader->table->layout;
    for (squares[man] = 0; squares[man] < layout->area; squares[man]++)
        if (!read_value(reader, mntb_general_locate(layout, squares, side_to_move),
                        squares[layout->black_king], &plies[squares[man]]))
            return;
}

mntb_status mntb_sweep(mntb_cached_table *table, const mntb_stored_position *stored, int lifted,
                       int32_t *plies, mntb_error *error)
{
    const mntb_general_layout *layout = table->layout;
    int32_t squares[MNTB_MAX_MEN] = {0};
    for (int man = 0; man < layout->ending.material.men; man++)
        squares[man] = (int32_t)mntb_point_index(layout->ending.board, stored->men[man]);
    block_reader reader = {.table = table, .error = error};
    int side = stored->side_to_move;
    if (lifted == layout->black_king)
        sweep_row(&reader, mntb_general_locate(layout, squares, side), plies);
    else if (has_a_like_man(layout, lifted))
        sweep_square_by_square(&reader, squares, side, lifted, plies);
    else
        sweep_by_terms(&reader, squares, side, lifted, plies);
    release(&reader);
    return reader.status;
}
