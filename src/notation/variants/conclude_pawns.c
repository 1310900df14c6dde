/* The pawn's rules. mntb models regions of whole ranks that are the same for both sides, as each
 * counts ranks from its own edge. */
#include "notation/variants/conclude.h"

#include "chess/rules.h"
#include "chess/unmodelled.h"

enum {
    IRREGULAR = -1
};

/* A bit for each rank of the region, from the side's own edge, less the first, where no pawn
 * stands. IRREGULAR if it has part of a rank. */
static int32_t own_ranks(const outline *from, const outline_region *region, int colour)
{
    mntb_board board = {from->files, from->ranks};
    uint32_t whole = (1U << board.files) - 1;
    int32_t ranks = 0;
    for (int own = 1; own < board.ranks; own++) {
        uint32_t files = whole & region->ranks[mntb_relative_rank(board, colour, own)];
        if (files && files != whole)
            return IRREGULAR;
        ranks |= (files != 0) << own;
    }
    return ranks;
}

static int32_t ranks_of_both(const outline *from, const outline_region regions[2])
{
    int32_t ranks = own_ranks(from, &regions[MNTB_WHITE], MNTB_WHITE);
    return ranks == own_ranks(from, &regions[MNTB_BLACK], MNTB_BLACK) ? ranks : IRREGULAR;
}

/* The most mobile piece comes first, as the queen does in chess. */
static const char *set_promotions(const outline *from, const uint8_t kinds[SLOTS],
                                  const mntb_variant *variant, mntb_pawn_rules *pawns)
{
    slot_set slots = from->roles[PROMOTED_TO][MNTB_WHITE];
    if (slots != from->roles[PROMOTED_TO][MNTB_BLACK])
        return MNTB_UNEVEN_PROMOTIONS;
    if (slots & (SLOT(SLOT_KING) | SLOT(SLOT_PAWN)))
        return "promotion to a king or a pawn";
    if (__builtin_popcountll(slots) > MNTB_MAX_PROMOTIONS)
        return "more than 12 pieces to promote to";
    _Static_assert(MNTB_MAX_PROMOTIONS == 12, "the message gives the limit");
    for (; slots; slots &= slots - 1) {
        int slot = __builtin_ctzll(slots), kind = kinds[slot], at = pawns->promotion_count++;
        if (variant->unmodelled[kind])
            return MNTB_UNMODELLED_PROMOTION;
        for (; at && mntb_compare_movements(&variant->movements[kind],
                                            &variant->movements[pawns->promotions[at - 1]]) < 0;
             at--)
            pawns->promotions[at] = pawns->promotions[at - 1];
        pawns->promotions[at] = (uint8_t)kind;
        pawns->limits[kind] = (uint8_t)from->pieces[slot].limit;
    }
    return NULL;
}

static const char *set_promotion_zone(const outline *from, mntb_pawn_rules *pawns)
{
    int32_t zone = ranks_of_both(from, from->promotion);
    if (zone == IRREGULAR || zone == 0 || zone & 2)
        return "promotion zones other than whole ranks past the second, the same for both sides "
               "(promotionRegionWhite, promotionRegionBlack)";
    int first = __builtin_ctz((unsigned)zone);
    pawns->promotion_depth = from->ranks - 1 - first;
    pawns->may_stay_a_pawn = !from->must_promote && pawns->promotion_depth;
    if (!from->must_promote && zone != (1 << from->ranks) - (1 << first))
        return "a promotion zone with a gap";
    if (!from->must_promote && !from->immobility_illegal)
        return "pawns that may stay pawns on the last rank (mandatoryPawnPromotion, "
               "immobilityIllegal)";
    return NULL;
}

static const char *set_double_step(const outline *from, mntb_pawn_rules *pawns)
{
    mntb_board board = {from->files, from->ranks};
    int32_t ranks = ranks_of_both(from, from->double_step);
    if (!ranks)
        return NULL;
    if (ranks == IRREGULAR || (ranks + (ranks & -ranks)) & ranks)
        return "double steps from other than one run of whole ranks, the same for both sides "
               "(doubleStepRegionWhite, doubleStepRegionBlack)";
    pawns->double_step_rank = __builtin_ctz((unsigned)ranks);
    pawns->more_double_step_ranks = __builtin_popcount((unsigned)ranks) - 1;
    int last = pawns->double_step_rank + pawns->more_double_step_ranks;
    if (!mntb_may_step_twice(pawns, board, last))
        return "a double step into the promotion zone";

    /* A side's region has the squares on which it may capture: those that the other's pass over. */
    uint32_t whole = (1U << board.files) - 1, somewhere = 0, everywhere = whole;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        for (int rank = pawns->double_step_rank; rank <= last; rank++) {
            int passed = mntb_relative_rank(board, mntb_opponent(colour), rank + 1);
            somewhere |= whole & from->en_passant[colour].ranks[passed];
            everywhere &= from->en_passant[colour].ranks[passed];
        }
    pawns->en_passant = somewhere;
    if (somewhere && everywhere != whole)
        return "en passant otherwise than in chess (enPassantRegion)";
    if (pawns->en_passant &&
        board.ranks - 2 - pawns->double_step_rank >= mntb_promotion_rank(pawns, board))
        return "en passant into the promotion zone";
    return NULL;
}

const char *conclude_pawns(const outline *from, const uint8_t kinds[SLOTS], mntb_variant *variant)
{
    mntb_pawn_rules pawns = {0};
    const char *rule = set_promotions(from, kinds, variant, &pawns);
    if (!rule)
        rule = set_promotion_zone(from, &pawns);
    if (!rule)
        rule = set_double_step(from, &pawns);
    if (!rule)
        variant->pawns = pawns;
    return rule;
}
