/* All that the general solver holds. */
#ifndef MNTB_SOLVE_GENERAL_STATE_H
#define MNTB_SOLVE_GENERAL_STATE_H

#include "solve/general/sector.h"

typedef struct general_state {
    general_shape shape;
    general_crew crew; /* between steps its first worker has the whole census */
    general_sector *sectors;
    mntb_buffer *blocks; /* NULL if no table is wanted */
} general_state;

mntb_status general_save(void *state, mntb_sink records, mntb_error *error);
mntb_status general_load(void *state, mntb_record_source records, mntb_error *error);

#endif
