#include "chess/ending.h"

#include "base/error.h"

mntb_ending mntb_krk_ending(mntb_board board)
{
    return mntb_make_ending(board, (mntb_material){3, 2, {MNTB_KING, MNTB_ROOK, MNTB_KING}},
                            &mntb_orthodox);
}

bool mntb_is_krk(const mntb_ending *ending)
{
    const mntb_material *material = &ending->material;
    return material->men == 3 && material->white_men == 2 &&
           (material->kinds[1] == MNTB_ROOK ||
            (material->kinds[1] >= MNTB_FIRST_FAIRY &&
             !mntb_compare_movements(&ending->variant->movements[material->kinds[1]],
                                     &mntb_orthodox.movements[MNTB_ROOK])));
}

mntb_status mntb_check_ending(const mntb_ending *ending, mntb_error *error)
{
    mntb_board board = ending->board;
    mntb_status status = mntb_check_board(board.files, board.ranks, error);
    if (status != MNTB_OK)
        return status;
    mntb_material_letters name = mntb_spell_material(ending->material, ending->variant);
    int missing_ranks = 1 - mntb_last_pawn_rank(&ending->variant->pawns, board);
    if (mntb_count_kind(ending->material, MNTB_PAWN) && missing_ranks > 0)
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                         "%s cannot be played on %dx%d: a pawn needs at least %d ranks", name.text,
                         board.files, board.ranks, board.ranks + missing_ranks);

    mntb_ending stored = mntb_stored_ending(ending, NULL);
    double placements = 1;
    for (int man = 0; man < ending->material.men; man++)
        placements *= mntb_area(board);
    if (placements > (double)MNTB_MAX_PLACEMENTS && !mntb_is_krk(&stored))
        return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                         "%s on %dx%d is too large: its men have %.1e placements, and the limit "
                         "is %.1e",
                         name.text, board.files, board.ranks, placements,
                         (double)MNTB_MAX_PLACEMENTS);
    return MNTB_OK;
}

/* Those of the pieces alone, whatever the board. */
static unsigned piece_symmetries(const mntb_ending *ending)
{
    const mntb_variant *variant = ending->variant;
    unsigned symmetries = MNTB_ALL_SYMMETRIES;
    for (int man = 0; man < ending->material.men; man++) {
        int kind = ending->material.kinds[man];
        if (kind >= MNTB_FIRST_FAIRY)
            symmetries &= mntb_movement_symmetries(&variant->movements[kind]);
    }
    if (!mntb_count_kind(ending->material, MNTB_PAWN))
        return symmetries;
    symmetries &= 1U | 1U << MNTB_MIRROR_FILES;
    for (int i = 0; i < variant->pawns.promotion_count; i++)
        if (variant->pawns.promotions[i] >= MNTB_FIRST_FAIRY)
            symmetries &=
                mntb_movement_symmetries(&variant->movements[variant->pawns.promotions[i]]);
    return symmetries;
}

unsigned mntb_ending_symmetries(const mntb_ending *ending)
{
    unsigned mirrors = (1U << MNTB_TRANSPOSE) - 1;
    return piece_symmetries(ending) &
           (ending->board.files == ending->board.ranks ? MNTB_ALL_SYMMETRIES : mirrors);
}

mntb_ending mntb_stored_ending(const mntb_ending *ending, mntb_orientation *orientation)
{
    mntb_ending stored = *ending;
    mntb_orientation turn = {mntb_black_is_stronger(ending->material, ending->variant),
                             ending->board.files > ending->board.ranks &&
                                 piece_symmetries(ending) >> MNTB_TRANSPOSE & 1};
    if (turn.swap_colours)
        stored.material = mntb_swap_colours(ending->material);
    if (turn.transpose)
        stored.board = mntb_upright(ending->board);
    if (orientation)
        *orientation = turn;
    return stored;
}

int mntb_count_alike(const mntb_ending *ending, int colour, int kind)
{
    const mntb_movement *movements = ending->variant->movements;
    int count = 0;
    for (int man = 0; man < ending->material.men; man++) {
        int other = ending->material.kinds[man];
        count += mntb_colour_of_man(ending->material, man) == colour && other != MNTB_KING &&
                 other != MNTB_PAWN && !mntb_compare_movements(&movements[other], &movements[kind]);
    }
    return count;
}

bool mntb_may_promote(const mntb_ending *ending, int colour, int kind)
{
    int limit = ending->variant->pawns.limits[kind];
    return !limit || mntb_count_alike(ending, colour, kind) < limit;
}
