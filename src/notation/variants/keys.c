/* Every key of Fairy-Stockfish's parser is here, or is read by outline.c or pieces.c. */
#include "notation/variants/keys.h"

#include "base/error.h"

static const char *const harmless[] = {
    /* Display and evaluation. */
    "variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg",
    /* Pieces in hand. No position that mntb accepts has one, and capturesToHand is refused. */
    "pieceDrops", "gating", "seirawanGating", "dropChecks", "mustDrop", "mustDropType", "dropLoop",
    "firstRankPawnDrops", "promotionZonePawnDrops", "enclosingDrop", "enclosingDropStart",
    "dropRegion", "whiteDropRegion", "blackDropRegion", "dropOnTop", "sittuyinRookDrop",
    "dropOppositeColoredBishop", "dropPromoted", "dropNoDoubled", "dropNoDoubledCount",
    "shogiPawnDropMateIllegal",
    /* A pawn captures en passant whatever this says, and no other piece that is modelled can. */
    "enPassantTypes",
    /* Details of a rule that another key must switch on. */
    "nFoldValueAbsolute", "piecePromotionOnCapture", "mandatoryPiecePromotion", "pieceDemotion",
    "blastImmuneTypes", "petrifyBlastPieces", "wallingRegion", "stalematePieceCount",
    "extinctionClaim", "extinctionPieceCount", "extinctionOpponentPieceCount", "dupleCheck",
    "flagPieceCount", "flagPieceBlockedWin", "flagMove", "flagPieceSafe", "connectHorizontal",
    "connectVertical", "connectDiagonal", "connectValue",
    /* Keys of older versions, which Fairy-Stockfish now ignores. */
    "endgameEval", "firstRankDoubleSteps", "shogiDoubledPawn"};

/* When a rule that is on bears on a position. */
typedef enum bearing {
    ALWAYS,
    WITH_RIGHTS,
    WITH_PAWNS,
    WITH_SOLDIERS,
    WITH_FLAG_BEARERS,
    WITH_CONNECTING_PIECES,
    IF_PIECES_DIE_OUT,
    IF_REPETITION_ENDS
} bearing;

#define RULE(key, off, name, bears)                                                                \
    {                                                                                              \
        key, off, name " (" key ")", bears, false                                                  \
    }
#define SIDED_RULE(key, off, name, bears)                                                          \
    {                                                                                              \
        key, off, name " (" key ")", bears, true                                                   \
    }
#define GOAL(aim) "another goal than mate, " aim
#define REPETITION "repetition as a win or a loss"

static const struct {
    const char *key, *off, *name; /* `off` is the value that leaves the rule off */
    bearing bears;
    bool has_sides; /* the key may end in White or Black */
} rules[] = {
    RULE("capturesToHand", "false", "drops", ALWAYS),
    RULE("twoBoards", "false", "two boards", ALWAYS),
    RULE("checkCounting", "false", GOAL("counting checks"), ALWAYS),
    RULE("extinctionValue", "none", GOAL("capturing all of a kind"), IF_PIECES_DIE_OUT),
    SIDED_RULE("flagRegion", "-", GOAL("reaching a square"), WITH_FLAG_BEARERS),
    RULE("whiteFlag", "-", GOAL("reaching a square"), WITH_FLAG_BEARERS),
    RULE("blackFlag", "-", GOAL("reaching a square"), WITH_FLAG_BEARERS),
    RULE("connectN", "0", GOAL("making a row"), WITH_CONNECTING_PIECES),
    RULE("connectNxN", "0", GOAL("making a square"), WITH_CONNECTING_PIECES),
    RULE("collinearN", "0", GOAL("making a row"), WITH_CONNECTING_PIECES),
    SIDED_RULE("connectRegion1", "-", GOAL("joining two edges"), WITH_CONNECTING_PIECES),
    SIDED_RULE("connectRegion2", "-", GOAL("joining two edges"), WITH_CONNECTING_PIECES),
    RULE("castlingWins", "-", GOAL("castling"), ALWAYS),
    RULE("adjudicateFullBoard", "false", "an end when the board is full", ALWAYS),
    RULE("checkmateValue", "loss", "a mate that does not win", ALWAYS),
    RULE("shatarMateRule", "false", "a mate that does not win", ALWAYS),
    RULE("stalemateValue", "draw", "stalemate as a win or a loss", ALWAYS),
    RULE("materialCounting", "none", "draws that are decided by material or colour", ALWAYS),
    RULE("nFoldValue", "draw", REPETITION, IF_REPETITION_ENDS),
    RULE("perpetualCheckIllegal", "false", REPETITION, IF_REPETITION_ENDS),
    RULE("moveRepetitionIllegal", "false", REPETITION, IF_REPETITION_ENDS),
    RULE("chasingRule", "none", REPETITION, ALWAYS),
    RULE("checking", "true", "a ban on checks", ALWAYS),
    RULE("mustCapture", "false", "forced captures", ALWAYS),
    RULE("blastOnCapture", "false", "explosions", ALWAYS),
    RULE("wallingRule", "none", "walls", ALWAYS),
    RULE("wallOrMove", "false", "a wall or a pass in place of a move", ALWAYS),
    RULE("flipEnclosedPieces", "none", "pieces that change sides", ALWAYS),
    RULE("makpongRule", "false", "a king that may not leave a check", ALWAYS),
    RULE("flyingGeneral", "false", "kings that may not face each other", ALWAYS),
    RULE("bikjangRule", "false", "kings that may not face each other", ALWAYS),
    RULE("diagonalLines", "-", "a palace", ALWAYS),
    SIDED_RULE("pass", "false", "passing", ALWAYS),
    SIDED_RULE("passOnStalemate", "false", "passing", ALWAYS),
    RULE("soldierPromotionRank", "1", "a river", WITH_SOLDIERS),
    SIDED_RULE("tripleStepRegion", "-", "a pawn's triple step", WITH_PAWNS),
    RULE("sittuyinPromotion", "false", "promotion on the spot", WITH_PAWNS),
    RULE("cambodianMoves", "false", "first moves of the king and the met", WITH_RIGHTS),
    RULE("oppositeCastling", "false", "castling only on opposite wings", WITH_RIGHTS),
};

enum {
    RULES = sizeof rules / sizeof *rules
};
_Static_assert(RULES <= 64, "each rule has a bit");

/* These rules are on for the pieces that have the role. */
static const struct {
    outline_role role;
    const char *name;
} role_rules[] = {
    {CONFINED, "pieces that are kept to part of the board (mobilityRegion)"},
    {PROMOTING_AS_PIECE, "promotion as in shogi (promotedPieceType)"},
    {PETRIFIED, "pieces that become walls (petrifyOnCaptureTypes)"},
    {MUTUALLY_IMMUNE, "pieces that cannot capture their like (mutuallyImmuneTypes)"},
};

static void read_switch(ini_section *section, int rule, const char *side, uint64_t *switches)
{
    const ini_setting *setting = ini_take(section, rules[rule].key, side);
    uint64_t bit = UINT64_C(1) << rule;
    if (setting)
        *switches = strcmp(setting->value, rules[rule].off) ? *switches | bit : *switches & ~bit;
}

mntb_status keys_read(ini_section *section, outline *out, mntb_error *error)
{
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++) {
            ini_take(section, harmless[i], "");
            ini_take(section, harmless[i], ini_sides[colour]);
        }
        for (int rule = 0; rule < RULES; rule++) {
            read_switch(section, rule, "", &out->switches[colour]);
            if (rules[rule].has_sides)
                read_switch(section, rule, ini_sides[colour], &out->switches[colour]);
        }
    }
    for (const ini_setting *at = section->settings; at < section->settings + section->count; at++)
        if (!at->used)
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "line %lu: the setting '%s' is not known",
                             at->line, at->key);
    return MNTB_OK;
}

static slot_set with_role(const outline *from, outline_role role)
{
    return from->roles[role][MNTB_WHITE] | from->roles[role][MNTB_BLACK];
}

static bool is_on(const outline *from, int rule)
{
    return (from->switches[MNTB_WHITE] | from->switches[MNTB_BLACK]) >> rule & 1;
}

static slot_set pieces_affected(const outline *from, bearing bears)
{
    switch (bears) {
    case ALWAYS:
        return ALL_SLOTS;
    case WITH_PAWNS:
        return SLOT(SLOT_PAWN);
    case WITH_SOLDIERS:
        return SLOT(SLOT_SOLDIER);
    case WITH_FLAG_BEARERS:
        return with_role(from, FLAG_BEARER);
    case WITH_CONNECTING_PIECES:
        return with_role(from, CONNECTING);
    case IF_PIECES_DIE_OUT: /* their absence ends the game, unless they are royal */
        return with_role(from, EXTINGUISHED) && !from->pseudo_royal ? ALL_SLOTS : 0;
    case IF_REPETITION_ENDS:
        return from->repetition_ends ? ALL_SLOTS : 0;
    default:
        return 0;
    }
}

const char *keys_rule_on_piece(const outline *from, int slot)
{
    for (int rule = 0; rule < RULES; rule++)
        if (is_on(from, rule) && pieces_affected(from, rules[rule].bears) & SLOT(slot))
            return rules[rule].name;
    for (size_t i = 0; i < sizeof role_rules / sizeof *role_rules; i++)
        if (with_role(from, role_rules[i].role) & SLOT(slot))
            return role_rules[i].name;
    if (from->pseudo_royal && with_role(from, EXTINGUISHED) & SLOT(slot))
        return "royal pieces other than the king (extinctionPseudoRoyal)";
    if (slot != SLOT_PAWN && with_role(from, PROMOTING_AS_PAWN) & SLOT(slot))
        return "other pieces in the role of pawns (pawnTypes, promotionPawnTypes)";
    return from->pieces[slot].inherited_rule;
}

const char *keys_rule_on_rights(const outline *from)
{
    for (int rule = 0; rule < RULES; rule++)
        if (is_on(from, rule) && rules[rule].bears == WITH_RIGHTS)
            return rules[rule].name;
    return from->inherited_rights;
}
