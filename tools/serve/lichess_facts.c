#include "lichess_facts.h"

#include "chess/counting.h"
#include "encoder.h"
#include "tables.h"

const char *category_name(category value)
{
    static const char *const names[] = {"loss", "unknown",    "maybe-loss", "blessed-loss",
                                        "draw", "cursed-win", "maybe-win",  "win"};
    return names[value];
}

category opposite_category(category value)
{
    static const category opposites[] = {
        CATEGORY_WIN,  CATEGORY_UNKNOWN,      CATEGORY_MAYBE_WIN,  CATEGORY_CURSED_WIN,
        CATEGORY_DRAW, CATEGORY_BLESSED_LOSS, CATEGORY_MAYBE_LOSS, CATEGORY_LOSS};
    return opposites[value];
}

/* ---- A position ---- */

/* `expired`: a draw could be claimed before the last move, so that not even a mate counts. */
static category category_of(const mntb_assessment *found, bool expired)
{
    if (found->value.outcome == MNTB_DRAW)
        return found->known ? CATEGORY_DRAW : CATEGORY_UNKNOWN;
    bool is_cursed = expired || abs(found->result) == MNTB_RESULT_CURSED_WIN;
    category win = is_cursed                              ? CATEGORY_CURSED_WIN
                   : found->result == MNTB_RESULT_UNKNOWN ? CATEGORY_MAYBE_WIN
                                                          : CATEGORY_WIN;
    return found->value.outcome == MNTB_WIN ? win : opposite_category(win);
}

/* Without a table Lichess looks ahead only for a winning capture, and it gives no distance for
 * what the rules alone decide. */
static mntb_status assess(exchange *request, const mntb_position *position, mntb_assessment *found)
{
    mntb_status status = MNTB_MISSING_TABLE;
    if (position->piece_count <= MNTB_MAX_MEN + 1)
        status = mntb_assess(request->tablebase, position, found, &request->error);
    if (status == MNTB_OK && request->absence.status && found->known & MNTB_KNOWN_PLIES &&
        found->value.plies <= 1 && !tables_cover(request, position))
        status = MNTB_MISSING_TABLE;
    if (!lacks_table(status))
        return status;
    *found = (mntb_assessment){.result = MNTB_RESULT_UNKNOWN};
    return MNTB_OK;
}

static mntb_status find_facts(exchange *request, const mntb_position *position, bool expired,
                              facts *known)
{
    mntb_assessment found;
    mntb_status status = assess(request, position, &found);
    if (status != MNTB_OK)
        return status;
    mntb_value value = found.value;
    *known =
        (facts){.category = category_of(&found, expired),
                .dtm = found.known & MNTB_KNOWN_PLIES && value.plies ? value.outcome * value.plies
                                                                     : NO_NUMBER,
                .dtz = found.known & MNTB_KNOWN_DTZ ? found.dtz : NO_NUMBER};
    if (value.outcome != MNTB_DRAW && value.plies > 0)
        return MNTB_OK;
    bool stuck = !mntb_has_legal_move(position);
    known->checkmate = stuck && mntb_in_check(position, position->side_to_move);
    known->stalemate = stuck && !known->checkmate;
    known->insufficient_material =
        value.outcome == MNTB_DRAW && !known->checkmate && mntb_has_insufficient_material(position);
    if (known->checkmate)
        known->category = expired ? CATEGORY_BLESSED_LOSS : CATEGORY_LOSS;
    else if (stuck || known->insufficient_material)
        known->category = CATEGORY_DRAW;
    return MNTB_OK;
}

mntb_status describe_position(exchange *request, const mntb_position *position, facts *known)
{
    return find_facts(request, position, mntb_plies_left(position) < 0, known);
}

/* ---- Its moves ---- */

typedef struct listing {
    exchange *request;
    const mntb_position *position;
    bool expired, has_count;
    mntb_buffer *list;
    mntb_status status;
} listing;

static bool list_move(void *context, mntb_move move)
{
    listing *self = context;
    const mntb_position *position = self->position;
    mntb_position next = *position;
    mntb_make_move(&next, move);
    int victim = mntb_captured_by(position, move);
    listed_move listed = {move, self->list->size,
                          .conversion = victim != MNTB_NOBODY || move.promotion};
    listed.captured = victim == MNTB_NOBODY ? MNTB_NO_PIECE : position->pieces[victim].kind;
    bool irreversible =
        listed.conversion || position->pieces[mntb_piece_at(position, move.from)].kind == MNTB_PAWN;
    listed.restarts_count = irreversible && mntb_is_zeroing(position, move, &next);
    listed.zeroing = self->has_count ? listed.restarts_count : irreversible;
    self->status = find_facts(self->request, &next, self->expired, &listed.after);
    listed.is_cursed = listed.after.dtz != NO_NUMBER && abs(listed.after.dtz) > mntb_horizon(&next);
    mntb_buffer_append(self->list, &listed, sizeof listed);
    return self->status == MNTB_OK;
}

/* The first difference that is not zero decides. */
static int compare_in_turn(const int64_t *differences, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

/* The opponent's quickest losses, then no distance at all, then the opponent's slowest wins. */
static int64_t dtm_key(int32_t dtm)
{
    return dtm == NO_NUMBER || !dtm ? INT32_MAX : dtm < 0 ? -dtm : (int64_t)UINT32_MAX - dtm;
}

static int64_t dtz_key(int32_t dtz)
{
    return dtz == NO_NUMBER ? INT32_MIN : -dtz;
}

/* The loser puts off conversions and zeroing moves. Anyone else seeks them. */
static int compare_moves(const void *first, const void *second)
{
    const listed_move *a = first, *b = second;
    int64_t eager = a->after.category <= CATEGORY_DRAW ? 1 : -1;
    const int64_t differences[] = {(int64_t)a->after.category - b->after.category,
                                   b->after.checkmate - a->after.checkmate,
                                   b->after.stalemate - a->after.stalemate,
                                   b->after.insufficient_material - a->after.insufficient_material,
                                   dtm_key(a->after.dtm) - dtm_key(b->after.dtm),
                                   eager * (b->conversion - a->conversion),
                                   eager * (b->zeroing - a->zeroing),
                                   dtz_key(a->after.dtz) - dtz_key(b->after.dtz),
                                   b->captured - a->captured,
                                   b->move.promotion - a->move.promotion,
                                   (int64_t)a->order - (int64_t)b->order};
    return compare_in_turn(differences, sizeof differences / sizeof *differences);
}

mntb_status lichess_list_moves(exchange *request, const mntb_position *position, mntb_buffer *list)
{
    listing self = {request,
                    position,
                    mntb_plies_left(position) < 1,
                    mntb_rule_of(position).counting != MNTB_COUNT_NONE,
                    list,
                    MNTB_OK};
    list->size = 0;
    mntb_visit_legal_moves(position, list_move, &self);
    if (list->failed)
        return mntb_no_memory(&request->error, "the moves");
    if (list->size)
        qsort(list->bytes, list->size / sizeof(listed_move), sizeof(listed_move), compare_moves);
    return self.status;
}

/* ---- The main line ---- */

/* The opponent's result from a fresh count, from -2 to 2. */
static int fresh_result(const listed_move *listed)
{
    int32_t dtz = listed->after.dtz;
    return ((dtz > 0) - (dtz < 0)) * (listed->is_cursed ? 1 : 2);
}

static int compare_for_mainline(const listed_move *a, const listed_move *b)
{
    int64_t eager = a->after.dtz < 0 ? 1 : -1;
    const int64_t differences[] = {
        fresh_result(a) - fresh_result(b), b->after.checkmate - a->after.checkmate,
        eager * (b->restarts_count - a->restarts_count), (int64_t)b->after.dtz - a->after.dtz};
    return compare_in_turn(differences, sizeof differences / sizeof *differences);
}

/* If a DTZ is missing, the list's own order is all that there is to go by. */
const listed_move *mainline_move(const mntb_buffer *list)
{
    const listed_move *moves = (const void *)list->bytes, *best = moves;
    for (size_t i = 0; i < list->size / sizeof *moves; i++) {
        if (moves[i].after.dtz == NO_NUMBER)
            return moves;
        if (compare_for_mainline(&moves[i], best) < 0)
            best = &moves[i];
    }
    return best;
}
