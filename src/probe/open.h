#ifndef MNTB_PROBE_OPEN_H
#define MNTB_PROBE_OPEN_H

#include <mntb/mntb.h>

/* Opens a tablebase that answers any ending. Close it even if this fails. */
static inline mntb_status mntb_open_for_any_ending(const char *search_path,
                                                   mntb_tablebase **tablebase, mntb_error *error)
{
    mntb_status status = mntb_open(search_path, tablebase, error);
    return status == MNTB_OK ? mntb_set_max_men(*tablebase, MNTB_MAX_MEN, error) : status;
}

#endif
