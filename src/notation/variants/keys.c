#include "notation/variants/keys.h"

#include <string.h>

static const char *const harmless[] = {"variantTemplate",
                                       "pieceToCharTable",
                                       "pocketSize",
                                       "pieceValueMg",
                                       "pieceValueEg",
                                       "endgameEval",
                                       "nMoveRule",
                                       "nMoveRuleTypes",
                                       "nFoldRule",
                                       "nFoldValueAbsolute",
                                       "castlingKingFile",
                                       "castlingDroppedPiece",
                                       "firstRankDoubleSteps",
                                       "piecePromotionOnCapture",
                                       "mandatoryPiecePromotion",
                                       "pieceDemotion",
                                       "blastImmuneTypes",
                                       "petrifyBlastPieces",
                                       "dropChecks",
                                       "mustDrop",
                                       "mustDropType",
                                       "dropLoop",
                                       "firstRankPawnDrops",
                                       "promotionZonePawnDrops",
                                       "enclosingDrop",
                                       "enclosingDropStart",
                                       "dropRegion",
                                       "whiteDropRegion",
                                       "blackDropRegion",
                                       "dropOnTop",
                                       "sittuyinRookDrop",
                                       "dropOppositeColoredBishop",
                                       "dropPromoted",
                                       "dropNoDoubled",
                                       "dropNoDoubledCount",
                                       "shogiDoubledPawn",
                                       "shogiPawnDropMateIllegal",
                                       "wallingRegion",
                                       "wallOrMove",
                                       "extinctionClaim",
                                       "extinctionPieceTypes",
                                       "extinctionPieceCount",
                                       "extinctionOpponentPieceCount",
                                       "dupleCheck",
                                       "flagPiece",
                                       "flagPieceCount",
                                       "flagPieceBlockedWin",
                                       "flagMove",
                                       "flagPieceSafe",
                                       "connectPieceTypes",
                                       "connectHorizontal",
                                       "connectVertical",
                                       "connectDiagonal",
                                       "connectValue",
                                       "adjudicateFullBoard"};

/* The value is the one that leaves the rule off. */
static const struct {
    const char *key, *value, *rule;
} rules[] = {
    {"pieceDrops", "false", "drops"},
    {"capturesToHand", "false", "drops"},
    {"freeDrops", "false", "drops"},
    {"twoBoards", "false", "two boards"},
    {"gating", "false", "gating"},
    {"seirawanGating", "false", "gating"},
    {"checkCounting", "false", "another goal than mate (counting checks)"},
    {"extinctionValue", "none", "another goal than mate (capturing all of a kind)"},
    {"flagRegion", "-", "another goal than mate (reaching a square)"},
    {"whiteFlag", "-", "another goal than mate (reaching a square)"},
    {"blackFlag", "-", "another goal than mate (reaching a square)"},
    {"connectN", "0", "another goal than mate (making a row)"},
    {"connectNxN", "0", "another goal than mate (making a square)"},
    {"collinearN", "0", "another goal than mate (making a row)"},
    {"connectRegion1", "-", "another goal than mate (joining two edges)"},
    {"connectRegion2", "-", "another goal than mate (joining two edges)"},
    {"castlingWins", "-", "another goal than mate (castling)"},
    {"checkmateValue", "loss", "a mate that does not win"},
    {"shatarMateRule", "false", "a mate that does not win"},
    {"stalemateValue", "draw", "stalemate as a win or a loss"},
    {"stalematePieceCount", "false", "stalemate as a win or a loss"},
    {"materialCounting", "none", "draws that are decided by material or colour"},
    {"nFoldValue", "draw", "repetition as a win or a loss"},
    {"perpetualCheckIllegal", "false", "repetition as a win or a loss"},
    {"moveRepetitionIllegal", "false", "repetition as a win or a loss"},
    {"chasingRule", "none", "repetition as a win or a loss"},
    {"checking", "true", "a ban on checks"},
    {"mustCapture", "false", "forced captures"},
    {"blastOnCapture", "false", "explosions"},
    {"mutuallyImmuneTypes", "-", "pieces that cannot capture their like"},
    {"petrifyOnCaptureTypes", "-", "walls"},
    {"wallingRule", "none", "walls"},
    {"flipEnclosedPieces", "none", "pieces that change sides"},
    {"extinctionPseudoRoyal", "false", "royal pieces other than the king"},
    {"kingType", "k", "a king that moves otherwise than in chess"},
    {"makpongRule", "false", "a king that moves otherwise than in chess"},
    {"cambodianMoves", "false", "first moves of the king and the met"},
    {"flyingGeneral", "false", "kings that may not face each other"},
    {"bikjangRule", "false", "kings that may not face each other"},
    {"diagonalLines", "-", "a palace"},
    {"soldierPromotionRank", "1", "a river"},
    {"mobilityRegion", "-", "pieces that are kept to part of the board"},
    {"pass", "false", "passing"},
    {"passOnStalemate", "false", "passing"},
    {"kingPass", "false", "passing"},
    {"kingPassOnStalemate", "false", "passing"},
    {"tripleStepRegion", "-", "a pawn's triple step"},
    {"sittuyinPromotion", "false", "promotion on the spot"},
    {"promotedPieceType", "-", "promotion of pieces"},
    {"pawnTypes", "p", "other pieces in the role of pawns"},
    {"promotionPawnTypes", "p", "other pieces in the role of pawns"},
    {"castlingKingPiece", "k", "castling by another piece than the king"},
    {"oppositeCastling", "false", "castling only on opposite wings"},
};

enum {
    RULES = sizeof rules / sizeof *rules
};
_Static_assert(RULES <= 64, "each rule has a bit");

/* A key may go on with "White" or "Black". Gives a bit for each side that is meant, or none if the
 * key is another. */
static unsigned sides_of(const char *key, const char *stem)
{
    if (strncmp(key, stem, strlen(stem)) != 0)
        return 0;
    const char *rest = key + strlen(stem);
    return !*rest ? 3 : !strncmp(rest, "White", 5) ? 1 : !strncmp(rest, "Black", 5) ? 2 : 0;
}

bool key_is_harmless(const char *key)
{
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        if (sides_of(key, harmless[i]))
            return true;
    return false;
}

bool key_switch(unmodelled_keys *keys, const char *key, const char *value)
{
    for (int i = 0; i < RULES; i++) {
        unsigned sides = sides_of(key, rules[i].key);
        if (!sides)
            continue;
        bool on = strcmp(value, rules[i].value) != 0;
        /* Each piece has a region of its own, so clearing one says nothing of the others. */
        if (!*value || (!on && !strcmp(rules[i].key, "mobilityRegion")))
            return true;
        for (int side = 0; side < 2; side++)
            if (sides >> side & 1)
                keys->sides[side] = (keys->sides[side] & ~(UINT64_C(1) << i)) | (uint64_t)on << i;
        return true;
    }
    return false;
}

const char *key_first_rule(unmodelled_keys keys, const char **key)
{
    for (int i = 0; i < RULES; i++)
        if ((keys.sides[0] | keys.sides[1]) >> i & 1) {
            *key = rules[i].key;
            return rules[i].rule;
        }
    return NULL;
}
