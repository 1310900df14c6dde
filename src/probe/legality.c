/* The slow half of the test of legality, for the few men that might attack the waiting king. */
#include "probe/legality.h"

static void mark_attacks(mntb_legality *legality, int man, mntb_step step)
{
    mntb_board board = legality->ending.board;
    for (int count = 1; count <= step.range && count <= MNTB_ATTACK_SPAN; count++) {
        int files = count * step.files, ranks = count * step.ranks;
        if (abs(files) < board.files && abs(ranks) < board.ranks)
            legality
                ->attackers[mntb_attack_index(0, mntb_point_of(mntb_square_at(files, ranks)))] |=
                (uint8_t)(1 << man);
    }
}

void mntb_legality_init(mntb_legality *legality, const mntb_ending *ending)
{
    mntb_material material = ending->material;
    *legality = (mntb_legality){*ending,
                                {0, material.white_men, material.men},
                                .has_pawns = mntb_count_kind(material, MNTB_PAWN)};
    int top = ending->board.ranks - 1;
    int last = mntb_last_pawn_rank(&ending->variant->pawns, ending->board);
    for (int man = 0; man < material.men; man++) {
        int colour = mntb_colour_of_man(material, man);
        bool is_pawn = material.kinds[man] == MNTB_PAWN;
        legality->lowest_rank[man] = (uint16_t)(!is_pawn ? 0 : colour ? top - last : 1);
        legality->highest_rank[man] = (uint16_t)(!is_pawn ? top : colour ? top - 1 : last);
        const mntb_movement *movement = mntb_movement_of_man(ending, man);
        for (int i = 0; i < movement->count; i++)
            mark_attacks(legality, man, mntb_step_of(movement, i, colour));
    }
}

/* How many steps lead from one square to the other, or 0. */
static int steps_between(mntb_point from, mntb_point to, mntb_step step)
{
    int files = (uint16_t)to - (uint16_t)from, ranks = (int)(to >> 16) - (int)(from >> 16);
    int ahead = files * step.files + ranks * step.ranks;
    if (files * step.ranks != ranks * step.files || ahead <= 0)
        return 0;
    int length = step.files * step.files + step.ranks * step.ranks;
    return ahead % length ? 0 : ahead / length;
}

static bool is_blocked(const mntb_stored_position *stored, int men, int man, mntb_attack attack,
                       int absent)
{
    for (int other = 0; other < men; other++) {
        int count = steps_between(stored->men[man], stored->men[other], attack.step);
        if (other != absent && count && count < attack.count)
            return true;
    }
    return false;
}

mntb_attack mntb_find_attack(const mntb_legality *legality, const mntb_stored_position *stored,
                             int man, int absent)
{
    const mntb_movement *movement = mntb_movement_of_man(&legality->ending, man);
    mntb_point king = stored->men[legality->first_man[!stored->side_to_move]];
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = mntb_step_of(movement, i, stored->side_to_move);
        mntb_attack attack = {step, steps_between(stored->men[man], king, step)};
        if (attack.count && attack.count <= step.range &&
            !is_blocked(stored, legality->ending.material.men, man, attack, absent))
            return attack;
    }
    return (mntb_attack){.count = 0};
}
