/* Rules that end a game after so many moves. The tables know the distance to mate, but not that to
 * the next capture or pawn move, so they cannot always tell whether a long mate comes in time. */
#include "chess/counting.h"
#include "probe/entries.h"

enum {
    FIFTY_MOVES_PLIES = 100
};

/* False only where that is certain. The winner is White in `ending`. */
static bool might_ever_win(mntb_tablebase *tablebase, const mntb_ending *ending)
{
    mntb_entry *entry;
    if (ending->material.white_men == 1)
        return false;
    if (!tablebase || mntb_require_entry(tablebase, ending, &entry, NULL))
        return true;
    mntb_orientation orientation;
    mntb_stored_ending(ending, &orientation);
    const mntb_statistics *statistics = &mntb_table_of(entry)->table->contents.statistics;
    const uint64_t *wins = statistics->wins[orientation.swap_colours].histogram;
    for (int32_t plies = 0; plies < statistics->length; plies++)
        if (wins[plies])
            return true;
    return false;
}

static bool might_restart_on_the_way(mntb_tablebase *tablebase, const mntb_position *position,
                                     int winner)
{
    int men = position->piece_count;
    if (men > MNTB_MAX_MEN || mntb_check_position(position, NULL))
        return true;
    for (int taken = 0; taken < men; taken++) {
        int kind = position->pieces[taken].kind;
        if (kind == MNTB_KING)
            continue;
        mntb_piece rest[MNTB_MAX_MEN];
        for (int i = 0; i < men - 1; i++) {
            rest[i] = position->pieces[i + (i >= taken)];
            rest[i].colour ^= winner;
        }
        const mntb_variant *variant = mntb_variant_of(position);
        mntb_ending after = mntb_make_ending(
            position->board, mntb_material_of(rest, men - 1, variant, NULL), variant);
        if (kind == MNTB_PAWN || might_ever_win(tablebase, &after))
            return true;
    }
    return false;
}

/* Whatever the value says, a bare king is not the winner. */
static int winner_of(const mntb_position *position, mntb_value value)
{
    int winner = (position->side_to_move != MNTB_WHITE) ^ (value.outcome == MNTB_LOSS), men = 0;
    for (int i = 0; i < position->piece_count; i++)
        men += position->pieces[i].colour == winner;
    return men > 1 ? winner : mntb_opponent(winner);
}

/* A count that has yet to start allows the winner a whole number of moves. */
static mntb_fit judge_by_count(const mntb_position *position, int winner, int32_t plies)
{
    plies |= position->count_limit <= 0 && position->side_to_move == winner;
    mntb_allowance allowance = mntb_count_allowance(position, winner);
    if (plies <= allowance.surely)
        return MNTB_FIT_YES;
    return plies > allowance.at_most ? MNTB_FIT_NO : MNTB_FIT_UNKNOWN;
}

mntb_fit mntb_judge_mate(mntb_tablebase *tablebase, const mntb_position *position, mntb_value value,
                         mntb_rule rule)
{
    if (!position || value.outcome == MNTB_DRAW)
        return MNTB_FIT_NO;
    if (value.plies == 0 || rule == MNTB_NO_RULE)
        return MNTB_FIT_YES;
    if ((unsigned)position->piece_count > MNTB_MAX_PIECES)
        return MNTB_FIT_UNKNOWN;
    int winner = winner_of(position, value);
    if (rule == MNTB_MAKRUK)
        return judge_by_count(position, winner, value.plies);
    if (rule != MNTB_FIFTY_MOVES || position->halfmove_clock >= FIFTY_MOVES_PLIES)
        return MNTB_FIT_NO;
    if ((int64_t)position->halfmove_clock + value.plies <= FIFTY_MOVES_PLIES)
        return MNTB_FIT_YES;
    return might_restart_on_the_way(tablebase, position, winner) ? MNTB_FIT_UNKNOWN : MNTB_FIT_NO;
}

int mntb_mate_fits(const mntb_position *position, mntb_value value, mntb_rule rule)
{
    return mntb_judge_mate(NULL, position, value, rule) == MNTB_FIT_YES;
}
