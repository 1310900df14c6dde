#include "phase.h"

#include "score.h"

enum {
    OTHER,
    PAWN,
    ROOK,
    KHON,
    KNIGHT,
    CLASSES
};

enum {
    OPEN_HORIZON = 10000, /* stands for "no limit" in a table */
    BOARD_MOVES = 64
};

static uint8_t class_of(const mntb_variant *variant, int kind)
{
    static const mntb_step khon[] = {{0, 1, 1}, {1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {-1, -1, 1}};
    movement piece = movement_of(variant, kind);
    if (kind == MNTB_PAWN)
        return PAWN;
    if (verify_same_movement(piece, movement_of(NULL, MNTB_ROOK)))
        return ROOK;
    if (verify_same_movement(piece, movement_of(NULL, MNTB_KNIGHT)))
        return KNIGHT;
    return verify_same_movement(piece, (movement){khon, sizeof khon / sizeof *khon}) ? KHON : OTHER;
}

/* The limit, in moves, against a bare king. The first line that the pieces meet decides. */
static int bare_king_limit(mntb_counting counting, const int *pieces)
{
    static const struct {
        mntb_counting counting;
        int class, least, moves;
    } limits[] = {{MNTB_COUNT_MAKRUK, ROOK, 2, 8},  {MNTB_COUNT_MAKRUK, ROOK, 1, 16},
                  {MNTB_COUNT_MAKRUK, KHON, 2, 22}, {MNTB_COUNT_MAKRUK, KNIGHT, 2, 32},
                  {MNTB_COUNT_MAKRUK, KHON, 1, 44}, {MNTB_COUNT_MAKRUK, OTHER, 0, 64},
                  {MNTB_COUNT_ASEAN, ROOK, 1, 16},  {MNTB_COUNT_ASEAN, KHON, 1, 44},
                  {MNTB_COUNT_ASEAN, KNIGHT, 1, 64}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (limits[i].counting == counting && pieces[limits[i].class] >= limits[i].least)
            return limits[i].moves;
    return 0;
}

/* A count draws the game once it is above its limit, but checkmate on that ply still wins. */
static phase phase_of(const dtz_rule *self, const placement *men)
{
    phase usual = self->rule.moves ? (phase){N_MOVES, 2 * self->rule.moves}
                                   : (phase){UNLIMITED, OPEN_HORIZON};
    int pieces[CLASSES] = {0}, by_colour[2] = {0};
    for (int man = KINGS; man < men->count; man++) {
        pieces[self->counts_as[men->men[man].kind]]++;
        by_colour[men->men[man].colour]++;
    }
    bool makruk = self->rule.counting == MNTB_COUNT_MAKRUK;
    if (pieces[PAWN])
        return usual;
    if (by_colour[MNTB_WHITE] && by_colour[MNTB_BLACK])
        return makruk ? (phase){BOARD_COUNT, lesser(usual.horizon, 2 * BOARD_MOVES + 1)} : usual;
    int limit = 2 * bare_king_limit(self->rule.counting, pieces);
    /* The first count falls on the bare king's turn, which may be a ply away. */
    int first = (makruk ? 2 * men->count : 0) - (by_colour[men->side_to_move] > 0);
    return limit ? (phase){BARE_COUNT, lesser(usual.horizon, limit + 1 - first)} : usual;
}

dtz_rule verify_dtz_rule(const placement *men, mntb_rule rule)
{
    dtz_rule self = {mntb_resolve_rule(men->variant, men->board, rule), .men = men->count};
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++)
        self.counts_as[kind] = class_of(men->variant, kind);
    placement turn = *men;
    for (turn.side_to_move = MNTB_WHITE; turn.side_to_move <= MNTB_BLACK; turn.side_to_move++)
        self.phases[turn.side_to_move] = phase_of(&self, &turn);
    return self;
}

/* Of a capture or a pawn's move. */
static bool zeroes(phase from, phase to)
{
    switch (from.kind) {
    case UNLIMITED:
        return to.kind != UNLIMITED;
    case BOARD_COUNT:
        return to.kind == BARE_COUNT;
    default:
        return from.kind == N_MOVES;
    }
}

VECTORISED void verify_apply_zeroing(const dtz_rule *self, const placement *after, bool by_pawn,
                                     int32_t *codes, size_t count)
{
    if (!by_pawn && after->count == self->men)
        return;
    phase from = self->phases[!after->side_to_move], to = phase_of(self, after);
    if (!zeroes(from, to))
        return;
    for (size_t i = 0; i < count; i++) {
        int32_t zeroed = (codes[i] / 2 > to.horizon ? 2 * from.horizon : 0) + (codes[i] & 1);
        codes[i] = codes[i] < 0 ? codes[i] : zeroed;
    }
}
