#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *mntb_status_message(mntb_status status)
{
    switch (status) {
    case MNTB_OK:
        return "no error";
    case MNTB_INVALID_ARGUMENT:
        return "invalid argument";
    case MNTB_BAD_SYNTAX:
        return "the text cannot be read";
    case MNTB_OVER_LIMIT:
        return "past a limit";
    case MNTB_ILLEGAL_POSITION:
        return "illegal position";
    case MNTB_UNSUPPORTED_MATERIAL:
        return "unsupported material";
    case MNTB_MISSING_TABLE:
        return "missing table";
    case MNTB_NEWER_FORMAT:
        return "the table has a newer format";
    case MNTB_UNREADABLE_FILE:
        return "unreadable file";
    case MNTB_CORRUPT_FILE:
        return "corrupt file";
    case MNTB_OUT_OF_MEMORY:
        return "not enough memory";
    case MNTB_WRITE_FAILED:
        return "a write failed";
    case MNTB_INTERRUPTED:
        return "interrupted";
    case MNTB_BAD_LIBRARY:
        return "a library is too old";
    }
    return "unknown status";
}

void mntb_set_error(mntb_error *error, mntb_status status, const char *format, ...)
{
    if (!error)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void mntb_set_system_error(mntb_error *error, mntb_status status, int cause, const char *format,
                           ...)
{
    if (!error)
        return;
    char reason[96];
    if (strerror_r(cause, reason, sizeof reason) != 0)
        snprintf(reason, sizeof reason, "system error %d", cause);

    /* A long path is cut before the reason is. */
    char context[sizeof error->message - sizeof reason - 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    mntb_set_error(error, status, "%s: %s", context, reason);
}
