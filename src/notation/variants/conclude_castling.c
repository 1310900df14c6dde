/* Castling. A right can be real only with the king and the rook where the start has them, so the
 * homes are read from there. */
#include "notation/variants/conclude.h"

#include "chess/names.h"
#include "chess/rules.h"

#include <stdio.h>

/* The letters that the start has on one rank, with a 0 for an empty square. */
static void read_start_rank(const outline *from, int rank, char letters[OUTLINE_MAX_SIDE])
{
    const char *at = from->start;
    for (int above = from->ranks - 1 - rank; above > 0 && *at && *at != ' '; at++)
        above -= *at == '/';
    memset(letters, 0, OUTLINE_MAX_SIDE);
    for (long file = 0; *at && !strchr("/ [", *at) && file < from->files;) {
        char *end;
        long empty = *at >= '0' && *at <= '9' ? strtol(at, &end, 10) : -1;
        if (empty >= 0) {
            file += empty < OUTLINE_MAX_SIDE ? empty : OUTLINE_MAX_SIDE;
            at = end;
        } else if (!strchr("+~", *at++)) {
            letters[file++] = at[-1];
        }
    }
}

static bool is_rook(const mntb_variant *variant, slot_set rooks, const uint8_t kinds[SLOTS],
                    int colour, char letter)
{
    for (int slot = 0; slot < SLOTS; slot++)
        if (rooks & SLOT(slot) && kinds[slot] &&
            mntb_fen_letter(variant, colour, kinds[slot]) == letter)
            return true;
    return false;
}

/* The homes of one side. A wing with no rook gets the king's own file, and so never castles. */
static bool find_homes(const outline *from, const uint8_t kinds[SLOTS], const mntb_variant *variant,
                       int colour, mntb_castling_rules *rules)
{
    char letters[OUTLINE_MAX_SIDE];
    read_start_rank(from, mntb_relative_rank(variant->board, colour, from->castling_rank), letters);
    const char *king = memchr(letters, colour == MNTB_WHITE ? 'K' : 'k', sizeof letters);
    if (!king)
        return false;
    int home = (int)(king - letters);
    rules->king_home = (uint8_t)home;
    for (int wing = 0; wing < 2; wing++) {
        int outward = wing ? 1 : -1, file = from->rook_files[wing];
        while ((file - home) * outward > 0 &&
               !is_rook(variant, from->roles[CASTLING_ROOK][colour], kinds, colour, letters[file]))
            file -= outward;
        rules->rook_homes[wing] = (uint8_t)((file - home) * outward > 0 ? file : home);
    }
    return true;
}

static int ranks_of_start(const char *start)
{
    int ranks = 1;
    for (; *start && *start != ' '; start++)
        ranks += *start == '/';
    return ranks;
}

/* The number of different pairs of homes that the start gives. A side that has no right there is
 * taken to castle as the other does. */
static int find_start_homes(const outline *from, const uint8_t kinds[SLOTS],
                            const mntb_variant *variant, mntb_castling_rules *rules)
{
    char rights[32] = "-";
    if (sscanf(from->start, "%*s %*s %31s", rights) != 1 || *rights < 'A' ||
        ranks_of_start(from->start) != from->ranks)
        return 0;
    bool white = *rights <= 'Z', black = rights[strlen(rights) - 1] >= 'a';
    mntb_castling_rules other = *rules;
    int found = find_homes(from, kinds, variant, white ? MNTB_WHITE : MNTB_BLACK, rules) +
                find_homes(from, kinds, variant, black ? MNTB_BLACK : MNTB_WHITE, &other);
    if (found < 2)
        return 2 * found;
    return from->chess960 || (rules->king_home == other.king_home &&
                              !memcmp(rules->rook_homes, other.rook_homes, 2))
               ? 1
               : 2;
}

const char *conclude_castling(const outline *from, const uint8_t kinds[SLOTS],
                              mntb_variant *variant)
{
    if (!from->castling || from->castling_rank >= from->ranks)
        return NULL;
    const slot_set *kings = from->roles[CASTLING_KING], *rooks = from->roles[CASTLING_ROOK];
    if (kings[MNTB_WHITE] != SLOT(SLOT_KING) || kings[MNTB_BLACK] != SLOT(SLOT_KING))
        return "castling by another piece than the king (castlingKingPiece)";
    if (rooks[MNTB_WHITE] != rooks[MNTB_BLACK])
        return "castling that differs between the sides (castlingRookPieces)";

    /* Pieces that are dropped castle from the king's file and the corners. */
    mntb_castling_rules rules = {
        .style = from->chess960 ? MNTB_CASTLE_FROM_ANYWHERE : MNTB_CASTLE_FROM_HOME,
        .rank = (uint8_t)from->castling_rank,
        .king_home = (uint8_t)from->king_file,
        .rook_homes = {0, (uint8_t)(from->files - 1)},
        .king_targets = {(uint8_t)from->king_targets[0], (uint8_t)from->king_targets[1]}};
    for (int slot = SLOT_KNIGHT; slot < SLOT_KING; slot++)
        if (kinds[slot] && rooks[MNTB_WHITE] & SLOT(slot))
            rules.rook_kinds |= UINT64_C(1) << kinds[slot];
    int homes = from->castling_dropped ? from->king_file < from->files
                                       : find_start_homes(from, kinds, variant, &rules);
    if (!homes || !rules.rook_kinds)
        return NULL;
    if (homes > 1)
        return "castling that differs between the sides (startFen)";
    for (int wing = 0; wing < 2; wing++) {
        int king = from->king_targets[wing], beside = wing ? king - 1 : king + 1;
        if ((from->chess960 || rules.rook_homes[wing] != rules.king_home) &&
            (king >= from->files || beside < 0 || beside >= from->files))
            return "castling off the board (castlingKingsideFile, castlingQueensideFile)";
    }
    variant->castling = rules;
    return NULL;
}
