/* Answers for king and rook against king on boards that are too large to solve unasked.
 *
 * A short mate is read exactly from the table of a small board. Any longer one gets a proved bound.
 * The first move always mates or lowers the distance that it is given, so following it wins. */
#ifndef MNTB_ANSWERS_ANSWERS_H
#define MNTB_ANSWERS_ANSWERS_H

#include "base/buffer.h"

#include <mntb/mntb.h>

/* In an assessment's `known`, in place of MNTB_KNOWN_PLIES: `value.plies` is an upper bound. */
enum {
    THEORY_KNOWN_BOUND = 1 << 8
};

/* It holds the certificate once that is first needed. One thread may use it at a time. */
typedef struct theory theory;

/* NULL if memory ran out. The tablebase must outlive it. */
theory *theory_open(mntb_tablebase *tablebase);
void theory_close(theory *self);

/* Whether the calls below answer for a legal position: it has this material, no castling right, and
 * such a board with sides of 3 or more, and the tablebase lacks its table. */
bool theory_answers_for(mntb_tablebase *tablebase, const mntb_position *position);

/* Without the small table, every distance but a mate in one is only a bound. */
bool theory_has_small_table(mntb_tablebase *tablebase, mntb_board board);
mntb_status theory_solve_small_table(mntb_tablebase *tablebase, mntb_board board,
                                     mntb_progress progress, mntb_error *error);

/* As mntb_assess and mntb_assess_moves. `moves` is emptied, and gets every mntb_assessed_move. */
mntb_status theory_assess(theory *self, const mntb_position *position, mntb_assessment *assessment,
                          mntb_buffer *moves, mntb_error *error);

/* As mntb_best_line. `moves` is emptied, and gets each mntb_move. Where the distance is a bound,
 * Black takes the greatest bound, which may not be his longest defence. */
mntb_status theory_line(theory *self, const mntb_position *position, mntb_buffer *moves,
                        mntb_error *error);

#endif
