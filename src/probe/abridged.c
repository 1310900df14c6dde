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

/* A move's key is greater the better the move is for Black: 0 if it is illegal or draws, White's
 * distance if it loses, and counted down from the top if it wins. Keys have 16 bits, so that the
 * compiler can take the greater of eight pairs at once. */
enum {
    LONGEST_KEPT = INT16_MAX / 2
};

static inline int16_t key_of(int32_t reply)
{
    int16_t distance = (int16_t)(reply >> 1);
    int16_t kept = (int16_t)(distance < LONGEST_KEPT ? distance : LONGEST_KEPT);
    return (int16_t)(distance < 0 ? 0 : reply & 1 ? kept : INT16_MAX - kept);
}

static inline int16_t greater(int16_t a, int16_t b)
{
    return (int16_t)(a > b ? a : b);
}

/* A wrong table keeps its stored code, so that the verifier sees the result that a search would. */
static inline int32_t restored(int32_t code, int16_t key, int32_t horizon)
{
    int32_t wins = key > LONGEST_KEPT, distance = 1 + (wins ? INT16_MAX - key : key);
    return ((code == mntb_dtz_code(2, wins)) & (distance >= 2) & (distance <= horizon))
               ? mntb_dtz_code(distance, wins)
               : code;
}

mntb_status mntb_restore_code(const mntb_legality *legality, mntb_cached_table *table,
                              const mntb_stored_position *stored, int32_t *code, mntb_error *error)
{
    const mntb_ending *ending = &legality->ending;
    int16_t best = 0;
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
            best = greater(best, key_of(reply));
        }
    *code = restored(*code, best, 2 * ending->rule.moves);
    return MNTB_OK;
}

/* The arrays have an element for each square of the lifted man. */
typedef struct slice_work {
    const mntb_legality *legality;
    mntb_cached_table *table;
    mntb_stored_position stored;
    int lifted;
    ptrdiff_t area;
    int16_t *best, *keys, *files;
    int32_t *replies;
} slice_work;

static mntb_status read_keys(const slice_work *work, mntb_stored_position next, mntb_error *error)
{
    next.side_to_move = MNTB_WHITE;
    mntb_status status =
        mntb_general_slice(work->legality, work->table, &next, work->lifted, work->replies, error);
    int16_t *restrict keys = work->keys;
    for (ptrdiff_t square = 0, area = work->area; !status && square < area; square++)
        keys[square] = key_of(work->replies[square]);
    return status;
}

/* A leap from every square at once. Nothing can block it. */
static void leap(const slice_work *work, mntb_step step)
{
    uint16_t files = (uint16_t)work->legality->ending.board.files;
    ptrdiff_t shift = step.ranks * files + step.files,
              end = shift > 0 ? work->area - shift : work->area;
    int16_t *restrict best = work->best;
    for (ptrdiff_t square = shift < 0 ? -shift : 0; square < end; square++) {
        int16_t stays_on = (int16_t) - ((uint16_t)(work->files[square] + step.files) < files);
        best[square] = greater(best[square], (int16_t)(work->keys[square + shift] & stays_on));
    }
}

/* One slice serves every move of the lifted man, from every square. */
static mntb_status move_lifted_man(const slice_work *work, mntb_error *error)
{
    const mntb_ending *ending = &work->legality->ending;
    mntb_status status = read_keys(work, work->stored, error);
    if (status)
        return status;
    const mntb_movement *movement = mntb_movement_of_man(ending, work->lifted);
    bool rides = false;
    for (int i = 0; i < movement->count; i++) {
        leap(work, mntb_step_of(movement, i, MNTB_BLACK));
        rides |= movement->steps[i].range > 1;
    }
    mntb_stored_position stored = work->stored;
    for (int32_t square = 0; rides && square < work->area; square++) {
        stored.men[work->lifted] = mntb_point_of(mntb_square_of(ending->board, square));
        for (quiet_moves moves = {ending, &stored, work->lifted, .absent = -1}; next_move(&moves);)
            work->best[square] =
                greater(work->best[square], work->keys[mntb_square_index(ending->board, moves.to)]);
    }
    return MNTB_OK;
}

/* Each move takes a slice, less the squares from which the lifted man would block it. */
static mntb_status move_other_man(const slice_work *work, int man, mntb_error *error)
{
    const mntb_ending *ending = &work->legality->ending;
    int16_t *restrict best = work->best;
    for (quiet_moves moves = {ending, &work->stored, man, .absent = work->lifted};
         next_move(&moves);) {
        mntb_stored_position next = work->stored;
        next.men[man] = mntb_point_of(moves.to);
        mntb_status status = read_keys(work, next, error);
        if (status)
            return status;
        for (int length = 1; length < moves.length; length++)
            work->keys[mntb_square_index(ending->board,
                                         square_along(&moves, present_step(&moves), length))] = 0;
        for (ptrdiff_t square = 0, area = work->area; square < area; square++)
            best[square] = greater(best[square], work->keys[square]);
    }
    return MNTB_OK;
}

static mntb_status find_best_keys(const slice_work *work, mntb_error *error)
{
    mntb_material material = work->legality->ending.material;
    memset(work->best, 0, (size_t)work->area * sizeof *work->best);
    mntb_status status = MNTB_OK;
    for (int man = material.white_men; man < material.men && !status; man++)
        if (material.kinds[man] != MNTB_PAWN)
            status = man == work->lifted ? move_lifted_man(work, error)
                                         : move_other_man(work, man, error);
    return status;
}

/* Three arrays of keys, a gap for alignment, and then the replies. False if memory has run out. */
static bool make_room(mntb_restorer *restorer, mntb_cached_table *table, mntb_board board)
{
    size_t area = (size_t)mntb_area(board);
    if (!(restorer->keys =
              mntb_cache_allocate(table->cache, area * (4 * sizeof(int16_t) + sizeof(int32_t)))))
        return false;
    int16_t *files = restorer->keys + 2 * area;
    for (int rank = 0; rank < board.ranks; rank++)
        for (int file = 0; file < board.files; file++)
            *files++ = (int16_t)file;
    return true;
}

mntb_status mntb_restore_slice(mntb_restorer *restorer, const mntb_legality *legality,
                               mntb_cached_table *table, const mntb_stored_position *stored,
                               int lifted, int32_t *codes, mntb_error *error)
{
    const mntb_general_layout *layout = table->layout;
    ptrdiff_t area = layout->area, first = 0;
    while (first < area && !mntb_is_abridged_code(codes[first]))
        first++;
    if (first == area)
        return MNTB_OK;
    if (!restorer->keys && !make_room(restorer, table, layout->ending.board))
        return mntb_no_memory(error, "a slice");
    int16_t *best = restorer->keys;
    slice_work work = {legality,
                       table,
                       *stored,
                       lifted,
                       area,
                       best,
                       best + area,
                       best + 2 * area,
                       (int32_t *)(best + 4 * area)};
    mntb_status status = find_best_keys(&work, error);
    if (status)
        return status;
    int32_t horizon = 2 * layout->ending.rule.moves;
    for (ptrdiff_t square = 0; square < area; square++)
        codes[square] = restored(codes[square], best[square], horizon);
    return MNTB_OK;
}
