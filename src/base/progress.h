/* Long work reports to the caller's progress function, if there is one. False means stop. */
#ifndef MNTB_BASE_PROGRESS_H
#define MNTB_BASE_PROGRESS_H

#include <mntb/mntb.h>
#include <stdbool.h>

static inline bool mntb_go_on(mntb_progress progress, const char *stage, double fraction)
{
    return !progress.go_on || progress.go_on(progress.context, stage, fraction);
}

#endif
