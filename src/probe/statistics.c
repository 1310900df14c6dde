/* Questions about a whole table. A table is stored one way round, and may be asked for in another,
 * so the statistics that a caller gets are a copy, which the table keeps until it is closed. */
#include "probe/arguments.h"
#include "probe/entries.h"
#include "probe/table_id.h"

static mntb_status find_table(mntb_tablebase *tablebase, const mntb_table_id *id, mntb_rule rule,
                              mntb_ending *asked, mntb_cached_table **table, mntb_error *error)
{
    mntb_status status = mntb_ending_of_id(id, asked, error);
    if (status)
        return status;
    *asked = mntb_dtz_ending(asked, mntb_resolve_rule(id->variant, id->board, rule));
    mntb_entry *entry;
    if (!(status = mntb_require_entry(tablebase, asked, &entry, error)))
        *table = mntb_table_of(entry);
    return status;
}

/* Puts the men of a stored position in the order, colours and squares of the asked ending. */
static void turn_men(const mntb_piece *stored, const mntb_ending *asked, mntb_orientation turn,
                     mntb_piece *men)
{
    mntb_material material = asked->material;
    mntb_board stored_board = turn.transpose ? mntb_upright(asked->board) : asked->board;
    int shift = turn.swap_colours ? material.men - material.white_men : 0;
    for (int man = 0; man < material.men; man++)
        men[man] = (mntb_piece){
            mntb_orient_square(stored_board, turn, stored[(man + shift) % material.men].square),
            (uint8_t)mntb_colour_of_man(material, man), material.kinds[man]};
}

static mntb_statistics turn_statistics(const mntb_statistics *stored, const mntb_ending *asked)
{
    mntb_orientation turn;
    mntb_stored_ending(asked, &turn);
    mntb_statistics turned = *stored;
    turned.board = asked->board;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        int own = colour ^ turn.swap_colours;
        turned.legal[colour] = stored->legal[own];
        turned.drawn[colour] = stored->drawn[own];
        turned.wins[colour] = stored->wins[own];
        if (stored->wins[own].longest_plies > 0)
            turn_men(stored->wins[own].longest, asked, turn, turned.wins[colour].longest);
    }
    return turned;
}

static const uint64_t *spread_by_code(const uint64_t *by_plies, int32_t length, uint64_t *by_code)
{
    for (int32_t plies = 0; plies < length; plies++)
        by_code[mntb_dtz_code_of_plies(plies)] = by_plies[plies];
    return by_code;
}

/* NULL if memory has run out. */
static mntb_statistics_copy *copy_statistics(mntb_statistics statistics, bool convert)
{
    int32_t plies = statistics.length;
    size_t codes = convert && plies ? (size_t)mntb_dtz_code_of_plies(plies - 1) + 1 : 0;
    mntb_statistics_copy *copy = calloc(1, sizeof *copy + 4 * codes * sizeof *copy->counts);
    if (!copy)
        return NULL;
    for (size_t colour = MNTB_WHITE; convert && colour <= MNTB_BLACK; colour++) {
        mntb_wins *wins = &statistics.wins[colour];
        uint64_t *counts = copy->counts + 2 * colour * codes;
        wins->longest_plies = mntb_dtz_code_of_plies(wins->longest_plies);
        wins->histogram = spread_by_code(wins->histogram, plies, counts);
        wins->classes = spread_by_code(wins->classes, plies, counts + codes);
        statistics.length = (int32_t)codes;
    }
    copy->statistics = statistics;
    return copy;
}

static bool serves(const mntb_statistics_copy *copy, const mntb_statistics *turned,
                   mntb_material material, bool by_code)
{
    return copy->by_code == by_code && mntb_same_board(copy->statistics.board, turned->board) &&
           copy->material.white_men == material.white_men &&
           !memcmp(copy->material.kinds, material.kinds, material.men) &&
           !memcmp(copy->statistics.horizon, turned->horizon, sizeof turned->horizon);
}

static mntb_status get_statistics(mntb_tablebase *tablebase, const mntb_table_id *id,
                                  mntb_rule rule, bool by_code, const mntb_statistics **statistics,
                                  mntb_error *error)
{
    if (!tablebase || !id || !statistics)
        return MNTB_FAIL_NULL(error);
    mntb_ending asked;
    mntb_cached_table *table;
    mntb_status status = find_table(tablebase, id, rule, &asked, &table, error);
    if (status)
        return status;
    mntb_statistics turned = turn_statistics(&table->table->contents.statistics, &asked);
    for (int side = MNTB_WHITE; side <= MNTB_BLACK; side++) {
        mntb_position men = mntb_men_of(&asked, side);
        men.rule = rule;
        turned.horizon[side] = mntb_horizon(&men);
    }
    pthread_mutex_lock(&tablebase->cache.lock);
    mntb_statistics_copy *copy = table->statistics;
    while (copy && !serves(copy, &turned, asked.material, by_code))
        copy = copy->next;
    if (!copy && (copy = copy_statistics(turned, by_code && !mntb_is_dtz(&asked)))) {
        copy->material = asked.material;
        copy->by_code = by_code;
        copy->next = table->statistics;
        table->statistics = copy;
    }
    pthread_mutex_unlock(&tablebase->cache.lock);
    if (!copy)
        return mntb_no_memory(error, "a table's statistics");
    *statistics = &copy->statistics;
    return MNTB_OK;
}

mntb_status mntb_get_table_statistics(mntb_tablebase *tablebase, const mntb_table_id *id,
                                      const mntb_statistics **statistics, mntb_error *error)
{
    return get_statistics(tablebase, id, MNTB_NO_RULE, false, statistics, error);
}

mntb_status mntb_get_dtz_statistics(mntb_tablebase *tablebase, const mntb_table_id *id,
                                    mntb_rule rule, const mntb_statistics **statistics,
                                    mntb_error *error)
{
    return get_statistics(tablebase, id, rule, true, statistics, error);
}

mntb_status mntb_check_dtz_table(mntb_tablebase *tablebase, const mntb_table_id *id, mntb_rule rule,
                                 mntb_error *error)
{
    if (!tablebase || !id)
        return MNTB_FAIL_NULL(error);
    mntb_ending asked;
    mntb_cached_table *table;
    mntb_status status = find_table(tablebase, id, rule, &asked, &table, error);
    return status ? status : mntb_table_check(table->table, error);
}

mntb_status mntb_check_table(mntb_tablebase *tablebase, const mntb_table_id *id, mntb_error *error)
{
    return mntb_check_dtz_table(tablebase, id, MNTB_NO_RULE, error);
}
