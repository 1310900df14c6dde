/* Keeps the first of the positions that fail their tests, and writes the messages. */
#ifndef MNTB_VERIFY_FAILURE_H
#define MNTB_VERIFY_FAILURE_H

#include "placement.h"
#include "report.h"

/* `count` positions fail their tests as this one does, and none of them comes before it. */
void verify_note_fault(verify_report *report, const placement *men, int32_t stored, int32_t derived,
                       uint64_t count);

/* Adds `part`'s faults to `total`'s. The result does not depend on the order. */
void verify_add_faults(verify_report *total, const verify_report *part);

/* These fill in `error`, which may be NULL, and return its status. */
mntb_status verify_fail(mntb_error *error, mntb_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
mntb_status verify_fail_at(mntb_error *error, const mntb_variant *variant,
                           const verify_fault *fault, bool dtz);

static inline mntb_status verify_no_memory(mntb_error *error)
{
    verify_fail(error, MNTB_OUT_OF_MEMORY, "not enough memory to verify the table");
    return MNTB_OUT_OF_MEMORY;
}

#endif
