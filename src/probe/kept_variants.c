#include "probe/kept_variants.h"

#include "chess/custom.h"

typedef struct mntb_kept_variant {
    mntb_variant *variant;
    struct mntb_kept_variant *next;
} mntb_kept_variant;

#define KIND(kind) (UINT64_C(1) << (kind))
#define VARIABLE_KINDS (KIND(MNTB_KINDS) - KIND(MNTB_FIRST_FAIRY) + KIND(MNTB_PAWN))

uint64_t mntb_variable_kinds(const mntb_ending *ending)
{
    uint64_t kinds = 0;
    for (int man = 0; man < ending->material.men; man++)
        kinds |= KIND(ending->material.kinds[man]);
    const mntb_pawn_rules *pawns = &ending->variant->pawns;
    for (int i = 0; kinds & KIND(MNTB_PAWN) && i < pawns->promotion_count; i++)
        kinds |= KIND(pawns->promotions[i]);
    return kinds & VARIABLE_KINDS;
}

static bool pawns_agree(const mntb_pawn_rules *a, const mntb_pawn_rules *b)
{
    return a->double_step_rank == b->double_step_rank &&
           a->more_double_step_ranks == b->more_double_step_ranks &&
           a->en_passant == b->en_passant && a->promotion_depth == b->promotion_depth &&
           a->may_stay_a_pawn == b->may_stay_a_pawn && a->promotion_count == b->promotion_count &&
           !memcmp(a->promotions, b->promotions, sizeof a->promotions) &&
           !memcmp(a->limits, b->limits, sizeof a->limits);
}

static bool movements_agree(const mntb_movement *a, const mntb_movement *b)
{
    return a->count == b->count &&
           (!a->count || !memcmp(a->steps, b->steps, (size_t)a->count * sizeof *a->steps));
}

bool mntb_rules_agree(const mntb_variant *a, const mntb_variant *b, uint64_t kinds)
{
    bool agree =
        mntb_same_board(a->board, b->board) && !memcmp(a->letters, b->letters, sizeof a->letters);
    for (; agree && kinds; kinds &= kinds - 1) {
        int kind = __builtin_ctzll(kinds);
        agree = kind == MNTB_PAWN ? pawns_agree(&a->pawns, &b->pawns)
                                  : movements_agree(&a->movements[kind], &b->movements[kind]);
    }
    return agree;
}

const mntb_variant *mntb_keep_variant(mntb_tablebase *tablebase, const mntb_variant *variant)
{
    if (mntb_rules_agree(&mntb_orthodox, variant, VARIABLE_KINDS))
        return &mntb_orthodox;
    for (mntb_kept_variant *kept = tablebase->variants; kept; kept = kept->next)
        if (mntb_rules_agree(kept->variant, variant, VARIABLE_KINDS))
            return kept->variant;
    mntb_kept_variant *kept = malloc(sizeof *kept);
    if (!kept || mntb_copy_variant(variant, &kept->variant, NULL)) {
        free(kept);
        return NULL;
    }
    kept->next = tablebase->variants;
    tablebase->variants = kept;
    return kept->variant;
}

void mntb_free_kept_variants(mntb_tablebase *tablebase)
{
    for (mntb_kept_variant *kept = tablebase->variants, *next; kept; kept = next) {
        next = kept->next;
        mntb_free_variant(kept->variant);
        free(kept);
    }
}
