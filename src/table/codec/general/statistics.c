#include "table/codec/general/statistics.h"

static int32_t take_below(mntb_cursor *in, int32_t limit)
{
    uint64_t number = mntb_take_varint(in);
    in->failed |= number >= (uint64_t)limit;
    return in->failed ? 0 : (int32_t)number;
}

static mntb_wins take_wins(mntb_cursor *in, const mntb_ending *ending, int32_t length,
                           uint64_t *counts)
{
    mntb_wins wins = {.longest_plies = 2 * take_below(in, length / 2 + 1) - 1,
                      .histogram = counts,
                      .classes = counts + length};
    for (int man = 0; wins.longest_plies > 0 && man < ending->material.men; man++)
        wins.longest[man] = (mntb_piece){
            mntb_square_of(ending->board, take_below(in, mntb_area(ending->board))),
            (uint8_t)mntb_colour_of_man(ending->material, man), ending->material.kinds[man]};
    for (int32_t plies = 0; plies < length; plies++) {
        counts[plies] = mntb_take_varint(in);
        counts[length + plies] = mntb_take_varint(in);
    }
    return wins;
}

mntb_status mntb_take_general_statistics(mntb_cursor *in, const mntb_ending *ending,
                                         mntb_statistics *statistics, uint64_t **counts)
{
    *statistics = (mntb_statistics){.board = ending->board, .men = ending->material.men};
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        statistics->legal[side] = mntb_take_varint(in);
        statistics->drawn[side] = mntb_take_varint(in);
    }
    int32_t length = statistics->length = take_below(in, MNTB_MAX_GENERAL_PLIES + 2);
    size_t per_winner = 2 * (size_t)length;
    if (!(*counts = calloc(2 * per_winner + 1, sizeof **counts)))
        return MNTB_OUT_OF_MEMORY;
    statistics->wins[MNTB_WHITE] = take_wins(in, ending, length, *counts);
    statistics->wins[MNTB_BLACK] = take_wins(in, ending, length, *counts + per_winner);
    return in->failed || mntb_bytes_left(in) ? MNTB_CORRUPT_FILE : MNTB_OK;
}
