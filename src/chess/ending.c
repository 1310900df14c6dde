#include "chess/ending.h"

#include "base/error.h"

mntb_ending mntb_krk_ending(mntb_board board)
{
    return (mntb_ending){board, {3, 2, {MNTB_KING, MNTB_ROOK, MNTB_KING}}, &mntb_orthodox};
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

typedef struct ending_list {
    mntb_ending *endings;
    int count;
} ending_list;

/* Either man may be -1, for a move that is no promotion or no capture. */
static void add_ending_after(ending_list *list, const mntb_ending *ending, int pawn, int promotion,
                             int captured)
{
    mntb_piece pieces[MNTB_MAX_MEN] = {0};
    int men = 0;
    for (int man = 0; man < ending->material.men; man++)
        if (man != captured)
            pieces[men++] = (mntb_piece){
                .colour = (uint8_t)mntb_colour_of_man(ending->material, man),
                .kind = man == pawn ? (uint8_t)promotion : ending->material.kinds[man]};
    mntb_ending after = {ending->board, mntb_material_of(pieces, men, ending->variant, NULL),
                         ending->variant};
    after = mntb_stored_ending(&after, NULL);
    bool is_new = men > 2;
    for (int i = 0; is_new && i < list->count; i++)
        is_new = mntb_compare_endings(&list->endings[i], &after) != 0;
    if (is_new)
        list->endings[list->count++] = after;
}

static void add_promotions(ending_list *list, const mntb_ending *ending, int pawn, int captured)
{
    const mntb_pawn_rules *rules = &ending->variant->pawns;
    for (int i = 0; i < rules->promotion_count; i++)
        if (mntb_may_promote(ending, mntb_colour_of_man(ending->material, pawn),
                             rules->promotions[i]))
            add_ending_after(list, ending, pawn, rules->promotions[i], captured);
}

int mntb_smaller_endings(const mntb_ending *ending, mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS])
{
    ending_list list = {smaller, 0};
    mntb_material material = ending->material;
    for (int captured = -1; captured < material.men; captured++) {
        if (captured >= 0 && material.kinds[captured] == MNTB_KING)
            continue;
        if (captured >= 0)
            add_ending_after(&list, ending, -1, MNTB_NO_PIECE, captured);
        for (int man = 0; man < material.men; man++)
            if (material.kinds[man] == MNTB_PAWN &&
                (captured < 0 ||
                 mntb_colour_of_man(material, captured) != mntb_colour_of_man(material, man)))
                add_promotions(&list, ending, man, captured);
    }
    return list.count;
}
