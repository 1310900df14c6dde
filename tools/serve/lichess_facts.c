#include "lichess_facts.h"

enum {
    FIFTY_MOVES_PLIES = 100
};

const char *category_name(category value)
{
    static const char *const names[] = {"loss",       "maybe-loss", "blessed-loss", "draw",
                                        "cursed-win", "maybe-win",  "win",          "unknown"};
    return names[value - CATEGORY_LOSS];
}

static mntb_rule rule_of(const mntb_position *position)
{
    bool fifty_moves = mntb_variant_of(position)->count_rule.counting == MNTB_COUNT_NONE;
    return fifty_moves ? MNTB_FIFTY_MOVES : MNTB_MAKRUK;
}

bool count_has_expired(const mntb_position *position, int plies_ago)
{
    int32_t clock = position->halfmove_clock - plies_ago;
    if (rule_of(position) == MNTB_FIFTY_MOVES)
        return clock >= FIFTY_MOVES_PLIES;
    return position->count_limit > 0 && clock > position->count_limit;
}

/* The distance to zeroing is that to mate if no move on the way can restart the clock, and that is
 * so if a mate which is one ply too long for the clock is known to miss it. */
static int32_t dtz_of(mntb_tablebase *tablebase, const mntb_position *position, mntb_value value)
{
    if (value.plies > 1) {
        mntb_position late = *position;
        late.halfmove_clock = FIFTY_MOVES_PLIES - 1;
        if (mntb_judge_mate(tablebase, &late, value, MNTB_FIFTY_MOVES) != MNTB_FIT_NO)
            return NO_DISTANCE;
    }
    return value.outcome * value.plies;
}

static category category_of(mntb_fit fit, mntb_outcome outcome)
{
    category win = fit == MNTB_FIT_YES  ? CATEGORY_WIN
                   : fit == MNTB_FIT_NO ? CATEGORY_CURSED_WIN
                                        : CATEGORY_MAYBE_WIN;
    return (category)(outcome * win);
}

facts facts_of(mntb_tablebase *tablebase, const mntb_position *position, const mntb_value *value,
               bool expired)
{
    if (value && value->plies > 0) {
        mntb_fit fit =
            expired ? MNTB_FIT_NO : mntb_judge_mate(tablebase, position, *value, rule_of(position));
        return (facts){.category = category_of(fit, value->outcome),
                       .dtm = value->outcome * value->plies,
                       .dtz = dtz_of(tablebase, position, *value)};
    }
    bool stuck = !mntb_has_legal_move(position);
    if (stuck && mntb_in_check(position, position->side_to_move))
        return (facts){expired ? CATEGORY_BLESSED_LOSS : CATEGORY_LOSS, NO_DISTANCE,
                       value ? -1 : NO_DISTANCE, .checkmate = true};
    bool dead = mntb_has_insufficient_material(position);
    int32_t distance = value ? 0 : NO_DISTANCE;
    return (facts){value || stuck || dead ? CATEGORY_DRAW : CATEGORY_UNKNOWN, distance, distance,
                   .stalemate = stuck, .insufficient_material = dead};
}

listed_move describe_move(mntb_tablebase *tablebase, const mntb_position *position,
                          mntb_ranked_move ranked, size_t rank)
{
    mntb_move move = ranked.move;
    int victim = mntb_captured_by(position, move);
    listed_move listed = {move, rank, .conversion = victim != MNTB_NOBODY || move.promotion};
    listed.captured = victim == MNTB_NOBODY ? MNTB_NO_PIECE : position->pieces[victim].kind;
    listed.zeroing =
        listed.conversion || position->pieces[mntb_piece_at(position, move.from)].kind == MNTB_PAWN;
    mntb_position next = *position;
    mntb_make_move(&next, move);
    mntb_value value = ranked.value;
    if (value.outcome != MNTB_DRAW)
        value = (mntb_value){(mntb_outcome)-value.outcome, value.plies - 1};
    listed.after = facts_of(tablebase, &next, &value, count_has_expired(position, 0));
    return listed;
}

/* The winner hurries and changes the material, and the loser does neither. */
static int compare_moves(const void *first, const void *second)
{
    const listed_move *a = first, *b = second;
    int eager = a->after.category <= CATEGORY_DRAW ? 1 : -1;
    const int64_t differences[] = {a->after.category - b->after.category,
                                   b->after.checkmate - a->after.checkmate,
                                   b->after.stalemate - a->after.stalemate,
                                   b->after.insufficient_material - a->after.insufficient_material,
                                   (int64_t)b->after.dtm - a->after.dtm,
                                   (int64_t)eager * (b->conversion - a->conversion),
                                   (int64_t)eager * (b->zeroing - a->zeroing),
                                   b->captured - a->captured,
                                   b->move.promotion - a->move.promotion};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

void sort_moves(listed_move *moves, size_t count)
{
    qsort(moves, count, sizeof *moves, compare_moves);
}
