/* A slice is read from the blocks for every square, legal or not. The illegal squares are then
 * struck out, which is cheap because they lie along a few rays. */
#include "probe/general_slice.h"

#include "probe/general_read.h"

typedef struct slice_in_making {
    const mntb_legality *legality;
    mntb_stored_position stored;
    int lifted;
    int32_t *plies;
} slice_in_making;

/* Until the rays have been struck out, this marks the other men's squares. */
enum {
    OCCUPIED = MNTB_SLICE_ILLEGAL - 1
};

static void fill(int32_t *plies, int32_t count, int32_t value)
{
    for (int32_t i = 0; i < count; i++)
        plies[i] = value;
}

static bool others_can_stand(const slice_in_making *slice)
{
    const mntb_point *men = slice->stored.men;
    bool possible = true;
    for (int man = 0; man < slice->legality->ending.material.men; man++) {
        if (man == slice->lifted)
            continue;
        possible &= mntb_may_stand(slice->legality, man, men[man] >> 16);
        for (int other = 0; other < man; other++)
            possible &= other == slice->lifted || men[man] != men[other];
    }
    return possible;
}

static void mark_others(const slice_in_making *slice, int32_t mark)
{
    const mntb_ending *ending = &slice->legality->ending;
    for (int man = 0; man < ending->material.men; man++)
        if (man != slice->lifted)
            slice->plies[mntb_point_index(ending->board, slice->stored.men[man])] = mark;
}

/* Strikes out the squares that a man would attack from a point, if he had this colour. */
static void strike_rays(const slice_in_making *slice, int man, int colour, mntb_point from)
{
    mntb_board board = slice->legality->ending.board;
    const mntb_movement *movement = mntb_movement_of_man(&slice->legality->ending, man);
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = mntb_step_of(movement, i, colour);
        int file = (uint16_t)from, rank = (int)(from >> 16);
        for (int left = step.range; left; left--) {
            file += step.files, rank += step.ranks;
            if ((unsigned)file >= (unsigned)board.files ||
                (unsigned)rank >= (unsigned)board.ranks ||
                slice->plies[rank * board.files + file] == OCCUPIED)
                break;
            slice->plies[rank * board.files + file] = MNTB_SLICE_ILLEGAL;
        }
    }
}

/* The caller has found no standing attack, so any check on the waiting king involves the lifted
 * man. */
static void strike_illegal(const slice_in_making *slice)
{
    const mntb_legality *legality = slice->legality;
    int mover = slice->stored.side_to_move, king = legality->first_man[!mover];
    int lifted = slice->lifted;
    mark_others(slice, OCCUPIED);
    for (int man = legality->first_man[mover]; man < legality->first_man[mover + 1]; man++)
        if (lifted == king)
            strike_rays(slice, man, mover, slice->stored.men[man]);
        else if (lifted == man) /* backward, which is how the other colour moves */
            strike_rays(slice, man, !mover, slice->stored.men[king]);
    mark_others(slice, MNTB_SLICE_ILLEGAL);

    mntb_board board = legality->ending.board;
    int32_t past_highest = (legality->highest_rank[lifted] + 1) * board.files;
    fill(slice->plies, legality->lowest_rank[lifted] * board.files, MNTB_SLICE_ILLEGAL);
    fill(slice->plies + past_highest, mntb_area(board) - past_highest, MNTB_SLICE_ILLEGAL);
}

/* An attack on the waiting king that the lifted man has no part in, if there is one. */
static mntb_attack find_standing_attack(const slice_in_making *slice)
{
    const mntb_legality *legality = slice->legality;
    int mover = slice->stored.side_to_move;
    mntb_attack attack = {.count = 0};
    if (slice->lifted == legality->first_man[!mover])
        return attack;
    for (int man = legality->first_man[mover]; man < legality->first_man[mover + 1]; man++)
        if (!attack.count && man != slice->lifted &&
            mntb_might_attack(legality, &slice->stored, man))
            attack = mntb_find_attack(legality, &slice->stored, man, slice->lifted);
    return attack;
}

/* Only the squares that block the attack can be legal. */
static mntb_status read_blocking_squares(const mntb_legality *legality, mntb_cached_table *table,
                                         slice_in_making *slice, mntb_attack attack,
                                         mntb_error *error)
{
    const mntb_ending *ending = &legality->ending;
    mntb_stored_position *stored = &slice->stored;
    mntb_square square =
        mntb_square_of_point(stored->men[legality->first_man[!stored->side_to_move]]);
    mntb_status status = MNTB_OK;
    for (int i = 1; i < attack.count && !status; i++) {
        square = mntb_square_at(square.file - attack.step.files, square.rank - attack.step.ranks);
        stored->men[slice->lifted] = mntb_point_of(square);
        if (mntb_is_legal_stored(legality, stored, ending->material.men))
            status =
                mntb_read_general(table, stored, ending->material.men,
                                  &slice->plies[mntb_square_index(ending->board, square)], error);
    }
    return status;
}

mntb_status mntb_general_slice(const mntb_legality *legality, mntb_cached_table *table,
                               const mntb_stored_position *stored, int lifted, int32_t *plies,
                               mntb_error *error)
{
    slice_in_making slice = {legality, *stored, lifted, plies};
    bool possible = others_can_stand(&slice);
    mntb_attack attack = possible ? find_standing_attack(&slice) : (mntb_attack){.count = 0};
    if (!possible || attack.count) {
        fill(plies, mntb_area(legality->ending.board), MNTB_SLICE_ILLEGAL);
        return read_blocking_squares(legality, table, &slice, attack, error);
    }
    mntb_status status = mntb_sweep(table, stored, lifted, plies, error);
    if (!status)
        strike_illegal(&slice);
    return status;
}
