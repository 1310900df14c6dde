/* Making one board's table in a folder: from the lock, through checkpoints, to the rename. */
#ifndef MNTB_GENERATE_MAKE_H
#define MNTB_GENERATE_MAKE_H

#include "generate/folder.h"
#include "retrograde/krk/solve.h"
#include "retrograde/team.h"

typedef struct table_order {
    const table_folder *folder; /* it exists */
    const mntb_team *team;
    bool force; /* make a sound table again */
    bool wait;  /* for another run that is making the table, rather than return TABLE_BUSY */
    double checkpoint_seconds;
    /* Tells the user of something short of a failure. Only the team's leader calls it. */
    void (*note)(void *context, const char *text);
    void *context;
} table_order;

typedef enum table_result {
    TABLE_UNFINISHED,
    TABLE_BUSY,
    TABLE_MADE,
    TABLE_REPLACED, /* made in place of a damaged one */
    TABLE_KEPT,
    TABLE_FAILED
} table_result;

typedef struct table_report {
    table_result result;
    bool missed_checkpoint; /* one could not be written, and the work went on without it */
    double seconds;
    uint64_t bytes; /* written; known to the leader */
} table_report;

/* The board is upright. Every rank of the team calls this, and gets the same status and result.
 * Once the progress function has returned false, it may take most of a second to save the work. */
mntb_status make_table(const table_order *order, mntb_board board, const solve_options *options,
                       table_report *report, mntb_error *error);

#endif
