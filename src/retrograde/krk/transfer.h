/* A solver's state between two levels, as bytes that only the same build can load.
 * Loading is false if memory has run out. */
#ifndef MNTB_RETROGRADE_KRK_TRANSFER_H
#define MNTB_RETROGRADE_KRK_TRANSFER_H

#include "base/bytes.h"
#include "retrograde/krk/solver.h"

/* What every tile knows: the levels that have run. A new solver loads this first. */
void solver_save_levels(const solver *self, mntb_buffer *out);
bool solver_load_levels(solver *self, mntb_cursor *in);

/* All that the neighbours read of a plane. It may be loaded into a tile that only borders it. */
void solver_save_front(const solver *self, int32_t plane, mntb_buffer *out);
bool solver_load_front(solver *self, int32_t plane, mntb_cursor *in);

/* The whole state of a plane of the tile, with its front. */
void solver_save_plane(const solver *self, int32_t plane, mntb_buffer *out);
bool solver_load_plane(solver *self, int32_t plane, mntb_cursor *in);

#endif
