#ifndef MNTB_SOLVE_KRK_OUTPUT_H
#define MNTB_SOLVE_KRK_OUTPUT_H

#include "solve/krk/levels.h"

/* Streams the solved board's table into the leader's sink, and frees the planes on the way. */
mntb_status output_table(krk_solver *self, mntb_sink file, mntb_error *error);

#endif
