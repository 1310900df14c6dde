#include "chess/builtin.h"
#include "support.h"

static mntb_status read_in(const char *name, const char *text, mntb_position *position)
{
    const mntb_variant *variant;
    cr_assert_eq(mntb_find_variant(name, &variant, NULL), MNTB_OK);
    return mntb_parse_variant_position(variant, text, NULL, position, NULL);
}

Test(variants, texts_are_read_by_the_variants_rules)
{
    static const char *const cases[][3] = {
        {"capablanca", "10/8k1/10/10/10/10/10/5K3R w K - 0 1 moves f1i1",
         "10/8k1/10/10/10/10/10/7RK1 b - - 1 1"},
        {"capablanca", "10/8k1/10/10/10/10/10/5K3R w K - 0 1 moves f1h1", NULL},
        {"capablanca", "White: Ka1, Aa2, chancellor c1; Black: Kj8",
         "9k/10/10/10/10/10/A9/K1C7 w - - 0 1"},
        {"capablanca", "9k/P9/10/10/10/10/10/K9 w moves a7a8a",
         "A8k/10/10/10/10/10/10/K9 b - - 0 1"},
        {"capablanca", "9k/10/10/10/3p6/10/2C7/K9 w moves cxd4", NULL},
        {"capablanca", "[Variant \"Makruk\"] 1. e4", NULL},
        {"losalamos", "Ka1 Bb1 kf6", NULL},
        {"losalamos", "7k/8/8/8/8/8/8/R6K w", NULL},
        {"makruk", "Ka1 Sb1 met c1 kh8", "7k/8/8/8/8/8/8/KSM5 w - - 0 1"},
        {"makruk", "7k/8/8/8/8/8/8/KSM~5 b - 88 8 1", "7k/8/8/8/8/8/8/KSM5 b - 88 8 1"},
        {"chess960", "1r2k2r/4p3/8/8/8/8/8/1K2R2R w Ebh -",
         "1r2k2r/4p3/8/8/8/8/8/1K2R2R w Ekq - 0 1"},
        {"chess960", "7k/8/8/8/8/8/8/1K2R1R1 w K", "7k/8/8/8/8/8/8/1K2R1R1 w K - 0 1"},
        {"chess960", "k7/8/8/8/8/8/8/1K2R2R w E - moves O-O", "k7/8/8/8/8/8/8/5RKR b - - 1 1"},
        {"chess960", "k7/8/8/8/8/8/8/5KR1 w G - moves f1g1", "k7/8/8/8/8/8/8/5RK1 b - - 1 1"},
        {"chess960", "k7/8/8/8/8/8/7R/1K2R3 w K - moves Rhh1", "k7/8/8/8/8/8/8/1K2R2R b E - 1 1"}};
    mntb_buffer fen = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mntb_position position;
        const char *found =
            read_in(cases[i][0], cases[i][1], &position) ? "error" : fen_of(&position, &fen);
        cr_expect_str_eq(found, cases[i][2] ? cases[i][2] : "error", "%s gave %s", cases[i][1],
                         found);
    }
    mntb_buffer_free(&fen);
}

Test(variants, a_fairy_letter_is_read_and_written)
{
    mntb_variant *variant;
    mntb_position position;
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    cr_assert_eq(mntb_add_fairy_piece(variant, 'T', "BN", NULL), MNTB_OK);
    cr_assert_eq(mntb_parse_variant_position(variant, "3x4 Ka1 Tb1 Sc1 kc4", NULL, &position, NULL),
                 MNTB_OK);
    mntb_buffer text = {0};
    cr_expect_str_eq(fen_of(&position, &text), "2k/3/3/KTN w - - 0 1");
    cr_expect_str_eq(mntb_material_name(&position).text, "KTNvK");
    cr_expect_str_eq(mntb_move_san(&position, (mntb_move){.from = {1, 0}, .to = {0, 2}}).text,
                     "Ta3+");
    mntb_buffer_free(&text);
    mntb_free_variant(variant);
}

enum {
    PLIES = 160,
    MOST_MOVES = 512
};

/* The PGN names its variant, so it reads back with no help. */
Test(variants, a_random_game_of_each_reads_back)
{
    mntb_buffer fen = {0}, again = {0}, pgn = {0};
    uint64_t seed = 1;
    const mntb_variant *variant;
    for (size_t index = 0; (variant = mntb_builtin_variant(index)); index++) {
        mntb_position start, position, read;
        mntb_status status = read_in(variant->name, "startpos", &start);
        if (status == MNTB_UNSUPPORTED_MATERIAL) /* tests/chess says which */
            continue;
        cr_assert_eq(status, MNTB_OK, "%s", variant->name);
        position = start;
        mntb_move moves[MOST_MOVES], line[PLIES];
        size_t plies = 0, count;
        for (; plies < PLIES && (count = mntb_legal_moves(&position, moves, MOST_MOVES)); plies++) {
            cr_assert_eq(read_in(variant->name, fen_of(&position, &fen), &read), MNTB_OK);
            cr_assert_str_eq(fen_of(&read, &again), (char *)fen.bytes);
            for (size_t i = 0; i < count; i++)
                expect_move_reads_back(&position, moves[i], (char *)fen.bytes);
            line[plies] = moves[mntb_random_below(&seed, (int)count)];
            mntb_make_move(&position, line[plies]);
        }
        pgn.size = 0;
        mntb_write_game(&pgn, &(mntb_pgn_game){.start = start, .moves = line, .count = plies});
        mntb_reading end;
        cr_assert_eq(mntb_read_position((char *)pgn.bytes, pgn.size,
                                        &(mntb_read_options){.game_end = true}, &end, NULL),
                     MNTB_OK, "%s", pgn.bytes);
        cr_assert_str_eq(fen_of(&end.position, &again), fen_of(&position, &fen));
    }
    mntb_buffer_free(&fen);
    mntb_buffer_free(&again);
    mntb_buffer_free(&pgn);
}
