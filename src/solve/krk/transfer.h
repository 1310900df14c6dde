/* A solver's state between two levels, as bytes that only the same build can load. */
#ifndef MNTB_SOLVE_KRK_TRANSFER_H
#define MNTB_SOLVE_KRK_TRANSFER_H

#include "solve/krk/levels.h"

/* All that the neighbours read of a plane. Taking it is false if memory has run out. */
void transfer_put_frontier(const krk_solver *self, int32_t plane, mntb_buffer *out);
bool transfer_take_frontier(krk_solver *self, int32_t plane, mntb_cursor *in);

/* A record of the levels' counts, and then one for each plane. They know nothing of tiles, so any
 * number of ranks can go on from them. */
mntb_status transfer_save(krk_solver *self, mntb_sink records, mntb_error *error);
mntb_status transfer_load(krk_solver *self, mntb_record_source records, mntb_error *error);

#endif
