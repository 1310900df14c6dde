#include "placement.h"

#include "verify.h"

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

static bool has_image(const mntb_step *steps, int count, int symmetry, mntb_step step)
{
    mntb_square image = image_of((mntb_board){1, 1}, symmetry, square_at(step.files, step.ranks));
    for (int i = 0; i < count; i++)
        if (steps[i].range == step.range &&
            are_same(square_at(steps[i].files, steps[i].ranks), image))
            return true;
    return false;
}

static unsigned symmetries_of_kind(const mntb_variant *variant, int kind)
{
    const mntb_step *steps;
    int count = mntb_variant_steps(variant, kind, &steps);
    unsigned group = (1U << SYMMETRIES) - 1;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
        for (int i = 0; i < count; i++)
            if (!has_image(steps, count, symmetry, steps[i]))
                group &= ~(1U << symmetry);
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

int verify_like_orders(const placement *men)
{
    int orders = 1;
    for (int man = KINGS; man < men->count; man++) {
        int alike = 1;
        for (int earlier = KINGS; earlier < man; earlier++)
            alike += are_alike(men->men[earlier], men->men[man]);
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
    return rank != MNTB_NO_DOUBLE_STEP &&
           rank == mntb_variant_pawn_rules(men->variant)->double_step_rank &&
           !verify_pawn_promotes(men, rank + 2);
}

int verify_promotions(const placement *men, int colour, uint8_t kinds[MNTB_MAX_PROMOTIONS])
{
    const mntb_pawn_rules *rules = mntb_variant_pawn_rules(men->variant);
    int count = 0;
    for (int i = 0; i < rules->promotion_count; i++) {
        mntb_piece promoted = {.colour = (uint8_t)colour, .kind = rules->promotions[i]};
        int present = 0, limit = rules->limits[promoted.kind];
        for (int man = KINGS; man < men->count; man++)
            present += are_alike(men->men[man], promoted);
        if (!limit || present < limit)
            kinds[count++] = promoted.kind;
    }
    return count;
}

/* ---- Smaller endings ---- */

static mntb_table_id id_of(const placement *men)
{
    mntb_table_id id = {men->variant, men->board, ""};
    char *letter = id.material;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        for (int man = 0; man < men->count; man++)
            if (men->men[man].colour == colour)
                *letter++ = mntb_variant_letter(men->variant, men->men[man].kind);
        *letter++ = colour == MNTB_WHITE ? 'v' : '\0';
    }
    return id;
}

static int list_captures(const placement *men, int victims_colour, mntb_table_id *smaller)
{
    int count = 0;
    for (int victim = KINGS; victim < men->count && men->count > KINGS + 1; victim++)
        if (men->men[victim].colour == victims_colour) {
            placement after = verify_without(*men, victim);
            smaller[count++] = id_of(&after);
        }
    return count;
}

int verify_smaller_tables(const mntb_table_id *id, mntb_table_id smaller[VERIFY_MAX_SMALLER])
{
    placement men = verify_men_of(id);
    int count = list_captures(&men, MNTB_WHITE, smaller);
    count += list_captures(&men, MNTB_BLACK, smaller + count);
    for (int pawn = KINGS; pawn < men.count; pawn++) {
        if (men.men[pawn].kind != MNTB_PAWN)
            continue;
        uint8_t kinds[MNTB_MAX_PROMOTIONS];
        for (int i = verify_promotions(&men, men.men[pawn].colour, kinds); i-- > 0;) {
            placement after = men;
            after.men[pawn].kind = kinds[i];
            smaller[count++] = id_of(&after);
            count += list_captures(&after, !men.men[pawn].colour, smaller + count);
        }
    }
    return count;
}
