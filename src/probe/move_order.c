/* The one place that chooses a move.
 *
 * Moves are ordered by the result that each is proved to keep, and then by one distance, the same
 * for all of them: to mate if the position's mate surely comes in time, and otherwise to zeroing.
 *
 * Best play never repeats a won position. Either distance falls at every ply until a zeroing move,
 * which cannot be undone. Play changes only from the DTZ to the DTM, and cannot then meet an
 * earlier position, because a mate that was too long for the clock then is too long still. */
#include "probe/move_order.h"

#include "base/error.h"
#include "chess/counting.h"
#include "probe/value.h"

/* ---- Walking over the moves ---- */

/* The kings first, so that a search for the best move seldom reaches a rider's many. */
static int64_t place_in_order(mntb_board board, mntb_piece piece)
{
    int kind = piece.kind == MNTB_KING ? 0 : piece.kind;
    return (int64_t)kind * MNTB_MAX_SQUARES + mntb_square_index(board, piece.square);
}

/* Equal moves then come in one order, however the caller lists the pieces. */
static mntb_position with_pieces_in_order(const mntb_position *position)
{
    mntb_position result = *position;
    for (int i = 0; i < position->piece_count; i++) {
        int64_t own = place_in_order(result.board, position->pieces[i]);
        int place = 0;
        for (int other = 0; other < position->piece_count; other++)
            place += place_in_order(result.board, position->pieces[other]) < own;
        result.pieces[place] = position->pieces[i];
    }
    return result;
}

/* Most moves change one square and nothing else that the distance to mate depends on, so they are
 * tried in place. */
static mntb_status probe_after(mntb_tablebase *tablebase, mntb_position *position, mntb_move move,
                               mntb_value *reply, mntb_error *error)
{
    mntb_piece *mover = &position->pieces[mntb_piece_at(position, move.from)];
    if (mover->kind == MNTB_PAWN || position->castling || mntb_has_en_passant(position) ||
        mntb_piece_at(position, move.to) != MNTB_NOBODY) {
        mntb_position next = *position;
        mntb_make_move(&next, move);
        return mntb_probe(tablebase, &next, reply, error);
    }
    mover->square = move.to;
    position->side_to_move ^= 1;
    mntb_status status = mntb_probe(tablebase, position, reply, error);
    position->side_to_move ^= 1;
    mover->square = move.from;
    return status;
}

/* Most often the distance to mate is all that is needed of a move. False if it is not. */
static bool assess_by_mate(mntb_move_list *list, mntb_move move, mntb_assessment *assessment)
{
    mntb_value reply;
    if ((list->inquiry->wants_dtz && !list->dtz_is_dtm) ||
        probe_after(list->inquiry->tablebase, &list->position, move, &reply, NULL))
        return false;
    mntb_value value = mntb_value_before(reply);
    bool in_time = value.plies <= list->plies_in_time, has_dtz = list->dtz_is_dtm || !value.outcome;
    *assessment = (mntb_assessment){
        value, mntb_result_of(value.outcome, in_time), has_dtz ? value.outcome * value.plies : 0,
        MNTB_KNOWN_OUTCOME | MNTB_KNOWN_PLIES | (has_dtz ? MNTB_KNOWN_DTZ : 0)};
    return in_time || has_dtz;
}

static bool add_move(void *context, mntb_move move)
{
    mntb_move_list *list = context;
    mntb_candidate *added = mntb_buffer_reserve(&list->buffer, sizeof *added);
    if (!added) {
        list->status = mntb_no_memory(list->inquiry->error, "the moves");
        return false;
    }
    list->buffer.size += sizeof *added;
    added->assessed.move = move;
    if (!assess_by_mate(list, move, &added->assessed.assessment))
        list->status =
            mntb_assess_move(list->inquiry, &list->position, move, &added->assessed.assessment);
    return !list->status;
}

mntb_status mntb_assess_each_move(mntb_inquiry *inquiry, const mntb_position *position,
                                  mntb_move_list *list)
{
    *list = (mntb_move_list){inquiry, with_pieces_in_order(position), .status = MNTB_OK};
    mntb_counting counting = mntb_rule_of(position).counting;
    list->dtz_is_dtm = counting != MNTB_COUNT_OTHER && mntb_dtz_is_dtm(position);
    if (counting == MNTB_COUNT_NONE || list->dtz_is_dtm)
        list->plies_in_time = mntb_plies_left(position);
    mntb_visit_legal_moves(&list->position, add_move, list);
    list->moves = (mntb_candidate *)list->buffer.bytes;
    list->count = list->buffer.size / sizeof(mntb_candidate);
    return list->status;
}

/* ---- Reasoning where a table is missing ---- */

/* `metric` is MNTB_KNOWN_PLIES or MNTB_KNOWN_DTZ. An unknown distance has the least merit. */
static int32_t merit_of(const mntb_assessment *assessment, unsigned metric)
{
    if (!(assessment->known & metric))
        return INT32_MIN;
    mntb_value value = assessment->value;
    if (metric == MNTB_KNOWN_DTZ)
        value.plies = abs(assessment->dtz);
    return mntb_value_merit(value);
}

static void copy_distance(mntb_assessment *to, const mntb_assessment *from, unsigned metric)
{
    to->value.outcome = from->value.outcome;
    if (metric == MNTB_KNOWN_DTZ)
        to->dtz = from->dtz;
    else
        to->value.plies = from->value.plies;
    to->known |= MNTB_KNOWN_OUTCOME | metric;
}

void mntb_learn_from_moves(const mntb_move_list *list, mntb_assessment *own)
{
    if (!list->count)
        return;
    mntb_result worst = MNTB_RESULT_LOSS, best = MNTB_RESULT_LOSS;
    for (const mntb_candidate *move = list->moves; move < list->moves + list->count; move++) {
        const mntb_assessment *found = &move->assessed.assessment;
        worst = mntb_worst_result(found) > worst ? mntb_worst_result(found) : worst;
        best = mntb_best_result(found) > best ? mntb_best_result(found) : best;
    }
    if (mntb_plies_left(&list->position) < 1) {
        worst = worst == MNTB_RESULT_LOSS ? MNTB_RESULT_BLESSED_LOSS : worst;
        best = best == MNTB_RESULT_WIN ? MNTB_RESULT_CURSED_WIN : best;
    }
    mntb_narrow_result(own, worst, best);
    for (unsigned metric = MNTB_KNOWN_PLIES; metric <= MNTB_KNOWN_DTZ; metric *= 2) {
        const mntb_assessment *top = &list->moves->assessed.assessment;
        unsigned known = metric;
        for (const mntb_candidate *move = list->moves; move < list->moves + list->count; move++) {
            const mntb_assessment *found = &move->assessed.assessment;
            known &= found->known;
            top = merit_of(found, metric) > merit_of(top, metric) ? found : top;
        }
        if (!(own->known & metric) &&
            (known || merit_of(top, metric) == mntb_value_merit((mntb_value){MNTB_WIN, 1})))
            copy_distance(own, top, metric);
    }
}

/* Whether some move is known to have the position's distance. One of them must, so if only one
 * move could, it is given that distance. */
static bool find_attaining_move(mntb_move_list *list, const mntb_assessment *own, unsigned metric)
{
    if (!(own->known & metric))
        return false;
    mntb_assessment *suspect = NULL;
    size_t suspects = 0;
    for (mntb_candidate *move = list->moves; move < list->moves + list->count; move++) {
        mntb_assessment *found = &move->assessed.assessment;
        if (merit_of(found, metric) == merit_of(own, metric))
            return true;
        if (!(found->known & metric) &&
            (!(found->known & MNTB_KNOWN_OUTCOME) || found->value.outcome == own->value.outcome)) {
            suspect = found;
            suspects++;
        }
    }
    if (suspects != 1)
        return false;
    copy_distance(suspect, own, metric);
    if (metric == MNTB_KNOWN_DTZ || mntb_mate_is_in_time(&list->position, own->value))
        mntb_narrow_result(suspect, mntb_worst_result(own), mntb_best_result(own));
    return true;
}

/* ---- The order ---- */

static int better_first(const void *left, const void *right)
{
    const int32_t *a = ((const mntb_candidate *)left)->merits,
                  *b = ((const mntb_candidate *)right)->merits;
    int i = 0;
    while (i < 3 && a[i] == b[i])
        i++;
    return (a[i] < b[i]) - (a[i] > b[i]);
}

bool mntb_plays_for_mate(const mntb_position *position, const mntb_assessment *own)
{
    return own->known & MNTB_KNOWN_PLIES &&
           (!own->value.outcome || mntb_mate_is_in_time(position, own->value) ||
            mntb_dtz_is_dtm(position));
}

static void sort_moves(mntb_move_list *list, const mntb_assessment *own, bool for_mate)
{
    bool has_mate = find_attaining_move(list, own, MNTB_KNOWN_PLIES);
    list->by_dtz = !(for_mate && has_mate) && own->known & MNTB_KNOWN_DTZ;
    if (list->by_dtz)
        find_attaining_move(list, own, MNTB_KNOWN_DTZ);
    for (size_t i = 0; i < list->count; i++) {
        mntb_assessment *found = &list->moves[i].assessed.assessment;
        mntb_narrow_result(found, MNTB_RESULT_LOSS, mntb_best_result(own));
        int32_t *merits = list->moves[i].merits;
        int32_t dtm = merit_of(found, MNTB_KNOWN_PLIES), dtz = merit_of(found, MNTB_KNOWN_DTZ);
        merits[0] = 8 * mntb_worst_result(found) + mntb_best_result(found);
        merits[1] = list->by_dtz ? dtz : dtm;
        merits[2] = list->by_dtz ? dtm : found->known & MNTB_KNOWN_PLIES ? 0 : dtz;
        merits[3] = -(int32_t)i; /* qsort is not stable */
    }
    qsort(list->moves, list->count, sizeof *list->moves, better_first);
}

mntb_status mntb_order_moves(mntb_inquiry *inquiry, const mntb_position *position,
                             mntb_assessment *own, mntb_move_list *list)
{
    bool for_mate = mntb_plays_for_mate(position, own), wanted_dtz = inquiry->wants_dtz;
    inquiry->wants_dtz |= !for_mate;
    mntb_status status = mntb_assess_each_move(inquiry, position, list);
    inquiry->wants_dtz = wanted_dtz;
    if (status || !list->count)
        return status;
    if (inquiry->absence.status)
        mntb_learn_from_moves(list, own);
    sort_moves(list, own, for_mate);
    return MNTB_OK;
}

typedef struct mate_search {
    mntb_tablebase *tablebase;
    mntb_position position;
    int32_t reply_plies;
    mntb_move move;
    bool failed;
} mate_search;

static bool is_not_on_mate(void *context, mntb_move move)
{
    mate_search *search = context;
    mntb_value reply;
    search->move = move;
    search->failed = probe_after(search->tablebase, &search->position, move, &reply, NULL);
    return !search->failed && reply.plies != search->reply_plies;
}

bool mntb_find_move_on_mate(mntb_tablebase *tablebase, const mntb_position *position, int32_t plies,
                            mntb_move *move)
{
    mate_search search = {tablebase, with_pieces_in_order(position),
                          .reply_plies = plies == MNTB_SLICE_DRAW ? plies : plies - 1};
    bool found = !mntb_visit_legal_moves(&search.position, is_not_on_mate, &search);
    *move = search.move;
    return found && !search.failed;
}
