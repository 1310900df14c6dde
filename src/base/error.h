/* A call that fails returns a status, and writes the same status with a message into the caller's
 * mntb_error. The libraries never print. */
#ifndef MNTB_BASE_ERROR_H
#define MNTB_BASE_ERROR_H

#include <mntb/mntb.h>

/* Records a failure in `error`, which may be NULL. */
void mntb_set_error(mntb_error *error, mntb_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

/* The same, with ": " and the system's words for the errno value `cause` at the end. */
void mntb_set_system_error(mntb_error *error, mntb_status status, int cause, const char *format,
                           ...) __attribute__((format(printf, 4, 5), cold));

/* For `return MNTB_FAIL(...)`. Macros, so that analysers see which status comes back. */
#define MNTB_FAIL(error, status, ...) (mntb_set_error(error, status, __VA_ARGS__), (status))
#define MNTB_FAIL_SYSTEM(error, status, ...)                                                       \
    (mntb_set_system_error(error, status, __VA_ARGS__), (status))

static inline mntb_status mntb_no_memory(mntb_error *error, const char *purpose)
{
    return MNTB_FAIL(error, MNTB_OUT_OF_MEMORY, "not enough memory for %s", purpose);
}

#endif
