/* The solver's whole state as a run of records, with all that it has spilled. It can be loaded with
 * any threads, memory and kernel, by as many ranks as saved it. */
#ifndef MNTB_SOLVE_GENERAL_CHECKPOINT_H
#define MNTB_SOLVE_GENERAL_CHECKPOINT_H

#include "solve/solver.h"

mntb_status general_save(void *state, mntb_sink records, mntb_error *error);
mntb_status general_load(void *state, mntb_record_source records, mntb_error *error);

#endif
