#ifndef MNTB_PROBE_ARGUMENTS_H
#define MNTB_PROBE_ARGUMENTS_H

#include "base/error.h"

/* For a public call that was given a null pointer. */
#define MNTB_FAIL_NULL(error)                                                                      \
    MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "%s: a required argument is NULL", __func__)

#endif
