/* The public calls that read a variant's data. */
#include "chess/variant.h"

#include "base/error.h"

static const mntb_variant *or_orthodox(const mntb_variant *variant)
{
    return variant ? variant : &mntb_orthodox;
}

void mntb_set_variant(mntb_position *position, const mntb_variant *variant)
{
    position->variant = variant == &mntb_orthodox ? NULL : variant;
}

const mntb_variant *mntb_get_variant(const mntb_position *position)
{
    return mntb_variant_of(position);
}

const char *mntb_variant_name(const mntb_variant *variant)
{
    return or_orthodox(variant)->name;
}

mntb_board mntb_variant_board(const mntb_variant *variant)
{
    return or_orthodox(variant)->board;
}

mntb_status mntb_check_variant_board(const mntb_variant *variant, mntb_board board,
                                     mntb_error *error)
{
    if (!variant->board.files || mntb_same_board(variant->board, board))
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the variant %s is played on %dx%d, not %dx%d",
                     variant->name ? variant->name : "in use", (int)variant->board.files,
                     (int)variant->board.ranks, (int)board.files, (int)board.ranks);
}

int mntb_variant_kind(const mntb_variant *variant, char letter)
{
    const char *letters = or_orthodox(variant)->letters;
    const char *found = memchr(letters, mntb_capital(letter), MNTB_KINDS);
    return found ? (int)(found - letters) : MNTB_NO_PIECE;
}

char mntb_variant_letter(const mntb_variant *variant, int kind)
{
    return or_orthodox(variant)->letters[kind > 0 && kind < MNTB_KINDS ? kind : MNTB_NO_PIECE];
}

int mntb_variant_steps(const mntb_variant *variant, int kind, const mntb_step **steps)
{
    bool present = mntb_variant_letter(variant, kind) && !or_orthodox(variant)->unmodelled[kind];
    mntb_movement movement = or_orthodox(variant)->movements[present ? kind : MNTB_NO_PIECE];
    *steps = movement.steps;
    return movement.count;
}

const mntb_pawn_rules *mntb_variant_pawn_rules(const mntb_variant *variant)
{
    return &or_orthodox(variant)->pawns;
}
