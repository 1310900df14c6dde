/* Making one table in a folder: lock it, solve it with checkpoints, and rename it into place.
 *
 * Whenever the process dies, the table's name holds either the old file or the whole new one, and
 * the next run goes on from the last checkpoint. */
#ifndef MNTB_GENERATE_MAKE_H
#define MNTB_GENERATE_MAKE_H

#include "generate/folder.h"
#include "generate/plan.h"

typedef struct table_order {
    const table_folder *folder; /* it exists */
    const mntb_team *team;
    bool force; /* make a sound table again */
    bool wait;  /* for another run that is making the table, rather than return TASK_BUSY */
    double checkpoint_seconds;
    /* Tells the user of something short of a failure. Only the team's leader calls it. */
    void (*note)(void *context, const char *text);
    void *context;
} table_order;

/* Every rank of the team calls this, and gets the same status and result. Once told to stop, it
 * first saves the work, however long that takes. The smaller tables are those in the folder. */
mntb_status make_table(const table_order *order, const mntb_ending *ending,
                       const mntb_solve_options *options, task_report *report, mntb_error *error);

#endif
