/* These are constants, so that a position may point to one for ever. */
#include "chess/builtin.h"

#include "base/error.h"
#include "chess/unmodelled.h"

#define L MNTB_LEAP
#define R MNTB_RIDE
static const mntb_step pawn[] = {{-1, 1, L}, {1, 1, L}};
static const mntb_step knight[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {2, -1, L},
                                   {-2, 1, L},  {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step bishop[] = {{-1, -1, R}, {1, -1, R}, {-1, 1, R}, {1, 1, R}};
static const mntb_step rook[] = {{0, -1, R}, {-1, 0, R}, {1, 0, R}, {0, 1, R}};
static const mntb_step queen[] = {{-1, -1, R}, {0, -1, R}, {1, -1, R}, {-1, 0, R},
                                  {1, 0, R},   {-1, 1, R}, {0, 1, R},  {1, 1, R}};
static const mntb_step king[] = {{-1, -1, L}, {0, -1, L}, {1, -1, L}, {-1, 0, L},
                                 {1, 0, L},   {-1, 1, L}, {0, 1, L},  {1, 1, L}};
static const mntb_step archbishop[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {-1, -1, R},
                                       {1, -1, R},  {2, -1, L}, {-2, 1, L},  {-1, 1, R},
                                       {1, 1, R},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step chancellor[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {0, -1, R},
                                       {2, -1, L},  {-1, 0, R}, {1, 0, R},   {-2, 1, L},
                                       {0, 1, R},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step amazon[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {-1, -1, R},
                                   {0, -1, R},  {1, -1, R}, {2, -1, L},  {-1, 0, R},
                                   {1, 0, R},   {-2, 1, L}, {-1, 1, R},  {0, 1, R},
                                   {1, 1, R},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step centaur[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {-1, -1, L},
                                    {0, -1, L},  {1, -1, L}, {2, -1, L},  {-1, 0, L},
                                    {1, 0, L},   {-2, 1, L}, {-1, 1, L},  {0, 1, L},
                                    {1, 1, L},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step nightrider[] = {{-1, -2, R}, {1, -2, R}, {-2, -1, R}, {2, -1, R},
                                       {-2, 1, R},  {2, 1, R},  {-1, 2, R},  {1, 2, R}};
static const mntb_step met[] = {{-1, -1, L}, {1, -1, L}, {-1, 1, L}, {1, 1, L}};
static const mntb_step khon[] = {{-1, -1, L}, {1, -1, L}, {-1, 1, L}, {0, 1, L}, {1, 1, L}};
static const mntb_step aiwok[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {-1, -1, L},
                                  {0, -1, R},  {1, -1, L}, {2, -1, L},  {-1, 0, R},
                                  {1, 0, R},   {-2, 1, L}, {-1, 1, L},  {0, 1, R},
                                  {1, 1, L},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step marquis[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {0, -1, L},
                                    {2, -1, L},  {-1, 0, L}, {1, 0, L},   {-2, 1, L},
                                    {0, 1, L},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step wizard[] = {{-1, -3, L}, {1, -3, L}, {-3, -1, L}, {-1, -1, L},
                                   {1, -1, L},  {3, -1, L}, {-3, 1, L},  {-1, 1, L},
                                   {1, 1, L},   {3, 1, L},  {-1, 3, L},  {1, 3, L}};
static const mntb_step lion[] = {{0, -3, L}, {0, -2, L}, {-1, -1, L}, {1, -1, L},
                                 {-3, 0, L}, {-2, 0, L}, {2, 0, L},   {3, 0, L},
                                 {-1, 1, L}, {1, 1, L},  {0, 2, L},   {0, 3, L}};
static const mntb_step champion[] = {{-2, -2, L}, {0, -2, L}, {2, -2, L}, {0, -1, L},
                                     {-2, 0, L},  {-1, 0, L}, {1, 0, L},  {2, 0, L},
                                     {0, 1, L},   {-2, 2, L}, {0, 2, L},  {2, 2, L}};

#define KIND(letter) (MNTB_FIRST_FAIRY + (letter) - 'A')
#define PIECE(kind, letter, steps)                                                                 \
    .letters[kind] = (letter), .movements[kind] = {sizeof(steps) / sizeof *(steps), (steps)}
#define FAIRY(letter, steps) PIECE(KIND(letter), letter, steps), .piece_names[KIND(letter)] = #steps
#define KING_ROOK_PAWN                                                                             \
    PIECE(MNTB_KING, 'K', king), PIECE(MNTB_ROOK, 'R', rook), PIECE(MNTB_PAWN, 'P', pawn)
#define KNIGHT PIECE(MNTB_KNIGHT, 'N', knight)
#define BISHOP PIECE(MNTB_BISHOP, 'B', bishop)
#define QUEEN PIECE(MNTB_QUEEN, 'Q', queen)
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
                 {(queenside) - 'a', (kingside) - 'a'}}
#define FIFTY_MOVES .count_rule.moves = MNTB_FIFTY_MOVES
#define NO_CASTLING .castling.style = MNTB_CASTLE_NEVER

#define CHESS_RULES CHESSMEN, DOUBLE_STEP(2), PROMOTIONS(MNTB_QUEEN, UNDERPROMOTIONS)
#define CAPABLANCA_RULES                                                                           \
    CHESSMEN, FAIRY('A', archbishop), FAIRY('C', chancellor),                                      \
        PROMOTIONS(MNTB_QUEEN, KIND('C'), KIND('A'), UNDERPROMOTIONS)
#define MAKRUK_RULES                                                                               \
    KING_ROOK_PAWN, KNIGHT, FAIRY('S', khon), NO_CASTLING,                                         \
        .pawns.promotion_depth = 2, .count_rule.counting = MNTB_COUNT_MAKRUK

const mntb_movement mntb_khon = {sizeof khon / sizeof *khon, khon};

const mntb_variant mntb_orthodox = {CHESS_RULES};

static const mntb_variant variants[] = {
    {.name = "chess",
     FIFTY_MOVES,
     .board = {8, 8},
     CHESS_RULES,
     CASTLING(FROM_HOME, 'e', 'h', 'c', 'g')},
    {.name = "chess960",
     FIFTY_MOVES,
     .board = {8, 8},
     CHESS_RULES,
     CASTLING(FROM_ANYWHERE, 'e', 'h', 'c', 'g')},
    {.name = "capablanca",
     FIFTY_MOVES,
     .board = {10, 8},
     CAPABLANCA_RULES,
     DOUBLE_STEP(2),
     CASTLING(FROM_HOME, 'f', 'j', 'c', 'i'),
     .start = "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1"},
    {.name = "caparandom",
     FIFTY_MOVES,
     .board = {10, 8},
     CAPABLANCA_RULES,
     DOUBLE_STEP(2),
     CASTLING(FROM_ANYWHERE, 'f', 'j', 'c', 'i'),
     .start = "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1"},
    {.name = "gothic",
     FIFTY_MOVES,
     .board = {10, 8},
     CAPABLANCA_RULES,
     DOUBLE_STEP(2),
     CASTLING(FROM_HOME, 'f', 'j', 'c', 'i'),
     .start = "rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w KQkq - 0 1"},
    {.name = "embassy",
     FIFTY_MOVES,
     .board = {10, 8},
     CAPABLANCA_RULES,
     DOUBLE_STEP(2),
     CASTLING(FROM_HOME, 'e', 'j', 'b', 'h'),
     .start = "rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQKCABNR w KQkq - 0 1"},
    {.name = "grand",
     FIFTY_MOVES,
     .board = {10, 10},
     CAPABLANCA_RULES,
     DOUBLE_STEP(3),
     NO_CASTLING,
     .pawns.promotion_depth = 2,
     .pawns.may_stay_a_pawn = true,
     .pawns.limits = {[MNTB_KNIGHT] = 2,
                      [MNTB_BISHOP] = 2,
                      [MNTB_ROOK] = 2,
                      [MNTB_QUEEN] = 1,
                      [KIND('A')] = 1,
                      [KIND('C')] = 1},
     .start = "r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w - - 0 1"},
    {.name = "losalamos",
     FIFTY_MOVES,
     .board = {6, 6},
     KING_ROOK_PAWN,
     KNIGHT,
     QUEEN,
     PROMOTIONS(MNTB_QUEEN, MNTB_ROOK, MNTB_KNIGHT),
     NO_CASTLING,
     .start = "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1"},
    {.name = "gardner",
     FIFTY_MOVES,
     .board = {5, 5},
     CHESSMEN,
     PROMOTIONS(MNTB_QUEEN, UNDERPROMOTIONS),
     NO_CASTLING,
     .start = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"},
    {.name = "makruk",
     .board = {8, 8},
     MAKRUK_RULES,
     FAIRY('M', met),
     PROMOTIONS(KIND('M')),
     .start = "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - - 0 1"},
    {.name = "ai-wok",
     .board = {8, 8},
     MAKRUK_RULES,
     FAIRY('A', aiwok),
     PROMOTIONS(KIND('A')),
     .start = "rnsaksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKASNR w - - 0 1"},
    {.name = "asean",
     FIFTY_MOVES,
     .board = {8, 8},
     KING_ROOK_PAWN,
     KNIGHT,
     FAIRY('B', khon),
     FAIRY('Q', met),
     PROMOTIONS(MNTB_ROOK, MNTB_KNIGHT, KIND('B'), KIND('Q')),
     NO_CASTLING,
     .count_rule.counting = MNTB_COUNT_ASEAN,
     .start = "rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w - - 0 1"},
    {.name = "nocastle",
     FIFTY_MOVES,
     .board = {8, 8},
     CHESS_RULES,
     NO_CASTLING,
     .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"},
    {.name = "almost",
     FIFTY_MOVES,
     .board = {8, 8},
     KING_ROOK_PAWN,
     KNIGHT,
     BISHOP,
     FAIRY('C', chancellor),
     DOUBLE_STEP(2),
     PROMOTIONS(KIND('C'), UNDERPROMOTIONS),
     CASTLING(FROM_HOME, 'e', 'h', 'c', 'g'),
     .start = "rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1"},
    {.name = "amazon",
     FIFTY_MOVES,
     .board = {8, 8},
     KING_ROOK_PAWN,
     KNIGHT,
     BISHOP,
     FAIRY('A', amazon),
     DOUBLE_STEP(2),
     PROMOTIONS(KIND('A'), UNDERPROMOTIONS),
     CASTLING(FROM_HOME, 'e', 'h', 'c', 'g'),
     .start = "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq - 0 1"},
    {.name = "nightrider",
     FIFTY_MOVES,
     .board = {8, 8},
     KING_ROOK_PAWN,
     BISHOP,
     QUEEN,
     FAIRY('N', nightrider),
     DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, MNTB_ROOK, MNTB_BISHOP, KIND('N')),
     CASTLING(FROM_HOME, 'e', 'h', 'c', 'g')},
    {.name = "janus",
     FIFTY_MOVES,
     .board = {10, 8},
     CHESSMEN,
     FAIRY('J', archbishop),
     DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('J'), UNDERPROMOTIONS),
     CASTLING(FROM_HOME, 'e', 'j', 'b', 'i'),
     .start = "rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq - 0 1"},
    {.name = "centaur",
     FIFTY_MOVES,
     .board = {10, 8},
     CHESSMEN,
     FAIRY('C', centaur),
     DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('C'), UNDERPROMOTIONS),
     CASTLING(FROM_HOME, 'f', 'j', 'c', 'i'),
     .start = "rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq - 0 1"},
    {.name = "modern",
     FIFTY_MOVES,
     .board = {9, 9},
     CHESSMEN,
     FAIRY('M', archbishop),
     DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('M'), UNDERPROMOTIONS),
     CASTLING(FROM_HOME, 'e', 'i', 'c', 'g'),
     .start = "rnbqkmbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBMKQBNR w KQkq - 0 1"},
    {.name = "chancellor",
     FIFTY_MOVES,
     .board = {9, 9},
     CHESSMEN,
     FAIRY('C', chancellor),
     DOUBLE_STEP(2),
     PROMOTIONS(MNTB_QUEEN, KIND('C'), UNDERPROMOTIONS),
     CASTLING(FROM_HOME, 'e', 'i', 'c', 'g'),
     .start = "rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq - 0 1"},
    {.name = "georgian",
     FIFTY_MOVES,
     .board = {8, 8},
     KING_ROOK_PAWN,
     KNIGHT,
     BISHOP,
     FAIRY('A', amazon),
     DOUBLE_STEP(2),
     PROMOTIONS(KIND('A'), UNDERPROMOTIONS),
     NO_CASTLING,
     .start = "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w - - 0 1"},
    {.name = "raazuvaa",
     FIFTY_MOVES,
     .board = {8, 8},
     CHESSMEN,
     PROMOTIONS(MNTB_QUEEN, UNDERPROMOTIONS),
     NO_CASTLING,
     .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"},
    {.name = "opulent",
     FIFTY_MOVES,
     .board = {10, 10},
     KING_ROOK_PAWN,
     BISHOP,
     QUEEN,
     FAIRY('A', archbishop),
     FAIRY('C', chancellor),
     FAIRY('N', marquis),
     FAIRY('W', wizard),
     FAIRY('L', lion),
     DOUBLE_STEP(3),
     NO_CASTLING,
     PROMOTIONS(MNTB_QUEEN, KIND('C'), KIND('A'), MNTB_ROOK, MNTB_BISHOP, KIND('N'), KIND('L'),
                KIND('W')),
     .pawns.promotion_depth = 2,
     .pawns.may_stay_a_pawn = true,
     .pawns.limits = {[MNTB_BISHOP] = 2,
                      [MNTB_ROOK] = 2,
                      [MNTB_QUEEN] = 1,
                      [KIND('A')] = 1,
                      [KIND('C')] = 1,
                      [KIND('L')] = 2,
                      [KIND('N')] = 2,
                      [KIND('W')] = 2},
     .start = "rw6wr/clbnqknbla/pppppppppp/10/10/10/10/PPPPPPPPPP/CLBNQKNBLA/RW6WR w - - 0 1"},
    {.name = "tencubed",
     FIFTY_MOVES,
     .board = {10, 10},
     CHESSMEN,
     FAIRY('A', archbishop),
     FAIRY('M', chancellor),
     FAIRY('C', champion),
     FAIRY('W', wizard),
     DOUBLE_STEP(3),
     NO_CASTLING,
     PROMOTIONS(MNTB_QUEEN, KIND('M'), KIND('A')),
     .start =
         "2cwamwc2/1rnbqkbnr1/pppppppppp/10/10/10/10/PPPPPPPPPP/1RNBQKBNR1/2CWAMWC2 w - - 0 1"},
};

/* Other names, from Fairy-Stockfish and from the Variant tags that servers and XBoard write. */
static const struct {
    const char *name, *usual_name;
} aliases[] = {
    {"normal", "chess"},
    {"standard", "chess"},
    {"fischerandom", "chess960"},
    {"fischerrandom", "chess960"},
    {"capablanca960", "caparandom"},
    {"caparandom960", "caparandom"},
    {"thai", "makruk"},
};

const mntb_variant *mntb_builtin_variant(size_t index)
{
    return index < sizeof variants / sizeof *variants ? &variants[index] : NULL;
}

/* In small letters, without spaces and dashes. Too long a name comes out empty. */
static void simplify(const char *name, char *simple, size_t capacity)
{
    size_t length = 0;
    for (; *name && length < capacity; name++)
        if (!strchr(" -_", *name))
            simple[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
    simple[length < capacity ? length : 0] = '\0';
}

static const mntb_variant *variant_called(const char *simple)
{
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        if (!strcmp(simple, aliases[i].name))
            simple = aliases[i].usual_name;
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        char own[16];
        simplify(variants[i].name, own, sizeof own);
        if (!strcmp(simple, own))
            return &variants[i];
    }
    return NULL;
}

mntb_status mntb_find_variant(const char *name, const mntb_variant **variant, mntb_error *error)
{
    char simple[32];
    simplify(name, simple, sizeof simple);
    *variant = variant_called(simple);
    size_t length = strlen(simple), suffix = strlen("chess");
    const char *rule = mntb_unmodelled_rule_of(simple);
    if (!*variant && !rule && length > suffix && !strcmp(simple + length - suffix, "chess")) {
        simple[length - suffix] = '\0';
        *variant = variant_called(simple);
        rule = mntb_unmodelled_rule_of(simple);
    }
    if (*variant)
        return MNTB_OK;
    if (rule)
        return mntb_refuse_rule(name, rule, error);
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                     "unknown variant '%.64s'; docs/variants.md lists those that are built in",
                     name);
}
