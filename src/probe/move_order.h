/* A position's legal moves, assessed and sorted best first. move_order.c defines the order. */
#ifndef MNTB_PROBE_MOVE_ORDER_H
#define MNTB_PROBE_MOVE_ORDER_H

#include "base/buffer.h"
#include "probe/assess.h"

typedef struct mntb_candidate {
    mntb_assessed_move assessed;
    int32_t merits[4]; /* the first that differs decides, and the greater is the better */
} mntb_candidate;

typedef struct mntb_move_list {
    mntb_inquiry *inquiry;
    mntb_position position;
    bool dtz_is_dtm;
    int32_t plies_in_time; /* any mate in at most so many plies comes in time */
    mntb_buffer buffer;
    mntb_candidate *moves; /* in the buffer; this and the count are set once all are listed */
    size_t count;
    bool by_dtz;
    mntb_status status;
} mntb_move_list;

/* The caller frees the list's buffer, after a failure too. */
mntb_status mntb_assess_each_move(mntb_inquiry *inquiry, const mntb_position *position,
                                  mntb_move_list *list);

/* A position is as good as its best move. Its distance is known if every move's is, or if one move
 * wins at the least possible distance. */
void mntb_learn_from_moves(const mntb_move_list *list, mntb_assessment *own);

/* Whether the moves are ordered by their distance to mate. */
bool mntb_plays_for_mate(const mntb_position *position, const mntb_assessment *own);

/* `own` is the position's direct assessment. The caller frees the list's buffer in any case. */
mntb_status mntb_order_moves(mntb_inquiry *inquiry, const mntb_position *position,
                             mntb_assessment *own, mntb_move_list *list);

/* The move that sorting would put first in play for mate, found without probing the later ones.
 * False if the tables do not show it, and then sorting deals with whatever is wrong. */
bool mntb_find_move_on_mate(mntb_tablebase *tablebase, const mntb_position *position, int32_t plies,
                            mntb_move *move);

#endif
