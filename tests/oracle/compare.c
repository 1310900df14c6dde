#include "oracle/compare.h"

#include "plain/general.h"
#include "probe/table_id.h"
#include "verify/verify.h"

#include <criterion/criterion.h>
#include <mntb/generate.h>

mntb_variant *variant_promoting_to(const char *letters)
{
    mntb_variant *variant;
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    cr_assert_eq(mntb_add_fairy_piece(variant, 'S', "FfW", NULL), MNTB_OK);
    cr_assert_eq(mntb_add_fairy_piece(variant, 'M', "F", NULL), MNTB_OK);
    mntb_pawn_rules *pawns = &variant->pawns;
    for (pawns->promotion_count = 0; *letters; letters++)
        pawns->promotions[pawns->promotion_count++] = (uint8_t)mntb_variant_kind(variant, *letters);
    return variant;
}

mntb_ending ending_named(const mntb_variant *variant, const char *material, mntb_board board,
                         mntb_rule rule)
{
    mntb_ending ending = {board, .variant = variant,
                          .rule = mntb_resolve_rule(variant, board, rule)};
    cr_assert_eq(mntb_read_material(material, strlen(material), variant, &ending.material, NULL),
                 MNTB_OK);
    return ending;
}

void make_tables(mntb_tablebase *tablebase, const mntb_ending *ending, const char *folder)
{
    mntb_table_id id = mntb_id_of_ending(ending);
    mntb_generate_options options = {folder, .threads = 1,
                                     .metric = mntb_is_dtz(ending) ? MNTB_DTZ : MNTB_DTM,
                                     .rule = mntb_name_rule(ending->rule)};
    mntb_error error;
    cr_assert_eq(mntb_generate(tablebase, &id, &options, &error), MNTB_OK, "%s: %s", id.material,
                 error.message);
}

static void fail_at(const mntb_ending *ending, const mntb_position *position, int32_t stored,
                    int32_t plain)
{
    char fen[200] = "";
    size_t length;
    mntb_format_fen(position, fen, sizeof fen, &length, NULL);
    mntb_ending table = mntb_stored_ending(ending, NULL);
    cr_assert_fail("%s, %s: the table has %d, and the plain solver %d",
                   mntb_name_of_ending(&table).text, fen, stored, plain);
}

/* The first man runs through the squares of a slice, and `number` places the others. */
static void compare_slice(mntb_tablebase *tablebase, const mntb_ending *ending,
                          const plain_ending *plain, int number, comparison *totals)
{
    int area = mntb_area(ending->board);
    mntb_position position = mntb_men_of(ending, number % 2);
    position.rule = mntb_name_rule(ending->rule);
    mntb_square squares[MNTB_MAX_MEN];
    number /= 2;
    for (int man = 1; man < position.piece_count; man++, number /= area)
        squares[man] = position.pieces[man].square = mntb_square_of(ending->board, number % area);
    int32_t values[64], horizon = mntb_horizon(&position);
    mntb_error error;
    if ((mntb_is_dtz(ending) ? mntb_probe_dtz_slice : mntb_probe_slice)(
            tablebase, &position, 0, values, sizeof values / sizeof *values, &error))
        cr_assert_fail("%s", error.message);
    for (int square = 0; square < area; square++) {
        squares[0] = position.pieces[0].square = mntb_square_of(ending->board, square);
        int32_t expected = plain_ending_plies(plain, squares, position.side_to_move);
        if (values[square] != expected)
            fail_at(ending, &position, values[square], expected);
        totals->decisive += expected >= 0;
        totals->cursed += expected / 2 > horizon;
    }
}

comparison expect_agreement(mntb_tablebase *tablebase, const mntb_ending *ending)
{
    plain_ending *plain;
    cr_assert_eq(plain_solve_ending(ending, &plain, NULL), MNTB_OK);
    int slices = 2;
    for (int man = 1; man < ending->material.men; man++)
        slices *= mntb_area(ending->board);
    comparison totals = {0};
    for (int number = 0; number < slices; number++)
        compare_slice(tablebase, ending, plain, number, &totals);
    plain_free_ending(plain);

    mntb_table_id id = mntb_id_of_ending(ending);
    verify_options options = {mntb_is_dtz(ending), mntb_name_rule(ending->rule), .threads = 1};
    verify_report report;
    mntb_error error;
    cr_assert_eq(verify_ending(tablebase, &id, &options, &report, &error), MNTB_OK, "%s %dx%d: %s",
                 id.material, id.board.files, id.board.ranks, error.message);
    return totals;
}
