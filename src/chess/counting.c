#include "chess/counting.h"

#include "chess/builtin.h"

enum {
    BOARDS_HONOUR = 64, /* in moves, as are the other limits */
    NO_LIMIT = 0
};

/* A piece counts as a rook, a khon or a knight if it moves as one, whatever its letter. */
typedef struct army {
    int men, pawns, rooks, khons, knights;
} army;

static army army_of(const mntb_position *position, int colour)
{
    const mntb_movement *movements = mntb_variant_of(position)->movements;
    army found = {0};
    for (int i = 0; i < position->piece_count; i++) {
        int kind = position->pieces[i].kind;
        if (position->pieces[i].colour != colour)
            continue;
        found.men++;
        found.pawns += kind == MNTB_PAWN;
        found.rooks += kind == MNTB_ROOK;
        found.knights += kind == MNTB_KNIGHT;
        if (kind < MNTB_FIRST_FAIRY || kind >= MNTB_KINDS)
            continue;
        const mntb_movement *fairy = &movements[kind];
        found.rooks += !mntb_compare_movements(fairy, &mntb_orthodox.movements[MNTB_ROOK]);
        found.knights += !mntb_compare_movements(fairy, &mntb_orthodox.movements[MNTB_KNIGHT]);
        found.khons += !mntb_compare_movements(fairy, &mntb_khon);
    }
    return found;
}

static bool has_count(mntb_count_rule rule)
{
    return rule.counting == MNTB_COUNT_MAKRUK || rule.counting == MNTB_COUNT_ASEAN;
}

/* The moves that the pieces have to mate a bare king. */
static int pieces_honour(mntb_counting counting, army pieces)
{
    if (counting == MNTB_COUNT_ASEAN)
        return pieces.rooks ? 16 : pieces.khons ? 44 : pieces.knights ? 64 : NO_LIMIT;
    if (pieces.rooks)
        return pieces.rooks > 1 ? 8 : 16;
    if (pieces.khons > 1)
        return 22;
    if (pieces.knights > 1)
        return 32;
    return pieces.khons ? 44 : 64;
}

/* Sets the kind and the count, if the material starts one. */
static void find_count(const mntb_position *position, mntb_counting counting, mntb_phase *phase)
{
    army mover = army_of(position, position->side_to_move);
    army waiting = army_of(position, mntb_opponent(position->side_to_move));
    if (mover.pawns || waiting.pawns || mover.men + waiting.men == 2)
        return;
    if (mover.men > 1 && waiting.men > 1) {
        if (counting == MNTB_COUNT_MAKRUK)
            *phase = (mntb_phase){.kind = MNTB_BOARD_COUNT, .count_limit = 2 * BOARDS_HONOUR};
        return;
    }
    bool bare_king_moves = mover.men == 1;
    int moves = pieces_honour(counting, bare_king_moves ? waiting : mover);
    /* Makruk's count starts at the number of men. It is the bare king that counts, so the start
     * is a ply less if the other side is to move. */
    int first = (counting == MNTB_COUNT_ASEAN ? 0 : 2 * position->piece_count) - !bare_king_moves;
    if (moves != NO_LIMIT)
        *phase =
            (mntb_phase){.kind = MNTB_BARE_COUNT, .count_limit = 2 * moves, .first_count = first};
}

static int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

mntb_phase mntb_phase_of(const mntb_position *position, mntb_count_rule rule)
{
    mntb_phase phase = {.kind = rule.moves ? MNTB_N_MOVES : MNTB_UNLIMITED};
    if (has_count(rule))
        find_count(position, rule.counting, &phase);
    phase.horizon = rule.moves ? 2 * rule.moves : has_count(rule) ? MNTB_OPEN_HORIZON : INT32_MAX;
    if (phase.count_limit)
        phase.horizon = least(phase.horizon, phase.count_limit + 1 - phase.first_count);
    return phase;
}

/* ---- A position's own rule and clock ---- */

static mntb_count_rule resolve(const mntb_position *position, mntb_rule asked)
{
    mntb_count_rule rule = mntb_resolve_rule(position->variant, position->board, asked);
    if (asked == MNTB_OWN_RULE && position->count_limit > 0 && rule.counting == MNTB_COUNT_NONE)
        return (mntb_count_rule){0, MNTB_COUNT_MAKRUK};
    return rule;
}

mntb_count_rule mntb_rule_of(const mntb_position *position)
{
    return resolve(position, position->rule);
}

/* A count outlasts the pieces that started it, so it may run where the material would start none.
 * One that no game could have reached, such as with a pawn on the board, is ignored. */
static bool count_runs(const mntb_position *position, mntb_count_rule rule)
{
    if (position->count_limit <= 0 || !has_count(rule))
        return false;
    army white = army_of(position, MNTB_WHITE), black = army_of(position, MNTB_BLACK);
    return !white.pawns && !black.pawns &&
           (rule.counting == MNTB_COUNT_MAKRUK || white.men == 1 || black.men == 1);
}

int32_t mntb_horizon(const mntb_position *position)
{
    return mntb_phase_of(position, mntb_rule_of(position)).horizon;
}

/* A position has one clock, so while ASEAN's count runs it serves the n-move rule too. */
int32_t mntb_plies_left(const mntb_position *position)
{
    mntb_count_rule rule = mntb_rule_of(position);
    mntb_phase phase = mntb_phase_of(position, rule);
    int32_t clock = position->halfmove_clock > 0 ? position->halfmove_clock : 0;
    int32_t left = phase.horizon;
    if (count_runs(position, rule)) {
        int32_t counted = least(position->count_limit, INT32_MAX - 1) + 1 - clock;
        left = phase.kind == MNTB_BOARD_COUNT ? least(left, counted) : counted;
    }
    return rule.moves ? least(left, 2 * rule.moves - clock) : left;
}

bool mntb_counts_to_mate(const mntb_position *position)
{
    mntb_count_rule rule = mntb_rule_of(position);
    if (!rule.moves && !has_count(rule))
        return true;
    mntb_phase phase = mntb_phase_of(position, rule);
    return phase.kind == MNTB_BARE_COUNT ||
           (phase.kind != MNTB_BOARD_COUNT && count_runs(position, rule));
}

bool mntb_is_zeroing(const mntb_position *before, mntb_move move, const mntb_position *after)
{
    bool irreversible = after->piece_count < before->piece_count ||
                        before->pieces[mntb_piece_at(before, move.from)].kind == MNTB_PAWN;
    mntb_count_rule rule = mntb_rule_of(before);
    return irreversible && !mntb_counts_to_mate(before) &&
           mntb_zeroes(mntb_phase_of(before, rule), mntb_phase_of(after, rule));
}

/* ---- Making moves ---- */

/* Without a rule the variant's own clocks still run, so that a game's FENs stay whole. */
static mntb_count_rule rule_of_clocks(const mntb_position *position)
{
    return resolve(position, position->rule == MNTB_NO_RULE ? MNTB_OWN_RULE : position->rule);
}

static void start_count(mntb_position *position, mntb_phase phase)
{
    if (!phase.count_limit || phase.first_count < 0)
        return;
    position->count_limit = phase.count_limit;
    position->halfmove_clock = phase.first_count;
}

void mntb_begin_count(mntb_position *position)
{
    mntb_count_rule rule = rule_of_clocks(position);
    if (rule.counting == MNTB_COUNT_OTHER || count_runs(position, rule))
        return;
    position->count_limit = 0;
    start_count(position, mntb_phase_of(position, rule));
}

static void count_up(int32_t *counter)
{
    *counter += *counter < INT32_MAX;
}

/* A capture that leaves the side to move a bare king starts a new count. What a bare king
 * captures does not. */
void mntb_advance_clocks(mntb_position *position, bool irreversible)
{
    bool running = position->count_limit > 0;
    if (irreversible && !running)
        position->halfmove_clock = 0;
    else
        count_up(&position->halfmove_clock);
    if (position->move_number < 1)
        position->move_number = 1;
    if (position->side_to_move == MNTB_WHITE)
        count_up(&position->move_number);
    mntb_count_rule rule = rule_of_clocks(position);
    if (has_count(rule) &&
        (!running || (irreversible && army_of(position, position->side_to_move).men == 1)))
        start_count(position, mntb_phase_of(position, rule));
}
