#ifndef MNTB_RETROGRADE_SMALLER_H
#define MNTB_RETROGRADE_SMALLER_H

#include <mntb/mntb.h>

/* A tablebase for a solver to read smaller endings from. Close it even if this fails. */
static inline mntb_status open_smaller_tables(const char *search_path, mntb_tablebase **tablebase,
                                              mntb_error *error)
{
    mntb_status status = mntb_open(search_path, tablebase, error);
    return status == MNTB_OK ? mntb_set_max_men(*tablebase, MNTB_MAX_MEN, error) : status;
}

#endif
