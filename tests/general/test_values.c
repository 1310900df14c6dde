/* Every position of the general solver's tables, against other solvers. */
#include "general/tables.h"
#include "plain/general.h"
#include "solve/general/general.h"
#include "solve/general/state.h"
#include "table/codec/general/block.h"
#include "table/codec/general/locate.h"

#include <criterion/criterion.h>

enum {
    MAX_AREA = 160
};

/* Steps through the squares of all but one man, and then the side to move. */
static bool next_position(mntb_position *position, int lifted)
{
    for (int man = 0; man < position->piece_count; man++) {
        mntb_square *square = &position->pieces[man].square;
        int32_t next =
            (mntb_square_index(position->board, *square) + 1) % mntb_area(position->board);
        *square = mntb_square_of(position->board, man == lifted ? 0 : next);
        if (man != lifted && next)
            return true;
    }
    return position->side_to_move ^= 1;
}

static void compare_with_plain(const char *material, int files, int ranks,
                               const mntb_variant *variant)
{
    mntb_ending ending = ending_of(material, files, ranks, variant);
    mntb_tablebase *tablebase = tablebase_for(&ending, true);
    plain_ending *plain;
    cr_assert_eq(plain_solve_ending(&ending, &plain, NULL), MNTB_OK);
    mntb_position position = mntb_men_of(&ending, MNTB_WHITE);
    int king = ending.material.white_men;
    do {
        int32_t plies[MAX_AREA];
        mntb_square squares[MNTB_MAX_MEN];
        if (mntb_probe_slice(tablebase, &position, king, plies, MAX_AREA, NULL) != MNTB_OK)
            cr_assert_fail("%s: no slice", material);
        for (int man = 0; man < position.piece_count; man++)
            squares[man] = position.pieces[man].square;
        for (int32_t square = 0; square < files * ranks; square++) {
            squares[king] = mntb_square_of(ending.board, square);
            int32_t expected = plain_ending_plies(plain, squares, position.side_to_move);
            if (plies[square] != expected)
                cr_assert_fail("%s: %d for %d", mntb_name_of_ending(&ending).text, plies[square],
                               expected);
        }
    } while (next_position(&position, king));
    plain_free_ending(plain);
    mntb_close(tablebase);
}

Test(general, captures_both_ways)
{
    compare_with_plain("KQvKR", 4, 4, &mntb_orthodox);
    compare_with_plain("KRvKB", 3, 5, &mntb_orthodox);
    compare_with_plain("KQvKN", 5, 5, &mntb_orthodox);
    compare_with_plain("KRNvKR", 3, 3, &mntb_orthodox);
}

Test(general, like_pieces)
{
    compare_with_plain("KRRvK", 3, 4, &mntb_orthodox);
    compare_with_plain("KBBvK", 4, 4, &mntb_orthodox);
    compare_with_plain("KNNNvK", 3, 4, &mntb_orthodox);
    compare_with_plain("KRRvKNN", 2, 4, &mntb_orthodox);
    compare_with_plain("KQRRvK", 3, 3, &mntb_orthodox);
    compare_with_plain("KRRvKP", 2, 5, &mntb_orthodox);
}

Test(general, tiny_and_thin_boards)
{
    compare_with_plain("KQvK", 1, 1, &mntb_orthodox);
    compare_with_plain("KQvK", 1, 3, &mntb_orthodox);
    compare_with_plain("KQvKR", 2, 2, &mntb_orthodox);
    compare_with_plain("KRvKR", 1, 7, &mntb_orthodox);
    compare_with_plain("KQvKQ", 2, 7, &mntb_orthodox);
    compare_with_plain("KPvKP", 1, 6, &mntb_orthodox);
    compare_with_plain("KPvK", 7, 3, &mntb_orthodox);
}

Test(general, rows_of_several_words)
{
    compare_with_plain("KAvK", 11, 6, fairy_rules());
}

/* With five ranks or more there is a double step, and so capture en passant. */
Test(general, pawns)
{
    compare_with_plain("KPvK", 4, 6, &mntb_orthodox);
    compare_with_plain("KPvKP", 3, 5, &mntb_orthodox);
    compare_with_plain("KPvKP", 2, 6, &mntb_orthodox);
    compare_with_plain("KPPvK", 3, 4, &mntb_orthodox);
    compare_with_plain("KRvKP", 3, 5, &mntb_orthodox);
}

Test(general, fairy_pieces)
{
    compare_with_plain("KAvKS", 4, 4, fairy_rules());
    compare_with_plain("KSMvK", 5, 4, fairy_rules());
    compare_with_plain("KXvKY", 4, 4, fairy_rules());
    compare_with_plain("KYvKP", 3, 4, fairy_rules());
}

Test(general, other_pawn_rules)
{
    mntb_variant makruk = *fairy_rules();
    makruk.pawns = (mntb_pawn_rules){.promotion_depth = 2,
                                     .promotion_count = 2,
                                     .promotions = {(uint8_t)mntb_fairy_kind('S'), MNTB_ROOK}};
    compare_with_plain("KPvKP", 3, 6, &makruk);

    mntb_variant grand = makruk;
    grand.pawns = (mntb_pawn_rules){.double_step_rank = 2,
                                    .en_passant = true,
                                    .promotion_depth = 2,
                                    .may_stay_a_pawn = true,
                                    .promotion_count = 2,
                                    .promotions = {MNTB_QUEEN, MNTB_KNIGHT},
                                    .limits = {[MNTB_QUEEN] = 1}};
    compare_with_plain("KPvKP", 2, 8, &grand);
    compare_with_plain("KPPvK", 2, 6, &grand);

    mntb_variant two_ranks = makruk;
    two_ranks.pawns = (mntb_pawn_rules){.double_step_rank = 1,
                                        .more_double_step_ranks = 1,
                                        .en_passant = true,
                                        .promotion_count = 1,
                                        .promotions = {MNTB_QUEEN}};
    compare_with_plain("KPvKP", 3, 6, &two_ranks);
}

/* No reader takes KRvK in codec 2, so the blocks come straight from the solver. Returns the longest
 * distance. */
static int32_t compare_with_krk(int files, int ranks, bool images_too)
{
    mntb_ending ending = mntb_krk_ending((mntb_board){files, ranks});
    mntb_tablebase *tablebase = tablebase_for(&ending, true);
    void *state;
    mntb_error error;
    mntb_solve_options options = {.threads = 1, .smaller = tablebase};
    cr_assert_eq(mntb_general_solver.create(&ending, true, &options, team_of_one(), &state, &error),
                 MNTB_OK);
    for (bool done = false; !done;)
        cr_assert_eq(mntb_general_solver.step(state, &done, &error), MNTB_OK);
    const general_state *solved = state;
    const mntb_general_layout *layout = &solved->shape.layout;
    mntb_decoded *blocks = calloc(mntb_general_blocks(layout), sizeof *blocks);
    int32_t *plies = calloc((size_t)layout->area, sizeof *plies), longest = 0;
    const chunk *batch = solved->sectors->batches;
    for (size_t i = 0, offset = 0; i < mntb_general_blocks(layout); i++) {
        size_t size = (size_t)solved->blocks.index[i].size;
        for (; size && offset == batch->size; offset = 0)
            batch++;
        cr_assert_eq(mntb_general_decode(layout, (uint32_t)i, size ? batch->bytes + offset : NULL,
                                         size, &blocks[i]),
                     MNTB_OK);
        offset += size;
    }

    mntb_position position = mntb_men_of(&ending, MNTB_WHITE);
    do {
        if (!images_too && mntb_symmetry_home(ending.board, position.pieces[0].square))
            continue;
        if (mntb_probe_slice(tablebase, &position, 1, plies, (size_t)layout->area, NULL) != MNTB_OK)
            cr_assert_fail("no slice");
        int32_t squares[MNTB_MAX_MEN] = {
            mntb_square_index(ending.board, position.pieces[0].square)};
        int32_t king = mntb_square_index(ending.board, position.pieces[2].square);
        for (; squares[1] < layout->area; squares[1]++) {
            mntb_general_row row = mntb_general_locate(layout, squares, position.side_to_move);
            int32_t found =
                mntb_general_plies(blocks[row.block].block, row.first + row.images[king]);
            if (plies[squares[1]] != MNTB_SLICE_ILLEGAL && plies[squares[1]] != found)
                cr_assert_fail("%dx%d: %d for %d", files, ranks, found, plies[squares[1]]);
            longest = plies[squares[1]] > longest ? plies[squares[1]] : longest;
        }
    } while (next_position(&position, 1));
    for (uint32_t i = 0; i < mntb_general_blocks(layout); i++)
        free(blocks[i].block);
    free(blocks);
    free(plies);
    mntb_general_solver.destroy(state);
    mntb_close(tablebase);
    return longest;
}

Test(general, krk_is_as_its_own_solver_has_it)
{
    compare_with_krk(8, 8, true);
    compare_with_krk(5, 14, true);
    compare_with_krk(13, 13, true);
}

Test(general, distances_pass_255_plies)
{
    cr_assert_gt(compare_with_krk(3, 127, false), 255);
}
