/* An abridged distance is at least 2 and is not cursed, so the best move is a quiet one: no capture
 * and no pawn's move. Each quiet move leads to the same table with White to move, where distances
 * are stored in full, and a move that leaves the king in check shows there as an illegal position.
 */
#include "probe/abridged.h"

#include "base/error.h"
#include "probe/general_read.h"
#include "probe/general_slice.h"

/* The quiet moves of one black man. */
typedef struct quiet_moves {
    const mntb_ending *ending;
    const mntb_stored_position *stored;
    int man, absent;  /* the absent man, if not -1, blocks nothing */
    int step, length; /* of the present move */
    mntb_square to;
} quiet_moves;

static bool is_vacant(const quiet_moves *moves, mntb_square square)
{
    bool vacant = mntb_on_board(moves->ending->board, square);
    for (int man = 0; man < moves->ending->material.men; man++)
        vacant &= man == moves->absent || moves->stored->men[man] != mntb_point_of(square);
    return vacant;
}

static mntb_square square_along(const quiet_moves *moves, mntb_step step, int length)
{
    mntb_square from = mntb_square_of_point(moves->stored->men[moves->man]);
    return mntb_square_at(from.file + length * step.files, from.rank + length * step.ranks);
}

static mntb_step present_step(const quiet_moves *moves)
{
    return mntb_step_of(mntb_movement_of_man(moves->ending, moves->man), moves->step, MNTB_BLACK);
}

static inline bool next_move(quiet_moves *moves)
{
    if (moves->ending->material.kinds[moves->man] == MNTB_PAWN)
        return false;
    for (; moves->step < mntb_movement_of_man(moves->ending, moves->man)->count; moves->step++) {
        mntb_step step = present_step(moves);
        moves->to = square_along(moves, step, ++moves->length);
        if (moves->length <= step.range && is_vacant(moves, moves->to))
            return true;
        moves->length = 0;
    }
    return false;
}

/* Improves `best`, which is 0 until a move is found, for a position that has this abridged code.
 * The winner needs a reply that loses, and the loser has only replies that win. */
static inline int32_t consider(int32_t abridged, int32_t best, int32_t reply)
{
    int32_t wins = abridged & 1, code = reply + 1 + 2 * wins;
    bool better = (best == 0) | (wins ? code < best : code > best);
    return (reply >= 0) & ((reply & 1) != wins) & better ? code : best;
}

/* A wrong table keeps its stored code, so that the verifier sees the result that a search would. */
static int32_t restored(const mntb_ending *ending, int32_t abridged, int32_t best)
{
    return best / 2 >= 2 && best / 2 <= 2 * ending->rule.moves ? best : abridged;
}

mntb_status mntb_restore_code(const mntb_legality *legality, mntb_cached_table *table,
                              const mntb_stored_position *stored, int32_t *code, mntb_error *error)
{
    const mntb_ending *ending = &legality->ending;
    int32_t best = 0;
    for (int man = ending->material.white_men; man < ending->material.men; man++)
        for (quiet_moves moves = {ending, stored, man, .absent = -1}; next_move(&moves);) {
            mntb_stored_position next = *stored;
            next.men[man] = mntb_point_of(moves.to);
            next.side_to_move = MNTB_WHITE;
            if (!mntb_is_legal_stored(legality, &next, ending->material.men))
                continue;
            int32_t reply;
            mntb_status status =
                mntb_read_general(table, &next, ending->material.men, &reply, error);
            if (status)
                return status;
            best = consider(*code, best, reply);
        }
    *code = restored(ending, *code, best);
    return MNTB_OK;
}

/* The arrays have a code for each square of the lifted man. */
typedef struct slice_work {
    const mntb_legality *legality;
    mntb_cached_table *table;
    mntb_stored_position stored;
    int lifted;
    const int32_t *codes;
    int32_t *best, *replies;
} slice_work;

/* One slice serves every move of the lifted man, from every square. */
static mntb_status move_lifted_man(const slice_work *work, mntb_error *error)
{
    const mntb_ending *ending = &work->legality->ending;
    mntb_stored_position stored = work->stored;
    stored.side_to_move = MNTB_WHITE;
    mntb_status status = mntb_general_slice(work->legality, work->table, &stored, work->lifted,
                                            work->replies, error);
    for (int32_t square = 0; !status && square < mntb_area(ending->board); square++) {
        if (!mntb_is_abridged_code(work->codes[square]))
            continue;
        stored.men[work->lifted] = mntb_point_of(mntb_square_of(ending->board, square));
        for (quiet_moves moves = {ending, &stored, work->lifted, .absent = -1}; next_move(&moves);)
            work->best[square] =
                consider(work->codes[square], work->best[square],
                         work->replies[mntb_square_index(ending->board, moves.to)]);
    }
    return status;
}

/* Each move takes a slice, less the squares from which the lifted man would block it. */
static mntb_status move_other_man(const slice_work *work, int man, mntb_error *error)
{
    const mntb_ending *ending = &work->legality->ending;
    int32_t area = mntb_area(ending->board), *restrict best = work->best;
    for (quiet_moves moves = {ending, &work->stored, man, .absent = work->lifted};
         next_move(&moves);) {
        mntb_stored_position next = work->stored;
        next.men[man] = mntb_point_of(moves.to);
        next.side_to_move = MNTB_WHITE;
        mntb_status status = mntb_general_slice(work->legality, work->table, &next, work->lifted,
                                                work->replies, error);
        if (status)
            return status;
        for (int length = 1; length < moves.length; length++) {
            mntb_square passed = square_along(&moves, present_step(&moves), length);
            work->replies[mntb_square_index(ending->board, passed)] = MNTB_SLICE_ILLEGAL;
        }
        for (int32_t square = 0; square < area; square++)
            best[square] = consider(work->codes[square], best[square], work->replies[square]);
    }
    return MNTB_OK;
}

mntb_status mntb_restore_slice(const mntb_legality *legality, mntb_cached_table *table,
                               const mntb_stored_position *stored, int lifted, int32_t *codes,
                               mntb_error *error)
{
    const mntb_ending *ending = &legality->ending;
    size_t area = (size_t)mntb_area(ending->board), first = 0;
    while (first < area && !mntb_is_abridged_code(codes[first]))
        first++;
    if (first == area)
        return MNTB_OK;
    int32_t *best = mntb_cache_allocate(table->cache, 2 * area * sizeof *best);
    if (!best)
        return mntb_no_memory(error, "a slice");
    memset(best, 0, area * sizeof *best);
    slice_work work = {legality, table, *stored, lifted, codes, best, best + area};
    mntb_status status = MNTB_OK;
    for (int man = ending->material.white_men; man < ending->material.men && !status; man++)
        if (ending->material.kinds[man] != MNTB_PAWN)
            status =
                man == lifted ? move_lifted_man(&work, error) : move_other_man(&work, man, error);
    for (size_t square = first; square < area; square++)
        if (mntb_is_abridged_code(codes[square]))
            codes[square] = restored(ending, codes[square], best[square]);
    free(best);
    return status;
}
