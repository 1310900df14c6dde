/* The built-in variants, with Fairy-Stockfish's names and rules. They are constants, so that a
 * position may point to one for ever. */
#include "chess/builtin.h"

#include "chess/betza.h"
#include "chess/builtin_pieces.h"
#include "chess/unmodelled.h"

#define KIND(letter) (MNTB_FIRST_FAIRY + (letter) - 'A')
#define PIECE(kind, letter, steps)                                                                 \
    .letters[kind] = (letter), .movements[kind] = {sizeof(steps) / sizeof *(steps), (steps)}
#define NAMED(letter, steps, name)                                                                 \
    PIECE(KIND(letter), letter, steps), .piece_names[KIND(letter)] = (name)
#define FAIRY(letter, steps) NAMED(letter, steps, #steps)
#define UNMODELLED(letter, name, rule)                                                             \
    NAMED(letter, mntb_unmodelled_steps, name), .unmodelled[KIND(letter)] = (rule)
#define UNMODELLED_PAWN(rule) UNMODELLED('P', "pawn", rule), .unmodelled[MNTB_PAWN] = (rule)
#define KING PIECE(MNTB_KING, 'K', king)
#define ROOK PIECE(MNTB_ROOK, 'R', rook)
#define KING_ROOK_PAWN KING, ROOK, PIECE(MNTB_PAWN, 'P', pawn)
#define KNIGHT PIECE(MNTB_KNIGHT, 'N', knight)
#define BISHOP PIECE(MNTB_BISHOP, 'B', bishop)
#define QUEEN PIECE(MNTB_QUEEN, 'Q', queen)
#define PIECES KING, ROOK, KNIGHT, BISHOP, QUEEN
#define CHESSMEN KING_ROOK_PAWN, KNIGHT, BISHOP, QUEEN

#define PROMOTIONS(...)                                                                            \
    .pawns.promotion_count = sizeof((uint8_t[]){__VA_ARGS__}), .pawns.promotions = {__VA_ARGS__}
#define UNDERPROMOTIONS MNTB_ROOK, MNTB_BISHOP, MNTB_KNIGHT
#define DOUBLE_STEP(rank) .pawns.double_step_rank = ((rank)-1), .pawns.en_passant = true

/* The king's home, the kingside rook's, and the king's two targets. */
#define CASTLING(style, home, corner, queenside, kingside)                                         \
    .castling = {MNTB_CASTLE_##style,                                                              \
                 0,                                                                                \
                 (home) - 'a',                                                                     \
                 {0, (corner) - 'a'},                                                              \
                 {(queenside) - 'a', (kingside) - 'a'},                                            \
                 0}
#define USUAL_CASTLING CASTLING(FROM_HOME, 'e', 'h', 'c', 'g')
#define FIFTY_MOVES .count_rule.moves = MNTB_FIFTY_MOVES
#define VARIANT(own_name, files, ranks) .name = (own_name), .board = {files, ranks}, FIFTY_MOVES
#define NO_CASTLING .castling.style = MNTB_CASTLE_NEVER

#define CHESS_RULES CHESSMEN, DOUBLE_STEP(2), PROMOTIONS(MNTB_QUEEN, UNDERPROMOTIONS)
#define CAPABLANCA_RULES                                                                           \
    CHESSMEN, FAIRY('A', archbishop), FAIRY('C', chancellor),                                      \
        PROMOTIONS(MNTB_QUEEN, KIND('C'), KIND('A'), UNDERPROMOTIONS)
#define MAKRUK_RULES                                                                               \
    KING_ROOK_PAWN, KNIGHT, FAIRY('S', khon), NO_CASTLING, .pawns.promotion_depth = 2

#define ODD_PAWNS UNMODELLED_PAWN("pawns that move otherwise than in chess")

const mntb_movement mntb_khon = {sizeof khon / sizeof *khon, khon};

const mntb_variant mntb_orthodox = {CHESS_RULES};

static const mntb_variant variants[] = {
    {VARIANT("chess", 8, 8), CHESS_RULES, USUAL_CASTLING},
    {VARIANT("chess960", 8, 8), CHESS_RULES, CASTLING(FROM_ANYWHERE, 'e', 'h', 'c', 'g')},
    {VARIANT("capablanca", 10, 8), CAPABLANCA_RULES, DOUBLE_STEP(2),
     CASTLING(FROM_HOME, 'f', 'j', 'c', 'i'),
     .start = "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1"},
    {VARIANT("caparandom", 10, 8), CAPABLANCA_RULES, DOUBLE_STEP(2),
     CASTLING(FROM_ANYWHERE, 'f', 'j', 'c', 'i'),
     .start = "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1"},
    {VARIANT("gothic", 10, 8), CAPABLANCA_RULES, DOUBLE_STEP(2),
     CASTLING(FROM_HOME, 'f', 'j', 'c', 'i'),
     .start = "rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w KQkq - 0 1"},
    {VARIANT("embassy", 10, 8), CAPABLANCA_RULES, DOUBLE_STEP(2),
     CASTLING(FROM_HOME, 'e', 'j', 'b', 'h'),
     .start = "rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQKCABNR w KQkq - 0 1"},
    {VARIANT("grand", 10, 10), CAPABLANCA_RULES, DOUBLE_STEP(3), NO_CASTLING,
     .pawns.promotion_depth = 2, .pawns.may_stay_a_pawn = true,
     .pawns.limits = {[MNTB_KNIGHT] = 2,
                      [MNTB_BISHOP] = 2,
                      [MNTB_ROOK] = 2,
                      [MNTB_QUEEN] = 1,
                      [KIND('A')] = 1,
                      [KIND('C')] = 1},
     .start = "r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w - - 0 1"},
    {VARIANT("losalamos", 6, 6), KING_ROOK_PAWN, KNIGHT, QUEEN,
     PROMOTIONS(MNTB_QUEEN, MNTB_ROOK, MNTB_KNIGHT), NO_CASTLING,
     .start = "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1"},
    {VARIANT("gardner", 5, 5), CHESSMEN, PROMOTIONS(MNTB_QUEEN, UNDERPROMOTIONS), NO_CASTLING,
     .start = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"},
    {.name = "makruk",
     .board = {8, 8},
     MAKRUK_RULES,
     .count_rule.counting = MNTB_COUNT_MAKRUK,
     FAIRY('M', met),
     PROMOTIONS(KIND('M')),
     .start = "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - - 0 1"},
    {.name = "ai-wok",
     .board = {8, 8},
     MAKRUK_RULES,
     .count_rule.counting = MNTB_COUNT_MAKRUK,
     FAIRY('A', aiwok),
     PROMOTIONS(KIND('A')),
     .start = "rnsaksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKASNR w - - 0 1"},
    {VARIANT("asean", 8, 8), KING_ROOK_PAWN, KNIGHT, FAIRY('B', khon), FAIRY('Q', met),
     PROMOTIONS(MNTB_ROOK, MNTB_KNIGHT, KIND('B'), KIND('Q')), NO_CASTLING,
     .count_rule.counting = MNTB_COUNT_ASEAN,
     .start = "rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w - - 0 1"},
    {VARIANT("nocastle", 8, 8), CHESS_RULES, NO_CASTLING,
     .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"},
    {VARIANT("almost", 8, 8), KING_ROOK_PAWN, KNIGHT, BISHOP, FAIRY('C', chancellor),
     DOUBLE_STEP(2), PROMOTIONS(KIND('C'), UNDERPROMOTIONS), USUAL_CASTLING,
     .start = "rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1"},
    {VARIANT("amazon", 8, 8), KING_ROOK_PAWN, KNIGHT, BISHOP, FAIRY('A', amazon), DOUBLE_STEP(2),
     PROMOTIONS(KIND('A'), UNDERPROMOTIONS), USUAL_CASTLING,
     .start = "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq - 0 1"},
    {VARIANT("nightrider", 8, 8), KING_ROOK_PAWN, BISHOP, QUEEN, FAIRY('N', nightrider),
     DOUBLE_STEP(2), PROMOTIONS(MNTB_QUEEN, MNTB_ROOK, MNTB_BISHOP, KIND('N')), USUAL_CASTLING},
    {VARIANT("janus", 10, 8), CHESSMEN, FAIRY('J', archbishop), DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('J'), UNDERPROMOTIONS), CASTLING(FROM_HOME, 'e', 'j', 'b', 'i'),
     .start = "rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq - 0 1"},
    {VARIANT("centaur", 10, 8), CHESSMEN, FAIRY('C', centaur), DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('C'), UNDERPROMOTIONS), CASTLING(FROM_HOME, 'f', 'j', 'c', 'i'),
     .start = "rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq - 0 1"},
    {VARIANT("modern", 9, 9), CHESSMEN, FAIRY('M', archbishop), DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('M'), UNDERPROMOTIONS), CASTLING(FROM_HOME, 'e', 'i', 'c', 'g'),
     .start = "rnbqkmbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBMKQBNR w KQkq - 0 1"},
    {VARIANT("chancellor", 9, 9), CHESSMEN, FAIRY('C', chancellor), DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('C'), UNDERPROMOTIONS), CASTLING(FROM_HOME, 'e', 'i', 'c', 'g'),
     .start = "rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq - 0 1"},
    {VARIANT("georgian", 8, 8), KING_ROOK_PAWN, KNIGHT, BISHOP, FAIRY('A', amazon),
     .pawns.double_step_rank = 1, PROMOTIONS(KIND('A'), UNDERPROMOTIONS), NO_CASTLING,
     .start = "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w - - 0 1"},
    {VARIANT("raazuvaa", 8, 8), CHESSMEN, PROMOTIONS(MNTB_QUEEN, UNDERPROMOTIONS), NO_CASTLING,
     .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"},
    {VARIANT("opulent", 10, 10), KING_ROOK_PAWN, BISHOP, QUEEN, FAIRY('A', archbishop),
     FAIRY('C', chancellor), FAIRY('N', marquis), FAIRY('W', wizard), FAIRY('L', lion),
     DOUBLE_STEP(3), NO_CASTLING,
     PROMOTIONS(MNTB_QUEEN, KIND('C'), KIND('A'), MNTB_ROOK, MNTB_BISHOP, KIND('N'), KIND('L'),
                KIND('W')),
     .pawns.promotion_depth = 2, .pawns.may_stay_a_pawn = true,
     .pawns.limits = {[MNTB_BISHOP] = 2,
                      [MNTB_ROOK] = 2,
                      [MNTB_QUEEN] = 1,
                      [KIND('A')] = 1,
                      [KIND('C')] = 1,
                      [KIND('L')] = 2,
                      [KIND('N')] = 2,
                      [KIND('W')] = 2},
     .start = "rw6wr/clbnqknbla/pppppppppp/10/10/10/10/PPPPPPPPPP/CLBNQKNBLA/RW6WR w - - 0 1"},
    {VARIANT("tencubed", 10, 10), CHESSMEN, FAIRY('A', archbishop), FAIRY('M', chancellor),
     FAIRY('C', champion), FAIRY('W', wizard), DOUBLE_STEP(3), NO_CASTLING,
     PROMOTIONS(MNTB_QUEEN, KIND('M'), KIND('A')),
     .start =
         "2cwamwc2/1rnbqkbnr1/pppppppppp/10/10/10/10/PPPPPPPPPP/1RNBQKBNR1/2CWAMWC2 w - - 0 1"},
    {VARIANT("perfect", 8, 8), CHESSMEN, FAIRY('C', chancellor), FAIRY('M', archbishop),
     FAIRY('G', amazon), DOUBLE_STEP(2),
     PROMOTIONS(KIND('G'), MNTB_QUEEN, KIND('C'), KIND('M'), UNDERPROMOTIONS),
     .castling = {MNTB_CASTLE_FROM_HOME, 0, 4, {0, 7}, {2, 6}, 1 << MNTB_ROOK | 1 << KIND('C')},
     .start = "cmqgkbnr/pppppppp/8/8/8/8/PPPPPPPP/CMQGKBNR w KQkq - 0 1"},
    {VARIANT("fairy", 8, 8), CHESS_RULES, NAMED('S', khon, "silver general"),
     NAMED('F', met, "fers"), FAIRY('A', archbishop), FAIRY('C', chancellor),
     NAMED('M', king, "commoner"), USUAL_CASTLING},

    /* These start with pieces in hand. No capture goes there, so an empty hand stays empty. */
    {VARIANT("pocketknight", 8, 8), CHESS_RULES, USUAL_CASTLING,
     .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Nn] w KQkq - 0 1"},
    {VARIANT("placement", 8, 8), CHESS_RULES, USUAL_CASTLING,
     .start = "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - - 0 1"},
    {VARIANT("seirawan", 8, 8), CHESSMEN, FAIRY('H', archbishop), FAIRY('E', chancellor),
     DOUBLE_STEP(2), PROMOTIONS(MNTB_QUEEN, KIND('E'), KIND('H'), UNDERPROMOTIONS), USUAL_CASTLING,
     .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[HEhe] w KQBCDFGkqbcdfg - 0 1"},
    {VARIANT("dragon", 8, 8), CHESSMEN, FAIRY('D', archbishop), DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('D'), UNDERPROMOTIONS), USUAL_CASTLING,
     .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Dd] w KQkq - 0 1"},

    /* These have an unmodelled rule that bears on some positions. */
    {.name = "cambodian",
     .board = {8, 8},
     MAKRUK_RULES,
     .count_rule.counting = MNTB_COUNT_OTHER,
     FAIRY('M', met),
     PROMOTIONS(KIND('M')),
     .unmodelled_rights = "first moves of the king and the met",
     .start = "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w DEde - 0 1"},
    {VARIANT("sittuyin", 8, 8), KING, ROOK, KNIGHT, FAIRY('S', khon), FAIRY('F', met),
     UNMODELLED_PAWN("promotion on the spot"), NO_CASTLING, .count_rule.counting = MNTB_COUNT_ASEAN,
     .start = "8/8/4pppp/pppp4/4PPPP/PPPP4/8/8[KFRRSSNNkfrrssnn] w - - 0 1"},
    {VARIANT("torpedo", 8, 8), PIECES, ODD_PAWNS, USUAL_CASTLING},
    {VARIANT("berolina", 8, 8), PIECES, ODD_PAWNS, USUAL_CASTLING},
    {VARIANT("pawnsideways", 8, 8), PIECES, ODD_PAWNS, USUAL_CASTLING},
    {VARIANT("pawnback", 8, 8), PIECES, ODD_PAWNS, USUAL_CASTLING},
    {VARIANT("legan", 8, 8), PIECES, ODD_PAWNS, NO_CASTLING,
     .start = "knbrp3/bqpp4/npp5/rp1p3P/p3P1PR/5PPN/4PPQB/3PRBNK w - - 0 1"},
    {VARIANT("sortofalmost", 8, 8), PIECES, FAIRY('C', chancellor),
     UNMODELLED_PAWN(MNTB_UNEVEN_PROMOTIONS), USUAL_CASTLING,
     .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1"},
    {VARIANT("chigorin", 8, 8), PIECES, FAIRY('C', chancellor),
     UNMODELLED_PAWN(MNTB_UNEVEN_PROMOTIONS), USUAL_CASTLING,
     .start = "rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w KQkq - 0 1"},
    {VARIANT("grasshopper", 8, 8), PIECES, UNMODELLED('G', "grasshopper", "hoppers"),
     UNMODELLED_PAWN(MNTB_UNMODELLED_PROMOTION), USUAL_CASTLING,
     .start = "rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq - 0 1"},
    {VARIANT("hoppelpoppel", 8, 8), KING, ROOK, QUEEN,
     UNMODELLED('N', "knibis", MNTB_DIVERGENT_PIECES),
     UNMODELLED('B', "biskni", MNTB_DIVERGENT_PIECES), UNMODELLED_PAWN(MNTB_UNMODELLED_PROMOTION),
     USUAL_CASTLING},
    {VARIANT("newzealand", 8, 8), KING, BISHOP, QUEEN,
     UNMODELLED('N', "kniroo", MNTB_DIVERGENT_PIECES),
     UNMODELLED('R', "rookni", MNTB_DIVERGENT_PIECES), UNMODELLED_PAWN(MNTB_UNMODELLED_PROMOTION),
     .castling = {MNTB_CASTLE_FROM_HOME, 0, 4, {0, 7}, {2, 6}, 1 << KIND('R')}},
    {VARIANT("paradigm", 8, 8), KING, ROOK, KNIGHT, QUEEN,
     UNMODELLED('B', "dragon bishop", "lame leapers"), UNMODELLED_PAWN(MNTB_UNMODELLED_PROMOTION),
     USUAL_CASTLING},
    {VARIANT("coregal", 8, 8), KING, ROOK, KNIGHT, BISHOP,
     UNMODELLED('Q', "queen", "royal pieces other than the king"),
     UNMODELLED_PAWN(MNTB_UNMODELLED_PROMOTION), USUAL_CASTLING},
    {VARIANT("wolf", 8, 10), KING, ROOK, BISHOP, QUEEN, FAIRY('W', chancellor),
     FAIRY('F', archbishop), FAIRY('N', nightrider), FAIRY('E', elephant),
     UNMODELLED('S', "sergeant", "other pieces in the role of pawns"), ODD_PAWNS, NO_CASTLING,
     .start = "qwfrbbnk/pssppssp/1pp2pp1/8/8/8/8/1PP2PP1/PSSPPSSP/KNBBRFWQ w - - 0 1"},
    {VARIANT("shako", 10, 10), PIECES, NAMED('E', fers_alfil, "fers-alfil"),
     UNMODELLED('C', "cannon", "hoppers"), UNMODELLED_PAWN(MNTB_UNMODELLED_PROMOTION),
     .castling = {MNTB_CASTLE_FROM_HOME, 1, 5, {1, 8}, {3, 7}, 0},
     .start = "c8c/ernbqkbnre/pppppppppp/10/10/10/10/PPPPPPPPPP/ERNBQKBNRE/C8C w KQkq - 0 1"},
};

const mntb_variant *mntb_builtin_variant(size_t index)
{
    return index < sizeof variants / sizeof *variants ? &variants[index] : NULL;
}
