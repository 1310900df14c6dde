#include "support.h"

#include "chess/custom.h"

Test(variant, built_in_pieces_move_as_their_names_say)
{
    static const char *const moves[][2] = {
        {"pawn", "fF"},    {"knight", "N"},     {"bishop", "B"},           {"rook", "R"},
        {"queen", "Q"},    {"king", "K"},       {"archbishop", "BN"},      {"chancellor", "RN"},
        {"amazon", "QN"},  {"centaur", "KN"},   {"nightrider", "NN"},      {"met", "F"},
        {"khon", "FfW"},   {"aiwok", "RNF"},    {"marquis", "NW"},         {"wizard", "CF"},
        {"lion", "FDH"},   {"champion", "DAW"}, {"silver general", "FfW"}, {"fers", "F"},
        {"commoner", "K"}, {"elephant", "NNQ"}, {"fers-alfil", "FA"}};
    const mntb_variant *variant;
    for (size_t index = 0; (variant = mntb_builtin_variant(index)); index++) {
        for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++) {
            bool known = !variant->letters[kind] || variant->unmodelled[kind];
            for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
                known |= !strcmp(moves[i][0], mntb_piece_name(variant, kind)) &&
                         moves_as(&variant->movements[kind], moves[i][1]);
            cr_expect(known, "%c in %s", variant->letters[kind], variant->name);
        }
        mntb_position start;
        mntb_status status = mntb_parse_variant_position(variant, "startpos", NULL, &start, NULL);
        bool refused = variant->unmodelled[MNTB_PAWN] || variant->unmodelled_rights ||
                       (variant->start && strchr(variant->start, '['));
        cr_assert_eq(status, refused ? MNTB_UNSUPPORTED_MATERIAL : MNTB_OK, "%s", variant->name);
        cr_expect(refused ||
                      start.castling == (variant->castling.style == MNTB_CASTLE_NEVER ? 0 : 15),
                  "%s", variant->name);
        cr_expect_eq(builtin(variant->name), variant);
    }
}

Test(variant, names)
{
    cr_expect_eq(builtin("Los Alamos Chess"), builtin("losalamos"));
    cr_expect_eq(builtin("Fischerandom"), builtin("Chess 960"));
    cr_expect_eq(builtin("Standard"), builtin("chess"));
    static const char *const refused[][2] = {
        {"Crazyhouse", "drops"},
        {"Three-check", "counting checks"},
        {"King of the Hill", "reaching a square"},
        {"antichess", "losing"},
        {"chaturanga", "stalemate as a win"},
        {"", "unknown"},
        {"capablanca, or something that is far too long", "unknown"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        mntb_variant *variant;
        mntb_error error;
        cr_assert_neq(mntb_new_variant(refused[i][0], &variant, &error), MNTB_OK);
        cr_expect(!variant && strstr(error.message, refused[i][1]), "%s", error.message);
    }
}

Test(variant, a_fairy_piece_takes_over_its_letter)
{
    mntb_variant *grand, *copy;
    cr_assert_eq(mntb_new_variant("grand", &grand, NULL), MNTB_OK);
    cr_assert_eq(mntb_add_fairy_piece(grand, 'q', "F", NULL), MNTB_OK);
    cr_assert_eq(mntb_copy_variant(grand, &copy, NULL), MNTB_OK);
    mntb_free_variant(grand);
    int kind = mntb_variant_kind(copy, 'Q');
    const mntb_step *steps;
    cr_expect_eq(kind, MNTB_FIRST_FAIRY + 'Q' - 'A');
    cr_expect(mntb_variant_steps(copy, kind, &steps) == 4 && steps[3].files == 1);
    cr_expect(!mntb_variant_letter(copy, MNTB_QUEEN) &&
              !mntb_variant_steps(copy, MNTB_QUEEN, &steps));
    cr_expect(copy->pawns.promotions[0] == kind && copy->pawns.limits[kind] == 1);
    cr_expect_str_eq(mntb_variant_name(copy), "grand");

    for (const char *letter = "Kp1"; *letter; letter++)
        cr_expect_eq(mntb_add_fairy_piece(copy, *letter, "N", NULL), MNTB_INVALID_ARGUMENT);
    cr_expect_eq(mntb_add_fairy_piece(copy, 'Q', "pR", NULL), MNTB_UNSUPPORTED_MATERIAL);
    cr_expect_eq(mntb_variant_kind(copy, 'Q'), kind);
    mntb_free_variant(copy);
}

Test(variant, positions_must_fit_it)
{
    mntb_position position = position_of(NULL, "4k3/8/P7/8/8/8/8/4K3 w");
    mntb_error error;
    static const char *const causes[][2] = {{"makruk", "would have promoted"}, {"grand", "10x10"}};
    for (size_t i = 0; i < 2; i++) {
        mntb_set_variant(&position, builtin(causes[i][0]));
        cr_assert_neq(mntb_check_position(&position, &error), MNTB_OK);
        cr_expect(strstr(error.message, causes[i][1]), "%s", error.message);
    }
    position = position_of(NULL, "4k3/8/8/8/8/8/8/Q3K3 w");
    mntb_set_variant(&position, builtin("makruk"));
    cr_expect_eq(mntb_check_position(&position, NULL), MNTB_INVALID_ARGUMENT);
}

/* A program may fill in a position, and so pass by the parser. */
Test(variant, an_unmodelled_rule_refuses_a_position_made_by_hand)
{
    mntb_position pawn = position_of(NULL, "4k3/8/8/P7/8/8/8/4K3 w");
    mntb_position rook = position_of(NULL, "4k3/8/8/8/8/8/8/R3K3 w Q");
    mntb_set_variant(&pawn, builtin("torpedo"));
    mntb_set_variant(&rook, builtin("cambodian"));
    cr_expect_eq(mntb_check_position(&pawn, NULL), MNTB_UNSUPPORTED_MATERIAL);
    cr_expect_eq(mntb_check_position(&rook, NULL), MNTB_UNSUPPORTED_MATERIAL);
    rook.castling = 0;
    cr_expect_eq(mntb_check_position(&rook, NULL), MNTB_OK);
}

Test(variant, insufficient_material)
{
    static const char *const ranks[] = {"K7", "KN6", "KB6", "KB1b4", "KBb5", "KNN5", "KNb5", "KR6"};
    for (size_t i = 0; i < sizeof ranks / sizeof *ranks; i++) {
        char fen[32];
        snprintf(fen, sizeof fen, "7k/8/8/8/8/8/8/%s w", ranks[i]);
        mntb_position position = position_of(NULL, fen);
        cr_expect_eq(mntb_has_insufficient_material(&position), i < 4, "%s", fen);
    }
}
