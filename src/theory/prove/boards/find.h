/* Finds a certificate for all boards, in the format of docs/all-boards.md. */
#ifndef MNTB_PROVE_BOARDS_FIND_H
#define MNTB_PROVE_BOARDS_FIND_H

#include "base/buffer.h"

#include <mntb/mntb.h>

/* Raises the slope for as long as Black can keep to it, and then seeks White's bound at the same
 * slope. The buffer must be empty, and stays so if that fails or the progress stops the search. */
mntb_status boards_find(mntb_progress progress, mntb_buffer *certificate, mntb_error *error);

#endif
