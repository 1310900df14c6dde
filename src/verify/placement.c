#include "placement.h"

#include <string.h>

placement verify_place_men(const mntb_table_id *id, const mntb_piece *pieces)
{
    placement men = {id->variant, id->board, .count = KINGS};
    int kings = 0;
    for (const char *letter = id->material; *letter; letter++) {
        uint8_t kind = *letter == 'v' ? 0 : (uint8_t)mntb_variant_kind(id->variant, *letter);
        kings += kind == MNTB_KING;
        if (kind)
            men.men[kind == MNTB_KING ? kings > 1 : men.count++] =
                (mntb_piece){pieces++->square, kings > 1, kind};
    }
    return men;
}

placement verify_without(placement men, int man)
{
    for (men.count--; man < men.count; man++)
        men.men[man] = men.men[man + 1];
    return men;
}

mntb_position verify_position_of(const placement *men)
{
    mntb_position position = {
        .board = men->board, .side_to_move = (uint8_t)men->side_to_move, .piece_count = men->count};
    memcpy(position.pieces, men->men, sizeof men->men);
    mntb_set_variant(&position, men->variant);
    return position;
}

/* ---- Symmetry ---- */

/* Whether the image of every step of `part` is a step of `whole`. */
static bool has_images(movement whole, movement part, int symmetry)
{
    for (const mntb_step *step = part.steps; step < part.steps + part.count; step++) {
        mntb_square image =
            image_of((mntb_board){1, 1}, symmetry, square_at(step->files, step->ranks));
        bool found = false;
        for (int i = 0; i < whole.count; i++)
            found |= whole.steps[i].range == step->range &&
                     are_same(square_at(whole.steps[i].files, whole.steps[i].ranks), image);
        if (!found)
            return false;
    }
    return true;
}

static unsigned symmetries_of_kind(const mntb_variant *variant, int kind)
{
    movement piece = movement_of(variant, kind);
    unsigned group = 0;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        group |= (unsigned)has_images(piece, piece, symmetry) << symmetry;
    return group;
}

unsigned verify_symmetries(const placement *men)
{
    const mntb_pawn_rules *rules = mntb_variant_pawn_rules(men->variant);
    unsigned group = (1U << (men->board.files == men->board.ranks ? SYMMETRIES : TRANSPOSE)) - 1;
    for (int man = KINGS; man < men->count; man++) {
        group &= symmetries_of_kind(men->variant, men->men[man].kind);
        for (int i = 0; men->men[man].kind == MNTB_PAWN && i < rules->promotion_count; i++)
            group &= symmetries_of_kind(men->variant, rules->promotions[i]);
    }
    return group;
}

/* ---- Like men ---- */

bool verify_same_movement(movement a, movement b)
{
    return has_images(a, b, 0) && has_images(b, a, 0);
}

static bool move_alike(const placement *men, int kind, int other)
{
    return verify_same_movement(movement_of(men->variant, kind), movement_of(men->variant, other));
}

static int count_kind(const placement *men, int colour, int kind)
{
    int count = 0;
    for (int man = KINGS; man < men->count; man++)
        count += men->men[man].colour == colour && men->men[man].kind == kind;
    return count;
}

bool verify_limit_binds(const placement *men, int colour, int kind)
{
    int limit = mntb_variant_pawn_rules(men->variant)->limits[kind];
    int pawns = count_kind(men, colour, MNTB_PAWN);
    return limit && pawns && pawns + count_kind(men, colour, kind) > limit;
}

bool verify_are_alike(const placement *men, int a, int b)
{
    mntb_piece first = men->men[a], second = men->men[b];
    if (first.colour != second.colour || first.kind == second.kind)
        return first.colour == second.colour;
    if (first.kind == MNTB_PAWN || second.kind == MNTB_PAWN ||
        !move_alike(men, first.kind, second.kind))
        return false;
    /* Limits make no difference while a pawn can always become some piece with this move. */
    const mntb_pawn_rules *rules = mntb_variant_pawn_rules(men->variant);
    bool counted = false;
    for (int i = 0; i < rules->promotion_count; i++) {
        int kind = rules->promotions[i];
        if (move_alike(men, kind, first.kind) && !verify_limit_binds(men, first.colour, kind))
            return true;
        counted |= kind == first.kind || kind == second.kind;
    }
    return !counted;
}

int verify_like_orders(const placement *men)
{
    int orders = 1;
    for (int man = KINGS; man < men->count; man++) {
        int alike = 1;
        for (int earlier = KINGS; earlier < man; earlier++)
            alike += verify_are_alike(men, earlier, man);
        orders *= alike;
    }
    return orders;
}

/* ---- Pawns ---- */

bool verify_pawn_promotes(const placement *men, int rank)
{
    return rank + mntb_variant_pawn_rules(men->variant)->promotion_depth >= men->board.ranks - 1;
}

bool verify_pawn_may_stand(const placement *men, int rank)
{
    return rank >= 1 && rank <= men->board.ranks - 2 &&
           (!verify_pawn_promotes(men, rank) ||
            mntb_variant_pawn_rules(men->variant)->may_stay_a_pawn);
}

bool verify_pawn_may_step_twice(const placement *men, int rank)
{
    const mntb_pawn_rules *rules = mntb_variant_pawn_rules(men->variant);
    int further = rank - rules->double_step_rank;
    return rules->double_step_rank != MNTB_NO_DOUBLE_STEP && further >= 0 &&
           further <= rules->more_double_step_ranks && !verify_pawn_promotes(men, rank + 2);
}

int verify_promotions(const placement *men, int colour, uint8_t kinds[MNTB_MAX_PROMOTIONS])
{
    const mntb_pawn_rules *rules = mntb_variant_pawn_rules(men->variant);
    int count = 0;
    for (int i = 0; i < rules->promotion_count; i++) {
        uint8_t kind = rules->promotions[i];
        if (!rules->limits[kind] || count_kind(men, colour, kind) < rules->limits[kind])
            kinds[count++] = kind;
    }
    return count;
}
