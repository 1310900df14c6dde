#include "plain/counts.h"

#include "chess/builtin.h"

int plain_men_of(const plain_position *position, int colour)
{
    int count = 0;
    for (int man = 0; man < position->count; man++)
        count += position->men[man].colour == colour;
    return count;
}

static int moving_as(const plain_position *position, const mntb_movement *movement)
{
    int count = 0;
    for (int man = 0; man < position->count; man++) {
        int kind = position->men[man].kind;
        count += kind != MNTB_PAWN &&
                 !mntb_compare_movements(&position->variant->movements[kind], movement);
    }
    return count;
}

/* The moves allowed for mating a bare king, or 0 for any number. */
static int moves_to_mate(const plain_position *position, mntb_counting counting)
{
    int rooks = moving_as(position, &mntb_orthodox.movements[MNTB_ROOK]);
    int knights = moving_as(position, &mntb_orthodox.movements[MNTB_KNIGHT]);
    int khons = moving_as(position, &mntb_khon);
    if (counting == MNTB_COUNT_ASEAN)
        return rooks ? 16 : khons ? 44 : knights ? 64 : 0;
    return rooks > 1 ? 8 : rooks ? 16 : khons > 1 ? 22 : knights > 1 ? 32 : khons ? 44 : 64;
}

plain_count plain_first_count(const plain_position *position, mntb_counting counting)
{
    bool makruk = counting == MNTB_COUNT_MAKRUK;
    if ((!makruk && counting != MNTB_COUNT_ASEAN) || plain_pawns(position))
        return (plain_count){0, 0};
    int movers = plain_men_of(position, position->side_to_move);
    if (movers > 1 && movers < position->count - 1)
        return (plain_count){makruk ? 128 : 0, 0};
    return (plain_count){2 * moves_to_mate(position, counting),
                         (makruk ? 2 * position->count : 0) - (movers > 1)};
}

bool plain_starts_count(const plain_position *before, bool running, const plain_position *after,
                        mntb_counting counting)
{
    bool bared = after->count < before->count && plain_men_of(after, after->side_to_move) == 1;
    return (!running || bared) && plain_first_count(after, counting).limit;
}
