#include "notation/variants/conclude.h"

#include "chess/rules.h"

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
        uint32_t files =
            whole &
            region->ranks[region->from_own_side ? own : mntb_relative_rank(board, colour, own)];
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

static const char *set_double_step(const outline *from, mntb_variant *variant)
{
    mntb_pawn_rules *pawns = &variant->pawns;
    int32_t ranks = from->has_double_step ? ranks_of_both(from, from->double_step) : 0;
    if (!ranks)
        return NULL;
    if (ranks == IRREGULAR || ranks & (ranks - 1))
        return "double steps from other than one whole rank, the same for both sides";
    pawns->double_step_rank = __builtin_ctz((unsigned)ranks);
    if (!mntb_has_double_step(pawns, variant->board))
        return "a double step into the promotion zone";

    /* A region names the squares passed over, and both sides' must be in both regions or neither.
     */
    int32_t passed =
        1 << (pawns->double_step_rank + 1) | 1 << (from->ranks - 2 - pawns->double_step_rank);
    int allowed = 0;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        int32_t region = own_ranks(from, &from->en_passant[colour], colour);
        const char *types = from->en_passant_types[colour];
        if (region == 0 || !strcmp(types, "-"))
            continue;
        if (region == IRREGULAR || (region & passed) != passed || strcmp(types, "p") != 0)
            return "en passant otherwise than in chess";
        allowed++;
    }
    pawns->en_passant = allowed;
    return allowed == 1 ? "en passant otherwise than in chess" : NULL;
}

const char *conclude_pawns(const outline *from, mntb_variant *variant)
{
    if (!variant->letters[MNTB_PAWN] || from->ranks < 3)
        return NULL;
    const char *rule = set_promotion_zone(from, &variant->pawns);
    return rule ? rule : set_double_step(from, variant);
}
