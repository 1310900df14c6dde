/* Finds a table of bounds by correcting it until every sampled position agrees with it. Nothing
 * here has to be trusted: the checker decides whether the result is a proof. */
#ifndef MNTB_PROVE_WIDTH_ITERATE_H
#define MNTB_PROVE_WIDTH_ITERATE_H

#include "base/progress.h"
#include "theory/prove/width/classes.h"

#include <mntb/mntb.h>

typedef enum prove_bound {
    BOUND_CHASE,   /* at most the ranks ahead of White's king, plus the value */
    BOUND_OPENING, /* at most the board's length, plus the value */
    BOUND_DEFENCE  /* at least the ranks ahead of White's king, plus the value */
} prove_bound;

/* The opening needs the finished chase of the same shape; the others take NULL. The progress is
 * told of each sweep, the first with a fraction of 0. */
mntb_status prove_iterate(prove_bound bound, prove_shape shape, prove_table *chase,
                          mntb_progress progress, prove_table *table, mntb_error *error);

#endif
