#include "chess/ending.h"

#include "base/error.h"
#include "chess/unmodelled.h"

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
    for (int man = 0; man < ending->material.men && status == MNTB_OK; man++)
        status = mntb_check_kind(ending->variant, ending->material.kinds[man], error);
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

mntb_position mntb_men_of(const mntb_ending *ending, int side_to_move)
{
    mntb_position position = {.board = ending->board,
                              .side_to_move = (uint8_t)side_to_move,
                              .variant = ending->variant,
                              .piece_count = ending->material.men};
    for (int man = 0; man < position.piece_count; man++)
        position.pieces[man] =
            (mntb_piece){.colour = (uint8_t)mntb_colour_of_man(ending->material, man),
                         .kind = ending->material.kinds[man]};
    return position;
}

/* A king has two neighbours of the other colour on either side of a diagonal, and the enemy king
 * cannot guard both. So a lone piece never mates if all that it attacks is of one colour. */
static bool cannot_mate_alone(const mntb_movement *movement, mntb_board board)
{
    bool keeps_colour = true, changes_colour = true;
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = movement->steps[i];
        bool odd = (step.files + step.ranks) & 1;
        keeps_colour &= !odd;
        changes_colour &= odd && step.range == MNTB_LEAP;
    }
    return board.files > 1 && board.ranks > 1 && (keeps_colour || changes_colour);
}

/* Whether there are no pawns, and no mate is possible after any capture. */
static bool every_capture_draws(const mntb_ending *ending)
{
    mntb_material material = ending->material;
    bool draws = material.men <= 4 && !mntb_count_kind(material, MNTB_PAWN);
    for (int man = 0; draws && material.men == 4 && man < material.men; man++)
        draws = material.kinds[man] == MNTB_KING ||
                cannot_mate_alone(&ending->variant->movements[material.kinds[man]], ending->board);
    return draws;
}

mntb_ending mntb_dtz_ending(const mntb_ending *ending, mntb_count_rule rule)
{
    mntb_ending dtz = mntb_make_ending(ending->board, ending->material, ending->variant);
    if (mntb_is_no_rule(rule) || rule.counting == MNTB_COUNT_OTHER || every_capture_draws(ending))
        return dtz;
    mntb_position men = mntb_men_of(ending, MNTB_WHITE);
    if (mntb_phase_of(&men, rule).kind != MNTB_BARE_COUNT)
        dtz.rule = rule;
    return dtz;
}

bool mntb_abridges_black(const mntb_ending *stored)
{
    return stored->rule.moves > 0;
}
