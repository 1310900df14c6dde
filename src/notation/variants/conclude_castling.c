/* The homes of king and rooks are where the start has them. */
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

/* The homes of one side. A wing with no rook gets the king's own file, and so never castles. */
static bool find_homes(const outline *from, const mntb_variant *variant, int colour,
                       mntb_castling_rules *rules)
{
    char letters[OUTLINE_MAX_SIDE];
    read_start_rank(from, mntb_relative_rank(variant->board, colour, from->castling_rank), letters);
    const char *king = memchr(letters, colour == MNTB_WHITE ? 'K' : 'k', sizeof letters);
    if (!king)
        return false;
    int home = (int)(king - letters);
    char rook = mntb_fen_letter(variant, colour, MNTB_ROOK);
    rules->king_home = (uint8_t)home;
    for (int wing = 0; wing < 2; wing++) {
        int outward = wing ? 1 : -1, file = from->rook_files[wing];
        while ((file - home) * outward > 0 && letters[file] != rook)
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

const char *conclude_castling(const outline *from, mntb_variant *variant)
{
    mntb_castling_rules rules = {
        .style = from->chess960 ? MNTB_CASTLE_FROM_ANYWHERE : MNTB_CASTLE_FROM_HOME,
        .rank = (uint8_t)from->castling_rank,
        .king_targets = {(uint8_t)from->king_targets[0], (uint8_t)from->king_targets[1]}};
    char rights[8] = "-";
    char rook[] = {mntb_fen_letter(variant, MNTB_BLACK, MNTB_ROOK), '\0'};
    if (!from->castling || sscanf(from->start, "%*s %*s %7s", rights) != 1 || *rights == '-')
        return NULL;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        if (*from->castling_rooks[colour] && strcmp(from->castling_rooks[colour], rook) != 0)
            return "castling with a piece other than a rook";
    if (!variant->letters[MNTB_ROOK] || from->castling_rank >= from->ranks ||
        ranks_of_start(from->start) != from->ranks)
        return NULL;

    /* A side that has no right at the start is taken to castle as the other does. */
    bool white = *rights >= 'A' && *rights <= 'Z', black = rights[strlen(rights) - 1] >= 'a';
    mntb_castling_rules other = rules;
    bool found = find_homes(from, variant, white ? MNTB_WHITE : MNTB_BLACK, &rules);
    bool other_found = find_homes(from, variant, black ? MNTB_BLACK : MNTB_WHITE, &other);
    if (!found && !other_found)
        return NULL;
    if (found != other_found ||
        (!from->chess960 && (rules.king_home != other.king_home ||
                             memcmp(rules.rook_homes, other.rook_homes, 2) != 0)))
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
