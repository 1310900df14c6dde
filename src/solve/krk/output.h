/* Writing the table. Each MPI rank has encoded the blocks of its own planes. The leader gathers the
 * index and then the blocks in the planes' order, so the bytes do not depend on the number of
 * ranks. */
#ifndef MNTB_SOLVE_KRK_OUTPUT_H
#define MNTB_SOLVE_KRK_OUTPUT_H

#include "solve/krk/levels.h"

/* Streams the solved board's table into the leader's sink, and frees the planes on the way. */
mntb_status output_table(krk_solver *self, mntb_sink file, mntb_error *error);

#endif
