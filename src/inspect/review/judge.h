/* What a move is worth beside the others of its position, under the position's rule.
 *
 * A mark is given only if the tables present prove it. Nothing here opens or solves a table. */
#ifndef MNTB_REVIEW_JUDGE_H
#define MNTB_REVIEW_JUDGE_H

#include "base/buffer.h"

#include <mntb/mntb.h>

/* Whether a query of a legal position failed only because no table answers for it. */
static inline bool lacks_table(mntb_status status)
{
    return status == MNTB_MISSING_TABLE || status == MNTB_UNSUPPORTED_MATERIAL ||
           status == MNTB_OVER_LIMIT;
}

typedef enum move_mark {
    MARK_NONE,
    MARK_ONLY,    /* there are other moves, and each has a worse result */
    MARK_SLOWER,  /* the same result, but a longer win or a shorter defence */
    MARK_MISTAKE, /* a worse result that the rule still draws: a cursed win given up, say */
    MARK_BLUNDER  /* gives up half a point or more */
} move_mark;

/* "!", "?!", "?" or "??"; NULL for MARK_NONE. */
const char *mark_symbol(move_mark mark);

typedef struct move_verdict {
    move_mark mark;
    int32_t cost; /* of a slower move, in moves to mate; otherwise 0 */
} move_verdict;

/* The legal moves, best first. Start from zeros, reuse it, and free `memory` at the end. */
typedef struct move_ranking {
    mntb_assessed_move *moves;
    size_t count;
    mntb_buffer memory;
} move_ranking;

/* Keeps the first `most` moves of mntb_assess_moves. */
mntb_status rank_moves(mntb_tablebase *tablebase, const mntb_position *position, size_t most,
                       move_ranking *ranking, mntb_error *error);

/* `moves` is all that mntb_assess_moves gave. */
move_verdict judge_move(const mntb_assessed_move *moves, size_t count, size_t move);

/* Whether the side to move must find at least `length` only moves in a row, against some choice of
 * the best replies. For one move it is much quicker than ranking them all, since it stops at the
 * second good one. It fails if a table is missing. */
mntb_status has_only_line(mntb_tablebase *tablebase, const mntb_position *position, int length,
                          bool *found, mntb_error *error);

#endif
