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
    cr_expect(mntb_same_board(a->board, b->board) && a->count_rule.moves == b->count_rule.moves &&
                  a->count_rule.counting == b->count_rule.counting &&
                  !a->unmodelled_rights == !b->unmodelled_rights,
              "%s", b->name);
    cr_expect_arr_eq(a->letters, b->letters, MNTB_KINDS, "%s", b->name);
    cr_expect_arr_eq(a->pawns.limits, b->pawns.limits, MNTB_KINDS, "%s", b->name);
    for (int kind = 0; kind < MNTB_KINDS; kind++) {
        cr_expect_eq(mntb_compare_movements(&a->movements[kind], &b->movements[kind]), 0);
        cr_expect_eq(!a->unmodelled[kind], !b->unmodelled[kind], "%s", b->name);
        cr_expect(a->castling.style == MNTB_CASTLE_NEVER ||
                      mntb_castles_with(a, kind) == mntb_castles_with(b, kind),
                  "%s", b->name);
        cr_expect_eq(!memchr(a->pawns.promotions, kind, (size_t)a->pawns.promotion_count),
                     !memchr(b->pawns.promotions, kind, (size_t)b->pawns.promotion_count), "%s",
                     b->name);
    }
    cr_expect(a->pawns.double_step_rank == b->pawns.double_step_rank &&
                  a->pawns.en_passant == b->pawns.en_passant &&
                  a->pawns.promotion_depth == b->pawns.promotion_depth &&
                  a->pawns.may_stay_a_pawn == b->pawns.may_stay_a_pawn,
              "%s", b->name);
    cr_expect(a->castling.style == b->castling.style && a->castling.rank == b->castling.rank &&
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
    "[house:big]\r\ncapturesToHand = true\r\npocketSize = 7\r\n"
    "[plain : house]\r\ncapturesToHand = false\r\n"
    "[thai:chess]\r\nbishop = -\r\nqueen = -\r\nsilver = s\r\nfers = m\r\npromotionRank = 6\r\n"
    "promotionPieceTypes = m\r\ndoubleStep = false\r\ncastling = false\r\ncountingRule = makruk\r\n"
    "nMoveRule = 0\r\n"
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
        {"[x:chess]\npieceDrops = true\ncapturesToHand = true", "drops (capturesToHand)"},
        {"[x:crazyhouse]", "drops"},
        {"[x:chess]\nstalemateValue = win", "stalemate as a win"},
        {"[x:chess]\nflagRegionBlack = *1", "reaching a square"},
        {"[x:chess]\nflagRegion = *1\nflagPiece = -", "reaching a square"},
        {"[x:chess]\nextinctionValue = win\nextinctionPieceTypes = r", "all of a kind"},
        {"[x:chess]\nperpetualCheckIllegal = true", "repetition"},
        {"[x:chess]\nmobilityRegionWhiteKing = *1", "part of the board"},
        {"[x:chess]\nking = k:KN", "a king that moves otherwise"},
        {"[x:chess]\nking = -", "no king"},
        {"[x:chess]\nnMoveRule = -1", "nMoveRule must be a number"},
        {"[x:chess]\ncountingRule = thai", "makruk, cambodian, asean or none"},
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

static const mntb_variant *child_of(const char *parent, const char *settings, variants_file **file)
{
    char text[256];
    snprintf(text, sizeof text, "[x:%s]\n%s", parent, settings);
    cr_assert_eq(read_text(text, file, NULL), MNTB_OK);
    return find(*file, "x");
}

/* The letters of the pieces that the rule refuses, with "-" for the castling rights. */
Test(ini, a_rule_refuses_only_where_it_bears)
{
    static const char *const cases[][4] = {
        {"chess", "pieceDrops = true\nseirawanGating = true", "", ""},
        {"chess", "perpetualCheckIllegal = true\nnFoldRule = 0", "", ""},
        {"chess", "cannon = c", "C", "hoppers"},
        {"chess", "cannon = c\npromotionPieceTypes = qc", "CP", "hoppers"},
        {"chess", "customPiece1 = p:fW", "P", "pawns that move otherwise"},
        {"chess", "promotionPieceTypesWhite = q", "P", "differ between the sides"},
        {"chess", "maxRank = 6", "P", "promotion zones"},
        {"chess", "mandatoryPawnPromotion = false", "P", "stay pawns"},
        {"chess", "doubleStepRegionWhite = *2 *3", "P", "double steps"},
        {"chess", "tripleStepRegionBlack = *7", "P", "triple step"},
        {"chess", "enPassantRegionWhite = -", "P", "en passant otherwise"},
        {"chess", "wazir = w\nflagPiece = w\nflagRegion = e4", "W", "reaching a square"},
        {"chess", "wazir = w\nconnectPieceTypes = w\nconnectN = 3", "W", "making a row"},
        {"chess", "wazir = w\npromotedPieceType = w:r", "W", "as in shogi"},
        {"chess", "wazir = w\npawnTypes = pw", "W", "role of pawns"},
        {"chess", "soldier = s\nsoldierPromotionRank = 5", "S", "a river"},
        {"chess", "mobilityRegionBlackRook = *1", "PR", "not modelled"},
        {"chess", "extinctionPseudoRoyal = true\nextinctionPieceTypes = b", "BP", "royal"},
        {"grand", "lance = l", "L", "immobilityIllegal"},
        {"grasshopper", "customPiece1 = -", "P", "not modelled"},
        {"chess", "castlingKingsideFile = k", "-", "off the board"},
        {"chess", "castlingKingPiece = q", "-", "another piece than the king"},
        {"chess", "castlingRookPiecesBlack = n", "-", "differs between the sides"},
        {"chess", "oppositeCastling = true", "-", "opposite wings"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        variants_file *file;
        const mntb_variant *variant = child_of(cases[i][0], cases[i][1], &file);
        char letters[MNTB_KINDS] = "", *end = letters;
        const char *first = variant->unmodelled_rights;
        if (first)
            *end++ = '-';
        for (int kind = MNTB_FIRST_FAIRY; kind < MNTB_KINDS; kind++)
            if (variant->unmodelled[kind]) {
                *end++ = variant->letters[kind];
                first = first ? first : variant->unmodelled[kind];
            }
        cr_expect_str_eq(letters, cases[i][2], "%s: %s", cases[i][1], letters);
        cr_expect(!first || strstr(first, cases[i][3]), "%s", first);
        variants_free(file);
    }
}

Test(ini, move_count_rules)
{
    static const struct {
        const char *parent, *settings;
        mntb_count_rule rule;
    } cases[] = {
        {"chess", "nMoveRule = 0", {0, MNTB_COUNT_NONE}},
        {"chess", "nMoveRule = 5", {5, MNTB_COUNT_NONE}},
        {"chess", "countingRule = asean", {50, MNTB_COUNT_ASEAN}},
        {"makruk", "countingRule = none", {0, MNTB_COUNT_NONE}},
        {"makruk", "countingRule = cambodian", {0, MNTB_COUNT_OTHER}},
        {"makruk", "customPiece1 = t:R", {0, MNTB_COUNT_OTHER}},
        {"chess", "nMoveRuleTypes = pnr", {50, MNTB_COUNT_NONE}}, /* their moves are reversible */
        {"chess", "nMoveRuleTypesBlack = -", {50, MNTB_COUNT_OTHER}},
        {"chess", "lance = l\nnMoveRuleTypes = pl", {50, MNTB_COUNT_OTHER}},
        {"chess", "nMoveRuleTypes = -\nnMoveRule = 0", {0, MNTB_COUNT_NONE}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        variants_file *file;
        mntb_count_rule rule = child_of(cases[i].parent, cases[i].settings, &file)->count_rule;
        cr_expect(rule.moves == cases[i].rule.moves && rule.counting == cases[i].rule.counting,
                  "%s", cases[i].settings);
        variants_free(file);
    }
}

Test(ini, an_endless_file_is_refused)
{
    variants_file *file;
    cr_expect_eq(variants_read("/dev/zero", &file, NULL), MNTB_OVER_LIMIT);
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
    for (int trial = 0; trial < 400; trial++) {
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
    cr_assert_gt(usable, 400);
}
