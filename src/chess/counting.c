#include "chess/counting.h"

#include "chess/builtin.h"

enum {
    BOARDS_HONOUR = 64, /* in moves, as are the other limits */
    NO_LIMIT = 0
};

typedef struct army {
    int men, pawns, rooks, khons, knights;
} army;

static army army_of(const mntb_position *position, int colour)
{
    const mntb_variant *variant = mntb_variant_of(position);
    army found = {0};
    for (int i = 0; i < position->piece_count; i++) {
        int kind = position->pieces[i].kind;
        if (position->pieces[i].colour != colour)
            continue;
        found.men++;
        found.pawns += kind == MNTB_PAWN;
        found.rooks += kind == MNTB_ROOK;
        found.knights += kind == MNTB_KNIGHT;
        found.khons += kind >= MNTB_FIRST_FAIRY && kind < MNTB_KINDS &&
                       !mntb_compare_movements(&variant->movements[kind], &mntb_khon);
    }
    return found;
}

static bool is_asean(const mntb_position *position)
{
    return mntb_variant_of(position)->count_rule.counting == MNTB_COUNT_ASEAN;
}

/* The moves that the pieces have to mate a bare king. */
static int pieces_honour(const mntb_position *position, army pieces)
{
    if (is_asean(position))
        return pieces.rooks ? 16 : pieces.khons ? 44 : pieces.knights ? 64 : NO_LIMIT;
    if (pieces.rooks)
        return pieces.rooks > 1 ? 8 : 16;
    if (pieces.khons > 1)
        return 22;
    if (pieces.knights > 1)
        return 32;
    return pieces.khons ? 44 : 64;
}

/* Makruk's count starts at the number of men. It is the bare king that counts, so the start is a
 * ply less if the other side is to move. */
static int first_count(const mntb_position *position, bool bare_king_moves)
{
    return (is_asean(position) ? 0 : 2 * position->piece_count) - !bare_king_moves;
}

static bool starts_bare_count(const mntb_position *position, army pieces, army bare)
{
    return bare.men == 1 && pieces.men > 1 && !pieces.pawns &&
           pieces_honour(position, pieces) != NO_LIMIT;
}

/* False if there is no bare king to count, or the rule sets it no limit. */
static bool start_bare_count(mntb_position *position)
{
    army mover = army_of(position, position->side_to_move);
    army waiting = army_of(position, mntb_opponent(position->side_to_move));
    bool bare_king_moves = mover.men == 1;
    army pieces = bare_king_moves ? waiting : mover;
    if (!starts_bare_count(position, pieces, bare_king_moves ? mover : waiting))
        return false;
    int count = first_count(position, bare_king_moves);
    if (count < 0)
        return false;
    position->count_limit = 2 * pieces_honour(position, pieces);
    position->halfmove_clock = count;
    return true;
}

void mntb_begin_count(mntb_position *position)
{
    if (position->count_limit <= 0)
        start_bare_count(position);
}

static void count_up(int32_t *counter)
{
    *counter += *counter < INT32_MAX;
}

void mntb_advance_clocks(mntb_position *position, bool irreversible)
{
    if (irreversible && !position->count_limit)
        position->halfmove_clock = 0;
    else
        count_up(&position->halfmove_clock);
    if (position->move_number < 1)
        position->move_number = 1;
    if (position->side_to_move == MNTB_WHITE)
        count_up(&position->move_number);
}

/* What a bare king captures does not change a running count. */
void mntb_review_count(mntb_position *position, bool material_changed)
{
    bool running = position->count_limit > 0;
    if (running && !material_changed)
        return;
    army mover = army_of(position, position->side_to_move);
    army waiting = army_of(position, mntb_opponent(position->side_to_move));
    if ((mover.men == 1 || !running) && start_bare_count(position))
        return;
    if (!running && !is_asean(position) && !mover.pawns && !waiting.pawns && mover.men > 1 &&
        waiting.men > 1) {
        position->count_limit = 2 * BOARDS_HONOUR;
        position->halfmove_clock = 0;
    }
}

static int32_t clamp(int64_t plies)
{
    return (int32_t)(plies > INT32_MAX ? INT32_MAX : plies < INT32_MIN ? INT32_MIN : plies);
}

/* The plies that a count gives if it starts after the next move. Pawns are taken for the best
 * piece that they can become, and any limit that losses leave is longer. */
static int32_t least_later_allowance(const mntb_position *position, army pieces)
{
    const mntb_variant *variant = mntb_variant_of(position);
    for (int i = 0; i < variant->pawns.promotion_count; i++) {
        int kind = variant->pawns.promotions[i];
        pieces.rooks += kind == MNTB_ROOK ? pieces.pawns : 0;
        pieces.knights += kind == MNTB_KNIGHT ? pieces.pawns : 0;
        pieces.khons +=
            mntb_compare_movements(&variant->movements[kind], &mntb_khon) ? 0 : pieces.pawns;
    }
    int moves = pieces_honour(position, pieces);
    if (moves == NO_LIMIT)
        return INT32_MAX;
    return 2 * moves + 2 - (is_asean(position) ? 0 : 2 * (pieces.men + 1));
}

mntb_allowance mntb_count_allowance(const mntb_position *position, int winner)
{
    army pieces = army_of(position, winner), loser = army_of(position, mntb_opponent(winner));
    int32_t now = INT32_MAX;
    if (position->count_limit > 0)
        now = clamp((int64_t)position->count_limit + 1 - position->halfmove_clock);
    else if (starts_bare_count(position, pieces, loser))
        now = 2 * pieces_honour(position, pieces) + 1 -
              first_count(position, position->side_to_move != winner);
    if (loser.men == 1 && !pieces.pawns)
        return (mntb_allowance){now, now};
    int32_t later = least_later_allowance(position, pieces);
    return (mntb_allowance){now < later ? now : later, INT32_MAX};
}
