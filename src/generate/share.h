/* One rank's share of a board: a solver and a writer for its tile, kept in step with the other
 * ranks. Every rank of the team makes the same calls, and gets the same status from them. */
#ifndef MNTB_GENERATE_SHARE_H
#define MNTB_GENERATE_SHARE_H

#include "codec/krk/writer.h"
#include "generate/draft.h"
#include "generate/team.h"
#include "retrograde/krk/solver.h"

typedef struct board_share {
    const rank_team *team;
    mntb_layout layout;
    solve_options options;
    solver solver;
    mntb_writer *writer;
    mntb_buffer *borders; /* for each rank, the numbers of the planes here that it reads */
} board_share;

/* The board is upright. After any failure, a share can only be freed. */
mntb_status share_init(board_share *self, const rank_team *team, mntb_board board,
                       const solve_options *options, mntb_error *error);
void share_free(board_share *self);

/* Runs one level, and exchanges the borders for the next. */
mntb_status share_step(board_share *self, mntb_error *error);
mntb_status share_exchange_borders(board_share *self, mntb_error *error);

/* Streams the solved board's table into the leader's draft, and frees the solver on the way. */
mntb_status share_write_table(board_share *self, file_draft *draft, mntb_error *error);

/* Asks this rank's progress function whether to go on, during long reads and writes. */
mntb_status share_go_on(const board_share *self, mntb_error *error);

#endif
