#include "chess/unmodelled.h"

#include "base/error.h"

#define REFUSAL "the variant '%.64s' has a rule that mntb does not model: %s"

const mntb_step mntb_unmodelled_steps[1] = {{0, 1, 0}};

mntb_status mntb_refuse_rule(const char *variant, const char *rule, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL, REFUSAL, variant, rule);
}

mntb_status mntb_check_kind(const mntb_variant *variant, int kind, mntb_error *error)
{
    if (!variant->unmodelled[kind])
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                     REFUSAL ". It bears on every position with the piece %c", variant->name,
                     variant->unmodelled[kind], kind == MNTB_PAWN ? 'P' : variant->letters[kind]);
}

mntb_status mntb_check_rights(const mntb_variant *variant, mntb_error *error)
{
    if (!variant->unmodelled_rights)
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                     REFUSAL ". It bears unless the FEN's castling field is -", variant->name,
                     variant->unmodelled_rights);
}
