#ifndef MNTB_VERIFY_FAILURE_H
#define MNTB_VERIFY_FAILURE_H

#include "verify.h"

/* Each writes `error`, which may be NULL, and returns its status. */
mntb_status verify_fail(mntb_error *error, mntb_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
mntb_status verify_fail_at(mntb_error *error, const verify_fault *fault);

#endif
