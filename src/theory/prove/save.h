/* Writing the certificate, without ever leaving part of one in its place. */
#ifndef MNTB_PROVE_SAVE_H
#define MNTB_PROVE_SAVE_H

#include "base/buffer.h"

#include <mntb/mntb.h>

/* With NULL for `contents` it only tries the path, so that a bad one fails before the search. */
mntb_status prove_save(const char *path, const mntb_buffer *contents, mntb_error *error);

#endif
