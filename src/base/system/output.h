/* A file that the user has named for a command to write. The name allows the command to replace
 * that one file, and never a table or one of the command's own inputs. */
#ifndef MNTB_SYSTEM_OUTPUT_H
#define MNTB_SYSTEM_OUTPUT_H

#include "base/system/temporary.h"

/* Call it before the work starts. It refuses a path that holds a table or is named like one, or
 * that is the same file as an input, through links too. An input may be NULL. */
mntb_status output_check(const char *path, const char *const *inputs, size_t input_count,
                         mntb_error *error);

/* As temporary_open, but the temporary file is always held, and always a new one: a PATH.part that
 * is already there may be somebody's data. It refuses a device, a pipe or a link, such as /dev/null
 * or /dev/stdout, which the rename would replace by a plain file. */
mntb_status output_open(temporary_file *file, const char *path, mntb_error *error);

#endif
