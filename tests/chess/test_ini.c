#include "support.h"

#include "notation/variants/ini.h"

#include <unistd.h>

static mntb_status read_text(const char *text, variants_file **file, mntb_error *error)
{
    char path[] = "/tmp/mntb-variants-XXXXXX";
    int descriptor = mkstemp(path);
    cr_assert(descriptor >= 0 && write(descriptor, text, strlen(text)) == (ssize_t)strlen(text));
    close(descriptor);
    mntb_status status = variants_read(path, file, error);
    unlink(path);
    return status;
}

static const mntb_variant *find(variants_file *file, const char *name)
{
    const mntb_variant *variant;
    mntb_error error;
    cr_assert_eq(variants_find(file, name, &variant, &error), MNTB_OK, "%s", error.message);
    return variant;
}

static void expect_same_rules(const mntb_variant *a, const mntb_variant *b)
{
    cr_expect(mntb_same_board(a->board, b->board) &&
                  a->count_rule.counting == b->count_rule.counting,
              "%s", b->name);
    cr_expect_arr_eq(a->letters, b->letters, MNTB_KINDS, "%s", b->name);
    cr_expect_arr_eq(a->pawns.limits, b->pawns.limits, MNTB_KINDS, "%s", b->name);
    for (int kind = 0; kind < MNTB_KINDS; kind++) {
        cr_expect_eq(mntb_compare_movements(&a->movements[kind], &b->movements[kind]), 0);
        cr_expect_eq(!memchr(a->pawns.promotions, kind, (size_t)a->pawns.promotion_count),
                     !memchr(b->pawns.promotions, kind, (size_t)b->pawns.promotion_count), "%s",
                     b->name);
    }
    cr_expect(a->pawns.double_step_rank == b->pawns.double_step_rank &&
                  a->pawns.en_passant == b->pawns.en_passant &&
                  a->pawns.promotion_depth == b->pawns.promotion_depth &&
                  a->pawns.may_stay_a_pawn == b->pawns.may_stay_a_pawn,
              "%s", b->name);
    cr_expect(a->castling.style == b->castling.style &&
                  a->castling.king_home == b->castling.king_home,
              "%s", b->name);
    cr_expect_arr_eq(a->castling.rook_homes, b->castling.rook_homes, 2, "%s", b->name);
    cr_expect_arr_eq(a->castling.king_targets, b->castling.king_targets, 2, "%s", b->name);
}

Test(ini, an_empty_section_is_its_parent)
{
    const mntb_variant *parent;
    for (size_t i = 0; (parent = mntb_builtin_variant(i)); i++) {
        char text[64];
        variants_file *file;
        snprintf(text, sizeof text, "[child:%s]\n[grandchild:child]", parent->name);
        cr_assert_eq(read_text(text, &file, NULL), MNTB_OK);
        expect_same_rules(find(file, "grandchild"), parent);
        variants_free(file);
    }
}

static const char sample[] =
    "\xef\xbb\xbfMy variants\r\n"
    "[big]\r\n"
    "# Grand chess, from nothing\r\n"
    "  pawn = p\r\n  knight=n\r\nbishop = b\r\nrook = r ; as ever\r\nqueen = q\r\nking = k\r\n"
    "archbishop = a\r\ncustomPiece1 = c:RN # the marshal\r\n"
    "maxFile = j\r\nmaxRank =\u00a010\r\ncastling = false\r\n"
    "promotionRegionWhite = *8 *9 *10\r\npromotionRegionBlack = *1 *2 *3\r\n"
    "promotionPieceTypes = nbrqac\r\npromotionLimit = n:2 b:2 r:2 q:1 a:1 c:1\r\n"
    "mandatoryPawnPromotion = false\r\nimmobilityIllegal = true\r\n"
    "doubleStepRegionWhite = *3\r\ndoubleStepRegionBlack = *8\r\n"
    "[house:big]\r\npieceDrops = true\r\npocketSize = 7\r\n"
    "[plain : house]\r\npieceDrops = false\r\n"
    "[thai:chess]\r\nbishop = -\r\nqueen = -\r\nsilver = s\r\nfers = m\r\npromotionRank = 6\r\n"
    "promotionPieceTypes = m\r\ndoubleStep = false\r\ncastling = false\r\ncountingRule = makruk\r\n"
    "[lettered:capablanca]\r\narchbishop = h\r\nenPassantRegion = -\r\n";

Test(ini, variants_are_built_up_and_inherited)
{
    variants_file *file;
    cr_assert_eq(read_text(sample, &file, NULL), MNTB_OK);
    expect_same_rules(find(file, "big"), builtin("grand"));
    expect_same_rules(find(file, "Plain"), builtin("grand"));
    expect_same_rules(find(file, "thai"), builtin("makruk"));
    cr_expect_eq(find(file, "gothic"), builtin("gothic"));
    const mntb_variant *lettered = find(file, "lettered");
    int archbishop = mntb_variant_kind(lettered, 'H');
    cr_expect(!mntb_variant_kind(lettered, 'A') &&
              moves_as(&lettered->movements[archbishop], "BN"));
    cr_expect(memchr(lettered->pawns.promotions, archbishop, 6) && !lettered->pawns.en_passant);
    cr_expect_str_eq(variants_name(file, 1), "house");
    cr_expect_null(variants_name(file, 5));
    variants_free(file);
}

Test(ini, refusals_name_the_cause)
{
    static const char *const cases[][2] = {
        {"[x:chess]\npieceDrops = true", "drops (pieceDrops)"},
        {"[x:crazyhouse]", "drops"},
        {"[x:chess]\nstalemateValue = win", "stalemate as a win"},
        {"[x:chess]\nflagRegionBlack = *1", "reaching a square"},
        {"[x:chess]\nmobilityRegionWhiteKing = *1", "part of the board"},
        {"[x:chess]\ncannon = c", "hoppers"},
        {"[x:chess]\nking = k:KN", "a king that moves otherwise"},
        {"[x:chess]\nking = -", "no king"},
        {"[x:chess]\ncustomPiece1 = p:fW", "pawns that move otherwise"},
        {"[x:chess]\npromotionPieceTypesWhite = q", "differ between the sides"},
        {"[x:chess]\nmaxRank = 6", "promotion zones"},
        {"[x:chess]\nmandatoryPawnPromotion = false", "stay pawns"},
        {"[x:grand]\nlance = l", "immobilityIllegal"},
        {"[x:chess]\ndoubleStepRegionWhite = *2 *3", "double steps"},
        {"[x:chess]\ncastlingRookPieces = n", "other than a rook"},
        {"[x:chess]\ncastlingKingsideFile = k", "off the board"},
        {"[x:chess]\n\nteleport = true", "line 3: the setting 'teleport' is not known"},
        {"[x:chess]\nmaxRank = 27", "line 2: maxRank must be a rank from 1 to 26"},
        {"[x:chess]\ncastling = yes", "true or false"},
        {"[x:chess]\ncastling false", "line 2 is not a setting"},
        {"[x:chess]\ncustomPiece1 = a:BX", "[x]: 'BX' is not in Betza"},
        {"[x:chess]\npromotionPieceTypes = qa", "letters of the variant's pieces"},
        {"[x:y]\n[y:chess]", "'y' is neither built in nor defined above"},
        {"[x:chess]\n[x:makruk]", "already a variant 'x'"},
        {"\n[x:chess", "line 2: a heading is"},
        {"pawn = p", "has no variant"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        variants_file *file;
        const mntb_variant *variant;
        mntb_error error;
        cr_assert(read_text(cases[i][0], &file, &error) != MNTB_OK ||
                      variants_find(file, "x", &variant, &error) != MNTB_OK,
                  "%s", cases[i][0]);
        cr_expect(strstr(error.message, cases[i][1]), "%s", error.message);
        variants_free(file);
    }
}

Test(ini, a_start_from_another_board_gives_no_castling)
{
    variants_file *file;
    cr_assert_eq(read_text("[x]\nking = k\nrook = t\nmaxFile = 5\nmaxRank = 6", &file, NULL),
                 MNTB_OK);
    cr_expect_eq(find(file, "x")->castling.style, MNTB_CASTLE_NEVER);
    variants_free(file);
}

Test(ini, a_king_may_castle_away_from_its_rook)
{
    variants_file *file;
    cr_assert_eq(read_text("[x:capablanca]\ncastlingKingsideFile = c", &file, NULL), MNTB_OK);
    mntb_position position = position_of(find(file, "x"), "k9/10/10/10/10/10/10/5K3R w K");
    mntb_move castling = {.from = {5, 0}, .to = {9, 0}};
    cr_assert(mntb_is_legal_move(&position, castling));
    mntb_make_move(&position, castling);
    cr_expect_eq(position.pieces[mntb_piece_at(&position, mntb_square_at(1, 0))].kind, MNTB_ROOK);
    variants_free(file);
}

Test(ini, a_long_line_is_refused_only_if_it_matters)
{
    char text[700];
    variants_file *file;
    const mntb_variant *variant;
    snprintf(text, sizeof text, "[x:chess]\n#%0250d\n[y:chess]\nstartFen = %0250d\n", 0, 0);
    cr_assert_eq(read_text(text, &file, NULL), MNTB_OK);
    expect_same_rules(find(file, "x"), builtin("chess"));
    cr_expect_eq(variants_find(file, "y", &variant, NULL), MNTB_OVER_LIMIT);
    variants_free(file);
}

/* What the rest of the program takes for granted. */
static bool is_sound(const mntb_variant *variant)
{
    const mntb_pawn_rules *pawns = &variant->pawns;
    mntb_castling_rules castling = variant->castling;
    bool sound = variant->letters[MNTB_KING] == 'K' && variant->board.files > 0 &&
                 pawns->promotion_depth >= 0 && pawns->promotion_depth < variant->board.ranks &&
                 castling.king_home < variant->board.files &&
                 castling.rook_homes[1] < variant->board.files;
    for (int i = 0; i < pawns->promotion_count; i++)
        sound &= variant->letters[pawns->promotions[i]] != 0;
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++)
        sound &=
            !variant->letters[kind] || mntb_variant_kind(variant, variant->letters[kind]) == kind;
    return sound;
}

Test(ini, damaged_files_give_errors_or_sound_variants)
{
    static const char bytes[] = "[]:=*-#; \n\n0129abjkpzBN\xff";
    uint64_t random = 1;
    int usable = 0;
    for (int trial = 0; trial < 1000; trial++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        for (int changes = 1 + trial % 4; changes--;) {
            char *at = text + mntb_random_below(&random, sizeof text - 1),
                 *value = strstr(at, "= ");
            *(value && trial % 2 ? value + 2 : at) =
                bytes[mntb_random_below(&random, sizeof bytes - 1)];
        }
        variants_file *file;
        const mntb_variant *variant;
        read_text(text, &file, NULL);
        for (size_t i = 0; variants_name(file, i); i++)
            if (variants_find(file, variants_name(file, i), &variant, NULL) == MNTB_OK &&
                ++usable && !is_sound(variant))
                cr_assert_fail("%s", text);
        variants_free(file);
    }
    cr_assert_gt(usable, 1000);
}
